//! The figures of a count under each definition, since that is how published ones differ.

use loshu_draw::{Align, Scene, Table};
use loshu_group::{Budget, Palette};
use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, ByOutcome, Marks, Placement, Symmetry};
use loshu_table::{Census, Counting};
use num_bigint::BigUint;

use super::{Counted, outcome_names};
use crate::Count;

/// A game with no more positions than this is shown under every definition, asked for or not.
const SMALL_GAME: u128 = 200_000;
/// The memory for each count that was not asked for.
const SMALL_MEMORY: u64 = 32 << 20;
/// The steps that are spent on counting boards up to symmetry.
const POLYA_STEPS: u64 = 1 << 24;

/// The figures under one symmetry.
struct Column {
    counting: Counting,
    census: Census,
}

impl Column {
    fn heading(&self) -> &'static str {
        ["All", "Board symmetry", "Full symmetry"][self.counting.symmetry as usize]
    }

    /// How many boards there are, and how many of them have balanced marks.
    fn boards(&self, game: &AnyGame) -> Option<[BigUint; 2]> {
        let (cells, budget) = (game.cell_count(), Budget::new(POLYA_STEPS, &|| false));
        let index = game.group(self.counting.symmetry).cycle_index(&budget).ok()?;
        let balanced =
            (0..=cells).map(|ply| index.count(&Palette::marks([ply.div_ceil(2), ply / 2]), &budget));
        Some([index.count(&Palette::colors(3), &budget).ok()?, balanced.sum::<Result<_, _>>().ok()?])
    }
}

