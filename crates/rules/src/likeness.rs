//! Whether two games have the same rules under different names.

use std::collections::BTreeMap;

use loshu_bits::Bits;
use loshu_group::{Hypergraph, Permutation};

use crate::{AnyGame, Board, CellSet, Goal, Marks, Move, Placement, Player, plural};

/// A renaming that turns one game into another. The player who starts one is the player who starts the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disguise {
    /// The other game's cell for each cell.
    pub cells: Permutation,
    /// Whether the crosses of one game are the noughts of the other.
    pub swaps_marks: bool,
}

impl Disguise {
    /// The other game's move for a move.
    pub fn of_move(&self, choice: Move) -> Move {
        let image = |cell| self.cells.image(cell);
        match choice {
            Move::Place(cell) => Move::Place(image(cell)),
            Move::Wild(cell, mark) => Move::Wild(image(cell), mark.after(self.swaps_marks.into())),
            Move::Slide(from, to) => Move::Slide(image(from), image(to)),
            Move::L(cells, shift) => Move::L(
                u64::of(u64::from(cells).ones().map(image)) as u16,
                shift.map(|ends| ends.map(|cell| image(cell.into()) as u8)),
            ),
        }
    }

    /// The other game's board for a board.
    pub fn of_board(&self, board: &Board) -> Board {
        let board = board.permuted(&self.cells);
        if self.swaps_marks { board.with_marks_swapped() } else { board }
    }
}

/// Something that no renaming changes, and in which two games differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// What differs, as in "the number of cells".
    pub invariant: &'static str,
    /// What it is in each game, unless it is too much to say.
    pub values: Option<[String; 2]>,
}

type Invariant = (&'static str, fn(&AnyGame) -> String);

/// All of the rules that a hypergraph leaves out.
const TERMS: [Invariant; 5] = [
    ("the number of cells", |game| game.cell_count().to_string()),
    ("how they are played", |game| match game {
        AnyGame::Placement(_) => "Each player places their own marks, which stay".to_owned(),
        AnyGame::Pieces(game) => game.description().trim_end_matches('.').to_owned(),
    }),
    ("the goal", |game| of_base(game, |base| goal_words(base.goal()).to_owned())),
    ("who wins if the lines decide nothing", |game| {
        of_base(game, |base| base.tie().winner().map_or("nobody", |winner| role(game, winner)).to_owned())
    }),
    ("the limit on plies", |game| {
        of_base(game, |base| match base.max_plies() {
            plies if plies < base.playable_cells().len() => plies.to_string(),
            _ => "none".to_owned(),
        })
    }),
];

/// What a person could count, to see that two hypergraphs differ. The plainest come first.
const COUNTS: [Invariant; 8] = [
    ("the number of lines", |game| by_role(game, |player| game.lines(player).len().to_string())),
    ("the lengths of the lines", |game| {
        by_role(game, |player| tally(game.lines(player).iter().map(Vec::len), ["line", "lines"], "of"))
    }),
    ("the starting stones", |game| {
        let stones = |base: &Placement, player| base.starting_stones(player).len();
        of_base(game, |base| match game.marks() {
            Marks::Wild => (stones(base, Player::X) + stones(base, Player::O)).to_string(),
            _ => by_role(game, |player| stones(base, player).to_string()),
        })
    }),
    ("the stacks that marks fall down", |game| {
        tally(game.stacks().iter().map(Vec::len).filter(|&height| height > 1), ["stack", "stacks"], "of")
    }),
    ("the number of cells barred on the first move", |game| {
        of_base(game, |base| base.barred_first_moves().len().to_string())
    }),
    ("how many lines each cell is on", |game| {
        by_role(game, |player| {
            let mut degrees = vec![0; game.cell_count()];
            game.lines(player).into_iter().flatten().for_each(|cell| degrees[cell] += 1);
            tally(degrees, ["cell", "cells"], "on")
        })
    }),
    ("how many other cells each cell shares a line with", |game| {
        let others = |base: &Placement, player, cell| {
            let reach = base.lines_through(player, cell).fold(CellSet::EMPTY, |reach, &line| reach | line);
            reach.len().saturating_sub(1)
        };
        of_base(game, |base| {
            by_role(game, |player| {
                tally(
                    (0..base.cell_count()).map(|cell| others(base, player, cell)),
                    ["cell", "cells"],
                    "with",
                )
            })
        })
    }),
    ("the number of symmetries", |game| game.hypergraph().automorphisms().order().to_string()),
];

impl AnyGame {
    /// A renaming of the cells that turns this game into `other`, or why there is none.
    pub fn disguise_as(&self, other: &Self) -> Result<Disguise, Difference> {
        let first_difference = |invariants: &[Invariant]| {
            invariants.iter().find_map(|&(invariant, value_in)| {
                let values = [self, other].map(value_in);
                (values[0] != values[1]).then_some(Difference { invariant, values: Some(values) })
            })
        };
        first_difference(&TERMS).map_or(Ok(()), Err)?;
        let swaps = match self.marks() {
            Marks::Wild => vec![false, true],
            _ => vec![self.starter() != other.starter()],
        };
        let target = other.hypergraph();
        let found = swaps.into_iter().find_map(|swaps_marks| {
            Some(Disguise { cells: self.hypergraph_with(swaps_marks).isomorphism(&target)?, swaps_marks })
        });
        let last_resort = Difference { invariant: "how the lines fit together", values: None };
        found.ok_or_else(|| first_difference(&COUNTS).unwrap_or(last_resort))
    }

    fn hypergraph_with(&self, swapped_marks: bool) -> Hypergraph {
        // Only a game whose rules come from a file can have O start, and its hypergraph is that of its base.
        self.base()
            .filter(|_| swapped_marks)
            .map_or_else(|| self.hypergraph(), |base| base.hypergraph_from(Player::O))
    }
}

/// Games without a base differ in how they are played from those with one.
fn of_base(game: &AnyGame, value: impl Fn(&Placement) -> String) -> String {
    game.base().map(value).unwrap_or_default()
}

fn goal_words(goal: Goal) -> &'static str {
    match goal {
        Goal::MakeLine => "to complete a line",
        Goal::AvoidLine => "to avoid a line",
        Goal::MostLines => "to have more lines",
        Goal::FewestLines => "to have fewer lines",
    }
}

fn role(game: &AnyGame, player: Player) -> &'static str {
    if player == game.starter() { "the first player" } else { "the second player" }
}

/// One value if the players share it, and otherwise both.
fn by_role(game: &AnyGame, value: impl Fn(Player) -> String) -> String {
    let [first, second] = [game.starter(), game.starter().opponent()].map(value);
    if first == second { first } else { format!("{first} for the first player and {second} for the second") }
}

/// How often each number occurs, as in "4 cells on 2, 4 cells on 3, 1 cell on 4".
fn tally(numbers: impl IntoIterator<Item = usize>, [one, many]: [&str; 2], link: &str) -> String {
    let mut counts = BTreeMap::new();
    numbers.into_iter().for_each(|number| *counts.entry(number).or_insert(0usize) += 1);
    let parts = counts.iter().map(|(number, count)| format!("{} {link} {number}", plural(count, one, many)));
    if counts.is_empty() { "none".to_owned() } else { parts.collect::<Vec<_>>().join(", ") }
}
