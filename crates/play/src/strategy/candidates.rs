//! Every way of keeping a promise, as a graph that grows on demand.

use loshu_rules::{AnyPosition, Error, Game, Move};
use loshu_search::{Precision, Value, Verdict};
use rustc_hash::FxHashMap;

use crate::{Arena, Key, Keys, Player, RuleList, Seat, Turn, winning_moves};

/// A winning move is a candidate if it takes at most this many plies more than the quickest.
const SLACK_PLIES: usize = 2;
/// The work that it counts as to solve a position, and to find the key of one.
const SOLVING_WORK: u64 = 5000;
const KEY_WORK: u64 = 50;

/// One way to go on from a point.
pub(super) struct Way {
    /// The move, if it takes an entry in the table. The opponent's one way is all of their replies.
    pub entry: Option<Move>,
    /// The points that must then be dealt with.
    pub next: Vec<usize>,
    /// How many plies slower than the quickest win it is.
    pub delay: usize,
}

/// A class of positions in which the game is not over, and the strategy cannot win at once.
pub(super) struct Point {
    pub position: AnyPosition,
    pub is_own_turn: bool,
    /// None until the point is expanded.
    pub ways: Vec<Way>,
    /// The expanded points with a way that leads here.
    pub parents: Vec<usize>,
}

/// The points met so far. The first is the root.
pub(super) struct Candidates<'a> {
    pub arena: &'a Arena<'a>,
    pub points: Vec<Point>,
    pub work: u64,
    keys: Keys,
    /// The point of each class, or none if there is nothing left to decide.
    known: FxHashMap<Key, Option<usize>>,
    seat: Seat,
    /// The result to keep. Without one it is that of each position.
    promise: Option<Verdict>,
    rules: RuleList,
    max_points: usize,
}

impl<'a> Candidates<'a> {
    pub fn new(
        arena: &'a Arena<'a>,
        keys: Keys,
        root: &AnyPosition,
        seat: Seat,
        promise: Option<Verdict>,
    ) -> Self {
        let max_points = (arena.resources.memory_limit() / (4 * size_of::<Point>()) as u64) as usize;
        let rules = super::fallback(arena.game());
        let mut candidates = Self {
            arena,
            points: Vec::new(),
            work: 0,
            keys,
            known: FxHashMap::default(),
            seat,
            promise,
            rules,
            max_points,
        };
        candidates.point_of(root.clone());
        candidates
    }

    fn point_of(&mut self, position: AnyPosition) -> Option<usize> {
        let game = self.arena.game();
        self.work += KEY_WORK;
        *self.known.entry(self.keys.of(&position)).or_insert_with(|| {
            let is_own_turn = game.to_move(&position) == self.seat;
            let is_settled = game.outcome(&position).is_some()
                || is_own_turn && winning_moves(game, &position).next().is_some();
            (!is_settled).then(|| {
                self.points.push(Point { position, is_own_turn, ways: Vec::new(), parents: Vec::new() });
                self.points.len() - 1
            })
        })
    }

    fn way(&mut self, position: &AnyPosition, moves: &[Move]) -> Way {
        let game = self.arena.game();
        let mut next: Vec<usize> =
            moves.iter().filter_map(|&play| self.point_of(game.play(position, play))).collect();
        next.sort_unstable();
        next.dedup();
        Way { entry: None, next, delay: 0 }
    }

    /// Lists the ways from `point`, if that has not been done.
    pub fn expand(&mut self, point: usize) -> Result<(), Error> {
        if !self.points[point].ways.is_empty() {
            return Ok(());
        }
        self.arena.check()?;
        if self.points.len() > self.max_points {
            return Err(super::shrink::too_large());
        }
        let position = self.points[point].position.clone();
        let ways = match self.points[point].is_own_turn {
            true => self.own_ways(&position)?,
            false => vec![self.way(&position, &self.arena.game().moves(&position))],
        };
        for &next in ways.iter().flat_map(|way| &way.next) {
            let parents = &mut self.points[next].parents;
            parents.extend((parents.last() != Some(&point)).then_some(point));
        }
        self.points[point].ways = ways;
        Ok(())
    }

    fn own_ways(&mut self, position: &AnyPosition) -> Result<Vec<Way>, Error> {
        let arena = self.arena;
        self.work += SOLVING_WORK;
        let target = match self.promise {
            Some(promise) => Some(promise),
            None => arena.solved(position, Precision::Result)?.value.verdict(),
        };
        let must_win = target == Some(Verdict::Win);
        let mut worths =
            arena.worths(position, if must_win { Precision::Exact } else { Precision::Result })?;
        worths.retain(|(_, worth)| worth.verdict() >= target);
        let quickest = worths.iter().filter_map(|(_, worth)| worth.plies()).min().filter(|_| must_win);
        let delay =
            |worth: &Value| worth.plies().zip(quickest).map_or(0, |(plies, quickest)| plies - quickest);
        // Where play can loop, only the quickest wins are sure to make progress.
        let slack = if arena.game().loops() { 0 } else { SLACK_PLIES };
        worths.retain(|(_, worth)| delay(worth) <= slack);

        let mut ways: Vec<Way> = Vec::new();
        let by_rule: Vec<Move> = Turn::at(arena, position, |turn| self.rules.choices(turn))?
            .iter()
            .map(|choice| choice.play)
            .collect();
        let delays: Option<Vec<usize>> = by_rule
            .iter()
            .map(|play| worths.iter().find(|(kept, _)| kept == play).map(|(_, worth)| delay(worth)))
            .collect();
        if let Some(delays) = delays {
            ways.push(Way { delay: delays.into_iter().max().unwrap_or(0), ..self.way(position, &by_rule) });
        }
        for (play, worth) in &worths {
            let way = Way { entry: Some(*play), delay: delay(worth), ..self.way(position, &[*play]) };
            if ways.iter().all(|known| known.next != way.next) {
                ways.push(way);
            }
        }
        Ok(ways)
    }
}
