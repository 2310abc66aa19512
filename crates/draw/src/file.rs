//! Scenes as files.

use std::io::Write;
use std::path::Path;

use loshu_rules::{Error, write_atomically};

use crate::{Scene, Theme};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Lines and text, sharp at any size.
    Svg,
    /// Pixels.
    Png,
    /// Input for Graphviz.
    Dot,
}

impl Format {
    /// The format that the end of a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("dot" | "gv") => Ok(Self::Dot),
            _ => Err(Error::new("a picture's name must end in .svg, .png or .dot")),
        }
    }
}

impl Scene {
    /// Writes the scene to `path`, in the format that its name asks for.
    pub fn save(&self, path: &Path, theme: Theme) -> Result<(), Error> {
        let bytes = match Format::of(path)? {
            Format::Svg => self.picture().svg(theme).into_bytes(),
            Format::Png => self.picture().png(theme)?,
            Format::Dot => self.dot(theme).into_bytes(),
        };
        write_atomically(path, |file| file.write_all(&bytes))
    }
}
