//! Can this strategy ever lose?

use loshu_draw::{Align, Scene, Table};
use loshu_limits::Watch;
use loshu_play::Verification;
use loshu_rules::{Error, Move, Player, Record, plural};
use loshu_search::Verdict;
use serde::Serialize;

use crate::{Answer, Count, Entrant, Finding, Status, Study};

/// A longer loss is drawn only at its mistake and its end.
const MAX_DRAWN_PLIES: usize = 12;

/// Plays `entrant` as `mark` against every reply, from the end of `record`. Without a mark it takes the seat
/// that it was made for, or else the mover's. Where the lines are too many, it hunts for a loss from `seed`.
pub fn verify<'a>(
    study: &'a Study,
    record: &Record,
    entrant: &mut Entrant,
    mark: Option<Player>,
    seed: u64,
    watch: &Watch,
) -> Result<Verified<'a>, Error> {
    let seat = entrant.seat(study, record, mark)?;
    let found = loshu_play::verify(&study.arena(watch), record, &mut *entrant.player, seat, seed)?;
    let [wins, draws, losses] = [0, 1, 2]
        .map(|column| found.games.as_ref().map(|games| games.for_player(seat)[column].clone().into()));
    let marked = |before: &[Move], play: Move, better: Option<Move>| MarkedMove {
        ply: before.len() + 1,
        after: study.names(before),
        name: study.name(play),
        better: better.map(|better| study.name(better)),
    };
    let loss = found.loss.as_ref();
    Ok(Verified {
        game: study.game().name(),
        player: entrant.name().to_owned(),
        seat: record.end.seating.mark(seat),
        never_loses: found.never_loses,
        keeps_value: found.keeps_value,
        takes_every_win: found.takes_every_win,
        value: found.value.into(),
        games: found.games.as_ref().map(|games| games.total().into()),
        wins,
        draws,
        losses,
        shortest_loss: loss.map(|loss| study.names(&loss.moves)),
        first_mistake: loss.and_then(|loss| {
            loss.mistake.map(|ply| marked(&loss.moves[..ply], loss.moves[ply], loss.better))
        }),
        thrown_win: found.thrown_win.as_ref().map(|thrown| marked(&thrown.moves, thrown.play, thrown.better)),
        complete: found.complete,
        erratic: found.erratic,
        positions: found.positions.into(),
        found,
        study,
        record: record.clone(),
    })
}

/// The answer of [`verify`].
#[derive(Clone, Debug, Serialize)]
pub struct Verified<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The player's name.
    pub player: String,
    /// Its mark.
    pub seat: Player,
    /// Whether no opponent can beat it. With no loss found and some line left out, that is unknown.
    pub never_loses: Option<bool>,
    /// Whether every game ends at least as well as `value`.
    pub keeps_value: Option<bool>,
    /// Whether it also keeps every win that an opponent's mistake offers.
    pub takes_every_win: Option<bool>,
    /// What best play gets for its seat.
    pub value: Finding,
    /// How many different games it can play, if all were followed and none is endless.
    pub games: Option<Count>,
    /// How many of them it wins.
    pub wins: Option<Count>,
    /// How many are drawn.
    pub draws: Option<Count>,
    /// How many it loses.
    pub losses: Option<Count>,
    /// The moves of the shortest loss found, from the position that was asked about.
    pub shortest_loss: Option<Vec<String>>,
    /// The earliest move of that loss known to worsen the result.
    pub first_mistake: Option<MarkedMove>,
    /// The earliest move found that lets a win go.
    pub thrown_win: Option<MarkedMove>,
    /// Whether every line was followed.
    pub complete: bool,
    /// Whether an outside player gave different answers to one question.
    pub erratic: bool,
    /// How many positions were covered.
    pub positions: Count,
    #[serde(skip)]
    found: Verification,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    record: Record,
}

/// A wrong move, and where it was made.
#[derive(Clone, Debug, Serialize)]
pub struct MarkedMove {
    /// Its number, from 1 at the position that was asked about.
    pub ply: usize,
    /// The moves before it.
    pub after: Vec<String>,
    /// The move.
    #[serde(rename = "move")]
    pub name: String,
    /// A move that would have kept the result.
    pub better: Option<String>,
}

