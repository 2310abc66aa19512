//! From one position of a game to its value.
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
//! alpha-beta loop answers them for every placement game; what it knows about the rules comes from a *model*.
//! An [`AnySolver`] also serves the games whose marks are shared, move or vanish.

mod alpha_beta;
mod any_solver;
mod board;
mod engine;
mod graph;
mod models;
mod pieces;
mod quest;
mod retrograde;
mod score;
mod solution;
mod solver;
mod table;
mod team;
mod value;

pub use any_solver::AnySolver;
pub use graph::PositionGraph;
pub use loshu_limits::{Cpu, Resources, Watch};
#[doc(hidden)]
pub use models::{ORDER_WEIGHTS, OrderWeights};
pub use retrograde::retrograde;
pub use solution::{Analysis, Precision, Solution};
pub use solver::Solver;
pub use value::{Value, Verdict};
