//! Something for each way in which a game can end.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{Outcome, Player};

/// A count, a chance or the like for each way in which a game can end, indexed by [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByOutcome<T> {
    /// Where X wins.
    #[serde(rename = "X")]
    pub x: T,
    /// Where O wins.
    #[serde(rename = "O")]
    pub o: T,
    /// Where neither does.
    pub draw: T,
}

impl<T> ByOutcome<T> {
    /// Calls `value` for X's win, O's win and the draw.
    pub fn from_fn(value: impl FnMut(Outcome) -> T) -> Self {
        ByOutcome { x: Outcome::Won(Player::X), o: Outcome::Won(Player::O), draw: Outcome::Draw }.map(value)
    }

    /// Changes each of the three.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByOutcome<U> {
        ByOutcome { x: change(self.x), o: change(self.o), draw: change(self.draw) }
    }

    /// The wins, draws and losses of `player`.
    pub fn for_player(&self, player: Player) -> [&T; 3] {
        [&self[Outcome::Won(player)], &self.draw, &self[Outcome::Won(player.opponent())]]
    }

    /// The sum of the three.
    pub fn total(&self) -> T
    where
        T: for<'a> Sum<&'a T>,
    {
        [&self.x, &self.o, &self.draw].into_iter().sum()
    }
}

impl<T> Index<Outcome> for ByOutcome<T> {
    type Output = T;

    fn index(&self, outcome: Outcome) -> &T {
        match outcome {
            Outcome::Won(Player::X) => &self.x,
            Outcome::Won(Player::O) => &self.o,
            Outcome::Draw => &self.draw,
        }
    }
}

impl<T> IndexMut<Outcome> for ByOutcome<T> {
    fn index_mut(&mut self, outcome: Outcome) -> &mut T {
        match outcome {
            Outcome::Won(Player::X) => &mut self.x,
            Outcome::Won(Player::O) => &mut self.o,
            Outcome::Draw => &mut self.draw,
        }
    }
}

impl<T: Add<Output = T>> Add for ByOutcome<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, o: self.o + other.o, draw: self.draw + other.draw }
    }
}

impl<T: Add<Output = T> + Default> Sum for ByOutcome<T> {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

impl<T: for<'a> AddAssign<&'a T>> AddAssign<&Self> for ByOutcome<T> {
    fn add_assign(&mut self, other: &Self) {
        self.x += &other.x;
        self.o += &other.o;
        self.draw += &other.draw;
    }
}
