//! A position as the network sees it.

use loshu_play::Seat;
use loshu_rules::{AnyGame, AnyPosition, Cell, Game, PerPlayer, Piece};

/// For each cell: X's mark, O's mark, whether X or O would complete a line there, whether a move can go there,
/// and whether it holds a neutral piece or a mark about to vanish.
const PLANES: usize = 6;
/// Open lines are counted if they lack at most this many cells.
const MAX_LACKING: usize = 3;

/// Turns the positions of one game into numbers.
#[derive(Clone, Debug)]
pub(super) struct Features {
    lines: PerPlayer<Vec<Vec<Cell>>>,
    cells: usize,
}

impl Features {
    pub fn new(game: &AnyGame) -> Self {
        Self { lines: PerPlayer::from_fn(|seat| game.lines(seat)), cells: game.cell_count() }
    }

    /// The planes, each mark's counts of open lines, and whose turn it is.
    pub fn count(&self) -> usize {
        PLANES * self.cells + 2 * MAX_LACKING + 1
    }

    /// Writes the features of `position` over a row of zeros.
    pub fn write(&self, game: &AnyGame, position: &AnyPosition, row: &mut [f32]) {
        let (board, (planes, totals)) = (game.board(position), row.split_at_mut(PLANES * self.cells));
        let mut set = |plane: usize, cell: Cell| planes[plane * self.cells + cell] = 1.0;
        for mark in Seat::BOTH {
            board.cells_of(mark).for_each(|cell| set(mark as usize, cell));
            let is_open = |line: &&Vec<Cell>| {
                line.iter().all(|&cell| board.get(cell).is_none_or(|piece| piece.mark() == Some(mark)))
            };
            for line in self.lines[mark].iter().filter(is_open) {
                let empty = || line.iter().copied().filter(|&cell| board.get(cell).is_none());
                let lacking = empty().count();
                if lacking == 1 {
                    empty().for_each(|cell| set(2 + mark as usize, cell));
                }
                if (1..=MAX_LACKING).contains(&lacking) {
                    totals[mark as usize * MAX_LACKING + lacking - 1] += 1.0;
                }
            }
        }
        game.moves(position).into_iter().filter_map(|play| play.cell()).for_each(|cell| set(4, cell));
        (0..self.cells)
            .filter(|&cell| matches!(board.get(cell), Some(Piece::Neutral | Piece::Aged(_, 1))))
            .for_each(|cell| set(5, cell));
        totals.iter_mut().for_each(|total| *total = total.ln_1p());
        totals[2 * MAX_LACKING] = if game.to_move(position) == Seat::X { 1.0 } else { -1.0 };
    }
}
