//! Every board of a placement game, as rows of numbers.

use std::ops::RangeInclusive;

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, PerPlayer, Player, Symmetry};
use rayon::prelude::*;

use crate::hashed::{Plain, Space, Walk, Words};
use crate::work::Work;

/// Which boards to list.
#[derive(Clone, Debug)]
pub struct Listing {
    /// One of each class under these symmetries.
    pub symmetry: Symmetry,
    /// Only those after so many moves.
    pub plies: RangeInclusive<usize>,
    /// Whether those in which the game has ended are listed too.
    pub finished: bool,
}

impl Listing {
    /// For each ply from 0, its boards one after another, in the same order each time. A cell is 1 if the
    /// rules' X holds it, −1 if O does, and otherwise 0.
    ///
    /// # Panics
    /// If `game` is not a placement game.
    pub fn run(&self, game: &AnyGame, resources: &Resources, watch: &Watch) -> Result<Vec<Vec<i8>>, Error> {
        Work::run(resources, watch, |work| {
            let (mut plies, mut bytes) = (Vec::new(), 0);
            self.for_each_ply(game, work, |rows| {
                // The caller will make a copy or two.
                bytes += 3 * rows.len();
                work.reserve(bytes as f64).map(|()| plies.push(rows))
            })?;
            Ok(plies)
        })
    }

    /// Hands the boards of each ply to `take`.
    pub(crate) fn for_each_ply(
        &self,
        game: &AnyGame,
        work: &Work,
        take: impl FnMut(Vec<i8>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        game.await_group(self.symmetry, work.watch)?;
        let (plain, start) =
            (Plain::exactly(game, self.symmetry)?, game.placement().expect("it has marks that stay"));
        let number = |player| if player == Player::X { 1 } else { -1 };
        let mut empty = vec![0; game.cell_count()];
        for player in Player::BOTH {
            start.starting_stones(player).iter().for_each(|cell| empty[cell] = number(player));
        }
        let Some(words) = Words::new(&plain) else {
            let stones =
                |position: &AnyPosition| Player::BOTH.map(|player| position.as_placement().stones(player));
            let write = |position: &AnyPosition, player, row: &mut [i8]| {
                position.as_placement().stones(player).iter().for_each(|cell| row[cell] = number(player))
            };
            return self.rows((game, &plain, &empty), work, stones, write, take);
        };
        let rank =
            |stones: &PerPlayer<u64>| u128::from(stones[Player::X]) << 64 | u128::from(stones[Player::O]);
        let write = |stones: &PerPlayer<u64>, player, row: &mut [i8]| {
            words.cells(stones[player]).for_each(|cell| row[cell] = number(player))
        };
        self.rows((game, &words, &empty), work, rank, write, take)
    }

    /// A row starts as `empty`, and `write` adds the stones of each player.
    fn rows<S: Space, Rank: Ord>(
        &self,
        (game, space, empty): (&AnyGame, &S, &[i8]),
        work: &Work,
        rank: impl Fn(&S::Key) -> Rank + Sync,
        write: impl Fn(&S::Key, Player, &mut [i8]) + Sync,
        mut take: impl FnMut(Vec<i8>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (depth, mut ply) = (Some(*self.plies.end()).filter(|&depth| depth < game.cell_count()), 0);
        Ok(Walk::new(game, space, depth, work).plies::<()>(true, |parts| {
            let is_wanted =
                |key: &&S::Key| self.plies.contains(&ply) && (self.finished || space.outcome(key).is_none());
            let mut keys: Vec<S::Key> =
                parts.iter().flatten().map(|(key, ())| key).filter(is_wanted).cloned().collect();
            keys.par_sort_unstable_by_key(&rank);
            work.reserve((keys.len() * (empty.len() + 2 * size_of::<S::Key>())) as f64)?;
            let mut rows = empty.repeat(keys.len());
            let pairs = rows.par_chunks_mut(empty.len()).zip(keys).with_min_len(1024);
            pairs.for_each(|(row, key)| Player::BOTH.into_iter().for_each(|player| write(&key, player, row)));
            ply += 1;
            Ok(take(rows)?)
        })?)
    }
}
