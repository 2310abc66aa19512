//! Picks one position from each class, and says which symmetry leads there.

use loshu_group::Permutation;
use loshu_rules::{AnyGame, AnyPosition, Symmetry};

/// Each symmetry costs a little at every position. A larger group is used in part.
const MAX_SYMMETRIES: usize = 4096;

/// Symmetries of one game, the identity first.
pub(crate) struct Folder {
    pub symmetries: Vec<Permutation>,
    inverses: Vec<Permutation>,
}

impl Folder {
    pub fn new(game: &AnyGame) -> Self {
        let symmetries = game.group(game.handy_symmetry(Symmetry::Full)).elements_up_to(MAX_SYMMETRIES);
        Self { inverses: symmetries.iter().map(Permutation::inverse).collect(), symmetries }
    }

    /// The image of `position` whose board has the least bytes, and the place of a symmetry that gives it.
    pub fn fold(&self, game: &AnyGame, position: &AnyPosition) -> (AnyPosition, usize) {
        let board = game.board(position);
        let bytes = board.bytes();
        let image = |index: usize| self.inverses[index].images().iter().map(|&from| bytes[usize::from(from)]);
        match (0..self.symmetries.len()).min_by(|&a, &b| image(a).cmp(image(b))) {
            Some(least @ 1..) => (position.permuted(&self.symmetries[least]), least),
            _ => (position.clone(), 0),
        }
    }
}
