//! The limit on a computation, and the ways in which one is declined.

use std::cell::Cell;

/// Why a computation gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Declined {
    /// The job is past a limit. The text names both.
    #[error("{0}")]
    TooLarge(String),
    /// The job used up, or is sure to use up, the steps that its [`Budget`] allows.
    #[error("the work takes more than its limit of {0} steps")]
    OutOfSteps(u64),
    /// The job needs more bytes than its [`Budget`] allows.
    #[error("the partial counts take more than {} MB of memory", .0 >> 20)]
    OutOfMemory(u64),
    /// The caller asked for the work to stop.
    #[error("the work was stopped")]
    Stopped,
}

/// How much work a computation may do, and how it learns that nobody is waiting for it any more.
///
/// Work is counted in steps of very roughly a nanosecond, so what is declined does not depend on the machine.
pub struct Budget<'a> {
    limit: u64,
    spent: Cell<u64>,
    memory: u64,
    should_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    /// The steps that [`Budget::default`] allows: some seconds of work.
    pub const DEFAULT_STEPS: u64 = 10_000_000_000;

    /// `should_stop` is asked once in about 2^20 steps.
    const POLL_SHIFT: u32 = 20;

    /// A budget of `steps`, which also ends the work soon after `should_stop` returns true.
    pub fn new(steps: u64, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { limit: steps, spent: Cell::new(0), memory: u64::MAX, should_stop }
    }

    /// The same budget, for work whose tables may take about so many bytes. Without this there is no such limit.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Runs a job that has no other way to fail, however long it takes.
    pub(crate) fn unlimited<T>(job: impl FnOnce(&Budget) -> Result<T, Declined>) -> T {
        job(&Budget::new(u64::MAX, &|| false)).expect("an unlimited budget never runs out")
    }

    /// Declines to hold so many counts of so many bits, if they take too much memory.
    pub(crate) fn hold(&self, counts: usize, bits: u64) -> Result<(), Declined> {
        const BYTES_PER_ENTRY: u64 = 128;
        let fits = counts as u64 * (BYTES_PER_ENTRY + bits / 8) <= self.memory;
        if fits { Ok(()) } else { Err(Declined::OutOfMemory(self.memory)) }
    }

    /// Does `job` for each number below `count`, and gives the results in that order.
    ///
    /// The jobs are taken in a scattered order, so that the first are a fair sample. If those show that all would
    /// take far more steps than there are, the rest are not tried.
    pub(crate) fn each<T: Clone + Default>(
        &self,
        count: usize,
        mut job: impl FnMut(usize) -> Result<T, Declined>,
    ) -> Result<Vec<T>, Declined> {
        /// A sample has at least so many jobs, and at least this part of the steps.
        const SAMPLE: u64 = 32;
        let bits = count.next_power_of_two().ilog2().max(1);
        let scattered = (0..1_usize << bits).map(|number| number.reverse_bits() >> (usize::BITS - bits));
        let (mut results, began) = (vec![T::default(); count], self.spent.get());
        for (number, done) in scattered.filter(|&number| number < count).zip(1..) {
            results[number] = job(number)?;
            let spent = self.spent.get() - began;
            let forecast = (spent / done).saturating_mul(count as u64);
            if done >= SAMPLE && spent > self.limit / SAMPLE && forecast / 3 * 2 > self.limit {
                return Err(Declined::OutOfSteps(self.limit));
            }
        }
        Ok(results)
    }

    /// Accounts for work that is about to be done.
    pub(crate) fn spend(&self, steps: usize) -> Result<(), Declined> {
        let before = self.spent.get();
        let after = before.saturating_add(steps as u64);
        self.spent.set(after);
        if after > self.limit {
            Err(Declined::OutOfSteps(self.limit))
        } else if before >> Self::POLL_SHIFT != after >> Self::POLL_SHIFT && (self.should_stop)() {
            Err(Declined::Stopped)
        } else {
            Ok(())
        }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new(Self::DEFAULT_STEPS, &|| false)
    }
}
