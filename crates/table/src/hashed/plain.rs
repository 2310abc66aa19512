//! Any game, through its plain rules.

use loshu_group::Permutation;
use loshu_rules::{AnyGame, AnyPosition, Error, Folding, Game, Outcome, Player, Position, Symmetry};

use super::{Space, Stop, WORTH_FOLDING, too_symmetric};
use crate::count::MAX_SYMMETRIES;

/// A key is the least image of a position.
pub(crate) struct Plain {
    pub game: AnyGame,
    pub symmetry: Symmetry,
    pub(super) group: Listed,
}

pub(super) enum Listed {
    Placement(Vec<Permutation>),
    Pieces(Folding),
}

impl Plain {
    /// The classes under `symmetry`.
    pub fn exactly(game: &AnyGame, symmetry: Symmetry) -> Result<Self, Error> {
        Self::within(game, symmetry, MAX_SYMMETRIES).ok_or_else(too_symmetric)
    }

    /// Classes under as much symmetry as saves work. Each is whole: all its positions can arise, or none.
    pub fn folded(game: &AnyGame) -> Self {
        let spaces = [Symmetry::Full, Symmetry::Board, Symmetry::None].into_iter();
        let mut spaces =
            spaces.filter_map(|symmetry| Self::within(game, game.handy_symmetry(symmetry), WORTH_FOLDING));
        spaces.find(|space| space.class_size(&space.start()) == Ok(1)).expect("the identity fixes the start")
    }

    fn within(game: &AnyGame, symmetry: Symmetry, limit: usize) -> Option<Self> {
        let group = match game {
            AnyGame::Pieces(pieces) => Listed::Pieces(Folding::exact(pieces, symmetry, limit)?),
            AnyGame::Placement(_) => {
                let group = Some(game.group(symmetry)).filter(|group| group.order() <= limit.into())?;
                Listed::Placement(group.elements().collect())
            }
        };
        Some(Self { game: game.clone(), symmetry, group })
    }

    pub fn key(&self, position: &AnyPosition) -> AnyPosition {
        match (&self.group, &self.game) {
            (Listed::Pieces(folding), AnyGame::Pieces(game)) => {
                AnyPosition::Pieces(folding.least(&game.seen_by_mover(position.as_pieces().clone())))
            }
            (Listed::Placement(symmetries), _) => {
                let images =
                    symmetries[1..].iter().map(|symmetry| position.as_placement().permuted(symmetry));
                let stones = |image: &Position| Player::BOTH.map(|player| image.stones(player));
                AnyPosition::Placement(
                    images.chain([*position.as_placement()]).min_by_key(stones).expect("there is one"),
                )
            }
            _ => unreachable!("the group is of the game's kind"),
        }
    }
}

impl Space for Plain {
    type Key = AnyPosition;

    fn start(&self) -> AnyPosition {
        self.key(&self.game.start())
    }

    fn children(&self, key: &AnyPosition, children: &mut Vec<AnyPosition>) {
        children
            .extend(self.game.moves(key).into_iter().map(|choice| self.key(&self.game.play(key, choice))));
    }

    fn outcome(&self, key: &AnyPosition) -> Option<Outcome> {
        self.game.outcome(key)
    }

    fn class_size(&self, key: &AnyPosition) -> Result<u128, Error> {
        match &self.group {
            Listed::Pieces(folding) => folding
                .class_size(key.as_pieces())
                .filter(|size| size >> 80 == 0)
                .ok_or_else(|| Stop::Overflow.into()),
            Listed::Placement(symmetries) => {
                let fixing = symmetries.iter().filter(|symmetry| key.permuted(symmetry) == *key);
                Ok((symmetries.len() / fixing.count()) as u128)
            }
        }
    }

    fn largest_class(&self) -> f64 {
        num_traits::ToPrimitive::to_f64(&self.game.group(self.symmetry).order()).unwrap_or(f64::INFINITY)
    }
}
