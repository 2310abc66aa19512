//! Several bitsets side by side, so that one instruction works on all of a position's children.

use std::ops::{Add, Mul};

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u64x8};

use crate::{Bits, Bitwise};

/// A fixed number of bitsets, each treated alone by every operation.
///
/// A plain bitset is a vector of one lane, which is the portable twin of the real vectors.
pub trait Lanes<B>: Bitwise + Send + Sync {
    /// How many lanes there are.
    const COUNT: usize;
    /// A number for each lane.
    type Counts: Copy + Add<Output = Self::Counts> + Mul<i32, Output = Self::Counts>;

    /// The set in one lane.
    fn lane(&self, index: usize) -> B;
    /// A mask with a bit for each lane that is empty.
    fn empty_lanes(self) -> u64;
    /// `then` in the lanes where `self` is empty, and `otherwise` in the rest.
    fn if_empty(self, then: Self, otherwise: Self) -> Self;
    /// In each lane, the set that is the smaller binary number.
    fn lesser(self, other: Self) -> Self;
    /// How many members each lane has.
    fn counts(self) -> Self::Counts;
    /// The number for one lane.
    fn count_in(counts: &Self::Counts, index: usize) -> i32;
}

impl<B: Bits> Lanes<B> for B {
    const COUNT: usize = 1;
    type Counts = i32;

    #[inline(always)]
    fn counts(self) -> i32 {
        self.len() as i32
    }

    #[inline(always)]
    fn count_in(counts: &i32, _index: usize) -> i32 {
        *counts
    }

    #[inline(always)]
    fn lane(&self, _index: usize) -> B {
        *self
    }

    #[inline(always)]
    fn empty_lanes(self) -> u64 {
        self.is_empty().into()
    }

    #[inline(always)]
    fn if_empty(self, then: Self, otherwise: Self) -> Self {
        if self.is_empty() { then } else { otherwise }
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }
}

impl<S: Simd> Bitwise for u64x8<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }
}

impl<S: Simd> Lanes<u64> for u64x8<S> {
    const COUNT: usize = 8;
    /// Each lane's number is in its low half, where it multiplies faster.
    type Counts = i32x16<S>;

    #[inline(always)]
    fn counts(self) -> i32x16<S> {
        self.count_ones().bitcast()
    }

    #[inline(always)]
    fn count_in(counts: &i32x16<S>, index: usize) -> i32 {
        counts.as_slice()[index % 8 * 2]
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> u64 {
        self.as_slice()[index % 8]
    }

    #[inline(always)]
    fn empty_lanes(self) -> u64 {
        self.simd_eq(0).to_bitmask()
    }

    #[inline(always)]
    fn if_empty(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(0).select(then, otherwise)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }
}
