//! One line on a terminal that says how long work is going.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Quick work shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be erased.
const WRAP: [&str; 2] = ["\x1b[?7l", "\x1b[?7h"];

pub struct Progress {
    started: Instant,
    /// When the line that is showing was written.
    shown: Mutex<Option<Instant>>,
}

impl Progress {
    /// There is none unless standard error is a terminal.
    pub fn on_terminal() -> Option<Self> {
        let is_capable = stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        is_capable.then(|| Self { started: Instant::now(), shown: Mutex::new(None) })
    }

    pub fn show(&self, status: &dyn Display) {
        let Ok(mut shown) = self.shown.try_lock() else { return };
        if Instant::now() >= shown.map_or(self.started + DELAY, |shown| shown + INTERVAL) {
            *shown = Some(Instant::now());
            let line =
                format!("{ERASE_LINE}{}{} s: {status}{}", WRAP[0], self.started.elapsed().as_secs(), WRAP[1]);
            stderr().write_all(line.as_bytes()).ok();
        }
    }

    pub fn erase(&self) {
        if self.shown.lock().is_ok_and(|mut shown| shown.take().is_some()) {
            stderr().write_all(ERASE_LINE.as_bytes()).ok();
        }
    }
}
