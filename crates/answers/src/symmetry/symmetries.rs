//! What are a game's symmetries?

use loshu_draw::{Align, Overlay, Scene, Table};
use loshu_group::Budget;
use loshu_limits::Watch;
use loshu_rules::{Cell, Error, MAX_CELLS, listed, plural};
use serde::Serialize;

use super::elements::Named;
use super::{CycleTerm, Element, Subject, and_more, latex, within};
use crate::{Answer, Count, Status};

/// How many rows of each table a person is shown. JSON has them all.
const ROWS_SHOWN: usize = 24;
/// Symmetries are drawn on boards with at most so many cells, and at most so many of them are.
const MAX_DRAWN_CELLS: usize = 64;
const MAX_DRAWN: usize = 8;
/// A longer name is cut short in a table.
const MAX_NAME: usize = 64;
/// A cycle index of so many terms is also written on one line.
const MAX_FORMULA_TERMS: usize = 6;

/// The group of a game or an object. If its cycle index is past a limit, the rest is still given.
pub fn symmetry<'a>(subject: &'a Subject, watch: &Watch) -> Result<Symmetries<'a>, Error> {
    let group = &subject.group;
    let order = within(watch, Budget::DEFAULT_STEPS, |budget| group.order_within(&budget).cloned())?;
    let named = Named::of(subject);
    let index = within(watch, Budget::DEFAULT_STEPS, |budget| group.cycle_index(&budget));
    let element = |map| Element::new(subject, map);
    let generators: Vec<_> = named.generators(group).into_iter().map(element).collect();
    let drawn = match named.maps().len() {
        _ if subject.layout.grid().is_none_or(|grid| grid.layers() > 1)
            || subject.cells.len() > MAX_DRAWN_CELLS =>
        {
            Vec::new()
        }
        0..=1 => Vec::new(),
        2..=MAX_DRAWN => named.maps().cloned().map(element).collect(),
        _ => named.maps().take(1).cloned().map(element).chain(generators.clone()).take(MAX_DRAWN).collect(),
    };
    Ok(Symmetries {
        game: &subject.name,
        order: order.into(),
        generators,
        orbits: group.orbits().iter().map(|orbit| subject.names_of(orbit)).collect(),
        cycle_index: index.as_ref().ok().map(|index| named.terms(index, &Vec::from_iter(0..group.degree()))),
        reason: index.err().map(|error| error.message().to_owned()),
        latex: None,
        motions: named.motions(),
        drawn,
        subject,
    })
}

/// The answer of [`symmetry`].
#[derive(Clone, Debug, Serialize)]
pub struct Symmetries<'a> {
    /// The spec or name of the game or object.
    pub game: &'a str,
    /// How many symmetries there are, the identity included.
    pub order: Count,
    /// Symmetries whose products are all of them.
    pub generators: Vec<Element>,
    /// The classes of cells that the symmetries send to each other.
    pub orbits: Vec<Vec<String>>,
    /// How many symmetries have each cycle type, unless a limit was met.
    pub cycle_index: Option<Vec<CycleTerm>>,
    /// Why there is no cycle index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cycle index as LaTeX, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latex: Option<String>,
    #[serde(skip)]
    motions: Option<usize>,
    #[serde(skip)]
    drawn: Vec<Element>,
    #[serde(skip)]
    subject: &'a Subject,
}

