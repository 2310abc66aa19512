//! Which move to try first: a weighted sum of things that can be counted in the position after it.
//!
//! None of them depends on the board's size, and none can change a value. The weights are learned, by
//! `examples/learn_order.rs`, to make searches visit few positions. That is not the same as finding the best
//! move: a search also shrinks when it answers like positions alike, because its lines of play then meet.

use loshu_bits::{Bits, Bitwise, Lanes, Machine};

use super::{Patterns, Siblings};
use crate::board::Board;

/// How many things are counted for each player.
const PER_PLAYER: usize = 11;
/// How many weights a situation has: each player's, the player who moves first, then those of the move.
pub const FEATURES: usize = 2 * PER_PLAYER + 7;

/// The weights for the player who must hold out and for the one who must win, each when an even and when an
/// odd number of cells is empty.
pub type OrderWeights = [[i32; FEATURES]; 4];

pub(super) struct Order<B> {
    weights: OrderWeights,
    /// For each bit and situation, what a move there gets whatever the position.
    by_cell: Vec<[i32; 4]>,
    /// The cells with an even number of cells above them.
    even: B,
    cells: B,
    bottoms: B,
}

type Counts<M> = <<M as Machine>::Lanes as Lanes<<M as Machine>::Bits>>::Counts;

impl<B: Bits> Order<B> {
    pub fn new(board: &Board<B>, even: B, weights: &OrderWeights) -> Self {
        let mut lines_through = vec![0; board.len()];
        board.lines.iter().flatten().flat_map(|line| line.ones()).for_each(|bit| lines_through[bit] += 1);
        let most = lines_through.iter().copied().fold(1, i32::max);
        let mut by_cell = vec![[0; 4]; board.len()];
        for stack in &board.stacks {
            let stack_lines = stack.ones().map(|bit| lines_through[bit]).sum::<i32>() / stack.len() as i32;
            for (bit, above) in stack.ones().zip((0..stack.len() as i32).rev()) {
                by_cell[bit] = weights.map(|[.., by_lines, by_stack, by_room, by_parity]| {
                    8 * (by_lines * lines_through[bit] + by_stack * stack_lines) / most
                        + by_room * above
                        + by_parity * (above % 2)
                });
            }
        }
        Self { weights: *weights, by_cell, even, cells: board.cells, bottoms: board.bottoms }
    }

    /// The part of a move's priority that depends on its cell alone.
    #[inline(always)]
    pub fn of_cell(&self, situation: usize, bit: usize) -> i32 {
        self.by_cell[bit][situation]
    }

    /// The rest of it, for each of `children`. `lines` are those of the player who has moved and of the other,
    /// whose threats before the move were `their_threats`.
    #[inline(always)]
    pub fn of_children<M: Machine<Bits = B>>(
        &self,
        machine: M,
        situation: usize,
        children: &Siblings<M::Lanes>,
        lines: [&impl Patterns<B>; 2],
        their_threats: B,
    ) -> Counts<M> {
        let Siblings { empty, open, safe, .. } = *children;
        let (even, next) = (machine.splat(self.even), open << 1);
        let threats = [children.threats, machine.splat(their_threats) & empty];
        // Each stack up to its first threat, past which play seldom goes.
        let calm = machine.splat(self.cells) & !(threats[0] | threats[1]);
        let near = empty & (calm ^ calm.plus(machine.splat(self.bottoms)));

        let weights = &self.weights[situation];
        let [.., by_forcing, by_replies, by_spares, _, _, _, _] = *weights;
        let mut sum = (threats[0] & open).counts() * by_forcing
            + safe.counts() * by_replies
            + (open & even).counts() * by_spares;
        for (side, stones) in [children.other, children.mover].into_iter().enumerate() {
            let threats = threats[side] & !open;
            let prospects = lines[side].prospects(machine, stones, stones | near);
            let building = prospects.building & empty;
            let counts: [_; PER_PLAYER] = [
                threats.counts(),
                (threats & near & even).counts(),
                (threats & near & !even).counts(),
                (threats & next).counts(),
                (threats & threats >> 1).counts(),
                prospects.begun,
                prospects.lacking_two,
                (building & even).counts(),
                (building & !even).counts(),
                (building & open).counts(),
                (building & next).counts(),
            ];
            for (index, count) in counts.into_iter().enumerate() {
                sum = sum + count * weights[side * PER_PLAYER + index];
            }
        }
        sum
    }
}
