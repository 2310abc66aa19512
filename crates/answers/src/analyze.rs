//! What is each move worth?

use loshu_draw::{Align, BoardScene, Scene, Table};
use loshu_limits::Watch;
use loshu_rules::{Error, Move, Situation, listed};
use loshu_search::{Precision, Value};
use serde::Serialize;

use crate::worth::abbreviated;
use crate::{Answer, Bounds, Finding, Solved, Status, Study};

/// What each move from `situation` is worth. If `watch` stops the work, the answer has the bounds so far.
pub fn analyze<'a>(
    study: &'a Study,
    situation: &Situation,
    precision: Precision,
    watch: &Watch,
) -> Result<Analyzed<'a>, Error> {
    let analysis = study.analysis(&situation.position, precision, watch)?;
    let worth = |&(choice, value): &(Move, Value)| MoveWorth {
        name: study.name(choice),
        result: value.verdict().into(),
        plies: value.plies(),
        bounds: (!precision.is_met_by(value)).then(|| value.into()),
        choice,
        value,
    };
    Ok(Analyzed {
        solved: Solved::new(study, situation, analysis.solution),
        moves: analysis.moves.iter().map(worth).collect(),
    })
}

/// The answer of [`analyze`].
#[derive(Clone, Debug, Serialize)]
pub struct Analyzed<'a> {
    /// The position as a whole.
    #[serde(flatten)]
    pub solved: Solved<'a>,
    /// Each legal move, in the game's order.
    pub moves: Vec<MoveWorth>,
}

/// A move and its worth to the player who makes it.
#[derive(Clone, Debug, Serialize)]
pub struct MoveWorth {
    /// What the user calls the move.
    #[serde(rename = "move")]
    pub name: String,
    /// The result.
    pub result: Finding,
    /// How many plies best play takes, this one included, if that is known.
    pub plies: Option<usize>,
    /// What was known when a limit stopped the work on this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    /// The move itself.
    #[serde(skip)]
    pub choice: Move,
    /// All that is known of its worth.
    #[serde(skip)]
    pub value: Value,
}

impl MoveWorth {
    /// The worth in a few characters, such as `W7`, and in words.
    pub fn words(&self) -> (String, String) {
        abbreviated(self.value)
    }
}

impl Analyzed<'_> {
    /// The board, with the worth of the best move to each cell written on it.
    pub fn board(&self) -> BoardScene {
        let mut board = self.solved.study.board_scene(&self.solved.situation);
        let mut moves: Vec<&MoveWorth> = self.moves.iter().collect();
        moves.sort_by_key(|worth| worth.value.merit());
        for worth in moves {
            worth
                .choice
                .cell()
                .into_iter()
                .for_each(|cell| board.note(cell, worth.words().0, worth.result.tone()));
        }
        board
    }

    fn above_ranking(&self, board: BoardScene) -> Scene {
        Scene::Column(vec![board.into(), Table::new([("", Align::Left); 3], self.ranking()).into()])
    }

    /// Each worth, best first: its short form, what that stands for, and the moves that have it.
    fn ranking(&self) -> Vec<[String; 3]> {
        let mut moves: Vec<&MoveWorth> = self.moves.iter().collect();
        moves.sort_by_key(|worth| {
            let (worst, best) = (worth.value.worst().0, worth.value.best().0);
            std::cmp::Reverse((worst, best, worth.value.is_exact().then(|| worth.value.merit())))
        });
        let row = |alike: &[&MoveWorth]| {
            let (short, long) = abbreviated(alike[0].value);
            [short, long, listed(alike.iter().map(|worth| &worth.name))]
        };
        moves.chunk_by(|a, b| abbreviated(a.value) == abbreviated(b.value)).map(row).collect()
    }

    /// Every move with the short form of its worth, on one line.
    pub fn summary(&self) -> String {
        let worths = self.moves.iter().map(|worth| format!("{}:{}", worth.name, abbreviated(worth.value).0));
        worths.collect::<Vec<_>>().join(" ")
    }
}

impl Answer for Analyzed<'_> {
    fn sentence(&self) -> String {
        self.solved.sentence()
    }

    fn scene(&self) -> Scene {
        // Other kinds of move share their cells, and are told apart in the ranking.
        let has_own_cells = self.moves.iter().all(|worth| matches!(worth.choice, Move::Place(_)));
        self.above_ranking(if has_own_cells {
            self.board()
        } else {
            self.solved.study.board_scene(&self.solved.situation)
        })
    }

    fn picture(&self) -> Scene {
        self.above_ranking(self.board())
    }

    fn status(&self) -> Status {
        self.solved.status()
    }
}
