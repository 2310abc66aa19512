//! The limit on a computation, and the ways in which one is declined.

use std::cell::Cell;

use num_bigint::BigUint;

/// Why a computation gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Declined {
    /// The job is past a limit. The text names both.
    #[error("{0}")]
    TooLarge(String),
    /// The job used up the steps that its [`Budget`] allows.
    #[error("the work passed its limit of {0} steps")]
    OutOfSteps(u64),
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
    should_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    /// The steps that [`Budget::default`] allows: some seconds of work.
    pub const DEFAULT_STEPS: u64 = 10_000_000_000;

    /// `should_stop` is asked once in about 2^20 steps.
    const POLL_SHIFT: u32 = 20;

    /// A budget of `steps`, which also ends the work soon after `should_stop` returns true.
    pub fn new(steps: u64, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { limit: steps, spent: Cell::new(0), should_stop }
    }

    /// Runs a job that has no other way to fail, however long it takes.
    pub(crate) fn unlimited<T>(job: impl FnOnce(&Budget) -> Result<T, Declined>) -> T {
        job(&Budget::new(u64::MAX, &|| false)).expect("an unlimited budget never runs out")
    }

    /// Declines a table of so many partial counts like this one, if it takes too much memory.
    pub(crate) fn hold(entries: usize, count: &BigUint) -> Result<(), Declined> {
        const MAX_MEGABYTES: usize = 256;
        const BYTES_PER_ENTRY: usize = 128;
        if entries * (BYTES_PER_ENTRY + count.bits() as usize / 8) > MAX_MEGABYTES << 20 {
            return Err(Declined::TooLarge(format!("the partial counts take more than {MAX_MEGABYTES} MB")));
        }
        Ok(())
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
