//! The checker against plain minimax: it takes true proofs, and nothing makes it take a false one.

mod arguments;
mod files;
mod parts;
mod support;
mod written;
