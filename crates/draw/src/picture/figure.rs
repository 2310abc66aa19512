//! A drawing with a size, and the ways to put drawings together. SVG and PNG are both made from one.

use loshu_rules::printable;

use super::{Ink, Point, Shape, Type, at};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub ink: Ink,
    pub width: f32,
    /// The lengths of a dash and a gap.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub fn new(ink: Ink, width: f32) -> Self {
        Self { ink, width, dashes: None }
    }

    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

/// Which part of a line of text is at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// What a page needs to make part of a picture a button.
#[derive(Clone, Debug)]
pub(super) struct Tag {
    /// `cell` or `node`.
    pub kind: &'static str,
    pub key: String,
    /// The part in words, for a tooltip and for those who cannot see it.
    pub title: String,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Shape {
        shape: Shape,
        fill: Option<Ink>,
        pen: Option<Pen>,
    },
    /// One line, with the middle of its capitals at the height of `point`.
    Text {
        text: String,
        point: Point,
        anchor: Anchor,
        style: Type,
    },
    Group {
        corner: Point,
        figure: Figure,
    },
}

/// Items in a box whose top left corner is the origin. Later ones cover earlier ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    pub size: Point,
    pub items: Vec<Item>,
    pub tag: Option<Tag>,
}

impl Figure {
    pub fn sized(size: Point) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn tagged(self, kind: &'static str, key: &str, title: &str) -> Self {
        Self { tag: Some(Tag { kind, key: printable(key), title: printable(title) }), ..self }
    }

    pub fn fill(&mut self, shape: Shape, ink: Ink) {
        self.items.push(Item::Shape { shape, fill: Some(ink), pen: None });
    }

    pub fn stroke(&mut self, shape: Shape, pen: Pen) {
        self.items.push(Item::Shape { shape, fill: None, pen: Some(pen) });
    }

    pub fn outlined(&mut self, shape: Shape, ink: Ink, pen: Option<Pen>) {
        self.items.push(Item::Shape { shape, fill: Some(ink), pen });
    }

    pub fn write(&mut self, text: &str, point: Point, anchor: Anchor, style: Type) {
        if !text.is_empty() {
            self.items.push(Item::Text { text: printable(text), point, anchor, style });
        }
    }

    /// Writes `text` with its middle at `point`.
    pub fn label(&mut self, text: &str, point: Point, style: Type) {
        self.write(text, point, Anchor::Middle, style);
    }

    /// Adds `figure` with its top left at `corner`, and grows to hold it.
    pub fn put(&mut self, corner: Point, figure: Self) {
        self.size = self.size.max(corner + figure.size);
        self.items.push(Item::Group { corner, figure });
    }

    /// Text in lines no wider than `room`.
    pub fn paragraph(text: &str, style: Type, room: f32, anchor: Anchor) -> Self {
        let lines = style.wrapped(text, room);
        let width = lines.iter().map(|line| style.width(line)).fold(0.0, f32::max);
        let mut figure = Self::sized(at(width, style.leading() * lines.len() as f32));
        for (row, line) in lines.iter().enumerate() {
            figure.write(
                line,
                at(anchor.share() * width, style.leading() * (row as f32 + 0.5)),
                anchor,
                style,
            );
        }
        figure
    }

    /// The figures one under another.
    pub fn stack(figures: impl IntoIterator<Item = Self>, gap: f32, anchor: Anchor) -> Self {
        let figures: Vec<Self> = figures.into_iter().filter(|figure| figure.size.y > 0.0).collect();
        let width = figures.iter().map(|figure| figure.size.x).fold(0.0, f32::max);
        let (mut stack, mut top) = (Self::default(), 0.0);
        for figure in figures {
            stack.put(at(anchor.share() * (width - figure.size.x), top), figure);
            top = stack.size.y + gap;
        }
        stack
    }

    /// The figures side by side, going on below when a row would be wider than `room`.
    pub fn flow(figures: impl IntoIterator<Item = Self>, gap: f32, room: f32) -> Self {
        let (mut flow, mut corner) = (Self::default(), Point::default());
        for figure in figures {
            if corner.x > 0.0 && corner.x + figure.size.x > room {
                corner = at(0.0, flow.size.y + gap);
            }
            let step = at(figure.size.x + gap, 0.0);
            flow.put(corner, figure);
            corner = corner + step;
        }
        flow
    }
}

impl Anchor {
    /// How much of the width lies left of the point.
    pub fn share(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}
