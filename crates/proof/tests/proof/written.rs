//! Proofs that the writer makes, as they are and damaged.

use loshu_rules::{AnyGame, Game, Player, Seating, Situation};
use loshu_testkit::{all_values, for_random_cases, mutated, random_position};

use crate::support::{accepted, checked, proof_of, random_game, situation};

#[test]
fn a_true_claim_is_proved_and_read_back() {
    for_random_cases(400, |rng| {
        let ((text, game), plies) = (random_game(rng), rng.usize(..6));
        let (values, position) = (all_values(&game), random_position(rng, &game, plies));
        let winner = values[&position].winner;
        let situation =
            Situation { position, seating: Seating::with(Player::X.after(rng.usize(..2)), Player::X) };
        let proof = proof_of(&game, &values, situation.clone(), winner).unwrap();
        let read = accepted(&proof.to_string()).unwrap_or_else(|error| panic!("{text}\n{proof}\n{error}"));
        assert_eq!((read.claim.situation, read.claim.winner), (situation, winner), "{text}");
        assert_eq!(read.halves, proof.halves);
    });
}

#[test]
fn no_change_makes_a_false_claim_pass() {
    for_random_cases(200, |rng| {
        let ((text, game), plies) = (random_game(rng), rng.usize(..5));
        let (values, position) = (all_values(&game), random_position(rng, &game, plies));
        let proof = proof_of(&game, &values, situation(&position), values[&position].winner).unwrap();
        for _ in 0..30 {
            // Damage can do no harm to a true claim, so the claim is made false first.
            let (mut forged, plies) = (proof.clone(), rng.usize(..5));
            if rng.bool() {
                forged.claim.situation = situation(&random_position(rng, &game, plies));
            }
            let truth = values[&forged.claim.situation.position].winner;
            let lies = [None, Some(Player::X), Some(Player::O)].into_iter().filter(|&winner| winner != truth);
            forged.claim.winner = rng.choice(lies.collect::<Vec<_>>()).unwrap();
            let half = |hero| loshu_proof::Half { hero, ..rng.choice(&proof.halves).unwrap().clone() };
            forged.halves = forged.claim.heroes().into_iter().map(half).collect();
            assert!(checked(&forged).is_err(), "{text}\n{forged}");
            let damaged = mutated(rng, &forged.to_string());
            assert!(accepted(&damaged).is_err(), "{text}\n{damaged}");
        }
    });
}

#[test]
fn endless_play_is_a_draw_and_no_win() {
    let game = AnyGame::load("tictactoe+last:2").unwrap();
    let mut proof = proof_of(&game, &all_values(&game), situation(&game.start()), None).unwrap();
    checked(&proof).unwrap();
    proof.claim.winner = Some(Player::X);
    proof.halves.truncate(1);
    assert!(checked(&proof).unwrap_err().message().contains("may make a cycle"));
}

#[test]
fn a_cycle_needs_a_move() {
    let game = AnyGame::load("morris").unwrap();
    let header = loshu_proof::Claim::new(game.clone(), situation(&game.start()), None).header();
    let error = accepted(&format!("{header}\nhalf X\nS0 go S0\nhalf O\nS0 go S0\nend")).unwrap_err();
    assert_eq!(error.message(), "half X, S0: it goes back to S0, which may make a cycle");
}
