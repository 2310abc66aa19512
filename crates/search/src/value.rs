//! What the search has found out about a position, in the players' terms.

use std::fmt;

use loshu_rules::plural;

use crate::score::{Bounds, Scale, Score};

/// How a game ends for one player. The order is from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The other player wins.
    Loss,
    /// Neither wins.
    Draw,
    /// This player wins.
    Win,
}

impl Verdict {
    fn of(score: Score) -> Self {
        match score {
            ..0 => Self::Loss,
            0 => Self::Draw,
            1.. => Self::Win,
        }
    }
}

/// What is known of best play from a position, for the player to move. A stopped search knows less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub(crate) bounds: Bounds,
    pub(crate) scale: Scale,
    pub(crate) ply: u32,
}

impl Value {
    /// The result, if it is known.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.worst().0 == self.best().0).then_some(self.best().0)
    }

    /// How many more plies are played when the winner hurries and the loser delays, if that is known.
    /// A draw has none.
    pub fn plies(&self) -> Option<usize> {
        self.best().1.filter(|_| self.bounds.is_exact())
    }

    /// Whether the result is known, and the plies too unless it is a draw.
    pub fn is_exact(&self) -> bool {
        self.bounds.is_exact()
    }

    /// The worst that has not been ruled out, with its plies unless it is a draw.
    pub fn worst(&self) -> (Verdict, Option<usize>) {
        self.ending(self.bounds.at_least)
    }

    /// The best that has not been ruled out, with its plies unless it is a draw.
    pub fn best(&self) -> (Verdict, Option<usize>) {
        self.ending(self.bounds.at_most)
    }

    fn ending(&self, score: Score) -> (Verdict, Option<usize>) {
        (Verdict::of(score), (score != 0).then(|| (self.scale.end(score) - self.ply) as usize))
    }

    /// The worth of the move that led here, for the player who made it and counting that move.
    pub(crate) fn before_move(self) -> Self {
        Self { bounds: self.bounds.flipped(), ply: self.ply - 1, ..self }
    }
}

/// As in "a win in 7 plies", or "between a draw and a win in 9 plies".
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ending = |(verdict, plies): (Verdict, Option<usize>)| {
            let noun = ["loss", "draw", "win"][verdict as usize];
            plies
                .map_or(format!("a {noun}"), |plies| format!("a {noun} in {}", plural(plies, "ply", "plies")))
        };
        if self.is_exact() {
            f.write_str(&ending(self.best()))
        } else {
            write!(f, "between {} and {}", ending(self.worst()), ending(self.best()))
        }
    }
}
