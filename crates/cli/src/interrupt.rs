//! Ctrl-C. During work it asks the engines to stop, so that what they know can be printed. At any other
//! time, and when pressed again, it ends the process.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::console::Exit;

/// The default hears no signal.
#[derive(Default)]
pub struct Interrupt {
    cancel: Arc<AtomicBool>,
    exits_at_once: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn install() -> Self {
        let (cancel, exits_at_once) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        for signal in [SIGINT, SIGTERM] {
            // The actions run in this order.
            flag::register_conditional_shutdown(
                signal,
                Exit::Stopped.code().into(),
                Arc::clone(&exits_at_once),
            )
            .and_then(|_| flag::register(signal, Arc::clone(&exits_at_once)))
            .and_then(|_| flag::register(signal, Arc::clone(&cancel)))
            .expect("these signals may be caught");
        }
        // A write past `ulimit -f` then fails as on a full disk, and does not kill the process.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).expect("this signal may be caught");
        Self { cancel, exits_at_once }
    }

    /// Set when the work should stop.
    pub fn cancel(&self) -> &AtomicBool {
        &self.cancel
    }

    /// Says whether there is work in hand whose results would be lost by ending at once.
    pub fn set_working(&self, is_working: bool) {
        self.exits_at_once.store(!is_working || self.cancel.load(SeqCst), SeqCst);
    }
}
