//! The symmetries of a game: relabellings of its cells that keep the rules.

use loshu_group::{Group, Hypergraph, Permutation};
use serde::{Deserialize, Serialize};

use crate::{AnyGame, Board, Cell, CellSet, Grid, Placement, Player};

/// Which relabellings of the cells count as symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Symmetry {
    /// Only the identity.
    None,
    /// The rotations and reflections, and on a torus the shifts, that keep the rules. For a game without
    /// geometry, or on several separate boards, it is the full group.
    Board,
    /// Every relabelling that keeps the rules.
    Full,
}

impl Symmetry {
    /// Each kind, with its name in options and in files.
    pub const NAMED: [(&str, Self); 3] = [("none", Self::None), ("board", Self::Board), ("full", Self::Full)];

    /// Its name in options and in files.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl AnyGame {
    /// The game's symmetries. They keep any starting stones, but need not keep where moving pieces start.
    ///
    /// A few rules make this very slow: see [`AnyGame::await_group`] and [`AnyGame::handy_symmetry`].
    pub fn group(&self, symmetry: Symmetry) -> Group {
        match self.group_source(symmetry) {
            Some(source) => source.full_group(),
            None => self.group_keeping(symmetry, &Board::empty(self.cell_count())),
        }
    }

    /// The game's symmetries that also leave `board` as it is.
    pub fn group_keeping(&self, symmetry: Symmetry, board: &Board) -> Group {
        let rules = || {
            let mut graph = self.hypergraph();
            for (cell, &piece) in board.bytes().iter().enumerate() {
                graph.set_color(cell, graph.color(cell) << u8::BITS | u32::from(piece));
            }
            graph
        };
        match symmetry {
            Symmetry::None => Group::trivial(self.cell_count()),
            Symmetry::Board if !self.is_in_parts() => board_group(self.grid(), rules()),
            _ => rules().automorphisms(),
        }
    }

    /// Whether the layers of the grid are separate boards.
    pub fn is_in_parts(&self) -> bool {
        matches!(self, Self::Pieces(game) if game.rules.part().is_some())
    }

    /// The rules with the cells' names and places left out. Its automorphisms are the full group.
    pub fn hypergraph(&self) -> Hypergraph {
        match self {
            Self::Placement(game) => game.hypergraph(),
            Self::Pieces(game) => game.rules.hypergraph(),
        }
    }
}

fn board_group(grid: Option<&Grid>, mut rules: Hypergraph) -> Group {
    let Some(grid) = grid else {
        return rules.automorphisms();
    };
    let (cells, keeps_rules) = (rules.vertex_count(), |motion: &Permutation| rules.is_automorphism(motion));
    if grid.sizes().len() == 2 {
        return Group::new(cells, flat_motions(grid, cells, keeps_rules));
    }
    let motions = Group::new(cells, cube_motions(grid, cells));
    if motions.generators().iter().all(keeps_rules) {
        return motions;
    }
    // A product of motions may keep the stones though none of its factors does, and there are too many to try.
    add_cube_geometry(&mut rules, grid);
    rules.automorphisms()
}

/// Adds the rows along each axis and the neighbours in each row, which only the cube's motions keep.
fn add_cube_geometry(rules: &mut Hypergraph, grid: &Grid) {
    let (side, cells) = (grid.width(), rules.vertex_count());
    let along = |axis: usize| {
        let stride = side.pow(axis as u32);
        let firsts = (0..cells).filter(move |cell| (cell / stride).is_multiple_of(side));
        firsts.map(move |first| Vec::from_iter((0..side).map(|step| first + step * stride)))
    };
    let rows: Vec<Vec<Cell>> = (0..grid.sizes().len()).flat_map(along).collect();
    let steps = if grid.wraps() { side } else { side - 1 };
    rules.add_family(rows.iter().flat_map(|row| (0..steps).map(|at| [row[at], row[(at + 1) % side]])));
    rules.add_family(rows);
}

impl Placement {
    /// The group of [`Symmetry::Board`].
    pub fn board_group(&self) -> Group {
        board_group(self.grid(), self.hypergraph())
    }

    /// The rules with the cells' names and places left out.
    pub fn hypergraph(&self) -> Hypergraph {
        self.hypergraph_from(Player::X)
    }

