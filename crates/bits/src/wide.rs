//! Bitsets wider than any integer.

use std::array::from_fn;
use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::{Bits, Bitwise};

/// A set of `64 * N` bits, least significant word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Wide<N> {
    /// The word at `index`, reading zeros beyond both ends.
    #[inline(always)]
    fn padded(&self, index: usize) -> u128 {
        self.0.get(index).map_or(0, |&word| word.into())
    }

    /// Adds or subtracts word by word, from the lowest up.
    #[inline(always)]
    fn ripple(self, other: Self, step: impl Fn(u64, u64, bool) -> (u64, bool)) -> Self {
        let mut carry = false;
        Self(from_fn(|i| {
            let word;
            (word, carry) = step(self.0[i], other.0[i], carry);
            word
        }))
    }
}

macro_rules! wordwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Wide<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..N {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )*};
}

wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; N])
    }
}

impl<const N: usize> Shl<u32> for Wide<N> {
    type Output = Self;
    fn shl(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        Self(from_fn(|i| {
            let pair = self.padded(i.wrapping_sub(words)) << 64 | self.padded(i.wrapping_sub(words + 1));
            (pair << bits >> 64) as u64
        }))
    }
}

impl<const N: usize> Shr<u32> for Wide<N> {
    type Output = Self;
    fn shr(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        Self(from_fn(|i| ((self.padded(i + words + 1) << 64 | self.padded(i + words)) >> bits) as u64))
    }
}

impl<const N: usize> Ord for Wide<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const N: usize> PartialOrd for Wide<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize> Bitwise for Wide<N> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.ripple(other, u64::carrying_add)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.ripple(other, u64::borrowing_sub)
    }
}

impl<const N: usize> Bits for Wide<N> {
    const EMPTY: Self = Self([0; N]);
    const WORDS: usize = N;

    #[inline(always)]
    fn single(index: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    #[inline(always)]
    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|index| set.0[index / 64] |= 1 << (index % 64));
        set
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn first(self) -> usize {
        self.0.iter().position(|&word| word != 0).map_or(Self::CAPACITY, |i| 64 * i + self.0[i].first())
    }

    #[inline(always)]
    fn rest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word = word.rest();
        }
        self
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        Self(from_fn(word))
    }

    // Comparing arrays calls `memcmp`; this stays in registers.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}
