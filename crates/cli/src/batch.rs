//! Asking one question of every position in a file.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use loshu_answers::{Answer, Batch, BatchFormat, BatchItem, BatchSink, Study};
use loshu_limits::{Listener, Watch};
use loshu_rules::{CellOrder, Error, Reading, printable};
use serde::Serialize;

use crate::console::{Console, Exit, json, written};
use crate::host::{Replies, Reply};
use crate::options::{duration, one_of};

/// How long an answer may sit in the buffer while later ones keep coming.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Args)]
#[command(next_help_heading = "Many positions")]
pub struct BatchOptions {
    /// Answer each position in FILE, in order: a move list or board on each line; - reads standard input
    #[arg(long = "batch", value_name = "FILE", conflicts_with_all = ["moves", "board", "picture"])]
    pub file: Option<PathBuf>,
    /// How the batch is written. `pons` reads moves from each line's first field and prints MOVES SCORE
    /// [default: csv for .csv, .tsv and .data files, otherwise lines]
    #[arg(long, value_name = "FORMAT", ignore_case = true, requires = "file")]
    pub format: Option<Format>,
    /// The order of a table's fields: row by row from the top left, or up each column from the left
    #[arg(long, value_name = "ORDER", ignore_case = true, requires = "file",
        value_parser = one_of([("rows", CellOrder::Rows), ("columns", CellOrder::Columns)]))]
    cell_order: Option<CellOrder>,
    /// Stop work on each position after this long
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "file")]
    time_each: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Lines,
    Csv,
    Pons,
}

/// An answer or an error, with the line that it is for.
#[derive(Serialize)]
struct Numbered<'a, A> {
    line: usize,
    input: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    body: Body<'a, A>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a, A> {
    Answer(&'a A),
    Refusal { error: &'a str, help: Option<&'a str> },
}

impl BatchOptions {
    /// A batch of plain lines, for a command that takes no other kind.
    pub fn of_lines(file: Option<PathBuf>) -> Self {
        Self { file, format: Some(Format::Lines), cell_order: None, time_each: None }
    }

    /// The batch, if one was asked for.
    pub fn open(&self, console: &Console) -> Result<Option<Batch>, Error> {
        let Some(path) = &self.file else { return Ok(None) };
        let order = self.cell_order.unwrap_or_default();
        let format = match self.format {
            Some(Format::Pons) => BatchFormat::Pons,
            Some(Format::Lines) => BatchFormat::Lines,
            None if self.cell_order.is_none() => BatchFormat::of_file(path, order),
            Some(Format::Csv) | None => BatchFormat::Csv(order),
        };
        Ok(Some(Batch::new(console.open(path)?, format)))
    }

    /// Prints a line for each position of `batch`. For people, `brief` is what follows the position.
    pub fn run<A: Answer>(
        &self,
        batch: Batch,
        study: &Study,
        console: &Console,
        ask: impl Fn(Reading, &Watch) -> Result<A, Error> + Sync,
        brief: impl Fn(&A) -> String + Sync,
    ) -> Result<Exit, Error> {
        self.run_items(batch, study, console, |item, watch| ask(item.reading(study)?, watch), brief)
    }

