//! What should a person do?

use std::path::Path;
use std::time::Duration;

use loshu_draw::{Scene, Tone};
use loshu_limits::Watch;
use loshu_play::{SavedPositions, ShortestList, Strategy, StrategyOptions, shortest_rule_list};
use loshu_rules::{AnyPosition, Error, Game, Move, Player, Record, Situation, plural};
use loshu_search::Verdict;
use serde::Serialize;

use super::{require_turn, save_text};
use crate::{Answer, Finding, Status, Study};

/// A longer table is shown only in its file.
const MAX_SHOWN_ENTRIES: usize = 200;
/// A picture has room for more.
const MAX_DRAWN_CELLS: usize = 30_000;
/// How long the check of the strategy, and the search for a list of rules, may each take for a unit of effort
/// when no time is given.
const PATIENCE: Duration = Duration::from_secs(10);

/// A small strategy that gets `mark`, or the mover, the result of best play from the end of `record`; and the
/// shortest list of rules that never loses.
pub fn strategy<'a>(
    study: &'a Study,
    record: &Record,
    mark: Option<Player>,
    options: &StrategyOptions,
    watch: &Watch,
) -> Result<Advice<'a>, Error> {
    let (game, arena, Situation { position: root, seating }) =
        (study.game(), study.arena(watch), &record.end);
    require_turn(study, record)?;
    let seat = mark.map_or(game.to_move(root), |mark| seating.mark(mark));
    let (found, promise) = Strategy::find(&arena.with_share(0.7), root, seat, options)?;
    let from = if *root == game.start() {
        String::new()
    } else {
        format!(" from {}", game.board(root).written(game.layout()))
    };
    let file = found
        .to_text(game, &format!("As {seat} in {}{from}, {}.", game.name(), claim(promise, options.punish)));

    // What is checked is the text that the user gets.
    let patience = PATIENCE * options.effort.max(1);
    let check = loshu_play::verify(
        &arena.with_share(0.5).or_within(patience),
        record,
        &mut Strategy::from_text(game, &file)?,
        seat,
        0,
    )?;
    let shortest = match promise {
        Verdict::Loss => ShortestList::Impossible,
        _ => shortest_rule_list(&arena.or_within(patience), root, seat, options.effort.max(1))?,
    };
    let situation = |position: &AnyPosition| Situation { position: position.clone(), seating: *seating };
    let entry = |(position, play): &(AnyPosition, Move)| StrategyEntry {
        board: study.written(&situation(position)),
        name: study.name(*play),
        situation: situation(position),
        choice: *play,
    };
    Ok(Advice {
        game: game.name(),
        seat: seating.mark(seat),
        result: Some(promise).into(),
        verified: check.keeps_value,
        instructions: found.instructions(game),
        entries: found.entries().iter().map(entry).collect(),
        rule_list: if let ShortestList::Found(rules) = &shortest {
            Some(rules.iter().map(|rule| rule.name()).collect())
        } else {
            None
        },
        rule_search_complete: !matches!(shortest, ShortestList::AtLeast(_)),
        claim: claim(promise, options.punish),
        written_entries: found.written_entries(game),
        text: file,
        shortest,
        study,
    })
}

fn claim(promise: Verdict, punish: bool) -> &'static str {
    match (promise, punish) {
        (Verdict::Win, _) => "this always wins",
        (Verdict::Draw, false) => "this never loses",
        (Verdict::Draw, true) => "this never loses, and wins after any mistake that allows it",
        (Verdict::Loss, false) => "no strategy holds, since the opponent wins with best play",
        (Verdict::Loss, true) => "best play beats any strategy, but this makes the most of every mistake",
    }
}

