//! Sprague-Grundy values. A sum of heaps is lost for the mover exactly when their nimbers XOR to 0.

use loshu_rules::PieceGame;

/// The nimber of each heap that fits on the board: the least number that no move leads to.
pub(super) fn of_heaps(game: &PieceGame) -> Vec<usize> {
    let cells = game.cell_names().len();
    // For each nimber, the last heap that had a move to it.
    let mut reached_from = vec![usize::MAX; 2 * (cells + 1).next_power_of_two()];
    let mut nimbers: Vec<usize> = Vec::with_capacity(cells + 1);
    for heap in 0..=cells {
        for [left, right] in game.heap_options(heap) {
            reached_from[nimbers[left] ^ nimbers[right]] = heap;
        }
        nimbers.push(reached_from.iter().take_while(|&&from| from == heap).count());
    }
    nimbers
}
