//! The working of a count, by Burnside's lemma.

use loshu_draw::{Align, Scene, Table};
use loshu_group::{Colors, CycleIndex, Renaming, Working};
use serde::Serialize;

use super::CycleTerm;
use super::elements::Named;
use super::question::{Problem, color_name};
use super::symmetries::without_blank_columns;
use crate::Count;

/// The working of a count: `sum` divided by the number of symmetries.
#[derive(Clone, Debug, Serialize)]
pub struct Steps {
    /// What each kind of symmetry adds to the sum.
    pub terms: Vec<Step>,
    /// The boards that are fixed, summed over all symmetries.
    pub sum: Count,
}

/// What the symmetries of one cycle type add to the sum.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The symmetries.
    #[serde(flatten)]
    pub term: CycleTerm,
    /// How many boards each of them leaves as they are.
    pub fixed: Count,
    /// `elements` times `fixed`.
    pub total: Count,
}

impl Steps {
    pub(super) fn new(problem: &Problem, index: &CycleIndex, working: Working) -> Self {
        let terms = Named::of(problem.subject).terms(index, &problem.free);
        let step = |(term, fixed): (CycleTerm, loshu_group::BigUint)| Step {
            total: (&term.elements.0 * &fixed).into(),
            fixed: fixed.into(),
            term,
        };
        Self { terms: terms.into_iter().zip(working.fixed).map(step).collect(), sum: working.sum.into() }
    }

    pub(super) fn scene(&self, problem: &Problem, order: &Count, count: &Count) -> Scene {
        let row = |Step { term, fixed, total }: &Step| {
            let name = term.name.clone().unwrap_or_default();
            [term.monomial(), term.elements.to_string(), fixed.to_string(), total.to_string(), name]
        };
        let sum = ["Sum".to_owned(), order.to_string(), String::new(), self.sum.to_string(), String::new()];
        let columns = [
            ("Cycles", Align::Left),
            ("Symmetries", Align::Right),
            ("Each fixes", Align::Right),
            ("Together", Align::Right),
            ("Kind", Align::Left),
        ];
        let table = without_blank_columns(Table::new(columns, self.terms.iter().map(row).chain([sum])));
        let division = format!("The count is the average: {} / {order} = {count}.", self.sum);
        Scene::Column(vec![explanation(problem).into(), table.into(), division.into()])
    }
}

/// How the column "Each fixes" comes from the column "Cycles".
fn explanation(problem: &Problem) -> String {
    let noun = problem.noun();
    if problem.palette.renaming != Renaming::None {
        return format!(
            "Here {noun}s that differ only in which mark is which are one {noun}.\n\
             A symmetry fixes one if it changes at most which mark is which."
        );
    }
    let rule = match &problem.palette.colors {
        Colors::Any(colors) => format!("put {colors} for each xk"),
        Colors::Marks(marks) => {
            let powers = marks.iter().zip(1..).map(|(count, color)| format!("{}^{count}", color_name(color)));
            let sum: String = (1..=marks.len()).map(|color| format!(" + {}^k", color_name(color))).collect();
            format!(
                "put 1{sum} for each xk, and take the coefficient of {}",
                Vec::from_iter(powers).join(" ")
            )
        }
    };
    format!(
        "A symmetry fixes a {noun} if the cells of each of its cycles are alike.\n\
         Below, xk is a cycle of k cells. To count the {noun}s that are fixed,\n{rule}."
    )
}
