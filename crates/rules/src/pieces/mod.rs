//! Games whose marks are shared, move or vanish. Each is one file that implements [`Rules`].

mod folding;
mod l_game;
mod notakto;
mod sliding;
mod treblecross;
mod vanishing;
mod wild;

use std::fmt::Debug;
use std::sync::Arc;

pub use folding::Folding;
pub(crate) use l_game::LGame;
use loshu_group::{Hypergraph, Permutation};
pub(crate) use notakto::Notakto;
pub(crate) use sliding::Sliding;
pub use treblecross::MAX_STRIP;
pub(crate) use treblecross::Treblecross;
pub(crate) use vanishing::Vanishing;
pub(crate) use wild::Wild;

use crate::source::Modifier;
use crate::{Board, Cell, Error, Game, Layout, Move, Outcome, Piece, Placement, Player};

/// What the players put on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// Their own marks, which stay.
    Own,
    /// Either mark.
    Wild,
    /// Both players mark X.
    Crosses,
    /// Their own marks, which vanish in the order in which they came.
    Vanishing,
    /// Their own marks, which slide once all are down.
    Sliding,
    /// An L each, and two neutral pieces.
    Ls,
}

impl Marks {
    /// Whether a mark on the board belongs to neither player.
    pub fn are_shared(self) -> bool {
        matches!(self, Self::Wild | Self::Crosses)
    }

    /// Whether such a piece is ever on the board.
    fn include(self, piece: Piece) -> bool {
        match piece {
            Piece::Mark(Player::O) if self == Self::Crosses => false,
            Piece::Mark(_) => self != Self::Vanishing,
            Piece::Aged(..) => self == Self::Vanishing,
            Piece::Neutral => self == Self::Ls,
        }
    }

    /// Refuses a board of another size or with pieces of another game, which only a program can give.
    pub(crate) fn check(self, board: &Board, cells: usize) -> Result<(), Error> {
        let reason = match board.iter().flatten().find(|&piece| !self.include(piece)) {
            Some(piece) => format!("the game has no piece {piece}"),
            None if board.iter().len() != cells => {
                format!("the game has {}", crate::plural(cells, "cell", "cells"))
            }
            None => return Ok(()),
        };
        Err(crate::legality::impossible(reason))
    }

    pub(crate) fn loop_back(self) -> bool {
        matches!(self, Self::Vanishing | Self::Sliding | Self::Ls)
    }
}

/// A position that can arise in its [`PieceGame`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PiecePosition {
    board: Board,
    to_move: Player,
    outcome: Option<Outcome>,
}

impl PiecePosition {
    /// What is on each cell.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The image under `symmetry`, which must be one of the game's.
    pub fn permuted(&self, symmetry: &Permutation) -> Self {
        Self { board: self.board.permuted(symmetry), ..*self }
    }

    fn unfinished(board: Board, to_move: Player) -> Self {
        Self { board, to_move, outcome: None }
    }

    /// The board with `piece` put on `cell`.
    fn board_with(&self, cell: Cell, piece: Piece) -> Board {
        let mut board = self.board.clone();
        board.set(cell, Some(piece));
        board
    }
}

/// What sets one piece game apart.
pub(crate) trait Rules: Debug + Send + Sync {
    fn marks(&self) -> Marks;

    fn description(&self) -> String;

    /// The placement game that has the same cells, lines and gravity.
    fn base(&self) -> Option<&Placement>;

    fn lines(&self, player: Player) -> Vec<Vec<Cell>> {
        self.base().map(|base| base.line_lists(player)).unwrap_or_default()
    }

    /// A structure whose symmetries are those of the rules.
    fn hypergraph(&self) -> Hypergraph;

    fn start(&self) -> PiecePosition;

    /// The moves of a position that is not finished.
    fn moves(&self, position: &PiecePosition) -> Vec<Move>;

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition;

    /// The position that `board` shows, or why there is none. It holds only pieces of this game. Where the
    /// board does not tell whose turn it is, it is that of `to_move`.
    fn arise(&self, board: Board, to_move: Player) -> Result<PiecePosition, String>;

    /// The modifier that makes this game out of its base, if one does.
    fn modifier(&self) -> Option<Modifier> {
        None
    }

    /// If the game is several separate boards that are alike, one of those.
    fn part(&self) -> Option<&Placement> {
        None
    }

    /// See [`PieceGame::simplified`].
    fn simplify(&self, _position: &mut PiecePosition) {}

    /// See [`PieceGame::heaps`].
    fn heaps(&self, _position: &PiecePosition) -> Option<Vec<usize>> {
        None
    }

    /// See [`PieceGame::heap_options`].
    fn heap_options(&self, _heap: usize) -> Vec<[usize; 2]> {
        Vec::new()
    }
}

