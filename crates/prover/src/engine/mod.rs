//! The search for lemmas, in games where any empty cell may be taken and the first line wins.

mod board;
mod facts;
mod frame;
mod journal;
mod keys;
mod moves;
mod node;
mod notes;
mod pairing;
mod resume;
mod search;
mod table;
mod threats;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use board::Board;
use facts::Facts;
use fearless_simd::Level;
pub use journal::{Journal, MAX_JOURNAL_BYTES, Milestone};
use loshu_bits::{Bits, Machine, Task, dispatch};
use loshu_group::Permutation;
use loshu_limits::{Resources, Watch};
use loshu_proof::{Allowance, Kind, Lemma};
use loshu_rules::{AnyGame, Cell, Error, Game, MAX_CELLS, Placement, Player, Position};
use node::Node;
use notes::Notes;
use rustc_hash::FxHashMap;
use search::Search;
use table::{Costs, Fact, MAX_COST, Plan, State, Table};

use crate::instinct::Instinct;

/// A thread returns to the root after this many positions, to hear what the others have found.
const SHIFT_NODES: u64 = 1 << 13;
/// The memory that each thread's stack may need, for a game with the most cells.
const STACK_BYTES: usize = 32 << 20;
/// With no more empty cells than this, the search also fits the stack of the caller's thread.
const SHALLOW_CELLS: u32 = 64;

/// Can one player force a line before the other has one?
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub attacker: Player,
    /// Whether the defender's lines are left out. That is quicker, but the attacker's success may mean nothing.
    pub relaxed: bool,
}

/// How far a contest has got.
pub enum Standing {
    /// About how many more positions it would take to show that the attacker succeeds, and the defender.
    Open {
        attack: f32,
        defence: f32,
    },
    Ruled(Ruling),
}

/// How a contest came out.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    /// Who succeeded.
    pub hero: Player,
    /// Whether that holds under the real rules.
    pub is_real: bool,
    /// Whether the hero gets a line.
    pub wins: bool,
    /// The hero's move. There is none if the opponent is to move, or if any move will do.
    pub cell: Option<Cell>,
    /// The place in the journal of the lemma that applies after it.
    pub lemma: usize,
}

/// The search, for sets of any width.
pub trait Engine: Send + Sync {
    /// Works on `contest` for about `nodes` positions. Returns how many it visited, too.
    fn contest(
        &self,
        position: &Position,
        contest: Contest,
        nodes: u64,
        watch: &Watch,
    ) -> Result<(u64, Standing), Error>;

    /// Takes over the work of an earlier run, as far as the limits allow. Returns how many positions that was.
    fn restore(&self, milestones: &[Milestone], watch: &Watch) -> usize;

    /// Writes the journal to its file.
    fn save(&self);

    /// The lemma at `place` in the journal, after all that it rests on. The search forgets its positions.
    fn lemmas(&self, place: usize, watch: &Watch) -> Result<Vec<Lemma>, Error>;

    /// What the networks can learn from the search so far, if it takes notes.
    fn notes(&self) -> Option<MutexGuard<'_, Notes>>;
}

/// What an engine works with.
pub struct Outfit {
    /// The identity comes first.
    pub symmetries: Vec<Permutation>,
    /// Without one it can tell results, but prove nothing.
    pub journal: Option<Journal>,
    pub resources: Resources,
    pub instinct: Arc<Instinct>,
    pub takes_notes: bool,
}

/// The engine for a game that [has lemmas](loshu_proof::has_lemmas).
pub fn engine_for(game: &AnyGame, outfit: Outfit) -> Box<dyn Engine> {
    struct Build<'a>(&'a AnyGame, Outfit);

    impl Task for Build<'_> {
        type Output = Box<dyn Engine>;

        fn run<M: Machine>(self, machine: M) -> Self::Output {
            if const { M::Bits::CAPACITY > MAX_CELLS } {
                unreachable!("no game has so many cells")
            } else {
                let Self(game, Outfit { symmetries, journal, resources, instinct, takes_notes }) = self;
                let rules = game.placement().expect("a game with lemmas is a placement game").clone();
                let lines = rules.lines(Player::X).len().max(rules.lines(Player::O).len());
                let table = Table::new(resources.share(3, 4).memory_limit(), lines);
                let busy = (0..1 << 14).map(|_| AtomicU16::new(0)).collect();
                let shared = Shared {
                    facts: Facts::new(Board::new(game, symmetries), journal),
                    table,
                    busy,
                    threads: AtomicUsize::new(0),
                    instinct,
                    level: resources.cpu.level(),
                    notes: takes_notes.then(Mutex::default),
                };
                Box::new(Team { machine, rules, resources, thread_count: resources.thread_count(), shared })
            }
        }
    }

    dispatch(game.cell_count(), outfit.resources.cpu, Build(game, outfit))
}

