//! Tables that list their positions: those of games that the dense engine does not serve, and opening books.
//!
//! A *record* is a key (a byte for each cell, and one for the player to move) and an [`Entry`]. The last
//! section but one has the records in order. Its block 0 has the first key of each later block. Any sections
//! before it hold what searches found, for a build to resume from.

mod lookup;
mod search;

use loshu_rules::{AnyGame, AnyPosition, Error, Game, Outcome};
use loshu_search::{PositionGraph, Value, Verdict};
use rayon::prelude::*;

use crate::ByOutcome;
use crate::file::{Draft, Packer, Sections};
use crate::hashed::{Plain, Space, Walk};
use crate::header::Header;
use crate::work::Work;
pub(crate) use lookup::Lookup;

const ENTRY_BYTES: usize = 8;
/// A block has as many records as fit in this, and at least one.
const BLOCK_BYTES: usize = 1 << 16;
/// The Zstandard level. Lists are small, so they can afford a high one.
const LEVEL: i32 = 9;

/// What is known of one position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub value: Value,
    /// For a position that was searched, the place of a best move among those of its key.
    best: Option<usize>,
}

impl Entry {
    /// Two words: the verdict in two bits under the plies, and the move. Each counts from 1, with 0 for none.
    fn bytes(self) -> [u8; ENTRY_BYTES] {
        let counted = |number: Option<usize>| number.map_or(0, |number| number as u64 + 1);
        let verdict = self.value.verdict().expect("a table has every result") as u64;
        (counted(self.best) << 32 | counted(self.value.plies()) << 2 | verdict).to_le_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let word = u64::from_le_bytes(bytes.try_into().ok()?);
        let verdict = *[Verdict::Loss, Verdict::Draw, Verdict::Win].get(word as usize & 3)?;
        let plies = (word as u32 as usize >> 2).checked_sub(1);
        let value = plies.map_or(Value::result(verdict), |plies| Value::exact(verdict, plies));
        Some(Self { value, best: ((word >> 32) as usize).checked_sub(1) })
    }
}

fn key_bytes(game: &AnyGame, key: &AnyPosition) -> Vec<u8> {
    [game.board(key).bytes(), &[game.to_move(key) as u8]].concat()
}

/// The entry of each position, given those that were `searched`: the ones that the graph has not expanded.
fn entries(
    game: &AnyGame,
    graph: &PositionGraph<AnyPosition>,
    searched: &[Entry],
    exact: bool,
) -> Vec<Entry> {
    let found = |index: usize| searched.get(index.checked_sub(graph.expanded())?).copied();
    let values = graph.values(|key| {
        let value = graph.positions().get_index_of(key).and_then(found).map(|entry| entry.value);
        // Without plies any number will do, since only the results are kept.
        let value = value.and_then(|value| Some(Value::exact(value.verdict()?, value.plies().unwrap_or(0))));
        value.or_else(|| Value::of_finished(game, key))
    });
    let entry = |(index, value): (usize, Option<Value>)| {
        let value = value.unwrap_or(Value::exact(Verdict::Draw, 0));
        let value = value.verdict().filter(|_| !exact).map_or(value, Value::result);
        Entry { value, best: found(index).and_then(|entry| entry.best) }
    };
    values.into_iter().enumerate().map(entry).collect()
}

/// Adds the list to a draft that has the `earlier` sections, and gives the number of positions with each value.
pub(crate) fn build(
    space: &Plain,
    header: &Header,
    draft: &mut Draft,
    earlier: Sections,
    work: &Work,
) -> Result<ByOutcome<u128>, Error> {
    let (game, graph) = (&space.game, Walk::new(&space.game, space, header.depth, work).graph()?);
    let width = game.cell_count() + 1 + ENTRY_BYTES;
    work.reserve(graph.bytes(0) as f64 + (graph.positions().len() * (width + 32)) as f64)?;
    draft.reserve((graph.positions().len() * width) as f64 / 4.0)?;
    let searched = search::unexpanded(game, &graph, header.exact, draft, earlier, work)?;
    let entries = entries(game, &graph, &searched, header.exact);
    let unfinished = graph.positions().iter().zip(&entries).filter(|(key, _)| game.outcome(key).is_none());
    let mut records: Vec<Vec<u8>> =
        unfinished.map(|(key, entry)| [key_bytes(game, key), entry.bytes().into()].concat()).collect();
    records.par_sort_unstable();
    work.report("writing the table")?;
    let runs: Vec<&[Vec<u8>]> = records.chunks((BLOCK_BYTES / width).max(1)).collect();
    let first_keys: Vec<&[u8]> = runs.iter().map(|run| &run[0][..width - ENTRY_BYTES]).collect();
    draft.add(0, &Packer::new(LEVEL).pack(&first_keys.concat()))?;
    let blocks: Vec<_> =
        runs.par_iter().map_init(|| Packer::new(LEVEL), |packer, run| packer.pack(&run.concat())).collect();
    (1..).zip(&blocks).try_for_each(|(number, block)| draft.add(number, block))?;
    draft.seal(&"records")?;
    tally(space, &graph, &entries)
}

/// The number of positions with each value, and no file.
pub(crate) fn outcomes(space: &Plain, work: &Work) -> Result<ByOutcome<u128>, Error> {
    let graph = Walk::new(&space.game, space, None, work).graph()?;
    tally(space, &graph, &entries(&space.game, &graph, &[], false))
}

fn tally(
    space: &Plain,
    graph: &PositionGraph<AnyPosition>,
    entries: &[Entry],
) -> Result<ByOutcome<u128>, Error> {
    let mut outcomes = ByOutcome::default();
    for (key, entry) in graph.positions().iter().zip(entries) {
        let outcome = match entry.value.verdict() {
            Some(Verdict::Win) => Outcome::Won(space.game.to_move(key)),
            Some(Verdict::Loss) => Outcome::Won(space.game.to_move(key).opponent()),
            _ => Outcome::Draw,
        };
        outcomes[outcome] += space.class_size(key)?;
    }
    Ok(outcomes)
}
