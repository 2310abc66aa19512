//! Picks one position from each class under a piece game's symmetries.

use loshu_group::Group;

use super::{PieceGame, PiecePosition};
use crate::{AnyGame, Board, Symmetry};

/// Maps all images of a position to the same one.
#[derive(Clone, Debug)]
pub struct Folding {
    /// The symmetries of one part, or of the whole board if it has no parts.
    symmetries: Vec<Vec<u16>>,
}

impl Folding {
    /// If the group has over `limit` elements, only that many may be used, and a class may then have
    /// several representatives.
    pub fn new(game: &PieceGame, symmetry: Symmetry, limit: usize) -> Self {
        Self::of(&listed_group(game, AnyGame::Pieces(game.clone()).handy_symmetry(symmetry)), limit)
    }

    /// A folding with one representative for each class, unless that takes over `limit` symmetries.
    pub fn exact(game: &PieceGame, symmetry: Symmetry, limit: usize) -> Option<Self> {
        let group = listed_group(game, symmetry);
        (group.order() <= limit.into()).then(|| Self::of(&group, limit))
    }

    fn of(group: &Group, limit: usize) -> Self {
        let elements = group.elements_up_to(limit);
        Self { symmetries: elements.iter().map(|element| element.inverse().images().to_vec()).collect() }
    }

    /// How many positions fold onto `least`, which must be a result of [`Folding::least`]. `None` if that
    /// overflows.
    pub fn class_size(&self, least: &PiecePosition) -> Option<u128> {
        let parts: Vec<&[u8]> = least.board.bytes().chunks(self.symmetries[0].len()).collect();
        let (mut size, mut alike) = (1u128, 0);
        for (index, &part) in parts.iter().enumerate() {
            let fixes = |images: &&Vec<u16>| images.iter().map(|&from| &part[usize::from(from)]).eq(part);
            let turns = self.symmetries.len() / self.symmetries.iter().filter(fixes).count();
            // The orders of the parts are a multinomial, built up one factor at a time.
            alike = if index > 0 && parts[index - 1] == part { alike + 1 } else { 1 };
            size = size.checked_mul((turns * (index + 1)) as u128)? / alike;
        }
        Some(size)
    }

    /// The image of `position` whose board has the least bytes.
    pub fn least(&self, position: &PiecePosition) -> PiecePosition {
        let (bytes, size) = (position.board.bytes(), self.symmetries[0].len());
        let board = if bytes.len() == size {
            self.least_part(bytes)
        } else {
            let mut parts: Vec<Board> = bytes.chunks(size).map(|part| self.least_part(part)).collect();
            parts.sort_unstable();
            Board::from_bytes(parts.iter().flat_map(Board::bytes).copied())
        };
        PiecePosition { board, ..*position }
    }

    fn least_part(&self, bytes: &[u8]) -> Board {
        let image = |index: usize| self.symmetries[index].iter().map(|&from| bytes[usize::from(from)]);
        Board::from_bytes(image(
            (0..self.symmetries.len()).min_by(|&a, &b| image(a).cmp(image(b))).unwrap_or(0),
        ))
    }
}

/// Separate boards turn independently and trade places: far too many symmetries to list. So for those it is
/// the group of one board.
fn listed_group(game: &PieceGame, symmetry: Symmetry) -> Group {
    let part = game.rules.part().filter(|_| symmetry != Symmetry::None).map(|part| part.full_group());
    part.unwrap_or_else(|| AnyGame::Pieces(game.clone()).group(symmetry))
}
