//! The public face of the search.

use std::fmt;
use std::sync::Arc;

use loshu_rules::{Cell, Game, Placement, Position};

use crate::engine::{Engine, Meter, engine_for};
use crate::quest::{Budget, Quest};
use crate::score::Bounds;
use crate::team::Seats;
use crate::{Resources, Value, Watch};

/// How many positions a question may visit in its first round. Each round doubles it.
const FIRST_ROUND: u64 = 256;
/// How many positions [`Precision::PliesIfCheap`] spends on the plies.
const CHEAP_NODES: u64 = 1 << 14;

/// How much of a value is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Win, draw or loss. The plies are known only if they came along the way.
    Result,
    /// The result, and the plies if a few milliseconds more will find them.
    PliesIfCheap,
    /// The result and the plies.
    Exact,
}

/// A position's value, and a move that keeps it.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// What is known.
    pub value: Value,
    /// A move that is sure of the worst result that `value` allows, and of its plies if they are known.
    pub best: Option<Cell>,
    /// Whether all that was asked for was found. If not, the [`Watch`] stopped the search.
    pub complete: bool,
    /// How many positions were visited.
    pub nodes: u64,
}

/// A position's value, and that of each move.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The position as a whole.
    pub solution: Solution,
    /// Each legal move, in the game's order, and its worth to the player who makes it, counting its ply.
    pub moves: Vec<(Cell, Value)>,
}

/// Solves positions of one game. It keeps its table between questions, and threads may share it.
pub struct Solver<'a> {
    game: &'a Placement,
    engine: Box<dyn Engine>,
    seats: Arc<Seats>,
}

impl<'a> Solver<'a> {
    /// A solver with an empty table.
    pub fn new(game: &'a Placement, resources: &Resources) -> Self {
        let seats = Arc::new(Seats::new(resources.thread_count()));
        Self { game, engine: engine_for(game, *resources, &seats), seats }
    }

    /// Who wins from `position`, which must be one of this solver's game.
    pub fn solve(&self, position: &Position, precision: Precision, watch: &Watch) -> Solution {
        let mut quest = [Quest::new(self.game, &*self.engine, *position, true)];
        let (complete, nodes) =
            self.pursue(&mut quest, precision, watch, |quests, _| (quests[0].value(), None));
        let [quest] = quest;
        Solution {
            value: quest.value(),
            best: quest.best_move(precision == Precision::Exact),
            complete,
            nodes,
        }
    }

    /// What each move from `position` is worth. The moves take turns, so the easy ones are known even if
    /// the search is stopped.
    pub fn analyze(&self, position: &Position, precision: Precision, watch: &Watch) -> Analysis {
        let cells = self.game.moves(position);
        if cells.is_empty() {
            return Analysis { solution: self.solve(position, precision, watch), moves: Vec::new() };
        }
        let quest =
            |&cell: &Cell| Quest::new(self.game, &*self.engine, self.game.play(position, cell), false);
        let mut quests: Vec<Quest> = cells.iter().map(quest).collect();
        let (complete, nodes) = self.pursue(&mut quests, precision, watch, |quests, done| {
            (best_of(quests), Some((done, quests.len())))
        });
        let moves: Vec<(Cell, Value)> =
            cells.into_iter().zip(quests.iter().map(|quest| quest.value().before_move())).collect();
        let best = moves
            .iter()
            .rev()
            .max_by_key(|(_, value)| (value.bounds.at_least, value.bounds.at_most))
            .map(|&(cell, _)| cell);
        Analysis { solution: Solution { value: best_of(&quests), best, complete, nodes }, moves }
    }

    /// Advances the quests in turn. Returns whether all were done, and how many positions were visited.
    fn pursue(
        &self,
        quests: &mut [Quest],
        precision: Precision,
        watch: &Watch,
        summary: fn(&[Quest], usize) -> Summary,
    ) -> (bool, u64) {
        let _seat = self.seats.take();
        let exact = precision == Precision::Exact;
        let done = |quests: &[Quest]| quests.iter().filter(|quest| quest.is_done(exact)).count();
        let mut tally = Tally { watch, nodes: 0, limit: 0, stopped: false, summary: summary(quests, 0) };
        let mut round = FIRST_ROUND;
        while done(quests) < quests.len() && !tally.stopped {
            for index in 0..quests.len() {
                if watch.progress.is_some() {
                    tally.summary = summary(quests, done(quests));
                }
                quests[index].advance(exact, round, &mut tally);
            }
            round = round.saturating_mul(2);
        }
        let complete = done(quests) == quests.len();
        if complete && precision == Precision::PliesIfCheap {
            let share = CHEAP_NODES / quests.len() as u64;
            quests.iter_mut().for_each(|quest| quest.refine(share, &mut tally));
        }
        (complete, tally.nodes)
    }
}

/// The value so far and, in an analysis, how many of how many moves are done.
type Summary = (Value, Option<(usize, usize)>);

/// The value of a position, from the quests for all of its children.
fn best_of(children: &[Quest]) -> Value {
    let better = |a: Value, b: Value| {
        let (at_least, at_most) =
            (a.bounds.at_least.max(b.bounds.at_least), a.bounds.at_most.max(b.bounds.at_most));
        Value { bounds: Bounds { at_least, at_most }, ..a }
    };
    children.iter().map(|quest| quest.value().before_move()).reduce(better).expect("the position has moves")
}

/// Counts positions against the current budget and the caller's watch.
struct Tally<'a> {
    watch: &'a Watch<'a>,
    nodes: u64,
    limit: u64,
    stopped: bool,
    summary: Summary,
}

impl Meter for Tally<'_> {
    fn allowance(&self) -> u64 {
        if self.stopped { 0 } else { self.limit.saturating_sub(self.nodes) }
    }

    fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    fn poll(&mut self) -> bool {
        self.stopped = self.stopped || self.watch.is_over();
        self.watch.report(self);
        self.allowance() > 0
    }
}

impl fmt::Display for Tally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (value, moves) = self.summary;
        write!(f, "{:.1} million positions; the result is {value}", self.nodes as f64 / 1e6)?;
        moves.iter().try_for_each(|(done, all)| write!(f, "; {done} of {all} moves solved"))
    }
}

impl Budget for Tally<'_> {
    fn allow(&mut self, nodes: u64) {
        self.limit = self.nodes.saturating_add(nodes);
    }
}
