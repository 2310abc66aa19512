//! The rules that make lemmas. A [`Pattern`] can be made in no other way, so each one states a true fact.
//!
//! They hold where any empty cell may be taken and the first line wins. There an extra mark never hurts, so
//! one fact covers many positions. The loops are inlined, so that a prover gets them with its CPU features.

use loshu_bits::Bits;
use loshu_group::Permutation;
use loshu_rules::{AnyGame, Cell, Player};
use rustc_hash::FxHashMap;

use super::Checked;
use crate::claim::sorted_lines;
use crate::{Pair, Threat};

/// The need of a line that must already hold a mark of the hero's.
const DEAD: u8 = u8::MAX;

/// What the hero can do from a position that fits a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Complete a line before the opponent does.
    Wins,
    /// Get a cell of the zone in each line whose need is 0.
    Blocks,
    /// Keep the opponent from completing a line first, by blocks and threats.
    Holds,
}

/// The positions that a lemma is about. The opponent is to move.
#[derive(Clone, Debug)]
pub struct Pattern<B> {
    kind: Kind,
    held: B,
    zone: B,
    needs: Box<[u8]>,
}

impl<B: Bits> Pattern<B> {
    /// What the hero can do.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The cells that the hero must hold.
    pub fn held(&self) -> B {
        self.held
    }

    /// The relevance zone: further cells that the opponent must not hold.
    pub fn zone(&self) -> B {
        self.zone
    }

    /// How many cells of a line the opponent must still lack, unless the hero has a mark in it.
    #[inline(always)]
    pub fn need(&self, line: usize) -> u32 {
        if self.needs[line] == DEAD { u32::MAX } else { self.needs[line].into() }
    }

    /// The highest need of any line, counting up to 255.
    #[inline(always)]
    pub fn highest_need(&self) -> u32 {
        self.needs.iter().copied().fold(0, u8::max).into()
    }
}

/// One case of [`Calculus::answer`].
#[derive(Clone, Copy)]
pub struct Reply<'a, B> {
    /// The opponent's moves.
    pub moves: B,
    /// The hero's move, or no cell if any will do.
    pub cell: B,
    /// What holds after both.
    pub then: &'a Pattern<B>,
}

/// The rules, for one hero in one game.
#[derive(Clone, Debug)]
pub struct Calculus<B> {
    cells: usize,
    own: Vec<B>,
    other: Vec<B>,
    other_places: FxHashMap<Vec<Cell>, usize>,
}

impl<B: Bits> Calculus<B> {
    /// The rules for `hero`. The game's cells must fit in `B`.
    pub fn new(game: &AnyGame, hero: Player) -> Self {
        let [own, other] = [hero, hero.opponent()].map(|player| sorted_lines(game, player));
        let sets = |lines: &[Vec<Cell>]| lines.iter().map(|line| B::of(line.iter().copied())).collect();
        Self {
            cells: game.cell_count(),
            own: sets(&own),
            other: sets(&other),
            other_places: other.into_iter().zip(0..).collect(),
        }
    }

    /// The hero's lines, in the order in which lemmas number them.
    pub fn own_lines(&self) -> &[B] {
        &self.own
    }

    /// The opponent's lines, in the order of a pattern's needs.
    pub fn other_lines(&self) -> &[B] {
        &self.other
    }

    /// The set of these cells, which must exist and differ.
    #[inline(always)]
    pub fn set(&self, cells: &[u16]) -> Checked<B> {
        cells.iter().map(|&cell| Cell::from(cell)).try_fold(B::EMPTY, |set, cell| {
            match cell < self.cells && !set.contains(cell) {
                true => Ok(set | B::single(cell)),
                false => Err(format!("the cell {cell} does not exist, or is used twice")),
            }
        })
    }

    /// Checks that the position with these marks fits `pattern`.
    pub fn fit(&self, pattern: &Pattern<B>, hero: B, opponent: B) -> Checked {
        if let Some(cell) = (pattern.held & !hero | pattern.zone & opponent).ones().next() {
            let state = if pattern.held.contains(cell) { "the hero's" } else { "free" };
            return Err(format!("it needs the cell {cell} to be {state}"));
        }
        let is_short = |&(index, &line): &(usize, &B)| {
            !line.meets(hero) && (line & !opponent).len() < pattern.need(index)
        };
        let short = self.other.iter().enumerate().find(is_short);
        short.map_or(Ok(()), |(index, _)| Err(format!("it does not stop the opponent's line {index}")))
    }

    /// The hero has made the first of `threats`, makes the others in turn, and then holds all of `line`.
    #[inline(always)]
    pub fn threats(&self, threats: &[Threat], line: u16) -> Checked<Pattern<B>> {
        let own = |line: u16| {
            self.own.get(usize::from(line)).copied().ok_or_else(|| format!("there is no line {line}"))
        };
        let mut won = Pattern {
            kind: Kind::Wins,
            held: own(line)?,
            zone: B::EMPTY,
            needs: vec![1; self.other.len()].into(),
        };
        let mut pattern = won.clone();
        for threat in threats.iter().rev() {
            let (gap, next) = (self.set(&[threat.gap])?, self.set(&[threat.next])?);
            won.held = own(threat.line)?;
            pattern = self.answer(&[Reply { moves: gap, cell: next, then: &pattern }], gap, &won)?;
        }
        Ok(pattern)
    }

