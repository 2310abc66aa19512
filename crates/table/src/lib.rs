//! All positions of a game at once: how many there are, and the value of each.
//!
//! ```
//! use loshu_rules::AnyGame;
//! use loshu_table::{Counting, Resources, Watch};
//!
//! let game = AnyGame::load("tictactoe")?;
//! let census = Counting::default().run(&game, &Resources::default(), &Watch::default())?;
//! assert_eq!(census.positions(), 5478);
//! # Ok::<(), loshu_rules::Error>(())
//! ```
//!
//! The *dense* engine gives each board of a small placement game one bit, and moves 512 of them at a time.
//! The *hashed* engine lists positions one by one, and serves every game.

mod boards;
mod build;
mod census;
mod count;
mod dense;
mod export;
mod file;
mod hashed;
mod header;
mod listed;
mod sums;
mod table;
mod values;
mod work;

pub use boards::Listing;
pub use build::{Building, Built, outcomes};
pub use census::{Census, PlyCount, Tree};
pub use count::Counting;
pub use file::FORMAT_VERSION;
pub use loshu_limits::{Resources, Watch};
pub use loshu_rules::ByOutcome;
pub use table::{Summary, Table};
pub use values::Values;
pub use work::size;
