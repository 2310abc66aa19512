//! Does this proof hold?

use std::path::Path;

use loshu_draw::Scene;
use loshu_limits::{Resources, Watch};
use loshu_proof::{Claim, ProofFile};
use loshu_rules::{AnyGame, Error, ErrorKind, Player, plural};
use serde::Serialize;

use crate::{Answer, Count, Status, Study};

/// Whether the proof in `path` holds, and is about the rules of `game` if one is given.
///
/// A faulty proof is an answer. Only a file that cannot be opened, or a limit, is an error.
pub fn check(
    path: &Path,
    game: Option<&AnyGame>,
    resources: &Resources,
    watch: &Watch,
) -> Result<Checked, Error> {
    let mut file = ProofFile::open(path)?;
    let claim = file.claim(resources, watch);
    let size = claim.clone().and_then(|claim| {
        game.iter().try_for_each(|game| claim.expect_rules_of(game))?;
        let proof = file.proof(claim, resources, watch)?;
        loshu_proof::check(&proof, resources, watch).map(|()| proof.size())
    });
    let (claim, size) = match size {
        Err(error) if error.kind() == ErrorKind::Declined => return Err(error),
        size => (claim.ok(), size),
    };
    Ok(Checked {
        valid: size.is_ok(),
        game: claim.as_ref().map(|claim| claim.game.name().to_owned()),
        board: claim
            .as_ref()
            .map(|Claim { game, situation, .. }| situation.board(game).written(game.layout())),
        to_move: claim.as_ref().map(|claim| claim.situation.to_move(&claim.game)),
        winner: claim.as_ref().filter(|_| size.is_ok()).and_then(Claim::winning_mark),
        proof_nodes: size.as_ref().ok().map(|&size| (size as u64).into()),
        reason: size.err().map(|error| error.message().to_owned()),
        claim,
    })
}

/// The answer of [`check`].
#[derive(Clone, Serialize)]
pub struct Checked {
    /// Whether the proof holds.
    pub valid: bool,
    /// The spec or name of the game that it is about, if its claim could be read.
    pub game: Option<String>,
    /// The position that it is about, as in `XO./.X./..O`.
    pub board: Option<String>,
    /// Whose turn it is there.
    pub to_move: Option<Player>,
    /// Who is proved to win. A draw has no winner, and nor has a proof that does not hold.
    pub winner: Option<Player>,
    /// How many steps and lemmas a valid proof has.
    pub proof_nodes: Option<Count>,
    /// Which step is wrong, and why.
    pub reason: Option<String>,
    #[serde(skip)]
    claim: Option<Claim>,
}

impl Answer for Checked {
    fn sentence(&self) -> String {
        let (Some(game), Some(size)) = (&self.game, &self.proof_nodes) else {
            return format!("The proof does not hold: {}.", self.reason.as_deref().unwrap_or_default());
        };
        let result = self.winner.map_or("it is a draw".to_owned(), |winner| format!("{winner} wins"));
        format!(
            "The proof holds, in {}: from this position of {game}, {result}.",
            plural(size, "step", "steps")
        )
    }

    fn scene(&self) -> Scene {
        let board = |claim: &Claim| Study::of(&claim.game).board_scene(&claim.situation).into();
        self.claim.as_ref().filter(|_| self.valid).map_or(Scene::EMPTY, board)
    }

    fn status(&self) -> Status {
        if self.valid { Status::Answered } else { Status::No }
    }
}
