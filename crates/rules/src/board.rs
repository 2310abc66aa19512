//! What stands on each cell.

use std::fmt;

use loshu_group::Permutation;
use smallvec::{SmallVec, smallvec};

use crate::{Cell, CellSet, PerPlayer, Player};

/// What may stand on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A cross or a nought.
    Mark(Player),
    /// A mark that will vanish, with its place in its owner's queue: 1 goes next.
    Aged(Player, u8),
    /// A piece that both players may move.
    Neutral,
}

impl Piece {
    /// The highest age that a board can hold.
    pub(crate) const MAX_AGE: usize = 100;

    /// The mark that it shows.
    pub fn mark(self) -> Option<Player> {
        match self {
            Self::Mark(mark) | Self::Aged(mark, _) => Some(mark),
            Self::Neutral => None,
        }
    }

    fn code(self) -> u8 {
        match self {
            Self::Mark(mark) => 1 + mark as u8,
            Self::Aged(mark, age) => 1 + mark as u8 + 2 * age,
            Self::Neutral => u8::MAX,
        }
    }

    fn from_code(code: u8) -> Option<Self> {
        let (mark, age) = (Player::O.after(code.into()), code.checked_sub(1)? / 2);
        Some(match code {
            1 | 2 => Self::Mark(mark),
            u8::MAX => Self::Neutral,
            _ => Self::Aged(mark, age),
        })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mark(mark) => write!(f, "{mark}"),
            Self::Aged(mark, age) => write!(f, "{mark}{age}"),
            Self::Neutral => write!(f, "N"),
        }
    }
}

/// Pieces on cells. Unlike a position, it may be one that no game reaches.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(SmallVec<[u8; 32]>);

impl Board {
    /// A board of `cells` empty cells.
    pub fn empty(cells: usize) -> Self {
        Self(smallvec![0; cells])
    }

    /// A board of `cells` cells with these marks.
    pub(crate) fn of_marks(cells: usize, marks: PerPlayer<CellSet>) -> Self {
        let mut board = Self::empty(cells);
        for mark in Player::BOTH {
            marks[mark].iter().for_each(|cell| board.set(cell, Some(Piece::Mark(mark))));
        }
        board
    }

    /// What is on `cell`.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Piece> {
        Piece::from_code(self.0[cell])
    }

    /// Puts a piece on `cell`, or empties it.
    #[inline]
    pub fn set(&mut self, cell: Cell, piece: Option<Piece>) {
        self.0[cell] = piece.map_or(0, Piece::code);
    }

    /// What is on each cell.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Piece>> + '_ {
        self.0.iter().map(|&code| Piece::from_code(code))
    }

    /// One byte for each cell, 0 for an empty one. Equal boards have equal bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn from_bytes(bytes: impl IntoIterator<Item = u8>) -> Self {
        Self(bytes.into_iter().collect())
    }

    /// The cells that show `mark`.
    pub fn cells_of(&self, mark: Player) -> impl Iterator<Item = Cell> + '_ {
        (0..self.0.len()).filter(move |&cell| self.get(cell).and_then(Piece::mark) == Some(mark))
    }

    /// The cells with nothing on them.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.0.len()).filter(|&cell| self.0[cell] == 0)
    }

    /// The same board with crosses for noughts and noughts for crosses.
    pub fn with_marks_swapped(&self) -> Self {
        Self::from_bytes(
            self.0.iter().map(|&code| if code == 0 || code == u8::MAX { code } else { ((code - 1) ^ 1) + 1 }),
        )
    }

    /// The board with each piece moved to its cell's image.
    pub fn permuted(&self, permutation: &Permutation) -> Self {
        let mut image = Self::empty(self.0.len());
        for (&code, &to) in self.0.iter().zip(permutation.images()) {
            image.0[usize::from(to)] = code;
        }
        image
    }
}
