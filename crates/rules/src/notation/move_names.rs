//! What each move is called.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::error::head;
use crate::{Cell, Error, Grid, Layout, Placement};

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

    fn check(self, game: &Placement) -> Result<&Grid, Error> {
        let unfit = |why: &str| {
            Err(Error::new(format!("--notation {self} does not fit this game: {why}")).help("leave it out"))
        };
        match (self, game.grid()) {
            (_, None) => unfit("its cells are not on a grid"),
            (Self::Index0 | Self::Index1, Some(grid)) => Ok(grid),
            (_, Some(grid)) if grid.sizes().len() > 2 => unfit("its board has layers"),
            (Self::Columns0, Some(grid)) if !game.falls_down_columns(grid) => unfit("it has no gravity"),
            (_, Some(grid)) => Ok(grid),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|notation| notation.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            Error::new(format!("there is no notation `{}`", head(text))).suggest(
                text,
                names,
                format!("they are {}", names.join(", ")),
            )
        })
    }
}

/// What a typed move stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Cell(Cell),
    /// The lowest empty cell of this stack.
    Stack(usize),
}

/// The names of a game's moves in one notation. A cell's own name is understood in every notation.
#[derive(Clone, Debug)]
pub struct MoveNames {
    names: Vec<String>,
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
    pub fn new(game: &Placement, notation: Option<Notation>) -> Result<Self, Error> {
        let falling = game.grid().filter(|grid| game.falls_down_columns(grid));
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
        Ok(Self {
            in_pairs: matches!(notation, Some(Notation::RowCol0 | Notation::RowCol1)),
            runs_together: names
                .iter()
                .flat_map(|name| name.split(','))
                .all(|number| matches!(number.as_bytes(), [b'0'..=b'9'])),
            needs_notation: game.grid().is_some() && falling.is_none() && notation.is_none(),
            names,
            targets,
        })
    }

    /// The name of the move that puts a mark on `cell`.
    pub fn name(&self, cell: Cell) -> &str {
        &self.names[cell]
    }

    pub(super) fn target(&self, typed: &str) -> Option<Target> {
        self.targets.get(typed).or_else(|| self.targets.get(&self.tidied(typed))).copied()
    }

    fn tidied(&self, typed: &str) -> String {
        if self.in_pairs && !typed.starts_with(|c: char| c.is_alphabetic()) {
            return match typed.as_bytes() {
                &[row, column] if self.runs_together => format!("{},{}", char::from(row), char::from(column)),
                _ => typed
                    .split(crate::text::is_separator)
                    .filter(|number| !number.is_empty())
                    .collect::<Vec<_>>()
                    .join(","),
            };
        }
        typed.to_lowercase()
    }
}
