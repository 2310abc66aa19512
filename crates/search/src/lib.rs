//! From one position of a placement game to its value.
//!
//! ```
//! use loshu_rules::{Game, Placement};
//! use loshu_search::{Precision, Resources, Solver, Verdict, Watch};
//!
//! let game = Placement::load("mnk:4,3,3")?;
//! let solver = Solver::new(&game, &Resources::default());
//! let solution = solver.solve(&game.start(), Precision::Exact, &Watch::default());
//! assert_eq!((solution.value.verdict(), solution.value.plies()), (Some(Verdict::Win), Some(7)));
//! # Ok::<(), loshu_rules::Error>(())
//! ```
//!
//! A [`Solver`] asks yes-or-no questions ("can the mover win by ply 20?") until the value is known. One
//! alpha-beta loop answers them for every game; what it knows about the rules comes from a *model*.

mod alpha_beta;
mod board;
mod engine;
mod models;
mod quest;
mod score;
mod solver;
mod table;
mod team;
mod value;

pub use loshu_limits::{Cpu, Resources, Watch};
pub use solver::{Analysis, Precision, Solution, Solver};
pub use value::{Value, Verdict};
