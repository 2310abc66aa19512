//! A placement game as data.

use std::sync::Arc;

use crate::group_search::GroupSearch;
use crate::{Board, Cell, CellSet, Grid, Outcome, PerPlayer, Player};

/// What a completed line means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// It ends the game, and its owner wins.
    MakeLine,
    /// It ends the game, and its owner loses.
    AvoidLine,
    /// Play goes on to the last ply, and whoever then has more lines wins.
    MostLines,
    /// Play goes on to the last ply, and whoever then has fewer lines wins.
    FewestLines,
}

impl Goal {
    /// Whether the first line ends the game.
    pub fn is_sudden(self) -> bool {
        matches!(self, Self::MakeLine | Self::AvoidLine)
    }

    /// Whether a line is good for its owner.
    pub fn lines_help(self) -> bool {
        matches!(self, Self::MakeLine | Self::MostLines)
    }
}

/// How the cells are arranged. It decides names and pictures, never who wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rows and columns.
    Grid(Grid),
    /// The numbers from 1 up.
    Numbers,
    /// The edges of the complete graph, in the order `1-2`, `1-3`, …, `2-3`, ….
    Edges {
        /// How many points the graph has.
        points: usize,
    },
    /// Cells with names and nothing else.
    Named,
}

impl Layout {
    /// The geometry, if there is one.
    pub fn grid(&self) -> Option<&Grid> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }
}

/// A game in which the players take turns to put a mark on an empty cell, where it stays.
///
/// The engines read this data and nothing else, so it is all there is to know about such a game. Get one
/// from [`Placement::load`]; play it through [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub(crate) name: String,
    pub(crate) layout: Layout,
    pub(crate) cell_names: Vec<String>,
    pub(crate) lines: PerPlayer<Vec<CellSet>>,
    /// For each player and cell, the indices of that player's lines through it.
    pub(crate) lines_through: PerPlayer<Vec<Vec<u32>>>,
    pub(crate) stacks: Vec<Vec<Cell>>,
    /// For each cell, the one that must be filled before it.
    pub(crate) support: Vec<Option<Cell>>,
    /// For each cell, the one that it supports.
    pub(crate) above: Vec<Option<Cell>>,
    pub(crate) starting_stones: PerPlayer<CellSet>,
    pub(crate) starter: Player,
    pub(crate) first_moves: Option<CellSet>,
    pub(crate) max_plies: usize,
    pub(crate) goal: Goal,
    pub(crate) tie: Outcome,
    pub(crate) group_search: Arc<GroupSearch>,
}

impl Placement {
    /// The spec, or the name that a rule file gives.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules in a sentence or two.
    pub fn description(&self) -> String {
        let owner = Player::BOTH
            .into_iter()
            .find(|&player| self.lines[player.opponent()].is_empty() && !self.lines[player].is_empty());
        let goal = match (self.goal, owner) {
            (Goal::MakeLine, Some(player)) => format!("{player} wins by completing a line."),
            (Goal::AvoidLine, Some(player)) => format!("{player} loses by completing a line."),
            (Goal::MakeLine, None) => "Whoever completes a line wins.".to_owned(),
            (Goal::AvoidLine, None) => "Whoever completes a line loses.".to_owned(),
            (Goal::MostLines, _) => "Whoever ends with more lines wins.".to_owned(),
            (Goal::FewestLines, _) => "Whoever ends with fewer lines wins.".to_owned(),
        };
        let extras = [
            self.has_gravity().then(|| "Marks fall to the lowest empty cell.".to_owned()),
            self.first_moves.map(|_| "The first move is restricted.".to_owned()),
            (self.max_plies < self.playable_cells().len())
                .then(|| format!("Play stops after {}.", crate::plural(self.max_plies, "ply", "plies"))),
            self.tie.winner().map(|player| format!("If the lines decide nothing, {player} wins.")),
        ];
        extras.into_iter().flatten().fold(goal, |text, sentence| format!("{text} {sentence}"))
    }

