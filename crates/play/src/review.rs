//! How good each move of a game was.

use std::time::Duration;

use loshu_rules::{Error, Game, Move, Record};
use loshu_search::{Precision, Value};

use crate::{Arena, Seat};

/// How long one position may take when no time is given.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a position may take once a later one has proved too hard. It still shows short wins.
const GLANCE: Duration = Duration::from_millis(20);

/// What a move did to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// No move is better.
    Best,
    /// It keeps the result, but wins later or loses sooner.
    Slow,
    /// It worsens the result.
    Mistake,
}

/// One move of a game, beside those that could have been made.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// Who made it.
    pub seat: Seat,
    /// The move.
    pub play: Move,
    /// The value before it, for its player.
    pub before: Value,
    /// Its worth to its player, counting its ply.
    pub after: Value,
    /// The worth of every legal move.
    pub worths: Vec<(Move, Value)>,
}

impl ReviewedMove {
    /// The review of `play`, which must be among `worths`.
    pub(crate) fn new(seat: Seat, play: Move, worths: Vec<(Move, Value)>) -> Self {
        let before = worths.iter().map(|&(_, worth)| worth).reduce(Value::or).unwrap_or(Value::UNKNOWN);
        let after =
            worths.iter().find(|&&(other, _)| other == play).map_or(Value::UNKNOWN, |&(_, worth)| worth);
        Self { seat, play, before, after, worths }
    }

    /// The grade, if enough is known.
    pub fn grade(&self) -> Option<Grade> {
        if self.after.best().0 < self.before.worst().0 {
            Some(Grade::Mistake)
        } else if self.after.is_exact() && self.after == self.before {
            Some(Grade::Best)
        } else {
            let is_slower = self.after.is_exact() && self.before.is_exact();
            is_slower.then_some(Grade::Slow)
        }
    }

    /// Every move known to be best.
    pub fn best(&self) -> Vec<Move> {
        self.worths
            .iter()
            .filter(|(_, worth)| worth.is_exact() && *worth == self.before)
            .map(|&(play, _)| play)
            .collect()
    }

    /// Every move known to keep the result.
    pub fn sound(&self) -> Vec<Move> {
        let keeps = |worth: Value| worth.worst().0 == self.before.best().0;
        self.worths.iter().filter(|&&(_, worth)| keeps(worth)).map(|&(play, _)| play).collect()
    }

    /// For a mistake, how many plies ahead one had to look to see it: to the end of the win that it gave up,
    /// or of the loss that it let in, whichever is nearer. Ignoring a threat takes 2.
    pub fn foresight(&self) -> Option<usize> {
        let nearest = [self.before.worst().1, self.after.best().1].into_iter().flatten().min();
        nearest.filter(|_| self.grade() == Some(Grade::Mistake))
    }
}

/// Reviews each move of `record`. The last moves come first, so that a limit leaves only the opening unknown.
pub fn review(arena: &Arena, record: &Record) -> Result<Vec<ReviewedMove>, Error> {
    let game = arena.game();
    let situations: Vec<_> = record.situations(game).take(record.moves.len()).collect();
    let (solving, mut is_too_hard) = (arena.with_share(0.9), false);
    let mut reviewed = Vec::new();
    for (position, &play) in situations.iter().map(|situation| &situation.position).zip(&record.moves).rev() {
        let limits = if is_too_hard { arena.within(GLANCE) } else { solving.or_within(PATIENCE) };
        let analysis = arena.oracle.analyze(position, Precision::Exact, &limits.watch)?;
        is_too_hard |= !analysis.solution.complete;
        let mut worths = analysis.moves;
        // What is known of the next position is known of this move.
        if let Some(ReviewedMove { before: next, .. }) = reviewed.last() {
            worths
                .iter_mut()
                .filter(|(other, _)| *other == play)
                .for_each(|(_, worth)| *worth = worth.and(next.before_move()));
        }
        reviewed.push(ReviewedMove::new(game.to_move(position), play, worths));
    }
    reviewed.reverse();
    Ok(reviewed)
}
