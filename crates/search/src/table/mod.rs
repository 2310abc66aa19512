//! The transposition table: bounds on positions' scores, shared by all threads without locks.
//!
//! It starts small and doubles as it fills, so a small question pays for a small table. Each doubling adds
//! a segment as large as all before it, and moves there the entries whose next hash bit is set. Threads
//! go on searching meanwhile: one that looks in the old bucket finds nothing, which is always safe.

mod cache;
mod key;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

pub(crate) use cache::{Cache, MAX_CACHE_BYTES};
use key::{Entry, MAX_WORK};
pub(crate) use key::{Key, Packed, Whole};
use loshu_bits::{AtomicWords, prefetch};

use crate::Resources;
use crate::score::Bounds;

/// Slots in a bucket.
const WAYS: usize = 4;
/// The first segment has at least this many bits of bucket number.
const MIN_INDEX_BITS: u32 = 7;
/// More segments than any machine has memory for.
const SEGMENTS: usize = 32;
/// A table this small fits anywhere, so the system is not asked how much memory there is.
const ALWAYS_AFFORDABLE: u64 = 4 << 20;

pub(crate) struct Table<K> {
    segments: [OnceLock<AtomicWords>; SEGMENTS],
    /// The first segment has 2 to this power buckets.
    index_bits: u32,
    buckets: AtomicUsize,
    /// How many new keys have been stored.
    inserted: AtomicUsize,
    /// Held while growing. False once the table can grow no more.
    can_grow: Mutex<bool>,
    resources: Resources,
    keys: PhantomData<K>,
}

impl<K: Key> Table<K> {
    const BUCKET_WORDS: usize = WAYS * K::WORDS;

    /// The size of a new table whose buckets imply `implied_bits` bits of a key.
    pub fn least_bytes(implied_bits: u32) -> u64 {
        (8 * Self::BUCKET_WORDS as u64) << implied_bits.max(MIN_INDEX_BITS)
    }

    pub fn new(implied_bits: u32, resources: Resources) -> Self {
        let index_bits = implied_bits.max(MIN_INDEX_BITS);
        let words = Self::BUCKET_WORDS << index_bits;
        let first = AtomicWords::zeroed(words)
            .unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<K>()));
        let segments = [const { OnceLock::new() }; SEGMENTS];
        segments[0].get_or_init(|| first);
        let (buckets, inserted) = (AtomicUsize::new(1 << index_bits), AtomicUsize::new(0));
        Self {
            segments,
            index_bits,
            buckets,
            inserted,
            can_grow: Mutex::new(true),
            resources,
            keys: PhantomData,
        }
    }

    /// One thread's way in.
    pub fn view(&self) -> View<'_, K> {
        let buckets = self.buckets.load(Acquire);
        let mut segments = [(0, &[][..]); SEGMENTS];
        let mut start = 0;
        for (segment, words) in segments.iter_mut().zip(self.segments.iter().map_while(OnceLock::get)) {
            *segment = (start, &words[..]);
            start += words.len() / Self::BUCKET_WORDS;
        }
        View {
            table: self,
            segments,
            buckets,
            mask: buckets.next_power_of_two() - 1,
            index_bits: self.index_bits,
            inserted: 0,
        }
    }

    /// Doubles the table, or adds what the limit on memory leaves, if it is crowded.
    fn grow(&self) {
        let is_crowded = |buckets: usize| self.inserted.load(Relaxed) > buckets * WAYS * 3 / 4;
        if !is_crowded(self.buckets.load(Relaxed)) {
            return;
        }
        let Ok(mut can_grow) = self.can_grow.try_lock() else { return };
        let old = self.buckets.load(Relaxed);
        if !(*can_grow && is_crowded(old)) {
            return;
        }
        let bucket_bytes = 8 * Self::BUCKET_WORDS as u64;
        let doubled = 2 * old as u64 * bucket_bytes;
        let limit = if doubled <= ALWAYS_AFFORDABLE && self.resources.memory.is_none() {
            doubled
        } else {
            self.resources.memory_limit()
        };
        let added = ((limit.min(doubled) / bucket_bytes) as usize).saturating_sub(old);
        let place = self.segments.iter().find(|segment| segment.get().is_none()).filter(|_| added > 0);
        // If the system has no more memory to give, the search goes on with the table that it has.
        let fresh = place.and_then(|place| {
            AtomicWords::zeroed(added * Self::BUCKET_WORDS).ok().map(|words| place.get_or_init(|| words))
        });
        *can_grow = fresh.is_some() && added == old;
        if let Some(fresh) = fresh {
            self.split_into(fresh, old);
            self.buckets.store(old + added, Release);
        }
    }

    /// Moves each entry whose hash has the bit `old` set to the same place in `fresh`.
    fn split_into(&self, fresh: &[AtomicU64], old: usize) {
        let old_slots =
            self.segments.iter().map_while(OnceLock::get).flat_map(|words| words.chunks_exact(K::WORDS));
        for (from, to) in old_slots.zip(fresh.chunks_exact(K::WORDS)) {
            let (key, entry) = K::load(from);
            let (stays, moves) =
                if key.hash() as usize & old == 0 { (entry, Entry::EMPTY) } else { (Entry::EMPTY, entry) };
            key.store(to, moves);
            key.store(from, stays);
        }
    }
}

