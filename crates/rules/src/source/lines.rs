//! From a description of lines to the list of them.

use rustc_hash::FxHashSet;

use crate::grid::{Offset, oriented};
use crate::{CellSet, Error, Grid};

/// The most lines that one player may have.
pub const MAX_LINES: usize = 250_000;

/// The most cells that one player's lines may hold, counting a cell once for each line.
pub(super) const MAX_LINE_CELLS: usize = 4_000_000;

/// How many lines of `length` cells fit within both limits.
pub(super) fn most_lines_of(length: usize) -> usize {
    MAX_LINES.min(MAX_LINE_CELLS / length.max(1))
}

pub(super) fn too_many_lines() -> Error {
    Error::new("the game has too many lines")
        .help(format!("each player may have {MAX_LINES} lines, of {MAX_LINE_CELLS} cells in all"))
}

/// One player's lines as they were written. Runs and shapes wait until it is known whether the board wraps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LineRule {
    pub runs: Vec<usize>,
    /// Each shape's (column, row) pairs.
    pub shapes: Vec<Vec<[isize; 2]>>,
    pub sets: Vec<CellSet>,
}

impl LineRule {
    pub fn needs_geometry(&self) -> bool {
        !(self.runs.is_empty() && self.shapes.is_empty())
    }

    /// The lines, each once.
    pub fn expand(&self, grid: Option<&Grid>) -> Result<Vec<CellSet>, Error> {
        let (mut lines, mut seen, mut cells) = (Vec::new(), FxHashSet::default(), 0);
        let mut add = |line: CellSet| {
            if seen.insert(line) {
                lines.push(line);
                cells += line.len();
            }
            if lines.len() > MAX_LINES || cells > MAX_LINE_CELLS { Err(too_many_lines()) } else { Ok(()) }
        };
        if let Some(grid) = grid {
            self.runs.iter().flat_map(|&length| grid.runs(length)).try_for_each(&mut add)?;
            for shape in self.shapes.iter().flat_map(|shape| orientations(shape)) {
                grid.placements(&shape).try_for_each(&mut add)?;
            }
        }
        self.sets.iter().copied().try_for_each(add)?;
        Ok(lines)
    }
}

/// The different rotations and reflections of a shape, each moved so that its first offset is zero.
fn orientations(shape: &[[isize; 2]]) -> Vec<Vec<Offset>> {
    let turned = |turn: u8| {
        let mut points: Vec<_> = shape.iter().map(|&point| oriented(turn, point)).collect();
        points.sort_unstable();
        points.iter().map(|[x, y]| vec![x - points[0][0], y - points[0][1]]).collect()
    };
    let mut all: Vec<Vec<Offset>> = (0..8).map(turned).collect();
    all.sort_unstable();
    all.dedup();
    all
}
