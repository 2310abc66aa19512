//! The edges of a complete graph, on a regular polygon. X's are solid and O's are dashed.

use loshu_rules::{Piece, Player};

use super::{Detail, Plate, Subject};
use crate::picture::{Figure, Ink, Pen, Point, Shape, Type, at};

/// How many places on either side of its middle an edge's note may have, and how far apart they are.
const PLACES: (i8, f32) = (19, 0.02);
/// Past this many edges a note is not moved off the others, for it cannot be.
const MOST_AVOIDED: usize = 45;

pub(super) fn plate(subject: &Subject, points: usize) -> Plate {
    let spots = &subject.scene.spots;
    let has_notes = spots.iter().any(|spot| spot.note.is_some());
    let (radius, dot) = match subject.detail {
        Detail::Full => ((4.0 * (points * points) as f32).clamp(150.0, 1200.0), 13.0),
        Detail::Small if has_notes => ((2.6 * (points * points) as f32).max(60.0), 4.0),
        Detail::Small => ((6.0 * points as f32).max(36.0), 3.0),
        Detail::Node => ((5.5 * points as f32).max(26.0), 2.2),
    };
    let corners: Vec<Point> =
        (0..points).map(|point| Point::heading(point as f32 / points as f32) * radius).collect();
    let margin = at(1.0, 1.0) * (dot + if has_notes { 8.0 } else { 3.0 });
    let least = corners.iter().copied().fold(Point::default(), Point::min) - margin;
    let corners: Vec<Point> = corners.iter().map(|&corner| corner - least).collect();
    let mut figure = Figure::sized(corners.iter().copied().fold(Point::default(), Point::max) + margin);
    if subject.detail == Detail::Node {
        figure.fill(Shape::Box { middle: figure.size * 0.5, size: figure.size, radius: 4.0 }, Ink::Paper);
    }
    let ends: Vec<[Point; 2]> = (0..points)
        .flat_map(|from| (from + 1..points).map(move |to| [from, to]))
        .map(|ends| ends.map(|point| corners[point]))
        .collect();
    let style = Type::bold(if subject.is_full() { 12.0 } else { 10.0 }, Ink::Text);
    let pill_size = |text: &str| at((style.width(text) + 10.0).max(1.8 * style.size), 1.8 * style.size);
    let notes = spots.iter().filter_map(|spot| spot.note.as_ref());
    let room = notes.fold(pill_size(""), |room, note| room.max(pill_size(&note.text)));
    let middles = if has_notes || subject.is_full() {
        note_places(&ends, room)
    } else {
        ends.iter().map(|&[a, b]| a.towards(b, 0.5)).collect()
    };

    let thick = 0.25 * dot + 1.6;
    let mut order: Vec<usize> = (0..spots.len()).collect();
    order.sort_by_key(|&cell| (spots[cell].piece.is_some(), spots[cell].is_picked));
    for &cell in &order {
        let line = Shape::line(ends[cell][0], ends[cell][1]);
        if let Some(ink) = subject.shades[cell].or(spots[cell].is_picked.then_some(Ink::Picked)) {
            figure.stroke(line.clone(), Pen::new(ink, 2.6 * thick));
        }
        let pen = match spots[cell].piece.and_then(Piece::mark) {
            Some(Player::X) => Pen::new(Ink::X, thick),
            Some(Player::O) => Pen::new(Ink::O, thick).dashed(1.2 * thick, 1.8 * thick),
            None => Pen::new(Ink::Rule, 0.3 * thick),
        };
        figure.stroke(line, pen);
    }
    for (cell, (spot, &middle)) in spots.iter().zip(&middles).enumerate() {
        let mut drawing = Figure::default();
        if let Some(note) = &spot.note {
            let [ink, tint] = Ink::of_tone(note.tone);
            let size = pill_size(&note.text);
            let pill = Shape::Box { middle, size, radius: size.y / 2.0 };
            drawing.outlined(pill, subject.shades[cell].unwrap_or(tint), Some(Pen::new(ink, 0.8)));
            drawing.label(&note.text, middle, Type { ink, ..style });
        } else if subject.is_full() && spot.piece.is_none() && spots.len() <= MOST_AVOIDED {
            drawing.outlined(
                Shape::Circle { middle, radius: 8.0 },
                Ink::Tile,
                Some(Pen::new(Ink::Rule, 1.0)),
            );
        }
        subject.add(&mut figure, cell, drawing);
    }
    for (point, &middle) in corners.iter().enumerate() {
        figure.fill(Shape::Circle { middle, radius: dot }, Ink::Text);
        if subject.is_full() {
            figure.label(&(point + 1).to_string(), middle, Type::bold(13.0, Ink::Paper));
        }
    }
    Plate { figure, middles }
}

/// For each edge, the point nearest its middle where a note of size `room` is clear of the others and, if it can
/// be, of the other edges.
fn note_places(ends: &[[Point; 2]], room: Point) -> Vec<Point> {
    let mut places: Vec<Point> = Vec::new();
    for (edge, &[a, b]) in ends.iter().enumerate() {
        let clearance = |place: Point| {
            let apart =
                |other: &Point| ((other.x - place.x).abs() - room.x).max((other.y - place.y).abs() - room.y);
            let others =
                ends.iter().enumerate().filter(|&(other, _)| other != edge && ends.len() <= MOST_AVOIDED);
            let off_lines = others.map(|(_, &[c, d])| {
                let (along, off) = ((d - c).unit(), place - c);
                (along.x * off.y - along.y * off.x).abs()
            });
            // Whole pixels, and no more than are needed, so that the nearer of two good places wins.
            [places.iter().map(apart).fold(3.0, f32::min), off_lines.fold(14.0, f32::min)]
                .map(|gap| gap.floor() as i32)
        };
        let steps = (0..=PLACES.0).rev().flat_map(|step| [step, -step]);
        let candidates = steps.map(|step| a.towards(b, 0.5 + f32::from(step) * PLACES.1));
        places.extend(candidates.max_by_key(|&place| clearance(place)));
    }
    places
}
