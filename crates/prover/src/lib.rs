//! Finds proofs: by proof-number search where any empty cell may be taken and the first line wins, and from
//! the values of the alpha-beta search in every other game.
//!
//! ```
//! use loshu_limits::{Resources, Watch};
//! use loshu_rules::{AnyGame, Reader, Setup};
//!
//! let game = AnyGame::load("mnk:5,5,4")?;
//! let start = Reader::new(&game, &Setup::default())?.moves("")?;
//! let (resources, watch) = (Resources::default(), Watch::default());
//! let proof = loshu_prover::prove(&game, &start, None, &resources, &watch)?.proof.expect("nothing stopped it");
//! assert_eq!(proof.claim.winner, None);
//! loshu_proof::check(&proof, &resources, &watch)?;
//! # Ok::<(), loshu_rules::Error>(())
//! ```
//!
//! The search derives each of its conclusions by the checker's own rules. So a fault in it, or two positions
//! with one hash, can cost time but cannot change a result.

mod engine;
mod inquiry;
pub mod instinct;
mod prover;
mod proving;
mod shortcuts;

pub use engine::MAX_JOURNAL_BYTES;
pub use prover::Prover;
pub use proving::{Attempt, prove};
