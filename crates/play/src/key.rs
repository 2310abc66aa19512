//! Short, exact names for positions and for their classes under symmetry.

use loshu_limits::Watch;
use loshu_rules::{AnyGame, AnyPosition, Error, Folding, Game, Marks, Move, Position, Symmetry};
use smallvec::{SmallVec, smallvec};

use crate::{Recall, Seat};

/// Each symmetry costs a little at every position.
const MAX_SYMMETRIES: usize = 192;
/// Enough for every relabelling of seven points.
const MAX_EXACT_SYMMETRIES: usize = 5040;

/// A whole position, packed. Two positions with the same key play alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(SmallVec<[u64; 2]>);

impl Key {
    fn word(word: u64) -> Self {
        Self(SmallVec::from_buf_and_len([word, 0], 1))
    }

    /// The key of the same position when it matters that `choice` led to it.
    pub(crate) fn after(mut self, choice: Move) -> Self {
        self.0.push(match choice {
            Move::Place(cell) | Move::Wild(cell, _) => cell as u64,
            Move::Slide(from, to) => (from as u64) << 32 | to as u64 | 1 << 63,
            Move::L(cells, shift) => u64::from(cells) << 16 | shift.map_or(0, u16::from_le_bytes) as u64,
        });
        self
    }

    /// How many bytes it owns beyond its own size.
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.0.spilled() { 8 * self.0.capacity() + 16 } else { 0 }
    }
}

/// Gives one key to all images of a position.
#[derive(Clone, Debug)]
pub struct Keys {
    game: AnyGame,
    symmetry: Symmetry,
    order: usize,
    /// Whether the symmetries in use are all of their group.
    is_group: bool,
    images: Images,
}

#[derive(Clone, Debug)]
enum Images {
    /// Where each symmetry in use sends each cell.
    Placement(Vec<Vec<u16>>),
    /// The same, if a key is one word: for each cell, the bit of X's mark on each of its images.
    OneWord(Vec<Vec<u64>>),
    /// Piece games have more in common than a relabelling of cells.
    Pieces(Folding),
}

impl Keys {
    /// The keys of `game` under `symmetry`. Of a group that is large, or slow to find, only a part is used, and a
    /// class may then have several keys.
    pub fn new(game: &AnyGame, symmetry: Symmetry) -> Self {
        Self::with_limit(game, symmetry, MAX_SYMMETRIES)
    }

    /// Keys of which each class has exactly one: under `symmetry`, or under less if that group is too large.
    pub fn exact(game: &AnyGame, symmetry: Symmetry, watch: &Watch) -> Result<Self, Error> {
        game.await_group(symmetry, watch)?;
        // Separate boards are folded one at a time, however large their group is.
        let fits = |&symmetry: &Symmetry| {
            game.marks() == Marks::Crosses || game.group(symmetry).order() <= MAX_EXACT_SYMMETRIES.into()
        };
        let wanted =
            [Symmetry::Full, Symmetry::Board].into_iter().skip_while(|&larger| larger != symmetry).find(fits);
        Ok(Self::with_limit(game, wanted.unwrap_or(Symmetry::None), MAX_EXACT_SYMMETRIES))
    }

    /// The keys under at most `limit` of the symmetries.
    pub fn with_limit(game: &AnyGame, symmetry: Symmetry, limit: usize) -> Self {
        let symmetry = game.handy_symmetry(symmetry);
        let group = game.group(symmetry);
        let (order, images) = match game {
            AnyGame::Placement(_) if game.cell_count() <= 32 => {
                let maps = group.elements_up_to(limit);
                let bits = |cell| maps.iter().map(|map| 1 << (2 * map.image(cell))).collect();
                (maps.len(), Images::OneWord((0..game.cell_count()).map(bits).collect()))
            }
            AnyGame::Placement(_) => {
                let images =
                    Vec::from_iter(group.elements_up_to(limit).iter().map(|map| map.images().to_vec()));
                (images.len(), Images::Placement(images))
            }
            AnyGame::Pieces(game) => {
                let order = usize::try_from(group.order()).unwrap_or(limit).min(limit);
                (order, Images::Pieces(Folding::new(game, symmetry, limit)))
            }
        };
        Self { game: game.clone(), symmetry, order, is_group: group.order() == order.into(), images }
    }

