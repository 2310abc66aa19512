//! Write a proof of the result, at one go or in parts.

use std::path::{Path, PathBuf};

use loshu_draw::Scene;
use loshu_limits::Watch;
use loshu_proof::{Guide, Proof};
use loshu_prover::Attempt;
use loshu_rules::{Error, Game, Situation, check_writable, plural, printable};
use loshu_search::{Solution, Value, Verdict};
use serde::Serialize;

use super::outline::outline;
use crate::{Answer, Count, Solved, Status, Study};

/// Proves the result of `situation`, checks the proof, and saves it in `output`.
///
/// A long search keeps its work beside `output`, under that name with `.partial` added, and goes on from there
/// if it is asked again. If `watch` stops the search, the answer has the bounds so far, and no proof.
pub fn prove<'a>(
    study: &'a Study,
    situation: &Situation,
    output: Option<&Path>,
    watch: &Watch,
) -> Result<Proved<'a>, Error> {
    output.into_iter().try_for_each(check_writable)?;
    let journal = output.map(|path| path.with_added_extension("partial"));
    let attempt = loshu_prover::prove(study.game(), situation, journal.as_deref(), study.resources(), watch)?;
    let mut proved = Proved::saved(study, situation, attempt, output)?;
    match journal.filter(|journal| journal.exists()) {
        // A journal that cannot be removed only takes up room.
        Some(journal) if proved.proof.is_some() && loshu_proof::has_lemmas(study.game()) => {
            drop(std::fs::remove_file(journal))
        }
        journal => proved.journal = journal.filter(|_| proved.proof.is_none()),
    }
    Ok(proved)
}

/// The moves that lead from `situation` to each position `plies` later, one from each class under the game's
/// symmetries. Prove each, anywhere and in any order, and give the files to [`merge_proofs`].
pub fn split_proof(study: &Study, situation: &Situation, plies: usize) -> Result<Vec<Vec<String>>, Error> {
    let parts = loshu_proof::split(study.game(), &situation.position, plies)?;
    Ok(parts.into_iter().map(|moves| moves.into_iter().map(|choice| study.name(choice)).collect()).collect())
}

/// Makes one proof for `situation` from the files `parts`, checks it, and saves it in `output`.
///
/// Parts that the result does not depend on may be left out: a win needs only one winning move.
pub fn merge_proofs<'a>(
    study: &'a Study,
    situation: &Situation,
    parts: &[impl AsRef<Path>],
    output: Option<&Path>,
    watch: &Watch,
) -> Result<Proved<'a>, Error> {
    output.into_iter().try_for_each(check_writable)?;
    let (game, resources, position) = (study.game(), study.resources(), &situation.position);
    let parts =
        parts.iter().map(|path| Proof::load(path.as_ref(), resources, watch)).collect::<Result<_, _>>()?;
    let proof = loshu_proof::merge(game, situation, parts, resources, watch)?;
    let mover = game.to_move(position);
    let verdict = proof
        .claim
        .winner
        .map_or(Verdict::Draw, |winner| if winner == mover { Verdict::Win } else { Verdict::Loss });
    let value = Value::of_finished(game, position).unwrap_or(Value::result(verdict));
    let best =
        proof.first_move().or(game.moves(position).first().copied().filter(|_| verdict == Verdict::Loss));
    let solution = Solution { value, best, complete: true, nodes: 0 };
    Proved::saved(study, situation, Attempt { solution, proof: Some(proof), resumed: 0 }, output)
}

/// The answer of [`prove`] and [`merge_proofs`].
#[derive(Serialize)]
pub struct Proved<'a> {
    /// The result.
    #[serde(flatten)]
    pub solved: Solved<'a>,
    /// How many steps and lemmas the proof has, unless the search was stopped.
    pub proof_nodes: Option<Count>,
    /// Where it was saved.
    pub file: Option<String>,
    /// How many settled positions were taken over from an earlier run.
    pub resumed: Count,
    /// The proof.
    #[serde(skip)]
    pub proof: Option<Proof>,
    #[serde(skip)]
    journal: Option<PathBuf>,
}

impl<'a> Proved<'a> {
    fn saved(
        study: &'a Study,
        situation: &Situation,
        attempt: Attempt,
        output: Option<&Path>,
    ) -> Result<Self, Error> {
        let saved = attempt.proof.as_ref().zip(output).map(|(proof, path)| proof.save(path).map(|()| path));
        Ok(Self {
            solved: Solved::new(study, situation, attempt.solution),
            proof_nodes: attempt.proof.as_ref().map(|proof| (proof.size() as u64).into()),
            file: saved.transpose()?.map(|path| path.to_string_lossy().into_owned()),
            resumed: (attempt.resumed as u64).into(),
            proof: attempt.proof,
            journal: None,
        })
    }
}

impl Answer for Proved<'_> {
    fn sentence(&self) -> String {
        let place =
            self.file.as_ref().map(|file| format!(", and is in {}", printable(file))).unwrap_or_default();
        let more = match (&self.proof_nodes, &self.journal) {
            (Some(size), _) => format!("The proof has {}{place}.", plural(size, "step", "steps")),
            (None, Some(journal)) => format!(
                "There is no proof yet. The same command goes on from {}.",
                printable(&journal.to_string_lossy())
            ),
            (None, None) => "There is no proof.".to_owned(),
        };
        format!("{} {more}", self.solved.sentence())
    }

    fn scene(&self) -> Scene {
        let outline = self
            .proof
            .as_ref()
            .filter(|_| !self.solved.finished)
            .map(|proof| outline(self.solved.study, &Guide::new(proof)));
        outline.unwrap_or_else(|| self.solved.scene())
    }

    fn status(&self) -> Status {
        if self.proof.is_some() { Status::Answered } else { Status::Stopped }
    }
}
