//! Guesses that order the search. They change how long it takes, and never its result.

use loshu_bits::Bits;

use super::node::Node;

/// For each number of empty cells in a line, what the line adds to the stake on each of them.
type Weights = [f32; 16];

/// How the mover of a node ranks its moves. A move's *lag* runs from 0, for the one with the most at stake, to
/// 1 for one with nothing.
pub struct Stance {
    /// For the mover's lines.
    pub own: Weights,
    /// For the opponent's lines.
    pub other: Weights,
    /// Succeeding with an unvisited move is taken to cost `success * e^(doubt * lag)`.
    pub success: f32,
    pub doubt: f32,
    /// Refuting it is taken to cost `failure / e^(ease * lag)`.
    pub failure: f32,
    pub ease: f32,
    /// Even after a visit, the cost of succeeding with a move counts `e^(toll * lag)` times over.
    pub toll: f32,
    /// And this many times more if it is a threat. One reply makes it look cheap, but the search for threat
    /// sequences has already followed it up in vain.
    pub threat_toll: f32,
    /// The search stays with a move until it costs this many times the next best: the 1 + ε threshold.
    pub patience: f32,
    /// The defender's costs grow with this power of the attacker's potential.
    pub strain: f32,
    /// The attacker's costs fall with this power of it.
    pub promise: f32,
}

/// A line with three empty cells weighs `scale`, one with two `scale * last_two`, and each cell more divides
/// that by `base`.
const fn weights(scale: f32, last_two: f32, base: f32) -> Weights {
    let (mut weights, mut empty) = ([scale * last_two; 16], 3);
    weights[empty] = scale;
    while empty + 1 < weights.len() {
        weights[empty + 1] = weights[empty] / base;
        empty += 1;
    }
    weights
}

const ATTACK: Stance = Stance {
    own: weights(1.0, 1.0, 2.0),
    other: weights(0.25, 1.5, 1.5),
    success: 16.0,
    doubt: 1.5,
    failure: 1.0,
    ease: 0.5,
    toll: 3.0,
    threat_toll: 10.0,
    patience: 1.75,
    strain: 2.0,
    promise: 2.0,
};

const DEFENCE: Stance = Stance {
    own: weights(1.0, 2.0, 2.5),
    other: weights(2.0, 2.0, 3.5),
    success: 0.5,
    doubt: 2.5,
    failure: 1.5,
    ease: 2.5,
    toll: 0.0,
    threat_toll: 1.0,
    ..ATTACK
};

/// The attack on a defender who can only block.
const MAKER: Stance = Stance {
    success: 2.0,
    doubt: 15.0,
    failure: 2.5,
    toll: 0.0,
    threat_toll: 1.5,
    strain: 3.0,
    promise: 0.0,
    ..ATTACK
};

/// That defender, whose best block is nearly always one of the first few.
const BREAKER: Stance = Stance {
    other: weights(1.0, 1.5, 1.25),
    success: 0.5,
    doubt: 25.0,
    failure: 0.5,
    ease: 20.0,
    toll: 0.5,
    patience: 1.1,
    ..MAKER
};

impl Stance {
    #[inline(always)]
    pub fn of<B: Bits>(node: &Node<B>) -> &'static Self {
        &[[DEFENCE, ATTACK], [BREAKER, MAKER]][usize::from(node.is_pure())]
            [usize::from(node.mover == node.attacker)]
    }
}
