//! The two players, and how a game between them ends.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::Serialize;

use crate::Error;

/// One of the two players, named by their mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub enum Player {
    /// Crosses, who move first unless the rules say otherwise.
    X,
    /// Noughts.
    O,
}

impl Player {
    /// X, then O.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other player.
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// Who is to move `plies` moves after this player was.
    #[inline]
    pub fn after(self, plies: usize) -> Self {
        if plies.is_multiple_of(2) { self } else { self.opponent() }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::X { "X" } else { "O" })
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim() {
            "X" | "x" => Ok(Self::X),
            "O" | "o" => Ok(Self::O),
            _ => Err(Error::new("a player is X or O")),
        }
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Won(Player),
    /// Neither player won.
    Draw,
}

impl Outcome {
    /// Who won, if anyone did.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Won(player) => Some(player),
            Self::Draw => None,
        }
    }
}

/// A value for each player, indexed by [`Player`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerPlayer<T>([T; 2]);

impl<T> PerPlayer<T> {
    /// Calls `value` for X, then for O.
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Player) -> T) -> Self {
        Self([value(Player::X), value(Player::O)])
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}
