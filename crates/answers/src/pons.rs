//! The scores of Pascal Pons's Connect Four test sets.

use loshu_rules::{AnyGame, Error, Move};
use loshu_search::{Value, Verdict};

use crate::{Analyzed, Solved};

/// What his solver prints for a full column.
const NO_MOVE: i32 = -1000;

impl Solved<'_> {
    /// The score for the player to move: 0 for a draw, and more for a win the sooner it comes. There is none
    /// unless the value is exact.
    pub fn pons_score(&self) -> Option<i32> {
        self.score_of(self.value())
    }

    fn score_of(&self, value: Value) -> Option<i32> {
        let game = self.study.game();
        let empty = game.board(&self.situation.position).empty_cells().count() as i32;
        let size = |plies: usize| (empty - plies as i32 + 2) / 2;
        match value.verdict()? {
            Verdict::Win => value.plies().map(size),
            Verdict::Draw => Some(0),
            Verdict::Loss => value.plies().map(|plies| -size(plies)),
        }
    }
}

impl Analyzed<'_> {
    /// The [score](Solved::pons_score) of a move in each column, or without gravity on each cell. It is -1000
    /// where there is no move.
    pub fn pons_scores(&self) -> Vec<Option<i32>> {
        let game = self.solved.study.game();
        let score = |cells: &[usize]| {
            let worth =
                self.moves.iter().find(|worth| cells.iter().any(|&cell| worth.choice == Move::Place(cell)));
            worth.map_or(Some(NO_MOVE), |worth| self.solved.score_of(worth.value))
        };
        match game.stacks() {
            [] => (0..game.cell_count()).map(|cell| score(&[cell])).collect(),
            stacks => stacks.iter().map(|stack| score(stack)).collect(),
        }
    }
}

/// Refuses a game that has no such scores.
pub(crate) fn check_game(game: &AnyGame) -> Result<(), Error> {
    let error =
        || Error::new("--format pons is for games in which each player's own marks stay on the board");
    game.placement().map(drop).ok_or_else(|| error().help("use --json"))
}

/// The moves at the start of a line of a test set, whatever separates them from the score.
pub(crate) fn first_field(line: &str, moves_run_together: bool) -> &str {
    let field = line.split_whitespace().next().unwrap_or_default();
    // With more pieces than two, the commas stand between the moves.
    match field.split_once([',', ';', '|']) {
        Some((moves, score)) if moves_run_together && score.trim_matches('"').parse::<i32>().is_ok() => {
            moves.trim_matches('"')
        }
        _ => field.trim_matches('"'),
    }
}
