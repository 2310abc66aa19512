//! The limits that a piece of work runs under.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use loshu_limits::{Resources, Watch};
use loshu_rules::Error;

/// Any machine has this much memory to spare, so the system need not be asked.
const SURELY_FITS: f64 = 16e6;

/// The advice for work that needs too much memory.
pub(crate) const FEWER_PLIES: &str = "`--depth N` stops after N plies, and `--memory` sets the limit";

pub(crate) struct Work<'a> {
    pub resources: Resources,
    pub watch: &'a Watch<'a>,
}

impl<'a> Work<'a> {
    pub fn new(resources: &Resources, watch: &'a Watch<'a>) -> Self {
        Self { resources: *resources, watch }
    }

    /// Runs `job` on a pool of as many threads as are allowed.
    pub fn run<T: Send>(
        resources: &Resources,
        watch: &'a Watch<'a>,
        job: impl FnOnce(&Self) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(resources.thread_count()).build();
        let pool = pool.map_err(|error| Error::declined(format!("cannot start threads: {error}")))?;
        pool.install(|| job(&Self::new(resources, watch)))
    }

    /// Fails if the work must stop.
    pub fn go_on(&self) -> Result<(), Error> {
        Error::if_over(self.watch)
    }

    /// Whether the watch ended the work that gave this result. Other failures are passed on.
    pub fn was_stopped(&self, result: Result<(), Error>) -> Result<bool, Error> {
        match result {
            Err(error) if self.watch.is_over() && error == Error::stopped(self.watch) => Ok(true),
            result => result.map(|()| false),
        }
    }

    /// Says how the work is going, and fails if it must stop.
    pub fn report(&self, status: impl Display) -> Result<(), Error> {
        self.watch.report(&status);
        self.go_on()
    }

    pub fn memory(&self) -> f64 {
        self.resources.memory_limit() as f64
    }

    pub fn fits(&self, bytes: f64) -> bool {
        self.resources.memory.is_none() && bytes <= SURELY_FITS || bytes <= self.memory()
    }

    /// Fails unless `bytes` of memory are allowed.
    pub fn reserve(&self, bytes: f64) -> Result<(), Error> {
        if self.fits(bytes) { Ok(()) } else { Err(self.refusal(bytes)) }
    }

    /// The error for work that is expected to need `bytes`, which are not allowed.
    pub fn refusal(&self, bytes: f64) -> Error {
        self.too_large(format!("about {}", memory_size(bytes)))
    }

    /// The error for work that `needs` more memory than is allowed.
    pub fn too_large(&self, needs: String) -> Error {
        Error::declined(format!(
            "this needs {needs} of memory, and the limit is {}",
            memory_size(self.memory())
        ))
        .help(FEWER_PLIES)
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number of bytes, for people: "1.2 GB".
pub fn size(bytes: f64) -> String {
    in_units(bytes, 1000.0)
}

/// The same in the units of `--memory`, where 1M is 1,024K.
pub(crate) fn memory_size(bytes: f64) -> String {
    in_units(bytes, 1024.0)
}

fn in_units(bytes: f64, step: f64) -> String {
    const UNITS: [&str; 6] = ["bytes", "kB", "MB", "GB", "TB", "PB"];
    let power = (bytes.max(1.0).log(step) + 1e-9) as usize;
    let scaled = bytes / step.powi(power as i32);
    match UNITS.get(power) {
        Some(unit) => format!("{scaled:.*} {unit}", usize::from(power > 0 && scaled < 10.0)),
        None => format!("10^{:.0} bytes", bytes.log10()),
    }
}
