//! A table file, opened.

use std::path::Path;

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Error};
use rayon::prelude::*;

use crate::dense::{self, Plan, Rules};
use crate::file::{Sections, partial_path};
use crate::header::{Ending, Header, Layout, same_rules};
use crate::values::Store;
use crate::work::Work;
use crate::{ByOutcome, Values, listed};

/// A file of up to this size has all its checksums checked when it is opened.
const CHECKED_WHOLE: u64 = 16 << 20;

/// What a table holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Whether it has plies as well as results.
    pub exact: bool,
    /// For an opening book, the last ply that it has.
    pub depth: Option<usize>,
    /// How many positions, with no symmetry, have each outcome under best play.
    pub outcomes: ByOutcome<u128>,
    /// The size of the file.
    pub bytes: u64,
}

/// A table file whose header and directories are sound.
pub struct Table {
    game: AnyGame,
    summary: Summary,
    layout: Layout,
    file: Sections,
}

impl Table {
    /// Opens a table. Whatever is read from it later is checked first, so damage never gives a wrong value.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file =
            Sections::open(path).map_err(|error| match !path.exists() && partial_path(path).exists() {
                true => error.help(
                    "its build is unfinished: the same `loshu table build` goes on from where it stopped",
                ),
                false => error,
            })?;
        let (header, ending): (Header, Ending) = (file.note(0)?, file.note(file.len().saturating_sub(1))?);
        let is_sound = |section| file.file_bytes() > CHECKED_WHOLE || file.is_sound(section);
        let game =
            header.rules.as_deref().map_or_else(|| AnyGame::from_spec(&header.game), AnyGame::from_toml);
        let ByOutcome { x, o, draw } = ending.outcomes;
        if ending.sections != file.len()
            || file.end_of(file.len()) != file.file_bytes()
            || !(0..file.len()).all(is_sound)
            || (x | o | draw) >> 126 != 0
        {
            return Err(file.damaged());
        }
        let summary = Summary {
            exact: header.exact,
            depth: header.depth,
            outcomes: ending.outcomes,
            bytes: file.file_bytes(),
        };
        Ok(Self { game: game.map_err(|_| file.damaged())?, summary, layout: header.layout, file })
    }

    /// The game whose rules are in the file.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// What the table holds.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Checks every checksum.
    pub fn check(&self, resources: &Resources, watch: &Watch) -> Result<(), Error> {
        Work::run(resources, watch, |work| {
            (0..self.file.len()).into_par_iter().with_max_len(1).try_for_each(|section| {
                work.report("checking the table")?;
                if self.file.is_sound(section) { Ok(()) } else { Err(self.file.damaged()) }
            })
        })
    }

    /// The values, for positions of `game`. It is an error if the table is for other rules.
    pub fn values_for(self, game: &AnyGame, resources: &Resources) -> Result<Values, Error> {
        let Self { game: own, summary, layout, file } = self;
        if !same_rules(&own, game) {
            let (name, own) = (file.name(), own.name());
            let message = match own == game.name() {
                true => format!("the table {name} is for other rules than {own} has now"),
                false => format!("the table {name} is for other rules: {own}, not {}", game.name()),
            };
            return Err(Error::new(message).help("`loshu table build` makes one for this game"));
        }
        let store = match layout {
            Layout::Listed(symmetry) => {
                Store::Listed(listed::Lookup::in_file(&own, symmetry, file, resources)?)
            }
            Layout::Dense(split) => {
                let rules = own.placement().and_then(Rules::new).filter(|rules| split.suits(rules));
                let plan = Plan::with(rules.ok_or_else(|| file.damaged())?, split);
                Work::new(resources, &Watch::default()).reserve(plan.forecast.lookup_bytes())?;
                Store::Dense(dense::Lookup::in_file(plan, summary.exact, file, resources)?)
            }
        };
        Ok(Values { game: game.clone(), depth: summary.depth, store })
    }
}