    /// The hero answers the moves of each case as it says, and any other move with `cell`, after which
    /// `then` holds.
    #[inline(always)]
    pub fn answer(&self, cases: &[Reply<B>], cell: B, then: &Pattern<B>) -> Checked<Pattern<B>> {
        let named = cases.iter().fold(B::EMPTY, |named, case| named | case.moves);
        let otherwise = Reply { moves: !named, cell, then };
        let (mut kind, mut held, mut zone) = (then.kind, B::EMPTY, named);
        for case in cases.iter().chain([&otherwise]) {
            if let Some(spoiler) = (case.moves & (case.cell | case.then.zone)).ones().next() {
                return Err(format!("the answer to {spoiler} needs that very cell"));
            }
            kind = if kind == case.then.kind { kind } else { Kind::Holds };
            held = held | case.then.held & !case.cell;
            zone = zone | case.then.zone | case.cell;
        }
        let mut needs = vec![0; self.other.len()].into_boxed_slice();
        for case in cases.iter().chain([&otherwise]) {
            let still_free = zone & !case.moves;
            for ((need, &after), &line) in needs.iter_mut().zip(&case.then.needs).zip(&self.other) {
                let is_met = line.meets(case.cell)
                    | ((line & still_free).len().min(u32::from(DEAD) - 1) >= after.into());
                *need =
                    (*need).max(if is_met { 0 } else { after.saturating_add(line.meets(case.moves).into()) });
            }
        }
        Ok(Pattern { kind, held, zone: zone & !held, needs })
    }

    /// The hero gets a cell of each pair, and follows `rest` elsewhere.
    #[inline(always)]
    pub fn pairs(&self, pairs: &[Pair], rest: Option<&Pattern<B>>) -> Checked<Pattern<B>> {
        let mut pattern = rest.map_or_else(|| Ok(self.idle()), blocking)?;
        for pair in pairs {
            let cells = self.set(pair)?;
            if cells.meets(pattern.zone) {
                return Err(format!("the pair {}-{} has a cell that is already in use", pair[0], pair[1]));
            }
            self.block(&mut pattern, cells);
        }
        Ok(pattern)
    }

    /// The hero gets a cell of each of `sets`, by the theorem of Erdős and Selfridge.
    #[inline(always)]
    pub fn potential(&self, sets: &[B]) -> Checked<Pattern<B>> {
        // In units of 2^-64. Larger sets count for one unit, which is more than they should.
        if sets.iter().map(|set| 1 << (64 - set.len().min(64))).sum::<u128>() >= 1 << 63 {
            return Err("the potential is not below 1/2".to_owned());
        }
        let mut pattern = self.idle();
        sets.iter().for_each(|&set| self.block(&mut pattern, set));
        Ok(pattern)
    }

    /// Where `symmetry` sends each of the opponent's lines, if it keeps the lines of both players.
    pub fn line_images(&self, symmetry: &Permutation) -> Option<Vec<usize>> {
        let image = |line: &B| B::of(line.ones().map(|cell| symmetry.image(cell)));
        let sorted = |mut lines: Vec<B>| {
            lines.sort_unstable();
            lines
        };
        (symmetry.degree() == self.cells
            && sorted(self.own.iter().map(image).collect()) == sorted(self.own.clone()))
        .then_some(())?;
        self.other
            .iter()
            .map(|line| self.other_places.get(&image(line).ones().collect::<Vec<_>>()).copied())
            .collect()
    }

    /// `pattern`, carried over by a symmetry. `line_images` must be its [`Calculus::line_images`].
    pub fn image(&self, pattern: &Pattern<B>, symmetry: &Permutation, line_images: &[usize]) -> Pattern<B> {
        let image = |cells: B| B::of(cells.ones().map(|cell| symmetry.image(cell)));
        let mut needs = pattern.needs.clone();
        line_images.iter().zip(&pattern.needs).for_each(|(&line, &need)| needs[line] = need);
        Pattern { kind: pattern.kind, held: image(pattern.held), zone: image(pattern.zone), needs }
    }

    /// The hero follows `pattern` with two cells in each other's roles.
    #[inline(always)]
    pub fn swap(&self, cells: Pair, pattern: &Pattern<B>) -> Checked<Pattern<B>> {
        let (cells, mut swapped) = (self.set(&cells)?, blocking(pattern)?);

        if (pattern.zone & cells).len() == 1 {
            swapped.zone = pattern.zone ^ cells;
        }
        for (need, &line) in
            swapped.needs.iter_mut().zip(&self.other).filter(|(_, line)| (**line & cells).len() == 1)
        {
            let outside = pattern.zone & !(line ^ cells);
            let is_blocked = self
                .other
                .iter()
                .zip(&pattern.needs)
                .fold(false, |any, (old, &need)| any | (need == 0) & !old.meets(outside));
            *need = if is_blocked { 0 } else { DEAD };
        }
        Ok(swapped)
    }

    /// The hero does nothing.
    fn idle(&self) -> Pattern<B> {
        Pattern {
            kind: Kind::Blocks,
            held: B::EMPTY,
            zone: B::EMPTY,
            needs: vec![DEAD; self.other.len()].into(),
        }
    }

    /// Notes that the hero gets one of `cells`.
    #[inline(always)]
    fn block(&self, pattern: &mut Pattern<B>, cells: B) {
        pattern.zone = pattern.zone | cells;
        for (need, &line) in pattern.needs.iter_mut().zip(&self.other) {
            *need = if cells.meets(!line) { *need } else { 0 };
        }
    }
}

fn blocking<B: Bits>(pattern: &Pattern<B>) -> Checked<Pattern<B>> {
    (pattern.kind == Kind::Blocks)
        .then(|| pattern.clone())
        .ok_or_else(|| "it needs a lemma that only blocks".to_owned())
}
