//! What are the game's cells and lines? Can this board arise?

use loshu_draw::{BoardScene, Scene, Table, Tone};
use loshu_rules::{Game, Move, Player, Reading, Seating, listed, plural};
use serde::Serialize;

use crate::{Answer, Study};

/// How many lines a person is shown. JSON has them all.
const LINES_SHOWN: usize = 12;

/// The game's cells and lines, and the state of a board, which may be one that cannot arise.
pub fn show<'a>(study: &'a Study, reading: &Reading) -> Shown<'a> {
    let game = study.game();
    let (situation, board, reason) = match reading {
        Reading::Possible(situation) => (Some(situation), situation.board(game), None),
        Reading::Impossible { board, reason } => (None, board.clone(), Some(reason)),
    };
    let seating = situation.map_or(Seating::default(), |situation| situation.seating);
    let outcome = situation.and_then(|situation| game.outcome(&situation.position));
    let lines_of = |mark: Player| -> Vec<Vec<&str>> {
        let names =
            |line: Vec<usize>| line.into_iter().map(|cell| game.cell_names()[cell].as_str()).collect();
        game.lines(seating.mark(mark)).into_iter().map(names).collect()
    };
    let [x, o] = Player::BOTH.map(lines_of);
    let (lines, lines_by_player) = if x == o {
        (x, None)
    } else {
        let shared: std::collections::HashSet<_> = x.iter().collect();
        let all = x.iter().chain(o.iter().filter(|line| !shared.contains(line))).cloned().collect();
        (all, Some(LinesByPlayer { x, o }))
    };
    let moves = situation.map(|situation| game.moves(&situation.position)).unwrap_or_default();
    Shown {
        game: game.name(),
        rules: game.description(),
        cells: game.cell_names(),
        lines,
        lines_by_player,
        board: board.written(game.layout()),
        legal: reason.is_none(),
        reason: reason.map(|reason| reason.message().to_owned()),
        to_move: situation.map(|situation| situation.to_move(game)),
        finished: outcome.is_some(),
        winner: outcome.and_then(|outcome| outcome.winner()).map(|role| seating.mark(role)),
        moves: moves.into_iter().map(|choice| study.name(choice)).collect(),
        study,
        reading: reading.clone(),
        played: Vec::new(),
    }
}

/// The answer of [`show`].
#[derive(Clone, Debug, Serialize)]
pub struct Shown<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// The rules in a sentence or two.
    pub rules: String,
    /// Each cell's name.
    pub cells: &'a [String],
    /// The sets of cells that count as a line for either player.
    pub lines: Vec<Vec<&'a str>>,
    /// Each player's own lines, if they differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines_by_player: Option<LinesByPlayer<'a>>,
    /// The board as it was read, as in `XO./.X./..O`.
    pub board: String,
    /// Whether some game reaches the board.
    pub legal: bool,
    /// Why none does.
    pub reason: Option<String>,
    /// Whose turn it is, if the board can arise.
    pub to_move: Option<Player>,
    /// Whether the game has ended.
    pub finished: bool,
    /// Who has won.
    pub winner: Option<Player>,
    /// The legal moves.
    pub moves: Vec<String>,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    reading: Reading,
    #[serde(skip)]
    played: Vec<Move>,
}

impl Shown<'_> {
    /// The same answer, with the moves that led to the board numbered in its picture.
    pub fn numbering(self, played: Vec<Move>) -> Self {
        Self { played, ..self }
    }
}

/// The lines of a game in which the players do not share them.
#[derive(Clone, Debug, Serialize)]
pub struct LinesByPlayer<'a> {
    /// X's.
    #[serde(rename = "X")]
    pub x: Vec<Vec<&'a str>>,
    /// O's.
    #[serde(rename = "O")]
    pub o: Vec<Vec<&'a str>>,
}

/// A heading beside the first of some lines, and a row for each.
fn line_rows(owner: &str, lines: &[Vec<&str>]) -> Vec<[String; 2]> {
    let more = (lines.len() > LINES_SHOWN)
        .then(|| format!("and {} more, which --json lists", lines.len() - LINES_SHOWN));
    let mut heading = Some(format!("{}{owner}", plural(lines.len(), "line", "lines")));
    let entries = lines.iter().take(LINES_SHOWN).map(listed).chain(more);
    entries.map(|entry| [heading.take().unwrap_or_default(), entry]).collect()
}

impl Answer for Shown<'_> {
    fn sentence(&self) -> String {
        let game = self.study.game();
        match (&self.reading, self.winner) {
            (Reading::Impossible { reason, .. }, _) => {
                let advice = reason.advice().map(|advice| format!(" ({advice})")).unwrap_or_default();
                let (first, rest) = reason.message().split_at(reason.message().ceil_char_boundary(1));
                format!("{}{rest}{advice}.", first.to_uppercase())
            }
            (_, Some(winner)) => format!("This board can arise: {winner} has won."),
            _ if self.finished => "This board can arise: the game is drawn.".to_owned(),
            (Reading::Possible(situation), _) if situation.position == game.start() => {
                let cells = plural(self.cells.len(), "cell", "cells");
                let lines = (!self.lines.is_empty())
                    .then(|| format!(" and {}", plural(self.lines.len(), "line", "lines")));
                format!("{} has {cells}{}. {}", self.game, lines.unwrap_or_default(), self.rules)
            }
            (Reading::Possible(situation), _) => {
                format!("This board can arise, with {} to move.", situation.to_move(game))
            }
        }
    }

    fn picture(&self) -> Scene {
        let Reading::Possible(situation) = &self.reading else { return self.scene() };
        self.study
            .numbered_scene(situation, self.played.iter().map(|&choice| (choice, "", Tone::Plain)))
            .into()
    }

    fn scene(&self) -> Scene {
        let board = match &self.reading {
            Reading::Possible(situation) => self.study.board_scene(situation),
            Reading::Impossible { board, .. } => {
                BoardScene::new(self.study.game(), board).named_by(self.study.reader().names())
            }
        };
        let moves = (!self.moves.is_empty())
            .then(|| [plural(self.moves.len(), "move", "moves"), listed(&self.moves)]);
        let lines = match &self.lines_by_player {
            _ if !matches!(&self.reading, Reading::Possible(situation) if situation.position == self.study.game().start()) => {
                Vec::new()
            }
            Some(LinesByPlayer { x, o }) => [line_rows(" for X", x), line_rows(" for O", o)].concat(),
            None => line_rows("", &self.lines),
        };
        Scene::Column(vec![board.into(), Table::of_terms(moves.into_iter().chain(lines)).into()])
    }
}
