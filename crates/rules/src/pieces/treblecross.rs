//! Treblecross: both players mark X on a strip, and three in a row ends the game.

use loshu_group::Hypergraph;

use super::{ENDED_BEFORE, Marks, PiecePosition, Rules, line_outcome, line_verb, target};
use crate::{Board, Cell, Move, Outcome, Piece, Placement, Player};

/// The most cells in a Treblecross strip.
pub const MAX_STRIP: usize = 20_000;

#[derive(Debug)]
pub(crate) struct Treblecross {
    pub length: usize,
    pub lines_help: bool,
}

/// How many marks each three neighbouring cells hold.
fn windows(cells: &[u8]) -> impl Iterator<Item = usize> + '_ {
    cells.windows(3).map(|cells| cells.iter().filter(|&&code| code != 0).count())
}

impl Treblecross {
    fn judged(&self, board: Board, to_move: Player, has_line: bool) -> PiecePosition {
        let line = has_line.then(|| line_outcome(self.lines_help, to_move.opponent()));
        let outcome = line.or_else(|| board.empty_cells().next().is_none().then_some(Outcome::Draw));
        PiecePosition { board, to_move, outcome }
    }
}

impl Rules for Treblecross {
    fn marks(&self) -> Marks {
        Marks::Crosses
    }

    fn description(&self) -> String {
        format!("Both players mark X. Whoever completes three in a row {}.", line_verb(self.lines_help))
    }

    fn base(&self) -> Option<&Placement> {
        None
    }

    fn lines(&self, _: Player) -> Vec<Vec<Cell>> {
        (2..self.length).map(|last| vec![last - 2, last - 1, last]).collect()
    }

    fn hypergraph(&self) -> Hypergraph {
        let mut graph = Hypergraph::new(self.length);
        graph.add_family(self.lines(Player::X));
        graph
    }

    fn start(&self) -> PiecePosition {
        PiecePosition::unfinished(Board::empty(self.length), Player::X)
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        position.board.empty_cells().map(Move::Place).collect()
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        let cell = target(choice);
        let board = position.board_with(cell, Piece::Mark(Player::X));
        let near = &board.bytes()[cell.saturating_sub(2)..self.length.min(cell + 3)];
        let has_line = windows(near).any(|marks| marks == 3);
        self.judged(board, position.to_move.opponent(), has_line)
    }

    fn arise(&self, board: Board, _: Player) -> Result<PiecePosition, String> {
        let lines: Vec<Cell> = (0..)
            .zip(windows(board.bytes()))
            .filter(|&(_, marks)| marks == 3)
            .map(|(first, _)| first)
            .collect();
        if lines.last().is_some_and(|last| last - lines[0] > 2) {
            return Err(ENDED_BEFORE.to_owned());
        }
        let to_move = Player::X.after(board.cells_of(Player::X).count());
        Ok(self.judged(board, to_move, !lines.is_empty()))
    }

    /// A mark within two cells of another lets the opponent win. So the heaps are the runs of cells that
    /// are further than that from every mark.
    fn heaps(&self, position: &PiecePosition) -> Option<Vec<usize>> {
        let gaps = || position.board.bytes().split(|&code| code != 0).map(<[u8]>::len);
        let last = gaps().count() - 1;
        let heap = |(index, gap): (usize, usize)| {
            gap.saturating_sub(2 * usize::from(index > 0) + 2 * usize::from(index < last))
        };
        (self.lines_help && windows(position.board.bytes()).all(|marks| marks < 2))
            .then(|| gaps().enumerate().map(heap).collect())
    }

    fn heap_options(&self, heap: usize) -> Vec<[usize; 2]> {
        (0..heap.div_ceil(2)).map(|cell| [cell.saturating_sub(2), heap.saturating_sub(cell + 3)]).collect()
    }
}
