//! The model for games with gravity in which a line wins.
//!
//! Such a position has one move for each stack, so all of its children are worked out at once, one in
//! each lane of a vector: their threats, safe moves, bounds and keys.

mod follow_up;
mod order;
mod patterns;

use std::marker::PhantomData;

use follow_up::{FollowUp, Plan};
use loshu_bits::{Bits, Bitwise, Lanes, Machine};
use loshu_rules::{Placement, Position};
use order::Order;
pub use order::OrderWeights;
pub(crate) use patterns::{AnyPatterns, FourRuns, Patterns};

use super::symmetry::Shuffles;
use super::{Choice, Model};
use crate::board::Board;
use crate::score::{Bounds, INFINITE, Score};
use crate::table::Key;

/// The weights that order moves, as `examples/learn_order.rs` wrote them.
pub const ORDER_WEIGHTS: OrderWeights = include!("order_weights.txt");

/// Each symmetry costs a few shifts for every stack, at every node.
const MAX_SYMMETRIES: usize = 16;

pub(crate) struct Columns<M: Machine, P, K> {
    machine: M,
    board: Board<M::Bits>,
    /// Indexed like [`Board::lines`].
    lines: [P; 2],
    /// The stacks, one in each lane.
    stacks: Vec<M::Lanes>,
    follow_up: FollowUp<M::Bits>,
    symmetries: Shuffles<M::Bits>,
    order: Order<M::Bits>,
    cell_count: u32,
    keys: PhantomData<K>,
}

/// A position in which the mover has no immediate win, unless the bounds are exact.
#[derive(Clone, Copy)]
pub(crate) struct Node<B> {
    mover: B,
    filled: B,
    /// The moves that do not hand the opponent an immediate win.
    safe: B,
    /// The empty cells that would complete a line for the other player.
    threats: B,
    key: B,
    ply: u32,
    bounds: Bounds,
}

/// Positions side by side, each seen by its player to move; the other player has just moved.
#[derive(Clone, Copy)]
pub(crate) struct Siblings<V> {
    mover: V,
    other: V,
    empty: V,
    open: V,
    /// The empty cells that would complete a line for the other player.
    threats: V,
    safe: V,
    key: V,
}

impl<M: Machine, P: Patterns<M::Bits>, K> Columns<M, P, K> {
    pub fn new(
        machine: M,
        game: &Placement,
        board: Board<M::Bits>,
        lines: [P; 2],
        weights: &OrderWeights,
    ) -> Self {
        let vector =
            |stacks: &[M::Bits]| machine.lanes(|lane| stacks.get(lane).copied().unwrap_or(Bits::EMPTY));
        let follow_up = FollowUp::new(&board);
        Self {
            machine,
            lines,
            stacks: board.stacks.chunks(M::Lanes::COUNT).map(vector).collect(),
            order: Order::new(&board, follow_up.even, weights),
            follow_up,
            symmetries: Shuffles::new(&board.symmetries(game, [MAX_SYMMETRIES])[0]),
            cell_count: board.cells.len(),
            board,
            keys: PhantomData,
        }
    }

    /// The lines of the player to move after `ply` plies.
    #[inline(always)]
    fn lines_at(&self, ply: u32) -> &P {
        &self.lines[ply as usize % 2]
    }

    /// Finds the threats and safe moves of positions after `ply` plies. Their keys are left to do.
    #[inline(always)]
    fn siblings(&self, mover: M::Lanes, other: M::Lanes, ply: u32) -> Siblings<M::Lanes> {
        let machine = self.machine;
        let (cells, nothing) = (machine.splat(self.board.cells), machine.splat(Bits::EMPTY));
        let filled = mover | other;
        let (empty, open) = (cells & !filled, filled.plus(machine.splat(self.board.bottoms)) & cells);
        let threats = self.lines_at(ply + 1).nearly_complete(machine, other) & empty;
        let forced = threats & open;
        // One move cannot block two cells.
        let block = (forced & forced.minus(machine.splat(Bits::single(0)))).if_empty(forced, nothing);
        let safe = forced.if_empty(open, block) & !(threats >> 1);
        Siblings { mover, other, empty, open, threats, safe, key: nothing }
    }