    /// The same, for a question that reads each line in its own way.
    pub fn run_items<A: Answer>(
        &self,
        batch: Batch,
        study: &Study,
        console: &Console,
        ask: impl Fn(&BatchItem, &Watch) -> Result<A, Error> + Sync,
        brief: impl Fn(&A) -> String + Sync,
    ) -> Result<Exit, Error> {
        let ask = |item: &BatchItem, watch: &Watch| {
            let listener =
                |status: &dyn std::fmt::Display| watch.report(&format_args!("line {}: {status}", item.line));
            let deadline =
                self.time_each.map(|time| Instant::now() + time).into_iter().chain(watch.deadline).min();
            ask(item, &Watch { deadline, progress: watch.progress.map(|_| &listener as &Listener), ..*watch })
        };
        if let Some(host) = console.host {
            return console.watch(|watch| {
                let reply = |item: &BatchItem| {
                    let answer = ask(item, watch);
                    Reply::line(&numbered(item, &answer), answer.as_ref())
                };
                batch.answer(study, watch, reply, &mut Replies(host)).map(|()| Exit::Answered)
            });
        }
        let in_hand = AtomicUsize::new(0);
        let mut printer = Printer::new(console, &in_hand);
        console.watch(|watch| {
            let answer = |item: &BatchItem| {
                in_hand.fetch_add(1, SeqCst);
                console.interrupt.set_working(true);
                let answer = ask(item, watch);
                let exit = answer.as_ref().map_or_else(Exit::from, |answer| answer.status().into());
                (
                    if console.common.json {
                        json(&numbered(item, &answer))
                    } else {
                        self.text_line(item, answer.map(|answer| brief(&answer)))
                    },
                    exit,
                )
            };
            // Until the first line comes, there is nothing to lose.
            console.interrupt.set_working(false);
            let read = batch.answer(study, watch, answer, &mut printer);
            printer.finish(watch.is_cancelled()).and_then(|exit| read.map(|()| exit))
        })
    }

    fn text_line(&self, item: &BatchItem, brief: Result<String, Error>) -> String {
        let gap = if self.format == Some(Format::Pons) { ' ' } else { '\t' };
        let brief = brief.unwrap_or_else(|error| format!("error: line {}: {}", item.line, error.message()));
        let label = item.label.as_ref().map(|label| format!("\t{}", printable(label))).unwrap_or_default();
        format!("{}{gap}{brief}{label}", printable(&item.input))
    }
}

fn numbered<'a, A>(item: &'a BatchItem, answer: &'a Result<A, Error>) -> Numbered<'a, A> {
    let refusal = |error: &'a Error| Body::Refusal { error: error.message(), help: error.advice() };
    let body = answer.as_ref().map_or_else(refusal, Body::Answer);
    Numbered { line: item.line, input: &item.input, label: item.label.as_deref(), body }
}

/// Writes the lines to standard output, and keeps what the exit status depends on.
struct Printer<'a> {
    console: &'a Console<'a>,
    /// How many positions have been read and not yet printed.
    in_hand: &'a AtomicUsize,
    output: BufWriter<io::Stdout>,
    is_terminal: bool,
    flushed: Instant,
    result: io::Result<()>,
    exit: Exit,
    bad_lines: usize,
}

impl<'a> Printer<'a> {
    fn new(console: &'a Console, in_hand: &'a AtomicUsize) -> Self {
        let (output, is_terminal) =
            (BufWriter::with_capacity(1 << 16, io::stdout()), io::stdout().is_terminal());
        Self {
            console,
            in_hand,
            output,
            is_terminal,
            flushed: Instant::now(),
            result: Ok(()),
            exit: Exit::Answered,
            bad_lines: 0,
        }
    }

    fn finish(mut self, was_cancelled: bool) -> Result<Exit, Error> {
        written(self.result.and_then(|()| self.output.flush()))?;
        match self.bad_lines {
            0 => Ok(if was_cancelled { Exit::Stopped } else { self.exit }),
            count => Err(Error::new(format!(
                "the batch has {}",
                loshu_rules::plural(count, "bad line", "bad lines")
            ))
            .help("each has an error in place of its answer")),
        }
    }
}

impl BatchSink<(String, Exit)> for Printer<'_> {
    fn take(&mut self, (line, exit): (String, Exit), is_last_for_now: bool) -> ControlFlow<()> {
        self.exit = self.exit.max(exit);
        self.bad_lines += usize::from(exit == Exit::BadInput);
        self.result = writeln!(self.output, "{line}");
        if self.result.is_ok()
            && (is_last_for_now || self.is_terminal || self.flushed.elapsed() > FLUSH_INTERVAL)
        {
            if self.is_terminal {
                self.console.erase_progress();
            }
            (self.result, self.flushed) = (self.output.flush(), Instant::now());
        }
        if self.in_hand.fetch_sub(1, SeqCst) == 1 && is_last_for_now {
            self.console.interrupt.set_working(false);
        }
        if self.result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
