//! Finds a position in a list, in memory or in a file.

use loshu_limits::Resources;
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Symmetry};
use loshu_search::PositionGraph;

use super::{BLOCK_BYTES, ENTRY_BYTES, Entry, entries, key_bytes};
use crate::file::{Cache, Sections};
use crate::hashed::{Plain, Walk};
use crate::work::Work;

pub(crate) struct Lookup {
    space: Plain,
    list: List,
}

enum List {
    InMemory(PositionGraph<AnyPosition>, Vec<Entry>),
    InFile { file: Sections, first_keys: Vec<u8>, cache: Cache<usize, u8> },
}

/// The last of some sorted records, each `width` long, that does not start with more than `key`.
fn last_up_to<'a>(records: &'a [u8], width: usize, key: &[u8]) -> Option<(usize, &'a [u8])> {
    let (record, mut rest) = (|index: usize| &records[index * width..][..width], 0..records.len() / width);
    while !rest.is_empty() {
        let middle = rest.start.midpoint(rest.end);
        rest = if record(middle)[..key.len()] <= *key { middle + 1..rest.end } else { rest.start..middle };
    }
    rest.start.checked_sub(1).map(|index| (index, record(index)))
}

impl Lookup {
    /// Solves every position.
    pub fn in_memory(space: Plain, work: &Work) -> Result<Self, Error> {
        let graph = Walk::new(&space.game, &space, None, work).graph()?;
        let entries = entries(&space.game, &graph, &[], true);
        Ok(Self { space, list: List::InMemory(graph, entries) })
    }

    pub fn in_file(
        game: &AnyGame,
        symmetry: Symmetry,
        file: Sections,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let section = file.len().saturating_sub(2);
        let first_keys = file.block(section, 0, file.block_count(section) * (game.cell_count() + 1))?;
        let list = List::InFile { file, first_keys, cache: Cache::new(resources.memory) };
        Ok(Self { space: Plain::exactly(game, symmetry)?, list })
    }

    /// The position must not be finished.
    pub fn entry(&self, position: &AnyPosition) -> Result<Option<Entry>, Error> {
        let key = self.space.key(position);
        match &self.list {
            List::InMemory(graph, entries) => {
                Ok(graph.positions().get_index_of(&key).map(|index| entries[index]))
            }
            List::InFile { file, first_keys, cache } => {
                let key = key_bytes(&self.space.game, &key);
                let Some((run, _)) = last_up_to(first_keys, key.len(), &key) else { return Ok(None) };
                let records = cache.get(run, || file.block(file.len() - 2, 1 + run, BLOCK_BYTES))?;
                let record = last_up_to(&records, key.len() + ENTRY_BYTES, &key);
                let entry = record.and_then(|(_, record)| record.strip_prefix(&key[..]));
                entry.map(|entry| Entry::from_bytes(entry).ok_or_else(|| file.damaged())).transpose()
            }
        }
    }

    /// The move of `game` that a search found for this position or one of its images.
    pub fn stored_move(&self, game: &AnyGame, position: &AnyPosition) -> Result<Option<Move>, Error> {
        let (space, key) = (&self.space, self.space.key(position));
        let best = self.entry(position)?.and_then(|entry| space.game.moves(&key).get(entry.best?).copied());
        Ok(best.and_then(|best| {
            let target = space.key(&space.game.play(&key, best));
            game.moves(position).into_iter().find(|&choice| space.key(&game.play(position, choice)) == target)
        }))
    }
}
