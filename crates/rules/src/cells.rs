//! Cells, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use loshu_bits::{Bits, Ones, Wide};

/// The most cells that a placement game may have.
pub const MAX_CELLS: usize = 512;

/// A cell's place in its game's list of cells. On a grid the list runs row by row from the top left.
pub type Cell = usize;

pub(crate) type Words = Wide<{ MAX_CELLS / 64 }>;

/// A set of cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet(Words);

impl CellSet {
    /// No cells.
    pub const EMPTY: Self = Self(Words::EMPTY);

    /// The first `count` cells.
    pub(crate) fn first(count: usize) -> Self {
        let word = |index: usize| !u64::MAX.unbounded_shl(count.saturating_sub(64 * index) as u32);
        Self(Words::from_words(word))
    }

    /// How many cells there are.
    pub fn len(&self) -> usize {
        self.0.len() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `cell` is one of them.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell < MAX_CELLS && self.0.contains(cell)
    }

    /// Whether each of these cells is in `other`.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// Adds a cell, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        self.0 = self.0 | Words::single(cell);
        new
    }

    /// The same cells in a set of another width, which must hold them.
    #[inline]
    pub fn bits<B: Bits>(&self) -> B {
        B::from_words(|index| if index < Words::WORDS { self.0.word(index) } else { 0 })
    }

    /// The cells in `bits`.
    #[inline]
    pub fn of_bits<B: Bits>(bits: B) -> Self {
        Self(Words::from_words(|index| if index < B::WORDS { bits.word(index) } else { 0 }))
    }

    /// The cells in rising order.
    #[inline]
    pub fn iter(&self) -> Ones<Words> {
        self.0.ones()
    }
}

impl Default for CellSet {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(Words::of(cells))
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_cells_are_those_counted_from_zero() {
        (0..=MAX_CELLS).for_each(|count| assert_eq!(CellSet::first(count), (0..count).collect()));
    }
}
