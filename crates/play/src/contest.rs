//! Games between two players, and what their score shows.

use fastrand::Rng;
use loshu_rules::{ByOutcome, Error, Game, Outcome, PerPlayer, Record};
use rustc_hash::FxHashSet;

use crate::player::seated;
use crate::{Arena, Player, Random, Seat, Turn};

/// A game that can loop is a draw once it has gone on for this many plies.
pub const MAX_GAME_PLIES: usize = 200;

/// The normal deviate that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_964;

/// Plays `record` on to its end, with `players` as X and O.
pub fn play_out(
    arena: &Arena,
    record: &mut Record,
    players: [&mut dyn Player; 2],
    rng: &mut Rng,
) -> Result<Outcome, Error> {
    let plies = if arena.game().loops() { MAX_GAME_PLIES } else { usize::MAX };
    Ok(play_on(arena, record, players, plies, rng)?.unwrap_or(Outcome::Draw))
}

/// Plays at most `plies` more moves, and gives the outcome if there is one by then.
pub fn play_on(
    arena: &Arena,
    record: &mut Record,
    players: [&mut dyn Player; 2],
    plies: usize,
    rng: &mut Rng,
) -> Result<Option<Outcome>, Error> {
    let game = arena.game();
    for _ in 0..plies {
        let legal = game.moves(&record.end.position);
        if legal.is_empty() {
            break;
        }
        arena.check()?;
        let turn = Turn { arena, record, legal: &legal };
        let choice = players[turn.mover() as usize].pick(&turn, rng)?;
        record.play(game, choice);
    }
    Ok(game.outcome(&record.end.position))
}

/// How a match is played.
#[derive(Clone, Copy, Debug)]
pub struct ContestOptions {
    /// How many games.
    pub games: u64,
    /// How many random plies open each pair of games.
    pub opening: usize,
    /// The first player's seat in every game. Without it the players take turns.
    pub seat: Option<Seat>,
    /// What decides the random choices.
    pub seed: u64,
}

/// The results of a match.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    /// How the games ended, by the seat that the first player had.
    pub endings: PerPlayer<ByOutcome<u64>>,
    /// How many of the games differ.
    pub distinct: usize,
}

impl Contest {
    /// The first player's wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        [0, 1, 2]
            .map(|column| Seat::BOTH.iter().map(|&seat| self.endings[seat].for_player(seat)[column]).sum())
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.results().iter().sum()
    }

    /// The first player's share of the points, where a draw is half a win.
    pub fn score(&self) -> f64 {
        let [wins, draws, _] = self.results();
        (wins as f64 + draws as f64 / 2.0) / self.games() as f64
    }

    /// Wilson's 95% interval for the score. Draws lower the variance, so with them it errs on the wide side.
    pub fn interval(&self) -> [f64; 2] {
        let (games, score) = (self.games() as f64, self.score());
        let spread = Z_95 * (score * (1.0 - score) / games + Z_95 * Z_95 / (4.0 * games * games)).sqrt();
        let bound =
            |spread: f64| (score + Z_95 * Z_95 / (2.0 * games) + spread) / (1.0 + Z_95 * Z_95 / games);
        [bound(-spread).clamp(0.0, score), bound(spread).clamp(score, 1.0)]
    }
}

/// Plays a match from the end of `root`. When the time runs out, it gives the games finished by then.
pub fn contest(
    arena: &Arena,
    root: &Record,
    [first, second]: [&mut dyn Player; 2],
    options: &ContestOptions,
) -> Result<Contest, Error> {
    let (mut rng, mut results, mut seen) =
        (Rng::with_seed(options.seed), Contest::default(), FxHashSet::default());
    let mut opening = root.clone();
    for number in 0..options.games {
        arena.watch.report(&format_args!("game {} of {}", number + 1, options.games));
        let seat = options.seat.unwrap_or(Seat::X.after(number as usize));
        let mut play = || {
            if options.seat.is_some() || seat == Seat::X {
                opening = root.clone();
                play_on(arena, &mut opening, [&mut Random, &mut Random], options.opening, &mut rng)?;
            }
            let mut record = opening.clone();
            play_out(arena, &mut record, seated(seat, &mut *first, &mut *second), &mut rng)
                .map(|outcome| (outcome, record.moves))
        };
        match play() {
            Ok((outcome, moves)) => {
                results.endings[seat][outcome] += 1;
                seen.insert(std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, (seat, moves)));
            }
            Err(_) if number > 0 && arena.watch.is_over() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(Contest { distinct: seen.len(), ..results })
}
