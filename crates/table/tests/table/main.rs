//! Counts and tables, through the public interface.

mod counts;
mod tables;
