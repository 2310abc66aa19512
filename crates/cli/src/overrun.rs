//! `--time` for what comes before the watched work: reading files and building the game. Nothing is known or
//! written by then, so the process may simply end.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use loshu_rules::Error;

use crate::console::report;

/// With this much more, even the shortest limit gets an answer with its bounds.
const GRACE: Duration = Duration::from_secs(2);

/// Ends the process if it is neither disarmed nor dropped in time. The default never does.
#[derive(Default)]
pub struct Overrun(Mutex<Option<Sender<()>>>);

impl Overrun {
    pub fn after(time: Duration) -> Self {
        let (armed, disarmed) = channel();
        let wait = move || {
            if disarmed.recv_timeout(time + GRACE) == Err(RecvTimeoutError::Timeout) {
                let exit =
                    report(&Error::declined("the time ran out while the input was read and the game built"));
                std::process::exit(exit.code().into());
            }
        };
        // Without this thread, the work is still stopped once it has begun.
        std::thread::Builder::new().spawn(wait).ok();
        Self(Mutex::new(Some(armed)))
    }

    pub fn disarm(&self) {
        self.0.lock().map(|mut armed| armed.take()).ok();
    }
}
