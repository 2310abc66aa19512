//! Memory for planes. Touching a fresh page costs more than computing what goes on it, so it is reused.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut, Range};
use std::sync::{Arc, Mutex};

use loshu_bits::AtomicWords;
use loshu_rules::Error;

use super::kernels::Vector;
use crate::work::locked;

const WORDS: usize = size_of::<Vector>() / size_of::<u64>();

/// Hands out the lowest free range that fits, so that few pages are ever touched.
pub(super) struct Arena {
    /// How many vectors to map at a time.
    growth: usize,
    regions: Mutex<Vec<Arc<Region>>>,
}

struct Region {
    words: AtomicWords,
    /// Ranges of vectors, in order, that no slab holds.
    free: Mutex<Vec<Range<usize>>>,
}

/// Vectors that go back to their arena when dropped. They start with whatever was there before.
pub(super) struct Slab {
    region: Arc<Region>,
    range: Range<usize>,
}

impl Arena {
    /// An arena that is expected to need about `bytes`.
    pub fn new(bytes: u64) -> Self {
        Self { growth: bytes as usize / size_of::<Vector>(), regions: Mutex::default() }
    }

    pub fn take(&self, vectors: usize) -> Result<Slab, Error> {
        let mut regions = locked(&self.regions);
        loop {
            for region in regions.iter() {
                if let Some(gap) = locked(&region.free).iter_mut().find(|gap| gap.len() >= vectors) {
                    gap.start += vectors;
                    return Ok(Slab { region: region.clone(), range: gap.start - vectors..gap.start });
                }
            }
            let size = vectors.max(if regions.is_empty() { self.growth } else { self.growth / 8 });
            let words = AtomicWords::zeroed(size * WORDS)
                .map_err(|error| Error::declined(format!("the system gives no more memory: {error}")))?;
            regions.push(Arc::new(Region { words, free: Mutex::new(Vec::from_iter(Some(0..size))) }));
        }
    }
}

impl Slab {
    fn pointer(&self) -> *mut Vector {
        self.region.words[self.range.start * WORDS..self.range.end * WORDS].as_ptr().cast_mut().cast()
    }
}

impl Drop for Slab {
    fn drop(&mut self) {
        let mut free = locked(&self.region.free);
        let place = free.partition_point(|gap| gap.end <= self.range.start);
        free.insert(place, self.range.clone());
        free.dedup_by(|next, gap| {
            let touches = gap.end == next.start;
            if touches {
                gap.end = next.end;
            }
            touches
        });
    }
}

impl Deref for Slab {
    type Target = [Vector];

    fn deref(&self) -> &[Vector] {
        // SAFETY: the range is within a live, initialised, page-aligned mapping, and any bytes are a valid
        // `Vector`. No other slab overlaps it, so it is written only through `deref_mut` on this one.
        unsafe { std::slice::from_raw_parts(self.pointer(), self.range.len()) }
    }
}

impl DerefMut for Slab {
    fn deref_mut(&mut self) -> &mut [Vector] {
        // SAFETY: as for `deref`. The words are atomics, so writing behind a shared reference is allowed.
        unsafe { std::slice::from_raw_parts_mut(self.pointer(), self.range.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slabs_never_overlap_and_all_come_back() {
        loshu_testkit::for_random_cases(20, |rng| {
            let (arena, mut held) = (Arena::new(64 * 100), Vec::new());
            for stamp in 0..=255 {
                let mut slab = arena.take(rng.usize(1..30)).unwrap();
                slab.fill(Vector([stamp; 64]));
                held.push((stamp, slab));
                while !held.is_empty() && rng.u8(..5) < 2 {
                    held.swap_remove(rng.usize(..held.len()));
                }
                assert!(held.iter().all(|(stamp, slab)| slab.iter().all(|vector| vector.0 == [*stamp; 64])));
            }
            drop(held);
            for region in locked(&arena.regions).iter() {
                assert_eq!(
                    locked(&region.free).as_slice(),
                    std::slice::from_ref(&(0..region.words.len() / WORDS))
                );
            }
        });
    }
}
