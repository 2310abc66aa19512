//! How threads share one question.
//!
//! Every thread searches the same tree and shares the table. A thread marks the positions that it is
//! inside, and the others put those off until they have tried the siblings (the ABDADA scheme). So the
//! threads divide the moves of a position wherever it seems that all of them have to be refuted.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU64};

/// Enough that marks seldom collide. A collision only changes the order of the search.
const MARKS: usize = 1 << 12;

/// The threads that a solver may have searching, counted across all questions being answered at once.
pub(crate) struct Seats {
    /// Negative when more callers are asking than there are seats.
    free: AtomicIsize,
    count: usize,
}

/// The right to search. It is given back when dropped.
pub(crate) struct Seat<'a>(&'a Seats);

impl Seats {
    pub fn new(count: usize) -> Self {
        Self { free: AtomicIsize::new(count as isize), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// A seat for a caller, who never waits: a helper makes way instead.
    pub fn take(&self) -> Seat<'_> {
        self.free.fetch_sub(1, Relaxed);
        Seat(self)
    }

    /// A seat for a helper, if one is free.
    pub fn take_if_free(&self) -> Option<Seat<'_>> {
        self.free.fetch_update(Relaxed, Relaxed, |free| (free > 0).then(|| free - 1)).ok().map(|_| Seat(self))
    }

    /// Whether a helper should make way.
    pub fn are_overbooked(&self) -> bool {
        self.free.load(Relaxed) < 0
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, Relaxed);
    }
}

/// The positions that some thread is inside, by hash.
pub(crate) struct Marks(Box<[AtomicU64]>);

impl Marks {
    pub fn new() -> Self {
        Self((0..MARKS).map(|_| AtomicU64::new(0)).collect())
    }

    fn place(&self, hash: u64) -> &AtomicU64 {
        &self.0[hash as usize % MARKS]
    }

    pub fn is_marked(&self, hash: u64) -> bool {
        self.place(hash).load(Relaxed) == hash
    }

    pub fn mark(&self, hash: u64) {
        self.place(hash).store(hash, Relaxed);
    }

    pub fn unmark(&self, hash: u64) {
        self.place(hash).store(0, Relaxed);
    }
}
