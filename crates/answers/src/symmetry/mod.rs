//! The questions about symmetry: what the symmetries are, how many boards differ under them, and whether two
//! games are one.

mod arrangements;
mod elements;
mod latex;
mod listing;
mod motion;
mod naming;
mod objects;
mod question;
mod same;
mod steps;
mod subject;
mod symmetries;

pub use arrangements::{Arrangements, InventoryEntry, arrangements};
pub use elements::{CycleTerm, Element};
pub use listing::for_each_arrangement;
pub use question::Arranging;
pub use same::{Compared, Translation, same};
pub use steps::{Step, Steps};
pub use subject::{Subject, SubjectOptions};
pub use symmetries::{Symmetries, symmetry};

use loshu_group::{Budget, Declined};
use loshu_limits::{Watch, wait_for};
use loshu_rules::Error;
use serde::{Serialize, Serializer};

/// Does some work on groups. Whoever sets a deadline has said how much is too much; otherwise `steps` does.
fn within<T>(
    watch: &Watch,
    steps: u64,
    work: impl FnOnce(Budget) -> Result<T, Declined>,
) -> Result<T, Error> {
    let steps = if watch.deadline.is_some() { u64::MAX } else { steps };
    work(Budget::new(steps, &|| watch.is_over())).map_err(|declined| {
        let error = Error::declined(declined.to_string());
        match declined {
            Declined::OutOfSteps(_) => error.help("--time 10m lets it work for that long instead"),
            Declined::OutOfMemory(_) => error.help("allow more with --memory"),
            Declined::Stopped => Error::stopped(watch),
            Declined::TooLarge(_) => error,
        }
    })
}

/// Waits for a search of the rules' symmetries, which has no way to be stopped, for as long as `watch` allows.
fn searched<T: Send + 'static>(
    watch: &Watch,
    search: impl Fn() -> T + Send + Sync + 'static,
) -> Result<T, Error> {
    let gives_up = || {
        watch.report(&"finding the symmetries");
        watch.is_over()
    };
    wait_for(search, gives_up).ok_or_else(|| Error::stopped(watch))
}

/// Serialises pairs as a map that keeps their order.
fn as_map<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// What follows the first `shown` of `all` things.
fn and_more(all: usize, shown: usize) -> loshu_draw::Scene {
    match all.saturating_sub(shown) {
        0 => loshu_draw::Scene::EMPTY,
        more => format!("and {} more, which --json lists", crate::Count::from(more)).into(),
    }
}
