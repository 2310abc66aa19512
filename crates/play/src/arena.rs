//! What every question about players is given.

use std::time::{Duration, Instant};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Move, Reader};
use loshu_search::{Analysis, AnySolver, Precision, Solution, Value, Verdict};

/// A source of true values, such as a solver or a table.
pub trait Oracle {
    /// Who wins from `position`.
    fn solve(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Solution<Move>, Error>;

    /// What each move from `position` is worth, in the game's order.
    fn analyze(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Analysis<Move>, Error>;

    /// The result of `position` for the player to move, unless a limit stops the search.
    fn verdict(&self, position: &AnyPosition, watch: &Watch) -> Result<Option<Verdict>, Error> {
        Ok(self.solve(position, Precision::Result, watch)?.value.verdict())
    }
}

impl Oracle for AnySolver<'_> {
    fn solve(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Solution<Move>, Error> {
        Ok(self.solve(position, precision, watch))
    }

    fn analyze(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Analysis<Move>, Error> {
        Ok(self.analyze(position, precision, watch))
    }
}

/// A game, its notation, a source of its values, and the limits on the work.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    /// The game, and the names of its moves.
    pub reader: &'a Reader<'a>,
    /// The true values.
    pub oracle: &'a dyn Oracle,
    /// What may be used.
    pub resources: Resources,
    /// When to stop.
    pub watch: Watch<'a>,
}

impl<'a> Arena<'a> {
    /// An arena with the default limits.
    pub fn new(reader: &'a Reader<'a>, oracle: &'a dyn Oracle) -> Self {
        Self { reader, oracle, resources: Resources::default(), watch: Watch::default() }
    }

    /// The game.
    pub fn game(&self) -> &'a AnyGame {
        self.reader.game()
    }

    /// The name of a move.
    pub fn name(&self, choice: Move) -> String {
        self.reader.names().name(choice).into_owned()
    }

    /// The same arena, for work that stops after `time` if nothing stops it sooner.
    pub fn within(&self, time: Duration) -> Self {
        Self { watch: self.watch.within(time), ..*self }
    }

    /// The same arena, for work that may take `share` of the time left. With no deadline, nothing changes.
    pub fn with_share(&self, share: f64) -> Self {
        self.time_left().map_or(*self, |left| self.within(left.mul_f64(share)))
    }

    /// The same arena if it has a deadline, and otherwise one that stops after `patience`.
    pub fn or_within(&self, patience: Duration) -> Self {
        Self { watch: self.watch.or_within(patience), ..*self }
    }

    fn time_left(&self) -> Option<Duration> {
        self.watch.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// An error if the work must stop.
    pub fn check(&self) -> Result<(), Error> {
        Error::if_over(&self.watch)
    }

    pub(crate) fn stopped(&self) -> Error {
        if self.watch.is_over() {
            return Error::stopped(&self.watch);
        }
        Error::declined("a position could not be solved in this much memory").help("allow more with --memory")
    }

    /// What each move from `position` is worth, or an error if a limit stops the search.
    pub fn worths(&self, position: &AnyPosition, precision: Precision) -> Result<Vec<(Move, Value)>, Error> {
        let analysis = self.oracle.analyze(position, precision, &self.watch)?;
        if analysis.solution.complete { Ok(analysis.moves) } else { Err(self.stopped()) }
    }

    /// The result of `position` for the player to move, or an error if a limit stops the search.
    pub fn verdict(&self, position: &AnyPosition) -> Result<Verdict, Error> {
        self.oracle.verdict(position, &self.watch)?.ok_or_else(|| self.stopped())
    }

    /// Who wins from `position`, or an error if a limit stops the search.
    pub fn solved(&self, position: &AnyPosition, precision: Precision) -> Result<Solution<Move>, Error> {
        let solution = self.oracle.solve(position, precision, &self.watch)?;
        if solution.complete { Ok(solution) } else { Err(self.stopped()) }
    }
}
