//! What would this player do here? What should I do?

use std::time::Duration;

use fastrand::Rng;
use loshu_draw::{Align, Scene, Table, Tone};
use loshu_limits::Watch;
use loshu_play::{Chance, Choice, LEVELS, Level, Player as _, Turn};
use loshu_rules::{Error, Game, Move, Player, Record, Situation, listed};
use loshu_search::{Precision, Value, Verdict};
use serde::Serialize;

use super::require_turn;
use crate::{Answer, Entrant, Finding, Share, Study};

/// How long a hint tries for the truth before it settles for an estimate.
const HINT_PATIENCE: Duration = Duration::from_millis(500);

/// The move that `entrant` makes at the end of `record`. `seed` decides among those that it might make.
pub fn choose<'a>(
    study: &'a Study,
    record: &Record,
    entrant: &mut Entrant,
    seed: u64,
    watch: &Watch,
) -> Result<Chosen<'a>, Error> {
    require_turn(study, record)?;
    let (game, to_move) = (study.game(), record.end.to_move(study.game()));
    entrant.seat(study, record, Some(to_move))?;
    let choices = entrant.player.choices(&Turn {
        arena: &study.arena(watch),
        record,
        legal: &game.moves(&record.end.position),
    })?;
    let (choice, total) = (Choice::draw(&choices, &mut Rng::with_seed(seed)), Choice::total(&choices));
    let likely = |&Choice { play, weight }: &Choice| LikelyMove {
        name: study.name(play),
        chance: (&Chance::of(weight, total)).into(),
    };
    Ok(Chosen {
        game: game.name(),
        player: entrant.name().to_owned(),
        to_move,
        name: study.name(choice),
        choices: choices.iter().map(likely).collect(),
        estimate: entrant.player.estimates(),
        choice,
        study,
        record: record.clone(),
    })
}

/// The answer of [`choose`].
#[derive(Clone, Debug, Serialize)]
pub struct Chosen<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The player's name.
    pub player: String,
    /// Its mark.
    pub to_move: Player,
    /// The move that it made.
    #[serde(rename = "move")]
    pub name: String,
    /// Every move that it might have made.
    pub choices: Vec<LikelyMove>,
    /// Whether it went by an estimate.
    pub estimate: bool,
    /// The move itself.
    #[serde(skip)]
    pub choice: Move,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    record: Record,
}

/// A move that a player might make.
#[derive(Clone, Debug, Serialize)]
pub struct LikelyMove {
    /// What the user calls it.
    #[serde(rename = "move")]
    pub name: String,
    /// How likely it is.
    pub chance: Share,
}

impl Answer for Chosen<'_> {
    fn sentence(&self) -> String {
        let how = if self.estimate { ", going by an estimate" } else { "" };
        format!("As {}, {} plays {}{how}.", self.to_move, self.player, self.name)
    }

    fn scene(&self) -> Scene {
        let board = self
            .study
            .board_scene(&self.record.end.after(self.study.game(), self.choice))
            .picking(self.choice.cell());
        let row = |alike: &[LikelyMove]| {
            [alike[0].chance.to_string(), listed(alike.iter().map(|likely| &likely.name))]
        };
        let mut choices = self.choices.clone();
        choices.sort_by(|a, b| b.chance.to_f64().total_cmp(&a.chance.to_f64()));
        let table = Table::new(
            [("chance", Align::Right), ("moves", Align::Left)],
            choices.chunk_by(|a, b| a.chance == b.chance).map(row),
        );
        Scene::Column(vec![board.into(), table.into()])
    }
}

/// Good moves at the end of `record`, within a second: the best if they are found, and otherwise an estimate.
pub fn hint<'a>(study: &'a Study, record: &Record, watch: &Watch) -> Result<Hint<'a>, Error> {
    require_turn(study, record)?;
    let (game, arena, position) = (study.game(), study.arena(watch), &record.end.position);
    let analysis = study.analysis(position, Precision::Exact, &watch.within(HINT_PATIENCE))?;
    let value = analysis.solution.value;
    let is_as_good = |worth: Value| worth.worst() == value.worst();
    let moves: Vec<Move> = match value.verdict() {
        Some(_) => {
            analysis.moves.iter().filter(|(_, worth)| is_as_good(*worth)).map(|&(choice, _)| choice).collect()
        }
        None => {
            let mut strongest = Level::new(game, LEVELS).expect("the top level exists");
            strongest
                .choices(&Turn { arena: &arena, record, legal: &game.moves(position) })?
                .iter()
                .map(|choice| choice.play)
                .collect()
        }
    };
    let (result, plies) = (value.verdict().into(), value.plies());
    Ok(Hint {
        moves: study.names(&moves),
        result,
        plies,
        estimate: value.verdict().is_none(),
        choices: moves,
        value,
        study,
        situation: record.end.clone(),
    })
}

/// The answer of [`hint`].
#[derive(Clone, Debug, Serialize)]
pub struct Hint<'a> {
    /// The moves to choose from.
    pub moves: Vec<String>,
    /// What they lead to, if that was found.
    pub result: Finding,
    /// In how many plies, if that was found.
    pub plies: Option<usize>,
    /// Whether the moves only look best.
    pub estimate: bool,
    /// The moves themselves.
    #[serde(skip)]
    pub choices: Vec<Move>,
    #[serde(skip)]
    value: Value,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    situation: Situation,
}

impl Answer for Hint<'_> {
    fn sentence(&self) -> String {
        let (moves, worth) = (listed(&self.moves), crate::worth::abbreviated(self.value).1);
        match self.value.verdict() {
            None => format!("As an estimate, this looks best: {moves}."),
            Some(Verdict::Loss) => {
                format!("It is a {worth} against best play. This holds out longest: {moves}.")
            }
            Some(_) => format!("For a {worth}: {moves}."),
        }
    }

    fn scene(&self) -> Scene {
        let mut board = self.study.board_scene(&self.situation);
        for choice in &self.choices {
            if let Move::Place(cell) = *choice {
                board.note(cell, "!", Tone::Good);
            }
        }
        board.into()
    }
}