impl Verified<'_> {
    fn finding(&self) -> String {
        let over = self
            .games
            .as_ref()
            .map(|games| format!(" in its {}", plural(games, "game", "games")))
            .unwrap_or_default();
        match (&self.found.loss, self.never_loses) {
            (Some(loss), _) => {
                let plies = plural(loss.moves.len(), "ply", "plies");
                let shortest =
                    if loss.is_shortest && !self.erratic { "the shortest" } else { "the shortest found" };
                match (&self.losses, &self.games) {
                    (Some(losses), Some(games)) => format!(
                        "loses {losses} of its {}; {shortest} takes {plies}.",
                        plural(games, "game", "games")
                    ),
                    _ => format!("can lose; {shortest} takes {plies}."),
                }
            }
            (None, Some(_)) if self.value == Finding::Win && self.keeps_value == Some(true) => {
                format!("never loses{over}: it always wins.")
            }
            (None, Some(_)) if self.keeps_value == Some(false) => {
                format!("never loses{over}, but may fail to win where best play would.")
            }
            (None, Some(_)) => format!("never loses{over}."),
            (None, None) if self.complete => {
                "was not seen to lose, but its answers vary, so it may have moves that were not tried."
                    .to_owned()
            }
            (None, None) => format!(
                "was not seen to lose, but only {} positions could be covered, so it may.",
                self.positions
            ),
        }
    }

    fn loss_scene(&self) -> Vec<Scene> {
        let (Some(loss), Some(names)) = (&self.found.loss, &self.shortest_loss) else { return Vec::new() };
        let game = self.study.game();
        let whole = self.record.continued(game, &loss.moves);
        let steps = whole.situations(game).skip(self.record.moves.len()).zip(&loss.moves).enumerate();
        let is_drawn = |ply: usize| {
            loss.moves.len() <= MAX_DRAWN_PLIES && game.cell_count() <= 100
                || ply + 1 == loss.moves.len()
                || Some(ply) == loss.mistake
        };
        let boards = steps.filter(|&(ply, _)| is_drawn(ply)).map(|(ply, (before, &choice))| {
            self.study
                .move_scene(&before, choice, ply + 1, if Some(ply) == loss.mistake { "?" } else { "" })
                .into()
        });
        let blame = match (&self.first_mistake, loss.is_solved) {
            (Some(MarkedMove { ply, name, better, .. }), is_solved) => {
                let which = if is_solved {
                    "The first mistake"
                } else {
                    "The opening was not solved. The earliest mistake known"
                };
                format!(
                    "{which} is move {ply}, {name}{}.",
                    better.as_ref().map(|better| format!(": {better} keeps the result")).unwrap_or_default()
                )
            }
            (None, true) => format!("It makes no mistake there: {} is lost from the start.", self.seat),
            (None, false) => {
                "Its mistake, if it made one, lies before the positions that could be solved.".to_owned()
            }
        };
        vec![format!("The loss: {}", names.join(" ")).into(), Scene::Row(boards.collect()), blame.into()]
    }

    fn thrown_win_scene(&self) -> Vec<Scene> {
        let (Some(thrown), Some(MarkedMove { after, name, better, .. })) =
            (&self.found.thrown_win, &self.thrown_win)
        else {
            let is_news = self.takes_every_win == Some(true) && self.found.value != Some(Verdict::Win);
            return Vec::from_iter(is_news.then(|| "It never throws away a win.".to_owned().into()));
        };
        let when = if after.is_empty() { "at once".to_owned() } else { format!("after {}", after.join(" ")) };
        let instead = better.as_ref().map(|better| format!(", where {better} wins")).unwrap_or_default();
        let situation = self.record.continued(self.study.game(), &thrown.moves).end;
        let board = self.study.lesson_scene(&situation, thrown.play, thrown.better.as_slice());
        vec![format!("It can throw away a win {when}, by playing {name}{instead}.").into(), board.into()]
    }
}

impl Answer for Verified<'_> {
    fn sentence(&self) -> String {
        format!("As {}, {} {}", self.seat, self.player, self.finding())
    }

    fn scene(&self) -> Scene {
        let counts = match [&self.games, &self.wins, &self.draws, &self.losses] {
            [Some(games), Some(wins), Some(draws), Some(losses)] => {
                let columns = ["games", "wins", "draws", "losses"].map(|heading| (heading, Align::Right));
                Table::new(columns, [[games, wins, draws, losses].map(Count::to_string)]).into()
            }
            _ if self.complete => {
                "Play can go on for ever, which is a draw, so the games cannot be counted.".to_owned().into()
            }
            _ => "The games were not counted: there are too many for the time and memory.".to_owned().into(),
        };
        let erratic = self.erratic.then(|| "The player gave different answers to one position. To have them all tried, it should print them all.".to_owned().into());
        Scene::Column(
            [counts]
                .into_iter()
                .chain(erratic)
                .chain(self.loss_scene())
                .chain(self.thrown_win_scene())
                .collect(),
        )
    }

    fn status(&self) -> Status {
        self.never_loses.map_or(Status::Stopped, |holds| if holds { Status::Answered } else { Status::No })
    }
}
