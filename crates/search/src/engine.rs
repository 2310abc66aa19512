//! Puts a model, a table and the search loop together behind a plain interface.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use loshu_bits::{Bits, Machine, Task, dispatch};
use loshu_rules::{Cell, Goal, Placement, Position};

use crate::Resources;
use crate::alpha_beta::{Frame, Search};
use crate::board::{Board, bit_count};
use crate::models::{AnyPatterns, Columns, FourRuns, LineScan, Model, OrderWeights, Patterns};
use crate::score::{Bounds, Score};
use crate::table::{Cache, MAX_CACHE_BYTES, Packed, Table, Whole};
use crate::team::{Marks, Seats};

/// Helpers join a question after this many polls, a millisecond or so. Most are answered sooner.
const POLLS_ALONE: u32 = 8;

/// Answers questions about positions that are not finished. Each asks: does the mover score `beta` or more?
pub(crate) trait Engine: Send + Sync {
    /// What is known without a search.
    fn known(&self, position: &Position) -> Bounds;

    /// The moves to try, best first, and what [`Model::expand`] says of the others; or `None` if the
    /// position's own bounds answer the question, so that the model has no opinion.
    fn candidates(&self, position: &Position, beta: Score) -> Option<(Vec<Cell>, Score)>;

    /// The answer, unless `meter` stops the search first.
    fn test(&self, position: &Position, beta: Score, meter: &mut dyn Meter) -> Option<Score>;
}

/// Counts the positions visited, and decides when enough is enough.
pub(crate) trait Meter {
    /// How many more positions may be visited.
    fn allowance(&self) -> u64;
    /// Adds visited positions.
    fn count(&mut self, nodes: u64);
    /// Whether to go on. It is asked every so often.
    fn poll(&mut self) -> bool;
}

/// The best engine for a game on this processor.
pub(crate) fn engine_for(
    game: &Placement,
    resources: Resources,
    weights: &OrderWeights,
    seats: &Arc<Seats>,
) -> Box<dyn Engine> {
    // The threads' caches take at most a quarter of a stated limit, and the table has the rest.
    let threads = seats.count() as u64;
    let cache_bytes =
        resources.memory.map_or(MAX_CACHE_BYTES, |memory| MAX_CACHE_BYTES.min(memory / 4 / threads));
    let resources =
        Resources { memory: resources.memory.map(|memory| memory - threads * cache_bytes), ..resources };
    let bits = bit_count(game);
    let packed_bytes = Table::<Packed>::least_bytes(Packed::implied_bits(bits.min(64)));
    // Packed keys need a table of some size. Where that is denied, a wider board stores them whole.
    let bits = if resources.memory.is_some_and(|memory| memory < packed_bytes) && game.has_gravity() {
        bits.max(65)
    } else {
        bits
    };
    dispatch(bits, resources.cpu, Builder { game, resources, cache_bytes, weights, seats })
}

struct Builder<'a> {
    game: &'a Placement,
    resources: Resources,
    cache_bytes: u64,
    weights: &'a OrderWeights,
    seats: &'a Arc<Seats>,
}

impl Builder<'_> {
    fn finish<M: Model>(&self, model: M, implied_bits: u32) -> Box<dyn Engine> {
        let table = Table::new(implied_bits, self.resources);
        Box::new(AlphaBeta {
            model,
            table,
            seats: self.seats.clone(),
            marks: OnceLock::new(),
            cache_bytes: self.cache_bytes,
            spare_desks: Mutex::default(),
        })
    }

    fn columns<M: Machine, P: Patterns<M::Bits>>(&self, machine: M) -> Option<Box<dyn Engine>> {
        let board = Board::new(self.game);
        let lines = [P::group(&board.lines[0])?, P::group(&board.lines[1])?];
        Some(if const { M::Bits::WORDS == 1 } {
            let implied_bits = Packed::implied_bits(board.len());
            self.finish(
                Columns::<M, P, Packed>::new(machine, self.game, board, lines, self.weights),
                implied_bits,
            )
        } else {
            self.finish(
                Columns::<M, P, Whole<M::Bits, 1>>::new(machine, self.game, board, lines, self.weights),
                0,
            )
        })
    }
}

impl Task for Builder<'_> {
    type Output = Box<dyn Engine>;

    fn run<M: Machine>(self, machine: M) -> Box<dyn Engine> {
        if !(self.game.has_gravity() && self.game.goal() == Goal::MakeLine) {
            return self.finish(LineScan::new(machine, self.game), 0);
        }
        let unrolled =
            if const { M::Bits::WORDS <= 2 } { self.columns::<M, FourRuns<M::Bits>>(machine) } else { None };
        unrolled
            .or_else(|| self.columns::<M, AnyPatterns<M::Bits>>(machine))
            .expect("any lines can be grouped")
    }
}

