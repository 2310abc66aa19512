//! The geometry of a board: a box of sites in two or more dimensions, some of which may be holes.

use crate::{Cell, CellSet};

/// A board drawn in rows and columns, and perhaps in layers.
///
/// A *site* is a place in the box, whether it holds a cell or a hole. Sites are numbered as one reads:
/// row by row from the top left, then layer by layer. Coordinates are (column, row from the top, layer, …).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    sizes: Vec<usize>,
    cell_at: Vec<Option<Cell>>,
    site_of: Vec<usize>,
    pub(crate) wraps: bool,
}

/// Steps from one site to another, one for each dimension.
pub(crate) type Offset = Vec<isize>;

impl Grid {
    /// A box of two or more `sizes`, with a cell at each site that is not a hole.
    pub(crate) fn new(sizes: Vec<usize>, is_hole: impl Fn(usize) -> bool) -> Self {
        let sites = sizes.iter().product();
        let site_of: Vec<usize> = (0..sites).filter(|&site| !is_hole(site)).collect();
        let mut cell_at = vec![None; sites];
        for (cell, &site) in site_of.iter().enumerate() {
            cell_at[site] = Some(cell);
        }
        Self { sizes, cell_at, site_of, wraps: false }
    }

    /// The extent in each dimension: width, height, and any further ones.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.sizes[0]
    }

    /// How many rows each layer has.
    pub fn height(&self) -> usize {
        self.sizes[1]
    }

    /// How many flat boards it takes to draw this one.
    pub fn layers(&self) -> usize {
        self.sizes[2..].iter().product()
    }

    /// Whether lines wrap around the edges.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// The cell at each site, or `None` for a hole.
    pub fn sites(&self) -> &[Option<Cell>] {
        &self.cell_at
    }

    /// The site that `cell` is on.
    pub fn site(&self, cell: Cell) -> usize {
        self.site_of[cell]
    }

    /// Where `cell` is in each dimension.
    pub fn coordinates(&self, cell: Cell) -> Vec<usize> {
        split(self.site_of[cell], &self.sizes).collect()
    }

    /// The cell at these coordinates, which must be inside the box, or `None` for a hole.
    pub fn cell(&self, coordinates: &[usize]) -> Option<Cell> {
        self.cell_at[coordinates.iter().zip(&self.sizes).rfold(0, |site, (at, size)| site * size + at)]
    }

    /// The letters of a column: `a` to `z`, then `aa`, `ab`.
    pub fn column_name(column: usize) -> String {
        let prefix = if column < 26 { String::new() } else { Self::column_name(column / 26 - 1) };
        format!("{prefix}{}", char::from(b'a' + (column % 26) as u8))
    }

    /// What follows the row number in the names of a layer's cells: nothing, `.2` or `.2.1`.
    pub fn layer_suffix(&self, layer: usize) -> String {
        split(layer, &self.sizes[2..]).map(|at| format!(".{}", at + 1)).collect()
    }

    /// The name of a site, such as `a1` or `c2.3`.
    pub fn site_name(&self, site: usize) -> String {
        let (column, row) = (site % self.width(), site / self.width());
        let suffix = self.layer_suffix(row / self.height());
        format!("{}{}{suffix}", Self::column_name(column), self.height() - row % self.height())
    }

    pub(crate) fn cell_names(&self) -> Vec<String> {
        self.site_of.iter().map(|&site| self.site_name(site)).collect()
    }

    /// The cell `times` steps of `offset` away from the coordinates `from`.
    fn step(&self, from: &[usize], offset: &[isize], times: usize) -> Option<Cell> {
        let mut site = 0;
        for ((&at, &step), &size) in from.iter().zip(offset).zip(&self.sizes).rev() {
            let to = at as isize + step * times as isize;
            let to = if self.wraps { to.rem_euclid(size as isize) } else { to };
            site = site * size + usize::try_from(to).ok().filter(|&to| to < size)?;
        }
        self.cell_at[site]
    }

    /// Every straight run of `length` different cells. Short or wrapped runs may come more than once.
    pub(crate) fn runs(&self, length: usize) -> impl Iterator<Item = CellSet> {
        let steps = vec![3; self.sizes.len()];
        let all: usize = steps.iter().product();
        // The second half of all steps of -1, 0 or 1 holds one of each opposite pair.
        let directions: Vec<Offset> = (all / 2 + 1..all)
            .map(|code| split(code, &steps).map(|step| step as isize - 1).collect())
            .collect();
        let count = directions.len();
        let origins: Vec<_> = (0..self.site_of.len()).map(|cell| self.coordinates(cell)).collect();
        (0..count * origins.len()).filter_map(move |index| {
            let (direction, from) = (&directions[index / origins.len()], &origins[index % origins.len()]);
            distinct((0..length).map(|times| self.step(from, direction, times)))
        })
    }

    /// Every copy of a flat shape that fits on the cells. Its first offset must be zero.
    pub(crate) fn placements(&self, shape: &[Offset]) -> impl Iterator<Item = CellSet> {
        (0..self.site_of.len()).filter_map(move |cell| {
            let from = self.coordinates(cell);
            distinct(shape.iter().map(|offset| self.step(&from, offset, 1)))
        })
    }

    /// The cells of each column, or in three dimensions of each peg through the layers, lowest first.
    pub(crate) fn stacks(&self) -> Vec<Vec<Cell>> {
        let flat = self.sizes.len() == 2;
        let count = if flat { self.width() } else { self.width() * self.height() };
        let stack = |first: usize| {
            let cells = self.cell_at[first..].iter().step_by(count).flatten().copied();
            if flat { cells.rev().collect() } else { cells.collect() }
        };
        (0..count).map(stack).collect()
    }
}

/// A point under one of the square's eight symmetries. Those from 4 up exchange the axes.
pub(crate) fn oriented(turn: u8, [x, y]: [isize; 2]) -> [isize; 2] {
    let [x, y] = [if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y }];
    if turn & 4 == 0 { [x, y] } else { [y, x] }
}

/// The digits of `index` in the mixed base `sizes`, lowest first.
fn split(mut index: usize, sizes: &[usize]) -> impl Iterator<Item = usize> {
    sizes.iter().map(move |size| {
        let digit = index % size;
        index /= size;
        digit
    })
}

/// The set of `cells`, unless one is missing or comes twice.
fn distinct(cells: impl Iterator<Item = Option<Cell>>) -> Option<CellSet> {
    let mut set = CellSet::EMPTY;
    for cell in cells {
        set.insert(cell?).then_some(())?;
    }
    Some(set)
}
