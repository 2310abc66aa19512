//! Picks one position from each class under a piece game's symmetries.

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
        // Separate boards turn independently and trade places: far too many symmetries to list.
        let part = game.rules.part().filter(|_| symmetry != Symmetry::None).map(|part| part.full_group());
        let elements =
            part.unwrap_or_else(|| AnyGame::Pieces(game.clone()).group(symmetry)).elements_up_to(limit);
        Self { symmetries: elements.iter().map(|element| element.inverse().images().to_vec()).collect() }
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
