//! What stands on each cell.

use std::fmt;

use loshu_bits::Bits;
use loshu_group::Permutation;
use smallvec::{SmallVec, smallvec};

use crate::{Cell, CellSet, Error, PerPlayer, Player};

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

    /// A mark's code is odd for X and even for O, whatever its age.
    fn shows(code: u8, mark: Player) -> bool {
        (code != 0) & (code != u8::MAX) & (code % 2 != mark as u8)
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

    /// The board with X for each 1, O for each −1 and nothing for each 0.
    #[inline]
    pub fn from_signs(signs: &[i8]) -> Result<Self, Error> {
        if signs.iter().map(|sign| sign.unsigned_abs()).fold(0, u8::max) > 1 {
            let odd = signs.iter().max_by_key(|sign| sign.unsigned_abs()).unwrap_or(&0);
            return Err(Error::new(format!("a cell has {odd}, not 1, -1 or 0")));
        }
        let (mut board, [x, o]) =
            (Self::empty(signs.len()), Player::BOTH.map(|mark| Piece::Mark(mark).code()));
        board
            .0
            .iter_mut()
            .zip(signs)
            .for_each(|(code, &sign)| *code = x * u8::from(sign > 0) + o * u8::from(sign < 0));
        Ok(board)
    }

    /// Whether it has nothing but crosses and noughts.
    pub(crate) fn is_plain(&self) -> bool {
        self.0.iter().copied().fold(0, u8::max) <= Piece::Mark(Player::O).code()
    }

    /// The cells with a plain `mark`, which must fit in `B`.
    pub(crate) fn plain_marks<B: Bits>(&self, mark: Player) -> B {
        let code = Piece::Mark(mark).code();
        let word = |codes: &[u8]| {
            let (eights, rest) = codes.as_chunks::<8>();
            let last = rest.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell == code));
            // The product gathers the lowest bit of each byte in the highest byte.
            let gathered = |cells: &[u8; 8]| {
                u64::from_le_bytes(cells.map(|cell| u8::from(cell == code)))
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56
            };
            eights.iter().rev().fold(last, |word, cells| word << 8 | gathered(cells))
        };
        B::from_words(|index| self.0.chunks(64).nth(index).map_or(0, word))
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
        self.0.iter().enumerate().filter(move |&(_, &code)| Piece::shows(code, mark)).map(|(cell, _)| cell)
    }

    /// How many cells show `mark`.
    pub(crate) fn count(&self, mark: Player) -> u16 {
        self.0.iter().map(|&code| u16::from(Piece::shows(code, mark))).sum()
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
