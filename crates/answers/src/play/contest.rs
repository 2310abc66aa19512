//! Which player is stronger?

use std::collections::BTreeMap;

use loshu_draw::{Align, Scene, Table};
use loshu_limits::Watch;
use loshu_play::{ContestOptions, contest};
use loshu_rules::{ByOutcome, Error, Player, Record, plural};
use serde::Serialize;

use super::by_mark;
use super::share::percent;
use crate::{Answer, Count, Entrant, Status, Study};

/// How a match is played.
#[derive(Clone, Copy, Debug)]
pub struct MatchOptions {
    /// How many games.
    pub games: u64,
    /// How many random plies open each pair of games.
    pub opening: usize,
    /// The first player's mark in every game. Without it they take turns, unless one knows only one seat.
    pub seat: Option<Player>,
    /// What decides the random choices.
    pub seed: u64,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self { games: 100, opening: 0, seat: None, seed: 0 }
    }
}

/// Plays `first` against `second` from the end of `record`.
pub fn play_match(
    study: &Study,
    record: &Record,
    first: &mut Entrant,
    second: &mut Entrant,
    options: &MatchOptions,
    watch: &Watch,
) -> Result<Matched, Error> {
    if options.games == 0 {
        return Err(Error::new("a match needs at least one game"));
    }
    let seating = record.end.seating;
    let own_seat = first.player.seat().or(second.player.seat().map(Player::opponent));
    let mark = options.seat.or(own_seat.map(|seat| seating.mark(seat)));
    second.seat(study, record, mark.map(Player::opponent))?;
    let seat = mark.map(|mark| first.seat(study, record, Some(mark))).transpose()?;
    let rules = ContestOptions { games: options.games, opening: options.opening, seat, seed: options.seed };
    let results = contest(&study.arena(watch), record, [&mut *first.player, &mut *second.player], &rules)?;

    let ([wins, draws, losses], score, interval) =
        (results.results().map(Count::from), results.score(), results.interval());
    let players = [first.name().to_owned(), second.name().to_owned()];
    let endings = |mark: Player| {
        (mark, by_mark(seating, &results.endings[seating.mark(mark)], |&games| Count::from(games)))
    };
    Ok(Matched {
        game: study.game().name().to_owned(),
        stronger: [interval[0] > 0.5, interval[1] < 0.5]
            .iter()
            .position(|&is_clear| is_clear)
            .map(|index| players[index].clone()),
        players,
        games: results.games().into(),
        wins,
        draws,
        losses,
        score,
        interval,
        elo: Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite()),
        by_seat: Player::BOTH.map(endings).into(),
        distinct_games: results.distinct.into(),
        complete: results.games() == options.games,
    })
}

/// The answer of [`play_match`]. Its figures are the first player's.
#[derive(Clone, Debug, Serialize)]
pub struct Matched {
    /// The game's spec or name.
    pub game: String,
    /// The two players' names.
    pub players: [String; 2],
    /// How many games were played.
    pub games: Count,
    /// How many the first player won.
    pub wins: Count,
    /// How many were drawn.
    pub draws: Count,
    /// How many it lost.
    pub losses: Count,
    /// Its share of the points, where a draw is half a win.
    pub score: f64,
    /// The 95% confidence interval of the score.
    pub interval: [f64; 2],
    /// The score as a difference of Elo ratings, unless one side took every point.
    pub elo: Option<f64>,
    /// The stronger player, if the interval leaves out an even score.
    pub stronger: Option<String>,
    /// How the games ended, by the first player's mark.
    pub by_seat: BTreeMap<Player, ByOutcome<Count>>,
    /// How many of the games differ.
    pub distinct_games: Count,
    /// Whether all the games were played before a limit.
    pub complete: bool,
}

impl Answer for Matched {
    fn sentence(&self) -> String {
        let verdict = self
            .stronger
            .as_ref()
            .map_or("Neither is shown to be stronger".to_owned(), |name| format!("The stronger is {name}"));
        let ([first, second], [low, high]) = (&self.players, self.interval.map(percent));
        let games = plural(&self.games, "game", "games")
            + if self.complete { "" } else { ", all that there was time for" };
        format!(
            "{verdict}: {first} scores {} against {second} (95% interval {low} to {high}) in {games}.",
            percent(self.score)
        )
    }

    fn scene(&self) -> Scene {
        let row = |(&mark, endings): (&Player, &ByOutcome<Count>)| {
            let [wins, draws, losses] = endings.for_player(mark).map(Count::to_string);
            [format!("as {mark}"), wins, draws, losses]
        };
        let total =
            ["in all".to_owned(), self.wins.to_string(), self.draws.to_string(), self.losses.to_string()];
        let columns = [
            (self.players[0].as_str(), Align::Left),
            ("wins", Align::Right),
            ("draws", Align::Right),
            ("losses", Align::Right),
        ];
        let repeats = (&self.distinct_games.0 * 2_u8 < self.games.0).then(|| {
            format!(
                "Only {} of the games differ. To vary them, open at random, as with --opening 2.",
                self.distinct_games
            )
            .into()
        });
        Scene::Column(
            [Table::new(columns, self.by_seat.iter().map(row).chain([total])).into()]
                .into_iter()
                .chain(repeats)
                .collect(),
        )
    }

    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Stopped }
    }
}
