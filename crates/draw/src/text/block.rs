//! Rectangles of styled text, and how they are put together.

use std::fmt::Write;

use anstyle::Style;
use loshu_rules::printable;
use unicode_width::UnicodeWidthStr;

use super::PAGE_WIDTH;
use crate::Align;

/// The spaces between blocks that stand side by side.
const GUTTER: usize = 4;

/// One line of text, in runs of one style each.
#[derive(Clone, Default)]
pub(super) struct Line(Vec<(String, Style)>);

impl Line {
    pub fn styled(text: &str, style: Style) -> Self {
        Self(vec![(printable(text), style)])
    }

    pub fn plain(text: &str) -> Self {
        Self::styled(text, Style::new())
    }

    pub fn spaces(count: usize) -> Self {
        Self::plain(&" ".repeat(count))
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.width()).sum()
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, gap: usize) -> Self {
        let spaced =
            parts.into_iter().enumerate().flat_map(|(index, part)| [Self::spaces(gap * index.min(1)), part]);
        Self(spaced.flat_map(|part| part.0).collect())
    }

    pub fn padded(self, width: usize, align: Align) -> Self {
        let padding = Self::spaces(width.saturating_sub(self.width()));
        Self::join(if align == Align::Left { [self, padding] } else { [padding, self] }, 0)
    }

    pub fn centered(self, width: usize) -> Self {
        let reach = (width + self.width()) / 2;
        self.padded(reach, Align::Right).padded(width, Align::Left)
    }

    fn written(&self, colored: bool) -> String {
        let mut line = String::new();
        for (text, style) in &self.0 {
            let style = if colored { *style } else { Style::new() };
            write!(line, "{style}{text}{style:#}").expect("a string takes any text");
        }
        line.trim_end().to_owned()
    }
}

/// Lines, one under another.
#[derive(Default)]
pub(super) struct Block(Vec<Line>);

impl FromIterator<Line> for Block {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        Self(lines.into_iter().collect())
    }
}

impl Block {
    pub fn of_text(text: &str) -> Self {
        text.lines().map(Line::plain).collect()
    }

    /// This block with another right under it.
    pub fn above(self, other: Self) -> Self {
        self.0.into_iter().chain(other.0).collect()
    }

    /// The blocks one under another, with a blank line between them.
    pub fn stack(blocks: impl IntoIterator<Item = Self>) -> Self {
        let filled = blocks.into_iter().filter(|block| !block.0.is_empty());
        filled.flat_map(|block| [Line::default()].into_iter().chain(block.0)).skip(1).collect()
    }

    /// The blocks side by side, as many to a row as fit the page but no more than `most`.
    pub fn flow(blocks: impl IntoIterator<Item = Self>, most: usize) -> Self {
        let mut rows: Vec<(Self, usize)> = Vec::new();
        for block in blocks {
            match rows.last_mut() {
                Some((row, count)) if *count < most && row.width() + GUTTER + block.width() <= PAGE_WIDTH => {
                    row.put_beside(block);
                    *count += 1;
                }
                _ => rows.push((block, 1)),
            }
        }
        Self::stack(rows.into_iter().map(|(row, _)| row))
    }

    fn put_beside(&mut self, other: Self) {
        let width = self.width();
        self.0.resize(self.0.len().max(other.0.len()), Line::default());
        for (line, beside) in self.0.iter_mut().zip(other.0) {
            *line = Line::join([std::mem::take(line).padded(width, Align::Left), beside], GUTTER);
        }
    }

    fn width(&self) -> usize {
        self.0.iter().map(Line::width).max().unwrap_or(0)
    }

    pub fn written(&self, colored: bool) -> String {
        self.0.iter().map(|line| line.written(colored)).collect::<Vec<_>>().join("\n")
    }
}
