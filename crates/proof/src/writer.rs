//! Turns any source of values into a proof.

use loshu_group::Permutation;
use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Board, Error, Game, Move, Player};
use rustc_hash::FxHashMap;

use crate::folding::Folder;
use crate::{Aim, Allowance, Branch, Claim, Half, Lemma, Link, Proof, Step, Target};

/// A half that starts from some position, with the symmetries that it numbers.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The symmetries.
    pub symmetries: Vec<Permutation>,
    /// The lemmas and steps.
    pub half: Half,
}

/// Knows how to play well. If it is wrong, the writer fails or the checker rejects the proof.
pub trait Source {
    /// A move that keeps `aim` for the player to move. Where play can loop, a win must draw nearer.
    fn choose(&mut self, game: &AnyGame, position: &AnyPosition, aim: Aim) -> Result<Move, Error>;

    /// A finished argument that `hero` gets `aim` from `position`, if there is one to be had.
    fn argument(
        &mut self,
        _position: &AnyPosition,
        _hero: Player,
        _aim: Aim,
    ) -> Result<Option<Argument>, Error> {
        Ok(None)
    }

    /// Whether [`Source::argument`] must be asked before the hero moves in `position`. It is always asked
    /// about the claim's position, and where the opponent is to move.
    fn has_argument(&self, _position: &AnyPosition) -> bool {
        false
    }
}

/// A [`Source`] made of a function that tells who wins from a position, and in how many plies.
pub struct Worths<F>(pub F);

impl<F: FnMut(&AnyPosition) -> Result<Option<(Player, usize)>, Error>> Source for Worths<F> {
    fn choose(&mut self, game: &AnyGame, position: &AnyPosition, _: Aim) -> Result<Move, Error> {
        let mover = game.to_move(position);
        let ranked = game.moves(position).into_iter().map(|choice| {
            Ok(match self.0(&game.play(position, choice))? {
                Some((winner, plies)) => (if winner == mover { 0 } else { 2 }, plies, choice),
                None => (1, 0, choice),
            })
        });
        let best = ranked.collect::<Result<Vec<_>, Error>>()?.into_iter().min();
        best.map(|(_, _, choice)| choice).ok_or_else(untrue)
    }
}

pub(crate) fn untrue() -> Error {
    Error::new("the values do not bear out the claim")
}

/// A proof of `claim`, with one step for each class of positions that the hero's strategy meets.
pub fn write(
    claim: Claim,
    source: &mut dyn Source,
    resources: &Resources,
    watch: &Watch,
) -> Result<Proof, Error> {
    let mut allowance = Allowance::new(resources, watch);
    let mut symmetries = Numbering::default();
    let mut folder = None;
    let mut halves = Vec::new();
    for hero in claim.heroes() {
        let mut writer = Writer {
            game: &claim.game,
            hero,
            aim: claim.aim(),
            source,
            folder: &mut folder,
            symmetries: &mut symmetries,
            allowance: &mut allowance,
            numbers: FxHashMap::default(),
            waiting: vec![(0, claim.situation.position.clone())],
            lemmas: Vec::new(),
            steps: vec![None],
        };
        while let Some((index, position)) = writer.waiting.pop() {
            writer.steps[index] = Some(writer.step(&position)?);
        }
        halves.push(Half { hero, lemmas: writer.lemmas, steps: in_order(writer.steps) });
    }
    Ok(Proof { claim, symmetries: symmetries.listed, halves })
}

/// Numbers symmetries in the order of their first use.
#[derive(Default)]
struct Numbering {
    listed: Vec<Permutation>,
    numbers: FxHashMap<Permutation, usize>,
}

impl Numbering {
    fn number(&mut self, symmetry: &Permutation) -> usize {
        self.numbers.get(symmetry).copied().unwrap_or_else(|| {
            self.numbers.insert(symmetry.clone(), self.listed.len());
            self.listed.push(symmetry.clone());
            self.listed.len() - 1
        })
    }
}

