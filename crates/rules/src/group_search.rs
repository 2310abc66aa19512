//! The search for a game's full group, which is made once and cannot be stopped.
//!
//! It takes milliseconds for nearly all rules, but hours for some that look alike from every cell and yet have
//! little symmetry, such as a random Steiner triple system. So nothing waits for it without a limit.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use loshu_group::Group;
use loshu_limits::{WAIT_STEP, Watch, wait_for};

use crate::{AnyGame, Error, Marks, Placement, Symmetry};

/// No rules on so few cells are slow.
const FEW_CELLS: usize = 20;
/// How many steps of waiting a group is worth to the engines: a second's. Unlike a deadline, steps do not run
/// out while the process is suspended.
const PATIENCE: u32 = (1000 / WAIT_STEP.as_millis()) as u32;

/// What all copies of a game know of its full group.
#[derive(Debug, Default)]
pub(crate) struct GroupSearch {
    group: OnceLock<Group>,
    steps_waited: AtomicU32,
}

/// It follows from the rules, so it never tells two games apart.
impl PartialEq for GroupSearch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for GroupSearch {}

impl Placement {
    /// The group of [`Symmetry::Full`], however long it takes to find.
    pub fn full_group(&self) -> Group {
        self.group_search.group.get_or_init(|| self.hypergraph().automorphisms()).clone()
    }

    /// For an engine that symmetry only speeds up: the full group, or the trivial one if that is slow to find.
    pub fn handy_group(&self) -> Group {
        if self.has_handy_group() { self.full_group() } else { Group::trivial(self.cell_count()) }
    }

    fn has_handy_group(&self) -> bool {
        let GroupSearch { group, steps_waited } = &*self.group_search;
        let gives_up = || steps_waited.fetch_add(1, Ordering::Relaxed) >= PATIENCE;
        group.get().is_some()
            || steps_waited.load(Ordering::Relaxed) <= PATIENCE && self.finds_group(gives_up)
    }

    /// Whether [`Placement::full_group`] becomes quick before the caller `gives_up`.
    fn finds_group(&self, gives_up: impl FnMut() -> bool) -> bool {
        if self.cell_count() <= FEW_CELLS || self.group_search.group.get().is_some() {
            return true;
        }
        let (search, rules) = (Arc::clone(&self.group_search), self.hypergraph());
        wait_for(move || _ = search.group.get_or_init(|| rules.automorphisms()), gives_up).is_some()
    }
}

impl AnyGame {
    /// The placement game whose full group is this game's under `symmetry`. Other groups are quick to find.
    pub(crate) fn group_source(&self, symmetry: Symmetry) -> Option<&Placement> {
        let is_full = symmetry == Symmetry::Full || symmetry == Symmetry::Board && self.grid().is_none();
        self.base().filter(|_| is_full && matches!(self.marks(), Marks::Own | Marks::Wild | Marks::Vanishing))
    }

    /// Waits until [`AnyGame::group`] is quick, or `watch` is over.
    pub fn await_group(&self, symmetry: Symmetry, watch: &Watch) -> Result<(), Error> {
        let gives_up = || {
            watch.report(&"finding the symmetries");
            watch.is_over()
        };
        let is_found = self.group_source(symmetry).is_none_or(|source| source.finds_group(gives_up));
        if is_found { Ok(()) } else { Err(Error::stopped(watch)) }
    }

    /// For an engine that symmetry only speeds up: `symmetry`, or none if its group is slow to find.
    pub fn handy_symmetry(&self, symmetry: Symmetry) -> Symmetry {
        if self.group_source(symmetry).is_none_or(Placement::has_handy_group) {
            symmetry
        } else {
            Symmetry::None
        }
    }
}
