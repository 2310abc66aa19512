//! One thread's own table, for positions near the end of a question.
//!
//! Most positions are there, and each is cheaper to search again than to fetch from main memory. So they go
//! in a table that fits the processor's own cache, and the shared one keeps what is worth the wait.

use super::Key;
use crate::score::Bounds;

const FIRST_SLOTS: usize = 1 << 6;
/// Within the second-level cache of current processors.
pub(crate) const MAX_CACHE_BYTES: u64 = 512 << 10;

pub(crate) struct Cache<K> {
    /// A power of two of them. Each holds its whole key.
    slots: Vec<(K, Bounds)>,
    max_slots: usize,
    recorded: usize,
}

impl<K: Key> Cache<K> {
    pub fn new(max_bytes: u64) -> Self {
        let max_slots = max_bytes as usize / size_of::<(K, Bounds)>();
        Self { slots: vec![(K::BLANK, Bounds::UNKNOWN); FIRST_SLOTS], max_slots, recorded: 0 }
    }

    #[inline(always)]
    fn place(&self, key: &K) -> usize {
        key.scatter() as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn probe(&self, key: &K) -> Bounds {
        let (other, bounds) = &self.slots[self.place(key)];
        std::hint::select_unpredictable(other == key, *bounds, Bounds::UNKNOWN)
    }

    #[inline(always)]
    pub fn record(&mut self, key: &K, bounds: Bounds) {
        let place = self.place(key);
        self.slots[place] = (*key, bounds.and(self.probe(key)));
        self.recorded += 1;
    }

    /// Doubles until it is not crowded. Each entry is then in both places that it might be looked for.
    pub fn refresh(&mut self) {
        while 2 * self.recorded > self.slots.len() && 2 * self.slots.len() <= self.max_slots {
            self.slots.extend_from_within(..);
        }
    }
}
