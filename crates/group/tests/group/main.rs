//! The crate against brute force and published figures.

mod brute;
mod cycle_indices;
mod groups;
mod hypergraphs;
mod notation;
mod polya;
mod published;
