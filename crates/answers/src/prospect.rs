//! A table of all positions that may be worth building.
//!
//! It is built when searching has cost as much as it would, so neither choice costs much more than twice the
//! better one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Error};
use loshu_search::Precision;
use loshu_table::Values;

pub(crate) struct Prospect {
    precision: Precision,
    resources: Resources,
    /// There is none for a table that cannot be had.
    cost: OnceLock<Option<Duration>>,
    searched_nanoseconds: AtomicU64,
    building: Mutex<()>,
    /// `None` if the build was declined.
    values: OnceLock<Option<Box<Values>>>,
}

impl Prospect {
    pub fn new(precision: Precision, resources: Resources) -> Self {
        let (cost, searched_nanoseconds, building, values) = Default::default();
        Self { precision, resources, cost, searched_nanoseconds, building, values }
    }

    /// The table, once it has been built.
    pub fn values(&self) -> Option<&Values> {
        self.values.get()?.as_deref()
    }

    /// How long the table would take, unless it cannot be had before the deadline.
    pub fn cost(&self, game: &AnyGame, watch: &Watch) -> Option<Duration> {
        let cost = self.cost.get_or_init(|| Values::time_to_solve(game, self.precision, &self.resources));
        let in_time =
            |cost: &Duration| watch.deadline.is_none_or(|deadline| Instant::now() + *cost < deadline);
        cost.filter(|cost| self.values.get().is_none() && in_time(cost))
    }

    /// How long the searches have taken that the table would have saved.
    pub fn searched(&self) -> Duration {
        Duration::from_nanos(self.searched_nanoseconds.load(Relaxed))
    }

    /// Runs such a search.
    pub fn search<T>(&self, search: impl FnOnce() -> T) -> T {
        let (started, found) = (Instant::now(), search());
        self.searched_nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        found
    }

    /// Builds the table, unless that is declined. A build that `watch` stops is an error, and may be tried again.
    pub fn build(&self, game: &AnyGame, watch: &Watch) -> Result<Option<&Values>, Error> {
        let _turn = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if self.values.get().is_none() {
            Error::if_over(watch)?;
            let built = Values::solve(game, self.precision, &self.resources, watch);
            let built = built.map(Some).or_else(|_| Error::if_over(watch).map(|()| None))?;
            self.values.get_or_init(|| built.map(Box::new));
        }
        Ok(self.values())
    }
}
