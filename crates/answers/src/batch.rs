//! Many positions from one file, answered on all threads and given back in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Condvar, Mutex};

use loshu_limits::Watch;
use loshu_rules::{Board, CellOrder, CsvRow, Error, Input, Reading, csv_rows};

use crate::{Study, pons};

/// A table is read whole, to find its separator and header. This is room for millions of boards.
const MAX_TABLE_MEGABYTES: u64 = 1024;
/// How many answers may wait behind a slow one, which bounds the memory that they take.
const MAX_WAITING: usize = 1 << 14;
const UNPOISONED: &str = "no thread panics while it holds the lock";

/// How a batch holds its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchFormat {
    /// A move list or a board on each line.
    Lines,
    /// A move list as each line's first field.
    Pons,
    /// A table with a board in each row.
    Csv(CellOrder),
}

impl BatchFormat {
    /// The format that a file's name suggests.
    pub fn of_file(path: &Path, order: CellOrder) -> Self {
        let is_table = |ending: &std::ffi::OsStr| {
            ["csv", "tsv", "data"].iter().any(|table| ending.eq_ignore_ascii_case(table))
        };
        if path.extension().is_some_and(is_table) { Self::Csv(order) } else { Self::Lines }
    }
}

/// One line or row of a batch.
pub struct BatchItem {
    /// The line of the file that it starts on, from 1.
    pub line: usize,
    /// The position as the line has it, or a row's board on one line.
    pub input: String,
    /// What follows a row's cells.
    pub label: Option<String>,
    content: Content,
}

enum Content {
    MovesOrBoard,
    Moves,
    Board(Result<Board, Error>),
}

impl BatchItem {
    /// The position, or what is wrong with the line.
    pub fn reading(&self, study: &Study) -> Result<Reading, Error> {
        match &self.content {
            Content::MovesOrBoard => study.reader().line(&self.input),
            Content::Moves => study.reader().moves(&self.input).map(Reading::Possible),
            Content::Board(board) => study.reader().board(board.clone()?),
        }
    }
}

/// Takes a batch's answers, one at a time and in order.
pub trait BatchSink<T>: Send {
    /// Takes the next answer, and says whether to go on. If `is_last_for_now`, more input may be slow to
    /// come, and whoever sends it may be waiting for this answer.
    fn take(&mut self, answer: T, is_last_for_now: bool) -> ControlFlow<()>;
}

impl<T: Send> BatchSink<T> for Vec<T> {
    fn take(&mut self, answer: T, _: bool) -> ControlFlow<()> {
        self.push(answer);
        ControlFlow::Continue(())
    }
}

/// A file of positions.
pub struct Batch {
    input: Input,
    format: BatchFormat,
}

/// An item, and whether it is the last that has arrived.
type Arrival = Result<(BatchItem, bool), Error>;

impl Batch {
    /// The positions that `input` holds in `format`.
    pub fn new(input: Input, format: BatchFormat) -> Self {
        Self { input, format }
    }

    /// Calls `answer` for each position, on as many threads as the study may use, and gives the results to
    /// `sink` in order. Blank lines are skipped. Reading ends when `watch` is cancelled, but goes on past its
    /// deadline, so that every line still gets what can be said of it at once.
    pub fn answer<T: Send>(
        self,
        study: &Study,
        watch: &Watch,
        answer: impl Fn(&BatchItem) -> T + Sync,
        sink: &mut impl BatchSink<T>,
    ) -> Result<(), Error> {
        let Self { mut input, format } = self;
        let threads = study.resources().thread_count();
        if let BatchFormat::Csv(order) = format {
            let name = input.name().to_owned();
            let text = input.whole(MAX_TABLE_MEGABYTES)?;
            let item = |CsvRow { line, board, label }| {
                let input =
                    board.as_ref().map(|board| board.written(study.game().layout())).unwrap_or_default();
                Ok((BatchItem { line, input, label, content: Content::Board(board) }, false))
            };
            let rows = csv_rows(study.game(), &text, order).map_err(|error| error.in_file(&name))?;
            return in_order(rows.map(item), threads, watch, answer, sink);
        }
        if format == BatchFormat::Pons {
            pons::check_game(study.game())?;
        }
        let lines = std::iter::from_fn(|| {
            Some(input.line().transpose()?.map(|text| (text, !input.has_line_ready())))
        });
        let items = lines.zip(1..).filter_map(|(arrival, line)| {
            let item = |(text, is_last): (String, bool)| {
                let (input, content) = match format {
                    BatchFormat::Pons => {
                        (pons::first_field(&text, study.reader().names().run_together()), Content::Moves)
                    }
                    _ => (text.trim(), Content::MovesOrBoard),
                };
                (!text.trim().is_empty())
                    .then(|| (BatchItem { line, input: input.to_owned(), label: None, content }, is_last))
            };
            arrival.map(item).transpose()
        });
        in_order(items, threads, watch, answer, sink)
    }
}

/// The answers that came before their turn, and where they go.
struct Queue<'a, T, S> {
    sink: &'a mut S,
    waiting: BTreeMap<usize, (T, bool)>,
    next: usize,
    is_closed: bool,
}

impl<T, S: BatchSink<T>> Queue<'_, T, S> {
    fn add(&mut self, index: usize, answer: T, is_last: bool) {
        self.waiting.insert(index, (answer, is_last));
        while let Some((answer, is_last)) = self.waiting.remove(&self.next) {
            self.next += 1;
            self.is_closed = self.is_closed || self.sink.take(answer, is_last).is_break();
        }
    }
}

fn in_order<T: Send>(
    arrivals: impl Iterator<Item = Arrival> + Send,
    threads: usize,
    watch: &Watch,
    answer: impl Fn(&BatchItem) -> T + Sync,
    sink: &mut impl BatchSink<T>,
) -> Result<(), Error> {
    let failure = Mutex::new(Ok(()));
    let readable = arrivals
        .map_while(|arrival| arrival.map_err(|error| *failure.lock().expect(UNPOISONED) = Err(error)).ok());
    let source = Mutex::new(readable.fuse().enumerate());
    let (queue, moved_on) =
        (Mutex::new(Queue { sink, waiting: BTreeMap::new(), next: 0, is_closed: false }), Condvar::new());
    let next = || {
        let mut source = source.lock().expect(UNPOISONED);
        if watch.is_cancelled() { None } else { source.next() }
    };
    let work = || {
        while let Some((index, (item, is_last))) = next() {
            let answer = answer(&item);
            let mut queue = queue.lock().expect(UNPOISONED);
            let was_full = queue.waiting.len() >= MAX_WAITING;
            queue.add(index, answer, is_last);
            if was_full {
                moved_on.notify_all();
            }
            if moved_on
                .wait_while(queue, |queue| queue.waiting.len() >= MAX_WAITING)
                .expect(UNPOISONED)
                .is_closed
            {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system grants fewer threads, those do the work.
        (1..threads).try_for_each(|_| std::thread::Builder::new().spawn_scoped(scope, work).map(drop)).ok();
        work();
    });
    drop(source);
    failure.into_inner().expect(UNPOISONED)
}