/// The work on one half.
struct Writer<'a, 'w> {
    game: &'a AnyGame,
    hero: Player,
    aim: Aim,
    source: &'a mut dyn Source,
    /// Made when it is first needed, which is never if an argument settles the claim's position.
    folder: &'a mut Option<Folder>,
    symmetries: &'a mut Numbering,
    allowance: &'a mut Allowance<'w>,
    /// The step for each folded position.
    numbers: FxHashMap<(Board, Player), usize>,
    waiting: Vec<(usize, AnyPosition)>,
    lemmas: Vec<Lemma>,
    /// `None` while the step is waiting.
    steps: Vec<Option<Step>>,
}

impl Writer<'_, '_> {
    fn step(&mut self, position: &AnyPosition) -> Result<Step, Error> {
        let game = self.game;
        if game.outcome(position).is_some() {
            return self.link(None, position).map(Step::Go);
        }
        if let Some(argument) = self.source.argument(position, self.hero, self.aim)? {
            return self.graft(argument);
        }
        if game.to_move(position) == self.hero {
            return self.reply(position).map(Step::Go);
        }
        let mut branches: Vec<Branch> = Vec::new();
        for choice in game.moves(position) {
            let child = game.play(position, choice);
            let link =
                if self.source.has_argument(&child) { self.link(None, &child) } else { self.reply(&child) }?;
            match branches.iter_mut().find(|branch| branch.link == link) {
                Some(branch) => branch.moves.push(choice),
                None => branches.push(Branch { moves: vec![choice], link }),
            }
        }
        branches.sort_by_key(|branch| branch.moves.len());
        branches
            .last_mut()
            .filter(|most| most.moves.len() > 1)
            .into_iter()
            .for_each(|most| most.moves = Vec::new());
        branches.shrink_to_fit();
        let branch_bytes = size_of::<Branch>() + 2 * size_of::<Move>();
        self.allowance.spend(
            branches.len() * branch_bytes + 3 * (size_of::<Step>() + size_of::<Board>()) + game.cell_count(),
        )?;
        Ok(Step::Answer(branches))
    }

    /// The link from a position that is finished, or in which the hero is to move.
    fn reply(&mut self, position: &AnyPosition) -> Result<Link, Error> {
        let game = self.game;
        if game.outcome(position).is_some() {
            return self.link(None, position);
        }
        let children: Vec<_> =
            game.moves(position).into_iter().map(|choice| (choice, game.play(position, choice))).collect();
        let is_good_end =
            |child| game.outcome(child).is_some_and(|outcome| self.aim.is_met(self.hero, outcome));
        let ending = children.iter().find(|(_, child)| is_good_end(child));
        // A position that has a step is good, and costs nothing more. But it might close a cycle.
        let may_rejoin = !game.loops() || self.aim == Aim::NotLose;
        let known = ending.or_else(|| children.iter().find(|(_, child)| may_rejoin && self.has_step(child)));
        let choice =
            known.map_or_else(|| self.source.choose(game, position, self.aim), |&(choice, _)| Ok(choice))?;
        let (_, child) = children.iter().find(|(legal, _)| *legal == choice).ok_or_else(untrue)?;
        self.link(Some(choice), child)
    }

    fn fold(&mut self, position: &AnyPosition) -> (AnyPosition, usize) {
        self.folder.get_or_insert_with(|| Folder::new(self.game)).fold(self.game, position)
    }

    fn key(&self, folded: &AnyPosition) -> (Board, Player) {
        (self.game.board(folded), self.game.to_move(folded))
    }

    fn has_step(&mut self, position: &AnyPosition) -> bool {
        self.game.outcome(position).is_none() && {
            let (folded, _) = self.fold(position);
            self.numbers.contains_key(&self.key(&folded))
        }
    }

