//! Every position of a game, ply by ply.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Player, Symmetry};
use rayon::prelude::*;

use crate::dense::Stones;
use crate::hashed::{Plain, Space, Walk, Words};
use crate::work::Work;

/// Which positions to list. They come in the same order each time.
#[derive(Clone, Debug)]
pub struct Listing {
    /// One of each class under these symmetries.
    pub symmetry: Symmetry,
    /// Only those after so many moves.
    pub plies: RangeInclusive<usize>,
    /// Whether those in which the game has ended are listed too.
    pub finished: bool,
}

/// The positions of one ply. Each is made when it is needed, since it is far larger than its key.
pub(crate) struct ListedPly<'a> {
    pub ply: usize,
    pub count: usize,
    pub position: &'a (dyn Fn(usize) -> AnyPosition + Sync),
}

impl Listing {
    /// A row for each position, one after another. `describe` fills in a number for each cell.
    pub fn rows(
        &self,
        game: &AnyGame,
        describe: impl Fn(&AnyPosition, &mut [i8]) + Sync,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<Vec<i8>, Error> {
        Work::run(resources, watch, |work| {
            let (mut rows, cells) = (Vec::new(), game.cell_count());
            self.for_each_ply(game, work, |listed| {
                let (old, new) = (rows.len(), rows.len() + listed.count * cells);
                // A vector that grows may be copied.
                work.reserve(2.0 * new as f64)?;
                rows.resize(new, 0);
                let fresh = rows[old..].par_chunks_mut(cells).enumerate().with_min_len(1024);
                fresh.for_each(|(place, row)| describe(&(listed.position)(place), row));
                Ok(())
            })?;
            Ok(rows)
        })
    }

    /// Hands the positions of each ply to `take`.
    pub(crate) fn for_each_ply(
        &self,
        game: &AnyGame,
        work: &Work,
        take: impl FnMut(ListedPly) -> Result<(), Error>,
    ) -> Result<(), Error> {
        game.await_group(self.symmetry, work.watch)?;
        let plain = Plain::exactly(game, self.symmetry)?;
        let last = *self.plies.end();
        let depth =
            Some(last).filter(|_| game.placement().map_or(usize::MAX, |game| game.max_plies()) > last);
        if let Some((game, words)) = game.placement().zip(Words::new(&plain)) {
            let rank = |stones: &Stones| u128::from(stones[Player::X]) << 64 | u128::from(stones[Player::O]);
            let (walk, position) = (Walk::new(&plain.game, &words, depth, work), words.positions(game));
            return self.walk(walk, |a, b| rank(a).cmp(&rank(b)), position, take);
        }
        let order = |a: &AnyPosition, b: &AnyPosition| match (a, b) {
            (AnyPosition::Placement(a), AnyPosition::Placement(b)) => {
                Player::BOTH.map(|player| a.stones(player)).cmp(&Player::BOTH.map(|player| b.stones(player)))
            }
            _ => (a.as_pieces().board(), game.to_move(a)).cmp(&(b.as_pieces().board(), game.to_move(b))),
        };
        self.walk(Walk::new(game, &plain, depth, work), order, AnyPosition::clone, take)
    }

    fn walk<S: Space>(
        &self,
        walk: Walk<S>,
        order: impl Fn(&S::Key, &S::Key) -> Ordering + Sync,
        position: impl Fn(&S::Key) -> AnyPosition + Sync,
        mut take: impl FnMut(ListedPly) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut ply = 0;
        Ok(walk.plies::<()>(true, |parts| {
            let is_wanted = |key: &&S::Key| {
                self.plies.contains(&ply) && (self.finished || walk.space.outcome(key).is_none())
            };
            let mut keys: Vec<S::Key> =
                parts.iter().flatten().map(|(key, ())| key).filter(is_wanted).cloned().collect();
            walk.work.reserve((2 * size_of_val(&keys[..])) as f64)?;
            keys.par_sort_unstable_by(&order);
            take(ListedPly { ply, count: keys.len(), position: &|place| position(&keys[place]) })?;
            ply += 1;
            Ok(())
        })?)
    }
}
