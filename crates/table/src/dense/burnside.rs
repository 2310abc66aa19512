//! Counts classes of positions by Burnside's lemma: the average, over a group, of the positions that an
//! element fixes. The identity's are the plain count. The others' are so few that they are listed.

use loshu_bits::Bits;
use loshu_group::{Group, Permutation};
use loshu_rules::{Error, Player};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::rules::{Counts, Rules, Stack, Stones, toggled};
use crate::PlyCount;
use crate::count::MAX_SYMMETRIES;
use crate::work::Work;

/// The most boards that are listed. A symmetry that moves few cells fixes too many.
const MAX_BOARDS: f64 = 2e11;
/// Threads share the choices for an orbit if at least this many cells remain.
const SHARED_CELLS: usize = 14;

pub(crate) struct Burnside {
    order: u128,
    /// For each conjugacy class but the identity's, its size and the orbits of one element.
    classes: Vec<(u128, Vec<Orbit>)>,
}

/// Stacks that a symmetry takes to each other. A fixed board has them filled alike.
struct Orbit {
    /// The cells at each height.
    levels: Vec<u64>,
    /// How many cells this orbit and the later ones have.
    room: usize,
}

/// Whether play goes on from a board of the previous ply, which may not be one that can arise.
type IsLive<'a> = dyn Fn(Stones) -> bool + Sync + 'a;

impl Burnside {
    /// `None` if the group, or the number of fixed boards, is too large.
    pub fn new(rules: &Rules, group: &Group) -> Option<Self> {
        let group =
            Group::new(rules.cell_count(), group.generators().iter().map(|symmetry| rules.on_bits(symmetry)));
        let order = usize::try_from(group.order()).ok().filter(|&order| order <= MAX_SYMMETRIES)?;
        let (mut seen, mut classes, mut boards) = (FxHashSet::default(), Vec::new(), 0.0);
        for element in group.elements().skip(1) {
            let (known, mut fresh) = (seen.len(), vec![element.clone()]);
            while let Some(conjugate) = fresh.pop() {
                if seen.insert(conjugate.clone()) {
                    fresh.extend(group.generators().iter().map(|generator| conjugate.renamed(generator)));
                }
            }
            if seen.len() > known {
                let orbits = orbits(rules, &element);
                boards += orbits
                    .iter()
                    .map(|orbit| 2f64.powi(orbit.levels.len() as i32 + 1) - 1.0)
                    .product::<f64>();
                classes.push(((seen.len() - known) as u128, orbits));
            }
        }
        (boards <= MAX_BOARDS).then_some(Self { order: order as u128, classes })
    }

    /// The positions of `ply` that each element but the identity fixes, summed.
    pub(super) fn fixed(
        &self,
        rules: &Rules,
        ply: usize,
        is_live: &IsLive,
        work: &Work,
    ) -> Result<PlyCount, Error> {
        let search = Search { rules, ply, is_live, work };
        let fixed = |(size, orbits): &(u128, Vec<Orbit>)| {
            search.fill(orbits, Stones::default(), rules.counts(ply)).map(|count| count * size)
        };
        let sum = self.classes.par_iter().map(fixed).sum();
        work.go_on().map(|()| sum)
    }

    /// The classes, given the fixed positions summed over the whole group.
    pub(super) fn classes(&self, fixed: PlyCount) -> PlyCount {
        fixed.map(|count| count / self.order)
    }
}

fn orbits(rules: &Rules, symmetry: &Permutation) -> Vec<Orbit> {
    let (mut orbits, mut taken) = (Vec::new(), 0);
    for &Stack { bottom, height } in &rules.stacks {
        if !taken.contains(bottom) {
            let images = std::iter::successors(Some(bottom), |&bit| {
                Some(symmetry.image(bit)).filter(|&next| next != bottom)
            });
            let bottoms = u64::of(images);
            let levels: Vec<u64> = (0..height).map(|level| bottoms << level).collect();
            let room = rules.cell_count() - taken.len() as usize;
            taken = levels.iter().fold(taken, |taken, level| taken | level);
            orbits.push(Orbit { levels, room });
        }
    }
    orbits
}

struct Search<'a> {
    rules: &'a Rules,
    ply: usize,
    is_live: &'a IsLive<'a>,
    work: &'a Work<'a>,
}

impl Search<'_> {
    /// Counts the positions that have `stones`, and `left` more on the `orbits`.
    fn fill(&self, orbits: &[Orbit], stones: Stones, left: Counts) -> PlyCount {
        let wanted = left[Player::X] + left[Player::O];
        if wanted == 0 {
            return PlyCount::of(self.rules.outcome(stones), self.can_arise(stones).into());
        }
        let Some((orbit, later)) = orbits.split_first().filter(|(orbit, _)| wanted <= orbit.room) else {
            return PlyCount::default();
        };
        // Below its leading one, the number has a bit for each level that is filled, set for an X.
        let with = |number: u64| {
            let (mut stones, mut left) = (stones, left);
            for (level, &cells) in orbit.levels[..number.ilog2() as usize].iter().enumerate() {
                let player = if number.contains(level) { Player::X } else { Player::O };
                stones[player] |= cells;
                left[player] = left[player].checked_sub(cells.len() as usize)?;
            }
            Some(self.fill(later, stones, left))
        };
        let numbers = 1..2 << orbit.levels.len().min(wanted);
        match orbit.room >= SHARED_CELLS {
            true if self.work.watch.is_over() => PlyCount::default(),
            true => numbers.into_par_iter().filter_map(with).sum(),
            false => numbers.filter_map(with).sum(),
        }
    }

    fn can_arise(&self, stones: Stones) -> bool {
        let (rules, last) = (self.rules, self.rules.last_mover(self.ply));
        let allowed = rules.first_moves.filter(|_| self.ply == 1).unwrap_or(u64::MAX);
        // A line must have been made by the last move.
        let lines =
            rules.lines[last].iter().filter(|&&line| rules.goal.is_sudden() && line & !stones[last] == 0);
        let last_moves =
            lines.fold(rules.top_stones(stones) & stones[last] & allowed, |cells, line| cells & line);
        self.ply == 0 || last_moves.ones().any(|cell| (self.is_live)(toggled(stones, last, cell)))
    }
}
