//! Proofs from plain minimax.

use loshu_limits::{Resources, Watch};
use loshu_proof::{Claim, Proof, ProofFile, Worths, check, write};
use loshu_rules::{AnyGame, AnyPosition, Error, Input, Player, Seating, Situation};
use loshu_testkit::{Rng, Truth, random_piece_game, random_rules};
use rustc_hash::FxHashMap;

pub type Values = FxHashMap<AnyPosition, Truth>;

/// A small game of any kind, and the text that describes it.
pub fn random_game(rng: &mut Rng) -> (String, AnyGame) {
    if rng.u32(..4) == 0 {
        return random_piece_game(rng);
    }
    let rules = random_rules(rng, 8);
    (rules.text, rules.game.into())
}

pub fn situation(position: &AnyPosition) -> Situation {
    Situation { position: position.clone(), seating: Seating::default() }
}

pub fn proof_of(
    game: &AnyGame,
    values: &Values,
    situation: Situation,
    winner: Option<Player>,
) -> Result<Proof, Error> {
    let mut source = Worths(|position: &_| Ok(values[position].winner.zip(values[position].plies)));
    write(Claim::new(game.clone(), situation, winner), &mut source, &Resources::default(), &Watch::default())
}

pub fn checked(proof: &Proof) -> Result<(), Error> {
    check(proof, &Resources::default(), &Watch::default())
}

/// The proof in `text`, if the checker accepts it.
pub fn accepted(text: &str) -> Result<Proof, Error> {
    let mut file = ProofFile::from(Input::new("proof", std::io::Cursor::new(text.to_owned())));
    let claim = file.claim(&Resources::default(), &Watch::default())?;
    let proof = file.proof(claim, &Resources::default(), &Watch::default())?;
    checked(&proof).map(|()| proof)
}