    /// How many symmetries are in use; for a piece game, about how many.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The symmetry that is folded.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// What a player recalls if it goes by [`Keys::exact`] alone.
    pub fn recall(&self) -> Recall {
        let (game, order) = (&self.game, |symmetry| self.game.group(symmetry).order());
        let is_known = game.handy_symmetry(Symmetry::Full) == Symmetry::Full;
        if is_known && order(self.symmetry) == order(Symmetry::Full) {
            Recall::Class
        } else {
            Recall::Position
        }
    }

    /// How many positions have the key of `position`, where that is quick to tell.
    pub(crate) fn class_size(&self, position: &AnyPosition) -> Option<u64> {
        let size = match &self.images {
            Images::OneWord(bits) => with_images(position.as_placement(), bits, |images| {
                Some((self.order / images.iter().filter(|&&image| image == images[0]).count()) as u64)
            }),
            Images::Placement(_) => None,
            Images::Pieces(folding) => {
                folding.class_size(&folding.least(position.as_pieces())).and_then(|size| size.try_into().ok())
            }
        };
        size.filter(|_| self.is_group)
    }

    /// The key of `position`.
    pub fn of(&self, position: &AnyPosition) -> Key {
        match &self.images {
            Images::OneWord(bits) => with_images(position.as_placement(), bits, |images| {
                Key::word(images.iter().copied().fold(u64::MAX, u64::min))
            }),
            Images::Placement(images) => least_key(position.as_placement(), images),
            Images::Pieces(folding) => {
                let least = folding.least(position.as_pieces());
                let pack = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
                let (words, rest) = least.board().bytes().as_chunks::<8>();
                // Only where play loops does the board not tell whose turn it is.
                let turn = u64::from(self.game.loops()) * self.game.to_move(position) as u64;
                Key(words.iter().map(|bytes| pack(bytes)).chain([pack(rest) << 1 | turn]).collect())
            }
        }
    }

    /// Adds the key after each of some legal `moves` to `keys`.
    pub fn after(&self, position: &AnyPosition, moves: impl IntoIterator<Item = Move>, keys: &mut Vec<Key>) {
        let Images::OneWord(bits) = &self.images else {
            return keys.extend(moves.into_iter().map(|choice| self.of(&self.game.play(position, choice))));
        };
        let seat = self.game.to_move(position) as u32;
        with_images(position.as_placement(), bits, |images| {
            keys.extend(moves.into_iter().filter_map(Move::cell).map(|cell| {
                let children = images.iter().zip(&bits[cell]).map(|(image, bit)| image | bit << seat);
                Key::word(children.fold(u64::MAX, u64::min))
            }))
        })
    }
}

/// Shows `look` a position under each symmetry, as one word each.
fn with_images<T>(position: &Position, bits: &[Vec<u64>], look: impl FnOnce(&[u64]) -> T) -> T {
    let mut images: SmallVec<[u64; 32]> = smallvec![0; bits[0].len()];
    let words = images.as_mut_slice();
    for seat in Seat::BOTH {
        for cell in position.stones(seat).iter() {
            words.iter_mut().zip(&bits[cell]).for_each(|(word, bit)| *word |= bit << seat as u32);
        }
    }
    look(words)
}

/// The least of a position's images, at two bits to a cell.
fn least_key(position: &Position, images: &[Vec<u16>]) -> Key {
    let mut stones = SmallVec::<[(u16, u16); 64]>::new();
    for seat in Seat::BOTH {
        stones.extend(position.stones(seat).iter().map(|cell| (cell as u16, seat as u16)));
    }
    let key = |image: &Vec<u16>| {
        let mut words: SmallVec<[u64; 2]> = smallvec![0; image.len().div_ceil(32)];
        let bits = words.as_mut_slice();
        for &(cell, seat) in &stones {
            let bit = usize::from(2 * image[usize::from(cell)] + seat);
            bits[bit / 64] |= 1 << (bit % 64);
        }
        Key(words)
    };
    images.iter().map(key).min().expect("a group has an identity")
}
