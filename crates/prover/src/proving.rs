//! From a position of any game to a proof of its result.

use std::path::Path;

use loshu_limits::{Resources, Watch};
use loshu_proof::{Aim, Argument, Claim, Half, Link, Proof, Source, Step, Target, check, has_lemmas, write};
use loshu_rules::{AnyGame, AnyPosition, Error, ErrorKind, Game, Move, Player, Situation};
use loshu_search::{AnySolver, Precision, Solution, Value, Verdict};

use crate::Prover;
use crate::engine::Journal;
use crate::inquiry::{Inquiry, Reason};
use crate::prover::solution;
use crate::shortcuts::Shortcuts;

/// What [`prove`] came to.
pub struct Attempt {
    /// What is known of the position.
    pub solution: Solution<Move>,
    /// The proof, which has been checked, unless the search was stopped.
    pub proof: Option<Proof>,
    /// How many positions were taken over from an earlier run.
    pub resumed: usize,
}

/// Proves the result of `situation`, by the prover's search where the game has lemmas, and otherwise from the
/// values of the alpha-beta search.
///
/// A long search for lemmas keeps its work in the file `journal`. If that is there from a run that was stopped
/// or killed, the work goes on from it. Remove it once the proof is safe.
pub fn prove(
    game: &AnyGame,
    situation: &Situation,
    journal: Option<&Path>,
    resources: &Resources,
    watch: &Watch,
) -> Result<Attempt, Error> {
    let claim = Claim::new(game.clone(), situation.clone(), None);
    let (prover, mut resumed) = (Prover::new(game, resources), 0);
    if has_lemmas(game) {
        let (journal, milestones) = Journal::open(journal, &claim.header(), resources.memory_limit())?;
        resumed = prover.engine(Some(journal)).restore(&milestones, watch);
    }
    let attempt = search_and_write(&prover, claim, watch);
    if journal.is_some() && has_lemmas(game) && !matches!(attempt, Ok((_, Some(_)))) {
        prover.engine(None).save();
    }
    attempt.map(|(solution, proof)| Attempt { solution, proof, resumed })
}

fn search_and_write(
    prover: &Prover,
    mut claim: Claim,
    watch: &Watch,
) -> Result<(Solution<Move>, Option<Proof>), Error> {
    let (game, resources, position) = (prover.game, &prover.resources, &claim.situation.position);
    // The solver's table must leave room for the proof.
    let half = resources.share(1, 2);
    let (solver, shortcuts) = (AnySolver::new(game, &half), prover.shortcuts());
    let mut inquiries =
        Vec::from_iter(shortcuts.as_ref().map(|shortcuts| Inquiry::new(game, position, shortcuts)));
    prover.pursue(&mut inquiries, watch)?;

    let mut source = Engines { prover, solver: &solver, shortcuts, root: inquiries.pop(), watch, nodes: 0 };
    let (mut solution, mover) = (source.solution(position)?, game.to_move(position));
    let Some(verdict) = solution.value.verdict() else { return Ok((solution, None)) };
    claim.winner =
        (verdict != Verdict::Draw).then(|| if verdict == Verdict::Win { mover } else { mover.opponent() });
    let result = claim.winning_mark().map_or("it is a draw".to_owned(), |winner| format!("{winner} wins"));
    let with_result = |error: Error| match error.kind() {
        ErrorKind::Declined => {
            let told = Error::declined(format!("{result}, but there is no proof: {}", error.message()));
            error.advice().into_iter().fold(told, Error::help)
        }
        ErrorKind::BadInput => error,
    };
    let proof = write(claim, &mut source, if has_lemmas(game) { resources } else { &half }, watch)
        .map_err(with_result)?;
    solution.nodes += source.nodes;
    drop(source);
    drop(solver);
    check(&proof, resources, watch).map_err(with_result)?;
    // The move to name is the one that the proof makes, though another may have been known to be quickest.
    if let Some(choice) = proof.first_move().filter(|&choice| solution.best != Some(choice)) {
        (solution.best, solution.value) = (Some(choice), Value::result(verdict));
    }
    Ok((solution, Some(proof)))
}

