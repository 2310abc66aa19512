//! The questions about proofs.

mod check;
mod outline;
mod player;
mod prove;
mod referral;

pub use check::{Checked, check};
pub(crate) use player::ProofPlayer;
pub use prove::{Proved, merge_proofs, prove, split_proof};
