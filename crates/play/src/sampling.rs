//! What random games tell about a game that is too large to list: its size, and its odds.

use std::time::{Duration, Instant};

use fastrand::Rng;
use loshu_rules::{AnyGame, AnyPosition, ByOutcome, Error, Game, Outcome, Record};
use loshu_search::Precision;

use crate::{Arena, Chance, MAX_GAME_PLIES, Method, MoveOdds, Odds, odds};

/// A tree with more games than this has too many positions to list.
const MAX_GAMES: f64 = 1e17;
/// A path share is estimated only from a sample that is worth this many games of equal weight.
const MIN_EFFECTIVE_GAMES: f64 = 30.0;
/// How many random games, over all moves, make a sample of no given size, and how long they may take when no
/// time is given.
const USUAL_GAMES: u64 = 100_000;
const SAMPLING_PATIENCE: Duration = Duration::from_secs(20);
/// The first game after each move may take this long in any case, so that there is something to show.
const FIRST_ROUND: Duration = Duration::from_secs(1);
/// How long true values are sought beside sampled chances, when no time is given.
const SOLVER_PATIENCE: Duration = Duration::from_secs(2);

/// Declines at once a tree that a few random games show to be far too large to walk.
pub fn refuse_vast(game: &AnyGame, position: &AnyPosition) -> Result<(), Error> {
    const PROBES: u32 = 64;
    let (mut rng, mut games) = (Rng::with_seed(0), 0.0);
    let probe = |_| {
        games += random_game(game, position.clone(), &mut rng).1.exp() / f64::from(PROBES);
        games > MAX_GAMES
    };
    // Shared marks meet in far fewer positions, and looping games in few for any number of games.
    let is_vast = match game.placement() {
        Some(_) => (0..PROBES).any(probe),
        None => game.board(position).empty_cells().count() > 40,
    };
    if is_vast {
        return Err(Error::declined("too many positions can arise to list them all")
            .help("start from a later position"));
    }
    Ok(())
}

/// How one random game ends, and the logarithm of how many games it stands for (Knuth's estimator).
fn random_game(game: &AnyGame, mut position: AnyPosition, rng: &mut Rng) -> (Outcome, f64) {
    let mut log_games = 0.0;
    for _ in 0..if game.loops() { MAX_GAME_PLIES } else { usize::MAX } {
        let moves = game.moves(&position);
        let Some(&choice) = rng.choice(&moves) else { break };
        log_games += (moves.len() as f64).ln();
        position = game.play(&position, choice);
    }
    (game.outcome(&position).unwrap_or(Outcome::Draw), log_games)
}

/// Estimates the odds from `games` random games after each move, or a usual number, or as many as there is
/// time for.
pub fn sampled_odds(arena: &Arena, record: &Record, games: Option<u64>, seed: u64) -> Result<Odds, Error> {
    let (game, position, mut rng) = (arena.game(), &record.end.position, Rng::with_seed(seed));
    let legal = game.moves(position);
    if legal.is_empty() {
        return odds(arena, record);
    }
    let (mut samples, mut rounds) = (vec![Sample::default(); legal.len()], 0);
    let (games, sampling) = match games {
        Some(games) => (games, arena.with_share(0.7)),
        None => (USUAL_GAMES / legal.len() as u64, arena.with_share(0.7).or_within(SAMPLING_PATIENCE)),
    };
    let began = Instant::now();
    while rounds == 0 || rounds < games && !sampling.watch.is_over() {
        arena.watch.report(&format_args!("{rounds} random games after each move"));
        for (&choice, sample) in legal.iter().zip(&mut samples) {
            if rounds == 0 && began.elapsed() > FIRST_ROUND {
                sampling.check()?;
            }
            sample.add(random_game(game, game.play(position, choice), &mut rng));
        }
        rounds += 1;
    }
    let analysis =
        arena.oracle.analyze(position, Precision::PliesIfCheap, &arena.or_within(SOLVER_PATIENCE).watch)?;
    let shares = |endings: &ByOutcome<f64>| {
        ByOutcome::from_fn(|outcome| Chance::Near(endings[outcome] / endings.total()))
    };
    let win = Outcome::Won(game.to_move(position));
    let moves = analysis.moves.iter().zip(&samples).map(|(&(play, worth), sample)| {
        let path_share = (!game.loops() && sample.tells_paths()).then(|| shares(&sample.paths)[win].clone());
        MoveOdds { play, worth, path_share, random: shares(&sample.endings) }
    });
    let all = ByOutcome::from_fn(|outcome| samples.iter().map(|sample| sample.endings[outcome]).sum());
    Ok(Odds {
        method: Method::Sampled(rounds),
        value: analysis.solution.value,
        random: shares(&all),
        moves: moves.collect(),
        forgiveness: None,
    })
}

/// The random games after one move.
#[derive(Clone, Default)]
struct Sample {
    endings: ByOutcome<f64>,
    /// The games that they stand for, in units of `exp(log_unit)`, since the counts overflow a float.
    paths: ByOutcome<f64>,
    log_unit: f64,
    /// The sum of the squares of those counts.
    squares: f64,
}

impl Sample {
    fn add(&mut self, (outcome, log_games): (Outcome, f64)) {
        let unit = self.log_unit.max(log_games);
        self.paths = ByOutcome::from_fn(|outcome| self.paths[outcome] * (self.log_unit - unit).exp());
        self.squares = self.squares * (2.0 * (self.log_unit - unit)).exp() + (2.0 * (log_games - unit)).exp();
        self.log_unit = unit;
        self.paths[outcome] += (log_games - unit).exp();
        self.endings[outcome] += 1.0;
    }

    /// Whether the sample says anything about paths. On a large board a few long games outweigh all the rest.
    fn tells_paths(&self) -> bool {
        self.paths.total().powi(2) >= MIN_EFFECTIVE_GAMES * self.squares
    }
}
