//! What the tests of every engine share: random small games, and a solver too plain to be wrong.

mod minimax;
mod mutation;
mod random_rules;

use std::path::PathBuf;

pub use fastrand::Rng;
pub use minimax::{Minimax, Truth, all_values, reachable};
pub use mutation::mutated;
pub use random_rules::{RuleSet, random_piece_game, random_position, random_rules};

/// Runs `property` with `cases` generators. They are the same in every run; a failure names its seed.
///
/// `LOSHU_CASES` multiplies the number of cases, for a longer hunt.
pub fn for_random_cases(cases: u32, property: impl Fn(&mut Rng)) {
    use proptest::prelude::{Strategy, any};
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    let factor: u32 = std::env::var("LOSHU_CASES").map_or(1, |factor| factor.parse().unwrap());
    let config = Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&any::<u64>().no_shrink(), |seed| {
        property(&mut Rng::with_seed(seed));
        Ok(())
    });
    outcome.unwrap();
}

/// A file of the public data sets, which `LOSHU_DATA` points to. Tests that need one are `#[ignore]`d, with
/// `public_data` in their names.
pub fn public_data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LOSHU_DATA").expect("LOSHU_DATA names the folder of public data"))
        .join(name)
}
