//! Works out the pattern of each lemma, and applies lemmas to positions.

use loshu_bits::Bits;
use loshu_group::Permutation;
use loshu_rules::{AnyGame, AnyPosition, Game, Goal, Player};
use rustc_hash::FxHashMap;

use super::arguments::{expect_tie_to_do, free_placement};
use super::{Calculus, Checked, Kind, Pattern, Reply};
use crate::{Aim, Case, Half, Lemma, Proof};

/// The most lines that a player may have in a game with lemmas. Each lemma takes a byte for each.
pub const MAX_LEMMA_LINES: usize = 4096;

/// Whether lemmas are about this game at all: any empty cell may be taken, and the first line wins.
pub fn has_lemmas(game: &AnyGame) -> bool {
    game.placement().is_some_and(|game| {
        game.goal() == Goal::MakeLine
            && !game.has_gravity()
            && game.max_plies() == game.playable_cells().len()
            && Player::BOTH.iter().all(|&player| game.lines(player).len() <= MAX_LEMMA_LINES)
    })
}

impl<B: Bits> Calculus<B> {
    /// The pattern of `lemma`, given those of the earlier ones. `image` applies a numbered symmetry.
    pub fn derive<'a>(
        &self,
        lemma: &Lemma,
        earlier: impl Fn(usize) -> Option<&'a Pattern<B>>,
        image: impl FnOnce(usize, &Pattern<B>) -> Checked<Pattern<B>>,
    ) -> Checked<Pattern<B>> {
        let earlier = |index| earlier(index).ok_or_else(|| format!("L{index} is not an earlier lemma"));
        let reply = |case: &Case| -> Checked<Reply<B>> {
            Ok(Reply {
                moves: self.set(&case.moves)?,
                cell: self.set(case.reply.as_slice())?,
                then: earlier(case.lemma)?,
            })
        };
        match lemma {
            Lemma::Threats { threats, line } => self.threats(threats, *line),
            Lemma::Pairs { pairs, rest } => self.pairs(pairs, rest.map(earlier).transpose()?),
            Lemma::Potential(sets) => {
                self.potential(&sets.iter().map(|set| self.set(set)).collect::<Checked<Vec<B>>>()?)
            }
            Lemma::Image { symmetry, lemma } => image(*symmetry, earlier(*lemma)?),
            Lemma::Swap { cells, lemma } => self.swap(*cells, earlier(*lemma)?),
            Lemma::Answer(cases) => match &cases.iter().map(reply).collect::<Checked<Vec<_>>>()?[..] {
                [named @ .., last]
                    if last.moves.is_empty() && named.iter().all(|case| !case.moves.is_empty()) =>
                {
                    self.answer(named, last.cell, last.then)
                }
                _ => Err("the last case, and no other, must be for `*`".to_owned()),
            },
        }
    }
}

/// The lemmas of one half.
pub(super) struct Lemmas<'a, B> {
    proof: &'a Proof,
    half: &'a Half,
    calculus: Option<Calculus<B>>,
    patterns: Vec<Pattern<B>>,
    line_images: FxHashMap<usize, Option<Vec<usize>>>,
}

impl<'a, B: Bits> Lemmas<'a, B> {
    pub fn new(proof: &'a Proof, half: &'a Half) -> Self {
        let calculus = has_lemmas(&proof.claim.game).then(|| Calculus::new(&proof.claim.game, half.hero));
        Self { proof, half, calculus, patterns: Vec::new(), line_images: FxHashMap::default() }
    }

    /// The memory that a pattern takes.
    pub fn bytes_each(&self) -> usize {
        size_of::<Pattern<B>>() + self.calculus.as_ref().map_or(0, |calculus| calculus.other_lines().len())
    }

    pub fn derive_next(&mut self) -> Checked {
        let calculus = self.calculus.as_ref().ok_or("lemmas do not hold under these rules")?;
        let image = |index: usize, pattern: &Pattern<B>| {
            let symmetry = self.proof.symmetries.get(index).ok_or_else(|| format!("there is no G{index}"))?;
            let lines = self.line_images.entry(index).or_insert_with(|| calculus.line_images(symmetry));
            Ok(calculus.image(
                pattern,
                symmetry,
                lines.as_ref().ok_or("the symmetry does not keep the lines")?,
            ))
        };
        let pattern = calculus.derive(
            &self.half.lemmas[self.patterns.len()],
            |index| self.patterns.get(index),
            image,
        )?;
        self.patterns.push(pattern);
        Ok(())
    }

    /// Checks that a lemma gives the hero `aim` from `position`.
    pub fn apply(&self, index: usize, position: &AnyPosition, aim: Aim) -> Checked {
        let (game, position) = free_placement(&self.proof.claim.game, position)?;
        let hero = self.half.hero;
        if game.to_move(position) == hero {
            return Err(format!("{hero} must move before a lemma applies"));
        }
        if self.patterns.get(index).ok_or_else(|| format!("there is no L{index}"))?.kind() != Kind::Wins {
            expect_tie_to_do(game, hero, aim).map_err(|why| format!("L{index}: {why}"))?;
        }
        let marks = [hero, hero.opponent()].map(|player| B::of(position.stones(player).iter()));
        self.misfit(index, marks).map_or(Ok(()), |why| Err(self.trace(index, marks, why)))
    }

    fn misfit(&self, index: usize, [hero, opponent]: [B; 2]) -> Option<String> {
        self.calculus.as_ref().and_then(|calculus| calculus.fit(&self.patterns[index], hero, opponent).err())
    }

    /// Follows a misfit down to the lemma that it starts in. This only words the complaint.
    fn trace(&self, mut index: usize, mut marks: [B; 2], mut why: String) -> String {
        loop {
            let below = self.premises(index, marks).into_iter();
            match below.filter_map(|(lemma, marks)| Some((lemma, marks, self.misfit(lemma, marks)?))).next() {
                Some(deeper) => (index, marks, why) = deeper,
                None => return format!("play reaches L{index}, which does not fit: {why}"),
            }
        }
    }

    /// The lemmas that one hands over to, each with the marks that it then gets.
    fn premises(&self, index: usize, [hero, opponent]: [B; 2]) -> Vec<(usize, [B; 2])> {
        match &self.half.lemmas[index] {
            Lemma::Image { symmetry, lemma } => {
                let back: Permutation = self.proof.symmetries[*symmetry].inverse();
                vec![(*lemma, [hero, opponent].map(|cells| B::of(cells.ones().map(|cell| back.image(cell)))))]
            }
            Lemma::Answer(cases) => {
                let empty =
                    (0..self.proof.claim.game.cell_count()).filter(|&cell| !(hero | opponent).contains(cell));
                let handover = |cell: usize| {
                    let case = cases
                        .iter()
                        .find(|case| case.moves.is_empty() || case.moves.contains(&(cell as u16)))?;
                    Some((
                        case.lemma,
                        [hero | B::of(case.reply.map(usize::from)), opponent | B::single(cell)],
                    ))
                };
                empty.filter_map(handover).collect()
            }
            _ => Vec::new(),
        }
    }
}
