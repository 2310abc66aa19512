//! The search loop: alpha-beta with a null window, for every placement game.

use std::ops::ControlFlow;

use loshu_bits::Machine;

use crate::models::{Choice, Model};
use crate::score::{Bounds, Score};
use crate::table::{Key, Table, View};
use crate::team::Marks;

/// About how many lines are looked at between two polls: a tenth of a millisecond or so.
const POLL_WORK: usize = 1 << 13;

/// Room for the work at one ply. It is kept from search to search, so that none of them allocates.
pub(crate) struct Frame<M: Model> {
    pub workspace: M::Workspace,
    pub choices: Vec<Choice<M::Key>>,
}

impl<M: Model> Frame<M> {
    pub fn new(model: &M) -> Self {
        Self { workspace: model.workspace(), choices: Vec::new() }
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
pub(crate) struct Search<'a, M: Model> {
    model: &'a M,
    table: View<'a, M::Key>,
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

impl<'a, M: Model> Search<'a, M> {
    /// The first poll comes within `patience` positions.
    pub fn new(
        model: &'a M,
        table: &'a Table<M::Key>,
        poll: &'a mut Poll<'a>,
        marks: Option<&'a Marks>,
        patience: u64,
    ) -> Self {
        let poll_interval = ((POLL_WORK / model.node_cost().max(1)) as u64).min(patience).max(1);
        Self {
            model,
            table: table.view(),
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
        self.shared_depth = frames.len() / 2;
        let key = self.model.key(node);
        let answer = self.search(node, &key, beta, 0, frames).ok();
        self.table.refresh();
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
                if let Some(score) = self.table.probe(key).answer(beta) {
                    return Ok(score);
                }
                let start = self.nodes;
                let score = if depth < self.shared_depth {
                    self.path.truncate(depth);
                    self.path.push((*key, beta));
                    self.marks.inspect(|marks| marks.mark(key.hash()));
                    let answer = self.try_moves(node, beta, depth, frames);
                    self.marks.inspect(|marks| marks.unmark(key.hash()));
                    self.path.truncate(depth);
                    match answer {
                        Err(Halt::Answered { depth: answered, score }) if answered as usize == depth => score,
                        answer => answer?,
                    }
                } else {
                    self.try_moves(node, beta, depth, frames)?
                };
                self.table.record(key, Bounds::from_answer(score, beta), self.nodes - start);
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
        let Frame { workspace, choices } = frame.get_or_insert_with(|| Frame::new(self.model));
        choices.clear();
        let mut best = self.model.expand(node, beta, workspace, choices);
        if best < beta {
            best = best.max(self.settle_from_table(choices, beta));
        }

        let (mut is_first, mut deferred) = (true, 0);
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
                    let shared =
                        self.marks.filter(|_| !is_first && is_fresh && depth + 1 < self.shared_depth);
                    if shared.is_some_and(|marks| marks.is_marked(key.hash())) {
                        choices.swap(deferred, next);
                        deferred += 1;
                        continue;
                    }
                    is_first = false;
                    self.search(&child, &key, 1 - beta, depth + 1, deeper)?
                }
            };
            best = best.max(-score);
            choices.swap_remove(next);
        }
        Ok(best)
    }

    /// Drops the choices that the table has an answer for, and returns the best of those answers.
    #[inline(always)]
    fn settle_from_table(&self, choices: &mut Vec<Choice<M::Key>>, beta: Score) -> Score {
        // All the loads from memory are under way before the first is needed.
        for key in choices.iter().filter_map(|choice| choice.key) {
            self.table.bucket(&key).prefetch();
        }
        let mut best = Bounds::UNKNOWN.at_least;
        for index in (0..choices.len()).rev() {
            if let Some(score) = choices[index].key.and_then(|key| self.table.probe(&key).answer(1 - beta)) {
                best = best.max(-score);
                choices.swap_remove(index);
            }
        }
        best
    }

    /// Reports progress, and finds out whether the work in hand is still wanted.
    #[cold]
    fn look_up(&mut self) -> Result<(), Halt> {
        self.table.refresh();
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
fn most_promising<K>(choices: &[Choice<K>]) -> usize {
    let rank = |(index, choice): (usize, &Choice<K>)| {
        i64::from(choice.priority) << 32 | i64::from(!choice.bit) << 16 | index as i64
    };
    choices.iter().enumerate().map(rank).max().unwrap_or(0) as u16 as usize
}
