//! `+last:N`: a player keeps N marks, and the oldest vanishes.

use loshu_group::Hypergraph;

use super::{Marks, PiecePosition, Rules, is_in_line, line_outcome, line_verb, target};
use crate::source::Modifier;
use crate::{Board, Cell, Move, Piece, Placement, Player, plural};

/// The board has room for both players' marks and one more, so there is always a move.
#[derive(Debug)]
pub(crate) struct Vanishing {
    pub base: Placement,
    pub kept: usize,
}

impl Vanishing {
    /// A player's marks, oldest first.
    fn queue(&self, board: &Board, player: Player) -> Result<Vec<Cell>, String> {
        let count = board.cells_of(player).count();
        if count > self.kept {
            return Err(format!("a player has {count} marks, but keeps only {}", self.kept));
        }
        let aged = |age| {
            board.cells_of(player).find(|&cell| board.get(cell) == Some(Piece::Aged(player, age as u8)))
        };
        (1..=count)
            .map(aged)
            .collect::<Option<_>>()
            .ok_or_else(|| format!("the ages of {count} marks must run from 1 to {count}"))
    }

    /// Plays the queues in turn, if the game lasts that long.
    fn replay(&self, first: &[Cell], second: &[Cell]) -> Option<PiecePosition> {
        (0..first.len() + second.len()).try_fold(self.start(), |position, ply| {
            position
                .outcome
                .is_none()
                .then(|| self.play(&position, Move::Place([first, second][ply % 2][ply / 2])))
        })
    }
}

impl Rules for Vanishing {
    fn marks(&self) -> Marks {
        Marks::Vanishing
    }

    fn description(&self) -> String {
        let (kept, verb) = (plural(self.kept, "mark", "marks"), line_verb(self.base.goal().lines_help()));
        format!(
            "A player keeps {kept}: after a new one, the oldest vanishes. Whoever then has a line {verb}."
        )
    }

    fn base(&self) -> Option<&Placement> {
        Some(&self.base)
    }

    fn modifier(&self) -> Option<Modifier> {
        Some(Modifier::Last(self.kept))
    }

    fn hypergraph(&self) -> Hypergraph {
        self.base.hypergraph()
    }

    fn start(&self) -> PiecePosition {
        PiecePosition::unfinished(self.base.starting_board(), self.base.starter())
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        position.board.empty_cells().map(Move::Place).collect()
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        let (mover, cell) = (position.to_move, target(choice));
        let count = position.board.cells_of(mover).count();
        let mut board = position.board_with(cell, Piece::Aged(mover, self.kept.min(count + 1) as u8));
        for older in position.board.cells_of(mover).filter(|_| count == self.kept) {
            if let Some(Piece::Aged(_, age)) = board.get(older) {
                board.set(older, (age > 1).then(|| Piece::Aged(mover, age - 1)));
            }
        }
        let outcome =
            is_in_line(&self.base, &board, cell).then(|| line_outcome(self.base.goal().lines_help(), mover));
        PiecePosition { board, to_move: mover.opponent(), outcome }
    }

    /// If any game reaches a board, the shortest possible one does: it plays the marks in order of age. To
    /// hand the turn to the second player, it needs one earlier move, on a cell that is empty again.
    fn arise(&self, board: Board, to_move: Player) -> Result<PiecePosition, String> {
        let starter = self.base.starter();
        let (first, second) = (self.queue(&board, starter)?, self.queue(&board, starter.opponent())?);
        if !(second.len()..=second.len() + 1).contains(&first.len()) {
            return Err(format!(
                "the player who started has {} and the other {}",
                plural(first.len(), "mark", "marks"),
                second.len()
            ));
        }
        let reached = if second.len() == self.kept && to_move != starter {
            board.empty_cells().find_map(|vanished| self.replay(&[&[vanished], &first[..]].concat(), &second))
        } else {
            self.replay(&first, &second)
        };
        reached.ok_or_else(|| "the game would have ended before the last move".to_owned())
    }
}
