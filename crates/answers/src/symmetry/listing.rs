//! One board from each class.

use std::ops::ControlFlow;

use loshu_limits::Watch;
use loshu_rules::Error;

use super::question::{Problem, SYMBOLS};
use super::{Arranging, Subject, within};
use crate::Count;

/// The most cells, over all boards, in a list that is held in memory.
const MAX_LISTED_CELLS: usize = 32_000_000;
/// Keeping a board costs as much as this many more cells.
const CELLS_PER_BOARD: usize = 24;

/// Shows `visit` one board from each class, written on one line, until it has seen enough. The boards are made
/// as they are needed, so there may be any number.
pub fn for_each_arrangement(
    subject: &Subject,
    question: &Arranging,
    watch: &Watch,
    mut visit: impl FnMut(&str) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (problem, mut line) = (Problem::new(subject, question)?, String::new());
    problem.for_each_coloring(question.limit, watch, |coloring| {
        problem.write(&coloring, &mut line);
        visit(&line)
    })
}

impl Problem<'_> {
    pub(super) fn for_each_coloring(
        &self,
        limit: Option<usize>,
        watch: &Watch,
        mut visit: impl FnMut(Vec<u8>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (colours, cells) = (SYMBOLS.len(), loshu_group::Representatives::MAX_POINTS);
        if self.colors > colours || self.group.degree() > cells {
            let cells = Count::from(cells);
            return Err(Error::declined(format!("a list has at most {colours} colours and {cells} cells")));
        }
        within(watch, loshu_group::Budget::DEFAULT_STEPS, |budget| {
            self.group.order_within(&budget).map(drop)
        })?;
        within(watch, u64::MAX, |budget| {
            for coloring in
                self.group.representatives(&self.palette, &budget)?.take(limit.unwrap_or(usize::MAX))
            {
                if visit(coloring?).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Refuses a list of `count` boards, or the first `limit` of them, that is too long to keep.
    pub(super) fn check_room(&self, count: &Count, limit: Option<usize>) -> Result<(), Error> {
        let most = MAX_LISTED_CELLS / (self.subject.cells.len() + CELLS_PER_BOARD);
        if *count > most.into() && limit.is_none_or(|limit| limit > most) {
            let message = format!("the list is too long to keep: the limit is {}", self.boards(&most.into()));
            return Err(Error::declined(message).help("--limit N keeps the first N"));
        }
        Ok(())
    }
}