/// The table at the size that it had when a thread last looked.
pub(crate) struct View<'a, K> {
    table: &'a Table<K>,
    /// The number of each segment's first bucket, and its words.
    segments: [(usize, &'a [AtomicU64]); SEGMENTS],
    buckets: usize,
    mask: usize,
    index_bits: u32,
    /// New keys that the table has not been told of.
    inserted: usize,
}

impl<'a, K: Key> View<'a, K> {
    #[inline(always)]
    pub fn bucket(&self, key: &K) -> Bucket<'a> {
        let wanted = key.hash() as usize & self.mask;
        // The last segment may be short. Its missing buckets were never split from their twins.
        let index = if wanted < self.buckets { wanted } else { wanted & self.mask >> 1 };
        let segment = usize::BITS - (index >> self.index_bits).leading_zeros();
        let (first, words) = self.segments[segment as usize % SEGMENTS];
        Bucket(&words[(index - first) * Table::<K>::BUCKET_WORDS..][..Table::<K>::BUCKET_WORDS])
    }

    #[inline(always)]
    pub fn probe(&self, key: &K) -> Bounds {
        self.bucket(key).probe(key)
    }

    /// Adds to what is known of `key`, which took `nodes` positions to find. A new key takes the place of
    /// the one in its bucket that was cheapest to find.
    #[inline(always)]
    pub fn record(&mut self, key: &K, bounds: Bounds, nodes: u64) {
        let entry = Entry { bounds, work: (1 + (nodes | 1).ilog2()).min(MAX_WORK) };
        let slots = &self.bucket(key).0[..Table::<K>::BUCKET_WORDS];
        let mut cheapest = u32::MAX;
        for way in 0..WAYS {
            let slot = &slots[way * K::WORDS..][..K::WORDS];
            let (other, old) = K::load(slot);
            if key.matches(&other) {
                return key
                    .store(slot, Entry { bounds: bounds.and(old.bounds), work: entry.work.max(old.work) });
            }
            cheapest = cheapest.min(old.work * WAYS as u32 + way as u32);
        }
        key.store(&slots[cheapest as usize % WAYS * K::WORDS..][..K::WORDS], entry);
        self.inserted += 1;
    }

    /// Lets the table grow, and catches up with its size. Call it every so often.
    pub fn refresh(&mut self) {
        if self.inserted > 0 {
            self.table.inserted.fetch_add(std::mem::take(&mut self.inserted), Relaxed);
            self.table.grow();
        }
        if self.table.buckets.load(Relaxed) != self.buckets {
            *self = self.table.view();
        }
    }
}

/// The slots in which a key may be.
#[derive(Clone, Copy)]
pub(crate) struct Bucket<'a>(&'a [AtomicU64]);

impl Bucket<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        self.0.iter().step_by(8).take(2).for_each(|word| prefetch(word));
    }

    #[inline(always)]
    pub fn probe<K: Key>(self, key: &K) -> Bounds {
        let slots = &self.0[..Table::<K>::BUCKET_WORDS];
        for way in 0..WAYS {
            let (other, entry) = K::load(&slots[way * K::WORDS..][..K::WORDS]);
            if key.matches(&other) {
                return entry.bounds;
            }
        }
        Bounds::UNKNOWN
    }
}
