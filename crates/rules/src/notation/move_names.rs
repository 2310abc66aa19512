//! What each move is called.

use std::borrow::Cow;
use std::fmt;

use loshu_bits::Bits;
use rustc_hash::FxHashMap;

use crate::text::is_separator;
use crate::{AnyGame, Cell, Error, Grid, Layout, Marks, Move, Player};

/// A way of numbering the cells or columns of a grid. These conflict, so none is ever assumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Row by row from the top left, from 0.
    Index0,
    /// Row by row from the top left, from 1.
    Index1,
    /// Row by row from the bottom left, from 1, as on a keyboard's number pad.
    Numpad,
    /// `row,column` from the top left, from 0.
    RowCol0,
    /// `row,column` from the top left, from 1.
    RowCol1,
    /// Under gravity, columns from 0.
    Columns0,
}

impl Notation {
    /// Every notation.
    pub const ALL: [Self; 6] =
        [Self::Index0, Self::Index1, Self::Numpad, Self::RowCol0, Self::RowCol1, Self::Columns0];

    /// The name that `--notation` takes.
    pub fn name(self) -> &'static str {
        ["index0", "index1", "numpad", "rowcol0", "rowcol1", "columns0"][self as usize]
    }

    fn site_name(self, grid: &Grid, site: usize) -> String {
        let (row, column) = (site / grid.width(), site % grid.width());
        match self {
            Self::Index0 => site.to_string(),
            Self::Index1 => (site + 1).to_string(),
            Self::Numpad => ((grid.height() - 1 - row) * grid.width() + column + 1).to_string(),
            Self::RowCol0 => format!("{row},{column}"),
            Self::RowCol1 => format!("{},{}", row + 1, column + 1),
            Self::Columns0 => column.to_string(),
        }
    }

    fn check(self, game: &AnyGame) -> Result<&Grid, Error> {
        let unfit = |why: &str| {
            Err(Error::new(format!("--notation {self} does not fit this game: {why}")).help("leave it out"))
        };
        match (self, game.grid()) {
            (_, None) => unfit("its cells are not on a grid"),
            _ if game.marks() == Marks::Ls => unfit("an L is written with the names of its cells"),
            (Self::RowCol0 | Self::RowCol1, _) if matches!(game.marks(), Marks::Wild | Marks::Sliding) => {
                unfit("its moves are more than one cell")
            }
            (Self::Index0 | Self::Index1, Some(grid)) => Ok(grid),
            (_, Some(grid)) if grid.sizes().len() > 2 => unfit("its board has layers"),
            (Self::Columns0, _) if falling(game).is_none() => unfit("it has no gravity"),
            (_, Some(grid)) => Ok(grid),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The grid, if marks fall down its columns.
fn falling(game: &AnyGame) -> Option<&Grid> {
    game.grid().filter(|grid| game.base().is_some_and(|base| base.falls_down_columns(grid)))
}

/// What a typed move stands for, before a position says where a falling mark lands.
pub(super) enum Typed {
    Place(Target),
    Wild(Target, Player),
    Whole(Move),
}

/// What a typed place stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Cell(Cell),
    /// The lowest empty cell of this stack.
    Stack(usize),
}

/// The names of a game's moves in one notation. A cell's own name is understood in every notation.
#[derive(Clone, Debug)]
pub struct MoveNames {
    marks: Marks,
    names: Vec<String>,
    /// Where a move is a column of a flat board, each column's name.
    columns: Option<Vec<String>>,
    /// By name in lower case.
    targets: FxHashMap<String, Target>,
    /// Whether a move is two numbers.
    pub(super) in_pairs: bool,
    /// Whether every number in a move is one digit, so that moves may run together.
    pub(super) runs_together: bool,
    /// Whether numbers are no moves at all until the user picks a notation.
    pub(super) needs_notation: bool,
}

impl MoveNames {
    /// The names in `notation`, or the game's own if there is none.
    pub fn new(game: &AnyGame, notation: Option<Notation>) -> Result<Self, Error> {
        let falling = falling(game);
        let name_sites = |grid: &Grid, name: &dyn Fn(usize) -> String| {
            (0..game.cell_count()).map(|cell| name(grid.site(cell))).collect()
        };
        let names: Vec<String> = match (notation, falling) {
            (Some(notation), _) => {
                let grid = notation.check(game)?;
                name_sites(grid, &|site| notation.site_name(grid, site))
            }
            (None, Some(grid)) if grid.sizes().len() == 2 => {
                name_sites(grid, &|site| (site % grid.width() + 1).to_string())
            }
            // A peg through the layers is named like its cells, without the layer.
            (None, Some(_)) => game
                .cell_names()
                .iter()
                .filter_map(|name| name.split('.').next())
                .map(str::to_owned)
                .collect(),
            (None, None) => game.cell_names().to_vec(),
        };

        let mut targets = FxHashMap::default();
        for (cell, name) in game.cell_names().iter().enumerate() {
            targets.insert(name.to_lowercase(), Target::Cell(cell));
            if let (Layout::Edges { .. }, Some((from, to))) = (game.layout(), name.split_once('-')) {
                targets.insert(format!("{to}-{from}"), Target::Cell(cell));
            }
        }
        if falling.is_some() && notation.is_none_or(|notation| notation == Notation::Columns0) {
            targets.extend(
                game.stacks()
                    .iter()
                    .enumerate()
                    .map(|(index, stack)| (names[stack[0]].clone(), Target::Stack(index))),
            );
        } else if notation.is_some() {
            targets.extend(names.iter().enumerate().map(|(cell, name)| (name.clone(), Target::Cell(cell))));
        }
        let first_column = match notation {
            None => Some(1),
            Some(Notation::Columns0) => Some(0),
            Some(_) => None,
        };
        let columns = falling.filter(|grid| grid.sizes().len() == 2).zip(first_column);
        Ok(Self {
            columns: columns.map(|(grid, first)| {
                (first..first + grid.width()).map(|column| column.to_string()).collect()
            }),
            in_pairs: matches!(notation, Some(Notation::RowCol0 | Notation::RowCol1)),
            runs_together: names
                .iter()
                .flat_map(|name| name.split(','))
                .all(|number| matches!(number.as_bytes(), [b'0'..=b'9'])),
            needs_notation: game.grid().is_some()
                && falling.is_none()
                && notation.is_none()
                && game.marks() != Marks::Ls,
            marks: game.marks(),
            names,
            targets,
        })
    }

    /// Where a move is a column of a flat board, the name of each.
    pub fn columns(&self) -> Option<&[String]> {
        self.columns.as_deref()
    }

    /// Whether moves may be written with nothing between them, as in `4453`.
    pub fn run_together(&self) -> bool {
        self.runs_together
    }

    /// What moves call `cell`. Under gravity that is its column.
    pub fn cell(&self, cell: Cell) -> &str {
        &self.names[cell]
    }

    /// The name of a move: `b2`, `b2=O`, `a1-b2`, or an L's cells and then any neutral move, `a1a2a3b1:c4-d4`.
    pub fn name(&self, choice: Move) -> Cow<'_, str> {
        let step = |from: Cell, to: Cell| format!("{}-{}", self.names[from], self.names[to]);
        match choice {
            Move::Place(cell) => self.cell(cell).into(),
            Move::Wild(cell, mark) => format!("{}={mark}", self.names[cell]).into(),
            Move::Slide(from, to) => step(from, to).into(),
            Move::L(cells, shift) => {
                let mut names: Vec<&str> = u64::from(cells).ones().map(|cell| self.cell(cell)).collect();
                names.sort_unstable();
                let shift = shift.map(|[from, to]| format!(":{}", step(from.into(), to.into())));
                (names.concat() + &shift.unwrap_or_default()).into()
            }
        }
    }

    pub(super) fn parse(&self, typed: &str) -> Option<Typed> {
        let cell = |typed: &str| if let Target::Cell(cell) = self.target(typed)? { Some(cell) } else { None };
        let step = |typed: &str| typed.split_once('-').and_then(|(from, to)| Some([cell(from)?, cell(to)?]));
        match (self.target(typed), self.marks) {
            (Some(target), _) => Some(Typed::Place(target)),
            (None, Marks::Wild) => {
                let (place, mark) = typed.rsplit_once('=')?;
                Some(Typed::Wild(self.target(place)?, mark.replace('0', "O").parse().ok()?))
            }
            (None, Marks::Sliding) => step(typed).map(|[from, to]| Typed::Whole(Move::Slide(from, to))),
            (None, Marks::Ls) => {
                let (place, shift) =
                    typed.split_once(':').map_or((typed, None), |(place, shift)| (place, Some(shift)));
                let cells =
                    (0..4).try_fold(0, |cells, i| Some(cells | 1 << cell(place.get(2 * i..2 * i + 2)?)?))?;
                let shift = shift
                    .map_or(Some(None), |shift| step(shift).map(|ends| Some(ends.map(|cell| cell as u8))))?;
                (place.len() == 8).then_some(Typed::Whole(Move::L(cells, shift)))
            }
            (None, _) => None,
        }
    }

    fn target(&self, typed: &str) -> Option<Target> {
        self.targets.get(typed).or_else(|| self.targets.get(&self.tidied(typed))).copied()
    }

    fn tidied(&self, typed: &str) -> String {
        if self.in_pairs && !typed.starts_with(|c: char| c.is_alphabetic()) {
            return match typed.as_bytes() {
                &[row, column] if self.runs_together => format!("{},{}", char::from(row), char::from(column)),
                _ => typed
                    .split(is_separator)
                    .filter(|number| !number.is_empty())
                    .collect::<Vec<_>>()
                    .join(","),
            };
        }
        typed.to_lowercase()
    }
}
