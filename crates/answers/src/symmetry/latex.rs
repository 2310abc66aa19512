//! Formulas for LaTeX's math mode. They hold only numbers and our own letters, never a user's text.

use super::question::color_name;
use super::{CycleTerm, InventoryEntry, Steps};
use crate::Count;

/// Each term has its own line, so that no line is too long for TeX to read.
fn sum(terms: impl Iterator<Item = String>) -> String {
    Vec::from_iter(terms).join("\n  + ")
}

fn monomial(coefficient: &Count, powers: impl Iterator<Item = (String, usize)>) -> String {
    let power = |(base, exponent)| if exponent == 1 { base } else { format!("{base}^{{{exponent}}}") };
    let mut factors: Vec<String> = powers.filter(|&(_, exponent)| exponent > 0).map(power).collect();
    if factors.is_empty() || *coefficient != 1u8.into() {
        factors.insert(0, coefficient.0.to_string());
    }
    factors.join(" ")
}

fn average(terms: impl Iterator<Item = String>, order: &Count) -> String {
    format!("\\frac{{1}}{{{}}} \\bigl({}\\bigr)", order.0, sum(terms))
}

pub(super) fn cycle_index<'a>(terms: impl IntoIterator<Item = &'a CycleTerm>, order: &Count) -> String {
    let term = |term: &CycleTerm| {
        monomial(
            &term.elements,
            term.cycles.iter().map(|(length, count)| (format!("x_{{{length}}}"), *count)),
        )
    };
    format!("Z = {}", average(terms.into_iter().map(term), order))
}

/// The cycle index, and then Burnside's sum.
pub(super) fn working(steps: &Steps, order: &Count, count: &Count) -> String {
    let products = steps.terms.iter().map(|step| format!("{} \\cdot {}", step.term.elements.0, step.fixed.0));
    let index = cycle_index(steps.terms.iter().map(|step| &step.term), order);
    let division = format!("\\frac{{{}}}{{{}}} = {}", steps.sum.0, order.0, count.0);
    format!(
        "\\begin{{gathered}}\n{index} \\\\\nN = {}\n  = {division}\n\\end{{gathered}}",
        average(products, order)
    )
}

/// The inventory as a polynomial in the marks.
pub(super) fn inventory(entries: &[InventoryEntry]) -> String {
    sum(entries
        .iter()
        .map(|entry| monomial(&entry.count, (1..).map(color_name).zip(entry.marks.iter().copied()))))
}
