//! Players that learn: [`Menace`] from wins and losses, and with the feature `network` a neural valuation from
//! exact values.
//!
//! ```
//! use loshu_learn::{Beads, Menace};
//! use loshu_play::{Arena, Random, Seat};
//! use loshu_rules::{AnyGame, Reader, Setup};
//! use loshu_search::{AnySolver, Resources};
//!
//! let game = AnyGame::load("tictactoe")?;
//! let (reader, solver) = (Reader::new(&game, &Setup::default())?, AnySolver::new(&game, &Resources::default()));
//! let arena = Arena::new(&reader, &solver);
//! let mut menace = Menace::new(&arena, Seat::X, Beads::default())?;
//! assert_eq!(menace.boxes().len(), 304);
//! menace.train(&arena, &mut Random, 220, &mut fastrand::Rng::with_seed(0))?;
//! # Ok::<(), loshu_rules::Error>(())
//! ```

mod file;
mod menace;
#[cfg(feature = "network")]
mod network;

pub use menace::{Beads, Colour, MAX_BOXES, Matchbox, Menace};
#[cfg(feature = "network")]
pub use network::{Accuracy, Epoch, Network, NetworkOptions, Training};
