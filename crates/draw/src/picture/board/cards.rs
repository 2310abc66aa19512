//! Cells that have only names: cards on a table, or beads on a ring.

use loshu_rules::{Piece, Player};

use super::face::{face, mark};
use super::{Plate, Subject};
use crate::picture::{Figure, Ink, Pen, Point, Shape, Type, at};

pub(super) fn plate(subject: &Subject) -> Plate {
    let (spots, is_full) = (&subject.scene.spots, subject.is_full());
    let has_notes = spots.iter().any(|spot| spot.note.is_some());
    let pitch = if is_full { 56.0 } else { subject.pitch.max(18.0) };
    let name = Type::bold(if is_full { 21.0 } else { 0.56 * pitch }, Ink::Text);
    let widest = spots.iter().map(|spot| name.width(&spot.name)).fold(0.0, f32::max);
    // A small card has a line for its mark or note only if some card has a note.
    let has_foot = is_full || has_notes;
    let step =
        at(pitch.max(widest.min(3.0 * pitch) + 0.42 * pitch), pitch * if has_foot { 1.36 } else { 1.0 });
    let square = (spots.len() as f32 * step.y / step.x).sqrt().ceil();
    let most = if is_full { square.max(300.0 / step.x) } else { square } as usize;
    let per_row = spots.len().div_ceil(spots.len().div_ceil(most.max(1)).max(1)).max(1);

    let rows = spots.len().div_ceil(per_row);
    let mut figure = Figure::sized(at(per_row as f32 * step.x, rows as f32 * step.y));
    let middle =
        |cell: usize| at(((cell % per_row) as f32 + 0.5) * step.x, ((cell / per_row) as f32 + 0.5) * step.y);
    for (cell, spot) in spots.iter().enumerate() {
        let (mut drawing, middle, size) = (Figure::default(), middle(cell), step - at(0.12, 0.12) * pitch);
        let owner = spot.piece.and_then(Piece::mark);
        // X's cards are solid and square, and O's are outlined and round.
        let (fill, ink, pen, radius) = match owner {
            Some(Player::X) => (Ink::X, Ink::Paper, None, 0.08),
            Some(Player::O) => (Ink::OTint, Ink::O, Some(Pen::new(Ink::O, 0.03 * pitch + 0.6)), 0.4),
            None => (subject.tint(cell).unwrap_or(subject.blank()), Ink::Text, None, 0.13),
        };
        drawing.outlined(
            Shape::Box { middle, size, radius: radius * pitch },
            fill,
            subject.rim(cell).or(pen),
        );
        let lift = at(0.0, if has_foot { 0.2 * pitch } else { 0.0 });
        drawing.label(
            &spot.name,
            middle - lift,
            Type { ink, ..name }.fitting(&spot.name, size.x - 0.2 * pitch),
        );
        let foot = middle + at(0.0, 0.3 * pitch);
        match (&spot.note, owner) {
            (Some(note), _) => {
                let ink = if owner.is_some() { ink } else { Ink::of_tone(note.tone)[0] };
                let style = Type::bold((0.26 * pitch).max(10.0), ink);
                drawing.label(&note.text, foot, style.fitting(&note.text, 0.85 * size.x));
            }
            (None, Some(owner)) if has_foot => mark(&mut drawing, owner, foot, 0.22 * pitch, ink),
            _ => {}
        }
        subject.add(&mut figure, cell, drawing);
    }
    Plate { figure, middles: (0..spots.len()).map(middle).collect() }
}

pub(super) fn ring(subject: &Subject) -> Plate {
    let (spots, pitch) = (&subject.scene.spots, subject.pitch.min(48.0));
    let radius = (0.19 * spots.len() as f32).max(0.8) * pitch;
    let reach = radius + 0.5 * pitch + if subject.is_full() { 22.0 } else { 0.0 };
    let (mut figure, centre) = (Figure::sized(at(2.0, 2.0) * reach), at(reach, reach));
    let outwards = |cell: usize| Point::heading(cell as f32 / spots.len() as f32);
    let middles: Vec<Point> = (0..spots.len()).map(|cell| centre + outwards(cell) * radius).collect();
    figure.stroke(Shape::Circle { middle: centre, radius }, Pen::new(Ink::Rule, 1.5));
    for ((cell, spot), &middle) in spots.iter().enumerate().zip(&middles) {
        let (mut drawing, bead) = (Figure::default(), Shape::Circle { middle, radius: 0.47 * pitch });
        let pen = subject.rim(cell).unwrap_or(Pen::new(Ink::Rule, 1.0));
        drawing.outlined(bead, subject.tint(cell).unwrap_or(subject.blank()), Some(pen));
        face(&mut drawing, spot, middle, 0.85 * pitch, None);
        if subject.is_full() {
            drawing.label(&spot.name, middle + outwards(cell) * (0.5 * pitch + 11.0), Type::LABEL);
        }
        subject.add(&mut figure, cell, drawing);
    }
    Plate { figure, middles }
}
