//! When a position goes to the prover, and how its findings join those of the alpha-beta search.
//!
//! The prover is far quicker at the result of an open board, but never knows how many plies a win takes.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Move};
use loshu_search::{Analysis, Precision, Solution};

use crate::Study;

/// With no more empty cells than this, alpha-beta is done in milliseconds, and gives the plies too.
const FEW_CELLS: usize = 16;
/// A glance lasts for this many reports of progress. Unlike a time, that is the same in each run.
const GLANCE_REPORTS: u32 = 24;
/// On a board so large that those take longer, it ends after this.
const GLANCE_TIME: Duration = Duration::from_secs(1);

impl Study<'_> {
    /// What the prover and the search may each use. Where one question can fill the tables of both, they divide
    /// the memory.
    pub(crate) fn shares(game: &AnyGame, resources: Resources) -> [Resources; 2] {
        if !game.placement().is_some_and(|game| !game.has_gravity() && game.cell_count() > FEW_CELLS) {
            return [resources; 2];
        }
        [resources.share(2, 3), resources.share(1, 3)]
    }

    /// Whether the prover should be asked about `position`.
    pub(crate) fn suits_prover(&self, position: &AnyPosition) -> bool {
        let is_open = |game: &loshu_rules::Placement| {
            game.cell_count() - position.as_placement().filled().len() > FEW_CELLS
        };
        self.game().placement().is_some_and(|game| !game.has_gravity() && is_open(game))
    }

    pub(crate) fn referred_solution(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Solution<Move>, Error> {
        let proved = self.prover().solve(position, watch)?;
        let searched = match precision {
            _ if proved.value.is_exact() => return Ok(proved),
            Precision::Result if proved.complete => return Ok(proved),
            Precision::PliesIfCheap if proved.complete => {
                glance(watch, |watch| self.solver().solve(position, Precision::Exact, watch))
            }
            _ => self.solver().solve(position, precision, watch),
        };
        let value = proved.value.and(searched.value);
        let best = if searched.complete || searched.value.worst().0 > proved.value.worst().0 {
            searched.best
        } else {
            proved.best
        };
        // Two partial findings can add up to a result, but not to a move that is sure of it.
        let is_backed = searched.complete || proved.complete;
        let value = if is_backed && (searched.complete || !value.is_exact()) || value.verdict().is_none() {
            value
        } else {
            proved.value
        };
        Ok(Solution {
            value,
            best,
            complete: is_backed && precision.is_met_by(value),
            nodes: proved.nodes + searched.nodes,
        })
    }

    pub(crate) fn referred_analysis(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Analysis<Move>, Error> {
        let proved = self.prover().analyze(position, watch)?;
        let searched = match precision {
            _ if proved.moves.iter().all(|(_, worth)| worth.is_exact()) => return Ok(proved),
            Precision::Result if proved.solution.complete => return Ok(proved),
            Precision::PliesIfCheap if proved.solution.complete => {
                glance(watch, |watch| self.solver().analyze(position, Precision::Exact, watch))
            }
            _ => self.solver().analyze(position, precision, watch),
        };
        let moves = proved
            .moves
            .iter()
            .zip(searched.moves)
            .map(|(&(choice, worth), (_, other))| (choice, worth.and(other)));
        let mut analysis =
            Analysis::of_moves(moves.collect(), precision, proved.solution.nodes + searched.solution.nodes);
        let whole = analysis.solution.value.and(proved.solution.value);
        if whole.verdict().is_none() {
            analysis.solution.value = whole;
        }
        Ok(analysis)
    }
}

/// Runs `search` for a few milliseconds.
fn glance<T>(watch: &Watch, search: impl FnOnce(&Watch) -> T) -> T {
    let (reports, is_over) = (AtomicU32::new(0), AtomicBool::new(false));
    let count = |_: &dyn Display| {
        is_over.store(reports.fetch_add(1, Relaxed) >= GLANCE_REPORTS || watch.is_over(), Relaxed)
    };
    search(&Watch {
        deadline: Some(Instant::now() + GLANCE_TIME),
        cancel: Some(&is_over),
        progress: Some(&count),
    })
}
