//! The search loop: alpha-beta with a null window, for every placement game.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use loshu_bits::Machine;

use crate::models::{Choice, Model};
use crate::score::{Bounds, Score};
use crate::table::{Cache, Key, Table, View};
use crate::team::Marks;

/// About how many lines are looked at between two polls: a tenth of a millisecond or so.
const POLL_WORK: usize = 1 << 13;
/// More than a ply takes on the widest board.
const STACK_PER_PLY: usize = 16 << 10;
/// Every thread has this much stack to spare.
const SURE_STACK: usize = 1 << 20;
/// Where one move is expected to be enough, threads stay together until this many have failed.
const FAILURES_BEFORE_SPLITTING: usize = 3;

/// Room for the work at one ply. It is kept from search to search, so that none of them allocates.
pub(crate) struct Frame<M: Model> {
    workspace: M::Workspace,
    pub choices: Vec<Choice>,
    /// Whether every move failed the last time. If so, they probably will again.
    said_no: bool,
}

impl<M: Model> Frame<M> {
    pub fn new(model: &M) -> Self {
        Self { workspace: model.workspace(), choices: Vec::new(), said_no: false }
    }

    // These two are most of a model's code. Out of line they are compiled once, and their temporaries are off
    // the stack while the search goes deeper.

    /// See [`Model::expand`].
    #[inline(never)]
    pub fn expand(&mut self, model: &M, node: &M::Node, beta: Score) -> Score {
        self.choices.clear();
        model.machine().enter(
            #[inline(always)]
            || model.expand(node, beta, &mut self.workspace, &mut self.choices),
        )
    }

    /// See [`Model::rank`].
    #[inline(never)]
    pub fn rank(&mut self, model: &M, node: &M::Node, beta: Score) {
        model.machine().enter(
            #[inline(always)]
            || model.rank(node, beta, &self.workspace, &mut self.choices),
        );
    }
}

/// Hears how many more positions were visited, and either stops the search or lets it go on, perhaps with
/// marks to share now that other threads have joined.
pub(crate) type Poll<'a> = dyn FnMut(u64) -> ControlFlow<(), Option<&'a Marks>> + 'a;

/// Why the search of a node ended without an answer.
#[derive(Clone, Copy)]
enum Halt {
    /// The poll said so.
    Stopped,
    /// Another thread has answered for the node at this depth of the current path.
    Answered { depth: u32, score: Score },
}

/// One thread's search.
pub(crate) struct Search<'a, 'c, M: Model> {
    model: &'a M,
    table: View<'a, M::Key>,
    cache: &'c mut Cache<M::Key>,
    /// Positions at this depth and deeper go in the cache instead of the table.
    cached_depth: usize,
    poll: &'a mut Poll<'a>,
    marks: Option<&'a Marks>,
    /// Threads divide the work down to this depth. Deeper subtrees are too small to repay the marking.
    shared_depth: usize,
    /// The question at each node from the root down, as far as `shared_depth`.
    path: Vec<(M::Key, Score)>,
    nodes: u64,
    polled_at: u64,
    poll_interval: u64,
}

impl<'a, 'c, M: Model> Search<'a, 'c, M> {
    /// The first poll comes within `patience` positions.
    pub fn new(
        model: &'a M,
        table: &'a Table<M::Key>,
        cache: &'c mut Cache<M::Key>,
        poll: &'a mut Poll<'a>,
        marks: Option<&'a Marks>,
        patience: u64,
    ) -> Self {
        let poll_interval = ((POLL_WORK / model.node_cost().max(1)) as u64).min(patience).max(1);
        Self {
            model,
            table: table.view(),
            cache,
            cached_depth: 0,
            poll,
            marks,
            shared_depth: 0,
            path: Vec::new(),
            nodes: 0,
            polled_at: 0,
            poll_interval,
        }
    }

    /// Answers "does the mover score at least `beta`?" with a lower bound that reaches `beta` or an upper
    /// bound below it, or with `None` if stopped. The second result counts positions not yet reported.
    ///
    /// There must be one of `frames` for each ply that is left.
    pub fn run(
        mut self,
        node: &M::Node,
        beta: Score,
        frames: &mut [Option<Frame<M>>],
    ) -> (Option<Score>, u64) {
        let scale = self.model.board().scale;
        let ply = scale.last_ply - frames.len() as u32;
        self.cached_depth = scale.deadline(ply, beta).saturating_sub(ply + M::CHEAP_PLIES).max(1) as usize;
        self.shared_depth = self.cached_depth - 1;
        let key = self.model.machine().enter(
            #[inline(always)]
            || self.model.key(node),
        );
        let stack = frames.len() * STACK_PER_PLY;
        let mut search = || self.search(node, &key, beta, 0, frames).ok();
        let answer = if stack <= SURE_STACK { search() } else { stacker::maybe_grow(stack, stack, search) };
        self.table.refresh();
        self.cache.refresh();
        (answer, self.nodes - self.polled_at)
    }

