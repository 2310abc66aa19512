//! Boards as people type them, before anyone asks whether they can arise.

use super::ages;
use super::rows::{self, Table};
use super::symbols::{self, Content, Misfit};
use crate::{AnyGame, Board, Cell, Error, Game, Grid, Layout, Marks, Piece, Player, plural};

/// The longest typed board, in bytes.
const MAX_TEXT: usize = 1 << 18;

/// The order in which a flat list runs over a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellOrder {
    /// Row by row from the top left.
    #[default]
    Rows,
    /// Up each column, from the left.
    Columns,
}

impl CellOrder {
    /// The cell at each place in a list, or `None` for a hole.
    pub(super) fn places(self, game: &AnyGame) -> Vec<Option<Cell>> {
        let Some(grid) = game.grid() else {
            return (0..game.cell_count()).map(Some).collect();
        };
        let (width, height) = (grid.width(), grid.height());
        let site = |place: usize| match self {
            Self::Rows => place,
            Self::Columns => {
                place - place % (width * height)
                    + (height - 1 - place % height) * width
                    + place / height % width
            }
        };
        (0..grid.sites().len()).map(|place| grid.sites()[site(place)]).collect()
    }
}

impl Board {
    /// The board on one line, as in `XO./.X./..O`: top row first, layer after layer, `#` for a hole.
    pub fn written(&self, layout: &Layout) -> String {
        let mut text = String::with_capacity(2 * self.bytes().len());
        let add = |text: &mut String, piece| match piece {
            None => text.push('.'),
            Some(Piece::Mark(Player::X)) => text.push('X'),
            Some(Piece::Mark(Player::O)) => text.push('O'),
            Some(piece) => text.push_str(&piece.to_string()),
        };
        let Some(grid) = layout.grid() else {
            self.iter().for_each(|piece| add(&mut text, piece));
            return text;
        };
        for row in grid.sites().chunks(grid.width()) {
            text.extend((!text.is_empty()).then_some('/'));
            for site in row {
                match site {
                    Some(cell) => add(&mut text, self.get(*cell)),
                    None => text.push('#'),
                }
            }
        }
        text
    }

    /// Reads a board in any of the shapes that people paste. One with two readings is an error.
    pub fn parse(game: &AnyGame, text: &str) -> Result<Self, Error> {
        if text.len() > MAX_TEXT {
            return Err(Error::new(format!("the board is over {MAX_TEXT} bytes long")));
        }
        if game.marks() != Marks::Vanishing {
            return Self::parse_marks(game, text);
        }
        let (plain, ages) = ages::split_off(text);
        if !ages.is_empty() && game.grid().is_some_and(|grid| grid.layers() > 1) && text.trim().contains('\n')
        {
            return Err(Error::new("a board with both layers and ages must be written on one line"));
        }
        ages::attach(game, Self::parse_marks(game, &plain)?, &ages)
    }

    fn parse_marks(game: &AnyGame, text: &str) -> Result<Self, Error> {
        let (text, places) = (rows::tidy(text), CellOrder::Rows.places(game));
        let mut first_error = None;
        for eager in [false, true] {
            let mut readings = Vec::new();
            for typed in rows::cuts(&text, eager).iter().flat_map(|table| flattenings(game, table)) {
                match Self::readings(game, &typed, &places) {
                    Ok(boards) => readings.extend(boards),
                    Err(Misfit { index, error }) => {
                        first_error.get_or_insert_with(|| error.within(&text, typed[index]));
                    }
                }
            }
            if !readings.is_empty() {
                return Self::only(game, &readings);
            }
        }
        Err(first_error.unwrap_or_else(|| wrong_shape(game, &text)))
    }

    /// The boards that `typed` may mean. It has a symbol for each of `places`, or for each that is a cell.
    pub(super) fn readings(
        game: &AnyGame,
        typed: &[&str],
        places: &[Option<Cell>],
    ) -> Result<Vec<Self>, Misfit> {
        let places = places.iter().filter(|place| typed.len() == places.len() || place.is_some());
        let board = |contents: Vec<Content>| {
            let mut board = Self::empty(game.cell_count());
            for (index, (content, place)) in contents.into_iter().zip(places.clone()).enumerate() {
                let misfit = |message: String| Err(Misfit { index, error: Error::new(message) });
                match (content, *place) {
                    (Content::Piece(Piece::Neutral), _) if game.marks() != Marks::Ls => {
                        return misfit("this game has no neutral pieces".to_owned());
                    }
                    (Content::Piece(Piece::Mark(Player::O)), _) if game.marks() == Marks::Crosses => {
                        return misfit("in this game both players mark X".to_owned());
                    }
                    (Content::Piece(piece), Some(cell)) => board.set(cell, Some(piece)),
                    (Content::Piece(piece), None) => return misfit(format!("this {piece} is on a hole")),
                    (Content::Hole, Some(cell)) => {
                        return misfit(format!("{} is a cell, not a hole", game.cell_names()[cell]));
                    }
                    (Content::Empty, _) | (Content::Hole, None) => {}
                }
            }
            Ok(board)
        };
        // Where 0 may be a nought or an empty cell, the game may allow only one of the two.
        let (boards, misfits): (Vec<_>, Vec<_>) =
            symbols::interpret(typed)?.into_iter().map(board).partition(Result::is_ok);
        if boards.is_empty() { misfits } else { boards }.into_iter().collect()
    }

