//! The `loshu` program, run as users run it.

mod batches;
mod docs;
#[cfg(unix)]
mod endings;
mod harness;
mod kinds;
mod limits;
mod outside_players;
mod pictures;
mod players;
mod proofs;
mod saved;
mod solving;
mod stopping;
mod symmetry;
mod tables;
