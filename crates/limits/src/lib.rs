//! What an engine may use, and how it is watched and stopped.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

pub use loshu_bits::Cpu;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The most threads that an engine uses.
pub const MAX_THREADS: usize = 1024;

/// What a system that does not tell its memory is taken to have.
const ASSUMED_MEMORY: u64 = 2 << 30;

/// Twice what a thread's stack and heap reserve, since half of a limit on the process is for the engines.
const THREAD_ADDRESS_SPACE: u64 = 144 << 20;

static PROCESS_MEMORY: LazyLock<Option<u64>> = LazyLock::new(process_memory);

/// How long [`wait_for`] waits before it asks again whether to give up.
pub const WAIT_STEP: Duration = Duration::from_millis(10);

/// What an engine may use. The default is the whole machine.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    /// How many threads may work at once. The default is one for each core.
    pub threads: Option<usize>,
    /// How many bytes may be used. The default is `machine_share` of what the machine or container allows.
    pub memory: Option<u64>,
    /// The part of the machine's memory that may be used where `memory` is not given. The default is a half.
    pub machine_share: f64,
    /// The most that may be asked of the processor.
    pub cpu: Cpu,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: None, memory: None, machine_share: 0.5, cpu: Cpu::default() }
    }
}

impl Resources {
    /// How many threads may work at once.
    pub fn thread_count(&self) -> usize {
        let room = PROCESS_MEMORY.map_or(u64::MAX, |bytes| bytes / THREAD_ADDRESS_SPACE);
        self.threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
            .min(room.min(MAX_THREADS as u64) as usize)
            .max(1)
    }

    /// How many bytes may be used.
    pub fn memory_limit(&self) -> u64 {
        static ALLOWED: LazyLock<u64> = LazyLock::new(allowed_memory);
        self.memory.unwrap_or_else(|| (*ALLOWED as f64 * self.machine_share) as u64)
    }

    /// The same, with `parts` in every `whole` of the memory. The system is not asked until the limit is.
    pub fn share(&self, parts: u32, whole: u32) -> Self {
        Self {
            memory: self.memory.map(|bytes| bytes / u64::from(whole) * u64::from(parts)),
            machine_share: self.machine_share * f64::from(parts) / f64::from(whole),
            ..*self
        }
    }
}

fn allowed_memory() -> u64 {
    machine_memory().min(PROCESS_MEMORY.unwrap_or(u64::MAX))
}

/// What `ulimit -v` and `ulimit -d` allow, as batch systems set them.
#[cfg(unix)]
fn process_memory() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(unix))]
fn process_memory() -> Option<u64> {
    None
}

fn machine_memory() -> u64 {
    let Ok(mut system) = System::new() else { return ASSUMED_MEMORY };
    let me = Pid::from_u32(std::process::id());
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), false, ProcessRefreshKind::nothing());
    let group =
        system.process(me).and_then(|process| process.cgroup_limits()).or_else(|| system.cgroup_limits());
    group.map_or(u64::MAX, |limits| limits.total_memory).min(system.total_memory())
}

/// Hears how the work is going, in one line for people. It may be called very often, from any thread.
pub type Listener<'a> = dyn Fn(&dyn Display) + Sync + 'a;

/// When the work must stop, and whom it tells how it is going. The default lets it run, in silence.
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    /// Stop at this time.
    pub deadline: Option<Instant>,
    /// Stop when this is set.
    pub cancel: Option<&'a AtomicBool>,
    /// Hears each [`Watch::report`].
    pub progress: Option<&'a Listener<'a>>,
}

impl Watch<'_> {
    /// The same watch, for work that stops after `time` if nothing stops it sooner.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = [Instant::now().checked_add(time), self.deadline].into_iter().flatten().min();
        Self { deadline, ..*self }
    }

    /// The same watch if it has a deadline, and otherwise one that stops after `patience`.
    pub fn or_within(&self, patience: Duration) -> Self {
        if self.deadline.is_some() { *self } else { self.within(patience) }
    }

    /// Says how the work is going. The status is written out only if someone wants to show it.
    pub fn report(&self, status: &dyn Display) {
        self.progress.inspect(|listen| listen(status));
    }

    /// Whether `cancel` has been set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed))
    }

    /// Whether the work must stop now.
    pub fn is_over(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Waits for `work` that has no way to be stopped, unless `gives_up` first. The work then runs to its end on a
/// thread of its own, unheeded.
pub fn wait_for<T: Send + 'static>(
    work: impl Fn() -> T + Send + Sync + 'static,
    mut gives_up: impl FnMut() -> bool,
) -> Option<T> {
    const STACK_BYTES: usize = 8 << 20;
    let (work, (finish, finished)) = (Arc::new(work), mpsc::channel());
    let shared = work.clone();
    let Ok(worker) = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = finish.send(shared()))
    else {
        return Some(work());
    };
    loop {
        match finished.recv_timeout(WAIT_STEP) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) if gives_up() => return None,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("only a panic leaves no result"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_cannot_be_stopped_is_waited_for_or_left_behind() {
        assert_eq!(wait_for(|| 7, || false), Some(7));
        let gate = Arc::new(std::sync::Barrier::new(2));
        let waiting = gate.clone();
        assert!(wait_for(move || waiting.wait(), || true).is_none());
        gate.wait();
    }

    #[test]
    fn a_share_divides_a_given_limit_and_the_machines_alike() {
        let given = Resources { memory: Some(1200), ..Resources::default() };
        assert_eq!(given.share(2, 3).share(1, 4).memory_limit(), 200);
        let (whole, quarter) = (Resources::default(), Resources::default().share(1, 4));
        assert_eq!((quarter.memory, quarter.memory_limit()), (None, whole.memory_limit() / 4));
    }
}
