//! Building a table file, and the choice of an engine for it.

use std::path::Path;

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Error};

use crate::dense::Plan;
use crate::file::Draft;
use crate::hashed::Plain;
use crate::header::{Ending, Header, Layout, embedded};
use crate::work::Work;
use crate::{ByOutcome, Summary, listed};

/// What a table is to hold. The default is the result of every position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Building {
    /// Whether to keep the plies too. They are kept in any case where they cost nothing, or play can loop.
    pub exact: bool,
    /// The last ply to keep. Its positions are solved by search, and the table is an opening book.
    pub depth: Option<usize>,
}

/// A finished build.
#[derive(Clone, Debug)]
pub struct Built {
    /// What the table holds.
    pub summary: Summary,
    /// Whether there was an unfinished build to go on from.
    pub resumed: bool,
}

#[expect(clippy::large_enum_variant, reason = "there is one to a build")]
pub(crate) enum Engine {
    Dense(Plan),
    Listed(Plain),
}

impl Engine {
    /// The dense engine if it serves the game and `bytes` of its plan fit, and otherwise a list.
    pub fn choose(game: &AnyGame, bytes: impl Fn(&Plan) -> f64, work: &Work) -> Result<Self, Error> {
        match game.placement().and_then(|game| Some((game, Plan::new(game, None)?))) {
            Some((_, plan)) if work.fits(bytes(&plan)) => Ok(Self::Dense(plan)),
            Some((game, plan)) if plan.beats_hashing(game) => Err(work.refusal(bytes(&plan))),
            _ => Ok(Self::Listed(Plain::folded(game))),
        }
    }
}

impl Building {
    /// Solves every position of `game` and writes the table to `path`.
    ///
    /// The work goes into a file with `.partial` added to that name, which replaces `path` only when it is
    /// whole. If the build fails, is stopped or is killed, the same call goes on from what that file has.
    pub fn run(
        &self,
        game: &AnyGame,
        path: &Path,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<Built, Error> {
        Work::run(resources, watch, |work| {
            let (rules, game) = embedded(game);
            let depth =
                self.depth.filter(|&depth| game.placement().is_none_or(|game| depth < game.max_plies()));
            let engine = match depth {
                Some(_) => Engine::Listed(Plain::folded(&game)),
                None => Engine::choose(&game, |plan| plan.build_bytes(self.exact), work)?,
            };
            let (layout, has_plies) = match &engine {
                Engine::Dense(plan) => (Layout::Dense(plan.split.clone()), !plan.rules.goal.is_sudden()),
                Engine::Listed(space) => (Layout::Listed(space.symmetry), depth.is_none() || game.loops()),
            };
            let header =
                Header { game: game.name().to_owned(), rules, exact: self.exact || has_plies, depth, layout };
            write(engine, &header, path, work)
        })
    }
}

/// Solves every position of `game`, and keeps only how many have each outcome under best play.
pub fn outcomes(game: &AnyGame, resources: &Resources, watch: &Watch) -> Result<ByOutcome<u128>, Error> {
    Work::run(resources, watch, |work| match Engine::choose(game, |plan| plan.build_bytes(false), work)? {
        Engine::Dense(plan) => plan.build(false, None, work),
        Engine::Listed(space) => listed::outcomes(&space, work),
    })
}

pub(crate) fn write(engine: Engine, header: &Header, path: &Path, work: &Work) -> Result<Built, Error> {
    let (mut draft, earlier) = Draft::open(path, header)?;
    let resumed = earlier.len() > 1;
    let outcomes = match engine {
        Engine::Dense(plan) => plan.build(header.exact, Some((&mut draft, earlier)), work),
        Engine::Listed(space) => listed::build(&space, header, &mut draft, earlier, work),
    };
    match outcomes.and_then(|outcomes| {
        draft.seal(&Ending { sections: draft.sections() + 1, outcomes }).map(|()| outcomes)
    }) {
        Ok(outcomes) => {
            let summary =
                Summary { exact: header.exact, depth: header.depth, outcomes, bytes: draft.finish()? };
            Ok(Built { summary, resumed })
        }
        Err(error) => Err(draft.abandon(error)),
    }
}
