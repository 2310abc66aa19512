//! Scenes as text for a terminal.

mod block;
mod board;

use anstyle::Style;
use block::{Block, Line};

use crate::{Align, Scene, Table};

/// How many characters wide a scene grows before it goes on below.
const PAGE_WIDTH: usize = 100;

impl Scene {
    /// The scene as plain text, without a final line end.
    pub fn text(&self) -> String {
        self.block().written(false)
    }

    /// The same text with a terminal's colours.
    pub fn colored_text(&self) -> String {
        self.block().written(true)
    }

    fn block(&self) -> Block {
        match self {
            Self::Text(text) => Block::of_text(text),
            Self::Board(scene) | Self::Diagram(scene, _) => board::block(scene),
            Self::Graph(graph) => table_block(&graph.table()),
            Self::Chart(chart) => Block::of_text(&chart.y_label).above(table_block(&chart.table())),
            Self::Table(table) => table_block(table),
            Self::Row(scenes) => Block::flow(scenes.iter().map(Self::block), usize::MAX),
            Self::Column(scenes) => Block::stack(scenes.iter().map(Self::block)),
        }
    }
}

fn table_block(table: &Table) -> Block {
    let headings = table.columns.iter().map(|(heading, _)| Line::styled(heading, Style::new().bold()));
    let has_headings = table.columns.iter().any(|(heading, _)| !heading.is_empty());
    let body = table.rows.iter().map(|row| row.iter().map(|entry| Line::plain(entry)).collect());
    let rows: Vec<Vec<Line>> = has_headings.then(|| headings.collect()).into_iter().chain(body).collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0);
    let columns: Vec<(usize, Align)> =
        table.columns.iter().enumerate().map(|(column, &(_, align))| (width(column), align)).collect();
    let line = |row: Vec<Line>| {
        Line::join(
            row.into_iter().zip(&columns).map(|(entry, &(width, align))| entry.padded(width, align)),
            2,
        )
    };
    rows.into_iter().map(line).collect()
}
