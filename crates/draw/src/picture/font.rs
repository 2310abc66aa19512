//! The typeface, which is part of the program so that a picture is the same on every machine.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use unicode_width::UnicodeWidthChar;

use super::Ink;

/// Noto Sans, regular and bold, as TrueType. Copyright Google Inc., under the SIL Open Font License 1.1.
pub static FONTS: [&[u8]; 2] = [notosans::REGULAR_TTF, notosans::BOLD_TTF];

static FACES: LazyLock<[Face; 2]> =
    LazyLock::new(|| FONTS.map(|font| Face::parse(font, 0).expect("the font is sound")));

/// How far the baseline is under the middle of a capital, as a share of the size.
pub(super) const DROP: f32 = 0.357;

/// How text is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Type {
    pub size: f32,
    pub is_bold: bool,
    pub ink: Ink,
}

impl Type {
    pub const BODY: Self = Self::plain(14.0, Ink::Text);
    pub const LABEL: Self = Self::plain(12.0, Ink::Muted);

    pub const fn plain(size: f32, ink: Ink) -> Self {
        Self { size, is_bold: false, ink }
    }

    pub const fn bold(size: f32, ink: Ink) -> Self {
        Self { size, is_bold: true, ink }
    }

    pub fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.is_bold)]
    }

    /// The length of one of the font's units.
    pub fn scale(self) -> f32 {
        self.size / f32::from(self.face().units_per_em())
    }

    /// Each character's glyph and width. One that the font lacks gets the room that another font would need.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        text.chars().map(move |c| match self.face().glyph_index(c) {
            Some(glyph) => {
                (glyph, f32::from(self.face().glyph_hor_advance(glyph).unwrap_or(0)) * self.scale())
            }
            None => (GlyphId(0), self.size * [0.0, 0.8, 1.2][c.width().unwrap_or(1).min(2)]),
        })
    }

    pub fn width(self, text: &str) -> f32 {
        self.glyphs(text).map(|(_, width)| width).sum()
    }

    /// From one line to the next.
    pub fn leading(self) -> f32 {
        1.4 * self.size
    }

    /// The same type, made smaller if `text` would be wider than `room`.
    pub fn fitting(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// `text` broken at spaces into lines no wider than `room`, unless a word is.
    pub fn wrapped(self, text: &str, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (mut line, mut width) = (String::new(), 0.0);
            for word in paragraph.split_inclusive(' ') {
                if !line.trim().is_empty() && width + self.width(word.trim_end()) > room {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    width = 0.0;
                }
                line += word;
                width += self.width(word);
            }
            lines.push(line);
        }
        lines
    }
}
