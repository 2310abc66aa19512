//! The `loshu` program, run as users run it.

mod batches;
mod docs;
mod harness;
mod outside_players;
mod pictures;
mod players;
mod proofs;
mod solving;
mod symmetry;
mod tables;
