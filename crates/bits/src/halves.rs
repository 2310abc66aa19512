//! Eight 128-bit sets side by side, as a vector of their low halves and one of their high halves.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask64x8, u64x8};

use crate::{Bitwise, Lanes};

#[derive(Clone, Copy)]
pub(crate) struct Halves<S: Simd> {
    pub low: u64x8<S>,
    pub high: u64x8<S>,
}

impl<S: Simd> Halves<S> {
    #[inline(always)]
    fn select(mask: mask64x8<S>, then: Self, otherwise: Self) -> Self {
        Self { low: mask.select(then.low, otherwise.low), high: mask.select(then.high, otherwise.high) }
    }
}

macro_rules! halfwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Halves<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

halfwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Halves<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

// The bits that cross between the halves are shifted in two steps, since a shift by 64 is not defined.
impl<S: Simd> Shl<u32> for Halves<S> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        if by < 64 {
            Self { low: self.low << by, high: self.high << by | self.low >> 1 >> (63 - by) }
        } else {
            Self { low: u64x8::splat(self.low.simd, 0), high: self.low << (by - 64) }
        }
    }
}

impl<S: Simd> Shr<u32> for Halves<S> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        if by < 64 {
            Self { low: self.low >> by | self.high << 1 << (63 - by), high: self.high >> by }
        } else {
            Self { low: self.high >> (by - 64), high: u64x8::splat(self.low.simd, 0) }
        }
    }
}

impl<S: Simd> Bitwise for Halves<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (low, high) = (self.low + other.low, self.high + other.high);
        Self { low, high: low.simd_lt(self.low).select(high + 1, high) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let high = self.high - other.high;
        Self { low: self.low - other.low, high: self.low.simd_lt(other.low).select(high - 1, high) }
    }
}

impl<S: Simd> Lanes<u128> for Halves<S> {
    const COUNT: usize = 8;
    type Counts = i32x16<S>;

    #[inline(always)]
    fn lane(&self, index: usize) -> u128 {
        u128::from(self.high.lane(index)) << 64 | u128::from(self.low.lane(index))
    }

    #[inline(always)]
    fn empty_lanes(self) -> u64 {
        (self.low | self.high).empty_lanes()
    }

    #[inline(always)]
    fn if_empty(self, then: Self, otherwise: Self) -> Self {
        Self::select((self.low | self.high).simd_eq(0), then, otherwise)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        let is_less =
            self.high.simd_lt(other.high) | self.high.simd_eq(other.high) & self.low.simd_lt(other.low);
        Self::select(is_less, self, other)
    }

    #[inline(always)]
    fn counts(self) -> i32x16<S> {
        self.low.counts() + self.high.counts()
    }

    #[inline(always)]
    fn count_in(counts: &i32x16<S>, index: usize) -> i32 {
        u64x8::count_in(counts, index)
    }
}