/// The answer of [`strategy`].
#[derive(Clone, Debug, Serialize)]
pub struct Advice<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The mark that it is for.
    pub seat: Player,
    /// The least that it gets, which is what best play gets.
    pub result: Finding,
    /// Whether `verify` confirmed that, unless it ran out of time.
    pub verified: Option<bool>,
    /// How to use the table, line by line.
    pub instructions: Vec<String>,
    /// The table, the earliest positions first.
    pub entries: Vec<StrategyEntry>,
    /// A shortest list of rules that never loses, if one was found.
    pub rule_list: Option<Vec<&'static str>>,
    /// Whether that search was finished, so that with no list there is none.
    pub rule_search_complete: bool,
    /// The strategy as `strategy:FILE` reads it.
    pub text: String,
    #[serde(skip)]
    claim: &'static str,
    #[serde(skip)]
    written_entries: Vec<String>,
    #[serde(skip)]
    shortest: ShortestList,
    #[serde(skip)]
    study: &'a Study<'a>,
}

/// A position, and what to play in it and in all its images.
#[derive(Clone, Debug, Serialize)]
pub struct StrategyEntry {
    /// The board.
    pub board: String,
    /// The move.
    #[serde(rename = "move")]
    pub name: String,
    #[serde(skip)]
    situation: Situation,
    #[serde(skip)]
    choice: Move,
}

impl Advice<'_> {
    /// Writes the strategy to a file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        save_text(path, &self.text)
    }

    fn table(&self) -> Scene {
        if self.entries.len() > MAX_SHOWN_ENTRIES {
            return "The table is too long to show; -o FILE.txt writes it.".to_owned().into();
        }
        if SavedPositions::lists_cells(self.study.game()) {
            return self.written_entries.join("\n").into();
        }
        self.boards()
    }

    fn boards(&self) -> Scene {
        let board = |entry: &StrategyEntry| {
            let mut board =
                self.study.board_scene(&entry.situation).captioned(format!("play {}", entry.name));
            if let Move::Place(cell) = entry.choice {
                board.note(cell, "!", Tone::Good);
            }
            board.into()
        };
        Scene::Row(self.entries.iter().map(board).collect())
    }

    fn rule_sentence(&self) -> String {
        match (&self.shortest, &self.rule_list) {
            (_, Some(rules)) if rules.is_empty() => {
                "No rule is needed to avoid losing: any move will do.".to_owned()
            }
            (_, Some(rules)) => format!("A shortest list of rules that never loses: {}", rules.join(",")),
            (ShortestList::AtLeast(0), _) => {
                "The search for a list of rules was stopped; allow more with --effort.".to_owned()
            }
            (ShortestList::AtLeast(length), _) => {
                format!(
                    "Every list of under {} can lose; to try longer ones, raise --effort.",
                    plural(length, "rule", "rules")
                )
            }
            _ => "There is no list of rules that never loses.".to_owned(),
        }
    }
}

impl Answer for Advice<'_> {
    fn sentence(&self) -> String {
        if self.result == Finding::Loss && self.entries.is_empty() {
            return format!("As {}, {}.", self.seat, self.claim);
        }
        let checked = match self.verified {
            Some(true) => "It was verified against every opponent.",
            Some(false) => "It FAILED its verification, which is a fault in loshu.",
            None => "There was no time to verify it.",
        };
        format!(
            "As {}, {}, with a table of {}. {checked}",
            self.seat,
            self.claim,
            plural(self.entries.len(), "entry", "entries")
        )
    }

    fn scene(&self) -> Scene {
        if self.result == Finding::Loss && self.entries.is_empty() {
            return "For one that makes the most of the opponent's mistakes, say --punish.".to_owned().into();
        }
        let table = (!self.entries.is_empty()).then(|| self.table());
        Scene::Column(
            [self.instructions.join("\n").into()]
                .into_iter()
                .chain(table)
                .chain([self.rule_sentence().into()])
                .collect(),
        )
    }

    fn picture(&self) -> Scene {
        if !(1..=MAX_DRAWN_CELLS).contains(&(self.entries.len() * self.study.game().cell_count())) {
            return self.scene();
        }
        Scene::Column(vec![self.instructions.join("\n").into(), self.boards(), self.rule_sentence().into()])
    }

    fn status(&self) -> Status {
        if self.verified == Some(false) { Status::No } else { Status::Answered }
    }
}
