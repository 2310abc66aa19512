//! One game under study, and which engine answers for it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use loshu_limits::{Resources, Watch};
use loshu_prover::Prover;
use loshu_rules::{AnyGame, AnyPosition, Error, Move, Reader, Record, Setup, Situation};
use loshu_search::{Analysis, AnySolver, Precision, Solution};
use loshu_table::{Table, Values};

use crate::prospect::Prospect;

/// One game, how its positions are written, and what the engines have learned about it so far.
///
/// Keep it for as many questions as you have. Threads may share it.
pub struct Study<'a> {
    reader: Reader<'a>,
    resources: Resources,
    solver: AnySolver<'a>,
    values: Option<Arc<Values>>,
    prover: Prover<'a>,
    /// For players who ask what each move is worth at every turn.
    pub(crate) prospect: Prospect,
}

impl<'a> Study<'a> {
    /// A study of `game` in its own notation, which may use the whole machine.
    pub fn of(game: &'a AnyGame) -> Self {
        Self::new(game, &Setup::default(), Resources::default()).expect("a game's own notation fits it")
    }

    /// A study of `game`, unless the notation in `setup` does not fit it.
    pub fn new(game: &'a AnyGame, setup: &Setup, resources: Resources) -> Result<Self, Error> {
        let [proving, searching] = Self::shares(game, resources);
        Ok(Self {
            reader: Reader::new(game, setup)?,
            resources,
            solver: AnySolver::new(game, &searching),
            prover: Prover::new(game, &proving),
            values: None,
            prospect: Prospect::new(Precision::Exact, resources.share(1, 4)),
        })
    }

    /// The same study, which looks values up in the table in `file`, and searches only for what that lacks.
    pub fn with_table(self, file: &Path) -> Result<Self, Error> {
        let values = Table::open(file)?.values_for(self.game(), &self.resources)?;
        Ok(self.with_values(values))
    }

    /// The same study, which looks up `values`, such as those of [`Values::solve`]. They must be of its game.
    pub fn with_values(self, values: impl Into<Arc<Values>>) -> Self {
        Self { values: Some(values.into()), ..self }
    }

    /// The values that are looked up, if there are any.
    pub fn values(&self) -> Option<&Values> {
        self.values.as_deref()
    }

    /// The game.
    pub fn game(&self) -> &'a AnyGame {
        self.reader.game()
    }

    /// The position after `moves`, as in `"b2 a1"` or `"4453"`. With none it is the start.
    pub fn position(&self, moves: &str) -> Result<Situation, Error> {
        self.reader.moves(moves)
    }

    /// The position on a board, as in `"XO./.X./..O"`.
    pub fn board(&self, board: &str) -> Result<Situation, Error> {
        self.reader.read(Some(board), "")?.situation()
    }

    /// [`Study::position`] with the moves kept, for the questions about players, who may use them.
    pub fn record(&self, moves: &str) -> Result<Record, Error> {
        self.reader.record(None, moves)
    }

    /// Reads the game's positions in every other way.
    pub fn reader(&self) -> &Reader<'a> {
        &self.reader
    }

    /// What the engines may use.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// What the user calls a move.
    pub fn name(&self, choice: Move) -> String {
        self.reader.names().name(choice).into_owned()
    }

    /// What the user calls each move.
    pub fn names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&choice| self.name(choice)).collect()
    }

    /// The board on one line, in the user's marks.
    pub(crate) fn written(&self, situation: &Situation) -> String {
        situation.board(self.game()).written(self.game().layout())
    }

    /// The search, with all that it has learned.
    pub fn solver(&self) -> &AnySolver<'a> {
        &self.solver
    }

    /// The prover, with all that it has learned.
    pub fn prover(&self) -> &Prover<'a> {
        &self.prover
    }

    /// The value of a position, from whichever engine suits it.
    pub fn solution(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Solution<Move>, Error> {
        let known = self.values().map_or(Ok(None), |values| values.solution(position, precision))?;
        if known.is_none() && self.suits_prover(position) {
            return self.referred_solution(position, precision, watch);
        }
        Ok(known.unwrap_or_else(|| self.solver().solve(position, precision, watch)))
    }

    /// The value of each move, from whichever engine suits the position.
    pub fn analysis(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Analysis<Move>, Error> {
        let known = self.values().map_or(Ok(None), |values| values.analysis(position, precision))?;
        if known.is_none() && self.suits_prover(position) {
            return self.referred_analysis(position, precision, watch);
        }
        Ok(known.unwrap_or_else(|| self.solver().analyze(position, precision, watch)))
    }
}

impl fmt::Debug for Study<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Study").field("game", &self.game().name()).finish_non_exhaustive()
    }
}