impl Counted<'_> {
    /// Each figure beside its definition, and then the positions of each ply.
    pub(super) fn tables(&self) -> Scene {
        let columns = self.columns();
        let ply = |ply: usize| {
            let count = |column: &Column| {
                Count::from(column.census.by_ply.get(ply).map_or(0, |count| count.positions()))
            };
            [ply.to_string()]
                .into_iter()
                .chain(columns.iter().map(|column| count(column).to_string()))
                .collect()
        };
        let plies = columns.iter().map(|column| column.census.by_ply.len()).max().unwrap_or(0);
        let heading = if self.study.game().loops() { "First ply" } else { "Ply" };
        Scene::Column(vec![
            self.definitions(&columns).into(),
            figures(heading, &columns, (0..plies).map(ply).collect()).into(),
        ])
    }

    /// What was asked for and, in a small game, all else that can be.
    fn columns(&self) -> Vec<Column> {
        let (game, asked) = (self.study.game(), self.counting);
        let is_small = asked.depth.is_none() && self.census.positions() <= SMALL_GAME;
        let memory = Some(SMALL_MEMORY.min(self.study.resources().memory.unwrap_or(u64::MAX)));
        let resources = Resources { memory, ..*self.study.resources() };
        let order = |symmetry| game.group(game.handy_symmetry(symmetry)).order();
        let differs = |symmetry, smaller| order(symmetry) > order(smaller);
        let column = |(symmetry, smaller): (Symmetry, Option<Symmetry>)| {
            let counting = Counting { symmetry, games: true, depth: None };
            let is_asked = symmetry == asked.symmetry;
            let is_wanted = is_small
                && if is_asked {
                    !asked.games
                } else {
                    smaller.is_none_or(|smaller| differs(symmetry, smaller))
                };
            let fresh = is_wanted.then(|| counting.run(game, &resources, &Watch::default()).ok()).flatten();
            let known = || is_asked.then(|| Column { counting: asked, census: self.census.clone() });
            fresh.map(|census| Column { counting, census }).or_else(known)
        };
        let steps = [
            (Symmetry::None, None),
            (Symmetry::Board, Some(Symmetry::None)),
            (Symmetry::Full, Some(Symmetry::Board)),
        ];
        steps.into_iter().filter_map(column).collect()
    }

    /// The game, if it is played from an empty board, which is when the naive bounds mean something.
    fn bare_game(&self) -> Option<&Placement> {
        let is_bare = |game: &&Placement| game.playable_cells().len() == game.cell_count();
        self.study.game().placement().filter(is_bare).filter(|_| self.depth.is_none())
    }

    fn definitions(&self, columns: &[Column]) -> Table {
        let (game, mut rows) = (self.study.game(), Vec::new());
        let mut row = |term: &str, definition: &str, figure: &dyn Fn(usize) -> Option<String>| {
            let figures = (0..columns.len()).map(|index| figure(index).unwrap_or_default());
            if figures.clone().any(|figure| !figure.is_empty()) {
                rows.push(
                    [term.to_owned()].into_iter().chain(figures).chain([definition.to_owned()]).collect(),
                );
            }
        };
        let written = |count: BigUint| Count(count).to_string();
        let (cells, outcomes) = (game.cell_count(), outcome_names(game).map(|name| format!("  {name}")));
        let parts = |split: ByOutcome<BigUint>| [split.x, split.o, split.draw];
        let is_plain = |index: usize| columns[index].counting.symmetry == Symmetry::None;

        let boards: Vec<_> =
            columns.iter().map(|column| self.bare_game().and_then(|_| column.boards(game))).collect();
        let boards = |index: usize, kind: usize| Some(written(boards[index].as_ref()?[kind].clone()));
        row("Boards", &format!("3^{cells}: each cell is empty, X or O"), &|index| boards(index, 0));
        row("Balanced boards", "the marks fit taking turns, whether or not they can arise", &|index| {
            boards(index, 1)
        });

        let census = |index: usize| &columns[index].census;
        let positions = match game.marks() {
            Marks::Ls => "can arise in play, as the player to move sees them",
            _ if game.loops() => "can arise in play; whose turn it is counts",
            _ => "can arise in play, the start included",
        };
        row("Positions", positions, &|index| Some(written(census(index).positions().into())));
        let finished = |index: usize| census(index).finished().map(BigUint::from);
        row("Unfinished", "positions with a move to make", &|index| {
            Some(written(census(index).positions() - finished(index).total()))
        });
        row("Finished", "positions in which the game has ended", &|index| {
            Some(written(finished(index).total()))
        });
        for (part, name) in outcomes.iter().enumerate() {
            row(name, "", &|index| Some(written(parts(finished(index))[part].clone())));
        }

        let has_orders = self.bare_game().is_some_and(|game| !game.has_gravity());
        let orders = |index| {
            (has_orders && is_plain(index)).then(|| written((1..=cells).map(BigUint::from).product()))
        };
        row("Orders", &format!("{cells}!: ways to fill the board, if no line ended play"), &orders);
        let tree = |index: usize| census(index).tree.as_ref();
        let or_endless = |index: usize, count: Option<BigUint>| {
            count.map(written).or_else(|| columns[index].counting.games.then(|| "infinite".to_owned()))
        };
        row("Tree nodes", "sequences of moves from the start, the empty one included", &|index| {
            or_endless(index, tree(index).map(|tree| tree.nodes.clone()))
        });
        row("Games", "sequences of moves that end the game", &|index| {
            or_endless(index, tree(index).map(|tree| tree.games.total()))
        });
        for (part, name) in outcomes.iter().enumerate() {
            row(name, "", &|index| Some(written(parts(tree(index)?.games.clone())[part].clone())));
        }
        let mut table = figures("", columns, rows);
        table.columns.push(("Definition".to_owned(), Align::Left));
        table
    }
}

/// A table whose rows start with a term, and then have a figure for each column.
fn figures(term: &str, columns: &[Column], rows: Vec<Vec<String>>) -> Table {
    let headings = columns.iter().map(|column| (column.heading().to_owned(), Align::Right));
    Table { columns: [(term.to_owned(), Align::Left)].into_iter().chain(headings).collect(), rows }
}
