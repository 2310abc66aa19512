//! Strategies small enough for a person: two rules, and a table of the positions that they get wrong.

mod candidates;
mod rule_search;
mod shrink;
mod sieve;
mod text;

use std::time::Duration;

use candidates::Candidates;
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Symmetry};
use loshu_search::{Precision, Verdict};
pub use rule_search::{ShortestList, shortest_rule_list};
use rustc_hash::FxHashMap;

use crate::sampling::refuse_vast;
use crate::{Arena, Choice, Key, Keys, Player, Recall, Rule, RuleList, Seat, Turn};

/// In a vast game only a win this short has a strategy that can be written down.
const MAX_VAST_PLIES: usize = 12;
/// How long such a win is sought, when no time is given.
const VAST_PATIENCE: Duration = Duration::from_secs(5);

/// What a strategy is asked to be.
#[derive(Clone, Copy, Debug)]
pub struct StrategyOptions {
    /// Which positions count as the same. A group too large to list gives way to a smaller one.
    pub symmetry: Symmetry,
    /// Whether it must also make the most of every mistake, and not only get what it began with.
    pub punish: bool,
    /// How hard to try to make it small. Each unit is about a second.
    pub effort: u32,
    /// What decides the search.
    pub seed: u64,
}

impl Default for StrategyOptions {
    fn default() -> Self {
        Self { symmetry: Symmetry::Board, punish: false, effort: 1, seed: 0 }
    }
}

/// A player that wins at once if it can; else plays what its table says; else makes any move that does not
/// lose at once.
pub struct Strategy {
    seat: Seat,
    keys: Keys,
    recall: Recall,
    entries: Vec<(AnyPosition, Move)>,
    /// For the class of each entry's position, the class that its move leads to.
    table: FxHashMap<Key, Key>,
    rules: RuleList,
}

impl Strategy {
    fn empty(game: &AnyGame, seat: Seat, keys: Keys) -> Self {
        Self {
            seat,
            recall: keys.recall(),
            keys,
            entries: Vec::new(),
            table: FxHashMap::default(),
            rules: fallback(game),
        }
    }

    /// Adds an entry, and says whether its position is new.
    fn add(&mut self, game: &AnyGame, position: AnyPosition, play: Move) -> bool {
        let is_new =
            self.table.insert(self.keys.of(&position), self.keys.of(&game.play(&position, play))).is_none();
        self.entries.push((position, play));
        is_new
    }

    /// A small strategy that gets `seat` the result of best play from `root`, and that result.
    pub fn find(
        arena: &Arena,
        root: &AnyPosition,
        seat: Seat,
        options: &StrategyOptions,
    ) -> Result<(Self, Verdict), Error> {
        let game = arena.game();
        if refuse_vast(game, root).is_err() {
            let value =
                arena.oracle.solve(root, Precision::Exact, &arena.or_within(VAST_PATIENCE).watch)?.value;
            if value.plies().is_none_or(|plies| plies > MAX_VAST_PLIES) {
                return Err(shrink::too_large());
            }
        }
        let value = arena.solved(root, Precision::Result)?.value;
        let promise = if game.to_move(root) == seat { value } else { value.before_move() }
            .verdict()
            .expect("the position is solved");
        let mut strategy = Self::empty(game, seat, Keys::exact(game, options.symmetry, &arena.watch)?);
        if options.punish || promise > Verdict::Loss {
            let mut candidates = Candidates::new(
                arena,
                strategy.keys.clone(),
                root,
                seat,
                (!options.punish).then_some(promise),
            );
            for (position, play) in shrink::smallest(&mut candidates, options)? {
                strategy.add(game, position, play);
            }
        }
        Ok((strategy, promise))
    }

    /// The table, the earliest positions first.
    pub fn entries(&self) -> &[(AnyPosition, Move)] {
        &self.entries
    }

    /// Which positions count as the same.
    pub fn symmetry(&self) -> Symmetry {
        self.keys.symmetry()
    }
}

/// What a strategy does where its table is silent.
fn fallback(game: &AnyGame) -> RuleList {
    RuleList::new(game, vec![Rule::Win, Rule::Safe]).expect("these rules have a meaning in every game")
}

impl Player for Strategy {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        match self.table.get(&self.keys.of(turn.position())) {
            Some(next) if self.rules.offer(Rule::Win, turn)?.is_empty() => {
                Ok(Choice::evenly(turn.moves_where(|play| self.keys.of(&turn.after(play)) == *next)))
            }
            _ => self.rules.choices(turn),
        }
    }

    fn recall(&self) -> Recall {
        self.recall
    }

    fn seat(&self) -> Option<Seat> {
        Some(self.seat)
    }
}
