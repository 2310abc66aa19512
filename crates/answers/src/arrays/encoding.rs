//! Boards as rows of numbers, and moves as numbered actions.

use loshu_limits::Watch;
use loshu_rules::{Board, Cell, Error, ErrorKind, Game, Move, Piece, Player, Situation};

use super::{QUICK_ROWS, go_on, share_out};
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

fn sign(mark: Player) -> i8 {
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

    /// The position on each row of `boards`. An error names the first bad row, counting from `first_row`.
    pub fn read(&self, boards: &[i8], first_row: usize, watch: &Watch) -> Result<Vec<Situation>, Error> {
        let cells = self.action_of.len();
        if !boards.len().is_multiple_of(cells) {
            return Err(Error::new(format!("each board must have {cells} cells")));
        }
        let read_some = |(index, boards): (usize, &[i8])| {
            go_on(watch)?;
            let rows = boards.chunks(cells).zip(first_row + index * QUICK_ROWS..);
            rows.map(|(board, row)| self.read_row(board).map_err(|error| in_row(row, &error))).collect()
        };
        let threads = self.study.resources().thread_count();
        let parts: Vec<Vec<_>> =
            share_out(threads, boards.chunks(cells * QUICK_ROWS).enumerate(), read_some)?;
        Ok(parts.into_iter().flatten().collect())
    }

    fn read_row(&self, numbers: &[i8]) -> Result<Situation, Error> {
        let mut board = Board::empty(numbers.len());
        for (cell, &number) in numbers.iter().enumerate().filter(|&(_, &number)| number != 0) {
            let mark = Player::BOTH.into_iter().find(|&mark| sign(mark) == number);
            let mark = mark.ok_or_else(|| Error::new(format!("a cell has {number}, not 1, -1 or 0")))?;
            board.set(cell, Some(Piece::Mark(mark)));
        }
        self.study.reader().board(board)?.situation()
    }

    /// A row for each position.
    pub fn boards(&self, situations: &[Situation]) -> Vec<i8> {
        let cells = self.action_of.len();
        let mut boards = vec![0; situations.len() * cells];
        for (row, Situation { position, seating }) in boards.chunks_mut(cells).zip(situations) {
            for role in Player::BOTH {
                position
                    .as_placement()
                    .stones(role)
                    .iter()
                    .for_each(|cell| row[cell] = sign(seating.mark(role)));
            }
        }
        boards
    }

    /// The number of the mark that is to move in each position.
    pub fn turns(&self, situations: &[Situation]) -> Vec<i8> {
        situations.iter().map(|situation| sign(situation.to_move(self.study.game()))).collect()
    }

    /// For each position, whether each action is legal.
    pub fn legal(&self, situations: &[Situation]) -> Vec<bool> {
        let mut legal = vec![false; situations.len() * self.action_count()];
        for (row, situation) in legal.chunks_mut(self.action_count()).zip(situations) {
            let moves = self.study.game().moves(&situation.position);
            moves.into_iter().for_each(|choice| row[self.action(choice)] = true);
        }
        legal
    }
}

fn in_row(row: usize, error: &Error) -> Error {
    let message = format!("row {row}: {}", error.message());
    let placed =
        if error.kind() == ErrorKind::Declined { Error::declined(message) } else { Error::new(message) };
    error.advice().into_iter().fold(placed, Error::help)
}