/// A game whose marks are shared, move or vanish. Endless play is a draw.
#[derive(Clone, Debug)]
pub struct PieceGame {
    pub(crate) name: String,
    pub(crate) layout: Layout,
    pub(crate) cell_names: Vec<String>,
    pub(crate) rules: Arc<dyn Rules>,
}

impl PieceGame {
    /// The spec, or the name that a rule file gives.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules in a sentence or two.
    pub fn description(&self) -> String {
        self.rules.description()
    }

    /// How the cells are arranged.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Each cell's name.
    pub fn cell_names(&self) -> &[String] {
        &self.cell_names
    }

    /// The placement game that has the same cells, lines and gravity, if there is one.
    pub fn base(&self) -> Option<&Placement> {
        self.rules.base()
    }

    /// The sets of cells that count as a line for `player`.
    pub fn lines(&self, player: Player) -> Vec<Vec<Cell>> {
        self.rules.lines(player)
    }

    /// What the players put on the board.
    pub fn marks(&self) -> Marks {
        self.rules.marks()
    }

    /// Whether a position can come back, so that play may never end.
    pub fn loops(&self) -> bool {
        self.marks().loop_back()
    }

    /// A position that plays like this one, ply for ply, with what no longer matters wiped out. It need not
    /// be one that can arise, and its moves may have other cells.
    pub fn simplified(&self, mut position: PiecePosition) -> PiecePosition {
        self.rules.simplify(&mut position);
        position
    }

    /// Where the two players' places are interchangeable at any time, the position as its mover sees it:
    /// with X to move. Otherwise the position itself.
    pub fn seen_by_mover(&self, position: PiecePosition) -> PiecePosition {
        if self.marks() != Marks::Ls || position.to_move == Player::X {
            return position;
        }
        let outcome = position.outcome.map(|_| Outcome::Won(Player::O));
        PiecePosition { board: position.board.with_marks_swapped(), to_move: Player::X, outcome }
    }

    /// If the position is a sum of impartial games in which whoever cannot move loses, their sizes.
    ///
    /// Such a sum leaves out the moves that lose at once, and there is none while a move wins at once.
    pub fn heaps(&self, position: &PiecePosition) -> Option<Vec<usize>> {
        self.rules.heaps(position)
    }

    /// For each move in one of [`PieceGame::heaps`], the two heaps that it leaves.
    pub fn heap_options(&self, heap: usize) -> Vec<[usize; 2]> {
        self.rules.heap_options(heap)
    }

    pub(crate) fn arise(&self, board: Board, to_move: Player) -> Result<PiecePosition, Error> {
        self.marks().check(&board, self.cell_names().len())?;
        self.rules.arise(board, to_move).map_err(crate::legality::impossible)
    }
}

impl Game for PieceGame {
    type Position = PiecePosition;
    type Move = Move;

    fn start(&self) -> PiecePosition {
        self.rules.start()
    }

    fn to_move(&self, position: &PiecePosition) -> Player {
        position.to_move
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        if position.outcome.is_some() { Vec::new() } else { self.rules.moves(position) }
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        self.rules.play(position, choice)
    }

    fn outcome(&self, position: &PiecePosition) -> Option<Outcome> {
        position.outcome
    }
}

/// The cell of a move in a game where every move has one.
fn target(choice: Move) -> Cell {
    choice.cell().expect("the move is one of this game")
}

/// Whether the mark on `cell` is part of a line of such marks.
fn is_in_line(base: &Placement, board: &Board, cell: Cell) -> bool {
    let mark = |cell| board.get(cell).and_then(Piece::mark);
    mark(cell).is_some_and(|own| {
        base.lines_through(own, cell).any(|line| line.iter().all(|other| mark(other) == Some(own)))
    })
}

/// The outcome of a line that `mover` completes.
fn line_outcome(lines_help: bool, mover: Player) -> Outcome {
    Outcome::Won(if lines_help { mover } else { mover.opponent() })
}

/// "wins" or "loses", for a description.
fn line_verb(lines_help: bool) -> &'static str {
    if lines_help { "wins" } else { "loses" }
}

/// Whether taking the mark off one of `cells` leaves no line among them.
fn one_move_made_all_lines(
    board: &Board,
    cells: impl Iterator<Item = Cell>,
    has_line: impl Fn(&Board) -> bool,
) -> bool {
    cells.filter(|&cell| board.get(cell).is_some()).any(|cell| {
        let mut before = board.clone();
        before.set(cell, None);
        !has_line(&before)
    })
}

const ENDED_BEFORE: &str = "no one move is in all of the lines, so play had already ended";
