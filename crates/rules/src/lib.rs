//! What a game is: its rules as data, how they are written, and how people write its positions.
//!
//! ```
//! use loshu_rules::{AnyGame, Game, Outcome, Player, Reader, Setup};
//!
//! let game = AnyGame::load("tictactoe")?;
//! let situation = Reader::new(&game, &Setup::default())?.moves("a1 b1 a2 b2 a3")?;
//! assert_eq!(game.outcome(&situation.position), Some(Outcome::Won(Player::X)));
//! # Ok::<(), loshu_rules::Error>(())
//! ```

mod any_game;
mod board;
mod by_outcome;
mod cells;
mod error;
mod game;
mod grid;
mod group_search;
mod legality;
mod likeness;
mod notation;
mod output;
mod pieces;
mod placement;
mod player;
mod position;
mod source;
mod stacking;
mod symmetry;
mod text;

pub use any_game::{AnyGame, AnyPosition, Move};
pub use board::{Board, Piece};
pub use by_outcome::ByOutcome;
pub use cells::{Cell, CellSet, MAX_CELLS};
pub use error::{Error, ErrorKind};
pub use game::Game;
pub use grid::Grid;
pub use likeness::{Difference, Disguise};
pub use notation::{
    CellOrder, CsvRow, MoveNames, Notation, Reader, Reading, Record, Seating, Setup, Situation, csv_rows,
};
pub use output::{check_writable, unwritable, write_atomically};
pub use pieces::{Folding, MAX_STRIP, Marks, PieceGame, PiecePosition};
pub use placement::{Goal, Layout, Placement};
pub use player::{Outcome, PerPlayer, Player};
pub use position::Position;
pub use source::{BASES, Entry, MAX_LINES, MODIFIERS};
pub use symmetry::Symmetry;
pub use text::{Input, grouped, listed, plural, printable, unreadable};
