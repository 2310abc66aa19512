//! Proofs: reading, checking and following them. One that holds must claim what is true.
#![no_main]

use loshu_answers::{Precision, Study, solve};
use loshu_fuzz::{accepted, input, playout, resources};
use loshu_limits::Watch;
use loshu_proof::{Claim, Guide, ProofFile, check};
use loshu_rules::{Game, Setup};

/// Up to this many cells, a search is quick enough to judge the claim.
const SOLVED_CELLS: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut file, resources, watch) = (ProofFile::from(input(bytes)), resources(), Watch::default());
    let read = file.claim(&resources, &watch).and_then(|claim| file.proof(claim, &resources, &watch));
    let Some(proof) = accepted(read.and_then(|proof| check(&proof, &resources, &watch).map(|()| proof)))
    else {
        return;
    };
    let (Claim { game, situation, .. }, guide) = (&proof.claim, Guide::new(&proof));
    for position in playout(game, situation.position.clone(), bytes.len()) {
        let play = guide.advice(&position, game.to_move(&position)).and_then(|advice| advice.play);
        assert!(play.is_none_or(|play| game.is_legal(&position, play)));
    }
    if game.cell_count() <= SOLVED_CELLS && !game.loops() {
        let study = Study::new(game, &Setup::default(), resources).unwrap();
        let solved = solve(&study, situation, Precision::Result, &watch).unwrap();
        assert_eq!(solved.winner, proof.claim.winning_mark());
    }
});
