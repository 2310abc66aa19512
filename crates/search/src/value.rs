//! What is known about a position, in the players' terms.

use std::fmt;

use loshu_rules::{Game, Outcome, Player, plural};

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
    /// What `outcome` is for `player`.
    pub fn of(outcome: Outcome, player: Player) -> Self {
        outcome.winner().map_or(Self::Draw, |winner| if winner == player { Self::Win } else { Self::Loss })
    }
}

/// An ending as a number, higher for better: 0 for a draw, and for a win [`HORIZON`] less its plies. A loss
/// is the negative. So 1 is slower than any real win, and stands for a win of any length.
pub(crate) type Rank = i32;

const HORIZON: Rank = 1 << 30;

fn rank(verdict: Verdict, plies: Option<usize>) -> Rank {
    (verdict as Rank - 1) * plies.map_or(1, |plies| HORIZON - plies as Rank)
}

fn ending(rank: Rank) -> (Verdict, Option<usize>) {
    let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][(rank.signum() + 1) as usize];
    (verdict, (rank.abs() > 1).then(|| (HORIZON - rank.abs()) as usize))
}

/// The rank of the same ending `plies` earlier, for the same player.
pub(crate) fn earlier(rank: Rank, plies: Rank) -> Rank {
    if rank.abs() > 1 { rank - plies * rank.signum() } else { rank }
}

/// What is known of best play from a position, for the player to move. A stopped search knows less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub(crate) at_least: Rank,
    pub(crate) at_most: Rank,
}

impl Value {
    /// All that is known of any position that is not finished.
    pub const UNKNOWN: Self = Self { at_least: 1 - HORIZON, at_most: HORIZON - 1 };

    /// A result after exactly `plies` more plies, which a draw ignores.
    pub fn exact(verdict: Verdict, plies: usize) -> Self {
        Self::between((verdict, Some(plies)), (verdict, Some(plies)))
    }

    /// The result of a position that is not finished, after any number of plies.
    pub fn result(verdict: Verdict) -> Self {
        let (slowest, quickest) = (rank(verdict, None), rank(verdict, Some(1)));
        Self { at_least: slowest.min(quickest), at_most: slowest.max(quickest) }
    }

    /// Anything from one ending to another. See [`Value::worst`].
    pub fn between(worst: (Verdict, Option<usize>), best: (Verdict, Option<usize>)) -> Self {
        Self { at_least: rank(worst.0, worst.1), at_most: rank(best.0, best.1) }
    }

    /// The value of a finished position, for the player who would be next.
    pub fn of_finished<G: Game>(game: &G, position: &G::Position) -> Option<Self> {
        game.outcome(position).map(|outcome| Self::exact(Verdict::of(outcome, game.to_move(position)), 0))
    }

    /// The result, if it is known.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.worst().0 == self.best().0).then_some(self.best().0)
    }

    /// How many more plies are played when the winner hurries and the loser delays, if that is known.
    /// A draw has none.
    pub fn plies(&self) -> Option<usize> {
        self.best().1.filter(|_| self.is_exact())
    }

    /// Whether the result is known, and the plies too unless it is a draw.
    pub fn is_exact(&self) -> bool {
        self.at_least == self.at_most
    }

    /// The worst that has not been ruled out, with its plies unless it is a draw or may take any number.
    pub fn worst(&self) -> (Verdict, Option<usize>) {
        ending(self.at_least)
    }

    /// The best that has not been ruled out, in the same form.
    pub fn best(&self) -> (Verdict, Option<usize>) {
        ending(self.at_most)
    }

    /// A key that sorts values from worst to best, by what they are sure of.
    pub fn merit(&self) -> impl Ord + use<> {
        (self.at_least, self.at_most)
    }

    /// The worth of the move that led here, for the player who made it and counting that move.
    pub fn before_move(self) -> Self {
        Self { at_least: earlier(-self.at_most, 1), at_most: earlier(-self.at_least, 1) }
    }

    /// Both pieces of knowledge together.
    pub fn and(self, other: Self) -> Self {
        Self { at_least: self.at_least.max(other.at_least), at_most: self.at_most.min(other.at_most) }
    }

    /// The value of being free to choose between the two.
    pub fn or(self, other: Self) -> Self {
        Self { at_least: self.at_least.max(other.at_least), at_most: self.at_most.max(other.at_most) }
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
