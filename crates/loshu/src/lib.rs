//! Exact answers about tic-tac-toe and every game like it.
//!
//! Load a game, open a [`Study`] of it, and ask. Each command of the `loshu` program is a function here, and
//! its JSON fields are the fields of the answer.
//!
//! ```
//! use loshu::{AnyGame, Finding, Precision, Study, Watch};
//!
//! let game = AnyGame::load("connect4")?;
//! let study = Study::of(&game);
//! let position = study.reader().moves("4455")?;
//! let solved = loshu::solve(&study, &position, Precision::Exact, &Watch::default())?;
//! assert_eq!((solved.result, solved.plies), (Finding::Win, Some(3)));
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! The modules are the engines underneath, for those who want positions and values with no text between.

pub use loshu_answers::*;
pub use loshu_draw as draw;
pub use loshu_group as group;
pub use loshu_learn as learn;
pub use loshu_limits::{Cpu, Resources, Watch};
pub use loshu_play as players;
pub use loshu_proof as proof;
pub use loshu_prover as prover;
pub use loshu_rules as rules;
pub use loshu_rules::{AnyGame, Error, ErrorKind, Game, Notation, Player, Setup, Situation, Symmetry};
pub use loshu_search as search;
pub use loshu_table as table;
