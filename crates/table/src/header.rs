//! What a table says about itself.

use loshu_rules::{AnyGame, Game, Player, Symmetry};
use serde::{Deserialize, Serialize};

use crate::ByOutcome;
use crate::dense::Split;

/// The note of a table's first section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    /// The spec, or the name that a rule file gives.
    pub game: String,
    /// A rule file, unless the name is a spec that says it all.
    pub rules: Option<String>,
    pub exact: bool,
    pub depth: Option<usize>,
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layout {
    /// A section of tiles for each ply.
    Dense(Split),
    /// A sorted list, with one position of each class under these symmetries.
    Listed(Symmetry),
}

/// The note of a table's last section.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ending {
    /// How many sections the file has.
    pub sections: usize,
    pub outcomes: ByOutcome<u128>,
}

/// The rule file that a table of `game` holds, and the game as a reader of that table will have it.
pub(crate) fn embedded(game: &AnyGame) -> (Option<String>, AnyGame) {
    if let Some(named) = AnyGame::from_spec(game.name()).ok().filter(|named| same_rules(named, game)) {
        return (None, named);
    }
    let rules = game.to_toml().expect("a game that no spec names came from a file");
    let read_back = AnyGame::from_toml(&rules).expect("a written rule file can be read");
    (Some(rules), read_back)
}

/// Whether two games have the same positions, with their cells in the same order, and the same values.
pub(crate) fn same_rules(first: &AnyGame, second: &AnyGame) -> bool {
    let sorted = |mut lists: Vec<Vec<usize>>| {
        lists.sort_unstable();
        lists
    };
    let facts = |game: &AnyGame| {
        let base = game.base().map(|base| (base.first_moves(), base.max_plies(), base.goal(), base.tie()));
        let lists = (Player::BOTH.map(|player| sorted(game.lines(player))), sorted(game.stacks().to_vec()));
        (game.description(), game.marks(), game.starter(), game.board(&game.start()), base, lists)
    };
    facts(first) == facts(second)
}
