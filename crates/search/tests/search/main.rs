//! The search, through its public interface.

mod against_minimax;
mod known_values;
mod piece_games;
mod whole_boards;
