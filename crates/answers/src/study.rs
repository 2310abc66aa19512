//! One game under study, and which engine answers for it.

use std::path::Path;
use std::sync::Arc;

use loshu_draw::{BoardScene, Tone};
use loshu_limits::{Resources, Watch};
use loshu_prover::Prover;
use loshu_rules::{AnyGame, AnyPosition, Cell, Error, Game, Move, Reader, Setup, Situation};
use loshu_search::{Analysis, AnySolver, Precision, Solution};
use loshu_table::{Table, Values};

/// One game, how its positions are written, and what the engines have learned about it so far.
///
/// Keep it for as many questions as you have. Threads may share it.
pub struct Study<'a> {
    reader: Reader<'a>,
    resources: Resources,
    solver: AnySolver<'a>,
    values: Option<Arc<Values>>,
    prover: Prover<'a>,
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

    /// Reads the game's positions.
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

    /// The cells that a person might point at to mean a move. Under gravity that is its whole stack.
    pub fn touched_cells(&self, choice: Move) -> Vec<Cell> {
        let game = self.game();
        match choice {
            Move::Place(cell) | Move::Wild(cell, _) => {
                game.stacks().iter().find(|stack| stack.contains(&cell)).cloned().unwrap_or(vec![cell])
            }
            Move::Slide(from, to) => vec![from, to],
            Move::L(cells, shift) => {
                let covered = (0..game.cell_count()).filter(|cell| cells >> cell & 1 == 1);
                covered.chain(shift.into_iter().flatten().map(Cell::from)).collect()
            }
        }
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

    /// The board at the end of some moves, with each one's number and remark on the piece that it put there.
    /// Where pieces move or vanish, only the last move is marked.
    pub(crate) fn numbered_scene<'r>(
        &self,
        end: &Situation,
        moves: impl Iterator<Item = (Move, &'r str, Tone)>,
    ) -> BoardScene {
        let mut scene = self.board_scene(end);
        if self.game().loops() {
            return scene.picking(moves.last().and_then(|(choice, ..)| choice.cell()));
        }
        for ((choice, remark, tone), number) in moves.zip(1..) {
            choice.cell().into_iter().for_each(|cell| scene.note(cell, format!("{number}{remark}"), tone));
        }
        scene
    }

    /// The board in the user's marks, with whose turn it is and any line that ended the game.
    pub fn board_scene(&self, situation: &Situation) -> BoardScene {
        let game = self.game();
        let scene = BoardScene::new(game, &situation.board(game)).named_by(self.reader.names());
        if game.outcome(&situation.position).is_none() {
            return scene.captioned(format!("{} to move.", situation.to_move(game)));
        }
        scene.picking(game.completed_lines(&situation.position).into_iter().flatten())
    }
}
