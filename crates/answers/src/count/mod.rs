//! How many positions can arise?

mod definitions;

use loshu_draw::Scene;
use loshu_limits::Watch;
use loshu_rules::{AnyGame, ByOutcome, Error, Marks, Symmetry, plural};
use loshu_table::{Census, Counting};
use serde::Serialize;

use crate::{Answer, Count, Status, Study};

/// Counts the positions that can arise in the study's game, and its tree if `counting` asks for that.
///
/// If `watch` stops the work, the answer is that for the depth reached, and is not `complete`.
pub fn count<'a>(study: &'a Study, counting: Counting, watch: &Watch) -> Result<Counted<'a>, Error> {
    let game = study.game();
    let census = counting.run(game, study.resources(), watch)?;
    let tree = census.tree.as_ref();
    let counting = match census.is_stopped {
        true => Counting { depth: Some(census.by_ply.len() - 1), games: tree.is_some(), ..counting },
        false => counting,
    };
    Ok(Counted {
        game: game.name(),
        symmetry: counting.symmetry,
        depth: counting.depth,
        complete: !census.is_stopped,
        positions: census.positions().into(),
        by_ply: census.by_ply.iter().map(|ply| ply.positions().into()).collect(),
        finished: census.finished().map(Count::from),
        tree: counting.games.then(|| TreeSize {
            infinite: tree.is_none(),
            tree_nodes: tree.map(|tree| tree.nodes.clone().into()),
            games: tree.map(|tree| tree.games.total().into()),
            games_by_outcome: tree.map(|tree| tree.games.clone().map(Count::from)),
        }),
        study,
        counting,
        census,
    })
}

/// The answer of [`count`].
#[derive(Clone, Debug, Serialize)]
pub struct Counted<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// Under which symmetries positions count as one.
    pub symmetry: Symmetry,
    /// The last ply that was counted, if one was given or the work was stopped.
    pub depth: Option<usize>,
    /// Whether all that was asked for was counted before a limit.
    pub complete: bool,
    /// How many positions can arise, the start and the finished ones included.
    pub positions: Count,
    /// The same for each ply from 0. Where play loops, a position is at the first ply at which it can arise.
    pub by_ply: Vec<Count>,
    /// The positions in which the game has ended.
    pub finished: ByOutcome<Count>,
    /// The game tree, if it was asked for.
    #[serde(flatten)]
    pub tree: Option<TreeSize>,
    #[serde(skip)]
    study: &'a Study<'a>,
    #[serde(skip)]
    counting: Counting,
    #[serde(skip)]
    census: Census,
}

/// The size of a game tree, in which each order of moves has a node of its own.
#[derive(Clone, Debug, Serialize)]
pub struct TreeSize {
    /// Whether play can go on for ever. Then there are infinitely many games, and no figures.
    pub infinite: bool,
    /// The nodes, the root included.
    pub tree_nodes: Option<Count>,
    /// The finished games.
    pub games: Option<Count>,
    /// The same, by how they end.
    pub games_by_outcome: Option<ByOutcome<Count>>,
}

/// What people call the three outcomes of a count or a table.
pub(crate) fn outcome_names(game: &AnyGame) -> [&'static str; 3] {
    if game.marks() == Marks::Ls {
        ["mover wins", "mover loses", "drawn"]
    } else {
        ["X wins", "O wins", "drawn"]
    }
}

impl Answer for Counted<'_> {
    fn sentence(&self) -> String {
        let games = self.tree.as_ref().map(|tree| match &tree.games {
            Some(games) => format!(" and {}", plural(games, "game", "games")),
            None => " and, since play can loop, infinitely many games".to_owned(),
        });
        let depth = self.depth.map(|depth| format!(" within {}", plural(depth, "ply", "plies")));
        let symmetry = (self.counting.symmetry != Symmetry::None)
            .then(|| format!(", up to {} symmetry", self.symmetry.name()));
        let rest: String = [games, depth, symmetry].into_iter().flatten().collect();
        let stopped = if self.complete { "" } else { " The count was stopped there." };
        format!("{} has {}{rest}.{stopped}", self.game, plural(&self.positions, "position", "positions"))
    }

    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Stopped }
    }

    fn scene(&self) -> Scene {
        self.tables()
    }
}
