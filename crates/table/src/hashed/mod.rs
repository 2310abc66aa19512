//! The hashed engine: it lists one position of each class, a ply at a time.

mod forecast;
mod plain;
mod walk;
mod words;

use std::hash::Hash;

use loshu_rules::{AnyGame, Error, Outcome, Symmetry};
use loshu_search::PositionGraph;
use num_bigint::BigUint;
use rayon::prelude::*;

use crate::count::MAX_SYMMETRIES;
use crate::work::Work;
use crate::{Census, Counting, PlyCount, Tree};
pub(crate) use plain::Plain;
pub(crate) use walk::Walk;
use walk::{Paths, Stop};
pub(crate) use words::Words;

/// Symmetries that nobody asked for save work only up to about this many.
const WORTH_FOLDING: usize = 400;

/// The positions of a game, with one key for each class under some group.
pub(crate) trait Space: Sync {
    type Key: Clone + Eq + Hash + Send + Sync;

    fn start(&self) -> Self::Key;

    /// Adds the key after each move. A finished position has none.
    fn children(&self, key: &Self::Key, children: &mut Vec<Self::Key>);

    fn outcome(&self, key: &Self::Key) -> Option<Outcome>;

    /// How many positions the key stands for. It is small enough for any sum of such sizes to fit.
    fn class_size(&self, key: &Self::Key) -> Result<u128, Error>;

    /// The most positions that any key stands for, roughly.
    fn largest_class(&self) -> f64;
}

pub(crate) fn census(game: &AnyGame, counting: &Counting, work: &Work) -> Result<Census, Error> {
    let plain = match counting.symmetry {
        Symmetry::None => Plain::folded(game),
        symmetry => Plain::exactly(game, symmetry)?,
    };
    match Words::new(&plain) {
        Some(words) => census_in(Walk::new(game, &words, counting.depth, work), counting),
        None => census_in(Walk::new(game, &plain, counting.depth, work), counting),
    }
}

fn census_in<S: Space>(walk: Walk<S>, counting: &Counting) -> Result<Census, Error> {
    let classes = counting.symmetry != Symmetry::None;
    let unrolled = || {
        let walk = Walk { merges_plies: false, ..walk };
        census_with::<S, u128>(&walk, classes).or_else(|stop| match stop {
            Stop::Overflow => census_with::<S, BigUint>(&walk, classes),
            stop => Err(stop),
        })
    };
    if counting.games && !walk.merges_plies {
        return Ok(unrolled()?);
    }
    let census = Census { tree: None, ..census_with::<S, ()>(&walk, classes)? };
    if !counting.games || census.is_stopped {
        return Ok(census);
    }
    let mut tree = None;
    let mut find_tree = || {
        // Rules may allow a position to come back, and yet every game may end before one does.
        if walk.depth.is_some() || !has_cycle(&walk.graph()?) {
            let whole = Some(unrolled()?).filter(|unrolled| !unrolled.is_stopped);
            tree = whole.ok_or_else(|| Error::stopped(walk.work.watch))?.tree;
        }
        Ok(())
    };
    let is_stopped = walk.work.was_stopped(find_tree())?;
    Ok(Census { tree, is_stopped, ..census })
}

/// Whether some positions remain when those without parents are taken away, again and again.
fn has_cycle<K: Hash + Eq>(graph: &PositionGraph<K>) -> bool {
    let mut parents = vec![0u32; graph.expanded()];
    (0..graph.expanded()).flat_map(|key| graph.children(key)).for_each(|&child| parents[child as usize] += 1);
    let mut orphans = Vec::from_iter((parents[0] == 0).then_some(0));
    while let Some(orphan) = orphans.pop() {
        for &child in graph.children(orphan) {
            parents[child as usize] -= 1;
            orphans.extend((parents[child as usize] == 0).then_some(child as usize));
        }
    }
    parents.iter().any(|&count| count > 0)
}

/// Without `classes`, a key's paths are those to all the positions that it stands for.
fn census_with<S: Space, P: Paths>(walk: &Walk<S>, classes: bool) -> Result<Census, Stop> {
    let (mut by_ply, mut tree) = (Vec::new(), Tree::default());
    let walked = walk.plies::<P>(classes, |ply| {
        let tally = |part: &Vec<(S::Key, P)>| {
            let (mut count, mut tree) = (PlyCount::default(), Tree::default());
            for (key, paths) in part {
                let size = if classes { 1 } else { walk.space.class_size(key)? };
                let outcome = walk.space.outcome(key);
                count = count + PlyCount::of(outcome, size);
                paths.add_to(&mut tree.nodes);
                outcome.inspect(|&outcome| paths.add_to(&mut tree.games[outcome]));
            }
            Ok((count, tree))
        };
        let parts: Vec<(PlyCount, Tree)> = ply.par_iter().map(tally).collect::<Result<_, Stop>>()?;
        by_ply.push(parts.iter().map(|(count, _)| *count).sum());
        for (_, part) in parts {
            tree.nodes += part.nodes;
            tree.games = std::mem::take(&mut tree.games) + part.games;
        }
        Ok(())
    });
    let is_stopped = match walked {
        Err(Stop::Failed(error)) => walk.work.was_stopped(Err(error))?,
        walked => walked.map(|()| false)?,
    };
    Ok(Census { by_ply, tree: Some(tree), is_stopped })
}

fn too_symmetric() -> Error {
    Error::declined(format!("the game has over {MAX_SYMMETRIES} such symmetries, which is too many to list"))
        .help("`--symmetry none` needs none of them")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Resources, Watch};

    #[test]
    fn paths_that_overflow_are_noticed_and_large_numbers_count_alike() {
        let mut paths = u128::MAX;
        assert!(matches!(paths.add(&1), Err(Stop::Overflow)));
        let game = AnyGame::load("notakto:2").unwrap();
        let trees = Work::run(&Resources::default(), &Watch::default(), |work| {
            let space = Plain::folded(&game);
            let walk = Walk::new(&game, &space, None, work);
            Ok((census_with::<_, u128>(&walk, false)?, census_with::<_, BigUint>(&walk, false)?))
        });
        let (small, large) = trees.unwrap();
        assert_eq!(small, large);
    }
}
