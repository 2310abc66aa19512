//! The values of a game's positions, looked up and not searched for.

use std::path::Path;
use std::time::Duration;

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Outcome};
use loshu_search::{Analysis, Precision, Solution, Value, Verdict};

use crate::build::Engine;
use crate::header::same_rules;
use crate::work::Work;
use crate::{Table, dense, listed};

/// The value of every position of one game, or of those in an opening book. Threads may share it.
///
/// ```
/// use loshu_rules::{AnyGame, Game};
/// use loshu_search::{Precision, Value, Verdict};
/// use loshu_table::{Resources, Values, Watch};
///
/// let game = AnyGame::load("mnk:4,4,3")?;
/// let values = Values::solve(&game, Precision::Exact, &Resources::default(), &Watch::default())?;
/// assert_eq!(values.value(&game.start())?, Some(Value::exact(Verdict::Win, 5)));
/// # Ok::<(), loshu_rules::Error>(())
/// ```
pub struct Values {
    pub(crate) game: AnyGame,
    pub(crate) depth: Option<usize>,
    pub(crate) store: Store,
}

#[expect(clippy::large_enum_variant, reason = "there is one to a table")]
pub(crate) enum Store {
    Dense(dense::Lookup),
    Listed(listed::Lookup),
}

impl Values {
    /// Solves every position, in memory. A game that does not fit in `resources` is declined, so a small
    /// limit on memory is a quick way to do this only where it is cheap.
    pub fn solve(
        game: &AnyGame,
        precision: Precision,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let exact = precision == Precision::Exact;
        let store = Work::run(resources, watch, |work| {
            match Engine::choose(game, |plan| plan.solve_bytes(exact), work)? {
                Engine::Dense(plan) => plan.solve(exact, work).map(Store::Dense),
                Engine::Listed(space) => listed::Lookup::in_memory(space, work).map(Store::Listed),
            }
        });
        Ok(Self { game: game.clone(), depth: None, store: store? })
    }

    /// The values in a table, whichever game it is for.
    pub fn open(file: &Path, resources: &Resources) -> Result<Self, Error> {
        let table = Table::open(file)?;
        let game = table.game().clone();
        table.values_for(&game, resources)
    }

    /// Whether `game` has the rules that these values are for.
    pub fn serve(&self, game: &AnyGame) -> bool {
        same_rules(&self.game, game)
    }

    /// Very roughly how long [`Values::solve`] would take, where the dense engine has the memory for it.
    pub fn time_to_solve(game: &AnyGame, precision: Precision, resources: &Resources) -> Option<Duration> {
        /// Results take about this many of the sweeps that a plan's cost is for.
        const SWEEPS: f64 = 4.0;
        const START_SECONDS: f64 = 1e-3;
        let plan = dense::Plan::new(game.placement()?, None)?;
        let bytes = plan.solve_bytes(precision == Precision::Exact);
        let sweeps = SWEEPS * bytes / plan.solve_bytes(false);
        let seconds = START_SECONDS + plan.forecast.cost() * 1e-9 * sweeps / resources.thread_count() as f64;
        Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|_| Work::new(resources, &Watch::default()).fits(bytes))
    }

    /// The game.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// For an opening book, the last ply that it has.
    pub fn depth(&self) -> Option<usize> {
        self.depth
    }

    /// The value for the player to move, or `None` for a position past an opening book. It always has the
    /// result, and has the plies if they were kept or are evident. The only error is a damaged file.
    pub fn value(&self, position: &AnyPosition) -> Result<Option<Value>, Error> {
        match (Value::of_finished(&self.game, position), &self.store) {
            (Some(value), _) => Ok(Some(value)),
            (None, Store::Dense(planes)) => planes.value(position.as_placement()).map(Some),
            (None, Store::Listed(list)) => Ok(list.entry(position)?.map(|entry| entry.value)),
        }
    }

    /// The worth of a legal move to the player who makes it, counting its ply.
    pub fn worth(&self, position: &AnyPosition, choice: Move) -> Result<Option<Value>, Error> {
        Ok(self.value(&self.game.play(position, choice))?.map(Value::before_move))
    }

    /// Shows `visit` each legal move, in the game's order, and its [worth](Values::worth).
    pub fn for_each_worth(
        &self,
        position: &AnyPosition,
        mut visit: impl FnMut(Move, Option<Value>),
    ) -> Result<(), Error> {
        match &self.store {
            Store::Dense(planes) if self.game.outcome(position).is_none() => planes
                .for_each_worth(position.as_placement(), |cell, worth| visit(Move::Place(cell), Some(worth))),
            _ => self
                .game
                .moves(position)
                .into_iter()
                .try_for_each(|choice| self.worth(position, choice).map(|worth| visit(choice, worth))),
        }
    }

    /// The value and a move that keeps it, or `None` if less than `precision` is known.
    pub fn solution(
        &self,
        position: &AnyPosition,
        precision: Precision,
    ) -> Result<Option<Solution<Move>>, Error> {
        let Some(value) = self.value(position)?.filter(|&value| precision.is_met_by(value)) else {
            return Ok(None);
        };
        let solution = |value, best| Some(Solution { value, best, complete: true, nodes: 0 });
        let moves = self.game.moves(position);
        if moves.is_empty() {
            return Ok(solution(value, None));
        }
        // Results alone would not tell a move that wins at once from one that wins later.
        let won = Some(Outcome::Won(self.game.to_move(position)));
        if let Some(&choice) =
            moves.iter().find(|&&choice| self.game.outcome(&self.game.play(position, choice)) == won)
        {
            return Ok(solution(Value::exact(Verdict::Win, 1), Some(choice)));
        }
        if let Store::Listed(list) = &self.store
            && let Some(best) = list.stored_move(&self.game, position)?
        {
            return Ok(solution(value, Some(best)));
        }
        let keeps_value =
            |worth: Value| worth == value || !value.is_exact() && worth.verdict() == value.verdict();
        for choice in moves {
            if self.worth(position, choice)?.is_some_and(keeps_value) {
                return Ok(solution(value, Some(choice)));
            }
        }
        Ok(None)
    }

    /// The worth of each move, or `None` if less than `precision` is known of any.
    pub fn analysis(
        &self,
        position: &AnyPosition,
        precision: Precision,
    ) -> Result<Option<Analysis<Move>>, Error> {
        let mut moves = Some(Vec::new());
        self.for_each_worth(position, |choice, worth| match (&mut moves, worth) {
            (Some(moves), Some(worth)) if precision.is_met_by(worth) => moves.push((choice, worth)),
            _ => moves = None,
        })?;
        match moves {
            Some(moves) if moves.is_empty() => {
                Ok(self.solution(position, precision)?.map(|solution| Analysis { solution, moves }))
            }
            moves => Ok(moves.map(|moves| Analysis::of_moves(moves, precision, 0))),
        }
    }
}
