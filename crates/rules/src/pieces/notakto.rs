//! Notakto: both players mark X on several boards. A board with a line is dead, and whoever kills the last
//! one loses.

use std::ops::Range;

use loshu_group::Hypergraph;

use super::{ENDED_BEFORE, Marks, PiecePosition, Rules, one_move_made_all_lines, target};
use crate::{Board, Cell, Move, Outcome, Piece, Placement, Player};

const CROSS: Piece = Piece::Mark(Player::X);

#[derive(Debug)]
pub(crate) struct Notakto {
    part: Placement,
    boards: usize,
    /// For each set of one board's cells, whether it holds a line.
    kills: Vec<bool>,
}

impl Notakto {
    pub fn new(part: Placement, boards: usize) -> Self {
        let has_line = |cells: usize| {
            part.lines(Player::X).iter().any(|line| line.iter().all(|cell| cells >> cell & 1 == 1))
        };
        Self { kills: (0..1 << part.cell_count()).map(has_line).collect(), part, boards }
    }

    /// The cells of each board.
    fn boards(&self) -> impl Iterator<Item = Range<Cell>> + use<> {
        let size = self.part.cell_count();
        (0..self.boards).map(move |index| index * size..(index + 1) * size)
    }

    fn is_dead(&self, board: &Board, cells: &Range<Cell>) -> bool {
        self.kills
            [board.bytes()[cells.clone()].iter().rfold(0, |set, &code| 2 * set + usize::from(code != 0))]
    }

    fn judged(&self, board: Board, to_move: Player) -> PiecePosition {
        let outcome =
            self.boards().all(|cells| self.is_dead(&board, &cells)).then_some(Outcome::Won(to_move));
        PiecePosition { board, to_move, outcome }
    }
}

impl Rules for Notakto {
    fn marks(&self) -> Marks {
        Marks::Crosses
    }

    fn description(&self) -> String {
        "Both players mark X. A board with a line is dead; whoever completes a line on the last live board loses.".to_owned()
    }

    fn base(&self) -> Option<&Placement> {
        None
    }

    fn part(&self) -> Option<&Placement> {
        Some(&self.part)
    }

    fn lines(&self, _: Player) -> Vec<Vec<Cell>> {
        let lines = self.part.lines(Player::X);
        self.boards()
            .flat_map(|cells| {
                lines.iter().map(move |line| line.iter().map(|cell| cells.start + cell).collect())
            })
            .collect()
    }

    fn hypergraph(&self) -> Hypergraph {
        let mut graph = Hypergraph::new(self.boards * self.part.cell_count());
        graph.add_family(self.lines(Player::X));
        graph
    }

    fn start(&self) -> PiecePosition {
        PiecePosition::unfinished(Board::empty(self.boards * self.part.cell_count()), Player::X)
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        let live = self.boards().filter(|cells| !self.is_dead(&position.board, cells));
        live.flatten().filter(|&cell| position.board.get(cell).is_none()).map(Move::Place).collect()
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        self.judged(position.board_with(target(choice), CROSS), position.to_move.opponent())
    }

    fn arise(&self, board: Board, _: Player) -> Result<PiecePosition, String> {
        let died_at_once = |cells: Range<Cell>| {
            one_move_made_all_lines(&board, cells.clone(), |before| self.is_dead(before, &cells))
        };
        if !self.boards().filter(|cells| self.is_dead(&board, cells)).all(died_at_once) {
            return Err(format!("{ENDED_BEFORE} on that board"));
        }
        let to_move = Player::X.after(board.cells_of(Player::X).count());
        Ok(self.judged(board, to_move))
    }

    /// All dead boards are alike.
    fn simplify(&self, position: &mut PiecePosition) {
        for cells in self.boards() {
            if self.is_dead(&position.board, &cells) {
                cells.for_each(|cell| position.board.set(cell, Some(CROSS)));
            }
        }
    }
}
