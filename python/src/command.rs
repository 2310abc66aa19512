//! The commands, run for Python.

use std::collections::{HashMap, VecDeque};
use std::ffi::OsString;
use std::io::{self, Read};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use loshu_answers::{Entrant, PlayerOptions, Prompt};
use loshu_cli::{Call, Host, Reply};
use loshu_limits::Watch;
use loshu_rules::Input;
use pyo3::prelude::*;

use crate::answers::{Converter, Parts};
use crate::waiting::{Caller, Errands, wait_for};

pub type Options = Vec<(String, Vec<OsString>)>;
type Function = Arc<Py<PyAny>>;

/// Runs the command line, and returns its exit status.
#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| loshu_cli::run(arguments))
}

/// Runs a command, and returns its answers.
///
/// Each of `players` takes the fields of a prompt and names its moves. `read` gives more input, or nothing at
/// its end. `write` takes what is printed, and the answers too if the command is `interactive`.
#[pyfunction]
pub fn call<'py>(
    py: Python<'py>,
    command: (String, Vec<OsString>, Options),
    players: HashMap<String, Py<PyAny>>,
    read: Py<PyAny>,
    write: Py<PyAny>,
    interactive: bool,
) -> PyResult<Vec<Parts<'py>>> {
    let (command, arguments, options) = command;
    let players = players.into_iter().map(|(name, player)| (name, Arc::new(player))).collect();
    let (read, write) = (Arc::new(read), Arc::new(write));
    // These stay here, so that they are dropped while attached to Python.
    let functions = Functions { players, read, write };
    let replies = wait_for(py, |caller| {
        let host = PythonHost { caller, functions: &functions, replies: (!interactive).then(Mutex::default) };
        Call { command, arguments, options }.run(&host)?;
        Ok(host.replies.unwrap_or_default().into_inner().unwrap_or_else(PoisonError::into_inner))
    })?;
    let converter = Converter::new(py)?;
    replies.into_iter().map(|reply| converter.reply(reply)).collect()
}

struct Functions {
    players: HashMap<String, Function>,
    read: Function,
    write: Function,
}

struct PythonHost<'a> {
    caller: Caller<'a>,
    functions: &'a Functions,
    /// There are none to keep if they are shown as they come.
    replies: Option<Mutex<Vec<Reply>>>,
}

impl Host for PythonHost<'_> {
    fn take(&self, reply: Reply) {
        match &self.replies {
            Some(replies) => replies.lock().unwrap_or_else(PoisonError::into_inner).push(reply),
            None => self.print(&reply.scenes.map_or(reply.sentence, |[page, _]| page.text())),
        }
    }

    fn print(&self, text: &str) {
        let (write, text) = (Arc::clone(&self.functions.write), text.to_owned());
        // An exception cancels the work, and is raised when that has stopped.
        self.caller.errands.run(move |py| write.call1(py, (text,)).map(drop)).ok();
    }

    fn input(&self) -> Input {
        let (errands, read) = (self.caller.errands.clone(), Arc::clone(&self.functions.read));
        Input::new("the input", Reader { errands, read, unread: VecDeque::new() })
    }

    fn player(&self, spec: &str, options: &PlayerOptions) -> Option<Entrant<'_>> {
        let player = self.functions.players.get(spec)?;
        let ask = |prompt: &Prompt, _: &Watch| {
            let (player, Prompt { board, moves, legal, to_move }) = (Arc::clone(player), prompt.clone());
            let fields = (board, moves, legal, to_move.to_string());
            self.caller.errands.run(move |py| player.call1(py, fields)?.extract::<String>(py))
        };
        Some(Entrant::outside(spec, ask, options))
    }

    fn cancel(&self) -> &AtomicBool {
        self.caller.cancel
    }
}

/// The text that a Python function gives, piece by piece.
struct Reader {
    errands: Errands,
    read: Function,
    unread: VecDeque<u8>,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let read = Arc::clone(&self.read);
            let text = self.errands.run(move |py| read.call0(py)?.extract::<String>(py));
            self.unread = text.map_err(io::Error::other)?.into_bytes().into();
        }
        self.unread.read(buffer)
    }
}
