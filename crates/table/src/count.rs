//! Counting, and the choice of an engine for it.

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Error, Symmetry};

use crate::dense::{Burnside, Plan};
use crate::work::Work;
use crate::{Census, hashed};

/// The most symmetries that are ever listed one by one.
pub(crate) const MAX_SYMMETRIES: usize = 50_000;

/// What to count. The default is every position, with no symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Counting {
    /// Positions that one of these symmetries maps to each other count as one.
    pub symmetry: Symmetry,
    /// Whether to count the game tree too. With symmetry, a node has one child for each class of moves.
    pub games: bool,
    /// The last ply to count.
    pub depth: Option<usize>,
}

impl Default for Counting {
    fn default() -> Self {
        Self { symmetry: Symmetry::None, games: false, depth: None }
    }
}

impl Counting {
    /// Counts the positions that can arise in `game`. If `watch` stops the work, the census has the plies so far.
    ///
    /// Where the players can trade places, as in the L game, a position is as its mover sees it, and X
    /// stands for the mover.
    pub fn run(&self, game: &AnyGame, resources: &Resources, watch: &Watch) -> Result<Census, Error> {
        let census = Work::run(resources, watch, |work| self.within(game, work))?;
        if census.by_ply.is_empty() { Err(Error::stopped(watch)) } else { Ok(census) }
    }

    fn within(&self, game: &AnyGame, work: &Work) -> Result<Census, Error> {
        game.await_group(self.symmetry, work.watch)?;
        let plan = game.placement().and_then(|game| {
            let plan = Plan::new(game, self.depth)?;
            let serves = !self.games || self.symmetry == Symmetry::None && plan.rules.any_order();
            (serves && plan.beats_hashing(game)).then_some(plan)
        });
        match plan.and_then(|plan| Some((Burnside::new(&plan.rules, &game.group(self.symmetry))?, plan))) {
            Some((burnside, plan)) => plan.census(&burnside, self.games, work),
            None => hashed::census(game, self, work),
        }
    }
}
