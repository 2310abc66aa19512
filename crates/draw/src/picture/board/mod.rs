//! Boards. Each kind is drawn in its own way, and in each a shape tells X from O as well as a colour does.

mod cards;
mod edges;
mod face;
mod grid;

use loshu_rules::{Cell, Layout};

use super::{Anchor, Figure, Ink, Pen, Point, Shape, Type};
use crate::{BoardScene, Overlay, Spot};

/// How large a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// By itself, with its labels.
    Full,
    /// One of a gallery.
    Small,
    /// On a graph's node.
    Node,
}

/// A board that is to be drawn.
struct Subject<'a> {
    scene: &'a BoardScene,
    overlay: &'a Overlay,
    detail: Detail,
    /// From one cell to the next.
    pitch: f32,
    /// Each cell's shade.
    shades: Vec<Option<Ink>>,
}

/// A board that has been drawn, and the middle of each cell.
struct Plate {
    figure: Figure,
    middles: Vec<Point>,
}

pub(super) fn captioned(scene: &BoardScene, overlay: &Overlay, detail: Detail) -> Figure {
    let board = figure(scene, overlay, detail);
    let (style, room) = if detail == Detail::Full { (Type::BODY, 240.0) } else { (Type::LABEL, 110.0) };
    let caption = scene.caption.as_deref().unwrap_or_default();
    let caption = Figure::paragraph(caption, style, board.size.x.max(room), Anchor::Middle);
    Figure::stack([board, caption], 3.0, Anchor::Middle)
}

pub(super) fn figure(scene: &BoardScene, overlay: &Overlay, detail: Detail) -> Figure {
    let has_writing = scene.spots.iter().any(|spot| spot.note.is_some());
    let side = (scene.spots.len() as f32).sqrt();
    let has_layers = scene.layout.grid().is_some_and(|grid| grid.layers() > 1);
    let pitch = match detail {
        Detail::Full if has_layers => (220.0 / side).clamp(38.0, 48.0),
        Detail::Full => (340.0 / side).clamp(34.0, 64.0),
        Detail::Small if has_writing => (130.0 / side).clamp(24.0, 32.0),
        Detail::Small => (80.0 / side).clamp(13.0, 25.0),
        Detail::Node => (66.0 / side).clamp(11.0, 17.0),
    };
    let mut shades = vec![None; scene.spots.len()];
    overlay.shades.iter().for_each(|&(cell, number)| shades[cell] = Some(Ink::shade(number)));
    let subject = Subject { scene, overlay, detail, pitch, shades };
    let Plate { mut figure, middles } = match &scene.layout {
        Layout::Grid(grid) => grid::plate(&subject, grid),
        &Layout::Edges { points } => edges::plate(&subject, points),
        Layout::Numbers | Layout::Named if overlay.is_ring => cards::ring(&subject),
        Layout::Numbers | Layout::Named => cards::plate(&subject),
    };
    subject.draw_pairs(&mut figure, &middles);
    figure
}

impl Subject<'_> {
    fn is_full(&self) -> bool {
        self.detail == Detail::Full
    }

    /// What a cell is filled with, if there is nothing special about it.
    fn blank(&self) -> Ink {
        if self.detail == Detail::Node { Ink::Paper } else { Ink::Tile }
    }

    /// What a cell is filled with, where something about it calls for a colour.
    fn tint(&self, cell: Cell) -> Option<Ink> {
        let spot = &self.scene.spots[cell];
        let tone = spot.note.as_ref().map(|note| Ink::of_tone(note.tone)[1]).filter(|&ink| ink != Ink::Tile);
        self.shades[cell].or(tone).or(spot.is_picked.then_some(Ink::Picked))
    }

    /// The outline of a cell that is picked out.
    fn rim(&self, cell: Cell) -> Option<Pen> {
        (self.scene.spots[cell].is_picked && self.detail != Detail::Node)
            .then(|| Pen::new(Ink::Text, (self.pitch / 28.0).max(0.8)))
    }

    /// Adds a cell's drawing to the board's.
    fn add(&self, board: &mut Figure, cell: Cell, drawing: Figure) {
        if !self.is_full() {
            return board.items.extend(drawing.items);
        }
        let Spot { name, piece, note, .. } = &self.scene.spots[cell];
        let piece = piece.map_or("empty".to_owned(), |piece| piece.to_string());
        let note = note.as_ref().map(|note| format!(", {}", note.text)).unwrap_or_default();
        board.put(Point::default(), drawing.tagged("cell", name, &format!("{name}: {piece}{note}")));
    }

    /// Only neighbours are joined, for a longer band would cross what lies between.
    fn draw_pairs(&self, figure: &mut Figure, middles: &[Point]) {
        for [a, b] in self.overlay.pairs.iter().map(|pair| pair.map(|cell| middles[cell])) {
            if (b - a).length() < 1.5 * self.pitch {
                let band = Shape::line(a.towards(b, 0.34), a.towards(b, 0.66));
                figure.stroke(band, Pen::new(Ink::Link, 0.08 * self.pitch));
            }
        }
    }
}
