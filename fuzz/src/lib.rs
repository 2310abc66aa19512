//! What the fuzz targets share. Each gives its bytes to one reader, and then uses whatever was accepted.

pub mod container;

use std::io::Cursor;
use std::sync::LazyLock;

use loshu_answers::{Batch, BatchFormat, BatchItem, Study};
use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Board, Error, Game, Input, Notation, Player, Reading, Setup};

/// A game for each way in which moves and boards are written.
pub static GAMES: LazyLock<Vec<AnyGame>> = LazyLock::new(|| {
    let specs = "tictactoe connect4 mnk:12,2,3+gravity cube:3,3 cube:3,3+gravity cube:2,4 fifteen sim \
        tictactoe+wild mnk:3,2,3+gravity+wild tictactoe+last:3 notakto:2 treblecross:7 lgame morris \
        tictactoe+most-lines tictactoe+maker-breaker mnk:28,1,3 mnk:1,1,1";
    let files = [
        "board = '..#/.X./#O.'\nmodifiers = ['gravity']\nlines.in_a_row = 3",
        "cells = ['red', 'x', '1', 'é']\nfirst = 'O'\nmax_plies = 3\nlines.sets = [['red', 'x']]",
    ];
    let games = specs.split(' ').map(AnyGame::from_spec).chain(files.map(AnyGame::from_toml));
    games.map(Result::unwrap).collect()
});

/// Little enough that an allocation past the fuzzer's limit is one that ignored this.
pub fn resources() -> Resources {
    Resources { threads: Some(1), memory: Some(64 << 20), ..Resources::default() }
}

/// The game and the setup that the first two bytes pick, and the other bytes. `a0` is plain tic-tac-toe.
pub fn staged(bytes: &[u8]) -> Option<(&'static AnyGame, Setup, &[u8])> {
    let ([game, setup], rest) = bytes.split_first_chunk()?;
    let (game, setup) = (usize::from(game.wrapping_sub(b'a')), usize::from(setup.wrapping_sub(b'0')));
    let mark = |digit: usize| [None, Some(Player::X), Some(Player::O)][digit % 3];
    let notation = (setup % 7).checked_sub(1).map(|index| Notation::ALL[index]);
    let setup = Setup { notation, first: mark(setup / 7), to_move: mark(setup / 21) };
    Some((&GAMES[game % GAMES.len()], setup, rest))
}

/// The bytes as a file.
pub fn input(bytes: &[u8]) -> Input {
    Input::new("input", Cursor::new(bytes.to_vec()))
}

/// The text of a file that has these bytes.
pub fn text(bytes: &[u8]) -> String {
    input(bytes).whole(1).unwrap()
}

/// What was accepted. An error must be safe to print on a terminal.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    let is_safe = |error: &Error| !error.to_string().contains(|c: char| c.is_control() && c != '\n');
    result.inspect_err(|error| assert!(is_safe(error), "{error:?}")).ok()
}

/// The first positions of one game from `start`, which is the same for the same `seed`.
pub fn playout(game: &AnyGame, start: AnyPosition, seed: usize) -> impl Iterator<Item = AnyPosition> {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let next = move |position: &AnyPosition| {
        let choice = rng.choice(game.moves(position));
        assert_eq!(choice.is_none(), game.outcome(position).is_some());
        Some(game.play(position, choice?))
    };
    std::iter::successors(Some(start), next).take(12)
}

/// A game that was accepted can be played, and its boards and rules read back as they are written.
pub fn try_game(game: Result<AnyGame, Error>) {
    let Some(game) = accepted(game) else { return };
    let board = game.board(&playout(&game, game.start(), game.description().len()).last().unwrap());
    assert_eq!(Board::parse(&game, &board.written(game.layout())), Ok(board));
    let lines = |game: &AnyGame| Player::BOTH.map(|player| game.lines(player).len());
    if game.base().is_some_and(|base| Player::BOTH.iter().all(|&player| base.lines(player).len() < 200))
        && let Some(rules) = accepted(game.to_toml())
    {
        let again = AnyGame::from_toml(&rules).unwrap();
        assert_eq!((again.board(&again.start()), lines(&again)), (game.board(&game.start()), lines(&game)));
    }
}

/// A position that was accepted can be played on from.
pub fn try_reading(game: &AnyGame, reading: Result<Reading, Error>) {
    if let Some(situation) = accepted(reading.and_then(Reading::situation)) {
        playout(game, situation.position, 0).take(3).for_each(drop);
    }
}

/// Reads each position of a batch, whose game and setup are [`staged`].
pub fn try_batch(bytes: &[u8], format: BatchFormat) {
    let Some((game, setup, rest)) = staged(bytes) else { return };
    let Some(study) = accepted(Study::new(game, &setup, resources())) else { return };
    let (batch, mut lines) = (Batch::new(input(rest), format), Vec::new());
    let line = |item: &BatchItem| {
        try_reading(game, item.reading(&study));
        item.line
    };
    accepted(batch.answer(&study, &Watch::default(), line, &mut lines));
    assert!(lines.is_sorted_by(|a, b| a < b), "{lines:?}");
}