/// What one thread searches with: a frame for each ply, and its cache.
type Desk<M> = (Vec<Option<Frame<M>>>, Cache<<M as Model>::Key>);

struct AlphaBeta<M: Model> {
    model: M,
    table: Table<M::Key>,
    seats: Arc<Seats>,
    marks: OnceLock<Marks>,
    cache_bytes: u64,
    spare_desks: Mutex<Vec<Desk<M>>>,
}

impl<M: Model> AlphaBeta<M> {
    fn node(&self, position: &Position) -> M::Node {
        self.model.machine().enter(
            #[inline(always)]
            || self.model.node(position),
        )
    }

    /// Lends `work` a frame for each ply that is left, and a cache.
    fn at_desk<R>(
        &self,
        position: &Position,
        work: impl FnOnce(&mut [Option<Frame<M>>], &mut Cache<M::Key>) -> R,
    ) -> R {
        let spare = || self.spare_desks.lock().unwrap_or_else(PoisonError::into_inner);
        let plies = self.model.board().scale.last_ply as usize;
        let (mut frames, mut cache) = spare()
            .pop()
            .unwrap_or_else(|| ((0..plies).map(|_| None).collect(), Cache::new(self.cache_bytes)));
        let result = work(&mut frames[..plies - position.ply()], &mut cache);
        spare().push((frames, cache));
        result
    }

    /// Searches beside the thread that asked, which finds the results in the table.
    fn help(&self, position: &Position, beta: Score, marks: &Marks, done: &AtomicBool, nodes: &AtomicU64) {
        let mut poll = |visited| {
            nodes.fetch_add(visited, Relaxed);
            if done.load(Relaxed) || self.seats.are_overbooked() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(Some(marks))
            }
        };
        let (_, visited) = self.at_desk(position, |frames, cache| {
            Search::new(&self.model, &self.table, cache, &mut poll, Some(marks), u64::MAX).run(
                &self.node(position),
                beta,
                frames,
            )
        });
        nodes.fetch_add(visited, Relaxed);
    }
}

impl<M: Model> Engine for AlphaBeta<M> {
    fn known(&self, position: &Position) -> Bounds {
        M::bounds(&self.node(position))
    }

    fn candidates(&self, position: &Position, beta: Score) -> Option<(Vec<Cell>, Score)> {
        let node = self.node(position);
        M::bounds(&node).answer(beta).is_none().then(|| {
            self.at_desk(position, |frames, _| {
                let frame = frames[0].get_or_insert_with(|| Frame::new(&self.model));
                let rest = frame.expand(&self.model, &node, beta);
                frame.rank(&self.model, &node, beta);
                let choices = &mut frame.choices;
                choices.sort_by_key(|choice| (-choice.priority, choice.bit));
                (choices.iter().map(|choice| self.model.board().cell(choice.bit.into())).collect(), rest)
            })
        })
    }

    fn test(&self, position: &Position, beta: Score, meter: &mut dyn Meter) -> Option<Score> {
        let node = self.node(position);
        if let Some(score) = M::bounds(&node).answer(beta) {
            return Some(score);
        }
        let (done, helped) = (&AtomicBool::new(false), &AtomicU64::new(0));
        let (answer, visited) = thread::scope(|scope| {
            let (patience, mut polls, mut marks) = (meter.allowance(), 0, None);
            let mut poll = |visited| {
                meter.count(visited + helped.swap(0, Relaxed));
                if !meter.poll() {
                    return ControlFlow::Break(());
                }
                polls += 1;
                // One helper joins at each poll, so that a question gets more of them the longer it lasts.
                if polls >= POLLS_ALONE
                    && let Some(seat) = self.seats.take_if_free()
                {
                    let shared = *marks.insert(self.marks.get_or_init(Marks::new));
                    // A system that will give no more threads leaves the work to those that there are.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || {
                        self.help(position, beta, shared, done, helped);
                        drop(seat);
                    });
                }
                ControlFlow::Continue(marks)
            };
            let result = self.at_desk(position, |frames, cache| {
                Search::new(&self.model, &self.table, cache, &mut poll, None, patience)
                    .run(&node, beta, frames)
            });
            done.store(true, Relaxed);
            result
        });
        meter.count(visited + helped.load(Relaxed));
        answer
    }
}