    /// The link to `position`, which `play` led to.
    fn link(&mut self, play: Option<Move>, position: &AnyPosition) -> Result<Link, Error> {
        if let Some(outcome) = self.game.outcome(position) {
            let link = Link { play, symmetry: None, target: Target::End };
            return if self.aim.is_met(self.hero, outcome) { Ok(link) } else { Err(untrue()) };
        }
        let (folded, place) = self.fold(position);
        let symmetry = self
            .folder
            .as_ref()
            .filter(|_| place > 0)
            .map(|folder| self.symmetries.number(&folder.symmetries[place]));
        let step = *self.numbers.entry(self.key(&folded)).or_insert_with(|| {
            self.waiting.push((self.steps.len(), folded));
            self.steps.push(None);
            self.steps.len() - 1
        });
        Ok(Link { play, symmetry, target: Target::Step(step) })
    }

    /// Adds an argument's lemmas and steps, and returns the step that leads to them.
    fn graft(&mut self, Argument { symmetries, half }: Argument) -> Result<Step, Error> {
        let (first_lemma, first_step) = (self.lemmas.len(), self.steps.len());
        let mut renumber = |index: &mut usize| {
            symmetries
                .get(*index)
                .map(|symmetry| *index = self.symmetries.number(symmetry))
                .ok_or_else(untrue)
        };
        let (mut lemmas, mut steps) = (half.lemmas, half.steps);
        for lemma in &mut lemmas {
            self.allowance.spend(size_of::<Lemma>())?;
            lemma
                .premises_mut()
                .into_iter()
                .for_each(|premise| *premise = premise.saturating_add(first_lemma));
            if let Lemma::Image { symmetry, .. } = lemma {
                renumber(symmetry)?;
            }
        }
        for step in &mut steps {
            self.allowance.spend(size_of::<Step>())?;
            for link in links(step) {
                link.symmetry.iter_mut().try_for_each(&mut renumber)?;
                match &mut link.target {
                    Target::Step(step) => *step = step.saturating_add(first_step),
                    Target::Lemma(lemma) => *lemma = lemma.saturating_add(first_lemma),
                    Target::End => {}
                }
            }
        }
        let first = steps.first().cloned().ok_or_else(untrue)?;
        if self.lemmas.is_empty() {
            self.lemmas = lemmas
        } else {
            self.lemmas.append(&mut lemmas)
        }
        self.steps.extend(steps.into_iter().map(Some));
        Ok(first)
    }
}

pub(crate) fn links(step: &mut Step) -> Vec<&mut Link> {
    match step {
        Step::Go(link) => vec![link],
        Step::Answer(branches) => branches.iter_mut().map(|branch| &mut branch.link).collect(),
        Step::Steal(_) | Step::Mirror(_) => Vec::new(),
    }
}

/// The steps that the first one leads to, numbered so that only a link that closes a cycle goes back.
fn in_order(mut steps: Vec<Option<Step>>) -> Vec<Step> {
    let mut finished: Vec<(usize, Step)> = Vec::new();
    let mut path: Vec<(usize, Step, Vec<usize>)> = Vec::new();
    let mut next = Some(0);
    loop {
        if let Some((index, mut step)) = next.and_then(|index| Some((index, steps.get_mut(index)?.take()?))) {
            let target =
                |link: &mut Link| if let Target::Step(step) = link.target { Some(step) } else { None };
            let targets = links(&mut step).into_iter().filter_map(target).collect();
            path.push((index, step, targets));
        }
        let Some((_, _, targets)) = path.last_mut() else { break };
        next = targets.pop();
        if next.is_none() {
            finished.extend(path.pop().map(|(index, step, _)| (index, step)));
        }
    }
    let numbers: FxHashMap<usize, usize> = finished.iter().rev().map(|(index, _)| *index).zip(0..).collect();
    let renumber = |(_, mut step): (usize, Step)| {
        for link in links(&mut step) {
            if let Target::Step(target) = &mut link.target {
                *target = numbers.get(target).copied().unwrap_or(usize::MAX);
            }
        }
        step
    };
    finished.into_iter().rev().map(renumber).collect()
}
