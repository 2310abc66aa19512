//! The places on a board that have names: centre, corners, sides, and the cell opposite.

use loshu_rules::{AnyGame, Cell, Layout, Marks, Move};

/// The landmarks of one game. A game without geometry has none, except that numbers have a middle.
#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    /// The middle cell or cells; under gravity, their whole stacks.
    pub center: Vec<Cell>,
    pub corners: Vec<Cell>,
    /// The cells on the border that are not corners.
    pub sides: Vec<Cell>,
    /// Where a half turn takes each cell, or nothing if there is no half turn.
    pub opposites: Vec<Option<Cell>>,
}

impl Landmarks {
    pub fn new(game: &AnyGame) -> Self {
        let cells = game.cell_count();
        let is_middle = |at: usize, size: usize| (2 * at + 1).abs_diff(size) <= 1;
        let grid = match game.layout() {
            Layout::Grid(grid) => grid,
            Layout::Numbers => {
                let center = (0..cells).filter(|&cell| is_middle(cell, cells)).collect();
                return Self { center, opposites: (0..cells).rev().map(Some).collect(), ..Self::default() };
            }
            Layout::Edges { .. } | Layout::Named => return Self::default(),
        };
        // The layers of a game with shared crosses are separate boards, each with its own landmarks.
        let sizes = &grid.sizes()[..if game.marks() == Marks::Crosses { 2 } else { grid.sizes().len() }];
        let axes = sizes.iter().filter(|&&size| size > 1).count();
        let count = |cell: Cell, test: &dyn Fn(usize, usize) -> bool| {
            grid.coordinates(cell)
                .into_iter()
                .zip(sizes)
                .filter(|&(at, &size)| size > 1 && test(at, size))
                .count()
        };
        let borders = |cell: Cell| count(cell, &|at, size| at == 0 || at + 1 == size);
        let mut center: Vec<Cell> = (0..cells).filter(|&cell| count(cell, &is_middle) == axes).collect();
        if !game.stacks().is_empty() {
            center = game
                .stacks()
                .iter()
                .filter(|stack| stack.iter().any(|cell| center.contains(cell)))
                .flatten()
                .copied()
                .collect();
        }
        let opposite = |cell: Cell| {
            let mut coordinates = grid.coordinates(cell);
            coordinates.iter_mut().zip(sizes).for_each(|(at, size)| *at = size - 1 - *at);
            grid.cell(&coordinates)
        };
        Self {
            center,
            corners: (0..cells).filter(|&cell| borders(cell) == axes).collect(),
            sides: (0..cells).filter(|&cell| (1..axes).contains(&borders(cell))).collect(),
            opposites: (0..cells).map(opposite).collect(),
        }
    }

    /// Whether the half turn leaves `cell` where it is.
    pub fn is_pivot(&self, cell: Cell) -> bool {
        self.opposites[cell] == Some(cell)
    }

    /// The half-turn image of a move. It need not be legal.
    pub fn turned(&self, choice: Move) -> Option<Move> {
        let image = |cell: Cell| self.opposites[cell];
        Some(match choice {
            Move::Place(cell) => Move::Place(image(cell)?),
            Move::Wild(cell, mark) => Move::Wild(image(cell)?, mark),
            Move::Slide(from, to) => Move::Slide(image(from)?, image(to)?),
            // The cells of the square are the bits of the mask, in order, so a half turn reverses them.
            Move::L(cells, shift) => {
                Move::L(cells.reverse_bits(), shift.map(|ends| ends.map(|cell| u16::BITS as u8 - 1 - cell)))
            }
        })
    }
}
