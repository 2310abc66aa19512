//! Estimates for games too large to solve: alpha-beta to a fixed depth, with a valuation at the leaves.

mod open_lines;
mod pieces;

use std::cmp::Reverse;

use loshu_limits::Watch;
use loshu_rules::{AnyGame, AnyPosition, Move, Outcome};
pub(crate) use open_lines::OpenLines;
use pieces::Pieces;

use crate::Seat;

/// The most plies that can be looked ahead.
pub const MAX_DEPTH: usize = 64;

/// The score of winning with this move. A later win scores one less for each ply; no valuation comes near.
const WIN: i64 = 1 << 50;
/// Forced replies extend a line to at most this many plies.
const MAX_PLIES: usize = 2 * MAX_DEPTH;
/// The second ply is what stops a loss, so it may take this much work whatever the budget.
const SECOND_PLY_WORK: u64 = 300_000_000;
/// The watch is looked at after this much work.
const POLL_WORK: u64 = 50_000;

/// A board that can be played forwards and backwards.
trait Walk {
    /// Moves to `position`, and sets the work to zero.
    fn load(&mut self, position: &AnyPosition);
    /// How good the position looks for the player to move.
    fn valuation(&self) -> i64;
    /// Adds the legal moves. With `sees_threats`, those that lose at once may be left out if others remain.
    fn steps(&mut self, sees_threats: bool, steps: &mut Vec<Step>);
    fn play(&mut self, choice: Move);
    fn undo(&mut self, choice: Move);
    /// The effort since the last load, in units of a nanosecond or two. It does not depend on the clock.
    fn work(&self) -> u64;
}

/// A move, and how good the position after it looks for the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    play: Move,
    score: i64,
    ends: bool,
}

impl Step {
    /// A move of `seat` that leads to `ending` or, if there is none, to a position that it values so.
    fn new(play: Move, seat: Seat, ending: Option<Outcome>, valuation: impl FnOnce() -> i64) -> Self {
        let score =
            |outcome: Outcome| outcome.winner().map_or(0, |winner| if winner == seat { WIN } else { -WIN });
        Self { play, score: ending.map_or_else(valuation, score), ends: ending.is_some() }
    }
}

/// How far and how widely to look.
#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    /// How many plies, from 1 to [`MAX_DEPTH`].
    pub depth: usize,
    /// How many of the most promising moves to try in each position. The default is all.
    pub width: Option<usize>,
    /// Moves that score within this of the best count as equal to it.
    pub margin: i64,
    /// With a budget of work the search deepens until that is spent, and forced replies cost no depth.
    pub budget: Option<u64>,
}

/// What a search of limited depth made of a position.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// The moves that looked best.
    pub moves: Vec<Move>,
    /// How good they looked for the mover. Zero is even.
    pub score: i64,
    /// How many plies deep the search was.
    pub depth: usize,
}

impl Estimate {
    /// If the search saw the game end: whether the mover wins, and in how many plies.
    pub fn ending(&self) -> Option<(bool, usize)> {
        is_decided(self.score).then(|| (self.score > 0, (WIN - self.score.abs()) as usize + 1))
    }
}

fn is_decided(score: i64) -> bool {
    score.abs() > WIN / 2
}

/// Estimates the positions of one game.
pub struct Estimator(Box<dyn Walk + Send>);

impl Estimator {
    /// An estimator with the hand-written valuation.
    pub fn new(game: &AnyGame) -> Self {
        Self(match game.placement() {
            Some(game) => Box::new(OpenLines::new(game)),
            None => Box::new(Pieces::new(game)),
        })
    }

    /// How good `position` looks for the player to move, without looking ahead: the worth of their open
    /// lines less that of the opponent's. A line is worth five times as much for each mark that it gains.
    pub fn valuation(&mut self, position: &AnyPosition) -> i64 {
        self.0.load(position);
        self.0.valuation()
    }

