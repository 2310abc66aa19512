//! The model that goes through the list of lines at each node. It serves every goal, except a winning
//! line under gravity.

mod influence;
mod survey;

use influence::Influence;
use loshu_bits::{Bits, Machine};
use loshu_rules::{Goal, Placement, Position};
use survey::{Survey, WHOLE, moves_left};

use super::symmetry::Images;
use super::{Choice, Model};
use crate::board::Board;
use crate::score::{Bounds, INFINITE, Score};
use crate::table::Whole;

/// The most symmetries that are used near the start, where most positions have images in the tree.
const OPENING_SYMMETRIES: usize = 768;
/// The plies for which they are.
const OPENING_PLIES: u32 = 6;
/// The most that are used after that.
const LATER_SYMMETRIES: usize = 16;

pub(crate) struct LineScan<M: Machine> {
    machine: M,
    board: Board<M::Bits>,
    goal: Goal,
    opening_images: Images<M>,
    later_images: Images<M>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<B> {
    /// The mover's, then the other player's.
    stones: [B; 2],
    /// The cells of each player's live lines.
    live: [B; 2],
    /// The moves that do not lose at once.
    moves: B,
    ply: u32,
    bounds: Bounds,
}

impl<M: Machine> LineScan<M> {
    pub fn new(machine: M, game: &Placement) -> Self {
        let board = Board::new(game);
        debug_assert!(game.goal() != Goal::MakeLine || !game.has_gravity());
        let [opening, later] =
            board.symmetries(game, [OPENING_SYMMETRIES / M::Bits::WORDS, LATER_SYMMETRIES]);
        Self {
            machine,
            goal: game.goal(),
            opening_images: Images::new(machine, &opening),
            later_images: Images::new(machine, &later),
            board,
        }
    }

    #[inline(always)]
    fn surveyed(&self, stones: [M::Bits; 2], ply: u32) -> Node<M::Bits> {
        let survey = Survey::new(&self.board, stones, ply);
        let (bounds, moves) = survey.judge(self.goal);
        Node { stones, live: [survey.mine.cells, survey.theirs.cells], moves, ply, bounds }
    }

    /// The empty cells on no live line. Under gravity there are none, since a cell's place still matters.
    #[inline(always)]
    fn dead_cells(&self, node: &Node<M::Bits>) -> M::Bits {
        let idle = self.board.cells & !(node.stones[0] | node.stones[1] | node.live[0] | node.live[1]);
        if self.board.bottoms.is_empty() { idle } else { Bits::EMPTY }
    }

    /// Narrows the moves where a line wins, and returns what [`Model::expand`] does.
    ///
    /// The question is whether one player wins by some ply. Lines that take longer do not bear on it, but
    /// once they are ignored the answer can claim no more than was asked.
    #[inline(always)]
    fn narrow_race(
        &self,
        node: &Node<M::Bits>,
        beta: Score,
        influence: &Influence<M::Bits>,
        moves: &mut M::Bits,
    ) -> Score {
        let (scale, ply) = (self.board.scale, node.ply);
        let mut rest = if influence.any_too_slow { beta - 1 } else { -INFINITE };
        if !moves.rest().is_empty() {
            *moves = *moves & influence.against_forks();
            if moves.is_empty() {
                return -scale.win(ply + 4);
            }
        }
        if beta > scale.tie(ply) && 2 * influence.potentials[0] < WHOLE {
            (rest, *moves) = (beta - 1, Bits::EMPTY);
        } else if beta <= scale.tie(ply) && influence.potentials[1] < WHOLE {
            rest = beta;
        }
        rest
    }
}

impl<M: Machine> Model for LineScan<M> {
    type Machine = M;
    type Node = Node<M::Bits>;
    type Key = Whole<M::Bits, 2>;
    type Workspace = Influence<M::Bits>;

    const CHEAP_PLIES: u32 = 4;

    #[inline(always)]
    fn machine(&self) -> M {
        self.machine
    }

    #[inline(always)]
    fn board(&self) -> &Board<M::Bits> {
        &self.board
    }

    fn node_cost(&self) -> usize {
        (self.board.lines[0].len() + self.board.lines[1].len()) * M::Bits::WORDS
    }

    fn workspace(&self) -> Self::Workspace {
        Influence::new(self.board.len())
    }

    #[inline(always)]
    fn node(&self, position: &Position) -> Self::Node {
        self.surveyed(self.board.stones(position), position.ply() as u32)
    }

    #[inline(always)]
    fn bounds(node: &Self::Node) -> Bounds {
        node.bounds
    }

    /// A cell on no live line matters only as a way to pass, whoever holds it. So it is put in both sets,
    /// and the ply tells how many such cells are still empty.
    #[inline(always)]
    fn key(&self, node: &Self::Node) -> Self::Key {
        let Node { stones: [mine, theirs], live, ply, .. } = *node;
        let dead = mine & !live[0] | theirs & !live[1] | self.dead_cells(node);
        let images = if ply <= OPENING_PLIES { &self.opening_images } else { &self.later_images };
        Whole { sets: images.least(self.machine, [mine | dead, theirs | dead]), ply }
    }

    #[inline(always)]
    fn expand(
        &self,
        node: &Self::Node,
        beta: Score,
        influence: &mut Self::Workspace,
        choices: &mut Vec<Choice>,
    ) -> Score {
        let (scale, side) = (self.board.scale, node.ply as usize % 2);
        let deadline =
            if self.goal == Goal::MakeLine { scale.deadline(node.ply, beta) } else { scale.last_ply };
        influence.measure(
            [&self.board.lines[side], &self.board.lines[1 - side]],
            node.stones,
            moves_left(node.ply, deadline),
        );

        let mut moves = node.moves;
        let rest = if self.goal == Goal::MakeLine {
            self.narrow_race(node, beta, influence, &mut moves)
        } else {
            -INFINITE
        };
        // One way to pass is as good as another.
        moves = moves & !self.dead_cells(node).rest();
        if self.goal.lines_help() && self.board.bottoms.is_empty() {
            moves = influence.undominated(moves);
        }
        choices.extend(moves.ones().map(|bit| Choice { priority: 0, bit: bit as u16, slot: 0 }));
        rest
    }

    #[inline(always)]
    fn choice_key(_: &Self::Workspace, _: &Choice) -> Option<Self::Key> {
        None
    }

    #[inline(always)]
    fn rank(&self, node: &Self::Node, beta: Score, influence: &Self::Workspace, choices: &mut [Choice]) {
        let attacking = beta > self.board.scale.tie(node.ply);
        for choice in choices {
            let [mine, theirs] =
                influence.weights(choice.bit.into()).map(|weight| (weight >> 12).min(1 << 27) as i32);
            choice.priority = match self.goal {
                Goal::MakeLine if attacking => 2 * mine + theirs,
                Goal::MakeLine => mine + 2 * theirs,
                Goal::MostLines => mine + theirs,
                Goal::AvoidLine | Goal::FewestLines => -mine - theirs,
            };
        }
    }

    #[inline(always)]
    fn child(&self, node: &Self::Node, _: &Self::Workspace, choice: &Choice) -> Self::Node {
        self.surveyed([node.stones[1], node.stones[0] | Bits::single(choice.bit.into())], node.ply + 1)
    }
}
