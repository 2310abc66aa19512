//! Notakto: both players mark X on several boards. A board with a line is dead, and whoever kills the last
//! one loses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use loshu_group::Hypergraph;

use super::{ENDED_BEFORE, Marks, PiecePosition, Rules, one_move_made_all_lines, target};
use crate::{Board, Cell, Move, Outcome, Piece, Placement, Player};

const CROSS: Piece = Piece::Mark(Player::X);

#[derive(Debug)]
pub(crate) struct Notakto {
    part: Placement,
    boards: usize,
    /// For each set of one board's cells, the greatest set that plays like it. With a line, that is all cells.
    alike: Vec<usize>,
}

impl Notakto {
    pub fn new(part: Placement, boards: usize) -> Self {
        let has_line = |cells: usize| {
            part.lines(Player::X).iter().any(|line| line.iter().all(|cell| cells >> cell & 1 == 1))
        };
        // Two boards play alike if their moves lead to the same kinds of board. 3×3 has only 18 kinds.
        let (mut alike, mut kinds) = (vec![0; 1 << part.cell_count()], BTreeMap::new());
        for set in (0..alike.len()).rev() {
            let open = (0..part.cell_count()).filter(|cell| set >> cell & 1 == 0 && !has_line(set));
            let options: BTreeSet<usize> = open.map(|cell| alike[set | 1 << cell]).collect();
            alike[set] = *kinds.entry(options).or_insert(set);
        }
        Self { part, boards, alike }
    }

    /// The cells of each board.
    fn boards(&self) -> impl Iterator<Item = Range<Cell>> + use<> {
        let size = self.part.cell_count();
        (0..self.boards).map(move |index| index * size..(index + 1) * size)
    }

    fn kind(&self, board: &Board, cells: &Range<Cell>) -> usize {
        self.alike
            [board.bytes()[cells.clone()].iter().rfold(0, |set, &code| 2 * set + usize::from(code != 0))]
    }

    fn is_dead(&self, board: &Board, cells: &Range<Cell>) -> bool {
        self.kind(board, cells) == self.alike.len() - 1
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

    /// Each board becomes the one that stands for its kind. The game is impartial, so X may as well move.
    fn simplify(&self, position: &mut PiecePosition) {
        for cells in self.boards() {
            let kind = self.kind(&position.board, &cells);
            cells
                .enumerate()
                .for_each(|(bit, cell)| position.board.set(cell, (kind >> bit & 1 == 1).then_some(CROSS)));
        }
        position.to_move = Player::X;
        position.outcome = position.outcome.map(|_| Outcome::Won(Player::X));
    }
}
