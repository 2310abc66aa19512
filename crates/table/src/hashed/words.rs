//! A placement game of up to 64 cells, with a position in two words.

use loshu_bits::Bits;
use loshu_rules::{AnyPosition, CellSet, Error, Outcome, PerPlayer, Placement, Player};

use super::plain::Listed;
use super::{Plain, Space};
use crate::dense::{AllCells, Rules, Stones, filled, toggled};
use crate::sums::Sums;

/// A key is the least image of the stones.
pub(crate) struct Words {
    rules: Rules,
    /// For each bit, its image under each symmetry, as a mask.
    images: Vec<Vec<u64>>,
}

impl Words {
    /// The same classes as `plain` has, if the game is small enough.
    pub fn new(plain: &Plain) -> Option<Self> {
        let (rules, Listed::Placement(symmetries)) = (Rules::new(plain.game.placement()?)?, &plain.group)
        else {
            return None;
        };
        let symmetries: Vec<_> = symmetries.iter().map(|symmetry| rules.on_bits(symmetry)).collect();
        let images = |bit| symmetries.iter().map(|symmetry| 1 << symmetry.image(bit)).collect();
        Some(Self { images: (0..rules.cell_count()).map(images).collect(), rules })
    }

    /// What makes a key's position in `game`, which is the one that these words are for.
    pub fn positions(&self, game: &Placement) -> impl Fn(&Stones) -> AnyPosition + Sync {
        let cells = Sums::new(&Vec::from_iter(self.rules.cells.iter().map(|&cell| AllCells::single(cell))));
        move |&stones| {
            let held = |player| CellSet::of_bits(cells.of(stones[player])) | game.starting_stones(player);
            let (ply, outcome) = (filled(stones).len() as usize, self.rules.outcome(stones));
            AnyPosition::Placement(game.reached(PerPlayer::from_fn(held), ply, outcome))
        }
    }

    /// Calls `look` with each player's stones under each symmetry.
    fn with_images<T>(&self, stones: Stones, look: impl FnOnce(PerPlayer<&[u64]>) -> T) -> T {
        let order = self.images[0].len();
        let images = PerPlayer::from_fn(|player| {
            let mut sums = smallvec::SmallVec::<[u64; 32]>::from_elem(0, order);
            for bit in stones[player].ones() {
                sums.iter_mut().zip(&self.images[bit]).for_each(|(sum, image)| *sum |= image);
            }
            sums
        });
        look(PerPlayer::from_fn(|player| &images[player][..]))
    }
}

impl Space for Words {
    type Key = Stones;

    fn start(&self) -> Stones {
        Stones::default()
    }

    fn children(&self, &stones: &Stones, children: &mut Vec<Stones>) {
        if self.outcome(&stones).is_some() {
            return;
        }
        let (mover, cells) =
            (self.rules.to_move(filled(stones).len() as usize), self.rules.moves(stones).ones());
        if self.images[0].len() == 1 {
            return children.extend(cells.map(|cell| toggled(stones, mover, cell)));
        }
        self.with_images(stones, |images| {
            children.extend(cells.map(|cell| {
                let images = images[mover].iter().zip(&self.images[cell]).zip(images[mover.opponent()]);
                let joined =
                    images.map(|((own, new), &other)| u128::from(own | new) << 64 | u128::from(other));
                let least = joined.min().expect("the identity is a symmetry");
                PerPlayer::from_fn(|player| if player == mover { least >> 64 } else { least } as u64)
            }));
        });
    }

    fn outcome(&self, &stones: &Stones) -> Option<Outcome> {
        self.rules.outcome(stones)
    }

    fn class_size(&self, &stones: &Stones) -> Result<u128, Error> {
        self.with_images(stones, |images| {
            let pairs = images[Player::X].iter().zip(images[Player::O]);
            let fixing = pairs.filter(|&(&x, &o)| (x, o) == (stones[Player::X], stones[Player::O]));
            Ok((images[Player::X].len() / fixing.count()) as u128)
        })
    }

    fn largest_class(&self) -> f64 {
        self.images[0].len() as f64
    }
}