    /// Each stack's stones as bits, under a 1 that gives its height; then the least image of that.
    ///
    /// Only the heights and the lines that can still be completed matter. So a stone of the mover counts as
    /// the other's if that changes neither player's such lines, and positions that differ only there merge.
    #[inline(always)]
    fn keys(&self, siblings: &Siblings<M::Lanes>, ply: u32) -> M::Lanes {
        let (machine, Siblings { mover, other, empty, .. }) = (self.machine, *siblings);
        let live = mover & self.lines_at(ply).covered(machine, mover | empty);
        let blocking = mover & self.lines_at(ply + 1).covered_unfilled(machine, !live, !empty);
        let key = live | blocking | (mover | other).plus(machine.splat(self.board.bottoms));
        self.symmetries.least(machine, key)
    }

    /// The other player's plan of following up, and the lanes in which it keeps the mover from any line.
    #[inline(always)]
    fn follow(&self, siblings: &Siblings<M::Lanes>, ply: u32) -> (Plan<M::Lanes>, u64) {
        let odd = (self.cell_count - ply) % 2 == 1;
        let plan = self.follow_up.plan(self.machine, siblings.empty, siblings.open, siblings.threats, odd);
        (plan, self.lines_at(ply).any_within(self.machine, siblings.mover | plan.conceded).empty_lanes())
    }

    /// The most that the mover scores in a lane where following up keeps it from any line.
    #[inline(always)]
    fn followed_score(
        &self,
        siblings: &Siblings<M::Lanes>,
        plan: &Plan<M::Lanes>,
        lane: usize,
        ply: u32,
    ) -> Score {
        let ceilings = plan.ceilings.lane(lane).len();
        let end = if ceilings > 0 {
            // The mover can fill every cell but those under the threats, and must then play under one.
            ply + plan.below.lane(lane).len() - ceilings + 2
        } else if !self
            .lines_at(ply + 1)
            .any_within(self.machine, siblings.other | plan.claimed)
            .lane(lane)
            .is_empty()
        {
            self.cell_count
        } else {
            u32::MAX
        };
        let scale = self.board.scale;
        if end <= scale.last_ply { -scale.win(end) } else { scale.tie(ply) }
    }

    /// The bounds of a position where the mover has a safe move and no immediate win.
    #[inline(always)]
    fn quiet_bounds(&self, ply: u32) -> Bounds {
        self.board.scale.not_before(ply, ply + 3, ply + 4)
    }
}

impl<M: Machine, P: Patterns<M::Bits>, K: Key + From<M::Bits>> Model for Columns<M, P, K> {
    type Machine = M;
    type Node = Node<M::Bits>;
    type Key = K;
    type Workspace = Vec<Siblings<M::Lanes>>;

    const CHEAP_PLIES: u32 = 13;

    #[inline(always)]
    fn machine(&self) -> M {
        self.machine
    }

    #[inline(always)]
    fn board(&self) -> &Board<M::Bits> {
        &self.board
    }

    fn node_cost(&self) -> usize {
        (self.lines[0].all().len() + self.lines[1].all().len()) * self.stacks.len() * M::Bits::WORDS
    }

    fn workspace(&self) -> Self::Workspace {
        let nothing = self.machine.splat(Bits::EMPTY);
        let blank = Siblings {
            mover: nothing,
            other: nothing,
            empty: nothing,
            open: nothing,
            threats: nothing,
            safe: nothing,
            key: nothing,
        };
        vec![blank; self.stacks.len()]
    }

    #[inline(always)]
    fn node(&self, position: &Position) -> Self::Node {
        let (machine, scale, ply) = (self.machine, self.board.scale, position.ply() as u32);
        let [mover, other] = self.board.stones(position);
        let alone = self.siblings(machine.splat(mover), machine.splat(other), ply);
        let (plan, held) = self.follow(&alone, ply);
        let safe = alone.safe.lane(0);
        let bounds =
            if (self.lines_at(ply).nearly_complete(machine, alone.mover) & alone.open).empty_lanes() == 0 {
                Bounds::exactly(scale.win(ply + 1))
            } else if safe.is_empty() && ply + 2 <= scale.last_ply {
                Bounds::exactly(-scale.win(ply + 2))
            } else {
                let at_most = if held == 0 { INFINITE } else { self.followed_score(&alone, &plan, 0, ply) };
                self.quiet_bounds(ply).and(Bounds { at_most, ..Bounds::UNKNOWN })
            };
        Node {
            mover,
            filled: mover | other,
            safe,
            threats: alone.threats.lane(0),
            key: self.keys(&alone, ply).lane(0),
            ply,
            bounds,
        }
    }

