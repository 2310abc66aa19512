//! Boards of rows and columns: tiles, discs in a frame, or L pieces, in one or more layers.

use loshu_rules::{Cell, Grid, Piece, Player};

use super::face::{face, footnote, mark, note};
use super::{Plate, Subject};
use crate::picture::{Anchor, Figure, Ink, Pen, Point, Shape, Type, at};

/// A wider board is cut into bands of this many columns.
const BAND: usize = 30;

/// One band of one layer.
struct Panel {
    layer: usize,
    columns: std::ops::Range<usize>,
    /// The top left corner of its cells.
    corner: Point,
}

pub(super) fn plate(subject: &Subject, grid: &Grid) -> Plate {
    let (pitch, is_full, has_layers) = (subject.pitch, subject.is_full(), grid.sizes().len() > 2);
    let chutes = subject.scene.chutes.as_ref();
    let frame = if chutes.is_some() { 0.1 * pitch } else { 0.0 };
    let labels = |room: f32| frame + if is_full { room } else { 0.0 };
    let before =
        at(labels(if chutes.is_some() { 0.0 } else { 20.0 }), labels(if has_layers { 22.0 } else { 0.0 }));
    let band = if grid.width() > BAND * 3 / 2 { BAND } else { grid.width() };
    let size = before + at(band as f32, grid.height() as f32) * pitch + at(frame, labels(22.0));
    let per_row = match grid.sizes() {
        [_, _] => 1,
        &[_, _, layers] if layers > 3 => layers.isqrt().max(2),
        sizes => sizes[2],
    };

    let mut plate =
        Plate { figure: Figure::default(), middles: vec![Point::default(); subject.scene.spots.len()] };
    let bands = grid.width().div_ceil(band);
    for index in 0..grid.layers() * bands {
        let step = size + at(0.4, 0.3) * pitch;
        let origin = at((index % per_row) as f32 * step.x, (index / per_row) as f32 * step.y);
        let first = index % bands * band;
        let panel = Panel {
            layer: index / bands,
            columns: first..grid.width().min(first + band),
            corner: origin + before,
        };
        plate.figure.size = plate.figure.size.max(origin + size);
        if chutes.is_some() {
            let cells = at(panel.columns.len() as f32, grid.height() as f32) * pitch;
            let (middle, size) = (panel.corner + cells * 0.5, cells + at(2.0, 2.0) * frame);
            plate.figure.fill(Shape::Box { middle, size, radius: 0.3 * pitch }, Ink::Frame);
        }
        draw_cells(&mut plate, subject, grid, &panel);
        if is_full {
            draw_labels(&mut plate.figure, subject, grid, &panel, frame);
        }
    }
    if is_full && chutes.is_none() {
        // As much room on the right as the labels take on the left, so that a caption is under the middle.
        plate.figure.size.x += before.x;
    }
    plate
}

fn draw_cells(plate: &mut Plate, subject: &Subject, grid: &Grid, panel: &Panel) {
    let (pitch, spots) = (subject.pitch, &subject.scene.spots);
    let has_ls = spots.iter().any(|spot| spot.piece == Some(Piece::Neutral));
    let cell_at =
        |column: usize, row: usize| grid.sites()[(panel.layer * grid.height() + row) * grid.width() + column];
    for (row, column) in
        (0..grid.height()).flat_map(|row| panel.columns.clone().map(move |column| (row, column)))
    {
        let Some(cell) = cell_at(column, row) else { continue };
        let middle = panel.corner + at((column - panel.columns.start) as f32 + 0.5, row as f32 + 0.5) * pitch;
        let mut drawing = Figure::default();
        plate.middles[cell] = middle;
        if subject.scene.chutes.is_some() {
            disc(&mut drawing, subject, cell, middle);
        } else {
            let tile = Shape::square(middle, 0.93 * pitch - 0.3, 0.13 * pitch);
            drawing.outlined(tile, subject.tint(cell).unwrap_or(subject.blank()), subject.rim(cell));
            let owner = spots[cell].piece.and_then(Piece::mark).filter(|_| has_ls);
            if let Some(owner) = owner {
                // Cells are drawn as one reads, so a block reaches back to those that it joins.
                let left = column.checked_sub(1).and_then(|left| cell_at(left, row));
                let above = row.checked_sub(1).and_then(|above| cell_at(column, above));
                let joined = [left, above]
                    .into_iter()
                    .flatten()
                    .filter(|&next| spots[next].piece == spots[cell].piece);
                block(&mut drawing, owner, middle, joined.map(|next| plate.middles[next]), pitch);
            } else {
                face(&mut drawing, &spots[cell], middle, pitch, None);
            }
        }
        subject.add(&mut plate.figure, cell, drawing);
    }
}

