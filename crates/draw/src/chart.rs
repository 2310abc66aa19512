//! Figures against an axis.

use crate::{Align, Scene, Table, Tone};

/// How many of a chart's points its table shows.
const ROWS: usize = 10;

/// Curves over one axis. In text it is a table of some of their points.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// What runs from left to right.
    pub x_label: String,
    /// What the heights are.
    pub y_label: String,
    /// Where the points are, in increasing order.
    pub xs: Vec<f64>,
    /// The curves.
    pub series: Vec<Series>,
    /// Whether the heights are shares of 1, to be shown as percentages.
    pub is_share: bool,
}

/// One curve of a [`Chart`].
#[derive(Clone, Debug)]
pub struct Series {
    /// What is written at its end.
    pub name: String,
    /// What it means.
    pub tone: Tone,
    /// Its height, zero or more, at each of the chart's points.
    pub ys: Vec<f64>,
}

impl From<Chart> for Scene {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl Chart {
    /// A height as it is written.
    pub(crate) fn height(&self, y: f64) -> String {
        if self.is_share { format!("{}%", figure((1000.0 * y).round() / 10.0)) } else { figure(y) }
    }

    pub(crate) fn table(&self) -> Table {
        let headings = [&self.x_label].into_iter().chain(self.series.iter().map(|series| &series.name));
        let row = |point: usize| {
            let height = |series: &Series| series.ys.get(point).map(|&y| self.height(y)).unwrap_or_default();
            [figure(self.xs[point])].into_iter().chain(self.series.iter().map(height)).collect()
        };
        let rows = self.xs.len().min(ROWS);
        Table {
            columns: headings.map(|heading| (heading.clone(), Align::Right)).collect(),
            rows: (1..=rows).map(|nth| row(nth * self.xs.len() / rows - 1)).collect(),
        }
    }
}

/// A number to three decimals at most, with commas in its whole part.
pub(crate) fn figure(number: f64) -> String {
    let written = format!("{:.3}", number.abs());
    let (whole, decimals) = written.split_at(written.find('.').unwrap_or(written.len()));

    let sign = if number < 0.0 { "-" } else { "" };
    format!("{sign}{}{}", loshu_rules::grouped(whole), decimals.trim_end_matches('0').trim_end_matches('.'))
}
