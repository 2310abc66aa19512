//! How a position and what is known of it are laid out in the table's words.
//!
//! Neither layout can confuse two positions: a slot and its place hold every bit of the key.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use loshu_bits::Bits;

use crate::score::{Bounds, Score};

/// What a slot says about its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub bounds: Bounds,
    /// The logarithm of the work that the bounds took, from 1 to [`MAX_WORK`]; 0 in an empty slot.
    pub work: u32,
}

const WORK_BITS: u32 = 5;
pub(super) const MAX_WORK: u32 = (1 << WORK_BITS) - 1;

impl Entry {
    pub const EMPTY: Self = Self { bounds: Bounds::UNKNOWN, work: 0 };

    /// The entry as `work | at_least | at_most` from the lowest bit up, with `bits` for each bound. A bound
    /// is stored as its distance from the end of the scale, so zeroed memory says that nothing is known.
    #[inline(always)]
    fn pack(self, bits: u32) -> u64 {
        let distance = |score: Score| (score + (1 << (bits - 1))).max(0) as u64;
        u64::from(self.work)
            | distance(self.bounds.at_least) << WORK_BITS
            | distance(-self.bounds.at_most) << (WORK_BITS + bits)
    }

    #[inline(always)]
    fn unpack(word: u64, bits: u32) -> Self {
        let score = |shift: u32| (word >> shift & ((1 << bits) - 1)) as Score - (1 << (bits - 1));
        Self {
            bounds: Bounds { at_least: score(WORK_BITS), at_most: -score(WORK_BITS + bits) },
            work: word as u32 & MAX_WORK,
        }
    }
}

/// A name for a position. Positions with one key have one score.
pub(crate) trait Key: Copy + Eq + Send + Sync + 'static {
    /// The size of a slot.
    const WORDS: usize;
    /// Any key, to fill a slot that says nothing.
    const BLANK: Self;

    /// Its low bits pick the bucket.
    fn hash(&self) -> u64;

    /// A hash whose every bit depends on the whole key.
    #[inline(always)]
    fn scatter(&self) -> u64 {
        self.hash()
    }

    /// What a slot holds, read as one consistent whole. A slot that is being written reads as empty.
    ///
    /// The key may lack bits that its bucket implies. It then has the right hash above those bits.
    fn load(slot: &[AtomicU64]) -> (Self, Entry);

    /// Whether `loaded`, which came from this key's bucket, is this key.
    fn matches(&self, loaded: &Self) -> bool;

    /// Overwrites a slot in this key's bucket, unless another thread is doing so.
    fn store(&self, slot: &[AtomicU64], entry: Entry);
}

/// Mixes every bit of `word` into every bit of the result.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A key of at most 64 bits, in a game of under 64 plies. A slot is one word.
///
/// The slot holds the key's low 45 bits, its *tag*. The higher bits are XORed into the hash of the tag, so
/// the tag and the bucket's number give them back, as long as there are enough buckets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packed(u64);

impl Packed {
    const SCORE_BITS: u32 = 7;
    const ENTRY_BITS: u32 = WORK_BITS + 2 * Self::SCORE_BITS;
    const TAG_BITS: u32 = 64 - Self::ENTRY_BITS;

    /// How many bits of a key of `bits` bits the bucket must imply.
    pub fn implied_bits(bits: usize) -> u32 {
        (bits as u32).saturating_sub(Self::TAG_BITS)
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 & ((1 << Self::TAG_BITS) - 1)
    }
}

impl<B: Bits> From<B> for Packed {
    #[inline(always)]
    fn from(key: B) -> Self {
        debug_assert_eq!(B::WORDS, 1);
        Self(key.word(0))
    }
}

impl Key for Packed {
    const WORDS: usize = 1;
    const BLANK: Self = Self(0);

    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(self.tag()) ^ self.0 >> Self::TAG_BITS
    }

    #[inline(always)]
    fn scatter(&self) -> u64 {
        mix(self.0)
    }

    #[inline(always)]
    fn load(slot: &[AtomicU64]) -> (Self, Entry) {
        let word = slot[0].load(Relaxed);
        (Self(word >> Self::ENTRY_BITS), Entry::unpack(word, Self::SCORE_BITS))
    }

    #[inline(always)]
    fn matches(&self, loaded: &Self) -> bool {
        self.tag() == loaded.0
    }

    #[inline(always)]
    fn store(&self, slot: &[AtomicU64], entry: Entry) {
        slot[0].store(self.0 << Self::ENTRY_BITS | entry.pack(Self::SCORE_BITS), Relaxed);
    }
}

/// A key of `N` sets and a ply, all of which the slot holds.
///
/// The first word is `entry | ply | version`, and guards the others as a sequence lock: the version is
/// odd during a write, and a reader checks that the word did not change while it read the sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Whole<B, const N: usize> {
    pub sets: [B; N],
    pub ply: u32,
}

impl<B, const N: usize> Whole<B, N> {
    const SCORE_BITS: u32 = 11;
    const PLY_SHIFT: u32 = WORK_BITS + 2 * Self::SCORE_BITS;
    const VERSION: u64 = 1 << (Self::PLY_SHIFT + 10);
}

impl<B> From<B> for Whole<B, 1> {
    #[inline(always)]
    fn from(key: B) -> Self {
        Self { sets: [key], ply: 0 }
    }
}

impl<B: Bits, const N: usize> Key for Whole<B, N> {
    const WORDS: usize = 1 + N * B::WORDS;
    const BLANK: Self = Self { sets: [B::EMPTY; N], ply: 0 };

    #[inline(always)]
    fn hash(&self) -> u64 {
        (0..N * B::WORDS).fold(mix(u64::from(self.ply) + 1), |hash, i| {
            mix(hash ^ self.sets[i / B::WORDS].word(i % B::WORDS))
        })
    }

    #[inline(always)]
    fn load(slot: &[AtomicU64]) -> (Self, Entry) {
        let head = slot[0].load(Acquire);
        let mut sets = [B::EMPTY; N];
        for (set, words) in sets.iter_mut().zip(slot[1..].chunks_exact(B::WORDS)) {
            *set = B::from_words(|i| words[i].load(Relaxed));
        }
        fence(Acquire);
        let head = if head & Self::VERSION == 0 && slot[0].load(Relaxed) == head { head } else { 0 };
        let ply = ((head % Self::VERSION) >> Self::PLY_SHIFT) as u32;
        (Self { sets, ply }, Entry::unpack(head, Self::SCORE_BITS))
    }

    #[inline(always)]
    fn matches(&self, loaded: &Self) -> bool {
        self == loaded
    }

    #[inline(always)]
    fn store(&self, slot: &[AtomicU64], entry: Entry) {
        let head = slot[0].load(Relaxed) & !Self::VERSION;
        if slot[0].compare_exchange(head, head | Self::VERSION, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        for (i, word) in slot[1..].iter().enumerate() {
            word.store(self.sets[i / B::WORDS].word(i % B::WORDS), Relaxed);
        }
        let version = (head - head % Self::VERSION).wrapping_add(2 * Self::VERSION);
        slot[0]
            .store(version | u64::from(self.ply) << Self::PLY_SHIFT | entry.pack(Self::SCORE_BITS), Release);
    }
}
