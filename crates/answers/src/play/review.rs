//! How well did each side play?

use std::collections::BTreeMap;

use loshu_draw::{Align, Scene, Table, Tone};
use loshu_limits::Watch;
use loshu_play::{Grade, ReviewedMove};
use loshu_rules::{Error, Game, Player, Record, plural};
use serde::Serialize;

use super::first_few;
use super::review_summary::{Tally, players_table};
use crate::worth::abbreviated;
use crate::{Answer, Finding, PlayerReview, Status, Study};

/// How many mistakes are drawn.
const MAX_DRAWN: usize = 8;

/// Grades each move of `record`. Moves that a limit keeps from being solved are `unknown`.
pub fn review<'a>(study: &'a Study, record: &Record, watch: &Watch) -> Result<Reviewed<'a>, Error> {
    let (game, seating) = (study.game(), record.start.seating);
    if record.moves.is_empty() {
        return Err(Error::new("there are no moves to review")
            .help("give a game, as with --moves \"b2 a1\": a board alone does not tell how it came about"));
    }
    let judged = loshu_play::review(&study.arena(watch), record)?;
    let mut tally = Tally::default();
    judged.iter().for_each(|reviewed| tally.add(seating.mark(reviewed.seat), reviewed));
    let moves = judged.iter().zip(1..).map(|(reviewed, ply)| MoveReview {
        ply,
        player: seating.mark(reviewed.seat),
        name: study.name(reviewed.play),
        before: reviewed.before.verdict().into(),
        after: reviewed.after.verdict().into(),
        grade: reviewed.grade().into(),
        best: study.names(&reviewed.best()),
        foresight: reviewed.foresight(),
        severity: Severity::of(reviewed),
    });
    let outcome = game.outcome(&record.end.position);
    Ok(Reviewed {
        game: game.name(),
        board: study.written(&record.end),
        finished: outcome.is_some(),
        winner: outcome.and_then(|outcome| outcome.winner()).map(|seat| seating.mark(seat)),
        moves: moves.collect(),
        players: tally.players(),
        judged,
        study,
        record: record.clone(),
    })
}

/// The answer of [`review`].
#[derive(Clone, Debug, Serialize)]
pub struct Reviewed<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The last board.
    pub board: String,
    /// Whether the game was played to its end.
    pub finished: bool,
    /// Who won it.
    pub winner: Option<Player>,
    /// Each move.
    pub moves: Vec<MoveReview>,
    /// How X and O played.
    pub players: BTreeMap<Player, PlayerReview>,
    #[serde(skip)]
    pub(super) judged: Vec<ReviewedMove>,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    record: Record,
}

/// One move of a game.
#[derive(Clone, Debug, Serialize)]
pub struct MoveReview {
    /// Its number, from 1.
    pub ply: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    #[serde(rename = "move")]
    pub name: String,
    /// The result for that player before it.
    pub before: Finding,
    /// And after it.
    pub after: Finding,
    /// What it did to the value.
    pub grade: MoveGrade,
    /// Every best move.
    pub best: Vec<String>,
    /// For a mistake, how many plies ahead one had to look to see it.
    pub foresight: Option<usize>,
    /// For a mistake, the same in a word.
    pub severity: Option<Severity>,
}

/// What a move did to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MoveGrade {
    /// No move is better.
    Best,
    /// It keeps the result, but wins later or loses sooner.
    Slow,
    /// It worsens the result.
    Mistake,
    /// A limit stopped the work first.
    Unknown,
}

impl From<Option<Grade>> for MoveGrade {
    fn from(grade: Option<Grade>) -> Self {
        match grade {
            Some(Grade::Best) => Self::Best,
            Some(Grade::Slow) => Self::Slow,
            Some(Grade::Mistake) => Self::Mistake,
            None => Self::Unknown,
        }
    }
}

