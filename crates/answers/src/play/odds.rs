//! What are the chances?

use loshu_draw::{Align, Scene, Table};
use loshu_limits::Watch;
use loshu_play::{Chance, Method, best_response, sampled_odds};
use loshu_rules::{ByOutcome, Error, ErrorKind, Move, Player, Record, plural};
use loshu_search::{Value, Verdict};
use serde::Serialize;

use super::share::{percent, percent_or_dash};
use super::{by_mark, first_few};
use crate::worth::abbreviated;
use crate::{Answer, Count, Entrant, Finding, Share, Status, Study};

/// What else [`odds`] is asked.
#[derive(Default)]
pub struct OddsOptions<'e, 'p> {
    /// An opponent to find the best answer to.
    pub against: Option<&'e mut Entrant<'p>>,
    /// The mark that answers it. The default is the seat that the opponent was not made for, or the mover's.
    pub seat: Option<Player>,
    /// Estimate from this many random games after each move, and do not try to be exact.
    pub sample: Option<u64>,
    /// What decides a sample.
    pub seed: u64,
}

/// The chances at the end of `record`. Where exact ones are out of reach, it gives estimates and says so.
pub fn odds<'a>(
    study: &'a Study,
    record: &Record,
    options: OddsOptions,
    watch: &Watch,
) -> Result<Chances<'a>, Error> {
    let (game, arena, seating) = (study.game(), study.arena(watch), record.end.seating);
    let (mut response, mut seat, mut opponent) = (None, None, None);
    if let Some(entrant) = options.against {
        let mark = entrant.facing(study, record, options.seat)?;
        response = Some(best_response(&arena, record, &mut *entrant.player, seating.mark(mark))?);
        (seat, opponent) = (Some(mark), Some(entrant.name().to_owned()));
    }
    let found = match options.sample {
        Some(_) => sampled_odds(&arena, record, options.sample, options.seed)?,
        None => match loshu_play::odds(&arena.with_share(0.7), record) {
            Err(error) if error.kind() == ErrorKind::Declined => {
                sampled_odds(&arena, record, None, options.seed)?
            }
            exact => exact?,
        },
    };
    let split = |chances: &ByOutcome<Chance>| by_mark(seating, chances, |chance| Share::from(chance));
    let moves = found.moves.iter().map(|odds| MoveChances {
        name: study.name(odds.play),
        result: odds.worth.verdict().into(),
        plies: odds.worth.plies(),
        path_share: odds.path_share.as_ref().map(Share::from),
        random: split(&odds.random),
        against: response
            .iter()
            .flat_map(|response| &response.moves)
            .find(|(play, _)| *play == odds.play)
            .map(|(_, chances)| split(chances)),
        choice: odds.play,
        worth: odds.worth,
    });
    let sampled = if let Method::Sampled(games) = found.method { Some(games) } else { None };
    Ok(Chances {
        game: game.name(),
        board: study.written(&record.end),
        to_move: record.end.to_move(game),
        result: found.value.verdict().into(),
        fair: found.value.verdict().map(|verdict| verdict == Verdict::Draw),
        forgiveness: found.forgiveness,
        random: split(&found.random),
        moves: moves.collect(),
        against: response.as_ref().map(|response| split(&response.chances)),
        opponent,
        seat,
        estimate: sampled.is_some(),
        is_stopped: sampled.is_some_and(|games| options.sample.is_none_or(|asked| games < asked)),
        sampled: sampled.map(Count::from),
        study,
        record: record.clone(),
    })
}

/// The answer of [`odds`].
#[derive(Clone, Debug, Serialize)]
pub struct Chances<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The board as it was read.
    pub board: String,
    /// Whose turn it is.
    pub to_move: Player,
    /// The result of best play, for that player.
    pub result: Finding,
    /// Whether best play is a draw.
    pub fair: Option<bool>,
    /// The share of moves that keep the result, over one position of each class that is not already lost.
    pub forgiveness: Option<f64>,
    /// The chances when both players move at random.
    pub random: ByOutcome<Share>,
    /// Each legal move.
    pub moves: Vec<MoveChances>,
    /// The chances when `seat` gives the best sound answer to `opponent`.
    pub against: Option<ByOutcome<Share>>,
    /// The opponent's name.
    pub opponent: Option<String>,
    /// The mark that answers it.
    pub seat: Option<Player>,
    /// Whether the chances under random play and the path shares are estimates.
    pub estimate: bool,
    /// If so, from how many random games after each move.
    pub sampled: Option<Count>,
    #[serde(skip)]
    is_stopped: bool,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    record: Record,
}

/// The chances after one move.
#[derive(Clone, Debug, Serialize)]
pub struct MoveChances {
    /// What the user calls the move.
    #[serde(rename = "move")]
    pub name: String,
    /// Its true result, for the player who makes it.
    pub result: Finding,
    /// How many plies best play takes, this one included.
    pub plies: Option<usize>,
    /// The share of the games below it that the mover wins. There is none where play can loop, or a sample cannot tell.
    pub path_share: Option<Share>,
    /// The chances when both players then move at random.
    pub random: ByOutcome<Share>,
    /// The chances against the opponent, if the move is sound or is one that the opponent might make.
    pub against: Option<ByOutcome<Share>>,
    #[serde(skip)]
    choice: Move,
    #[serde(skip)]
    worth: Value,
}

