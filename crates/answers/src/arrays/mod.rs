//! Positions and their values in bulk, as flat arrays of numbers: what training and grading a bot take.
//!
//! ```
//! use loshu_answers::{Labelled, Labeller, Precision, Study};
//! use loshu_rules::AnyGame;
//!
//! let game = AnyGame::load("tictactoe")?;
//! let labeller = Labeller::new(Study::of(&game));
//! let centre: &[i8] = &[0, 0, 0, 0, 1, 0, 0, 0, 0];
//! let labels = labeller.label(centre.into(), Labelled::Moves, Precision::Result, &Default::default())?;
//! assert_eq!(labels.results[..2], [0.0, -1.0]);
//! # Ok::<(), loshu_rules::Error>(())
//! ```

mod encoding;
mod labeller;
mod selection;

use std::sync::{Mutex, PoisonError};

pub use encoding::{Boards, Encoding};
pub use labeller::{Labelled, Labeller, Labels};
use loshu_rules::Error;
pub use selection::{Selection, classes, select, symmetries};

/// How many rows a thread takes at once, where each is quick.
const QUICK_ROWS: usize = 1024;

/// Does the `tasks` on up to `threads` threads. The results keep their order, and the error is that of the
/// first task to have one.
fn share_out<T, R: Send>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let helpers = threads.min(tasks.len()).saturating_sub(1);
    let queue = Mutex::new(Some(tasks.enumerate()));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || queue().as_mut()?.next();
    let work = || {
        let run = |(index, task)| (index, work(task).inspect_err(|_| *queue() = None));
        std::iter::from_fn(next).map(run).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
        let joined = helpers.into_iter().map(|helper| helper.join());
        let helped =
            joined.flat_map(|results| results.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        work().into_iter().chain(helped).collect::<Vec<_>>()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
