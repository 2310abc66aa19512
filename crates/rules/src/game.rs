//! The plain interface that every game has.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Outcome, Player};

/// A game for two players with no chance and nothing hidden.
///
/// It is written to be obviously right, not fast: the engines are tested against it.
pub trait Game {
    /// All that the rest of the game depends on, whose turn it is included.
    type Position: Clone + Eq + Hash + Debug;
    /// One player's turn.
    type Move: Copy + Eq + Debug;

    /// The position before anyone has moved.
    fn start(&self) -> Self::Position;

    /// Whose turn it is, or would be if the game had not ended.
    fn to_move(&self, position: &Self::Position) -> Player;

    /// The legal moves, always in the same order. There are none exactly when there is an outcome.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// The position after `choice`, which must be one of [`Game::moves`].
    fn play(&self, position: &Self::Position, choice: Self::Move) -> Self::Position;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;
}
