//! Reads TOML rule files.

use serde::Deserialize;
use toml::{Spanned, Value};

use super::draft::{CellIndex, Draft, check_cell_count};
use super::lines::{LineRule, MAX_LINE_CELLS, MAX_LINES, too_many_lines};
use super::modifier::Modifier;
use crate::{Cell, CellSet, Error, Grid, Layout, MAX_CELLS, PerPlayer, Player};

/// The most sites, holes included, on a drawn board.
const MAX_SITES: usize = 1 << 16;
/// The most shapes in one table of lines.
const MAX_SHAPES: usize = 256;

/// A list of cells. A name may be written as a bare number.
type Names = Spanned<Vec<Spanned<Value>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    name: String,
    board: Option<Spanned<String>>,
    cells: Option<Names>,
    #[serde(default)]
    modifiers: Vec<Spanned<String>>,
    #[serde(default)]
    stacks: Vec<Names>,
    #[serde(default)]
    stones: Stones,
    first: Option<Spanned<String>>,
    first_moves: Option<Names>,
    max_plies: Option<usize>,
    ties_go_to: Option<Spanned<String>>,
    lines: Option<Lines>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stones {
    #[serde(rename = "X", alias = "x")]
    x: Option<Names>,
    #[serde(rename = "O", alias = "o")]
    o: Option<Names>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lines {
    in_a_row: Option<Spanned<usize>>,
    #[serde(default)]
    shapes: Vec<Spanned<String>>,
    #[serde(default)]
    sets: Vec<Names>,
    #[serde(rename = "X", alias = "x")]
    x: Option<Box<Lines>>,
    #[serde(rename = "O", alias = "o")]
    o: Option<Box<Lines>>,
}

pub(super) fn read(text: &str) -> Result<Draft, Error> {
    check_size(text)?;
    let file: File = toml::from_str(text).map_err(|error| syntax_error(text, &error))?;
    let mut reader = Reader { text, index: CellIndex::default() };
    let mut draft = reader.cells(&file)?;
    draft.name = crate::printable(file.name.trim());
    let lines = file.lines.as_ref().ok_or_else(|| {
        Error::new("the rules have no lines").help("add a [lines] table with in_a_row, shapes or sets")
    })?;
    for (player, own, stones) in
        [(Player::X, &lines.x, &file.stones.x), (Player::O, &lines.o, &file.stones.o)]
    {
        if own.as_ref().is_some_and(|own| own.x.is_some() || own.o.is_some()) {
            return Err(Error::new(format!("[lines.{player}] holds another player's table")));
        }
        for table in [lines].into_iter().chain(own.as_deref()) {
            reader.add_lines(&mut draft.lines[player], table, file.board.is_some())?;
        }
        if let Some(stones) = stones {
            draft.starting_stones[player] = draft.starting_stones[player] | reader.set(stones)?;
        }
    }
    let mut stacked = CellSet::EMPTY;
    draft.stacks =
        file.stacks.iter().map(|stack| reader.list(stack, &mut stacked)).collect::<Result<_, _>>()?;
    draft.first_moves = file.first_moves.map(|cells| reader.set(&cells)).transpose()?;
    draft.max_plies = file.max_plies;
    let player = |name: Spanned<String>| reader.placed(&name, name.get_ref().parse::<Player>());
    draft.starter = file.first.map_or(Ok(Player::X), player)?;
    draft.tie_winner = file.ties_go_to.map(player).transpose()?;
    for name in &file.modifiers {
        reader.placed(name, Modifier::parse(name.get_ref()).and_then(|modifier| draft.modify(modifier)))?;
    }
    Ok(draft)
}

/// Parsing takes a few hundred bytes for each value, so more than any game could have are refused first.
fn check_size(text: &str) -> Result<(), Error> {
    let count = |signs: &[u8]| text.bytes().filter(|byte| signs.contains(byte)).count();
    // Each player has lines, and the other keys need less room than as many lines again.
    let fits = count(b"[{=") <= 3 * MAX_LINES && count(b",") <= 2 * MAX_LINE_CELLS + MAX_LINES;
    fits.then_some(()).ok_or_else(too_many_lines)
}

fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    // An unknown key reads "unknown field `a`, expected one of `b`, `c`", and `a` may hold anything.
    let unknown =
        error.message().strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected "));
    let found = match unknown {
        Some((key, expected)) => {
            let keys: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
            let known = format!("the keys here are {}", keys.join(", "));
            Error::new(format!("there is no key `{}` here", crate::error::head(key)))
                .suggest(key, keys, known)
        }
        None => Error::new(error.message()).help("`loshu show GAME --toml` writes a rule file to start from"),
    };
    error.span().into_iter().fold(found, |found, span| found.at(text, span))
}

