//! Sets of small numbers, one bit for each.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// What a bitset and a vector of bitsets have in common. A shift must be less than the width.
pub trait Bitwise:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The wrapping sum, with each set read as a binary number.
    fn plus(self, other: Self) -> Self;
    /// The wrapping difference, with each set read as a binary number.
    fn minus(self, other: Self) -> Self;
}

/// A set of numbers below [`Bits::CAPACITY`], ordered as a binary number.
pub trait Bits: Bitwise + Ord + Hash + Debug + Send + Sync + 'static {
    /// The set with no members.
    const EMPTY: Self;
    /// The width in 64-bit words.
    const WORDS: usize;
    /// The width in bits.
    const CAPACITY: usize = 64 * Self::WORDS;

    /// The set that holds `index` alone.
    fn single(index: usize) -> Self;
    /// How many members there are.
    fn len(self) -> u32;
    /// The lowest member, or the capacity if there is none.
    fn first(self) -> usize;
    /// The set without its lowest member.
    fn rest(self) -> Self;
    /// Bits `64 * index` and up.
    fn word(self, index: usize) -> u64;
    /// The set whose [`Bits::word`]s are these.
    fn from_words(word: impl Fn(usize) -> u64) -> Self;

    /// The set of these members.
    #[inline(always)]
    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, index| set | Self::single(index))
    }

    /// Whether there are no members.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the two sets share a member.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `index` is a member.
    #[inline(always)]
    fn contains(self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 == 1
    }

    /// The members, in rising order.
    #[inline(always)]
    fn ones(self) -> Ones<Self> {
        Ones { set: self, index: 0, word: self.word(0) }
    }
}

/// The members of a set, in rising order.
#[derive(Clone, Debug)]
pub struct Ones<B> {
    set: B,
    index: usize,
    /// What remains of the word at `index`.
    word: u64,
}

impl<B: Bits> Iterator for Ones<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            if B::WORDS == 1 || self.index + 1 == B::WORDS {
                return None;
            }
            self.index += 1;
            self.word = self.set.word(self.index);
        }
        let first = self.word.first();
        self.word = self.word.rest();
        Some(if B::WORDS == 1 { first } else { 64 * self.index + first })
    }
}

macro_rules! integer_bits {
    ($($integer:ty),*) => {$(
        impl Bitwise for $integer {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }

        impl Bits for $integer {
            const EMPTY: Self = 0;
            const WORDS: usize = size_of::<Self>() / 8;

            #[inline(always)]
            fn single(index: usize) -> Self {
                1 << index
            }
            #[inline(always)]
            fn len(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline(always)]
            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }
            #[inline(always)]
            fn from_words(word: impl Fn(usize) -> u64) -> Self {
                (0..Self::WORDS).fold(0, |set, index| set | Self::from(word(index)) << (64 * index))
            }
        }
    )*};
}

integer_bits!(u64, u128);
