//! Who wins with best play?

use loshu_draw::Scene;
use loshu_limits::Watch;
use loshu_rules::{Error, Game, Move, Player, Situation, plural};
use loshu_search::{Precision, Solution, Value, Verdict};
use serde::Serialize;

use crate::{Answer, Bounds, Count, Finding, Status, Study};

/// Who wins from `situation` with best play. If `watch` stops the work, the answer has the bounds so far.
pub fn solve<'a>(
    study: &'a Study,
    situation: &Situation,
    precision: Precision,
    watch: &Watch,
) -> Result<Solved<'a>, Error> {
    Ok(Solved::new(study, situation, study.solution(&situation.position, precision, watch)?))
}

/// The answer of [`solve`].
#[derive(Clone, Debug, Serialize)]
pub struct Solved<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The board as it was read, as in `XO./.X./..O`.
    pub board: String,
    /// Whose turn it is.
    pub to_move: Player,
    /// Whether the game has already ended.
    pub finished: bool,
    /// The result for the player to move.
    pub result: Finding,
    /// Who wins, if anyone is known to.
    pub winner: Option<Player>,
    /// How many more moves are played when the winner hurries and the loser delays, if that is known.
    pub plies: Option<usize>,
    /// A move that keeps the result, and the plies if they are given.
    #[serde(rename = "move")]
    pub best: Option<String>,
    /// The Sprague-Grundy value, in a game that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nimber: Option<usize>,
    /// What was known when a limit stopped the work. A complete answer has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    /// How many positions were visited.
    pub nodes: Count,
    #[serde(skip)]
    pub(crate) study: &'a Study<'a>,
    #[serde(skip)]
    pub(crate) situation: Situation,
    #[serde(skip)]
    pub(crate) solution: Solution<Move>,
}

impl<'a> Solved<'a> {
    pub(crate) fn new(study: &'a Study<'a>, situation: &Situation, solution: Solution<Move>) -> Self {
        let (game, value) = (study.game(), solution.value);
        let to_move = situation.to_move(game);
        Self {
            game: game.name(),
            board: study.written(situation),
            to_move,
            finished: game.outcome(&situation.position).is_some(),
            result: value.verdict().into(),
            winner: match value.verdict() {
                Some(Verdict::Win) => Some(to_move),
                Some(Verdict::Loss) => Some(to_move.opponent()),
                _ => None,
            },
            plies: value.plies(),
            best: solution.best.filter(|_| value.verdict().is_some()).map(|choice| study.name(choice)),
            nimber: study.solver().nimber(&situation.position),
            bounds: (!solution.complete).then(|| value.into()),
            nodes: solution.nodes.into(),
            study,
            situation: situation.clone(),
            solution,
        }
    }

    /// All that is known, for the player to move.
    pub fn value(&self) -> Value {
        self.solution.value
    }

    fn result_sentence(&self) -> String {
        let mover = self.to_move;
        let length = self.plies.map(|plies| format!(" in {}", plural(plies, "ply", "plies")));
        let with_move = |before: &str, after: &str| {
            self.best.as_ref().map(|best| format!("{before}{best}{after}")).unwrap_or_default()
        };
        match (self.winner, self.result) {
            (Some(winner), _) if self.finished => format!("The game is over: {winner} has won."),
            (None, _) if self.finished => "The game is over: it is a draw.".to_owned(),
            (Some(winner), Finding::Win) => {
                format!("{winner} wins{}{}.", length.unwrap_or_default(), with_move(", starting with ", ""))
            }
            (Some(winner), _) => {
                let defence = length
                    .map(|length| length + &with_move(&format!("; {mover} holds out longest with "), ""));
                format!("{winner} wins{}.", defence.unwrap_or(format!(", whatever {mover} plays")))
            }
            (None, Finding::Draw) => {
                format!("It is a draw{}.", with_move(&format!("; {mover} keeps it with "), ""))
            }
            (None, _) => match (self.value().worst().0, self.value().best().0) {
                (Verdict::Draw, _) => format!("{mover} can draw at least."),
                (_, Verdict::Draw) => format!("{} can draw at least.", mover.opponent()),
                _ => "The result is unknown.".to_owned(),
            },
        }
    }
}

impl Answer for Solved<'_> {
    fn sentence(&self) -> String {
        let stopped = self.bounds.map(|_| match self.value() {
            value if value.is_exact() || value == Value::UNKNOWN => " The search was stopped.".to_owned(),
            value => format!(" The search was stopped: for {} it is {value}.", self.to_move),
        });
        let nimber = self.nimber.map(|nimber| format!(" The nimber is {nimber}."));
        self.result_sentence() + &stopped.unwrap_or_default() + &nimber.unwrap_or_default()
    }

    fn scene(&self) -> Scene {
        self.study.board_scene(&self.situation).into()
    }

    fn status(&self) -> Status {
        if self.bounds.is_some() { Status::Stopped } else { Status::Answered }
    }
}
