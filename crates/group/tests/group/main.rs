//! The crate against brute force and published figures.

mod brute;
mod groups;
mod hypergraphs;
mod notation;
