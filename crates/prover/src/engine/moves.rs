//! A node's moves: their keys, and a first guess at what each will cost.

use loshu_bits::Bits;
use loshu_rules::{Cell, Player};

use super::Shared;
use super::keys::Keys;
use super::node::Node;
use super::table::Costs;
use crate::instinct::{MAX_BITS, Pass, Sketch, Spot};

/// No move is thought more than this many bits worse than the best.
const MAX_LAG: f32 = 24.0;

/// The network is too sure of itself where its first choices have failed, so its doubts are kept below this.
const MAX_DOUBT: f32 = 10.0;

/// Even after a visit, a move looks this many bits dearer for each bit of doubt: where the mover seems to
/// succeed, and where not. That keeps the search from spreading over moves that are about as good.
const TOLLS: [f32; 2] = [1.0, 0.3];

/// A move that has not been refuted.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: Cell,
    pub key: u64,
    /// For the player who moves next.
    pub costs: Costs,
    /// How many bits less it weighs than the best move.
    pub lag: f32,
    /// How many times over the cost of succeeding with this move is counted.
    pub toll: f32,
}

/// Room to work in.
#[derive(Default)]
pub struct Survey {
    pub keys: Keys,
    pub sketch: Sketch,
    pass: Pass,
}

impl Survey {
    /// Lists the moves on `cells`, which are what remains of `choices`. Returns the guess for the whole node.
    #[inline(always)]
    pub fn children<B: Bits>(
        &mut self,
        shared: &Shared<B>,
        node: &Node<B>,
        [choices, cells]: [B; 2],
        children: &mut Vec<Child>,
    ) -> Costs {
        children.clear();
        self.keys.prepare(node, cells);
        if choices.rest().is_empty() {
            // With no cost, a forced move is followed at once.
            let (cell, costs) = (cells.first(), Costs { success: 0.0, failure: 0.0 });
            children.push(Child { cell, key: self.keys.after(node, cell), costs, lag: 0.0, toll: 1.0 });
            return costs;
        }
        self.draw(node, choices);
        shared.instinct.0[self.sketch.role].run(shared.level, &self.sketch, &mut self.pass);

        let (merits, bits) = (&self.pass.merits, self.pass.bits);
        let merit_of = |spot: &Spot| merits[usize::from(spot.cell)];
        let best = self.sketch.choices().map(merit_of).fold(f32::MIN, f32::max);
        let lag_of = |spot: &Spot| (best - merit_of(spot)).min(MAX_LAG);
        let total: f32 = self.sketch.choices().map(|spot| power_of_two(-lag_of(spot))).sum();
        let [success, failure] = bits.map(|bits| bits.clamp(0.0, MAX_BITS));
        let toll = TOLLS[usize::from(failure < success)];
        let left = || self.sketch.choices().filter(|spot| cells.contains(spot.cell.into()));
        let least_doubt = doubt(left().map(lag_of).fold(MAX_LAG, f32::min));
        for spot in left() {
            let (cell, lag) = (spot.cell.into(), lag_of(spot));
            let costs = Costs {
                success: power_of_two(failure - lag) / total,
                failure: power_of_two(success + doubt(lag)),
            };
            let (key, toll) = (self.keys.after(node, cell), power_of_two(toll * (doubt(lag) - least_doubt)));
            children.push(Child { cell, key, costs, lag, toll });
        }
        Costs { success: power_of_two(success), failure: power_of_two(failure) }
    }

    /// Describes `node` for the network.
    #[inline(always)]
    pub fn draw<B: Bits>(&mut self, node: &Node<B>, choices: B) {
        let (sketch, board, mut seen) = (&mut self.sketch, node.board, choices);
        sketch.clear();
        sketch.role = 2 * usize::from(node.is_pure()) + usize::from(node.mover == node.attacker);
        sketch.cells = board.cells;
        for player in Player::BOTH {
            let is_open = |cell: u16| node.open.contains(cell.into());
            for line in &node.lines[player] {
                let cells = &board.sides[player].cells[usize::from(line.index)];
                sketch.add_line(player == node.mover, line.rest.len() as usize, cells, is_open);
                seen = seen | line.rest;
            }
        }
        let centrality = &board.sides[node.attacker].centrality;
        seen.ones().for_each(|cell| {
            sketch.spots.push(Spot {
                cell: cell as u16,
                is_choice: choices.contains(cell),
                centrality: centrality[cell],
            })
        });
    }
}

/// How many bits dearer it is taken to be to succeed with a move that lags by `lag`.
#[inline(always)]
fn doubt(lag: f32) -> f32 {
    lag / (1.0 + lag / MAX_DOUBT)
}

/// 2^x to within 0.3%, for x between -126 and 127. Unlike `exp2`, it is the same on every system.
#[inline(always)]
pub fn power_of_two(x: f32) -> f32 {
    // The sum's last bits are the nearest whole number to x, as an exponent.
    const SHIFT: f32 = (3 << 22) as f32 + 127.0;
    let shifted = x + SHIFT;
    let rest = x - (shifted - SHIFT);
    f32::from_bits(shifted.to_bits() << 23) * (1.0 + rest * (0.7036 + rest * 0.2402))
}
