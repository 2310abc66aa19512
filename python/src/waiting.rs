//! Long work, with the GIL released and Ctrl-C heard.
//!
//! Python handles signals only on its main thread. So the work goes to another, and the caller's thread waits,
//! looks for signals, and runs whatever Python code the work needs. That code then sees the caller's
//! thread-local state, as a framework's "no gradients" mode is.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use loshu_rules::Error;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::exception;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The work's line to the thread that waits for it.
pub struct Caller<'a> {
    /// Set once Python has raised an exception, a `KeyboardInterrupt` included.
    pub cancel: &'a AtomicBool,
    pub errands: Errands,
}

/// Sends Python code to the caller's thread.
#[derive(Clone)]
pub struct Errands(Sender<Errand>);

impl Errands {
    /// The result of `errand`. If it raises an exception, the whole call will.
    pub fn run<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, result) = mpsc::sync_channel(1);
        // If this is not sent or not run, `reply` is dropped, which ends the wait.
        self.0.send(Box::new(move |py| errand(py).map(|value| drop(reply.send(value))))).ok();
        result.recv().map_err(|_| Error::declined("Python raised an exception"))
    }
}

/// Waits for `work`. A panic in it is an exception, like any error.
pub fn wait_for<T: Send>(py: Python, work: impl FnOnce(Caller) -> Result<T, Error> + Send) -> PyResult<T> {
    let (cancel, mut raised) = (AtomicBool::new(false), None);
    let (sender, errands) = mpsc::channel::<Errand>();
    let caller = Caller { cancel: &cancel, errands: Errands(sender) };
    let (cancel, exception_slot) = (&cancel, &mut raised);
    let joined = py.detach(move || {
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(caller))?;
            loop {
                let errand: Errand = match errands.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(errand) => errand,
                    Err(RecvTimeoutError::Timeout) => Box::new(|py| py.check_signals()),
                    Err(RecvTimeoutError::Disconnected) => return std::io::Result::Ok(worker.join()),
                };
                if exception_slot.is_none() {
                    // There is no Python to attach to once the interpreter is shutting down.
                    let ended = || Err(PyRuntimeError::new_err("the interpreter is shutting down"));
                    *exception_slot = Python::try_attach(errand).unwrap_or_else(ended).err();
                    cancel.store(exception_slot.is_some(), Relaxed);
                }
            }
        })
    });
    match (raised, joined?) {
        (Some(raised), _) => Err(raised),
        (None, Ok(result)) => result.map_err(|error| exception(py, &error)),
        (None, Err(panic)) => {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Err(PyRuntimeError::new_err(format!(
                "a fault in loshu: {}",
                message.unwrap_or("no reason given")
            )))
        }
    }
}