impl Chances<'_> {
    /// One row for all the moves that have the same figures, the best true value first.
    fn table(&self) -> Table {
        let mut moves: Vec<&MoveChances> = self.moves.iter().collect();
        let wins = |chances: &MoveChances| chances.random.for_player(self.to_move)[0].to_f64();
        moves.sort_by(|a, b| b.worth.merit().cmp(&a.worth.merit()).then(wins(b).total_cmp(&wins(a))));
        let mut rows: Vec<(Vec<String>, Vec<&str>)> = Vec::new();
        for chances in moves {
            let mut figures = vec![
                abbreviated(chances.worth).1,
                chances.path_share.as_ref().map_or("-".to_owned(), Share::in_full),
            ];
            figures.extend(chances.random.for_player(self.to_move).map(Share::to_string));
            figures.extend(self.seat.map(|seat| {
                percent_or_dash(chances.against.as_ref().map(|against| against.for_player(seat)[0]))
            }));
            match rows.iter_mut().find(|(others, _)| *others == figures) {
                Some((_, names)) => names.push(&chances.name),
                None => rows.push((figures, vec![&chances.name])),
            }
        }
        let headings = ["true value", "paths won", "random: win", "draw", "loss"].map(str::to_owned);
        let headings = headings.into_iter().chain(self.seat.map(|seat| format!("{seat} wins against it")));
        let mut columns: Vec<_> = headings
            .map(|heading| (heading, Align::Right))
            .chain([("moves".to_owned(), Align::Left)])
            .collect();
        columns[0].1 = Align::Left;
        Table {
            columns,
            rows: rows
                .into_iter()
                .map(|(figures, alike)| [figures, vec![first_few(&alike)]].concat())
                .collect(),
        }
    }

    fn character(&self) -> String {
        let (mover, other) = (self.to_move, self.to_move.opponent());
        let fairness = match self.result {
            Finding::Draw => "It is fair: best play draws.".to_owned(),
            Finding::Win => format!("It is not fair: {mover} wins with best play."),
            Finding::Loss => format!("It is not fair: {other} wins with best play."),
            Finding::Unknown => return "Whether it is fair is unknown: it was not solved.".to_owned(),
        };
        let sound = self.moves.iter().filter(|chances| chances.result == self.result).count();
        let is_known = self.result != Finding::Loss
            && self.moves.iter().all(|chances| chances.result != Finding::Unknown);
        let now = is_known.then(|| {
            format!(
                " Of {mover}'s {} moves, {sound} keep{} the result.",
                self.moves.len(),
                if sound == 1 { "s" } else { "" }
            )
        });
        let later = self.forgiveness.map(|share| {
            let kind = if share >= 2.0 / 3.0 { "forgiving" } else if share >= 1.0 / 3.0 { "moderately forgiving" } else { "unforgiving" };
            format!("\nIt is {kind}: in the positions that can follow and are not lost, {} of moves keep the result.", percent(share))
        });
        fairness + &now.unwrap_or_default() + &later.unwrap_or_default()
    }
}

impl Answer for Chances<'_> {
    fn sentence(&self) -> String {
        if let (Some(against), Some(seat), Some(opponent)) = (&self.against, self.seat, &self.opponent) {
            let [wins, draws, losses] = against.for_player(seat).map(Share::in_full);
            return format!(
                "Against {opponent}, the best sound play of {seat} wins {wins}, draws {draws} and loses {losses}."
            );
        }
        let [x, draw, o] = self.random.for_player(Player::X).map(Share::in_full);
        let label = self.sampled.as_ref().map(|games| {
            format!(
                " These are estimates, from {} after each move.",
                plural(games, "random game", "random games")
            )
        });
        format!("Under random play X wins {x}, O wins {o} and {draw} are drawn.{}", label.unwrap_or_default())
    }

    fn scene(&self) -> Scene {
        let mut board = self.study.board_scene(&self.record.end);
        if self.moves.is_empty() {
            return board.into();
        }
        for chances in &self.moves {
            let shown = if self.seat.is_some() { chances.against.as_ref() } else { Some(&chances.random) };
            if let (Move::Place(cell), Some(shown)) = (chances.choice, shown) {
                let wins = shown.for_player(self.seat.unwrap_or(self.to_move))[0].to_f64();
                board.note(cell, format!("{:.0}", (100.0 * wins).floor()), chances.result.tone());
            }
        }
        let board = board.captioned(format!(
            "{} to move. Cells show {}'s wins in 100.",
            self.to_move,
            self.seat.unwrap_or(self.to_move)
        ));
        let loops = self.study.game().loops().then(|| {
            "Play can loop, so paths cannot be counted and the chances are not fractions.".to_owned().into()
        });
        let label = (self.estimate && self.seat.is_some())
            .then(|| "The path shares and the chances under random play are estimates.".to_owned().into());
        Scene::Column(
            [board.into(), self.table().into(), self.character().into()]
                .into_iter()
                .chain(loops)
                .chain(label)
                .collect(),
        )
    }

    fn status(&self) -> Status {
        if self.is_stopped { Status::Stopped } else { Status::Answered }
    }
}
