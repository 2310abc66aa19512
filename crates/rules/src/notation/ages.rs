//! The ages of marks that vanish. On a board each is written after its mark: `X1` goes next, then `X2`.

use crate::{AnyGame, Board, Error, Piece, Player};

/// `text` without its ages, and the ages in order.
pub(super) fn split_off(text: &str) -> (String, Vec<u8>) {
    let (mut plain, mut ages) = (String::new(), Vec::new());
    let mut rest = text;
    while let Some(at) = rest.find(['X', 'x', 'O', 'o']) {
        let (before, after) = rest.split_at(at + 1);
        let digits = after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let age = after[..digits]
            .parse::<u8>()
            .ok()
            .filter(|&age| (1..=Piece::MAX_AGE).contains(&usize::from(age)));
        plain += before;
        ages.extend(age);
        rest = if age.is_some() { &after[digits..] } else { after };
    }
    (plain + rest, ages)
}

/// Gives the marks on `board` their `ages`, in reading order. A player's only mark needs none.
pub(super) fn attach(game: &AnyGame, mut board: Board, ages: &[u8]) -> Result<Board, Error> {
    let marked: Vec<_> =
        board.iter().enumerate().filter_map(|(cell, piece)| Some((cell, piece?.mark()?))).collect();
    let is_plain = ages.is_empty() && Player::BOTH.iter().all(|&mark| board.cells_of(mark).count() <= 1);
    if !is_plain && ages.len() != marked.len() {
        let help = "number each player's marks from the oldest, as in X1.O2/.X2./O1.., or give the moves";
        return Err(Error::new(format!("in {} the order of the marks matters", game.name())).help(help));
    }
    for (index, (cell, mark)) in marked.into_iter().enumerate() {
        board.set(cell, Some(Piece::Aged(mark, ages.get(index).copied().unwrap_or(1))));
    }
    Ok(board)
}
