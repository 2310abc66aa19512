//! Values as numbers that the search can compare.
//!
//! A score is for the player to move. A draw is 0. A win scores 1 if the game ends on the last possible
//! ply, and one more for each ply sooner; a loss is the negative. So a score does not depend on where
//! the search began, and can be shared through the table as it is.

use loshu_rules::{Outcome, Placement, Player};

pub(crate) type Score = i32;

/// Beyond every real score.
pub(crate) const INFINITE: Score = 1000;

/// What is known of a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub at_least: Score,
    pub at_most: Score,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { at_least: -INFINITE, at_most: INFINITE };

    #[inline(always)]
    pub fn exactly(score: Score) -> Self {
        Self { at_least: score, at_most: score }
    }

    /// What the answer `score` to the question "at least `beta`?" has shown.
    #[inline(always)]
    pub fn from_answer(score: Score, beta: Score) -> Self {
        if score >= beta {
            Self { at_least: score, ..Self::UNKNOWN }
        } else {
            Self { at_most: score, ..Self::UNKNOWN }
        }
    }

    /// The answer to "at least `beta`?", if these bounds give one: a lower bound that reaches `beta`, or
    /// an upper bound below it.
    #[inline(always)]
    pub fn answer(self, beta: Score) -> Option<Score> {
        if self.at_least >= beta {
            Some(self.at_least)
        } else {
            (self.at_most < beta).then_some(self.at_most)
        }
    }

    /// Both pieces of knowledge together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { at_least: self.at_least.max(other.at_least), at_most: self.at_most.min(other.at_most) }
    }

    #[inline(always)]
    pub fn is_exact(self) -> bool {
        self.at_least == self.at_most
    }
}

/// The scores of one game's endings. Plies count from the start of the game, the first move being ply 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub last_ply: u32,
    /// The starter's score when no line decides the game.
    starter_tie: Score,
}

impl Scale {
    pub fn of(game: &Placement) -> Self {
        let starter_tie =
            game.tie().winner().map_or(0, |winner| if winner == game.starter() { 1 } else { -1 });
        Self { last_ply: game.max_plies() as u32, starter_tie }
    }

    /// The winner's score in a game that ends on ply `end`.
    #[inline(always)]
    pub fn win(self, end: u32) -> Score {
        self.last_ply as Score + 1 - end as Score
    }

    /// The ply on which a game with this score ends.
    #[inline(always)]
    pub fn end(self, score: Score) -> u32 {
        (self.last_ply + 1).saturating_sub(score.unsigned_abs().max(1))
    }

    /// The ply by which "at least `beta`?", asked after `ply` plies, is decided: one player must have won by then.
    #[inline(always)]
    pub fn deadline(self, ply: u32, beta: Score) -> u32 {
        self.end(if beta > self.tie(ply) { beta } else { 1 - beta })
    }

    /// The score when no line decides the game, for whoever moves after `ply` plies.
    #[inline(always)]
    pub fn tie(self, ply: u32) -> Score {
        if ply.is_multiple_of(2) { self.starter_tie } else { -self.starter_tie }
    }

    /// The bounds after `ply` plies, if lines cannot give the mover a win before ply `win`, nor a loss
    /// before ply `loss`.
    #[inline(always)]
    pub fn not_before(self, ply: u32, win: u32, loss: u32) -> Bounds {
        Bounds {
            at_least: if loss <= self.last_ply { -self.win(loss) } else { self.tie(ply) },
            at_most: if win <= self.last_ply { self.win(win) } else { self.tie(ply) },
        }
    }

    /// The score of `player` in a game that ended after `ply` plies.
    pub fn ending(self, outcome: Outcome, ply: usize, player: Player) -> Score {
        let win = self.win(ply as u32);
        outcome.winner().map_or(0, |winner| if winner == player { win } else { -win })
    }
}
