//! How many cycles of each length a permutation has.

use std::fmt;

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::numbers::factorial;

/// How many cycles of each length a permutation has. Fixed points are cycles of length 1.
///
/// It prints as a monomial of the cycle index: `x1 x4^2` is one fixed point and two cycles of length 4.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CycleType {
    /// Lengths in increasing order, each with a count above zero.
    cycles: SmallVec<[(u16, u16); 4]>,
}

impl CycleType {
    /// Each length that occurs, shortest first, with its number of cycles.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone + '_ {
        self.cycles.iter().map(|&(length, count)| (length.into(), count.into()))
    }

    /// The number of cycles of one length.
    pub fn count_of(&self, length: usize) -> usize {
        self.iter().find(|cycles| cycles.0 == length).map_or(0, |(_, count)| count)
    }

    /// The number of cycles of all lengths.
    pub fn cycle_count(&self) -> usize {
        self.iter().map(|(_, count)| count).sum()
    }

    /// The number of points in all cycles.
    pub fn degree(&self) -> usize {
        self.iter().map(|(length, count)| length * count).sum()
    }

    /// How many permutations of the points have this type.
    pub(crate) fn permutation_count(&self) -> BigUint {
        let mut centralizer = BigUint::from(1u8);
        for (length, count) in self.iter() {
            (1..=count).for_each(|cycles| centralizer *= length * cycles);
        }
        factorial(self.degree()) / centralizer
    }

    pub(crate) fn add(&mut self, length: usize, count: usize) {
        if count == 0 {
            return;
        }
        let narrow = |number| u16::try_from(number).expect("cycles cover at most MAX_DEGREE points");
        match self.cycles.binary_search_by_key(&narrow(length), |cycles| cycles.0) {
            Ok(place) => self.cycles[place].1 += narrow(count),
            Err(place) => self.cycles.insert(place, (narrow(length), narrow(count))),
        }
    }
}

/// Collects pairs of a length and a count, in any order and with repeats.
impl FromIterator<(usize, usize)> for CycleType {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(cycles: I) -> Self {
        let mut cycle_type = Self::default();
        for (length, count) in cycles {
            cycle_type.add(length, count);
        }
        cycle_type
    }
}

impl fmt::Display for CycleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cycles.is_empty() {
            return f.write_str("1");
        }
        for (place, (length, count)) in self.iter().enumerate() {
            write!(f, "{}x{length}", if place == 0 { "" } else { " " })?;
            if count > 1 {
                write!(f, "^{count}")?;
            }
        }
        Ok(())
    }
}