    /// The one board among `readings`, which must not be empty.
    pub(super) fn only(game: &AnyGame, readings: &[Self]) -> Result<Self, Error> {
        match readings.iter().find(|&other| *other != readings[0]) {
            None => Ok(readings[0].clone()),
            Some(other) => {
                let (one, other) = (readings[0].written(game.layout()), other.written(game.layout()));
                let help =
                    "type the one that you mean, with the letter O for a nought and . for an empty cell";
                Err(Error::new(format!("the board has two readings: {one} and {other}")).help(help))
            }
        }
    }
}

/// The table's cells in reading order, for each way in which its shape is that of the game's board.
fn flattenings<'a>(game: &AnyGame, table: &Table<'a>) -> Vec<Vec<&'a str>> {
    let total: usize = table.iter().map(Vec::len).sum();
    let all_rows_have = |length: usize| table.iter().all(|row| row.len() == length);
    let Some(grid) = game.grid() else {
        return Vec::from_iter((total == game.cell_count()).then(|| table.concat()));
    };
    let (width, height, layers) = (grid.width(), grid.height(), grid.layers());
    let is_list = table.len() == 1 || all_rows_have(1);
    let mut fitting = Vec::new();
    if total == grid.sites().len() && (is_list || all_rows_have(width) || all_rows_have(width * height))
        || is_list && total == game.cell_count()
    {
        fitting.push(table.concat());
    }
    if layers > 1 && table.len() == height && all_rows_have(width * layers) {
        let layer = |index: usize| table.iter().flat_map(move |row| &row[index * width..][..width]).copied();
        fitting.push((0..layers).flat_map(layer).collect());
    }
    fitting
}

/// Says how the cut that comes nearest to the board's shape falls short of it.
fn wrong_shape(game: &AnyGame, text: &str) -> Error {
    let width = game.grid().map_or(game.cell_count(), Grid::width);
    let height = game.grid().map_or(1, |grid| grid.sites().len() / width);
    let is_symbol = |cell: &&&str| symbols::Symbol::parse(cell).is_some();
    let nearness = |table: &Table| {
        let unknown = table.iter().flatten().filter(|cell| !is_symbol(cell)).count();
        let total: usize = table.iter().map(Vec::len).sum();
        let wrong_rows =
            if table.len() == 1 { 0 } else { table.iter().filter(|row| row.len() != width).count() };
        unknown + wrong_rows + total.abs_diff(width * height)
    };
    let table = rows::cuts(text, false).into_iter().min_by_key(nearness).unwrap_or_default();
    let cells = |count: usize| plural(count, "cell", "cells");
    let total = table.iter().map(Vec::len).sum();
    let uneven = table.iter().enumerate().find(|(_, row)| row.len() != width);
    let error = match (table.iter().flatten().find(|cell| !is_symbol(cell)), uneven) {
        (Some(cell), _) => {
            Error::new(format!("`{}` is neither a mark nor an empty cell", crate::error::head(cell.trim())))
                .within(text, cell)
        }
        _ if table.len() <= 1 || game.grid().is_none() => {
            Error::new(format!("the board has {}, but the game has {}", cells(total), width * height))
        }
        (None, Some((index, row))) => {
            let error = Error::new(format!(
                "row {} of the board has {}, but the game's rows have {width}",
                index + 1,
                cells(row.len())
            ));
            row.first().into_iter().fold(error, |error, cell| error.within(text, cell))
        }
        (None, None) => Error::new(format!("the board has {} rows, but the game has {height}", table.len())),
    };
    let empty = crate::error::head(&game.board(&game.start()).written(game.layout()));
    error.help(format!("write the top row first, with X, O and . for an empty cell; the start is {empty}"))
}
