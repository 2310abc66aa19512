//! Visits the keys of each ply. Only two plies are held at a time, unless play can loop.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::sync::Mutex;

use loshu_rules::{AnyGame, Error};
use loshu_search::PositionGraph;
use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Space;
use super::forecast::widest_ply;
use crate::work::{Work, locked, memory_size};

/// A ply is kept in this many hash tables, so that threads seldom wait and each table grows by little.
const PARTS: usize = 64;
/// How many keys a thread expands before it files their children.
const BATCH: usize = 1024;
/// Once a walk holds this many keys, it asks whether the rest can fit.
const FORECAST_AT: usize = 50_000;

/// The keys of one ply, in parts, each with the number of ways to reach it.
pub(crate) type Ply<K, P> = Vec<Vec<(K, P)>>;

/// A number of ways to reach a position. `()` does not count them.
pub(crate) trait Paths: Clone + Send + Sync {
    fn one() -> Self;
    fn add(&mut self, more: &Self) -> Result<(), Stop>;
    fn add_to(&self, total: &mut BigUint);
}

impl Paths for () {
    fn one() {}
    fn add(&mut self, _: &()) -> Result<(), Stop> {
        Ok(())
    }
    fn add_to(&self, _: &mut BigUint) {}
}

impl Paths for u128 {
    fn one() -> Self {
        1
    }
    fn add(&mut self, more: &Self) -> Result<(), Stop> {
        self.checked_add(*more).map(|sum| *self = sum).ok_or(Stop::Overflow)
    }
    fn add_to(&self, total: &mut BigUint) {
        *total += *self;
    }
}

impl Paths for BigUint {
    fn one() -> Self {
        1u8.into()
    }
    fn add(&mut self, more: &Self) -> Result<(), Stop> {
        *self += more;
        Ok(())
    }
    fn add_to(&self, total: &mut BigUint) {
        *total += self;
    }
}

/// Why a walk ended early.
pub(crate) enum Stop {
    /// A number outgrew its type.
    Overflow,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Overflow => Self::declined("there are too many positions to count"),
            Stop::Failed(error) => error,
        }
    }
}

pub(crate) struct Walk<'a, S> {
    pub game: &'a AnyGame,
    pub space: &'a S,
    pub depth: Option<usize>,
    pub work: &'a Work<'a>,
    /// Whether a key is visited only at the first ply that has it.
    pub merges_plies: bool,
}

impl<'a, S: Space> Walk<'a, S> {
    pub fn new(game: &'a AnyGame, space: &'a S, depth: Option<usize>, work: &'a Work<'a>) -> Self {
        Self { game, space, depth, work, merges_plies: game.loops() }
    }

