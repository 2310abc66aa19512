//! The solver for placement games.

use std::fmt;
use std::sync::{Arc, OnceLock};

use loshu_rules::{Cell, Game, Placement, Position};

use crate::engine::{Engine, Meter, engine_for};
use crate::models::{ORDER_WEIGHTS, OrderWeights};
use crate::quest::{Budget, Quest};
use crate::team::Seats;
use crate::{Analysis, Precision, Resources, Solution, Value, Watch};

/// How many positions a question may visit in its first round. Each round doubles it.
const FIRST_ROUND: u64 = 256;
/// How many positions [`Precision::PliesIfCheap`] spends on the plies.
const CHEAP_NODES: u64 = 1 << 14;

/// Solves positions of one placement game. It keeps its table between questions, and threads may share it.
pub struct Solver<'a> {
    game: &'a Placement,
    resources: Resources,
    weights: &'a OrderWeights,
    /// Built for the first question, so that a solver that is never asked costs nothing.
    engine: OnceLock<Box<dyn Engine>>,
    seats: Arc<Seats>,
}

impl<'a> Solver<'a> {
    /// A solver with an empty table.
    pub fn new(game: &'a Placement, resources: &Resources) -> Self {
        let seats = Arc::new(Seats::new(resources.thread_count()));
        Self { game, resources: *resources, weights: &ORDER_WEIGHTS, engine: OnceLock::new(), seats }
    }

    /// The same solver with other weights for ordering moves under gravity, to learn them with.
    #[doc(hidden)]
    pub fn ordered_by(self, weights: &'a OrderWeights) -> Self {
        Self { weights, ..self }
    }

    fn engine(&self) -> &dyn Engine {
        &**self.engine.get_or_init(|| engine_for(self.game, self.resources, self.weights, &self.seats))
    }

    /// Who wins from `position`, which must be one of this solver's game.
    pub fn solve(&self, position: &Position, precision: Precision, watch: &Watch) -> Solution {
        self.solve_within(position, precision, u64::MAX, watch)
    }

    /// The same, but it also stops after about `nodes` positions. Unlike a time limit, that can be repeated.
    pub fn solve_within(
        &self,
        position: &Position,
        precision: Precision,
        nodes: u64,
        watch: &Watch,
    ) -> Solution {
        let mut quest = [Quest::new(self.game, self.engine(), *position, true)];
        let (complete, nodes) =
            self.pursue(&mut quest, precision, nodes, watch, |quests, _| (quests[0].value(), None));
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
            |&cell: &Cell| Quest::new(self.game, self.engine(), self.game.play(position, cell), false);
        let mut quests: Vec<Quest> = cells.iter().map(quest).collect();
        let summary = |quests: &[Quest], done| {
            let worths = quests.iter().map(|quest| quest.value().before_move());
            (worths.reduce(Value::or).unwrap_or(Value::UNKNOWN), Some((done, quests.len())))
        };
        let (_, nodes) = self.pursue(&mut quests, precision, u64::MAX, watch, summary);
        let moves = cells.into_iter().zip(quests.iter().map(|quest| quest.value().before_move()));
        Analysis::of_moves(moves.collect(), precision, nodes)
    }

    /// Advances the quests in turn. Returns whether all were done, and how many positions were visited.
    fn pursue(
        &self,
        quests: &mut [Quest],
        precision: Precision,
        most: u64,
        watch: &Watch,
        summary: fn(&[Quest], usize) -> Summary,
    ) -> (bool, u64) {
        let _seat = self.seats.take();
        let exact = precision == Precision::Exact;
        let done = |quests: &[Quest]| quests.iter().filter(|quest| quest.is_done(exact)).count();
        let mut tally =
            Tally { watch, most, nodes: 0, limit: 0, stopped: false, summary: summary(quests, 0) };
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

/// Counts positions against the current budget and the caller's watch.
struct Tally<'a> {
    watch: &'a Watch<'a>,
    /// All work stops at this many.
    most: u64,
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
        self.stopped = self.stopped || self.nodes >= self.most || self.watch.is_over();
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