impl Symmetries<'_> {
    /// Adds the cycle index as LaTeX, which is then all that a person is shown.
    pub fn with_latex(self) -> Self {
        Self { latex: self.cycle_index.as_ref().map(|terms| latex::cycle_index(terms, &self.order)), ..self }
    }

    /// Shows where a symmetry has put the cells. In a picture, the cells of each cycle share a shade.
    fn moved_cells(&self, element: &Element) -> Scene {
        let origins = element.map.inverse();
        let board = self.subject.noted(|cell| self.subject.cells[origins.image(cell)].clone());
        let overlay = Overlay { shades: shades(element.map.cycles()), ..Overlay::default() };
        self.subject.diagram(board.captioned(element.name.clone().unwrap_or_default()), overlay)
    }

    fn generators_table(&self) -> Scene {
        let row = |element: &Element| {
            let cycles = element.cycles.iter().map(|cycle| format!("({})", listed(cycle)));
            let name = element.name.as_deref().unwrap_or_default();
            let name = name.get(..MAX_NAME).map_or(name.to_owned(), |start| format!("{start}…"));
            [name, listed(cycles)]
        };
        let columns = [("Generator", Align::Left), ("Its cycles", Align::Left)];
        first_rows(columns, self.generators.iter().map(row))
    }

    fn orbits_scene(&self) -> Scene {
        if self.subject.layout.grid().is_some() && self.subject.cells.len() <= MAX_CELLS {
            let shades = shades(self.subject.group.orbits());
            let caption = format!("{} of cells", plural(self.orbits.len(), "orbit", "orbits"));
            let board = self.subject.noted(|cell| (shades[cell].1 + 1).to_string()).captioned(caption);
            return self.subject.diagram(board, Overlay { shades, ..Overlay::default() });
        }
        let rows = self.orbits.iter().map(|orbit| [orbit.len().to_string(), listed(orbit)]);
        first_rows([("Cells", Align::Right), ("Orbit", Align::Left)], rows)
    }

    fn index_table(&self) -> Scene {
        let Some(terms) = &self.cycle_index else {
            return format!("No cycle index: {}.", self.reason.as_deref().unwrap_or_default()).into();
        };
        let row = |term: &CycleTerm| {
            [term.elements.to_string(), term.monomial(), term.name.clone().unwrap_or_default()]
        };
        let columns = [("Symmetries", Align::Right), ("Cycles", Align::Left), ("Kind", Align::Left)];
        let summand = |term: &CycleTerm| match term.elements == 1u8.into() {
            true => term.monomial(),
            false => format!("{} {}", term.elements.0, term.monomial()),
        };
        let formula = (terms.len() <= MAX_FORMULA_TERMS).then(|| {
            let sum = Vec::from_iter(terms.iter().map(summand)).join(" + ");
            Scene::from(format!("Cycle index: ({sum})/{}", self.order.0))
        });
        Scene::Column([first_rows(columns, terms.iter().map(row))].into_iter().chain(formula).collect())
    }
}

/// Each cell of some classes with the number of its class, in the order of the cells.
fn shades(classes: Vec<Vec<Cell>>) -> Vec<(Cell, usize)> {
    let numbered = |(number, class): (usize, Vec<Cell>)| class.into_iter().map(move |cell| (cell, number));
    let mut shades = Vec::from_iter(classes.into_iter().enumerate().flat_map(numbered));
    shades.sort_unstable();
    shades
}

/// The start of a table, without the columns in which nothing is written.
fn first_rows<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> Scene {
    let more = and_more(rows.len(), ROWS_SHOWN);
    Scene::Column(vec![without_blank_columns(Table::new(columns, rows.take(ROWS_SHOWN))).into(), more])
}

/// Names are missing where the group is large or the cells have no geometry.
pub(super) fn without_blank_columns(mut table: Table) -> Table {
    for column in (0..table.columns.len()).rev() {
        if table.rows.iter().all(|row| row[column].is_empty()) {
            table.columns.remove(column);
            table.rows.iter_mut().for_each(|row| _ = row.remove(column));
        }
    }
    table
}

impl Answer for Symmetries<'_> {
    fn sentence(&self) -> String {
        let (title, order) = (self.subject.title(), plural(&self.order, "symmetry", "symmetries"));
        match self.motions {
            _ if self.generators.is_empty() => format!("{title} has 1 symmetry, the identity."),
            Some(motions) if self.subject.layout.grid().is_some() => {
                format!(
                    "{title} has {order}, of which {} of the board.",
                    plural(motions, "is a motion", "are motions")
                )
            }
            _ => format!("{title} has {order}."),
        }
    }

    fn scene(&self) -> Scene {
        let stones = self.subject.stones_scene();
        if self.generators.is_empty() {
            return stones;
        }
        let gallery = Scene::Row(self.drawn.iter().map(|element| self.moved_cells(element)).collect());
        Scene::Column(vec![stones, gallery, self.generators_table(), self.orbits_scene(), self.index_table()])
    }

    fn status(&self) -> Status {
        if self.cycle_index.is_some() { Status::Answered } else { Status::Stopped }
    }

    fn page(&self) -> Scene {
        self.latex
            .clone()
            .map_or_else(|| Scene::Column(vec![self.sentence().into(), self.scene()]), Scene::from)
    }
}