    /// The hypergraph with the stones and lines of `one` where those of X would be.
    pub(crate) fn hypergraph_from(&self, one: Player) -> Hypergraph {
        let (mut graph, other) = (Hypergraph::new(self.cell_count()), one.opponent());
        let kinds = [self.starting_stones(one), self.starting_stones(other), self.barred_first_moves()];
        for cell in 0..self.cell_count() {
            graph.set_color(
                cell,
                kinds.iter().fold(0, |color, kind| 2 * color + u32::from(kind.contains(cell))),
            );
            self.support(cell).into_iter().for_each(|below| graph.add_arc(cell, below));
        }
        let [ones, others] = [one, other].map(|player| self.lines(player));
        graph.add_family(ones.iter().map(CellSet::iter));
        if ones != others {
            graph.add_family(others.iter().map(CellSet::iter));
        }
        graph
    }

    /// The cells that could take the first move, if the rules did not restrict it.
    pub(crate) fn barred_first_moves(&self) -> CellSet {
        let barred = self.first_moves().map(|allowed| self.playable_cells() - allowed).unwrap_or_default();
        barred.iter().filter(|&cell| self.support(cell).is_none()).collect()
    }
}

/// Generators of the motions of a flat board that map its cells onto its cells and pass `keep`.
///
/// A motion is one of the square's eight symmetries, then a shift that takes cell 0 to some target.
fn flat_motions(grid: &Grid, cells: usize, keep: impl Fn(&Permutation) -> bool) -> Vec<Permutation> {
    let (width, height) = (grid.width() as isize, grid.height() as isize);
    let place = |cell: Cell| [grid.site(cell) as isize % width, grid.site(cell) as isize / width];
    let motion = |turn: u8, target: Cell| {
        let ([x0, y0], [to_x, to_y]) = (place(0), place(target));
        let image = |cell: Cell| {
            let [x, y] = crate::grid::oriented(turn, [place(cell)[0] - x0, place(cell)[1] - y0]);
            let [x, y] = if grid.wraps() {
                [(to_x + x).rem_euclid(width), (to_y + y).rem_euclid(height)]
            } else {
                [to_x + x, to_y + y]
            };
            ((0..width).contains(&x) && (0..height).contains(&y))
                .then(|| grid.cell(&[x as usize, y as usize]))?
        };
        // The last cell is the first to fall off the board, which settles most motions at once.
        image(cells - 1)?;
        Permutation::from_images((0..cells).map(image).collect::<Option<Vec<_>>>()?).ok().filter(&keep)
    };
    // On a torus that is not square, exchanging rows and columns is no motion at all.
    let turns = 0..if grid.wraps() && width != height { 4 } else { 8 };
    let mut generators: Vec<Permutation> = turns.clone().filter_map(|turn| motion(turn, 0)).collect();
    let mut reached = vec![0];
    for target in 1..cells {
        if !reached.contains(&target)
            && let Some(found) = turns.clone().find_map(|turn| motion(turn, target))
        {
            generators.push(found);
            reached = Group::new(cells, generators.clone()).orbits().swap_remove(0);
        }
    }
    generators
}

/// For a cube: a reflection in each axis, an exchange of each two neighbouring axes, and on a torus a
/// shift along each.
fn cube_motions(grid: &Grid, cells: usize) -> impl Iterator<Item = Permutation> {
    let (side, axes) = (grid.width(), grid.sizes().len());
    let motion = move |change: &dyn Fn(&mut [usize])| {
        let image = |cell: Cell| {
            let mut coordinates = grid.coordinates(cell);
            change(&mut coordinates);
            grid.cell(&coordinates)
        };
        Permutation::from_images((0..cells).map(image).collect::<Option<Vec<_>>>()?).ok()
    };
    (0..axes).flat_map(move |axis| {
        let reflection = motion(&|at| at[axis] = side - 1 - at[axis]);
        let exchange = motion(&|at| at.swap(axis, axis.saturating_sub(1)));
        let shift = motion(&|at| at[axis] = (at[axis] + 1) % side).filter(|_| grid.wraps());
        [reflection, exchange, shift].into_iter().flatten()
    })
}
