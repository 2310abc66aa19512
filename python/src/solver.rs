//! A study that Python keeps between calls. Boards come in as bytes, so NumPy is not needed to build or import this.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use loshu_answers::{
    Boards, Encoding, Entrant, Labelled, Labeller, Precision, Selection, Study, analyze, choose, classes,
    merge_proofs, prove, select, solve, split_proof, symmetries,
};
use loshu_cli::{Call, Reply, Settings};
use loshu_limits::Watch;
use loshu_rules::{AnyGame, Error, Record, Symmetry};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use self_cell::self_cell;

use crate::answers::{Converter, Parts};
use crate::command::Options;
use crate::exception;
use crate::numbers::Numbers;
use crate::waiting::wait_for;

self_cell!(
    struct Kept {
        owner: AnyGame,
        #[covariant]
        dependent: Labeller,
    }
);

/// The rows of some boards, and the number that errors give the first.
type Rows<'a> = (&'a [u8], usize);
/// A board if there is one, and moves.
type Typed = (Option<String>, String);

/// The engines of one game.
#[pyclass(frozen, module = "loshu._native")]
pub struct Engine {
    kept: Kept,
    settings: Settings,
}

fn symmetry(name: &str) -> PyResult<Symmetry> {
    match name {
        "none" => Ok(Symmetry::None),
        "board" => Ok(Symmetry::Board),
        "full" => Ok(Symmetry::Full),
        _ => Err(PyValueError::new_err(format!("symmetry must be 'none', 'board' or 'full', not {name:?}"))),
    }
}

impl Engine {
    fn labeller(&self) -> &Labeller<'_> {
        self.kept.borrow_dependent()
    }

    fn watch<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Watch) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let deadline = self.settings.time().map(|time| Instant::now() + time);
        wait_for(py, |caller| work(&Watch { deadline, cancel: Some(caller.cancel), progress: None }))
    }

    fn on_boards<T: Send>(
        &self,
        py: Python,
        (boards, first_row): Rows,
        work: impl FnOnce(&Encoding, Boards, &Watch) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.watch(py, |watch| {
            let encoding = self.labeller().encoding()?;
            work(&encoding, Boards { cells: bytemuck::cast_slice(boards), first_row }, watch)
        })
    }

    fn on_position<T: Send>(
        &self,
        py: Python,
        (board, moves): Typed,
        work: impl FnOnce(&Study, Record, &Watch) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.watch(py, |watch| {
            let study = self.labeller().study();
            work(study, study.reader().history(board.as_deref(), &moves)?, watch)
        })
    }
}

#[pymethods]
impl Engine {
    /// `rules` is the text of a rule file, to be used in place of the `game`'s own.
    #[new]
    fn new(py: Python, game: OsString, rules: Option<&str>, options: Options) -> PyResult<Self> {
        wait_for(py, |_| {
            let settings = Call { command: String::new(), arguments: vec![game], options }.settings()?;
            let game = rules.map_or_else(|| settings.game(), AnyGame::from_toml)?;
            Ok(Self { kept: Kept::try_new(game, |game| settings.study(game).map(Labeller::new))?, settings })
        })
    }

    /// The game as a rule file, unless `spec` is enough to build it anywhere.
    fn rules(&self, py: Python, spec: &str) -> PyResult<Option<String>> {
        let rules = AnyGame::from_spec(spec).is_err().then(|| self.kept.borrow_owner().to_toml());
        rules.transpose().map_err(|error| exception(py, &error))
    }

    fn cells(&self) -> Vec<String> {
        self.kept.borrow_owner().cell_names().to_vec()
    }

    /// The extent of each axis, the outermost first, and each cell's place among all of those sites.
    fn geometry(&self) -> (Vec<usize>, Vec<usize>) {
        let game = self.kept.borrow_owner();
        let cells = 0..game.cell_count();
        match game.grid() {
            Some(grid) => {
                (grid.sizes().iter().rev().copied().collect(), cells.map(|cell| grid.site(cell)).collect())
            }
            None => (vec![cells.len()], cells.collect()),
        }
    }

    fn actions(&self, py: Python) -> PyResult<Vec<String>> {
        Ok(self.labeller().encoding().map_err(|error| exception(py, &error))?.action_names())
    }

