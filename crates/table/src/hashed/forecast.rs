//! A guess at a game's size from a few random games, so that a hopeless count is refused at once.

use fastrand::Rng;
use loshu_rules::{AnyGame, Game, Marks};

use crate::dense::balanced_boards;

const GAMES: usize = 64;
/// A game that goes on so long with a choice at each move is far too large already.
const MAX_PLIES: usize = 64;

/// About how many positions the widest ply up to `depth` has. It errs on the low side.
pub(super) fn widest_ply(game: &AnyGame, depth: Option<usize>) -> f64 {
    let depth = depth.unwrap_or(MAX_PLIES).min(MAX_PLIES);
    let (mut rng, mut nodes, mut survivors) = (Rng::with_seed(1), vec![0.0; depth + 1], vec![0.0; depth + 1]);
    for _ in 0..GAMES {
        // Knuth's estimate: the product of the numbers of moves along one game, averaged over games.
        let (mut position, mut width) = (game.start(), 1.0 / GAMES as f64);
        let marks = |position: &_| game.board(position).iter().flatten().count();
        for ply in 1..=depth {
            let (moves, before) = (game.moves(&position), marks(&position));
            let Some(&choice) = rng.choice(&moves) else { break };
            position = game.play(&position, choice);
            if marks(&position) == before {
                break;
            }
            width *= moves.len() as f64 / last_moves(game.marks(), ply) as f64;
            nodes[ply] += width;
            survivors[ply] += 1.0 / GAMES as f64;
        }
    }
    // Under gravity few orders of play are legal, so Knuth's figure is far too low. Most boards can arise,
    // unless there are very few stacks.
    if let Some(game) = game.placement().filter(|game| game.stacks().len() > 3) {
        let boards = balanced_boards(game, depth).into_iter().zip(survivors);
        nodes.extend(boards.map(|(boards, share)| boards * share / 8.0));
    }
    nodes.into_iter().fold(1.0, f64::max)
}

/// At most how many of the marks on a board of `ply` may have come last.
fn last_moves(marks: Marks, ply: usize) -> usize {
    match marks {
        Marks::Vanishing => 1,
        _ if marks.are_shared() => ply,
        _ => ply.div_ceil(2),
    }
}
