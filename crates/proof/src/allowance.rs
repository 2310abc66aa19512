//! The limits on a proof's size, and on the time and memory spent on one.

use loshu_limits::{Resources, Watch};
use loshu_rules::Error;

/// The most steps and lemmas in a proof.
pub const MAX_STEPS: usize = 50_000_000;

/// Less memory than this is always there, which spares small proofs the question to the system.
const SURE_BYTES: u64 = 1 << 20;

/// Counts the steps of a proof and the memory that they take.
pub struct Allowance<'a> {
    resources: Resources,
    watch: &'a Watch<'a>,
    steps: usize,
    bytes: u64,
}

impl<'a> Allowance<'a> {
    /// Nothing has been spent yet.
    pub fn new(resources: &Resources, watch: &'a Watch<'a>) -> Self {
        Self { resources: *resources, watch, steps: 0, bytes: 0 }
    }

    /// Whether a limit has been reached.
    pub fn is_spent(&self) -> bool {
        let is_full = self.bytes > SURE_BYTES && self.bytes > self.resources.memory_limit();
        self.steps > MAX_STEPS || is_full || self.watch.is_over()
    }

    /// Counts one step that keeps `bytes` of memory, and declines it if a limit has been reached.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.steps += 1;
        self.bytes += bytes as u64;
        if self.steps > MAX_STEPS {
            return Err(Error::declined(format!("the proof has over {MAX_STEPS} steps, which is the limit")));
        }
        if self.bytes > SURE_BYTES {
            let limit = self.resources.memory_limit();
            self.resources.memory = Some(limit);
            if self.bytes > limit {
                let message = format!("the proof does not fit in {} MB of memory", limit >> 20);
                return Err(Error::declined(message).help("allow more with --memory"));
            }
        }
        if self.steps.is_multiple_of(64) {
            self.watch.report(&format_args!("{} steps of the proof", self.steps));
            if self.watch.is_over() {
                return Err(Error::declined(format!("stopped after {} steps of the proof", self.steps)));
            }
        }
        Ok(())
    }
}
