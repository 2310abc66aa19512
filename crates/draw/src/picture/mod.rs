//! Scenes as pictures: each is laid out once as a figure, which becomes SVG or PNG.

mod board;
mod chart;
mod figure;
mod font;
mod geometry;
mod graph;
mod ink;
mod png;
mod svg;

use board::Detail;
use figure::{Anchor, Figure, Item, Pen};
pub use font::FONTS;
use font::Type;
use geometry::{Point, Shape, at};
pub(crate) use ink::Ink;
pub use ink::Theme;

use crate::{Align, Overlay, Scene, Table};

const MARGIN: f32 = 24.0;
const GAP: f32 = 18.0;
/// Text wraps at the width of what it goes with, but within these.
const TEXT_WIDTHS: [f32; 2] = [460.0, 900.0];
/// A row of more scenes than this is a gallery of small boards.
const FEW: usize = 4;
/// A row may be this wide in any case.
const LEAST_ROW: f32 = 1000.0;
/// How much wider than high a gallery is: about a landscape sheet of paper.
const ASPECT: f32 = 1.5;

/// A scene that has been laid out.
#[derive(Clone, Debug)]
pub struct Picture {
    figure: Figure,
    /// The text that the scene begins with.
    title: Option<String>,
}

/// What a scene's surroundings ask of it.
#[derive(Clone, Copy)]
struct Setting {
    detail: Detail,
    /// How wide text and rows may be, where that is fixed.
    room: Option<f32>,
}

impl Scene {
    /// The scene as a sheet with margins. If it begins with text, that is the heading.
    pub fn picture(&self) -> Picture {
        let setting = Setting { detail: Detail::Full, room: None };
        let (title, body) = match self {
            Self::Column(parts) => match parts.as_slice() {
                [Self::Text(title), rest @ ..] => (Some(title.clone()), column(rest, setting)),
                _ => (None, column(parts, setting)),
            },
            _ => (None, self.figure(setting)),
        };
        // A poster is read from further away.
        let zoom = (body.size.x / 1200.0).clamp(1.0, 3.0);
        let room = zoom * text_room(body.size.x);
        let style = Type::bold(17.0 * zoom, Ink::Text);
        let heading = Figure::paragraph(title.as_deref().unwrap_or_default(), style, room, Anchor::Start);
        let mut figure = Figure::default();
        let margin = at(MARGIN, MARGIN) * zoom;
        figure.put(margin, Figure::stack([heading, body], GAP, Anchor::Start));
        figure.size = figure.size + margin;
        Picture { figure, title }
    }

    /// The scene as part of a page that has `width` to spare. Text and galleries keep to that width.
    pub fn inset(&self, width: f32) -> Picture {
        let mut figure = Figure::default();
        // Outlines reach a little past what they outline.
        let bleed = at(2.0, 2.0);
        figure.put(bleed, self.figure(Setting { detail: Detail::Full, room: Some(width) }));
        figure.size = figure.size + bleed;
        Picture { figure, title: None }
    }

    fn figure(&self, setting: Setting) -> Figure {
        match self {
            Self::Text(text) => {
                Figure::paragraph(text, Type::BODY, setting.room.unwrap_or(TEXT_WIDTHS[1]), Anchor::Start)
            }
            Self::Board(scene) => board::captioned(scene, &Overlay::default(), setting.detail),
            Self::Diagram(scene, overlay) => board::captioned(scene, overlay, setting.detail),
            Self::Graph(scene) => graph::figure(scene),
            Self::Chart(scene) => chart::figure(scene, setting.room),
            Self::Table(scene) => table(scene),
            Self::Row(parts) => row(parts, setting),
            Self::Column(parts) => column(parts, setting),
        }
    }
}

impl Picture {
    /// The width and the height, in CSS pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.figure.size.x, self.figure.size.y].map(|length| length.ceil() as u32)
    }
}

fn text_room(width: f32) -> f32 {
    width.clamp(TEXT_WIDTHS[0], TEXT_WIDTHS[1])
}

fn column(parts: &[Scene], setting: Setting) -> Figure {
    // The rows of one sheet are equally wide, and alike in the size of their boards.
    let rows = parts.iter().filter_map(|part| if let Scene::Row(row) = part { Some(row) } else { None });
    let boards: Vec<&Scene> = rows.flatten().collect();
    let mut setting = setting;
    if boards.len() > FEW {
        setting.detail = Detail::Small;
        setting.room =
            setting.room.or_else(|| Some(gallery_room(boards[0].figure(setting).size, boards.len())));
    }
    let drawn = |part: &Scene| (!matches!(part, Scene::Text(_))).then(|| part.figure(setting));
    let figures: Vec<Option<Figure>> = parts.iter().map(drawn).collect();
    let width = figures.iter().flatten().map(|figure| figure.size.x).fold(0.0, f32::max);
    let for_text = Setting { room: setting.room.or(Some(text_room(width))), ..setting };
    let figures =
        figures.into_iter().zip(parts).map(|(figure, part)| figure.unwrap_or_else(|| part.figure(for_text)));
    Figure::stack(figures, GAP, Anchor::Start)
}

fn row(parts: &[Scene], setting: Setting) -> Figure {
    let detail = if parts.len() > FEW { Detail::Small } else { setting.detail };
    let mut figures: Vec<Figure> =
        parts.iter().map(|part| part.figure(Setting { detail, ..setting })).collect();
    let largest = figures.iter().fold(Point::default(), |size, figure| size.max(figure.size));
    if detail == Detail::Small {
        for figure in &mut figures {
            let mut slot = Figure::sized(at(largest.x, 0.0));
            slot.put(at((largest.x - figure.size.x) / 2.0, 0.0), std::mem::take(figure));
            *figure = slot;
        }
    }
    let room = setting.room.unwrap_or_else(|| gallery_room(largest, parts.len()));
    Figure::flow(figures, if detail == Detail::Small { GAP } else { 2.0 * GAP }, room)
}

/// The width that gives `count` figures of one size a pleasing shape.
fn gallery_room(size: Point, count: usize) -> f32 {
    (ASPECT * (size.x + GAP) * (size.y + GAP) * count as f32).sqrt().max(LEAST_ROW)
}

fn table(table: &Table) -> Figure {
    let heading = Type::bold(13.0, Ink::Text);
    let headings: Vec<String> = table.columns.iter().map(|(heading, _)| heading.clone()).collect();
    let has_headings = headings.iter().any(|heading| !heading.is_empty());
    let rows: Vec<(&Vec<String>, Type)> = (has_headings.then_some((&headings, heading)).into_iter())
        .chain(table.rows.iter().map(|row| (row, Type::plain(13.0, Ink::Text))))
        .collect();
    let (mut figure, pitch) = (Figure::default(), 22.0);
    for (column, &(_, align)) in table.columns.iter().enumerate() {
        let entries = || rows.iter().map(|&(row, style)| (row.get(column).map_or("", String::as_str), style));
        let width = entries().map(|(entry, style)| style.width(entry)).fold(0.0, f32::max);
        let left = figure.size.x + if column > 0 { GAP } else { 0.0 };
        let anchor = if align == Align::Left { Anchor::Start } else { Anchor::End };
        for (line, (entry, style)) in entries().enumerate() {
            figure.write(
                entry,
                at(left + anchor.share() * width, pitch * (line as f32 + 0.5)),
                anchor,
                style,
            );
        }
        figure.size = at(left + width, pitch * rows.len() as f32);
    }
    if has_headings {
        figure.stroke(Shape::line(at(0.0, pitch), at(figure.size.x, pitch)), Pen::new(Ink::Rule, 1.0));
    }
    figure
}
