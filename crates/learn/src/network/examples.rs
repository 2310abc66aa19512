//! Positions with their exact values, and the hand-written valuation's best guess at them.

use std::time::Duration;

use fastrand::Rng;
use loshu_play::{Arena, Estimator, Keys, Level, Random, Seat, play_on, play_out, winning_moves};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, PerPlayer, Symmetry};
use loshu_search::{Precision, Verdict};
use rustc_hash::FxHashSet;

/// A position that takes more nodes than this is hard.
const MAX_NODES: u64 = 5000;
/// How far the earliest ply that is tried moves on after a hard position, and back after an easy one there.
const FRONTIER_STEPS: [f64; 2] = [0.5, 0.05];
/// A position that takes longer than this is left out.
const PATIENCE: Duration = Duration::from_secs(1);
/// One example in this many is held out.
const HELD_OUT: usize = 5;
/// Collecting stops after this many games in a row that give nothing new.
const MAX_IDLE_GAMES: usize = 300;

/// A position, and its class: 0 if O wins, 1 for a draw, 2 if X wins.
pub(super) type Example = (AnyPosition, usize);

/// Up to `count` examples, to train on and to hold out. No two are symmetric, and the two sets share no game.
///
/// They come from games between weak players after a random opening. A position in which the mover can win at
/// once is left out, since nobody needs a valuation there. Each game is solved from its end back to a frontier,
/// which settles at the ply where positions begin to be hard.
pub(super) fn collect(arena: &Arena, count: usize, rng: &mut Rng) -> Result<[Vec<Example>; 2], Error> {
    let (game, start) = (arena.game(), arena.reader.record(None, "")?);
    let (keys, mut seen) = (Keys::exact(game, Symmetry::Full, &arena.watch)?, FxHashSet::default());
    let [mut x, mut o] = [(); 2].map(|()| Level::new(game, 2).expect("the level exists"));
    let (mut sets, mut idle, mut frontier) = ([Vec::new(), Vec::new()], 0, None);
    while seen.len() < count && idle < MAX_IDLE_GAMES && !arena.watch.is_over() {
        arena.watch.report(&format_args!("{} of {count} positions solved", seen.len()));
        let (mut record, opening) = (start.clone(), rng.usize(..=(game.cell_count() / 3).clamp(6, 16)));
        if play_on(arena, &mut record, [&mut Random, &mut Random], opening, rng)
            .and_then(|_| play_out(arena, &mut record, [&mut x, &mut o], rng))
            .is_err()
        {
            break;
        }
        let set = usize::from(sets[1].len() * HELD_OUT < seen.len());
        let positions: Vec<AnyPosition> =
            record.situations(game).map(|situation| situation.position).collect();
        let frontier = frontier.get_or_insert(positions.len().saturating_sub(4) as f64);
        idle += 1;
        *frontier -= FRONTIER_STEPS[1];
        for (ply, position) in positions.into_iter().enumerate().skip(*frontier as usize).rev() {
            if game.outcome(&position).is_some() || winning_moves(game, &position).next().is_some() {
                continue;
            }
            let class = keys.of(&position);
            if seen.contains(&class) {
                continue;
            }
            let solution = arena.oracle.solve(&position, Precision::Result, &arena.within(PATIENCE).watch)?;
            let value = if game.to_move(&position) == Seat::X {
                solution.value
            } else {
                solution.value.before_move()
            };
            let is_hard = solution.nodes > MAX_NODES || !solution.complete;
            if is_hard {
                *frontier = frontier.max(0.0) + FRONTIER_STEPS[0];
            } else if ply <= *frontier as usize {
                *frontier -= FRONTIER_STEPS[1];
            }
            let Some(verdict) = value.verdict() else { break };
            sets[set].push((position, verdict as usize - Verdict::Loss as usize));
            seen.insert(class);
            idle = 0;
            if is_hard || seen.len() == count {
                break;
            }
        }
    }
    Ok(sets)
}

/// The hand-written valuation as a classifier. For each mover it has the two thresholds that sort the training
/// examples best, so that the comparison is fair to it.
pub(super) struct Thresholds {
    estimator: Estimator,
    /// The least valuation, for X, that is called a draw, and the least that is called a win.
    least: PerPlayer<[i64; 2]>,
}

impl Thresholds {
    pub fn fit(game: &AnyGame, examples: &[Example]) -> Self {
        let mut thresholds = Self { estimator: Estimator::new(game), least: PerPlayer::default() };
        for mover in Seat::BOTH {
            let own = examples.iter().filter(|(position, _)| game.to_move(position) == mover);
            let mut valued: Vec<(i64, usize)> =
                own.map(|(position, class)| (thresholds.valuation(game, position), *class)).collect();
            valued.sort_unstable();
            // For each class, the most right answers so far if it is the one being given, and the thresholds used.
            let mut best = [(0, [i64::MAX; 2]); 3];
            for alike in valued.chunk_by(|a, b| a.0 == b.0) {
                for class in 1..3 {
                    if best[class - 1].0 >= best[class].0 {
                        best[class] = best[class - 1];
                        best[class].1[class - 1] = alike[0].0;
                    }
                }
                alike.iter().for_each(|&(_, class)| best[class].0 += 1);
            }
            thresholds.least[mover] = best.into_iter().max_by_key(|&(right, _)| right).unwrap_or_default().1;
        }
        thresholds
    }

    fn valuation(&mut self, game: &AnyGame, position: &AnyPosition) -> i64 {
        self.estimator.valuation(position) * if game.to_move(position) == Seat::X { 1 } else { -1 }
    }

    pub fn classify(&mut self, game: &AnyGame, position: &AnyPosition) -> usize {
        let valuation = self.valuation(game, position);
        self.least[game.to_move(position)].iter().filter(|&&least| valuation >= least).count()
    }
}
