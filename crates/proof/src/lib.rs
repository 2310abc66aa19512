//! Proofs of a game's result: their format, a checker, and a writer for any source of values.
//!
//! ```
//! use loshu_limits::{Resources, Watch};
//! use loshu_proof::{Claim, Worths, check, write};
//! use loshu_rules::{AnyGame, Reader, Setup};
//!
//! let game = AnyGame::load("tictactoe")?;
//! let situation = Reader::new(&game, &Setup::default())?.moves("")?;
//! let values = loshu_testkit::all_values(&game);
//! let mut source = Worths(|position: &_| Ok(values[position].winner.zip(values[position].plies)));
//! let (resources, watch) = (Resources::default(), Watch::default());
//! let proof = write(Claim::new(game, situation, None), &mut source, &resources, &watch)?;
//! check(&proof, &resources, &watch)?;
//! # Ok::<(), loshu_rules::Error>(())
//! ```
//!
//! To trust a proof, read the `check` module, and `claim` for what it says. Nothing else here can make a
//! false claim pass. `docs/proofs.md` defines the format, and says why each rule is sound.

mod allowance;
mod check;
mod claim;
mod file;
mod folding;
mod guide;
mod model;
mod parts;
mod text;
mod writer;

pub use allowance::{Allowance, MAX_STEPS};
pub use check::{
    Calculus, Kind, MAX_LEMMA_LINES, Pattern, Reply, check, check_mirror, check_steal, has_lemmas,
};
pub use claim::{Aim, Claim, VERSION};
pub use file::ProofFile;
pub use guide::{Advice, Closing, Guide};
pub use model::{Branch, Case, Cells, Half, Lemma, Link, Pair, Proof, Step, Target, Threat};
pub use parts::{MAX_PARTS, merge, split};
pub use writer::{Argument, Source, Worths, write};