    /// How the cells are arranged.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The board's geometry, if it has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.layout.grid()
    }

    /// How many cells there are, those under starting stones included.
    pub fn cell_count(&self) -> usize {
        self.cell_names.len()
    }

    /// Each cell's name.
    pub fn cell_names(&self) -> &[String] {
        &self.cell_names
    }

    /// The names of some cells.
    pub fn names_of(&self, cells: &CellSet) -> Vec<&str> {
        cells.iter().map(|cell| self.cell_names[cell].as_str()).collect()
    }

    /// The sets of cells that count as a line for `player`. None is empty, and no two are equal.
    pub fn lines(&self, player: Player) -> &[CellSet] {
        &self.lines[player]
    }

    pub(crate) fn line_lists(&self, player: Player) -> Vec<Vec<Cell>> {
        self.lines[player].iter().map(|line| line.iter().collect()).collect()
    }

    /// The lines of `player` that hold `cell`.
    pub fn lines_through(&self, player: Player, cell: Cell) -> impl ExactSizeIterator<Item = &CellSet> {
        self.lines_through[player][cell].iter().map(move |&index| &self.lines[player][index as usize])
    }

    /// The lines of `player` that lie wholly on `stones`.
    pub fn completed_lines(&self, player: Player, stones: CellSet) -> impl Iterator<Item = &CellSet> {
        self.lines[player].iter().filter(move |line| line.is_subset(&stones))
    }

    /// Under gravity, the cells of each stack in the order in which they fill; otherwise nothing.
    ///
    /// Each cell without a starting stone is in exactly one stack, and no stack is empty.
    pub fn stacks(&self) -> &[Vec<Cell>] {
        &self.stacks
    }

    /// Whether cells fill in stacks.
    pub fn has_gravity(&self) -> bool {
        !self.stacks.is_empty()
    }

    /// Whether the stacks are those that `+gravity` makes on `grid`, not ones that a rule file lists.
    pub(crate) fn falls_down_columns(&self, grid: &Grid) -> bool {
        self.has_gravity() && playable_stacks(&grid.stacks(), self.playable_cells()) == self.stacks
    }

    /// The cell that must be filled before `cell`.
    pub fn support(&self, cell: Cell) -> Option<Cell> {
        self.support[cell]
    }

    /// The cells that `player` owns before play starts.
    pub fn starting_stones(&self, player: Player) -> CellSet {
        self.starting_stones[player]
    }

    pub(crate) fn starting_board(&self) -> Board {
        Board::of_marks(self.cell_count(), self.starting_stones)
    }

    /// The cells that are empty before play starts.
    pub fn playable_cells(&self) -> CellSet {
        CellSet::first(self.cell_count()) - self.starting_stones[Player::X] - self.starting_stones[Player::O]
    }

    /// Who makes the first move.
    pub fn starter(&self) -> Player {
        self.starter
    }

    /// The cells allowed on the first move, if the rules restrict it.
    pub fn first_moves(&self) -> Option<CellSet> {
        self.first_moves
    }

    /// The ply after which play stops: when the board is full, or sooner if the rules set a limit.
    pub fn max_plies(&self) -> usize {
        self.max_plies
    }

    /// What a completed line means.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The outcome when play stops and the lines have not decided it.
    pub fn tie(&self) -> Outcome {
        self.tie
    }
}

/// The stacks without their starting stones, which marks fall past as they do past holes. Where there are
/// stacks at all, a cell that is in none is a stack of its own.
pub(crate) fn playable_stacks(stacks: &[Vec<Cell>], playable: CellSet) -> Vec<Vec<Cell>> {
    let stacked: CellSet = stacks.iter().flatten().copied().collect();
    let loose = if stacked.is_empty() { CellSet::EMPTY } else { playable - stacked };
    let cleared =
        |stack: &Vec<Cell>| stack.iter().copied().filter(|&cell| playable.contains(cell)).collect::<Vec<_>>();
    stacks
        .iter()
        .map(cleared)
        .filter(|stack| !stack.is_empty())
        .chain(loose.iter().map(|cell| vec![cell]))
        .collect()
}
