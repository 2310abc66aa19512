//! The option that saves an answer as a picture.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use loshu_answers::Answer;
use loshu_draw::{Format, Theme};
use loshu_rules::Error;

use crate::console::{Console, Exit};

/// Where to draw the answer.
#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFile {
    /// Also draw the answer, in a file whose name ends in .svg, .png or .dot
    #[arg(short = 'o', long, alias = "output", value_name = "FILE", value_hint = ValueHint::FilePath,
        value_parser = PathBufValueParser::new().try_map(|path| Format::of(&path).map(|_| path)))]
    picture: Option<PathBuf>,
    /// Draw it light on dark
    #[arg(long)]
    dark: bool,
}

impl PictureFile {
    /// The file, if one was named.
    pub fn path(&self) -> Option<&Path> {
        self.picture.as_deref()
    }

    /// Draws the answer if that was asked for, and prints it. Long work is not lost if it cannot be drawn.
    pub fn answer(&self, console: &Console, answer: &impl Answer) -> Result<Exit, Error> {
        let theme = if self.dark { Theme::Dark } else { Theme::Light };
        let drawn = self.path().map_or(Ok(()), |path| answer.poster().save(path, theme));
        let exit = console.answer(answer)?;
        drawn.map(|()| exit)
    }
}
