//! The `loshu` program, run as users run it.

mod batches;
mod docs;
mod harness;
mod pictures;
mod proofs;
mod solving;
mod symmetry;
mod tables;
