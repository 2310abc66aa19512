//! Players that search a little way and then estimate.

use loshu_rules::{AnyGame, Error, Marks};

use super::Perfect;
use crate::{Choice, Estimator, Horizon, MAX_DEPTH, Player, Recall, Turn};

/// How many levels there are.
pub const LEVELS: usize = 5;

/// Plays any move that looks best at a fixed depth.
pub(super) struct Lookahead {
    estimator: Estimator,
    horizon: Horizon,
}

impl Lookahead {
    pub fn new(game: &AnyGame, depth: usize, width: Option<usize>) -> Self {
        Self { estimator: Estimator::new(game), horizon: Horizon { depth, width, margin: 0, budget: None } }
    }
}

/// The moves that look best within `horizon`.
fn favourites(estimator: &mut Estimator, turn: &Turn, horizon: &Horizon) -> Result<Vec<Choice>, Error> {
    let estimate = estimator.estimate(turn.position(), horizon, &turn.arena.watch);
    Ok(Choice::evenly(estimate.ok_or_else(|| turn.arena.stopped())?.moves))
}

impl Player for Lookahead {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        favourites(&mut self.estimator, turn, &self.horizon)
    }

    fn recall(&self) -> Recall {
        Recall::Position
    }

    fn estimates(&self) -> bool {
        true
    }
}

/// An opponent for people. A weaker level looks less far and is less particular, but never plays at random
/// when it sees a win or a loss. Its effort is counted, not timed, so it is as strong on every machine.
pub struct Level {
    estimator: Estimator,
    horizon: Horizon,
}

impl Level {
    /// The player of that level, from 1 to [`LEVELS`].
    pub fn new(game: &AnyGame, level: usize) -> Option<Self> {
        let (depth, margin, budget) = match level {
            1 => (1, 3000, None),
            2 => (2, 3000, None),
            3 => (4, 700, Some(1_000_000)),
            4 => (6, 80, Some(4_000_000)),
            5 => (MAX_DEPTH, 10, Some(30_000_000)),
            _ => return None,
        };
        let width = (level > 2 && game.placement().is_some()).then_some(12);
        Some(Self { estimator: Estimator::new(game), horizon: Horizon { depth, width, margin, budget } })
    }

    /// Whether a position is sure to be solved in a moment.
    fn is_small(turn: &Turn) -> bool {
        let game = turn.game();
        match game.placement() {
            Some(rules) => {
                rules.playable_cells().len() - turn.position().as_placement().ply()
                    <= if rules.has_gravity() { 20 } else { 12 }
            }
            None => game.cell_count() <= 9 || game.marks() == Marks::Ls,
        }
    }
}

impl Player for Level {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        if self.horizon.depth == MAX_DEPTH && Self::is_small(turn) {
            return Perfect.choices(turn);
        }
        favourites(&mut self.estimator, turn, &self.horizon)
    }

    fn recall(&self) -> Recall {
        Recall::Position
    }

    fn estimates(&self) -> bool {
        true
    }
}
