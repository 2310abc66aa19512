//! How each side played, over one game or many.

use std::collections::BTreeMap;

use loshu_draw::{Align, Scene, Table};
use loshu_play::{ReviewedMove, Soundness};
use loshu_rules::{ByOutcome, PerPlayer, Player, plural};
use serde::Serialize;

use super::share::percent_or_dash;
use crate::{Answer, Count, MoveGrade, Reviewed, Severity, SoundShares};

/// How one side played.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerReview {
    /// How many moves it made.
    pub moves: u64,
    /// How many worsened its result.
    pub mistakes: u64,
    /// How many of those were blunders.
    pub blunders: u64,
    /// How many kept the result, but were slow.
    pub slow: u64,
    /// Its share of sound moves beside that of random play, over the positions that were solved.
    #[serde(flatten)]
    pub shares: SoundShares,
}

/// The moves of each mark, by grade.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    soundness: PerPlayer<Soundness>,
    grades: PerPlayer<[u64; 4]>,
    blunders: PerPlayer<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, mark: Player, reviewed: &ReviewedMove) {
        self.soundness[mark].add_move(reviewed);
        self.grades[mark][MoveGrade::from(reviewed.grade()) as usize] += 1;
        self.blunders[mark] += u64::from(Severity::of(reviewed) == Some(Severity::Blunder));
    }

    pub(super) fn players(&self) -> BTreeMap<Player, PlayerReview> {
        let review = |mark: Player| PlayerReview {
            moves: self.grades[mark].iter().sum(),
            mistakes: self.grades[mark][MoveGrade::Mistake as usize],
            blunders: self.blunders[mark],
            slow: self.grades[mark][MoveGrade::Slow as usize],
            shares: (&self.soundness[mark]).into(),
        };
        Player::BOTH.map(|mark| (mark, review(mark))).into()
    }
}

pub(super) fn players_table(players: &BTreeMap<Player, PlayerReview>) -> Scene {
    let row = |(mark, review): (&Player, &PlayerReview)| {
        let [moves, mistakes, blunders] =
            [review.moves, review.mistakes, review.blunders].map(|count| Count::from(count).to_string());
        let [sound, random] = [&review.shares.sound_share, &review.shares.random_share]
            .map(|share| percent_or_dash(share.as_ref()));
        [mark.to_string(), moves, mistakes, blunders, sound, random]
    };
    let columns =
        ["", "moves", "mistakes", "blunders", "sound", "random play"].map(|heading| (heading, Align::Right));
    Table::new(columns, players.iter().map(row)).into()
}

/// How each side played over many games.
#[derive(Clone, Debug, Default)]
pub struct ReviewSummary {
    tally: Tally,
    games: u64,
    outcomes: ByOutcome<u64>,
    flawless: u64,
}

/// The fields of a [`ReviewSummary`].
#[derive(Serialize)]
struct SummaryFields {
    games: Count,
    outcomes: ByOutcome<Count>,
    flawless: Count,
    players: BTreeMap<Player, PlayerReview>,
}

impl ReviewSummary {
    /// Counts one more game.
    pub fn add(&mut self, reviewed: &Reviewed) {
        reviewed
            .moves
            .iter()
            .zip(&reviewed.judged)
            .for_each(|(review, judged)| self.tally.add(review.player, judged));
        self.games += 1;
        self.flawless += u64::from(
            reviewed.moves.iter().all(|review| matches!(review.grade, MoveGrade::Best | MoveGrade::Slow)),
        );
        match reviewed.winner {
            Some(Player::X) => self.outcomes.x += 1,
            Some(Player::O) => self.outcomes.o += 1,
            None => self.outcomes.draw += u64::from(reviewed.finished),
        }
    }
}

/// Everything goes under the key `summary`, which tells it from a game's line in a batch.
impl Serialize for ReviewSummary {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = SummaryFields {
            games: self.games.into(),
            outcomes: self.outcomes.map(Count::from),
            flawless: self.flawless.into(),
            players: self.tally.players(),
        };
        serializer.collect_map([("summary", fields)])
    }
}

impl Answer for ReviewSummary {
    fn sentence(&self) -> String {
        let [games, x, o, draw, flawless] =
            [self.games, self.outcomes.x, self.outcomes.o, self.outcomes.draw, self.flawless]
                .map(Count::from);
        format!(
            "In {}, X won {x}, O won {o} and {draw} ended in a draw; {flawless} had no mistake.",
            plural(games, "game", "games")
        )
    }

    fn scene(&self) -> Scene {
        players_table(&self.tally.players())
    }
}
