//! The checker. It follows each step with the plain rules, and searches for nothing.

mod arguments;
mod calculus;
mod lemmas;

pub use arguments::{check_mirror, check_steal};
pub use calculus::{Calculus, Kind, Pattern, Reply};
use lemmas::Lemmas;
pub use lemmas::{MAX_LEMMA_LINES, has_lemmas};
use loshu_bits::{Bits, Wide};
use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, MAX_CELLS, Move};
use rustc_hash::FxHashMap;

use crate::text::move_text;
use crate::{Aim, Allowance, Branch, Half, Link, Proof, Step, Target};

/// Nothing, or why a step is wrong.
pub(crate) type Checked<T = ()> = Result<T, String>;

/// Accepts a proof, or names a step that is wrong and says why. Only an error that is
/// [`Declined`](loshu_rules::ErrorKind::Declined) leaves the question open.
pub fn check(proof: &Proof, resources: &Resources, watch: &Watch) -> Result<(), Error> {
    let (game, mut allowance) = (&proof.claim.game, Allowance::new(resources, watch));
    if !proof.halves.iter().map(|half| half.hero).eq(proof.claim.heroes()) {
        return Err(Error::new(match proof.claim.winner {
            Some(winner) => format!("the claim: a win needs the half of {winner} and no other"),
            None => "the claim: a draw needs the half of X and then that of O".to_owned(),
        }));
    }
    let rules = game.hypergraph();
    for (index, symmetry) in proof.symmetries.iter().enumerate() {
        allowance.spend(0)?;
        if !rules.is_automorphism(symmetry) {
            return Err(Error::new(format!("G{index}: it is not a symmetry of the rules")));
        }
    }
    proof.halves.iter().try_for_each(|half| match game.cell_count() {
        ..=64 => check_half::<u64>(proof, half, &mut allowance),
        65..=128 => check_half::<u128>(proof, half, &mut allowance),
        _ => check_half::<Wide<{ MAX_CELLS / 64 }>>(proof, half, &mut allowance),
    })
}

fn check_half<B: Bits>(proof: &Proof, half: &Half, allowance: &mut Allowance) -> Result<(), Error> {
    let wrong = |letter, index, why| Error::new(format!("half {}, {letter}{index}: {why}", half.hero));
    let game = &proof.claim.game;
    let mut lemmas = Lemmas::<B>::new(proof, half);
    for index in 0..half.lemmas.len() {
        allowance.spend(lemmas.bytes_each())?;
        lemmas.derive_next().map_err(|why| wrong('L', index, why))?;
    }
    if half.steps.is_empty() {
        return Err(wrong('S', 0, "it is missing".to_owned()));
    }
    let positions = FxHashMap::from_iter([(0, proof.claim.situation.position.clone())]);
    let may_cycle = game.loops() && proof.claim.aim() == Aim::NotLose;
    let mut walk = Walk { proof, game, half, lemmas, positions, may_cycle, current: 0 };
    for (index, step) in half.steps.iter().enumerate() {
        let room = walk.positions.capacity();
        walk.current = index;
        walk.step(step).map_err(|why| wrong('S', index, why))?;
        let growth = walk.positions.capacity().saturating_sub(room);
        allowance.spend(growth * (size_of::<AnyPosition>() + game.cell_count()))?;
    }
    Ok(())
}

/// Goes through the steps of one half in order.
struct Walk<'a, B> {
    proof: &'a Proof,
    game: &'a AnyGame,
    half: &'a Half,
    lemmas: Lemmas<'a, B>,
    /// The position of each step that a link has reached, and that may still be needed.
    positions: FxHashMap<usize, AnyPosition>,
    may_cycle: bool,
    current: usize,
}

impl<B: Bits> Walk<'_, B> {
    fn step(&mut self, step: &Step) -> Checked {
        let position = match self.may_cycle {
            true => self.positions.get(&self.current).cloned(),
            false => self.positions.remove(&self.current),
        };
        let position = position.ok_or("no earlier step leads to it")?;
        let (hero, aim) = (self.half.hero, self.proof.claim.aim());
        match step {
            Step::Go(link) => self.follow(position, link, false),
            Step::Answer(branches) => self.answer(&position, branches),
            Step::Steal(pairs) => check_steal(self.game, &position, hero, aim, pairs),
            Step::Mirror(pairs) => check_mirror(self.game, &position, hero, aim, pairs),
        }
    }

    fn answer(&mut self, position: &AnyPosition, branches: &[Branch]) -> Checked {
        let opponent = self.half.hero.opponent();
        if self.game.outcome(position).is_some() || self.game.to_move(position) != opponent {
            return Err(format!("it answers {opponent}, who is not to move"));
        }
        // `None` stands for every other move.
        let mut links: FxHashMap<Option<Move>, &Link> = FxHashMap::default();
        for Branch { moves, link } in branches {
            let mut named = moves.iter().copied().map(Some).chain(moves.is_empty().then_some(None));
            if named.any(|choice| links.insert(choice, link).is_some()) {
                return Err("a move has two branches".to_owned());
            }
        }
        let otherwise = links.remove(&None);
        for choice in self.game.moves(position) {
            let link = links.remove(&Some(choice)).or(otherwise);
            let link = link.ok_or_else(|| format!("the move {} has no answer", move_text(choice)))?;
            self.follow(self.game.play(position, choice), link, true)
                .map_err(|why| format!("after {}, {why}", move_text(choice)))?;
        }
        let illegal = links.into_keys().flatten().min();
        illegal.map_or(Ok(()), |choice| Err(format!("{} is not a legal move", move_text(choice))))
    }

    /// Checks that `link` leads from `position` to something good. The step may have made a move already.
    fn follow(&mut self, mut position: AnyPosition, link: &Link, has_moved: bool) -> Checked {
        let (game, hero, aim) = (self.game, self.half.hero, self.proof.claim.aim());
        if let Some(choice) = link.play {
            if game.to_move(&position) != hero || !game.is_legal(&position, choice) {
                return Err(format!("{hero} cannot play {}", move_text(choice)));
            }
            position = game.play(&position, choice);
        }
        if let Some(index) = link.symmetry {
            position = position
                .permuted(self.proof.symmetries.get(index).ok_or_else(|| format!("there is no G{index}"))?);
        }
        match (link.target, game.outcome(&position)) {
            (Target::End, Some(outcome)) if aim.is_met(hero, outcome) => Ok(()),
            (_, Some(outcome)) => Err(match outcome.winner() {
                Some(winner) => format!("the game is over, and {winner} has won"),
                None => "the game is over, and drawn".to_owned(),
            }),
            (Target::End, None) => Err("the game is not over".to_owned()),
            (Target::Lemma(index), None) => self.lemmas.apply(index, &position, aim),
            (Target::Step(index), None) if index >= self.half.steps.len() => {
                Err(format!("there is no S{index}"))
            }
            // Every cycle has a link that goes back, so each has a move, and stands for endless play.
            (Target::Step(index), None)
                if index <= self.current && !(self.may_cycle && (has_moved || link.play.is_some())) =>
            {
                Err(format!("it goes back to S{index}, which may make a cycle"))
            }
            (Target::Step(index), None) => {
                match *self.positions.entry(index).or_insert_with(|| position.clone()) == position {
                    true => Ok(()),
                    false => Err(format!("S{index} is about another position")),
                }
            }
        }
    }
}
