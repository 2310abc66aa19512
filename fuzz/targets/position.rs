//! Move lists and boards. In the input, `@` ends a board and starts the moves that are played from it.
#![no_main]

use loshu_fuzz::{accepted, staged, try_reading};
use loshu_rules::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((game, setup, rest)) = staged(bytes) else { return };
    let Some(reader) = accepted(Reader::new(game, &setup)) else { return };
    let text = String::from_utf8_lossy(rest);
    let (board, moves) = text.split_once('@').map_or((None, &*text), |(board, moves)| (Some(board), moves));
    try_reading(game, reader.read(board, moves));
});