/// All that can tell the writer how to go on.
struct Engines<'a, 'g> {
    prover: &'a Prover<'g>,
    solver: &'a AnySolver<'g>,
    shortcuts: Option<Shortcuts<'a>>,
    /// What is known of the claim's position.
    root: Option<Inquiry<'g>>,
    watch: &'a Watch<'a>,
    nodes: u64,
}

fn stopped() -> Error {
    Error::declined("a limit stopped the search for its moves")
}

impl Engines<'_, '_> {
    fn solution(&self, position: &AnyPosition) -> Result<Solution<Move>, Error> {
        Ok(match &self.root {
            Some(root) if root.is_settled() || self.prover.can_search(position) => solution(root),
            _ if has_lemmas(self.prover.game) => self.prover.analyze(position, self.watch)?.solution,
            _ => self.solver.solve(position, Precision::Result, self.watch),
        })
    }

    fn reason(&mut self, position: &AnyPosition, hero: Player, aim: Aim) -> Result<Option<Reason>, Error> {
        let Some(shortcuts) = &self.shortcuts else { return Ok(None) };
        let assured = |inquiry: &Inquiry| {
            inquiry.assured[hero]
                .clone()
                .filter(|&(known, _)| known == Aim::Win || known == aim)
                .map(|(_, reason)| reason)
        };
        if let Some(root) = self.root.as_ref().filter(|root| root.position == *position) {
            return Ok(assured(root));
        } else if !self.prover.can_search(position) {
            return Ok(shortcuts.find(position, hero, aim).map(|step| Reason::Shortcut(None, step)));
        }
        let mut inquiry = [Inquiry::new(self.prover.game, position, shortcuts)];
        self.prover.pursue(&mut inquiry, self.watch)?;
        self.nodes += inquiry[0].nodes;
        assured(&inquiry[0]).ok_or_else(stopped).map(Some)
    }
}

impl Source for Engines<'_, '_> {
    fn choose(&mut self, game: &AnyGame, position: &AnyPosition, aim: Aim) -> Result<Move, Error> {
        let solution = match aim {
            _ if has_lemmas(game) => self.prover.analyze(position, self.watch)?.solution,
            // The quickest wins make no cycle, and tend to need the fewest steps.
            Aim::Win => self.solver.solve(position, Precision::Exact, self.watch),
            Aim::NotLose => self.solver.solve(position, Precision::PliesIfCheap, self.watch),
        };
        self.nodes += solution.nodes;
        solution.best.filter(|_| solution.complete).ok_or_else(stopped)
    }

    fn argument(
        &mut self,
        position: &AnyPosition,
        hero: Player,
        aim: Aim,
    ) -> Result<Option<Argument>, Error> {
        let go = |play, target| Step::Go(Link { play, symmetry: None, target });
        let game = self.prover.game;
        let (lemmas, steps) = match self.reason(position, hero, aim)? {
            None => return Ok(None),
            Some(Reason::Shortcut(None, step)) => (Vec::new(), vec![step]),
            Some(Reason::Shortcut(play, step)) => (Vec::new(), vec![go(play, Target::Step(1)), step]),
            Some(Reason::Ruling(ruling)) => {
                let any = game.moves(position).first().copied().filter(|_| game.to_move(position) == hero);
                let play = ruling.cell.map(Move::Place).or(any);
                if play.is_some_and(|choice| game.outcome(&game.play(position, choice)).is_some()) {
                    (Vec::new(), vec![go(play, Target::End)])
                } else {
                    let lemmas = self.prover.engine(None).lemmas(ruling.lemma, self.watch)?;
                    let last = Target::Lemma(lemmas.len() - 1);
                    (lemmas, vec![go(play, last)])
                }
            }
        };
        let symmetries = if lemmas.is_empty() { Vec::new() } else { self.prover.symmetries().to_vec() };
        Ok(Some(Argument { symmetries, half: Half { hero, lemmas, steps } }))
    }

    fn has_argument(&self, position: &AnyPosition) -> bool {
        self.prover.can_search(position)
    }
}