/// One square of an L, and its joints to the squares at `joined`.
fn block(
    drawing: &mut Figure,
    owner: Player,
    middle: Point,
    joined: impl Iterator<Item = Point>,
    pitch: f32,
) {
    let side = 0.76 * pitch;
    drawing.fill(Shape::square(middle, side, 0.13 * pitch), Ink::of_mark(owner));
    for next in joined {
        let size = if next.y == middle.y { at(0.6 * pitch, side) } else { at(side, 0.6 * pitch) };
        drawing
            .fill(Shape::Box { middle: middle.towards(next, 0.5), size, radius: 0.0 }, Ink::of_mark(owner));
    }
    mark(drawing, owner, middle, 0.28 * pitch, Ink::Paper);
}

fn disc(drawing: &mut Figure, subject: &Subject, cell: Cell, middle: Point) {
    let (spot, pitch) = (&subject.scene.spots[cell], subject.pitch);
    let circle = |radius: f32| Shape::Circle { middle, radius: radius * pitch };
    let Some(owner) = spot.piece.and_then(Piece::mark) else {
        // A pale tint alone would be lost in the frame.
        let edge = spot.note.as_ref().map(|note| Pen::new(Ink::of_tone(note.tone)[0], 0.02 * pitch));
        drawing.outlined(circle(0.43), subject.tint(cell).unwrap_or(Ink::Paper), subject.rim(cell).or(edge));
        return spot.note.iter().for_each(|written| note(drawing, written, middle, pitch));
    };
    if spot.is_picked {
        drawing.outlined(circle(0.48), Ink::Picked, subject.rim(cell));
    }
    drawing.fill(circle(if spot.is_picked { 0.38 } else { 0.43 }), Ink::of_mark(owner));
    match footnote(spot) {
        None => mark(drawing, owner, middle, 0.33 * pitch, Ink::Paper),
        // With writing in place of the mark, X is a solid disc and O is a ring.
        Some(written) => {
            if owner == Player::O {
                drawing.fill(circle(0.31), Ink::Paper);
            }
            let style = Type::bold(0.36 * pitch, if owner == Player::O { Ink::Text } else { Ink::Paper });
            drawing.label(&written.text, middle, style.fitting(&written.text, 0.54 * pitch));
        }
    }
}

fn draw_labels(figure: &mut Figure, subject: &Subject, grid: &Grid, panel: &Panel, frame: f32) {
    let (pitch, chutes) = (subject.pitch, subject.scene.chutes.as_ref());
    let size = at(panel.columns.len() as f32, grid.height() as f32) * pitch;
    for (place, column) in panel.columns.clone().enumerate() {
        let name =
            chutes.and_then(|names| names.get(column).cloned()).unwrap_or_else(|| Grid::column_name(column));
        figure.label(
            &name,
            panel.corner + at((place as f32 + 0.5) * pitch, size.y + frame + 11.0),
            Type::LABEL,
        );
    }
    for row in (0..grid.height()).filter(|_| chutes.is_none()) {
        let point = panel.corner + at(-6.0, (row as f32 + 0.5) * pitch);
        figure.write(&(grid.height() - row).to_string(), point, Anchor::End, Type::LABEL);
    }
    if let Some(number) = grid.layer_suffix(panel.layer).strip_prefix('.') {
        let title = format!("layer {number}");
        figure.label(&title, panel.corner + at(size.x / 2.0, -11.0), Type::LABEL.fitting(&title, size.x));
    }
    if grid.wraps() {
        // A dashed edge is one that lines cross.
        let edge =
            Shape::Box { middle: panel.corner + size * 0.5, size: size + at(2.0, 2.0), radius: 0.13 * pitch };
        figure.stroke(edge, Pen::new(Ink::Muted, 1.0).dashed(3.0, 5.0));
    }
}
