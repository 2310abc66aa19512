//! The ways in which rules are written: specs, TOML rule files and `.pg` files.
//!
//! Each reader fills in a [`Draft`](draft::Draft), which alone knows what modifiers mean and builds the game.

mod draft;
mod families;
mod lines;
mod modifier;
mod pg;
mod piece_games;
mod spec;
mod toml_reader;
mod toml_writer;

pub use families::BASES;
pub use lines::MAX_LINES;
pub use modifier::MODIFIERS;
pub(crate) use modifier::Modifier;

/// One row in the list of what is built in.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Entry {
    /// How it is written in a spec.
    pub spec: &'static str,
    /// What it means.
    pub meaning: &'static str,
}