    #[inline(always)]
    fn bounds(node: &Self::Node) -> Bounds {
        node.bounds
    }

    #[inline(always)]
    fn key(&self, node: &Self::Node) -> K {
        node.key.into()
    }

    #[inline(always)]
    fn expand(
        &self,
        node: &Self::Node,
        beta: Score,
        workspace: &mut Self::Workspace,
        choices: &mut Vec<Choice>,
    ) -> Score {
        let (machine, ply) = (self.machine, node.ply + 1);
        let (mover, waiting) = (machine.splat(node.mover), machine.splat(node.filled & !node.mover));
        let slow_win = -self.quiet_bounds(ply).at_least;
        for (index, (&stacks, children)) in self.stacks.iter().zip(workspace).enumerate() {
            let moves = stacks & machine.splat(node.safe);
            let lanes = !moves.empty_lanes() & ((1 << M::Lanes::COUNT) - 1);
            if lanes == 0 {
                continue;
            }
            let mut siblings = self.siblings(waiting, mover | moves, ply);
            if siblings.safe.empty_lanes() & lanes != 0 {
                return self.board.scale.win(ply + 2);
            }
            if slow_win < beta {
                continue;
            }
            let (plan, held) = self.follow(&siblings, ply);
            for lane in (held & lanes).ones() {
                let score = -self.followed_score(&siblings, &plan, lane, ply);
                if score >= beta {
                    return score;
                }
            }
            siblings.key = self.keys(&siblings, ply);
            *children = siblings;
            for lane in lanes.ones() {
                let (bit, slot) = (moves.lane(lane).first(), index * M::Lanes::COUNT + lane);
                choices.push(Choice { priority: 0, bit: bit as u16, slot: slot as u16 });
            }
        }
        if slow_win < beta { slow_win } else { -INFINITE }
    }

    #[inline(always)]
    fn choice_key(workspace: &Self::Workspace, choice: &Choice) -> Option<K> {
        let slot = usize::from(choice.slot);
        Some(workspace[slot / M::Lanes::COUNT].key.lane(slot % M::Lanes::COUNT).into())
    }

    #[inline(always)]
    fn rank(&self, node: &Self::Node, beta: Score, workspace: &Self::Workspace, choices: &mut [Choice]) {
        let situation = 2 * usize::from(beta > self.board.scale.tie(node.ply))
            + (self.cell_count - node.ply) as usize % 2;
        let lines = [self.lines_at(node.ply), self.lines_at(node.ply + 1)];
        let mut rest = choices.iter_mut().peekable();
        while let Some(index) = rest.peek().map(|choice| usize::from(choice.slot) / M::Lanes::COUNT) {
            let sums =
                self.order.of_children(self.machine, situation, &workspace[index], lines, node.threats);
            while let Some(choice) =
                rest.next_if(|choice| usize::from(choice.slot) / M::Lanes::COUNT == index)
            {
                choice.priority = M::Lanes::count_in(&sums, choice.slot.into())
                    + self.order.of_cell(situation, choice.bit.into());
            }
        }
    }

    #[inline(always)]
    fn child(&self, node: &Self::Node, workspace: &Self::Workspace, choice: &Choice) -> Self::Node {
        let (slot, ply) = (usize::from(choice.slot), node.ply + 1);
        let (children, lane) = (&workspace[slot / M::Lanes::COUNT], slot % M::Lanes::COUNT);
        Node {
            mover: node.filled & !node.mover,
            filled: node.filled | Bits::single(choice.bit.into()),
            safe: children.safe.lane(lane),
            threats: children.threats.lane(lane),
            key: children.key.lane(lane),
            ply,
            bounds: self.quiet_bounds(ply),
        }
    }
}
