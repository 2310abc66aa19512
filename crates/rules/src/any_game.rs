//! Every kind of game behind one type.

use loshu_group::Permutation;

use crate::{
    Board, Cell, Game, Grid, Layout, Marks, Outcome, PerPlayer, Piece, PieceGame, PiecePosition, Placement,
    Player, Position,
};

/// Any game that a spec can describe. Get one from [`AnyGame::load`]; play it through [`Game`].
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one game to a question")]
pub enum AnyGame {
    /// Each player puts down their own marks, which stay. The tuned engines serve these.
    Placement(Placement),
    /// Marks are shared, move or vanish.
    Pieces(PieceGame),
}

/// A position of an [`AnyGame`]. Giving it to a game of the other kind panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnyPosition {
    /// Of a [`Placement`].
    Placement(Position),
    /// Of a [`PieceGame`].
    Pieces(PiecePosition),
}

/// One player's turn in an [`AnyGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Puts the one mark that the mover may use on a cell.
    Place(Cell),
    /// Puts a chosen mark on a cell.
    Wild(Cell, Player),
    /// Moves a mark from the first cell to the second.
    Slide(Cell, Cell),
    /// Lays the mover's L on the cells whose bits are set, then perhaps moves a neutral piece.
    L(u16, Option<[u8; 2]>),
}

impl Move {
    /// The one cell that gains a piece. An L covers several.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(cell) | Self::Wild(cell, _) | Self::Slide(_, cell) => Some(cell),
            Self::L(..) => None,
        }
    }
}

const OTHER_KIND: &str = "the position or move belongs to another kind of game";

impl AnyPosition {
    /// What is on `cell`, in the marks of the rules.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        match self {
            Self::Placement(position) => position.owner(cell).map(Piece::Mark),
            Self::Pieces(position) => position.board().get(cell),
        }
    }

    /// The position of a placement game.
    pub fn as_placement(&self) -> &Position {
        let Self::Placement(position) = self else { panic!("{OTHER_KIND}") };
        position
    }

    /// The position of a piece game.
    pub fn as_pieces(&self) -> &PiecePosition {
        let Self::Pieces(position) = self else { panic!("{OTHER_KIND}") };
        position
    }

    /// The image under `symmetry`, which must be one of the game's.
    pub fn permuted(&self, symmetry: &Permutation) -> Self {
        match self {
            Self::Placement(position) => Self::Placement(position.permuted(symmetry)),
            Self::Pieces(position) => Self::Pieces(position.permuted(symmetry)),
        }
    }
}

/// Calls the method of the same name on whichever kind of game this is.
macro_rules! either {
    ($any:expr, $game:ident => $call:expr) => {
        match $any {
            AnyGame::Placement($game) => $call,
            AnyGame::Pieces($game) => $call,
        }
    };
}

impl AnyGame {
    /// The game as a placement game, if it is one.
    pub fn placement(&self) -> Option<&Placement> {
        if let Self::Placement(game) = self { Some(game) } else { None }
    }

    /// The placement game that has the same cells, lines and gravity, if there is one.
    pub fn base(&self) -> Option<&Placement> {
        match self {
            Self::Placement(game) => Some(game),
            Self::Pieces(game) => game.base(),
        }
    }

    /// The spec, or the name that a rule file gives.
    pub fn name(&self) -> &str {
        either!(self, game => game.name())
    }

    /// The rules in a sentence or two.
    pub fn description(&self) -> String {
        either!(self, game => game.description())
    }

    /// How the cells are arranged.
    pub fn layout(&self) -> &Layout {
        either!(self, game => game.layout())
    }

    /// The board's geometry, if it has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.layout().grid()
    }

    /// Each cell's name.
    pub fn cell_names(&self) -> &[String] {
        either!(self, game => game.cell_names())
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.cell_names().len()
    }

    /// The sets of cells that count as a line for `player`.
    pub fn lines(&self, player: Player) -> Vec<Vec<Cell>> {
        match self {
            Self::Placement(game) => game.line_lists(player),
            Self::Pieces(game) => game.lines(player),
        }
    }

    /// The lines on which every cell shows one mark for which they count.
    pub fn completed_lines(&self, position: &AnyPosition) -> Vec<Vec<Cell>> {
        let board = self.board(position);
        let of = |mark| {
            let is_complete = |line: &Vec<Cell>| {
                line.iter().all(|&cell| board.get(cell).and_then(Piece::mark) == Some(mark))
            };
            self.lines(mark).into_iter().filter(is_complete).collect::<Vec<_>>()
        };
        Player::BOTH.map(of).concat()
    }

    /// Under gravity, the cells of each stack from the bottom up; otherwise nothing.
    pub fn stacks(&self) -> &[Vec<Cell>] {
        self.base().map_or(&[], Placement::stacks)
    }

    /// What the players put on the board.
    pub fn marks(&self) -> Marks {
        if let Self::Pieces(game) = self { game.marks() } else { Marks::Own }
    }

    /// Whether the rules let a position come back, so that play may never end.
    pub fn loops(&self) -> bool {
        self.marks().loop_back()
    }

    /// Who makes the first move.
    pub fn starter(&self) -> Player {
        self.base().map_or(Player::X, Placement::starter)
    }

    /// What is on each cell, in the marks of the rules.
    pub fn board(&self, position: &AnyPosition) -> Board {
        match position {
            AnyPosition::Placement(position) => {
                Board::of_marks(self.cell_count(), PerPlayer::from_fn(|mark| position.stones(mark)))
            }
            AnyPosition::Pieces(position) => position.board().clone(),
        }
    }

    /// Whether `choice` is one of [`Game::moves`].
    pub fn is_legal(&self, position: &AnyPosition, choice: Move) -> bool {
        match (self, position, choice) {
            (Self::Placement(game), AnyPosition::Placement(position), Move::Place(cell)) => {
                cell < game.cell_count() && game.outcome(position).is_none() && game.is_open(position, cell)
            }
            _ => self.moves(position).contains(&choice),
        }
    }
}

impl From<Placement> for AnyGame {
    fn from(game: Placement) -> Self {
        Self::Placement(game)
    }
}

impl Game for AnyGame {
    type Position = AnyPosition;
    type Move = Move;

    fn start(&self) -> AnyPosition {
        match self {
            Self::Placement(game) => AnyPosition::Placement(game.start()),
            Self::Pieces(game) => AnyPosition::Pieces(game.start()),
        }
    }

    fn to_move(&self, position: &AnyPosition) -> Player {
        match self {
            Self::Placement(game) => game.to_move(position.as_placement()),
            Self::Pieces(game) => game.to_move(position.as_pieces()),
        }
    }

    fn moves(&self, position: &AnyPosition) -> Vec<Move> {
        match self {
            Self::Placement(game) => {
                game.moves(position.as_placement()).into_iter().map(Move::Place).collect()
            }
            Self::Pieces(game) => game.moves(position.as_pieces()),
        }
    }

    fn play(&self, position: &AnyPosition, choice: Move) -> AnyPosition {
        match (self, choice) {
            (Self::Placement(game), Move::Place(cell)) => {
                AnyPosition::Placement(game.play(position.as_placement(), cell))
            }
            (Self::Placement(_), _) => panic!("{OTHER_KIND}"),
            (Self::Pieces(game), _) => AnyPosition::Pieces(game.play(position.as_pieces(), choice)),
        }
    }

    fn outcome(&self, position: &AnyPosition) -> Option<Outcome> {
        match self {
            Self::Placement(game) => game.outcome(position.as_placement()),
            Self::Pieces(game) => game.outcome(position.as_pieces()),
        }
    }
}