struct Reader<'a> {
    text: &'a str,
    index: CellIndex,
}

impl Reader<'_> {
    /// Makes a failure point at `value`.
    fn placed<T, R>(&self, value: &Spanned<T>, result: Result<R, Error>) -> Result<R, Error> {
        result.map_err(|error| error.at(self.text, value.span()))
    }

    fn cells(&mut self, file: &File) -> Result<Draft, Error> {
        match (&file.board, &file.cells) {
            (Some(board), None) => {
                let draft = self.board(board)?;
                draft.cell_names.iter().try_for_each(|name| self.index.add(name))?;
                Ok(draft)
            }
            (None, Some(cells)) => {
                self.placed(cells, check_cell_count(Some(cells.get_ref().len())))?;
                for cell in cells.get_ref() {
                    let added = name(cell).and_then(|name| self.index.add(&name));
                    self.placed(cell, added)?;
                }
                Ok(Draft::new(Layout::Named, self.index.names.clone(), LineRule::default()))
            }
            (Some(_), Some(cells)) => self.placed(
                cells,
                Err(Error::new("the rules have both a board and cells").help("keep one of them")),
            ),
            (None, None) => Err(Error::new("the rules have no cells").help(
                "above any [table], add board = \".../.../...\" or cells = [\"red\", \"green\", \"blue\"]",
            )),
        }
    }

    fn board(&self, board: &Spanned<String>) -> Result<Draft, Error> {
        let rows = drawn_rows(board.get_ref());
        let width = rows.first().map_or(0, |row| symbols(row).count());
        let mut sites = Vec::new();
        for (number, row) in (1..).zip(&rows) {
            if symbols(row).count() != width {
                let message = format!(
                    "row {number} of the board has {} places, but row 1 has {width}",
                    symbols(row).count()
                );
                return Err(self.in_drawing(
                    board,
                    row,
                    Error::new(message).help("fill the gaps with # for a hole"),
                ));
            }
            for symbol in symbols(row) {
                if !matches!(symbol, "." | "-" | "_" | "#" | "X" | "x" | "O" | "o") {
                    let error = Error::new(format!("`{symbol}` means nothing on a board"));
                    return Err(self.in_drawing(
                        board,
                        symbol,
                        error.help("use . for a cell, # for a hole, and X or O for a stone"),
                    ));
                }
                sites.push(symbol);
            }
            if sites.len() > MAX_SITES {
                return self.placed(
                    board,
                    Err(Error::new(format!("the board has over {MAX_SITES} places, holes included"))),
                );
            }
        }
        self.placed(board, check_cell_count(Some(sites.iter().filter(|&&symbol| symbol != "#").count())))?;
        let grid = Grid::new(vec![width, rows.len()], |site| sites[site] == "#");
        let stones = PerPlayer::from_fn(|player| {
            let owned =
                sites.iter().zip(grid.sites()).filter(|(symbol, _)| symbol.parse().ok() == Some(player));
            owned.filter_map(|(_, &cell)| cell).collect()
        });
        let mut draft = Draft::on_grid(grid, LineRule::default());
        draft.starting_stones = stones;
        Ok(draft)
    }

    /// Points at `part` of a string's value where the file spells that value plainly, else at the string.
    fn in_drawing(&self, drawing: &Spanned<String>, part: &str, error: Error) -> Error {
        let (value, span) = (drawing.get_ref(), drawing.span());
        let offset = part.as_ptr().addr() - value.as_ptr().addr();
        match self.text[span.clone()].rfind(value.as_str()).map(|found| span.start + found + offset) {
            Some(start) => error.at(self.text, start..start + part.len()),
            None => error.at(self.text, span),
        }
    }

    fn add_lines(&self, rule: &mut LineRule, table: &Lines, has_board: bool) -> Result<(), Error> {
        let needs_board = |key: &str| {
            Error::new(format!("{key} needs a drawn board")).help("draw a board, or list the lines as sets")
        };
        if let Some(length) = &table.in_a_row {
            let checked = match *length.get_ref() {
                _ if !has_board => Err(needs_board("in_a_row")),
                0 => Err(Error::new("in_a_row must be at least 1")),
                length => Ok(length),
            };
            rule.runs.push(self.placed(length, checked)?);
        }
        for (number, shape) in table.shapes.iter().enumerate() {
            if !has_board {
                return self.placed(shape, Err(needs_board("a shape")));
            }
            if number == MAX_SHAPES {
                return self.placed(shape, Err(Error::new(format!("there are over {MAX_SHAPES} shapes"))));
            }
            rule.shapes.push(self.shape(shape)?);
        }
        for set in &table.sets {
            if set.get_ref().is_empty() {
                return self.placed(set, Err(Error::new("a line needs at least one cell")));
            }
            rule.sets.push(self.set(set)?);
        }
        Ok(())
    }

    fn shape(&self, shape: &Spanned<String>) -> Result<Vec<[isize; 2]>, Error> {
        let help = "draw a shape with X for its cells, . for gaps and / between rows, as in \"XX./.XX\"";
        let rows = drawn_rows(shape.get_ref());
        // A space could be a gap or mere padding. It is padding where it stands between all symbols.
        let padded = |row: &&str| row.split_whitespace().all(|word| word.chars().count() == 1);
        let ragged = rows.iter().any(|row| symbols(row).count() != symbols(rows[0]).count());
        if shape.get_ref().contains(' ')
            && (ragged || !rows.iter().all(padded) && rows.iter().any(|row| row.contains(' ')))
        {
            return self.placed(
                shape,
                Err(Error::new("the spaces in this shape could be gaps or padding").help(help)),
            );
        }
        let mut points = Vec::new();
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(symbols(row)) {
                match symbol {
                    "X" | "x" | "O" | "o" => points.push([x, y]),
                    "." | "-" | "_" => {}
                    _ => {
                        return Err(self.in_drawing(
                            shape,
                            symbol,
                            Error::new(format!("`{symbol}` means nothing in a shape")).help(help),
                        ));
                    }
                }
            }
        }
        if !(1..=MAX_CELLS).contains(&points.len()) {
            return self.placed(
                shape,
                Err(Error::new(format!("a shape has from 1 to {MAX_CELLS} cells")).help(help)),
            );
        }
        Ok(points)
    }

    /// The named cells in order. None may be in `seen`, which gains them.
    fn list(&self, names: &Names, seen: &mut CellSet) -> Result<Vec<Cell>, Error> {
        let mut cell = |value: &Spanned<Value>| {
            let cell = self.index.find(&name(value)?)?;
            if seen.insert(cell) {
                Ok(cell)
            } else {
                Err(Error::new(format!("{} is listed twice", self.index.names[cell])))
            }
        };
        names.get_ref().iter().map(|value| self.placed(value, cell(value))).collect()
    }

    fn set(&self, names: &Names) -> Result<CellSet, Error> {
        let mut set = CellSet::EMPTY;
        self.list(names, &mut set)?;
        Ok(set)
    }
}

fn name(value: &Spanned<Value>) -> Result<String, Error> {
    match value.get_ref() {
        Value::String(name) => Ok(name.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        other => Err(Error::new(format!(
            "a cell's name is a string or a whole number, not this {}",
            other.type_str()
        ))),
    }
}

fn drawn_rows(drawing: &str) -> Vec<&str> {
    drawing.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty()).collect()
}

fn symbols(row: &str) -> impl Iterator<Item = &str> {
    row.matches(|c: char| !c.is_whitespace())
}
