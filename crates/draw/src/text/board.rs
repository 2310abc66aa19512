//! Boards as text. Every layout becomes one or more labelled panels of cells.

use anstyle::{AnsiColor, Style};
use loshu_rules::{Grid, Layout, Player};

use super::PAGE_WIDTH;
use super::block::{Block, Line};
use crate::{Align, BoardScene, Spot, Tone};

pub(super) fn block(scene: &BoardScene) -> Block {
    let cells: Vec<Line> = scene.spots.iter().map(face).collect();
    let width = cells.iter().map(Line::width).max().unwrap_or(1);
    let board = match &scene.layout {
        Layout::Grid(grid) => layers(scene, grid, &cells, width),
        &Layout::Edges { points } => {
            let mut cells = cells.into_iter();
            let row = |from: usize| {
                let edge =
                    |to: usize| if to > from { cells.next().unwrap_or_default() } else { Line::default() };
                (from.to_string(), (2..=points).map(edge).collect())
            };
            let rows: Vec<_> = (1..points).map(row).collect();
            panel(&rows, &(2..=points).map(|to| to.to_string()).collect::<Vec<_>>(), width)
        }
        Layout::Numbers | Layout::Named => {
            let names: Vec<String> = scene.spots.iter().map(|spot| spot.name.clone()).collect();
            panel(&[(String::new(), cells)], &names, width)
        }
    };
    board.above(Block::of_text(scene.caption.as_deref().unwrap_or_default()))
}

/// What a cell shows: its piece and its note, in brackets if it is picked out.
fn face(spot: &Spot) -> Line {
    let piece = spot.piece.map(|piece| {
        let color =
            piece.mark().map(|mark| if mark == Player::X { AnsiColor::Cyan } else { AnsiColor::Magenta });
        Line::styled(&piece.to_string(), Style::new().bold().fg_color(color.map(Into::into)))
    });
    let note = spot.note.as_ref().map(|note| {
        let color = match note.tone {
            Tone::Plain => None,
            Tone::Good => Some(AnsiColor::Green),
            Tone::Even => Some(AnsiColor::Yellow),
            Tone::Bad => Some(AnsiColor::Red),
        };
        Line::styled(&note.text, Style::new().fg_color(color.map(Into::into)))
    });
    let face = match (piece, note) {
        (Some(piece), Some(note)) => Line::join([piece, Line::plain(":"), note], 0),
        (piece, note) => piece.or(note).unwrap_or_else(|| Line::plain(".")),
    };
    if spot.is_picked { Line::join([Line::plain("["), face, Line::plain("]")], 0) } else { face }
}

fn layers(scene: &BoardScene, grid: &Grid, cells: &[Line], width: usize) -> Block {
    let chutes =
        if scene.has_labels { scene.chutes.clone() } else { Some(vec![String::new(); grid.width()]) };
    let has_row_labels = chutes.is_none();
    let columns = chutes.unwrap_or_else(|| (0..grid.width()).map(Grid::column_name).collect());
    let layer = |(layer, sites): (usize, &[Option<usize>])| {
        let row = |(row, sites): (usize, &[Option<usize>])| {
            let label = if has_row_labels { (grid.height() - row).to_string() } else { String::new() };
            (
                label,
                sites
                    .iter()
                    .map(|site| site.map_or_else(|| Line::plain("#"), |cell| cells[cell].clone()))
                    .collect(),
            )
        };
        let rows: Vec<_> = sites.chunks(grid.width()).enumerate().map(row).collect();
        let title = grid.layer_suffix(layer).strip_prefix('.').map(|number| format!("layer {number}"));
        Block::of_text(&title.unwrap_or_default()).above(panel(&rows, &columns, width))
    };
    let layers = grid.sites().chunks(grid.width() * grid.height()).enumerate().map(layer);
    Block::flow(layers, grid.sizes().get(2).copied().unwrap_or(1))
}

/// Rows of cells with their labels at the left, and the columns' labels underneath. A panel too wide for the
/// page is cut into bands.
fn panel(rows: &[(String, Vec<Line>)], columns: &[String], cell_width: usize) -> Block {
    let label = |text: &str| Line::styled(text, Style::new().dimmed());
    let has_footer = columns.iter().any(|column| !column.is_empty());
    let columns = [(String::new(), columns.iter().map(|column| label(column)).collect::<Vec<_>>())];
    let width = columns[0].1.iter().map(Line::width).fold(cell_width, usize::max);
    let margin = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let gap = if width < 3 { 2 } else { 1 };
    let per_band = ((PAGE_WIDTH - margin) / (width + gap)).max(1);
    let band = |first: usize| {
        let line = |(name, cells): &(String, Vec<Line>)| {
            let cells = cells.iter().skip(first).take(per_band).map(|cell| cell.clone().centered(width));
            Line::join(
                (margin > 0).then(|| label(name).padded(margin, Align::Right)).into_iter().chain(cells),
                gap,
            )
        };
        rows.iter().chain(columns.iter().filter(|_| has_footer)).map(line).collect()
    };
    Block::stack((0..columns[0].1.len()).step_by(per_band).map(band))
}
