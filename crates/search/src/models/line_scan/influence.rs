//! What the live lines through each empty cell say about playing there.

use loshu_bits::Bits;

use super::survey::weight;

/// The facts about one cell.
#[derive(Clone, Copy)]
struct Facts<B> {
    /// The weight of the mover's lines through it, and of the other player's.
    weights: [u64; 2],
    /// The cells that are on every one of those lines.
    companions: B,
    /// The cells that the other player would threaten by playing here.
    their_threats: B,
}

/// The facts about every empty cell. Only lines that can be completed in time count.
pub(crate) struct Influence<B> {
    cells: Vec<Facts<B>>,
    /// The total weight of each player's lines.
    pub potentials: [u64; 2],
    /// For each player, the cells that make a threat.
    threatening: [B; 2],
    /// Whether a live line was left out because it cannot be completed in time.
    pub any_too_slow: bool,
}

impl<B: Bits> Influence<B> {
    const BLANK: Facts<B> = Facts { weights: [0; 2], companions: B::EMPTY, their_threats: B::EMPTY };

    pub fn new(bits: usize) -> Self {
        Self {
            cells: vec![Self::BLANK; bits],
            potentials: [0; 2],
            threatening: [B::EMPTY; 2],
            any_too_slow: false,
        }
    }

    /// Each pair is for the mover, then the other player.
    #[inline(always)]
    pub fn measure(&mut self, lines: [&[B]; 2], stones: [B; 2], moves_left: [u32; 2]) {
        self.cells.fill(Facts { companions: !B::EMPTY, ..Self::BLANK });
        (self.potentials, self.threatening, self.any_too_slow) = ([0; 2], [B::EMPTY; 2], false);
        for side in 0..2 {
            // Picking out the live lines first spares a branch that no processor can predict.
            for lines in lines[side].chunks(64) {
                let mut live = 0u64;
                for (index, line) in lines.iter().enumerate() {
                    live |= u64::from(!line.meets(stones[1 - side])) << index;
                }
                for index in live.ones() {
                    self.add(side, lines[index] & !stones[side], moves_left[side]);
                }
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, side: usize, rest: B, moves_left: u32) {
        let lacking = rest.len();
        if lacking > moves_left {
            self.any_too_slow = true;
            return;
        }
        self.potentials[side] += weight(lacking);
        let pair = if lacking == 2 { rest } else { B::EMPTY };
        self.threatening[side] = self.threatening[side] | pair;
        for bit in rest.ones() {
            let facts = &mut self.cells[bit];
            facts.weights[side] += weight(lacking);
            facts.companions = facts.companions & rest;
            if side == 1 {
                facts.their_threats = facts.their_threats | pair;
            }
        }
    }

    /// The weights of the mover's and the other player's lines through a cell.
    #[inline(always)]
    pub fn weights(&self, bit: usize) -> [u64; 2] {
        self.cells[bit].weights
    }

    /// The moves that do not let the other player make two threats at once and win with one of them, where
    /// a line wins and nobody has a threat yet: those that spoil every such fork, or force a reply.
    #[inline(always)]
    pub fn against_forks(&self) -> B {
        let mut spoilers = !B::EMPTY;
        for bit in self.threatening[1].ones() {
            // The set also holds the cell itself.
            match self.cells[bit].their_threats {
                cells if cells.len() == 3 => spoilers = spoilers & cells,
                cells if cells.len() > 3 => spoilers = spoilers & B::single(bit),
                _ => {}
            }
        }
        spoilers | self.threatening[0]
    }

    /// `moves` without those that another is at least as good as, where lines help and placement is free.
    ///
    /// If every live line through `a` also holds `b`, then `b` does all that `a` does. Exchange the two
    /// cells in the rest of the game: after `b`, each of the mover's lines lacks no more than after `a`,
    /// and the other player has no more lines.
    #[inline(always)]
    pub fn undominated(&self, mut moves: B) -> B {
        for bit in moves.ones() {
            let others = moves & !B::single(bit);
            if self.cells[bit].companions.meets(others) {
                moves = others;
            }
        }
        moves
    }
}
