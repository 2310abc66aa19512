//! The keys under which the table holds a node and its children.

use loshu_bits::Bits;
use loshu_rules::{Cell, Player};

use super::board::Board;
use super::node::Node;

/// Up to this many marks, all images of a position have one key.
const FOLDED_MARKS: u32 = 8;

/// Whether the key of a node with `open` empty cells is the same for all of its images. Later in the game
/// images seldom meet, and it is better to forget the cells that no longer matter.
#[inline(always)]
pub fn is_folded<B>(board: &Board<B>, open: u32) -> bool {
    board.symmetries.len() > 1 && board.playable - open <= FOLDED_MARKS
}

/// Room to work in. A key is made either from the marks, or from what remains of the lines.
#[derive(Default)]
pub struct Keys {
    /// The key of the marks under each symmetry that counts. Empty if keys are made from the lines.
    images: Vec<u64>,
    /// What each key has in it.
    base: u64,
    /// For each cell, how a move there changes the key of the lines.
    changes: Vec<u64>,
}

impl Keys {
    #[inline(always)]
    pub fn of<B: Bits>(&mut self, node: &Node<B>) -> u64 {
        self.begin(node, node.open.len(), node.mover);
        self.base.wrapping_add(self.images.iter().copied().min().unwrap_or(0))
    }

    /// Readies [`Keys::after`] for the moves on `cells`.
    #[inline(always)]
    pub fn prepare<B: Bits>(&mut self, node: &Node<B>, cells: B) {
        let (board, mover) = (node.board, node.mover);
        self.begin(node, node.open.len() - 1, mover.opponent());
        if !self.images.is_empty() {
            return;
        }
        self.changes.clear();
        self.changes.resize(board.cells, 0);
        let mut add = |cell: Cell, change: u64| self.changes[cell] = self.changes[cell].wrapping_add(change);
        for line in &node.lines[mover] {
            let salt = board.sides[mover].salts[usize::from(line.index)];
            (line.rest & cells).ones().for_each(|cell| add(cell, salt.wrapping_mul(board.cell_salts[cell])));
        }
        for line in &node.lines[mover.opponent()] {
            (line.rest & cells).ones().for_each(|cell| add(cell, line.hash.wrapping_neg()));
        }
    }

    /// The key after the move on `cell`.
    #[inline(always)]
    pub fn after<B: Bits>(&self, node: &Node<B>, cell: Cell) -> u64 {
        let salts = node.board.image_salts(node.mover, cell);
        let marks = self.images.iter().zip(salts).map(|(image, salt)| image ^ salt).min();
        self.base.wrapping_add(marks.unwrap_or_else(|| self.changes[cell]))
    }

    /// Sums up `node`, for the key of a node with `open` empty cells and `mover` to move.
    #[inline(always)]
    fn begin<B: Bits>(&mut self, node: &Node<B>, open: u32, mover: Player) {
        let board = node.board;
        let images =
            if is_folded(board, open) { board.symmetries.len() } else { usize::from(node.has_sleepers()) };
        self.images.clear();
        self.images.resize(images, 0);
        // Marks do not tell whether the defender's lines count.
        let kind = if images == 0 { 0 } else { 1 + u64::from(node.is_pure()) };
        self.base =
            (1 + 4 * kind + 2 * node.attacker as u64 + mover as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for player in Player::BOTH {
            if images == 0 {
                self.base =
                    node.lines[player].iter().map(|line| line.hash).fold(self.base, u64::wrapping_add);
                continue;
            }
            for cell in node.marks[player].ones() {
                let salts = board.image_salts(player, cell);
                self.images.iter_mut().zip(salts).for_each(|(image, salt)| *image ^= salt);
            }
        }
    }
}