    fn search(
        &mut self,
        node: &M::Node,
        key: &M::Key,
        beta: Score,
        depth: usize,
        frames: &mut [Option<Frame<M>>],
    ) -> Result<Score, Halt> {
        self.model.machine().enter(
            #[inline(always)]
            || {
                let (is_cached, is_shared) = (depth >= self.cached_depth, depth < self.shared_depth);
                let known = if is_cached { self.cache.probe(key) } else { self.table.probe(key) };
                if let Some(score) = known.answer(beta) {
                    return Ok(score);
                }
                let start = self.nodes;
                if is_shared {
                    self.path.push((*key, beta));
                    self.marks.inspect(|marks| marks.mark(key.hash()));
                }
                let answer = self.try_moves(node, beta, depth, frames);
                if is_shared {
                    self.marks.inspect(|marks| marks.unmark(key.hash()));
                    self.path.pop();
                }
                let score = match answer {
                    Err(Halt::Answered { depth: answered, score }) if answered as usize == depth => score,
                    answer => answer?,
                };
                if is_cached {
                    self.cache.record(key, Bounds::from_answer(score, beta));
                } else {
                    self.table.record(key, Bounds::from_answer(score, beta), self.nodes - start);
                }
                Ok(score)
            },
        )
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &M::Node,
        beta: Score,
        depth: usize,
        frames: &mut [Option<Frame<M>>],
    ) -> Result<Score, Halt> {
        self.nodes += 1;
        if self.nodes - self.polled_at >= self.poll_interval {
            self.look_up()?;
        }
        let (frame, deeper) = frames.split_first_mut().expect("a node on the last ply has exact bounds");
        let frame = frame.get_or_insert_with(|| Frame::new(self.model));
        let mut best = frame.expand(self.model, node, beta);
        let offered = frame.choices.len();
        if best < beta {
            best = best.max(self.settle_known(&frame.workspace, &mut frame.choices, beta, depth + 1));
        }
        if best < beta && frame.choices.len() > 1 {
            frame.rank(self.model, node, beta);
        }

        let Frame { workspace, choices, said_no } = frame;
        let mut deferred = 0;
        while best < beta && !choices.is_empty() {
            // Choices that were put off wait at the front, and are taken once no other is left.
            let is_fresh = deferred < choices.len();
            let next =
                if is_fresh { deferred + most_promising(&choices[deferred..]) } else { choices.len() - 1 };
            let child = self.model.child(node, workspace, &choices[next]);
            let score = match M::bounds(&child).answer(1 - beta) {
                Some(score) => score,
                None => {
                    let key = self.model.key(&child);
                    let needed = if *said_no { 1 } else { FAILURES_BEFORE_SPLITTING };
                    let splits =
                        offered - choices.len() >= needed && is_fresh && depth + 1 < self.shared_depth;
                    if self.marks.filter(|_| splits).is_some_and(|marks| marks.is_marked(key.hash())) {
                        choices.swap(deferred, next);
                        deferred += 1;
                        continue;
                    }
                    self.search(&child, &key, 1 - beta, depth + 1, deeper)?
                }
            };
            best = best.max(-score);
            choices.swap_remove(next);
        }
        *said_no = best < beta;
        Ok(best)
    }

    /// Drops the choices whose answer is known, and returns the best of those answers.
    #[inline(always)]
    fn settle_known(
        &self,
        workspace: &M::Workspace,
        choices: &mut Vec<Choice>,
        beta: Score,
        depth: usize,
    ) -> Score {
        let is_cached = depth >= self.cached_depth;
        if !is_cached {
            // All the loads from memory are under way before the first is needed.
            for key in choices.iter().filter_map(|choice| M::choice_key(workspace, choice)) {
                self.table.bucket(&key).prefetch();
            }
        }
        let (mut best, mut kept) = (Bounds::UNKNOWN.at_least, 0);
        for index in 0..choices.len() {
            let choice = choices[index];
            let Some(key) = M::choice_key(workspace, &choice) else { return best };
            let known = if is_cached { self.cache.probe(&key) } else { self.table.probe(&key) };
            // Without branches, since no processor can predict what the table holds.
            let (refutes, fails) = (-known.at_most >= beta, -known.at_least < beta);
            let answer = select_unpredictable(fails, -known.at_least, Bounds::UNKNOWN.at_least);
            best = best.max(select_unpredictable(refutes, -known.at_most, answer));
            choices[kept] = choice;
            kept += usize::from(!fails);
        }
        choices.truncate(kept);
        best
    }

    /// Reports progress, and finds out whether the work in hand is still wanted.
    #[cold]
    fn look_up(&mut self) -> Result<(), Halt> {
        self.table.refresh();
        self.cache.refresh();
        let visited = self.nodes - std::mem::replace(&mut self.polled_at, self.nodes);
        self.marks = (self.poll)(visited).continue_value().ok_or(Halt::Stopped)?;
        let answered = |(depth, (key, beta)): (u32, &(M::Key, Score))| {
            Some(Halt::Answered { depth, score: self.table.probe(key).answer(*beta)? })
        };
        self.marks.and_then(|_| (0..).zip(&self.path).find_map(answered)).map_or(Ok(()), Err)
    }
}

/// The index of the choice with the highest priority.
#[inline(always)]
fn most_promising(choices: &[Choice]) -> usize {
    let rank = |(index, choice): (usize, &Choice)| {
        i64::from(choice.priority) << 32 | i64::from(!choice.bit) << 16 | index as i64
    };
    choices.iter().enumerate().map(rank).max().unwrap_or(0) as u16 as usize
}
