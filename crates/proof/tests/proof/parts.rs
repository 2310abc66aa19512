//! Splitting and merging.

use loshu_limits::{Resources, Watch};
use loshu_proof::{merge, split};
use loshu_rules::Game;
use loshu_testkit::{all_values, for_random_cases, random_position};

use crate::support::{accepted, proof_of, random_game, situation};

#[test]
fn the_proofs_of_the_parts_merge_into_one_of_the_true_result() {
    for_random_cases(300, |rng| {
        let ((text, game), plies) = (random_game(rng), rng.usize(..4));
        let (values, root) = (all_values(&game), random_position(rng, &game, plies));
        let prove = |moves: Vec<_>| {
            let position =
                moves.into_iter().fold(root.clone(), |position, choice| game.play(&position, choice));
            proof_of(&game, &values, situation(&position), values[&position].winner).unwrap()
        };
        let mut parts: Vec<_> = split(&game, &root, rng.usize(..4)).unwrap().into_iter().map(prove).collect();
        parts.retain(|_| rng.u32(..8) > 0);
        let merged = merge(&game, &situation(&root), parts, &Resources::default(), &Watch::default());
        let merged = merged.unwrap_or_else(|error| panic!("{text}\n{root:?}\n{error}"));
        assert_eq!(accepted(&merged.to_string()).unwrap().claim.winner, values[&root].winner, "{text}");
    });
}
