//! The options that save an answer as a picture.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use loshu_answers::Answer;
use loshu_draw::{Format, Theme};
use loshu_rules::{Error, check_writable};

use crate::console::{Console, Exit};

/// Where to draw the answer.
#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFile {
    /// Also draw the answer, in a file whose name ends in .svg, .png or .dot
    #[arg(short = 'o', long, alias = "output", value_name = "FILE", value_hint = ValueHint::FilePath,
        value_parser = writable().try_map(|path| Format::of(&path).map(|_| path)))]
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

    /// Draws the answer if that was asked for, and prints it.
    pub fn answer(&self, console: &Console, answer: &impl Answer) -> Result<Exit, Error> {
        printed(console, answer, || self.path().map_or(Ok(()), |path| draw(answer, path, self.dark)))
    }
}

/// Where to keep what a command makes, and where to draw it.
#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct OutputFiles {
    /// Save it; or draw it, if the name ends in .svg, .png or .dot. Give this twice for both
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = writable())]
    output: Vec<PathBuf>,
    /// Draw it light on dark
    #[arg(long)]
    dark: bool,
}

impl OutputFiles {
    /// The file that is not a picture, for a command that can write only one.
    pub fn only_saved(&self) -> Result<Option<&Path>, Error> {
        let mut saved = self.output.iter().filter(|path| Format::of(path).is_err());
        match (saved.next(), saved.next()) {
            (file, None) => Ok(file.map(PathBuf::as_path)),
            _ => Err(Error::new("only one -o may name a file that is not a picture")),
        }
    }

    /// Writes each file, as a picture or else by `save`, and prints the answer.
    pub fn answer<A: Answer>(
        &self,
        console: &Console,
        answer: &A,
        save: impl Fn(&A, &Path) -> Result<(), Error>,
    ) -> Result<Exit, Error> {
        let write = |path: &PathBuf| match Format::of(path) {
            Ok(_) => draw(answer, path, self.dark),
            Err(_) => save(answer, path),
        };
        printed(console, answer, || self.output.iter().try_for_each(write))
    }
}

/// Parses the name of a file that is written only after the work.
fn writable() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| check_writable(&path).map(|()| path))
}

fn draw(answer: &impl Answer, path: &Path, is_dark: bool) -> Result<(), Error> {
    answer.poster().save(path, if is_dark { Theme::Dark } else { Theme::Light })
}

/// Prints the answer even if `write` fails, so that long work is not lost. One Ctrl-C lets the writing finish.
fn printed(
    console: &Console,
    answer: &impl Answer,
    write: impl FnOnce() -> Result<(), Error>,
) -> Result<Exit, Error> {
    let written = console.watch(|_| write());
    let exit = console.answer(answer)?;
    written.map(|()| exit)
}
