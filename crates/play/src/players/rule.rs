//! The rules of thumb, their names, and the games in which each has a meaning.

use loshu_rules::{AnyGame, Marks};

use super::landmarks::Landmarks;

/// A rule of thumb. It offers some moves, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A move that wins at once.
    Win,
    /// A cell on which the opponent could complete a line. Where marks are shared or move, the same as `Safe`.
    Block,
    /// A move that makes two threats, which no one move stops.
    Fork,
    /// If the opponent could fork: a move that leaves no fork, or forces a reply that is not one.
    BlockFork,
    /// The middle of the board; under gravity, the middle column.
    Center,
    /// A corner opposite one that the opponent holds.
    OppositeCorner,
    /// A corner.
    Corner,
    /// A cell on the border that is not a corner.
    Side,
    /// A cell on the most lines still open to the player or, if the player has no lines, to the opponent.
    MostLines,
    /// A cell on the fewest such lines.
    FewestLines,
    /// A move that threatens to complete a line.
    Threat,
    /// If some move loses at once or lets the opponent win at once: one that does not.
    Safe,
    /// The cell that a half turn keeps in place; failing that, the half-turn image of the last move.
    Mirror,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 13] = [
        Self::Win,
        Self::Block,
        Self::Fork,
        Self::BlockFork,
        Self::Center,
        Self::OppositeCorner,
        Self::Corner,
        Self::Side,
        Self::MostLines,
        Self::FewestLines,
        Self::Threat,
        Self::Safe,
        Self::Mirror,
    ];

    /// What a list calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Block => "block",
            Self::Fork => "fork",
            Self::BlockFork => "block-fork",
            Self::Center => "center",
            Self::OppositeCorner => "opposite-corner",
            Self::Corner => "corner",
            Self::Side => "side",
            Self::MostLines => "most-lines",
            Self::FewestLines => "fewest-lines",
            Self::Threat => "threat",
            Self::Safe => "safe",
            Self::Mirror => "mirror",
        }
    }

    /// The rule of that name, in either spelling of "centre".
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace('_', "-").replace("centre", "center");
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }

    /// The rules that have a meaning in `game`.
    pub fn all_for(game: &AnyGame) -> Vec<Self> {
        let landmarks = Landmarks::new(game);
        Self::ALL.into_iter().filter(|rule| rule.objection(game, &landmarks).is_none()).collect()
    }

    /// Why the rule has no meaning in `game`.
    pub(super) fn objection(self, game: &AnyGame, landmarks: &Landmarks) -> Option<&'static str> {
        let goal = game.placement().map(|rules| rules.goal());
        let is_about_threats = matches!(self, Self::Block | Self::Fork | Self::BlockFork | Self::Threat);
        match self {
            _ if is_about_threats && goal.is_some_and(|goal| !goal.lines_help()) => {
                Some("a line counts against its owner")
            }
            Self::Fork | Self::BlockFork | Self::Threat | Self::MostLines | Self::FewestLines
                if goal.is_none() =>
            {
                Some("its marks are shared, move or vanish")
            }
            Self::Center | Self::Corner | Self::OppositeCorner | Self::Side if game.marks() == Marks::Ls => {
                Some("a move covers several cells")
            }
            Self::OppositeCorner if game.marks().are_shared() => Some("its marks have no owners"),
            Self::Center if landmarks.center.is_empty() => Some("its board has no centre"),
            Self::Corner | Self::OppositeCorner if landmarks.corners.is_empty() => {
                Some("its board has no corners")
            }
            Self::Side if landmarks.sides.is_empty() => Some("its board has no sides"),
            Self::Mirror if landmarks.opposites.is_empty() => Some("its board has no half turn"),
            _ => None,
        }
    }
}