    /// Shows each ply to `visit`. With `classes`, moves that lead to the same key are one path.
    pub fn plies<P: Paths>(
        &self,
        classes: bool,
        mut visit: impl FnMut(&Ply<S::Key, P>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.merges_plies {
            let (mut graph, mut start) = (PositionGraph::new(self.space.start()), 0);
            // The plies that were reached in full are shown even if the time runs out.
            let is_stopped = self.work.was_stopped(self.grow(&mut graph))?;
            for &end in graph.layer_ends() {
                visit(&vec![
                    graph.positions()[start..end].iter().map(|key| (key.clone(), P::one())).collect(),
                ])?;
                start = end;
            }
            return if is_stopped { Err(Error::stopped(self.work.watch).into()) } else { Ok(()) };
        }
        let (mut keys, mut is_forecast) = (vec![vec![(self.space.start(), P::one())]], false);
        for ply in 0.. {
            let count: usize = keys.iter().map(Vec::len).sum();
            self.work.report(format_args!("ply {ply}: {count} positions"))?;
            if count == 0 {
                break;
            }
            visit(&keys)?;
            if self.depth == Some(ply) {
                break;
            }
            keys = self.next_ply(keys, classes, &mut is_forecast)?;
        }
        Ok(())
    }

    /// Every key up to the depth, with the children of all but those at that depth.
    pub fn graph(&self) -> Result<PositionGraph<S::Key>, Error> {
        let mut graph = PositionGraph::new(self.space.start());
        self.grow(&mut graph).map(|()| graph)
    }

    fn grow(&self, graph: &mut PositionGraph<S::Key>) -> Result<(), Error> {
        let mut is_forecast = false;
        while !graph.is_closed() && self.depth.is_none_or(|depth| graph.layer_ends().len() <= depth) {
            graph.expand_next(|key| {
                let mut children = Vec::new();
                self.space.children(key, &mut children);
                children
            });
            if graph.expanded() % (BATCH / self.game.cell_count().clamp(1, BATCH)) == 0 {
                let count = graph.positions().len();
                self.work.report(format_args!("{count} positions"))?;
                self.check_room(count, graph.bytes(self.heap_bytes()) as f64, &mut is_forecast)?;
            }
        }
        Ok(())
    }

    fn next_ply<P: Paths>(
        &self,
        keys: Ply<S::Key, P>,
        classes: bool,
        is_forecast: &mut bool,
    ) -> Result<Ply<S::Key, P>, Stop> {
        let (mut waiting, entry) = (keys.iter().map(Vec::len).sum::<usize>(), size_of::<(S::Key, P)>());
        let room = waiting.min(FORECAST_AT) / PARTS;
        let tables: Vec<Mutex<FxHashMap<S::Key, P>>> = (0..PARTS)
            .map(|_| Mutex::new(FxHashMap::with_capacity_and_hasher(room, FxBuildHasher)))
            .collect();
        // Few enough children at a time that memory is checked before they can fill it.
        let batch = (BATCH * 16 / self.game.cell_count().max(16) / (1 + self.heap_bytes() / 64)).max(1);
        let round_size = batch * 4 * rayon::current_num_threads();
        // Parts that are too small to share out would each keep only one thread busy.
        let keys =
            if waiting < PARTS * batch * 2 { vec![keys.into_iter().flatten().collect()] } else { keys };
        for part in keys {
            for round in part.chunks(round_size) {
                round
                    .par_chunks(batch)
                    .try_for_each(|parents| self.file_children(parents, classes, &tables))?;
                let (count, slots) = tables
                    .iter()
                    .map(locked)
                    .fold((0, 0), |(count, slots), table| (count + table.len(), slots + table.capacity()));
                let bytes = (waiting + slots * 8 / 7) * entry + (waiting + count) * self.heap_bytes();
                self.work.go_on()?;
                self.check_room(count, bytes as f64, is_forecast)?;
            }
            waiting -= part.len();
        }
        Ok(tables
            .into_par_iter()
            .map(|table| std::mem::take(&mut *locked(&table)).into_iter().collect())
            .collect())
    }

    fn file_children<P: Paths>(
        &self,
        parents: &[(S::Key, P)],
        classes: bool,
        tables: &[Mutex<FxHashMap<S::Key, P>>],
    ) -> Result<(), Stop> {
        let mut sorted: [Vec<_>; PARTS] =
            std::array::from_fn(|_| Vec::with_capacity(4 * parents.len() / PARTS));
        let mut children = Vec::new();
        for (parent, paths) in parents {
            self.space.children(parent, &mut children);
            while let Some(child) = children.pop() {
                if !(classes && size_of::<P>() > 0 && children.contains(&child)) {
                    // A table picks a slot by the lowest bits of the hash, and tags it with the highest.
                    sorted[(FxBuildHasher.hash_one(&child) >> 40) as usize % PARTS].push((child, paths));
                }
            }
        }
        // Threads start at different tables.
        let first = rayon::current_thread_index().unwrap_or(0) * PARTS / rayon::current_num_threads();
        for part in (first..PARTS).chain(0..first) {
            let mut table = locked(&tables[part]);
            for (child, paths) in sorted[part].drain(..) {
                match table.entry(child) {
                    Entry::Occupied(mut known) => known.get_mut().add(paths)?,
                    Entry::Vacant(slot) => _ = slot.insert(paths.clone()),
                }
            }
        }
        Ok(())
    }

    /// What a key owns beyond its own size. Small boards are stored inline.
    fn heap_bytes(&self) -> usize {
        Some(self.game.cell_count())
            .filter(|&cells| cells > 32 && self.game.placement().is_none())
            .unwrap_or(0)
    }

    /// Fails if `count` keys in `bytes` are too many, or if the widest ply is sure to be.
    fn check_room(&self, count: usize, bytes: f64, is_forecast: &mut bool) -> Result<(), Error> {
        let fits = self.work.fits(bytes);
        if (count > FORECAST_AT || !fits) && !std::mem::replace(is_forecast, true) {
            let keys = widest_ply(self.game, self.depth) / self.space.largest_class();
            let least = keys * (size_of::<S::Key>() + self.heap_bytes()) as f64;
            if !self.work.fits(least) {
                return Err(self.work.too_large(format!("over {}", memory_size(least))));
            }
        }
        if fits { Ok(()) } else { Err(self.work.too_large(format!("over {}", memory_size(bytes)))) }
    }
}