    /// Searches an unfinished `position`. Gives nothing if `watch` stops it.
    pub fn estimate(&mut self, position: &AnyPosition, horizon: &Horizon, watch: &Watch) -> Option<Estimate> {
        self.0.load(position);
        let mut search = Search {
            board: &mut *self.0,
            horizon,
            watch,
            steps: Vec::new(),
            killers: vec![None; MAX_PLIES + MAX_DEPTH + 1],
            next_poll: POLL_WORK,
            limit: u64::MAX,
            met_horizon: false,
        };
        let Some(budget) = horizon.budget else { return search.root(horizon.depth, &[]) };
        let mut best = search.root(1, &[])?;
        while best.depth < horizon.depth && search.met_horizon && !is_decided(best.score) {
            search.met_horizon = false;
            search.limit = if best.depth == 1 { budget.max(SECOND_PLY_WORK) } else { budget };
            match search.root(best.depth + 1, &best.moves) {
                Some(deeper) => best = deeper,
                None => return (search.board.work() > search.limit).then_some(best),
            }
        }
        Some(best)
    }
}

struct Search<'a> {
    board: &'a mut dyn Walk,
    horizon: &'a Horizon,
    watch: &'a Watch<'a>,
    /// The moves of each position on the current line, one list after another.
    steps: Vec<Step>,
    /// For each ply, the move that last refuted a line there. It is likely to refute the next one too.
    killers: Vec<Option<Move>>,
    next_poll: u64,
    limit: u64,
    /// Whether some line was cut off before the end of the game.
    met_horizon: bool,
}

impl Search<'_> {
    fn root(&mut self, depth: usize, favourites: &[Move]) -> Option<Estimate> {
        self.steps.clear();
        self.list(depth);
        let mut steps = std::mem::take(&mut self.steps);
        steps.sort_by_key(|step| !favourites.contains(&step.play));
        let (mut best, mut scored) = (-WIN, Vec::new());
        let least = |best: i64| if is_decided(best) { best } else { best - self.horizon.margin };
        for step in steps {
            // The window opens just below the best, so that a move that ties gets its exact score.
            let score = self.score(step, depth, 0, least(best) - 1, WIN)?;
            best = best.max(score);
            scored.push((step.play, score));
        }
        let mut moves: Vec<Move> =
            scored.into_iter().filter(|&(_, score)| score >= least(best)).map(|(play, _)| play).collect();
        moves.sort_unstable();
        Some(Estimate { moves, score: best, depth })
    }

    /// Adds the moves to try, the most promising first.
    fn list(&mut self, depth: usize) {
        let first = self.steps.len();
        self.board.steps(depth > 1 || self.horizon.budget.is_some(), &mut self.steps);
        if depth > 1 {
            let promise = |step: &Step| Reverse(step.score);
            if let Some(width) = self.horizon.width.filter(|&width| width < self.steps.len() - first) {
                self.steps[first..].select_nth_unstable_by_key(width, promise);
                self.steps.truncate(first + width);
            }
            self.steps[first..].sort_unstable_by_key(promise);
        }
    }

    /// The score of making `step` at `ply`, with `depth` plies to go counting that one. It is exact between
    /// `alpha` and `beta`, and otherwise a bound.
    fn score(&mut self, step: Step, depth: usize, ply: usize, alpha: i64, beta: i64) -> Option<i64> {
        if step.ends {
            return Some(step.score - step.score.signum() * ply as i64);
        }
        if depth == 1 {
            self.met_horizon = true;
            return Some(step.score);
        }
        self.board.play(step.play);
        let reply = self.best(depth - 1, ply + 1, -beta, -alpha);
        self.board.undo(step.play);
        reply.map(|score| -score)
    }

    fn best(&mut self, depth: usize, ply: usize, alpha: i64, beta: i64) -> Option<i64> {
        let work = self.board.work();
        if work > self.limit || work > self.next_poll && self.watch.is_over() {
            return None;
        }
        if work > self.next_poll {
            self.next_poll = work + POLL_WORK;
        }
        let first = self.steps.len();
        self.list(depth);
        if depth > 1
            && let Some(place) =
                self.steps[first..].iter().position(|step| Some(step.play) == self.killers[ply])
            && !self.steps[first].ends
        {
            self.steps[first..=first + place].rotate_right(1);
        }
        let is_forced = self.horizon.budget.is_some() && self.steps.len() == first + 1 && ply < MAX_PLIES;
        let (mut best, quickest_win) = (-WIN, WIN - ply as i64);
        for index in first..self.steps.len() {
            best = best.max(self.score(
                self.steps[index],
                depth + usize::from(is_forced),
                ply,
                alpha.max(best),
                beta,
            )?);
            if best >= beta.min(quickest_win) {
                self.killers[ply] = Some(self.steps[index].play);
                break;
            }
        }
        self.steps.truncate(first);
        Some(best)
    }
}
