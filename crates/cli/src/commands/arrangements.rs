use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use loshu_answers::{Arranging, Subject, arrangements, for_each_arrangement};
use loshu_rules::{Error, Symmetry};

use super::symmetry::SubjectSpec;
use crate::console::{Console, Exit, json, written};
use crate::picture::PictureFile;

/// How long a board of a slow list may wait for others to fill the buffer.
const FLUSH_AFTER: Duration = Duration::from_millis(100);

/// How many boards differ up to symmetry?
#[derive(Args)]
#[command(group(ArgGroup::new("boards").multiple(true)), after_help = "\
With neither --marks nor --colors, it prints the whole inventory. Every board counts, whether or not play can \
reach it. The stones of a position stay, and the other cells are filled in.

Examples:
  loshu arrangements tictactoe --marks 3,3 --steps
  loshu arrangements tictactoe --marks 2,1 --gallery -o boards.svg
  loshu arrangements qubic --colors 3 --symmetry full
  loshu arrangements necklace:6 --colors 2 --swap-marks --list")]
pub struct Arrangements {
    /// How many cells have each mark, as in 3,3; the rest are empty
    #[arg(long, value_name = "N,N", value_delimiter = ',', allow_negative_numbers = true, value_parser = whole_number)]
    marks: Option<Vec<usize>>,
    /// Count all colourings with this many colours, of which the empty cell is one
    #[arg(long, alias = "colours", value_name = "N", allow_negative_numbers = true, value_parser = whole_number)]
    colors: Option<usize>,
    /// With --colors, also count each way to share the cells among the colours
    #[arg(long)]
    inventory: bool,
    /// Count boards as one if they differ only in which mark is which; with --colors, which colour
    #[arg(long)]
    swap_marks: bool,
    /// Show the working: what each kind of symmetry fixes, the sum and the division
    #[arg(long)]
    steps: bool,
    /// Print the working, or the inventory, as LaTeX
    #[arg(long)]
    latex: bool,
    /// Print one board from each class, a line for each, as they are found
    #[arg(long, group = "boards")]
    list: bool,
    /// Draw one board from each class
    #[arg(long, group = "boards")]
    gallery: bool,
    /// List or draw only the first N boards
    #[arg(long, value_name = "N", requires = "boards")]
    limit: Option<usize>,
    #[command(flatten)]
    subject: SubjectSpec,
    #[command(flatten)]
    picture: PictureFile,
}

fn whole_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number from 0 up, of at most 19 digits")
}

impl Arrangements {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let subject = self.subject.load(Symmetry::Board, console)?;
        let question = Arranging {
            marks: self.marks.clone(),
            colors: self.colors,
            inventory: self.inventory,
            swap_marks: self.swap_marks,
            steps: self.steps,
            latex: self.latex,
            list: self.list || self.gallery,
            limit: self.limit,
        };
        let ask = |question: &Arranging| {
            console.watch(|watch| arrangements(&subject, question, &console.resources, watch))
        };
        let is_drawn = self.gallery || self.picture.path().is_some();
        if !self.list || is_drawn || console.host.is_some() {
            let limit = question.limit.or(is_drawn.then(|| subject.gallery_size()));
            return self.picture.answer(console, &ask(&Arranging { limit, ..question })?);
        }

        let without_boards = || ask(&Arranging { limit: Some(0), ..question.clone() });
        if console.common.json {
            // The boards come last, so the object is printed up to the opening of their list.
            let object = json(&without_boards()?);
            let head = object.strip_suffix("]}").expect("the boards come last");
            return stream(console, &subject, &question, [head, "\"", "\"", ",", "]}\n"]);
        }
        if self.steps || self.latex || self.inventory {
            console.answer(&without_boards()?)?;
        }
        stream(console, &subject, &question, ["", "", "\n", "", ""])
    }
}

/// Prints the boards as they are found. The text is closed even if the work is stopped.
fn stream(
    console: &Console,
    subject: &Subject,
    question: &Arranging,
    [head, open, close, between, tail]: [&str; 5],
) -> Result<Exit, Error> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut result, mut before, mut flushed) = (out.write_all(head.as_bytes()), "", Instant::now());
    let listed = console.watch(|watch| {
        for_each_arrangement(subject, question, watch, |board| {
            let parts = [std::mem::replace(&mut before, between), open, board, close];
            result = parts.iter().try_for_each(|part| out.write_all(part.as_bytes()));
            if result.is_ok() && flushed.elapsed() > FLUSH_AFTER {
                (result, flushed) = (out.flush(), Instant::now());
            }
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    written(result.and_then(|()| out.write_all(tail.as_bytes())).and_then(|()| out.flush()))?;
    listed.map(|()| Exit::Answered)
}
