//! How often is this player right?

use loshu_draw::{Align, Scene, Table};
use loshu_limits::Watch;
use loshu_play::{GradeOptions, WeakSpot};
use loshu_rules::{Error, Player, Record, plural};
use serde::Serialize;

use super::share::percent_or_dash;
use crate::{Answer, Count, Entrant, Finding, Share, SoundShares, Status, Study};

/// Which positions [`grade`] looks at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grading {
    /// Only this many, chosen at random.
    pub sample: Option<usize>,
    /// Only this mark's turns. The default is both, or those of the seat that the player was made for.
    pub seat: Option<Player>,
    /// Only those at least this many plies on.
    pub min_ply: usize,
    /// What decides the sample.
    pub seed: u64,
}

/// The share of the positions after `record` in which `entrant` keeps the result.
pub fn grade<'a>(
    study: &'a Study,
    record: &Record,
    entrant: &mut Entrant,
    grading: &Grading,
    watch: &Watch,
) -> Result<Graded<'a>, Error> {
    let has_seat = grading.seat.or(entrant.player.seat()).is_some();
    let seat = has_seat.then(|| entrant.seat(study, record, grading.seat)).transpose()?;
    let options = GradeOptions { sample: grading.sample, seat, min_ply: grading.min_ply, seed: grading.seed };
    let grades = loshu_play::grade(&study.arena(watch), record, &mut *entrant.player, &options)?;
    if grades.overall.turns == 0 {
        return Err(match grades.unsolved {
            0 => Error::new("there is no position to grade: the game ends before any such turn"),
            _ => Error::declined("no position of the sample could be solved in a second")
                .help("keep to later ones with --min-ply"),
        });
    }
    let weak = |spot: &WeakSpot| WeakPosition {
        board: study.written(&spot.record.end),
        moves: study.names(&spot.record.moves),
        to_move: spot.record.end.to_move(study.game()),
        name: study.name(spot.mistake.play),
        before: spot.mistake.before.verdict().into(),
        after: spot.mistake.after.verdict().into(),
        foresight: spot.mistake.foresight(),
        sound: study.names(&spot.mistake.sound()),
        mistake_chance: (&spot.chance).into(),
    };
    Ok(Graded {
        game: study.game().name(),
        player: entrant.name().to_owned(),
        seat: seat.map(|seat| record.end.seating.mark(seat)),
        overall: (&grades.overall).into(),
        by_ply: grades
            .by_ply
            .iter()
            .map(|(&ply, soundness)| PlyMarks { ply, shares: soundness.into() })
            .collect(),
        worst: grades.worst.iter().map(weak).collect(),
        estimate: grading.sample.is_some() || !grades.complete,
        from_random_games: grades.from_random_games,
        unsolved: grades.unsolved.into(),
        complete: grades.complete,
        spots: grades.worst,
        study,
    })
}

/// The answer of [`grade`].
#[derive(Clone, Debug, Serialize)]
pub struct Graded<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The player's name.
    pub player: String,
    /// The mark whose turns were graded, if not both.
    pub seat: Option<Player>,
    /// The marks over all of those positions.
    #[serde(flatten)]
    pub overall: SoundShares,
    /// The same for each ply that has any.
    pub by_ply: Vec<PlyMarks>,
    /// The positions with the likeliest and plainest mistakes, one of each class.
    pub worst: Vec<WeakPosition>,
    /// Whether only some positions were graded.
    pub estimate: bool,
    /// Whether they came from random games, and not evenly from a list of all positions.
    pub from_random_games: bool,
    /// How many sampled positions were left out because they took too long to solve.
    pub unsolved: Count,
    /// Whether the work ended before a limit did.
    pub complete: bool,
    #[serde(skip)]
    spots: Vec<WeakSpot>,
    #[serde(skip)]
    study: &'a Study<'a>,
}

/// A player's marks at one ply.
#[derive(Clone, Debug, Serialize)]
pub struct PlyMarks {
    /// How many moves have been played.
    pub ply: usize,
    /// The marks.
    #[serde(flatten)]
    pub shares: SoundShares,
}

/// A position in which a player may go wrong.
#[derive(Clone, Debug, Serialize)]
pub struct WeakPosition {
    /// The board.
    pub board: String,
    /// A game that leads there.
    pub moves: Vec<String>,
    /// Whose turn it is.
    pub to_move: Player,
    /// The plainest mistake that the player might make.
    #[serde(rename = "move")]
    pub name: String,
    /// The result before it.
    pub before: Finding,
    /// The result after it.
    pub after: Finding,
    /// How many plies ahead one had to look to see it, if that is known.
    pub foresight: Option<usize>,
    /// The moves that keep the result.
    pub sound: Vec<String>,
    /// How likely the player is to make some mistake here.
    pub mistake_chance: Share,
}

impl Answer for Graded<'_> {
    fn sentence(&self) -> String {
        let [sound, random] = [&self.overall.sound_share, &self.overall.random_share]
            .map(|share| percent_or_dash(share.as_ref()));
        let positions = plural(&self.overall.positions, "position", "positions");
        let which = match (self.complete, self.estimate) {
            (false, _) => format!("the {positions} that there was time for"),
            (_, true) if self.from_random_games => format!("a sample of {positions} from random games"),
            (_, true) => format!("a sample of {positions}"),
            _ => positions,
        };
        let seat = self.seat.map(|seat| format!(" as {seat}")).unwrap_or_default();
        format!(
            "In {which}, {}{seat} keeps the result {sound} of the time; random play would keep it {random}.",
            self.player
        )
    }

    fn scene(&self) -> Scene {
        let row = |PlyMarks { ply, shares }: &PlyMarks| {
            let [sound, random] =
                [&shares.sound_share, &shares.random_share].map(|share| percent_or_dash(share.as_ref()));
            [ply.to_string(), shares.positions.to_string(), shares.critical.to_string(), sound, random]
        };
        let columns = ["ply", "positions", "can go wrong", "sound", "random play"]
            .map(|heading| (heading, Align::Right));
        let mut scenes = vec![Table::new(columns, self.by_ply.iter().map(row)).into()];
        if self.unsolved != Count::default() {
            scenes.push(
                format!(
                    "{} more took over a second each to solve. After each, no position as early was tried.",
                    self.unsolved
                )
                .into(),
            );
        }
        let board = |(spot, weak): (&WeakSpot, &WeakPosition)| {
            let caption =
                format!("{} {}? {} to {}", weak.to_move, weak.name, weak.before.word(), weak.after.word());
            self.study
                .lesson_scene(&spot.record.end, spot.mistake.play, &spot.mistake.sound())
                .captioned(caption)
                .into()
        };
        if !self.worst.is_empty() {
            scenes.push("Its worst positions, with its move (?) and the sound ones (!):".to_owned().into());
            scenes.push(Scene::Row(self.spots.iter().zip(&self.worst).map(board).collect()));
        }
        Scene::Column(scenes)
    }

    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Stopped }
    }
}
