//! The thing whose symmetries are asked about.

use loshu_draw::{BoardScene, Overlay, Scene, Tone};
use loshu_group::Group;
use loshu_limits::Watch;
use loshu_rules::{AnyGame, Board, Cell, Error, Game, Layout, Marks, Reader, Setup, Situation, Symmetry};

use super::naming::Geometry;
use super::{objects, searched};

/// Cells and a group that moves them: those of a game, of a position, or of an object such as a necklace.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(super) name: String,
    pub(super) is_position: bool,
    pub(super) layout: Layout,
    pub(super) geometry: Geometry,
    pub(super) cells: Vec<String>,
    pub(super) group: Group,
    /// What is there already, in the user's marks.
    pub(super) stones: Board,
    /// What the players put down. An object has no players.
    pub(super) marks: Option<Marks>,
}

/// What [`Subject::load`] may be told beside the spec.
#[derive(Clone, Copy, Debug, Default)]
pub struct SubjectOptions<'a> {
    /// For `group:N`, permutations in cycle notation: `(1,2,3),(1,2)`.
    pub generators: Option<&'a str>,
    /// A board whose stones the symmetries must keep.
    pub board: Option<&'a str>,
    /// Moves whose stones the symmetries must keep.
    pub moves: Option<&'a str>,
    /// How to read the board and the moves.
    pub setup: Setup,
}

impl Subject {
    /// The game or object that a spec describes. It may open a rule file.
    ///
    /// The objects are `necklace:N`, `bracelet:N`, `graph:N`, `hypercube:D` and `group:N`.
    pub fn load(
        spec: &str,
        symmetry: Symmetry,
        options: &SubjectOptions,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let has_position = options.board.is_some() || options.moves.is_some();
        if let Some(mut object) = objects::load(spec, options.generators)? {
            if has_position {
                return Err(Error::new(format!("{} is not a game, so it has no positions", object.name)));
            }
            if symmetry == Symmetry::None {
                object.group = Group::trivial(object.cells.len());
            }
            return Ok(object);
        }
        let game = AnyGame::load(spec).map_err(|error| objects::suggest(error, spec))?;
        let reader = Reader::new(&game, &options.setup)?;
        let read = || reader.read(options.board, options.moves.unwrap_or_default())?.situation();
        Self::of_game(&game, has_position.then(read).transpose()?.as_ref(), symmetry, watch)
    }

    /// A game, with the symmetries that keep its rules and the stones of any position.
    pub fn of_game(
        game: &AnyGame,
        situation: Option<&Situation>,
        symmetry: Symmetry,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let stones = match (situation, game.base()) {
            (Some(situation), _) => situation.board(game),
            (None, Some(_)) => game.board(&game.start()),
            (None, None) => Board::empty(game.cell_count()),
        };
        let (rules, kept) = (game.clone(), stones.clone());
        let group = searched(watch, move || rules.group_keeping(symmetry, &kept))?;
        Ok(Self {
            name: game.name().to_owned(),
            is_position: situation.is_some(),
            layout: game.layout().clone(),
            geometry: Geometry::of(game),
            cells: game.cell_names().to_vec(),
            group,
            stones,
            marks: Some(game.marks()),
        })
    }

    /// The most boards that a gallery draws.
    pub fn gallery_size(&self) -> usize {
        const MAX_CELLS: usize = 30_000;
        MAX_CELLS.div_ceil(self.cells.len().max(1))
    }

    /// What a sentence about it starts with.
    pub(super) fn title(&self) -> String {
        if self.is_position { format!("This position of {}", self.name) } else { self.name.clone() }
    }

    pub(super) fn names_of(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.cells[cell].clone()).collect()
    }

    pub(super) fn has_stones(&self) -> bool {
        self.stones.iter().any(|piece| piece.is_some())
    }

    /// The cells with some pieces on them.
    pub(super) fn scene(&self, board: &Board) -> BoardScene {
        BoardScene::on(&self.layout, &self.cells, board)
    }

    /// The cells with something written on each.
    pub(super) fn noted(&self, note: impl Fn(Cell) -> String) -> BoardScene {
        let mut scene = self.scene(&Board::empty(self.cells.len())).unlabelled();
        (0..self.cells.len()).for_each(|cell| scene.note(cell, note(cell), Tone::Plain));
        scene
    }

    /// A board with more drawn on it, and as a ring if it is one.
    pub(super) fn diagram(&self, board: BoardScene, overlay: Overlay) -> Scene {
        Scene::Diagram(board, Overlay { is_ring: matches!(self.geometry, Geometry::Ring), ..overlay })
    }

    /// The stones that are there already, if there are any.
    pub(super) fn stones_scene(&self) -> Scene {
        if self.has_stones() { self.scene(&self.stones).into() } else { Scene::EMPTY }
    }
}
