//! Solves the last ply of an opening book by search, and saves the answers as they come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Game};
use loshu_search::{AnySolver, PositionGraph, Precision};

use super::{BLOCK_BYTES, ENTRY_BYTES, Entry, LEVEL};
use crate::file::{Draft, Packer, Sections};
use crate::work::{Work, locked};

/// The note of a section of answers. Its one block has, for each, the position's number (u32) and its entry.
const NOTE: &str = "searches";
const ANSWER_BYTES: usize = 4 + ENTRY_BYTES;
/// The most finished work that is lost if the build is killed.
const SAVE_EVERY: Duration = Duration::from_millis(500);

struct Journal<'a> {
    draft: &'a mut Draft,
    entries: Vec<Option<Entry>>,
    done: usize,
    unsaved: Vec<u8>,
    saved_at: Instant,
}

impl Journal<'_> {
    fn note(&mut self, number: usize, entry: Entry) -> Result<(), Error> {
        (self.entries[number], self.done) = (Some(entry), self.done + 1);
        self.unsaved.extend((number as u32).to_le_bytes().into_iter().chain(entry.bytes()));
        let is_due = self.saved_at.elapsed() > SAVE_EVERY || self.unsaved.len() + ANSWER_BYTES > BLOCK_BYTES;
        if is_due { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<(), Error> {
        if !self.unsaved.is_empty() {
            self.draft.add(0, &Packer::new(LEVEL).pack(&std::mem::take(&mut self.unsaved)))?;
            self.draft.seal(&NOTE)?;
        }
        self.saved_at = Instant::now();
        Ok(())
    }
}

/// The entries of the positions that `graph` has not expanded. Those in `earlier` are not searched again.
pub(super) fn unexpanded(
    game: &AnyGame,
    graph: &PositionGraph<AnyPosition>,
    exact: bool,
    draft: &mut Draft,
    earlier: Sections,
    work: &Work,
) -> Result<Vec<Entry>, Error> {
    let keys = &graph.positions()[graph.expanded()..];
    let saved = (1..earlier.len())
        .take_while(|&section| earlier.note(section).is_ok_and(|note: String| note == NOTE))
        .count();
    let (earlier, mut entries) = (draft.keep(earlier, 1 + saved)?, vec![None; keys.len()]);
    for section in 1..=saved {
        for answer in earlier.block(section, 0, BLOCK_BYTES)?.as_chunks::<ANSWER_BYTES>().0 {
            let (number, entry) = answer.split_first_chunk().expect("an answer starts with a number");
            *entries.get_mut(u32::from_le_bytes(*number) as usize).ok_or_else(|| earlier.damaged())? =
                Entry::from_bytes(entry);
        }
    }
    let wanted: Vec<usize> = (0..keys.len()).filter(|&number| entries[number].is_none()).collect();
    let done = keys.len() - wanted.len();
    let journal = Mutex::new(Journal { draft, entries, done, unsaved: Vec::new(), saved_at: Instant::now() });

    let memory = work.resources.memory.map(|memory| memory.saturating_sub(graph.bytes(0)).max(memory / 8));
    let solver = AnySolver::new(game, &Resources { memory, ..work.resources });
    let (precision, next) = (if exact { Precision::Exact } else { Precision::Result }, AtomicUsize::new(0));
    let searches = rayon::broadcast(|_| {
        // Threads take neighbours, whose searches have most in common.
        while let Some(&number) = wanted.get(next.fetch_add(1, Ordering::Relaxed)) {
            let solution = solver.solve(&keys[number], precision, &Watch { progress: None, ..*work.watch });
            let done = if solution.complete {
                let best =
                    game.moves(&keys[number]).into_iter().position(|choice| Some(choice) == solution.best);
                let mut journal = locked(&journal);
                journal.note(number, Entry { value: solution.value, best }).map(|()| journal.done)
            } else {
                work.go_on().and(Err(Error::declined("the search cannot solve a position within its limits")))
            };
            let status = done
                .and_then(|done| work.report(format_args!("{done} of {} positions searched", keys.len())));
            status.inspect_err(|_| next.store(wanted.len(), Ordering::Relaxed))?;
        }
        Ok(())
    });
    let mut journal = locked(&journal);
    if let Err(error) = searches.into_iter().collect::<Result<(), Error>>() {
        return journal.save().and(Err(error));
    }
    Ok(journal.entries.iter().flatten().copied().collect())
}
