//! Three men's morris and Achi: place some marks, then slide them along the lines.

use std::sync::OnceLock;

use loshu_group::Hypergraph;
use rustc_hash::FxHashSet;

use super::{Marks, PiecePosition, Rules, is_in_line, line_outcome, line_verb, target};
use crate::{Board, Cell, Move, Outcome, Piece, Placement, Player};

#[derive(Debug)]
pub(crate) struct Sliding {
    base: Placement,
    /// How many marks each player has.
    men: usize,
    /// Each step along a line, in both directions.
    steps: Vec<[Cell; 2]>,
    reachable: OnceLock<FxHashSet<PiecePosition>>,
}

impl Sliding {
    pub fn new(base: Placement, men: usize) -> Self {
        let lines = base.line_lists(Player::X);
        let mut steps: Vec<_> =
            lines.iter().flat_map(|line| line.array_windows()).flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        steps.sort_unstable();
        Self { base, men, steps, reachable: OnceLock::new() }
    }

    /// There are only a few thousand.
    fn explore(&self) -> FxHashSet<PiecePosition> {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![self.start()]);
        while let Some(position) = waiting.pop() {
            if seen.insert(position.clone()) && position.outcome.is_none() {
                waiting.extend(self.moves(&position).into_iter().map(|choice| self.play(&position, choice)));
            }
        }
        seen
    }
}

impl Rules for Sliding {
    fn marks(&self) -> Marks {
        Marks::Sliding
    }

    fn description(&self) -> String {
        let (men, verb) = (self.men, line_verb(self.base.goal().lines_help()));
        format!(
            "Place {men} marks each, then slide one a step along a line. Whoever completes a line {verb}; a player who cannot move loses."
        )
    }

    fn base(&self) -> Option<&Placement> {
        Some(&self.base)
    }

    fn hypergraph(&self) -> Hypergraph {
        let mut graph = self.base.hypergraph();
        self.steps.iter().for_each(|&[from, to]| graph.add_arc(from, to));
        graph
    }

    fn start(&self) -> PiecePosition {
        PiecePosition::unfinished(self.base.starting_board(), Player::X)
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        let (board, own) = (&position.board, Some(Piece::Mark(position.to_move)));
        if board.cells_of(position.to_move).count() < self.men {
            return board.empty_cells().map(Move::Place).collect();
        }
        let open = self.steps.iter().filter(|&&[from, to]| board.get(from) == own && board.get(to).is_none());
        open.map(|&[from, to]| Move::Slide(from, to)).collect()
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        let (mover, cell) = (position.to_move, target(choice));
        let mut next =
            PiecePosition::unfinished(position.board_with(cell, Piece::Mark(mover)), mover.opponent());
        if let Move::Slide(from, _) = choice {
            next.board.set(from, None);
        }
        let line = is_in_line(&self.base, &next.board, cell)
            .then(|| line_outcome(self.base.goal().lines_help(), mover));
        next.outcome = line.or_else(|| self.moves(&next).is_empty().then_some(Outcome::Won(mover)));
        next
    }

    fn arise(&self, board: Board, to_move: Player) -> Result<PiecePosition, String> {
        if Player::BOTH.iter().any(|&player| board.cells_of(player).count() > self.men) {
            return Err(format!("each player has only {} marks", self.men));
        }
        let reachable = self.reachable.get_or_init(|| self.explore());
        let outcomes = [None, Some(Outcome::Won(Player::X)), Some(Outcome::Won(Player::O))];
        let readings = [to_move, to_move.opponent()]
            .map(|to_move| outcomes.map(|outcome| PiecePosition { board: board.clone(), to_move, outcome }));
        readings
            .into_iter()
            .flatten()
            .find(|position| reachable.contains(position))
            .ok_or_else(|| "no order of moves leads to it".to_owned())
    }
}
