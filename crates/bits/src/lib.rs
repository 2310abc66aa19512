//! Bitsets of several widths, and the one place where an engine gets its width and CPU features.
//!
//! An engine is written once, generic over a [`Machine`], and [`dispatch`] runs the best instance.

#[cfg(target_arch = "x86_64")]
mod halves;
mod lanes;
mod machine;
mod memory;
mod set;
mod wide;

pub use lanes::Lanes;
pub use machine::{Cpu, MAX_BITS, Machine, Task, dispatch};
pub use memory::{AtomicWords, prefetch};
pub use set::{Bits, Bitwise, Ones};
pub use wide::Wide;
