//! Each question about players, against a plain walk of the whole tree on random small games.

mod estimates;
mod questions;
mod rules;
mod strategies;
mod support;
