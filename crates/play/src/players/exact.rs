//! Players that know nothing, or everything.

use loshu_rules::{AnyGame, ByOutcome, Error, Outcome, Symmetry};
use loshu_search::Precision;
use num_bigint::BigUint;
use num_rational::Ratio;
use rustc_hash::FxHashMap;

use crate::player::highest;
use crate::sampling::refuse_vast;
use crate::{Choice, Graph, Key, Keys, Player, Recall, Turn};

/// Plays any move.
pub struct Random;

impl Player for Random {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        Ok(Choice::evenly(turn.legal.iter().copied()))
    }

    fn recall(&self) -> Recall {
        Recall::Class
    }
}

/// Plays any best move: the quickest win, any draw, or the slowest loss.
pub(super) struct Perfect;

impl Player for Perfect {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let worths = turn.arena.worths(turn.position(), Precision::Exact)?;
        Ok(Choice::evenly(highest(worths.into_iter().map(|(play, worth)| (play, worth.merit())))))
    }

    fn recall(&self) -> Recall {
        Recall::Class
    }
}

/// Plays any move that keeps the result.
pub(crate) struct Sound;

impl Player for Sound {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let worths = turn.arena.worths(turn.position(), Precision::Result)?;
        Ok(Choice::evenly(highest(worths.into_iter().map(|(play, worth)| (play, worth.verdict())))))
    }

    fn recall(&self) -> Recall {
        Recall::Class
    }
}

/// Plays the move below which the largest share of games are its own wins.
pub(super) struct Paths {
    keys: Keys,
    games: FxHashMap<Key, ByOutcome<BigUint>>,
}

impl Paths {
    pub fn new(game: &AnyGame) -> Result<Self, Error> {
        if game.loops() {
            return Err(Error::new(
                "`paths` has no meaning in this game: play can loop, so its paths cannot be counted",
            ));
        }
        Ok(Self { keys: Keys::new(game, Symmetry::Full), games: FxHashMap::default() })
    }
}

impl Player for Paths {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let children =
            |keys: &Keys| Vec::from_iter(turn.legal.iter().map(|&play| keys.of(&turn.after(play))));
        let mut known = children(&self.keys);
        if !known.iter().all(|key| self.games.contains_key(key)) {
            refuse_vast(turn.game(), turn.position())?;
            let graph = Graph::of_game(turn.arena, turn.record, true)?;
            let mut games = graph.games_below(turn.arena)?;
            self.keys = graph.keys().clone();
            graph.visit(turn.arena, |node, record| {
                self.games.insert(self.keys.of(&record.end.position), std::mem::take(&mut games[node]));
                Ok(())
            })?;
            known = children(&self.keys);
        }
        let share = |games: &ByOutcome<BigUint>| {
            Ratio::new_raw(games[Outcome::Won(turn.mover())].clone(), games.total())
        };
        let shares = known.iter().map(|key| share(&self.games[key]));
        Ok(Choice::evenly(highest(turn.legal.iter().copied().zip(shares))))
    }

    fn recall(&self) -> Recall {
        Recall::Class
    }
}
