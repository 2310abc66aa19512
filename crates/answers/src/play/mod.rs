//! The questions about players.

mod choose;
mod contest;
mod entrant;
mod grade;
mod menace;
#[cfg(feature = "network")]
mod network;
mod odds;
mod review;
mod review_summary;
mod share;
mod sitting;
mod strategy;
mod verify;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

pub use choose::{Chosen, Hint, LikelyMove, choose, hint};
pub use contest::{MatchOptions, Matched, play_match};
pub use entrant::Entrant;
pub use grade::{Graded, Grading, PlyMarks, WeakPosition, grade};
pub use loshu_learn::Beads;
#[cfg(feature = "network")]
pub use loshu_learn::NetworkOptions;
use loshu_limits::Watch;
use loshu_play::{Arena, Oracle};
pub use loshu_play::{PlayerOptions, Prompt, StrategyOptions};
use loshu_rules::{
    AnyPosition, ByOutcome, Error, Game, Move, Outcome, Player, Record, Seating, write_atomically,
};
use loshu_search::{Analysis, Precision, Solution, Verdict};
use loshu_table::Values;
pub use menace::{CurvePoint, MenaceOptions, TrainedMenace, train_menace};
#[cfg(feature = "network")]
pub use network::{TrainedNetwork, train_network};
pub use odds::{Chances, MoveChances, OddsOptions, odds};
pub use review::{MoveGrade, MoveReview, Reviewed, Severity, review};
pub use review_summary::{PlayerReview, ReviewSummary};
pub use share::{Share, SoundShares};
pub use sitting::Sitting;
pub use strategy::{Advice, StrategyEntry, strategy};
pub use verify::{MarkedMove, Verified, verify};

use crate::Study;

/// Until searches have taken this long, a table is not even considered.
const LEAST_SEARCH: Duration = Duration::from_millis(10);

impl Oracle for Study<'_> {
    fn solve(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Solution<Move>, Error> {
        self.solution(position, precision, watch)
    }

    fn analyze(
        &self,
        position: &AnyPosition,
        precision: Precision,
        watch: &Watch,
    ) -> Result<Analysis<Move>, Error> {
        // With less precision a table might tell more than a search, and answers would depend on the clock.
        let search = || self.analysis(position, precision, watch);
        if precision != Precision::Exact {
            return search();
        }
        self.look_up_or(|values| values.analysis(position, precision), search, watch)
    }

    fn verdict(&self, position: &AnyPosition, watch: &Watch) -> Result<Option<Verdict>, Error> {
        let search = || Ok(self.solution(position, Precision::Result, watch)?.value);
        Ok(self.look_up_or(|values| values.value(position), search, watch)?.verdict())
    }
}

impl Study<'_> {
    /// An answer from a table of all positions, once searches have taken as long as building one does.
    fn look_up_or<T>(
        &self,
        look_up: impl FnOnce(&Values) -> Result<Option<T>, Error>,
        search: impl FnOnce() -> Result<T, Error>,
        watch: &Watch,
    ) -> Result<T, Error> {
        if self.values().is_some() {
            return search();
        }
        let (prospect, searched) = (&self.prospect, self.prospect.searched());
        if searched > LEAST_SEARCH && prospect.cost(self.game(), watch).is_some_and(|cost| cost < searched) {
            // If it is stopped, so is the search below, which says so in its own way.
            prospect.build(self.game(), watch).ok();
        }
        prospect.values().map_or(Ok(None), look_up)?.map_or_else(|| prospect.search(search), Ok)
    }

    /// The names of the rules that a list for this game may have.
    pub fn rule_names(&self) -> Vec<&'static str> {
        loshu_play::Rule::all_for(self.game()).into_iter().map(loshu_play::Rule::name).collect()
    }

    /// What the engines of `loshu_play` are given.
    pub fn arena<'a>(&'a self, watch: &Watch<'a>) -> Arena<'a> {
        Arena { reader: self.reader(), oracle: self, resources: *self.resources(), watch: *watch }
    }
}

/// A figure for each ending, in the user's marks.
fn by_mark<S, T>(seating: Seating, split: &ByOutcome<S>, figure: impl Fn(&S) -> T) -> ByOutcome<T> {
    let won = |mark| figure(&split[Outcome::Won(seating.mark(mark))]);
    ByOutcome { x: won(Player::X), o: won(Player::O), draw: figure(&split[Outcome::Draw]) }
}

fn save_text(path: &Path, text: &str) -> Result<(), Error> {
    write_atomically(path, |file| file.write_all(text.as_bytes()))
}

/// An error if the game has ended.
fn require_turn(study: &Study, record: &Record) -> Result<(), Error> {
    match study.game().outcome(&record.end.position) {
        Some(_) => Err(Error::new("the game is over, so there is no move to make")),
        None => Ok(()),
    }
}

/// As many of some moves as fit in a table's cell.
fn first_few(names: &[impl AsRef<str>]) -> String {
    const WIDTH: usize = 30;
    let mut width = 0;
    let fits = |name: &&str| {
        width += name.len() + 1;
        width <= WIDTH.max(name.len() + 1)
    };
    let shown: Vec<&str> = names.iter().map(AsRef::as_ref).take_while(fits).collect();
    match names.len() - shown.len() {
        0 => shown.join(" "),
        more => format!("{} and {more} more", shown.join(" ")),
    }
}