    fn has_table(&self) -> bool {
        self.labeller().has_table()
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        position: Typed,
        of_moves: bool,
        exact: bool,
    ) -> PyResult<Parts<'py>> {
        let precision = if exact { Precision::Exact } else { Precision::PliesIfCheap };
        let reply = self.on_position(py, position, |study, record, watch| match of_moves {
            true => Ok(Reply::of(&analyze(study, &record.end, precision, watch)?)),
            false => Ok(Reply::of(&solve(study, &record.end, precision, watch)?)),
        })?;
        Converter::new(py)?.reply(reply)
    }

    fn choose<'py>(&self, py: Python<'py>, position: Typed, player: &str, seed: u64) -> PyResult<Parts<'py>> {
        let reply = self.on_position(py, position, |study, record, watch| {
            let mut player = Entrant::load(study, player, &Default::default())?;
            Ok(Reply::of(&choose(study, &record, &mut player, seed, watch)?))
        })?;
        Converter::new(py)?.reply(reply)
    }

    /// The moves to each part of a proof.
    fn split(&self, py: Python, position: Typed, plies: usize) -> PyResult<Vec<String>> {
        let parts =
            self.on_position(py, position, |study, record, _| split_proof(study, &record.end, plies))?;
        Ok(parts.iter().map(|moves| moves.join(" ")).collect())
    }

    fn prove_part(&self, py: Python, position: Typed, moves: &str, output: PathBuf) -> PyResult<()> {
        self.on_position(py, position, |study, record, watch| {
            let part = study.reader().record(Some(record.end), moves)?.end;
            let stopped = || Error::declined(format!("the time ran out on the part after `{moves}`"));
            prove(study, &part, Some(&output), watch)?.proof.map(drop).ok_or_else(stopped)
        })
    }

    fn merge<'py>(
        &self,
        py: Python<'py>,
        position: Typed,
        parts: Vec<PathBuf>,
        output: Option<PathBuf>,
    ) -> PyResult<Parts<'py>> {
        let reply = self.on_position(py, position, |study, record, watch| {
            Ok(Reply::of(&merge_proofs(study, &record.end, &parts, output.as_deref(), watch)?))
        })?;
        Converter::new(py)?.reply(reply)
    }

    /// The results and the plies of `moves`, `winners` or `positions`, as 32-bit floats.
    fn label(&self, py: Python, boards: Rows, labelled: &str, exact: bool) -> PyResult<[Numbers; 2]> {
        let labelled = match labelled {
            "moves" => Labelled::Moves,
            "winners" => Labelled::Winners,
            _ => Labelled::Positions,
        };
        let precision = if exact { Precision::Exact } else { Precision::Result };
        let labels = self
            .on_boards(py, boards, |_, all, watch| self.labeller().label(all, labelled, precision, watch))?;
        Ok([labels.results.into(), labels.plies.into()])
    }

    fn turns(&self, py: Python, boards: Rows) -> PyResult<Numbers> {
        self.on_boards(py, boards, |encoding, all, watch| encoding.turns(all, watch)).map(Numbers::from)
    }

    fn legal(&self, py: Python, boards: Rows) -> PyResult<Numbers> {
        self.on_boards(py, boards, |encoding, all, watch| encoding.legal(all, watch)).map(Numbers::from)
    }

    fn classes(&self, py: Python, boards: Rows, kind: &str) -> PyResult<Numbers> {
        let kind = symmetry(kind)?;
        self.on_boards(py, boards, |encoding, all, watch| classes(encoding, all, kind, watch))
            .map(Numbers::from)
    }

    fn symmetries(&self, py: Python, kind: &str) -> PyResult<Vec<[Vec<usize>; 2]>> {
        let kind = symmetry(kind)?;
        self.watch(py, |watch| symmetries(&self.labeller().encoding()?, kind, watch))
    }

    /// The boards of a selection, given a sample's size and seed, and the first and last ply.
    fn select(
        &self,
        py: Python,
        sample: (Option<usize>, u64),
        plies: (usize, Option<usize>),
        kind: &str,
        finished: bool,
    ) -> PyResult<Numbers> {
        let ((sample, seed), (min_ply, max_ply)) = (sample, plies);
        let selection = Selection { sample, symmetry: symmetry(kind)?, min_ply, max_ply, finished, seed };
        let boards = self.watch(py, |watch| {
            let encoding = self.labeller().encoding()?;
            select(&encoding, &self.settings.setup(), &selection, watch)
        })?;
        Ok(boards.into())
    }
}
