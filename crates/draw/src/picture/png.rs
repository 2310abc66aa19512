//! Pictures as PNG.

use loshu_rules::Error;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::font::DROP;
use super::{Figure, Ink, Item, Pen, Picture, Point, Shape, Theme, Type, at};

/// Pixels to a unit of length: sharp on a dense screen and on paper.
const BEST_SCALE: f32 = 2.0;
/// Below this the labels cannot be read.
const LEAST_SCALE: f32 = 0.8;
/// 256 MB while it is drawn.
const MAX_PIXELS: f32 = 64e6;
/// Many viewers open nothing longer.
const MAX_SIDE: f32 = 32_000.0;
/// How far along its tangents the control points of a quarter circle are.
const KAPPA: f32 = 0.5523;

impl Picture {
    /// The picture as PNG, unless it is too large to be read as one.
    pub fn png(&self, theme: Theme) -> Result<Vec<u8>, Error> {
        let [width, height] = self.size().map(|length| length as f32);
        let scale = BEST_SCALE.min((MAX_PIXELS / width / height).sqrt()).min(MAX_SIDE / width.max(height));
        if scale < LEAST_SCALE {
            let message = format!("the picture is {width} by {height} pixels, which is too large for a PNG");
            return Err(Error::declined(message).help("name a file that ends in .svg"));
        }
        let mut pixmap =
            Pixmap::new((width * scale) as u32, (height * scale) as u32).expect("it has margins");
        pixmap.fill(color(Ink::Paper, theme));
        let mut canvas = Canvas { pixmap, theme };
        canvas.figure(&self.figure, Transform::from_scale(scale, scale));
        canvas.pixmap.encode_png().map_err(|error| Error::declined(format!("cannot make a PNG: {error}")))
    }
}

fn color(ink: Ink, theme: Theme) -> Color {
    let [_, red, green, blue] = ink.rgb(theme).to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

struct Canvas {
    pixmap: Pixmap,
    theme: Theme,
}

impl Canvas {
    fn figure(&mut self, figure: &Figure, place: Transform) {
        for item in &figure.items {
            match item {
                Item::Group { corner, figure } => {
                    self.figure(figure, place.pre_translate(corner.x, corner.y))
                }
                Item::Shape { shape, fill, pen } => self.paint(outline(shape), *fill, *pen, place),
                Item::Text { text, point, anchor, style } => {
                    let start = *point + at(-anchor.share() * style.width(text), DROP * style.size);
                    self.paint(lettering(text, start, *style), Some(style.ink), None, place);
                }
            }
        }
    }

    fn paint(&mut self, path: Option<Path>, fill: Option<Ink>, pen: Option<Pen>, place: Transform) {
        let Some(path) = path else { return };
        let mut paint = Paint::default();
        if let Some(ink) = fill {
            paint.set_color(color(ink, self.theme));
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, place, None);
        }
        if let Some(Pen { ink, width, dashes }) = pen {
            paint.set_color(color(ink, self.theme));
            let dash = dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
            let stroke = Stroke {
                width,
                dash,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixmap.stroke_path(&path, &paint, &stroke, place, None);
        }
    }
}

fn outline(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    let curve = |path: &mut PathBuilder, [a, b, c]: [Point; 3]| path.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
    match shape {
        Shape::Circle { middle, radius } => path.push_circle(middle.x, middle.y, *radius),
        &Shape::Box { middle, size, radius } => {
            path.move_to(middle.x, middle.y - size.y / 2.0);
            // Clockwise: each corner, and the direction of the side that leads to it.
            for ([x, y], along) in [
                ([0.5, -0.5], at(1.0, 0.0)),
                ([0.5, 0.5], at(0.0, 1.0)),
                ([-0.5, 0.5], at(-1.0, 0.0)),
                ([-0.5, -0.5], at(0.0, -1.0)),
            ] {
                let corner = middle + at(x * size.x, y * size.y);
                let (from, to) = (corner - along * radius, corner - along.across() * radius);
                path.line_to(from.x, from.y);
                curve(&mut path, [from.towards(corner, KAPPA), to.towards(corner, KAPPA), to]);
            }
            path.close();
        }
        Shape::Lines(runs) => {
            for (first, rest) in runs.iter().filter_map(|run| run.split_first()) {
                path.move_to(first.x, first.y);
                rest.iter().for_each(|point| path.line_to(point.x, point.y));
            }
        }
        &Shape::Curve([first, a, b, c]) => {
            path.move_to(first.x, first.y);
            curve(&mut path, [a, b, c]);
        }
    }
    path.finish()
}

fn lettering(text: &str, start: Point, style: Type) -> Option<Path> {
    let mut tracer = Tracer { path: PathBuilder::new(), origin: start, scale: style.scale() };
    for (glyph, width) in style.glyphs(text) {
        style.face().outline_glyph(glyph, &mut tracer);
        tracer.origin.x += width;
    }
    tracer.path.finish()
}

/// Takes a glyph's outline from the font's units, in which y runs up.
struct Tracer {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Tracer {
    fn point(&self, x: f32, y: f32) -> Point {
        self.origin + at(x, -y) * self.scale
    }
}

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (a, to) = (self.point(x1, y1), self.point(x, y));
        self.path.quad_to(a.x, a.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (a, b, to) = (self.point(x1, y1), self.point(x2, y2), self.point(x, y));
        self.path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
