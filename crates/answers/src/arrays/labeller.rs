//! The values of many positions: by search, or from a table of them all once that would be quicker.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use loshu_limits::Watch;
use loshu_rules::{AnyPosition, Error, ErrorKind};
use loshu_search::{Precision, Value, Verdict};
use loshu_table::Values;

use super::encoding::sign;
use super::{Boards, Encoding, QUICK_ROWS, share_out};
use crate::Study;
use crate::prospect::Prospect;

/// A search's pace is trusted once it has run for this part of what a table would take.
const TRIAL: f64 = 0.1;
/// A search that may take longer than this starts by making sure that every board can arise.
const BRIEF: Duration = Duration::from_millis(100);

/// What gets a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labelled {
    /// Each position.
    Positions,
    /// Each position, with its result for X and not for the player to move.
    Winners,
    /// Each action of each position.
    Moves,
}

/// Values for the player to move, row by row.
#[derive(Clone, Debug)]
pub struct Labels {
    /// 1 for a win, 0 for a draw, −1 for a loss, and NaN for an illegal action.
    pub results: Vec<f32>,
    /// How many plies best play takes, an action's own included. They are NaN for a draw and for an illegal
    /// action, and there are none unless they were asked for.
    pub plies: Vec<f32>,
}

/// Labels positions in bulk. It keeps what it learns, and threads may share it.
pub struct Labeller<'a> {
    study: Study<'a>,
    results: Prospect,
    exact: Prospect,
}

impl<'a> Labeller<'a> {
    /// A labeller that asks `study`.
    pub fn new(study: Study<'a>) -> Self {
        let [results, exact] = [Precision::Result, Precision::Exact]
            .map(|precision| Prospect::new(precision, *study.resources()));
        Self { study, results, exact }
    }

    /// The study, with all that its searches have learned.
    pub fn study(&self) -> &Study<'a> {
        &self.study
    }

    /// The game's numbers, unless its marks are shared, move or vanish.
    pub fn encoding(&self) -> Result<Encoding<'_>, Error> {
        Encoding::new(&self.study)
    }

    /// Whether it has built a table of all positions.
    pub fn has_table(&self) -> bool {
        self.results.values().or(self.exact_values()).is_some()
    }

    /// The study may have built them for its players, with the smaller share of memory that those leave it.
    fn exact_values(&self) -> Option<&Values> {
        self.exact.values().or(self.study.prospect.values())
    }

    /// The labels of `boards`, with plies if `precision` is exact. It is an error if `watch` stops the work.
    pub fn label(
        &self,
        boards: Boards,
        labelled: Labelled,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Labels, Error> {
        let encoding = self.encoding()?;
        let job = Job { count: encoding.count(boards)?, encoding, boards, labelled, precision };
        let prospect = if precision == Precision::Exact { &self.exact } else { &self.results };
        if let Some(values) = prospect.values().or(self.exact_values()) {
            return job.look_up(values, watch);
        }
        let game = self.study.game();
        let cost = self.study.values().is_none().then(|| prospect.cost(game, watch)).flatten();
        if job.count > 1 && cost.is_none_or(|cost| cost > BRIEF) {
            job.encoding.turns(boards, watch)?;
        }
        let Some(cost) = cost else {
            return job.search(watch, |_| true);
        };

        let (started, allowance) = (Instant::now(), cost.saturating_sub(prospect.searched()));
        let keeps_pace = |done: usize| {
            let (spent, rounds) = (started.elapsed(), job.count as f64 / done as f64);
            spent < cost.mul_f64(TRIAL) || spent.as_secs_f64() * rounds < allowance.as_secs_f64()
        };
        let searched = prospect
            .search(|| job.search(&Watch { deadline: Some(started + allowance), ..*watch }, keeps_pace));
        if !searched.as_ref().is_err_and(|error| error.kind() == ErrorKind::Declined) {
            return searched;
        }
        prospect
            .build(game, watch)?
            .map_or_else(|| job.search(watch, |_| true), |values| job.look_up(values, watch))
    }
}

/// One call's question.
struct Job<'a> {
    encoding: Encoding<'a>,
    boards: Boards<'a>,
    count: usize,
    labelled: Labelled,
    precision: Precision,
}

/// Takes a column of a row, and its value.
type Writer<'a> = dyn FnMut(usize, Value) + 'a;

impl Job<'_> {
    fn look_up(&self, values: &Values, watch: &Watch) -> Result<Labels, Error> {
        const WHOLE: &str = "the table has every position";
        self.fill(QUICK_ROWS, watch, |position, write| {
            if self.labelled != Labelled::Moves {
                return values.value(position).map(|value| write(0, value.expect(WHOLE)));
            }
            values.for_each_worth(position, |choice, worth| {
                write(self.encoding.action(choice), worth.expect(WHOLE))
            })
        })
    }

    /// It gives up unless `keeps_pace` holds for each number of rows done.
    fn search(&self, watch: &Watch, keeps_pace: impl Fn(usize) -> bool + Sync) -> Result<Labels, Error> {
        let (study, done) = (self.encoding.study, AtomicUsize::new(0));
        self.fill(1, watch, |position, write| {
            let solution = match self.labelled {
                Labelled::Positions | Labelled::Winners => study
                    .solution(position, self.precision, watch)
                    .inspect(|solution| write(0, solution.value))?,
                Labelled::Moves => {
                    let analysis = study.analysis(position, self.precision, watch)?;
                    analysis
                        .moves
                        .iter()
                        .for_each(|&(choice, worth)| write(self.encoding.action(choice), worth));
                    analysis.solution
                }
            };
            let done = done.fetch_add(1, Relaxed) + 1;
            if solution.complete && (done == self.count || keeps_pace(done)) {
                return Ok(());
            }
            Error::if_over(watch).and(Err(Error::declined("a limit stopped the search")))
        })
    }

    /// Has `label` write each row. Threads take `rows` at a time.
    fn fill(
        &self,
        rows: usize,
        watch: &Watch,
        label: impl Fn(&AnyPosition, &mut Writer) -> Result<(), Error> + Sync,
    ) -> Result<Labels, Error> {
        let width = if self.labelled == Labelled::Moves { self.encoding.action_count() } else { 1 };
        let size = self.count * width;
        // Zeroed memory is untouched, so the threads share the cost of touching it.
        let mut results = vec![0.0; size];
        let mut plies = vec![0.0; if self.precision == Precision::Exact { size } else { 0 }];
        let mut plies_left = plies.chunks_mut(rows * width);
        let tasks = results.chunks_mut(rows * width).enumerate();
        let tasks =
            tasks.map(|(task, results)| (task * rows, results, plies_left.next().unwrap_or_default()));
        let study = self.encoding.study;
        share_out(study.resources().thread_count(), tasks, |(first, results, plies)| {
            Error::if_over(watch)?;
            results.fill(f32::NAN);
            plies.fill(f32::NAN);
            (0..results.len() / width).try_for_each(|row| {
                let situation = self.encoding.read(self.boards, first + row)?;
                let win = if self.labelled == Labelled::Winners {
                    sign(situation.to_move(study.game()))
                } else {
                    1
                };
                label(&situation.position, &mut |column, value| {
                    let place = row * width + column;
                    results[place] = match value.verdict() {
                        Some(Verdict::Win) => win.into(),
                        Some(Verdict::Draw) => 0.0,
                        Some(Verdict::Loss) => (-win).into(),
                        None => f32::NAN,
                    };
                    if let Some((slot, count)) = plies.get_mut(place).zip(value.plies()) {
                        *slot = count as f32;
                    }
                })
            })
        })?;
        Ok(Labels { results, plies })
    }
}
