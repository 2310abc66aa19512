//! The prover against plain minimax, against published results, and at its limits.

mod against_minimax;
mod instinct;
mod known_results;
mod limits;

use loshu_limits::{Resources, Watch};
use loshu_proof::{Proof, ProofFile, check};
use loshu_prover::{Attempt, prove};
use loshu_rules::{AnyGame, AnyPosition, Error, Input, Seating, Situation};

const ONE_THREAD: Resources =
    Resources { threads: Some(1), memory: Some(1 << 30), machine_share: 0.5, cpu: loshu_limits::Cpu::Avx512 };

fn situation(position: &AnyPosition) -> Situation {
    Situation { position: position.clone(), seating: Seating::default() }
}

fn attempt(game: &AnyGame, position: &AnyPosition, resources: &Resources) -> Attempt {
    prove(game, &situation(position), None, resources, &Watch::default()).unwrap()
}

/// The proof in `text`, if the checker accepts it.
fn accepted(text: &str) -> Result<Proof, Error> {
    let mut file = ProofFile::from(Input::new("proof", std::io::Cursor::new(text.to_owned())));
    let proof = file
        .claim(&ONE_THREAD, &Watch::default())
        .and_then(|claim| file.proof(claim, &ONE_THREAD, &Watch::default()))?;
    check(&proof, &ONE_THREAD, &Watch::default()).map(|()| proof)
}
