//! Rules and notations, through the public interface.

mod boards;
mod legality;
mod rule_files;
mod specs;
mod symmetry;
mod tables;
