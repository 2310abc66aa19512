//! Specs of games, and the generators of `group:N`.
#![no_main]

use loshu_group::Permutation;
use loshu_rules::AnyGame;

libfuzzer_sys::fuzz_target!(|text: &str| {
    loshu_fuzz::try_game(AnyGame::from_spec(text));
    for generator in Permutation::parse_list(text, 12).unwrap_or_default() {
        assert_eq!(Permutation::parse(&generator.to_string(), 12), Ok(generator));
    }
});
