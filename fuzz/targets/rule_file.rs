//! TOML rule files.
#![no_main]

use loshu_fuzz::{text, try_game};
use loshu_rules::AnyGame;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| try_game(AnyGame::from_toml(&text(bytes))));
