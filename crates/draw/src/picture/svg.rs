//! Pictures as SVG. Text stays text, and colours are plain attributes, which every editor reads.

use std::fmt::{self, Display, Formatter};

use super::font::DROP;
use super::{Figure, Ink, Item, Pen, Picture, Point, Shape, Theme, at};

/// None of these is wider than the first, by which text is measured.
const FAMILIES: &str = "'Noto Sans', 'Open Sans', 'Segoe UI', Helvetica, Arial, sans-serif";

impl Picture {
    /// The picture as SVG. In [`Theme::Page`] it has no background, and its cells and nodes have `data-cell`
    /// and `data-node` attributes.
    pub fn svg(&self, theme: Theme) -> String {
        let [width, height] = self.size();
        let svg = fmt::from_fn(|f| {
            write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
            write!(f, r#"viewBox="0 0 {width} {height}" font-family="{FAMILIES}" fill="none" "#)?;
            writeln!(f, r#"stroke-linecap="round" stroke-linejoin="round">"#)?;
            self.title.iter().try_for_each(|title| writeln!(f, "<title>{}</title>", escaped(title)))?;
            if theme != Theme::Page {
                writeln!(
                    f,
                    r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
                    Ink::Paper.paint(theme)
                )?;
            }
            Writer { f, theme }.figure(&self.figure, Point::default())?;
            writeln!(f, "</svg>")
        });
        svg.to_string()
    }
}

struct Writer<'a, 'b> {
    f: &'a mut Formatter<'b>,
    theme: Theme,
}

impl Writer<'_, '_> {
    fn figure(&mut self, figure: &Figure, origin: Point) -> fmt::Result {
        match &figure.tag {
            Some(tag) if self.theme == Theme::Page => {
                write!(self.f, r#"<g data-{}="{}">"#, tag.kind, escaped(&tag.key))?;
                writeln!(self.f, "<title>{}</title>", escaped(&tag.title))?;
            }
            Some(_) => writeln!(self.f, "<g>")?,
            None => {}
        }
        figure.items.iter().try_for_each(|item| self.item(item, origin))?;
        figure.tag.iter().try_for_each(|_| writeln!(self.f, "</g>"))
    }

    fn item(&mut self, item: &Item, origin: Point) -> fmt::Result {
        match item {
            Item::Group { corner, figure } => self.figure(figure, origin + *corner),
            Item::Shape { shape, fill, pen } => {
                self.shape(shape, origin)?;
                fill.iter().try_for_each(|ink| write!(self.f, r#" fill="{}""#, ink.paint(self.theme)))?;
                pen.iter().try_for_each(|pen| self.pen(pen))?;
                writeln!(self.f, "/>")
            }
            Item::Text { text, point, anchor, style } => {
                let [x, y] = short(origin + *point + at(0.0, DROP * style.size));
                let (size, fill) = (rounded(style.size), style.ink.paint(self.theme));
                let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][*anchor as usize];
                let is_spaced = text.starts_with(' ') || text.contains("  ");
                let spaces = if is_spaced { r#" xml:space="preserve""# } else { "" };
                let weight = if style.is_bold { r#" font-weight="700""# } else { "" };
                write!(
                    self.f,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{anchor}{weight}{spaces}>"#
                )?;
                writeln!(self.f, "{}</text>", escaped(text))
            }
        }
    }

    fn shape(&mut self, shape: &Shape, origin: Point) -> fmt::Result {
        let pair = |point: &Point| short(origin + *point).map(|length| length.to_string()).join(" ");
        match shape {
            &Shape::Box { middle, size, radius } => {
                let ([x, y], [width, height]) = (short(origin + middle - size * 0.5), short(size));
                write!(
                    self.f,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{}""#,
                    rounded(radius)
                )
            }
            &Shape::Circle { middle, radius } => {
                let [x, y] = short(origin + middle);
                write!(self.f, r#"<circle cx="{x}" cy="{y}" r="{}""#, rounded(radius))
            }
            Shape::Lines(runs) => {
                let run =
                    |run: &Vec<Point>| format!("M{}", run.iter().map(pair).collect::<Vec<_>>().join("L"));
                write!(self.f, r#"<path d="{}""#, runs.iter().map(run).collect::<String>())
            }
            Shape::Curve(points) => {
                let [a, b, c, d] = points.each_ref().map(pair);
                write!(self.f, r#"<path d="M{a}C{b} {c} {d}""#)
            }
        }
    }

    fn pen(&mut self, pen: &Pen) -> fmt::Result {
        write!(self.f, r#" stroke="{}" stroke-width="{}""#, pen.ink.paint(self.theme), rounded(pen.width))?;
        let dashes = pen.dashes.map(|dashes| dashes.map(rounded));
        dashes.iter().try_for_each(|[dash, gap]| write!(self.f, r#" stroke-dasharray="{dash} {gap}""#))
    }
}

fn rounded(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn short(point: Point) -> [f32; 2] {
    [point.x, point.y].map(rounded)
}

/// `text` as XML's character data or an attribute's value, without the characters that XML forbids.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_str(" "),
            _ => write!(f, "{c}"),
        })
    })
}
