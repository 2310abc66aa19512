//! A node's moves: their keys, and a first guess at what each will cost.

use loshu_bits::Bits;
use loshu_rules::{Cell, Player};

use super::board::Board;
use super::node::Node;
use super::stance::Stance;
use super::table::Costs;

/// Up to this many marks, all images of a position have one key.
const FOLDED_MARKS: u32 = 8;

/// A move that has not been refuted.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: Cell,
    pub key: u64,
    /// For the player who moves next.
    pub costs: Costs,
    /// How many times over the cost of succeeding with this move is counted.
    pub toll: f32,
}

/// Room to work in.
#[derive(Default)]
pub struct Survey {
    /// For each cell, how much is at stake there, and how a move there changes the key.
    cells: Vec<(f32, u64)>,
    /// The key of the node's marks under each symmetry.
    images: Vec<u64>,
}

/// Whether the key of a node with `open` empty cells is the same for all of its images. Later in the game
/// images seldom meet, and it is better to forget the cells that no longer matter.
#[inline(always)]
pub fn is_folded<B>(board: &Board<B>, open: u32) -> bool {
    board.symmetries.len() > 1 && board.playable - open <= FOLDED_MARKS
}

/// The sum of 2^-n over the attacker's lines, where n cells of each are empty.
#[inline(always)]
pub fn potential<B: Bits>(node: &Node<B>) -> f32 {
    const UNIT: u32 = 16;
    let sum: u32 = node.lines[node.attacker].iter().map(|line| 1 << (UNIT - line.rest.len().min(UNIT))).sum();
    sum as f32 / (1 << UNIT) as f32
}

impl Survey {
    #[inline(always)]
    pub fn key<B: Bits>(&mut self, board: &Board<B>, node: &Node<B>) -> u64 {
        if !is_folded(board, node.open.len()) {
            return node.line_key().wrapping_add(node.role_key(node.mover));
        }
        self.fold(board, node);
        self.images.iter().copied().fold(u64::MAX, u64::min).wrapping_add(folded_role_key(node, node.mover))
    }

    #[inline(always)]
    fn fold<B: Bits>(&mut self, board: &Board<B>, node: &Node<B>) {
        self.images.clear();
        self.images.resize(board.symmetries.len(), 0);
        for player in Player::BOTH {
            for cell in node.marks[player].ones() {
                self.images
                    .iter_mut()
                    .zip(board.image_salts(player, cell))
                    .for_each(|(image, salt)| *image ^= salt);
            }
        }
    }

    /// Lists the moves on `cells`, the most promising first.
    #[inline(always)]
    pub fn children<B: Bits>(
        &mut self,
        board: &Board<B>,
        node: &Node<B>,
        cells: B,
        children: &mut Vec<Child>,
    ) {
        let (mover, other) = (node.mover, node.mover.opponent());
        let stance = Stance::of(node);
        self.cells.clear();
        self.cells.resize(board.cells, (0.0, 0));
        for line in &node.lines[mover] {
            let (weight, salt) = (
                stance.own[line.rest.len().min(15) as usize],
                board.sides[mover].salts[usize::from(line.index)],
            );
            for cell in (line.rest & cells).ones() {
                let (stake, change) = &mut self.cells[cell];
                (*stake, *change) =
                    (*stake + weight, change.wrapping_add(salt.wrapping_mul(board.cell_salts[cell])));
            }
        }
        for line in &node.lines[other] {
            let weight = stance.other[line.rest.len().min(15) as usize];
            for cell in (line.rest & cells).ones() {
                let (stake, change) = &mut self.cells[cell];
                (*stake, *change) = (*stake + weight, change.wrapping_sub(line.hash));
            }
        }

        let folds = is_folded(board, node.open.len() - 1);
        if folds {
            self.fold(board, node);
        }
        let base = node.line_key().wrapping_add(node.role_key(other));
        let most = cells.ones().map(|cell| self.cells[cell].0).fold(f32::MIN_POSITIVE, f32::max);
        let potential = potential(node).max(0.25);
        let (hold, attack) = (potential.powf(stance.strain), potential.powf(-stance.promise));
        let (mine, theirs) = if mover == node.attacker { (attack, hold) } else { (hold, attack) };
        let (mine, theirs) = (mine * stance.success, theirs * stance.failure);
        let forcing = node.lines[mover]
            .iter()
            .filter(|line| line.rest.len() == 2)
            .fold(B::EMPTY, |cells, line| cells | line.rest);
        children.clear();
        for cell in cells.ones() {
            let (stake, change) = self.cells[cell];
            let key = match folds {
                true => {
                    let images = self
                        .images
                        .iter()
                        .zip(board.image_salts(mover, cell))
                        .map(|(image, salt)| image ^ salt);
                    images.fold(u64::MAX, u64::min).wrapping_add(folded_role_key(node, other))
                }
                false => base.wrapping_add(change),
            };
            let lag = 1.0 - stake / most;
            let costs = Costs {
                success: theirs / growth(stance.ease * lag),
                failure: mine * growth(stance.doubt * lag),
            };
            let toll =
                growth(stance.toll * lag) * if forcing.contains(cell) { stance.threat_toll } else { 1.0 };
            children.push(Child { cell, key, costs, toll: if cells.rest().is_empty() { 1.0 } else { toll } });
        }
    }
}

/// About e^x, for x of 0 and up.
#[inline(always)]
fn growth(x: f32) -> f32 {
    (1.0 + x / 16.0).powi(16)
}

/// Marks do not tell whether the defender's lines count.
#[inline(always)]
fn folded_role_key<B: Bits>(node: &Node<B>, mover: Player) -> u64 {
    node.role_key(mover).wrapping_add(if node.is_pure() { 1 } else { 2 })
}
