//! Boards as rows of numbers, and moves as numbered actions.

use loshu_limits::Watch;
use loshu_rules::{Board, Cell, Error, ErrorKind, Game, Move, Player, Situation};

use super::{QUICK_ROWS, share_out};
use crate::Study;

/// The numbers for one placement game.
///
/// A board has one for each cell: 1 for X, −1 for O and 0 for empty. An *action* is a cell, or under gravity
/// a stack, so it means the same in every position.
pub struct Encoding<'a> {
    pub(super) study: &'a Study<'a>,
    action_of: Vec<usize>,
    /// One cell of each action.
    pub(super) action_cells: Vec<Cell>,
}

/// Some boards, one after another. Each is read when it is needed, since a position is far larger than its row.
#[derive(Clone, Copy, Debug)]
pub struct Boards<'a> {
    /// A number for each cell of each board.
    pub cells: &'a [i8],
    /// What errors call the first board.
    pub first_row: usize,
}

impl<'a> From<&'a [i8]> for Boards<'a> {
    fn from(cells: &'a [i8]) -> Self {
        Self { cells, first_row: 0 }
    }
}

pub(super) fn sign(mark: Player) -> i8 {
    if mark == Player::X { 1 } else { -1 }
}

impl<'a> Encoding<'a> {
    pub(super) fn new(study: &'a Study<'a>) -> Result<Self, Error> {
        let game = study.game();
        if game.placement().is_none() {
            let message =
                format!("arrays are for games whose players keep their own marks, not {}", game.name());
            return Err(Error::new(message).help("`solve` and `analyze` take a position of any game"));
        }
        let mut action_of: Vec<usize> = (0..game.cell_count()).collect();
        let mut action_cells = action_of.clone();
        if !game.stacks().is_empty() {
            action_cells = game.stacks().iter().map(|stack| stack[0]).collect();
            for (action, stack) in game.stacks().iter().enumerate() {
                stack.iter().for_each(|&cell| action_of[cell] = action);
            }
        }
        Ok(Self { study, action_of, action_cells })
    }

    /// How many actions there are.
    pub fn action_count(&self) -> usize {
        self.action_cells.len()
    }

    /// What the user calls each action.
    pub fn action_names(&self) -> Vec<String> {
        self.action_cells.iter().map(|&cell| self.study.name(Move::Place(cell))).collect()
    }

    /// The action that makes a move.
    pub fn action(&self, choice: Move) -> usize {
        self.action_of[choice.cell().expect("a placement game's moves are cells")]
    }

    /// How many boards there are.
    pub(super) fn count(&self, boards: Boards) -> Result<usize, Error> {
        let cells = self.action_of.len();
        let is_whole = boards.cells.len().is_multiple_of(cells);
        is_whole
            .then(|| boards.cells.len() / cells)
            .ok_or_else(|| Error::new(format!("a board has {cells} cells")))
    }

    /// The position on one row.
    pub(super) fn read(&self, boards: Boards, row: usize) -> Result<Situation, Error> {
        let cells = self.action_of.len();
        self.read_row(&boards.cells[row * cells..][..cells])
            .map_err(|error| in_row(boards.first_row + row, &error))
    }

    /// All that `describe` adds for each position, in order. An error names the first bad row.
    pub(super) fn describe<T: Send + Clone>(
        &self,
        boards: Boards,
        watch: &Watch,
        describe: impl Fn(&Situation, &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>, Error> {
        let count = self.count(boards)?;
        let some = |first: usize| {
            Error::if_over(watch)?;
            let mut items = Vec::new();
            for row in first..count.min(first + QUICK_ROWS) {
                describe(&self.read(boards, row)?, &mut items);
            }
            Ok(items)
        };
        Ok(share_out(self.study.resources().thread_count(), (0..count).step_by(QUICK_ROWS), some)?.concat())
    }

    fn read_row(&self, numbers: &[i8]) -> Result<Situation, Error> {
        let board = Board::from_signs(numbers)?;
        self.study.reader().board(board)?.situation()
    }

    /// The number of the mark that is to move on each board.
    pub fn turns(&self, boards: Boards, watch: &Watch) -> Result<Vec<i8>, Error> {
        self.describe(boards, watch, |situation, turns| {
            turns.push(sign(situation.to_move(self.study.game())))
        })
    }

    /// For each board, whether each action is legal.
    pub fn legal(&self, boards: Boards, watch: &Watch) -> Result<Vec<bool>, Error> {
        self.describe(boards, watch, |situation, legal| {
            let first = legal.len();
            legal.resize(first + self.action_count(), false);
            for choice in self.study.game().moves(&situation.position) {
                legal[first + self.action(choice)] = true;
            }
        })
    }
}

fn in_row(row: usize, error: &Error) -> Error {
    let message = format!("row {row}: {}", error.message());
    let placed =
        if error.kind() == ErrorKind::Declined { Error::declined(message) } else { Error::new(message) };
    error.advice().into_iter().fold(placed, Error::help)
}
