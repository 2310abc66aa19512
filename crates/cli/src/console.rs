//! Where answers and errors go, and how work is watched.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anstream::ColorChoice;
use anstyle::AnsiColor;
use loshu_answers::{Answer, Status};
use loshu_limits::{Listener, Resources, Watch};
use loshu_rules::{Error, ErrorKind, Input};
use serde::Serialize;

use crate::host::{Host, Reply};
use crate::interrupt::Interrupt;
use crate::options::Common;
use crate::overrun::Overrun;
use crate::progress::Progress;

/// How a command ends. The order is that of precedence among the lines of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    No,
    Stopped,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        [0, 1, 3, 2][self as usize]
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Answered => Self::Answered,
            Status::No => Self::No,
            Status::Stopped => Self::Stopped,
        }
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if error.kind() == ErrorKind::Declined { Self::Stopped } else { Self::BadInput }
    }
}

/// What the common options ask of every command.
pub struct Console<'a> {
    pub common: &'a Common,
    pub resources: Resources,
    pub interrupt: Interrupt,
    pub overrun: Overrun,
    /// The program that stands in for the terminal, if there is one.
    pub host: Option<&'a dyn Host>,
    deadline: Option<Instant>,
    progress: Option<Progress>,
}

impl<'a> Console<'a> {
    pub fn new(common: &'a Common, host: Option<&'a dyn Host>) -> Self {
        Self {
            common,
            resources: common.resources(),
            interrupt: if host.is_some() { Interrupt::default() } else { Interrupt::install() },
            overrun: common.time.filter(|_| host.is_none()).map(Overrun::after).unwrap_or_default(),
            host,
            deadline: common.time.map(|time| Instant::now() + time),
            progress: Progress::on_terminal().filter(|_| host.is_none()),
        }
    }

    /// Runs `work` under the time limit, showing its progress and letting Ctrl-C stop it.
    pub fn watch<T>(&self, work: impl FnOnce(&Watch) -> T) -> T {
        let listener = self.progress.as_ref().map(|progress| |status: &dyn Display| progress.show(status));
        let progress = listener.as_ref().map(|listener| listener as &Listener);
        self.overrun.disarm();
        self.interrupt.set_working(true);
        let cancel = self.host.map_or(self.interrupt.cancel(), Host::cancel);
        let result = work(&Watch { deadline: self.deadline, cancel: Some(cancel), progress });
        self.erase_progress();
        self.interrupt.set_working(false);
        result
    }

    /// Where random choices start in a question whose figures should be the same each time.
    pub fn seed(&self) -> u64 {
        self.common.seed.unwrap_or_default()
    }

    /// Where they start in play, which should differ each time.
    pub fn fresh_seed(&self) -> u64 {
        self.common.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn erase_progress(&self) {
        self.progress.iter().for_each(Progress::erase);
    }

    /// Asks a question under the limits, and prints its answer.
    pub fn ask<A: Answer>(&self, question: impl FnOnce(&Watch) -> Result<A, Error>) -> Result<Exit, Error> {
        self.answer(&self.watch(question)?)
    }

    /// Prints an answer, for people or as JSON.
    pub fn answer(&self, answer: &impl Answer) -> Result<Exit, Error> {
        if let Some(host) = self.host {
            host.take(Reply::of(answer));
            return Ok(answer.status().into());
        }
        let text = match anstream::AutoStream::choice(&io::stdout()) {
            _ if self.common.json => json(answer),
            ColorChoice::Never => answer.page().text(),
            _ => answer.page().colored_text(),
        };
        self.print(&text)?;
        Ok(answer.status().into())
    }

    /// Prints `text` and a line end.
    pub fn print(&self, text: &str) -> Result<(), Error> {
        if let Some(host) = self.host {
            host.print(text);
            return Ok(());
        }
        self.overrun.disarm();
        written(io::stdout().write_all(format!("{text}\n").as_bytes()))
    }

    /// Opens a file, or for `-` standard input or what the host has in its place.
    pub fn open(&self, path: &Path) -> Result<Input, Error> {
        self.host.filter(|_| path == "-").map_or_else(|| Input::open(path), |host| Ok(host.input()))
    }

    /// Tells of an error after which the command goes on.
    pub fn complain(&self, error: &Error) {
        match self.host {
            Some(host) => host.print(&format!("error: {error}")),
            None => _ = report(error),
        }
    }
}

/// Prints `error`, and gives the exit that it calls for.
pub fn report(error: &Error) -> Exit {
    let style = AnsiColor::Red.on_default().bold();
    // If even this cannot be printed, there is nobody left to tell.
    writeln!(anstream::stderr(), "{style}error:{style:#} {error}").ok();
    error.into()
}

pub fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("answers have only what JSON can hold")
}

/// What a write to standard output came to. A reader that has seen enough is no fault.
pub fn written(result: io::Result<()>) -> Result<(), Error> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::declined(format!("cannot write the answer: {error}")))
        }
        _ => Ok(()),
    }
}
