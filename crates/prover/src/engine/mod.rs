//! The search for lemmas, in games where any empty cell may be taken and the first line wins.

mod board;
mod facts;
mod frame;
mod journal;
mod moves;
mod node;
mod pairing;
mod search;
mod stance;
mod table;
mod threats;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};

use board::Board;
use facts::Facts;
pub use journal::{Journal, MAX_JOURNAL_BYTES, Milestone};
use loshu_bits::{Bits, Machine, Task, dispatch};
use loshu_group::Permutation;
use loshu_limits::{Resources, Watch};
use loshu_proof::{Allowance, Kind, Lemma};
use loshu_rules::{AnyGame, Cell, Error, Game, MAX_CELLS, Placement, Player, Position};
use node::Node;
use rustc_hash::FxHashMap;
use search::Search;
use table::{Entry, Fact, Plan, State, Table};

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
    /// Works on `contest` for about `nodes` positions. Returns how many it visited, and any ruling.
    fn contest(
        &self,
        position: &Position,
        contest: Contest,
        nodes: u64,
        watch: &Watch,
    ) -> Result<(u64, Option<Ruling>), Error>;

    /// Derives again what an earlier run had settled, as far as the limits allow. Returns how much that was.
    fn restore(&self, milestones: &[Milestone], watch: &Watch) -> usize;

    /// Writes the journal to its file.
    fn save(&self);

    /// The lemma at `place` in the journal, after all that it rests on. The search forgets its positions.
    fn lemmas(&self, place: usize, watch: &Watch) -> Result<Vec<Lemma>, Error>;
}

/// The engine for a game that [has lemmas](loshu_proof::has_lemmas). Without a journal it can prove nothing.
pub fn engine_for(
    game: &AnyGame,
    symmetries: Vec<Permutation>,
    journal: Option<Journal>,
    resources: Resources,
) -> Box<dyn Engine> {
    struct Build<'a>(&'a AnyGame, Vec<Permutation>, Option<Journal>, Resources);

    impl Task for Build<'_> {
        type Output = Box<dyn Engine>;

        fn run<M: Machine>(self, machine: M) -> Self::Output {
            if const { M::Bits::CAPACITY > MAX_CELLS } {
                unreachable!("no game has so many cells")
            } else {
                let Self(game, symmetries, journal, resources) = self;
                let rules = game.placement().expect("a game with lemmas is a placement game").clone();
                let lines = rules.lines(Player::X).len().max(rules.lines(Player::O).len());
                let table = Table::new(resources.memory_limit() / 4 * 3, lines);
                let busy = (0..1 << 14).map(|_| AtomicU16::new(0)).collect();
                let shared = Shared {
                    facts: Facts::new(Board::new(game, symmetries), journal),
                    table,
                    busy,
                    threads: AtomicUsize::new(0),
                };
                Box::new(Team { machine, rules, resources, thread_count: resources.thread_count(), shared })
            }
        }
    }

    dispatch(game.cell_count(), resources.cpu, Build(game, symmetries, journal, resources))
}

/// What the threads share.
struct Shared<B> {
    facts: Facts<B>,
    table: Table<B>,
    /// By a part of the key, how many threads are working on a position.
    busy: Vec<AtomicU16>,
    /// How many threads are at work, on any question.
    threads: AtomicUsize,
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
    ) -> Result<(u64, Option<Ruling>), Error> {
        let (board, mover) = (&self.shared.facts.board, self.rules.to_move(position));
        let root = Node::root(board, position, mover, contest.attacker, contest.relaxed);
        let (found, visited) = (OnceLock::<Plan<B>>::new(), AtomicU64::new(0));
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
                search.run(&root, nodes.min(SHIFT_NODES)).map(|plan| found.set(plan));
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
        Ok((visited.into_inner(), ruling))
    }

    fn restore(&self, milestones: &[Milestone], watch: &Watch) -> usize {
        let (Some(mut journal), board) = (self.shared.facts.journal(), &self.shared.facts.board) else {
            return 0;
        };
        let mut allowance = Allowance::new(&self.resources, watch);
        let mut known: FxHashMap<(Player, usize), Arc<Fact<B>>> = FxHashMap::default();
        let mut restored = 0;
        for &Milestone { key, hero_is_x, cell, lemma, work } in milestones.iter().rev() {
            let hero = if hero_is_x { Player::X } else { Player::O };
            let calculus = &board.sides[hero].calculus;
            let walked = journal.walk(
                lemma,
                &mut known,
                |known, id| known.contains_key(&(hero, id)),
                |known, id, lemma| {
                    allowance.spend(2 * (size_of::<Fact<B>>() + calculus.other_lines().len()))?;
                    let image =
                        |symmetry, pattern: &_| board.image(hero, symmetry, pattern).ok_or_else(String::new);
                    let pattern =
                        calculus.derive(&lemma, |id| known.get(&(hero, id)).map(|fact| &fact.pattern), image);
                    known.insert(
                        (hero, id),
                        Arc::new(Fact { hero, pattern: pattern.map_err(Error::new)?, id }),
                    );
                    Ok(())
                },
            );
            if walked.is_ok() && cell.is_none_or(|cell| usize::from(cell) < board.cells) {
                let state = State::Settled(Plan { cell, fact: known[&(hero, lemma)].clone() });
                self.shared.table.store(key, Entry { state, answers: Box::default(), work });
                restored += 1;
            } else if allowance.spend(0).is_err() || watch.is_over() {
                break;
            }
        }
        restored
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
