//! What is drawn inside a cell: crosses, noughts and notes.

use loshu_rules::{Piece, Player};

use crate::picture::{Figure, Ink, Pen, Point, Shape, Type, at};
use crate::{Note, Spot};

/// A cross or a nought that fills a square of side `size`.
pub(super) fn mark(figure: &mut Figure, mark: Player, middle: Point, size: f32, ink: Ink) {
    let shape = match mark {
        Player::X => {
            let arms = [at(0.44, 0.44) * size, at(0.44, -0.44) * size];
            Shape::Lines(arms.map(|arm| vec![middle - arm, middle + arm]).into())
        }
        Player::O => Shape::Circle { middle, radius: 0.5 * size },
    };
    figure.stroke(shape, Pen::new(ink, 0.15 * size + 0.6));
}

/// Writes a note as large as suits a cell of this `pitch`.
pub(super) fn note(figure: &mut Figure, note: &Note, middle: Point, pitch: f32) {
    let style = Type::bold((0.3 * pitch).max(12.0), Ink::of_tone(note.tone)[0]);
    figure.label(&note.text, middle, style.fitting(&note.text, 0.76 * pitch));
}

/// What is written small beside a piece: its note, or else its age.
pub(super) fn footnote(spot: &Spot) -> Option<Note> {
    match spot.piece {
        Some(Piece::Aged(_, age)) if spot.note.is_none() => {
            Some(Note { text: age.to_string(), tone: crate::Tone::Plain })
        }
        _ => spot.note.clone(),
    }
}

/// A cell's piece and note, with a mark in `ink` if that is given and otherwise in its own colour.
pub(super) fn face(figure: &mut Figure, spot: &Spot, middle: Point, pitch: f32, ink: Option<Ink>) {
    let Some(piece) = spot.piece else {
        return spot.note.iter().for_each(|written| note(figure, written, middle, pitch));
    };
    let footnote = footnote(spot);
    let (centre, size) = match footnote {
        Some(_) => (middle - at(0.1, 0.1) * pitch, 0.38 * pitch),
        None => (middle, 0.5 * pitch),
    };
    match piece.mark() {
        Some(owner) => mark(figure, owner, centre, size, ink.unwrap_or(Ink::of_mark(owner))),
        None => figure.fill(Shape::Circle { middle: centre, radius: 0.6 * size }, Ink::Muted),
    }
    if let Some(Note { text, tone }) = footnote {
        let style =
            Type::bold((0.24 * pitch).max(0.36 * pitch.min(30.0)), ink.unwrap_or(Ink::of_tone(tone)[0]));
        let corner = middle + at(0.41, 0.28) * pitch;
        figure.write(&text, corner, crate::picture::Anchor::End, style.fitting(&text, 0.7 * pitch));
    }
}
