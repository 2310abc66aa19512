//! The dense engine: one bit for each board of a placement game, 512 boards to an instruction.
//!
//! The cells are [split](split) into two [halves](half), so a board is a pair of half-boards, and a ply is a
//! few bit matrices: one *block* for each number of X and O in the row half. A block is stored as *strips*
//! of 512 columns, one vector to a row. A *plane* holds one fact about every board of a ply.
//!
//! ```text
//!             strip 0   strip 1          A move in the row half ORs whole vectors.
//!           +---------+---------+        For a move in the column half, a band of rows is transposed first.
//!   tile 0  | 512 bits| 512 bits|
//!           |   ...   |   ...   |        Up to 8 symmetries are folded: only one row of each class is kept,
//!   tile 1  |   ...   |   ...   |        and a column's images are neighbouring bits, so that a symmetry
//!           +---------+---------+        only rearranges the bits of each byte.
//! ```

mod arena;
mod build;
mod burnside;
mod census;
mod claims;
mod forecast;
mod half;
mod index;
mod judge;
mod kernels;
mod lines;
mod lookup;
mod packing;
mod rules;
mod split;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod values;

use loshu_rules::Placement;

pub(crate) use burnside::Burnside;
use forecast::Forecast;
pub(crate) use forecast::balanced_boards;
pub(crate) use lookup::Lookup;
pub(crate) use rules::{AllCells, Rules, Stones, filled, toggled};
pub(crate) use split::Split;

/// How a game would be laid out, and what that would cost.
pub(crate) struct Plan {
    pub rules: Rules,
    pub split: Split,
    pub forecast: Forecast,
}

impl Plan {
    /// The best plan for the plies up to `depth`, unless the game has too many cells or none to play on.
    pub fn new(game: &Placement, depth: Option<usize>) -> Option<Self> {
        let mut rules = Rules::new(game)?;
        rules.depth = rules.depth.min(depth.unwrap_or(usize::MAX));
        let split = Split::choose(&rules, &game.handy_group())?;
        Some(Self::with(rules, split))
    }

    /// Whether it is quicker than listing the positions of `game`.
    pub fn beats_hashing(&self, game: &Placement) -> bool {
        /// About how many nanoseconds the hashed engine spends for each board with balanced marks.
        const HASHED_COST: f64 = 30.0;
        self.forecast.cost() < HASHED_COST * balanced_boards(game, self.rules.depth).iter().sum::<f64>()
    }

    /// The split must [suit](Split::suits) the rules.
    pub fn with(rules: Rules, split: Split) -> Self {
        Self { forecast: Forecast::new(&rules, &split), rules, split }
    }
}
