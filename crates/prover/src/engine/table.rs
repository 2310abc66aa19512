//! What the threads have learned about positions.
//!
//! A key is only a hash. That is safe because each fact is matched against the position before it is used.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use loshu_bits::Bits;
use loshu_proof::Pattern;
use loshu_rules::Player;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const SHARDS: usize = 64;

/// A lemma that has been derived.
pub struct Fact<B> {
    pub hero: Player,
    pub pattern: Pattern<B>,
    /// Where the journal has it.
    pub id: usize,
}

/// How a player succeeds: by a fact, after a move if it is that player's turn.
#[derive(Clone)]
pub struct Plan<B> {
    pub cell: Option<u16>,
    pub fact: Arc<Fact<B>>,
}

impl<B: Bits> Plan<B> {
    /// The move as a set.
    #[inline(always)]
    pub fn reply(&self) -> B {
        self.cell.map_or(B::EMPTY, |cell| B::single(cell.into()))
    }
}

/// Costs stay below this, so that their sums and multiples are finite.
pub const MAX_COST: f32 = 1e30;

/// Proof numbers: about how much work it takes to show that the mover succeeds, and that the mover fails.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Costs {
    pub success: f32,
    pub failure: f32,
}

/// How far the search of a position has got.
#[derive(Clone)]
pub enum State<B> {
    Settled(Plan<B>),
    Open(Costs),
}

#[derive(Clone)]
pub struct Entry<B> {
    pub state: State<B>,
    /// In an open position, the opponent's answers to the moves that have been refuted.
    pub answers: Box<[Plan<B>]>,
    /// In an open position, the moves that were left after the first glance. Empty if that is not known.
    pub choices: B,
    /// The moves that have been visited.
    pub tried: B,
    /// How many positions have been visited for it.
    pub work: u32,
}

struct Shard<B> {
    entries: FxHashMap<u64, Entry<B>>,
    /// How many facts the entries hold, each counted as often as it is held.
    facts: usize,
}

pub struct Table<B> {
    shards: Vec<Mutex<Shard<B>>>,
    fact_bytes: usize,
    shard_bytes: usize,
}

impl<B: Bits> Entry<B> {
    /// An entry that says nothing of the moves.
    pub fn brief(state: State<B>, work: u32) -> Self {
        Self { state, answers: Box::default(), choices: B::EMPTY, tried: B::EMPTY, work }
    }

    fn facts(&self) -> usize {
        self.answers.len() + usize::from(matches!(self.state, State::Settled(_)))
    }
}

impl<B: Bits> Table<B> {
    /// A table that grows to about `bytes`, for patterns with up to `lines` needs.
    pub fn new(bytes: u64, lines: usize) -> Self {
        let shards =
            (0..SHARDS).map(|_| Mutex::new(Shard { entries: FxHashMap::default(), facts: 0 })).collect();
        let shard_bytes = usize::try_from(bytes / SHARDS as u64).unwrap_or(usize::MAX);
        Self { shards, fact_bytes: size_of::<Fact<B>>() + lines + 64, shard_bytes }
    }

    #[inline(always)]
    fn shard(&self, key: u64) -> MutexGuard<'_, Shard<B>> {
        self.shards[(key >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn read<R>(&self, key: u64, read: impl FnOnce(&Entry<B>) -> R) -> Option<R> {
        self.shard(key).entries.get(&key).map(read)
    }

    /// Stores `entry`, unless it is open and another thread has settled the position.
    pub fn store(&self, key: u64, entry: Entry<B>) {
        let shard = &mut *self.shard(key);
        // A hash table that has just doubled has over two slots for each entry.
        if shard.facts * self.fact_bytes + shard.entries.len() * 2 * size_of::<(u64, Entry<B>)>()
            > self.shard_bytes
        {
            shard.forget_cheaper_half();
        }
        match shard.entries.get_mut(&key) {
            Some(Entry { state: State::Settled(_), .. }) if matches!(entry.state, State::Open(_)) => {}
            Some(old) => {
                shard.facts = shard.facts + entry.facts() - old.facts();
                *old = entry;
            }
            None => {
                shard.facts += entry.facts();
                shard.entries.insert(key, entry);
            }
        }
    }

    /// Gives the memory back.
    pub fn clear(&self) {
        (0..SHARDS as u64)
            .for_each(|shard| *self.shard(shard << 40) = Shard { entries: FxHashMap::default(), facts: 0 });
    }
}

impl<B: Bits> Shard<B> {
    fn forget_cheaper_half(&mut self) {
        let mut ranks: Vec<(u32, u64)> = self.entries.iter().map(|(&key, entry)| (entry.work, key)).collect();
        let (_, &mut median, _) = ranks.select_nth_unstable(self.entries.len() / 2);
        self.entries.retain(|&key, entry| (entry.work, key) > median);
        self.facts = self.entries.values().map(Entry::facts).sum();
    }
}