/// What the threads share.
struct Shared<B> {
    facts: Facts<B>,
    table: Table<B>,
    /// By a part of the key, how many threads are working on a position.
    busy: Vec<AtomicU16>,
    /// How many threads are at work, on any question.
    threads: AtomicUsize,
    instinct: Arc<Instinct>,
    /// The vector instructions for the networks.
    level: Level,
    notes: Option<Mutex<Notes>>,
}

struct Team<M: Machine> {
    machine: M,
    rules: Placement,
    resources: Resources,
    thread_count: usize,
    shared: Shared<M::Bits>,
}

impl<B: Bits, M: Machine<Bits = B>> Engine for Team<M> {
    fn contest(
        &self,
        position: &Position,
        contest: Contest,
        nodes: u64,
        watch: &Watch,
    ) -> Result<(u64, Standing), Error> {
        let (board, mover) = (&self.shared.facts.board, self.rules.to_move(position));
        let root = Node::root(board, position, mover, contest.attacker, contest.relaxed);
        let (found, visited) = (OnceLock::<Plan<B>>::new(), AtomicU64::new(0));
        let outlook = Mutex::new(Costs { success: MAX_COST, failure: MAX_COST });
        let is_healthy = || self.shared.facts.journal().map_or(Ok(()), |journal| journal.health());
        // A batch brings threads of its own, and a short round is over before new ones have started.
        let at_work = self.shared.threads.fetch_add(1, Relaxed) + 1;
        let helpers = if nodes > SHIFT_NODES { self.thread_count.saturating_sub(at_work) } else { 0 };
        let work = || {
            let mut search = Search::new(self.machine, &self.shared, watch, helpers > 0);
            while found.get().is_none()
                && visited.load(Relaxed) < nodes
                && !watch.is_over()
                && is_healthy().is_ok()
            {
                let before = search.nodes;
                match search.run(&root, nodes.min(SHIFT_NODES)) {
                    State::Settled(plan) => drop(found.set(plan)),
                    State::Open(costs) => *outlook.lock().unwrap_or_else(PoisonError::into_inner) = costs,
                }
                visited.fetch_add(search.nodes - before, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            // If the system has no more threads to give, fewer do the work.
            let spawn = |_: &usize| {
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_ok()
            };
            let needs_stack = root.open.len() > SHALLOW_CELLS;
            if (0..helpers + usize::from(needs_stack)).filter(spawn).count() == 0 || !needs_stack {
                work();
            }
        });
        self.shared.threads.fetch_sub(1, Relaxed);
        is_healthy()?;

        let ruling = found.into_inner().map(|plan| {
            let Fact { hero, pattern, id } = &*plan.fact;
            let fit = board.sides[*hero].calculus.fit(
                pattern,
                root.marks[*hero] | plan.reply(),
                root.marks[hero.opponent()],
            );
            assert!(
                fit.is_ok() || contest.relaxed && *hero == contest.attacker,
                "the search's lemma must fit: {fit:?}"
            );
            Ruling {
                hero: *hero,
                is_real: fit.is_ok(),
                wins: pattern.kind() == Kind::Wins,
                cell: plan.cell.map(Cell::from),
                lemma: *id,
            }
        });
        let Costs { success, failure } = outlook.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (attack, defence) =
            if mover == contest.attacker { (success, failure) } else { (failure, success) };
        Ok((visited.into_inner(), ruling.map_or(Standing::Open { attack, defence }, Standing::Ruled)))
    }

    fn restore(&self, milestones: &[Milestone], watch: &Watch) -> usize {
        resume::restore(&self.shared, milestones, Allowance::new(&self.resources, watch))
    }

    fn notes(&self) -> Option<MutexGuard<'_, Notes>> {
        self.shared.notes.as_ref()?.lock().ok()
    }

    fn save(&self) {
        self.shared.facts.journal().iter_mut().for_each(|journal| journal.save());
    }

    fn lemmas(&self, place: usize, watch: &Watch) -> Result<Vec<Lemma>, Error> {
        self.shared.table.clear();
        let mut journal =
            self.shared.facts.journal().expect("only an engine with a journal is asked for proofs");
        let (mut allowance, mut lemmas) = (Allowance::new(&self.resources, watch), Vec::new());
        let mut numbers: FxHashMap<usize, usize> = FxHashMap::default();
        journal.walk(
            place,
            &mut numbers,
            |numbers, place| numbers.contains_key(&place),
            |numbers, place, mut lemma| {
                let premises =
                    lemma.premises_mut().into_iter().map(|premise| *premise = numbers[premise]).count();
                allowance.spend(3 * size_of::<Lemma>() + premises * size_of::<loshu_proof::Case>())?;
                numbers.insert(place, lemmas.len());
                lemmas.push(lemma);
                Ok(())
            },
        )?;
        Ok(lemmas)
    }
}
