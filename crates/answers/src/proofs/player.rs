//! The player that follows a proof.

use std::path::Path;

use loshu_limits::Watch;
use loshu_play::{Choice, Recall, Seat, Turn};
use loshu_proof::{Guide, Proof};
use loshu_rules::{Error, Game};
use loshu_search::Precision;

use crate::Study;

/// Plays as a proof says. Where the proof says nothing, it searches for a move that keeps the result.
pub struct ProofPlayer(Guide<Proof>);

impl ProofPlayer {
    /// The player of the proof in `path`, if that holds and is for the game of `study`.
    pub fn load(study: &Study, path: &Path) -> Result<Self, Error> {
        let (resources, watch) = (study.resources(), &Watch::default());
        let proof = Proof::load(path, resources, watch)?;
        let checked = proof
            .claim
            .expect_rules_of(study.game())
            .and_then(|()| loshu_proof::check(&proof, resources, watch));
        checked.map_err(|error| error.in_file(&path.to_string_lossy()))?;
        Ok(Self(Guide::new(proof)))
    }
}

impl loshu_play::Player for ProofPlayer {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let (game, position) = (turn.game(), turn.position());
        let choice = match self.0.advice(position, game.to_move(position)) {
            Some(advice) => advice.play,
            // Only the quickest win is sure to end a game that can loop.
            None => {
                turn.arena
                    .solved(position, if game.loops() { Precision::Exact } else { Precision::Result })?
                    .best
            }
        };
        Ok(Choice::evenly([choice.unwrap_or(turn.legal[0])]))
    }

    fn recall(&self) -> Recall {
        Recall::Position
    }

    fn seat(&self) -> Option<Seat> {
        self.0.proof().claim.winner
    }
}
