//! What a player is.

use fastrand::Rng;
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Record, Seating, Situation};

use crate::{Arena, Seat};

/// A way of choosing moves: a strategy, a search, or another program.
pub trait Player {
    /// Each move that the player might make, once, with a weight above zero. There is at least one.
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error>;

    /// What its choices depend on. Claiming too little makes `verify` wrong; too much only makes it slow.
    fn recall(&self) -> Recall;

    /// Whether it is code that loshu cannot see into, and so may answer differently when asked again.
    fn is_outside(&self) -> bool {
        false
    }

    /// Whether it chooses by an estimate, not by a rule or a true value.
    fn estimates(&self) -> bool {
        false
    }

    /// The seat that it was made for, if it knows only one.
    fn seat(&self) -> Option<Seat> {
        None
    }

    /// One move, drawn from the choices by their weights.
    fn pick(&mut self, turn: &Turn, rng: &mut Rng) -> Result<Move, Error> {
        Ok(Choice::draw(&self.choices(turn)?, rng))
    }
}

/// What a player's choices depend on, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recall {
    /// The position up to symmetry: it plays alike in all images of a position.
    Class,
    /// The position.
    Position,
    /// The position and the move that led to it.
    LastMove,
    /// All of the moves so far.
    History,
}

/// A move that a player might make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The move.
    pub play: Move,
    /// Its chance is its share of the weights.
    pub weight: u64,
}

impl Choice {
    /// These moves, each as likely as the next.
    pub fn evenly(moves: impl IntoIterator<Item = Move>) -> Vec<Self> {
        moves.into_iter().map(|play| Self { play, weight: 1 }).collect()
    }

    /// One of `choices`, by their weights.
    pub fn draw(choices: &[Self], rng: &mut Rng) -> Move {
        let mut left = rng.u64(..Self::total(choices));
        let drawn =
            choices.iter().find(|choice| left.checked_sub(choice.weight).map(|rest| left = rest).is_none());
        drawn.expect("the number drawn is below the total").play
    }

    /// The sum of the weights.
    pub fn total(choices: &[Self]) -> u64 {
        choices.iter().map(|choice| choice.weight).sum()
    }
}

/// What a player is shown when it must move.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    /// The game and the limits.
    pub arena: &'a Arena<'a>,
    /// The game so far. It is not finished.
    pub record: &'a Record,
    /// The legal moves, in the game's order.
    pub legal: &'a [Move],
}

impl<'a> Turn<'a> {
    /// What `ask` says of an unfinished position that has no history.
    pub(crate) fn at<R>(arena: &Arena, position: &AnyPosition, ask: impl FnOnce(&Turn) -> R) -> R {
        let start = Situation { position: position.clone(), seating: Seating::default() };
        let record = Record { end: start.clone(), start, moves: Vec::new() };
        ask(&Turn { arena, record: &record, legal: &arena.game().moves(position) })
    }

    /// The game.
    pub fn game(&self) -> &'a AnyGame {
        self.arena.game()
    }

    /// The position.
    pub fn position(&self) -> &'a AnyPosition {
        &self.record.end.position
    }

    /// The player's seat.
    pub fn mover(&self) -> Seat {
        self.game().to_move(self.position())
    }

    /// The position after a legal move.
    pub fn after(&self, choice: Move) -> AnyPosition {
        self.game().play(self.position(), choice)
    }

    /// The legal moves that pass a test.
    pub fn moves_where(&self, mut test: impl FnMut(Move) -> bool) -> Vec<Move> {
        self.legal.iter().copied().filter(|&choice| test(choice)).collect()
    }
}

/// The items whose score is highest.
pub fn highest<T, S: Ord>(scored: impl IntoIterator<Item = (T, S)>) -> Vec<T> {
    let (items, scores): (Vec<T>, Vec<S>) = scored.into_iter().unzip();
    let top = scores.iter().max();
    items.into_iter().zip(&scores).filter(|&(_, score)| Some(score) == top).map(|(item, _)| item).collect()
}

/// `first` in `seat` and `second` in the other, as X and O.
pub fn seated<'p>(
    seat: Seat,
    first: &'p mut dyn Player,
    second: &'p mut dyn Player,
) -> [&'p mut dyn Player; 2] {
    if seat == Seat::X { [first, second] } else { [second, first] }
}