/// How plain a mistake was, from worst to most excusable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It shows within 2 plies: a win was there to take, or a threat was ignored.
    Blunder,
    /// It shows within 4 plies, as a fork does.
    Oversight,
    /// It takes longer to show.
    Subtle,
}

impl Severity {
    pub(super) fn of(reviewed: &ReviewedMove) -> Option<Self> {
        (reviewed.grade() == Some(Grade::Mistake)).then(|| match reviewed.foresight() {
            Some(..=2) => Self::Blunder,
            Some(3..=4) => Self::Oversight,
            _ => Self::Subtle,
        })
    }

    fn word(self) -> &'static str {
        ["blunder", "oversight", "subtle"][self as usize]
    }
}

impl Reviewed<'_> {
    fn with_grade(&self, grade: MoveGrade) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(move |review| review.grade == grade)
    }

    fn moves_table(&self) -> Scene {
        let row = |(review, judged): (&MoveReview, &ReviewedMove)| {
            let grade = match (review.severity, review.foresight) {
                (Some(severity), Some(plies)) => {
                    format!("mistake ({}: look {} ahead)", severity.word(), plural(plies, "ply", "plies"))
                }
                _ => ["best", "slow", "mistake", "unknown"][review.grade as usize].to_owned(),
            };
            let best = if review.grade == MoveGrade::Best { String::new() } else { first_few(&review.best) };
            [
                review.ply.to_string(),
                format!("{} {}", review.player, review.name),
                abbreviated(judged.before).0,
                abbreviated(judged.after).0,
                grade,
                best,
            ]
        };
        let columns = ["", "move", "before", "after", "grade", "best"]
            .map(|heading| (heading, if heading.is_empty() { Align::Right } else { Align::Left }));
        Table::new(columns, self.moves.iter().zip(&self.judged).map(row)).into()
    }
}

impl Answer for Reviewed<'_> {
    fn sentence(&self) -> String {
        let mistakes: Vec<String> = self
            .with_grade(MoveGrade::Mistake)
            .map(|review| format!("{} (move {}, {})", review.name, review.ply, review.player))
            .collect();
        let (unknown, count) =
            (self.with_grade(MoveGrade::Unknown).count(), plural(mistakes.len(), "mistake", "mistakes"));
        let found = match mistakes.len() {
            0 if unknown == 0 => "Neither side made a mistake.".to_owned(),
            0 => "No mistake was found.".to_owned(),
            1..=MAX_DRAWN => format!("{count}: {}.", mistakes.join(", ")),
            _ => format!("{count}, from {} on.", mistakes[0]),
        };
        if unknown == 0 {
            found
        } else {
            format!(
                "{found} {} could not be graded in the time; allow more with --time.",
                plural(unknown, "move", "moves")
            )
        }
    }

    fn scene(&self) -> Scene {
        let steps = self.record.situations(self.study.game()).zip(self.moves.iter().zip(&self.judged));
        let mistakes = steps.filter(|(_, (review, _))| review.grade == MoveGrade::Mistake).map(
            |(before, (review, judged))| {
                let caption = format!("{}. {} {}?", review.ply, review.player, review.name);
                self.study.lesson_scene(&before, judged.play, &judged.best()).captioned(caption).into()
            },
        );
        Scene::Column(vec![
            self.moves_table(),
            Scene::Row(mistakes.take(MAX_DRAWN).collect()),
            players_table(&self.players),
        ])
    }

    fn picture(&self) -> Scene {
        let moves = self.record.moves.iter().zip(&self.moves).map(|(&choice, review)| match review.grade {
            MoveGrade::Mistake => (choice, "?", Tone::Bad),
            _ => (choice, "", Tone::Plain),
        });
        Scene::Column(vec![self.study.numbered_scene(&self.record.end, moves).into(), self.scene()])
    }

    fn status(&self) -> Status {
        if self.with_grade(MoveGrade::Unknown).next().is_some() { Status::Stopped } else { Status::Answered }
    }
}
