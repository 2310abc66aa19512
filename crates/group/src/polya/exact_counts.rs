//! The colourings that one permutation fixes, when each colour has a given number of points.
//!
//! This is one coefficient of a product of power sums, found without expanding it: the cycles are dealt to the
//! colours one at a time, keeping only how much room the colours have left. The most numerous cycles go last,
//! all at once, because by then there is no choice of how many each colour takes.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Renaming, by_color};
use crate::numbers::{arithmetic_steps, factorial, for_each_partition, multinomial};
use crate::{Budget, CycleType, Declined};

pub(super) const STEPS_PER_STATE: usize = 60;

/// Colours that a renaming moves in a cycle. A plain colour is a ring of size 1.
///
/// A cycle of points can take a ring whose size divides its length, starting from any of the ring's colours.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Ring {
    /// The points that its colours still need, all together.
    pub room: u16,
    pub size: u16,
}

/// The rings that still have room, sorted, since their names make no difference to what follows.
type Rings = SmallVec<[Ring; 4]>;

/// `counts` has the points of each colour, and they add up to the degree.
pub(super) fn fixed(
    cycles: &CycleType,
    counts: &[usize],
    renaming: Renaming,
    budget: &Budget,
) -> Result<BigUint, Declined> {
    let (kept, nameless) = counts.split_at(renaming.kept(counts.len()));
    let rings = kept.iter().filter(|&&count| count > 0).map(|&count| Ring { room: count as u16, size: 1 });
    // Only colours with equal counts can trade names.
    let equals: CycleType = nameless.iter().filter(|&&count| count > 0).map(|&count| (count, 1)).collect();
    let equals: Vec<_> = equals.iter().collect();
    let renamings: BigUint = equals.iter().map(|&(_, colors)| factorial(colors)).product();
    Ok(over_renamings(cycles, rings.collect(), &equals, budget)? / renamings)
}

/// De Bruijn's sum over all renamings, taken by their cycle types. `equals` holds a count of points, with the
/// number of interchangeable colours that have it.
fn over_renamings(
    cycles: &CycleType,
    rings: Rings,
    equals: &[(usize, usize)],
    budget: &Budget,
) -> Result<BigUint, Declined> {
    let Some((&(points, colors), others)) = equals.split_first() else { return deal(cycles, rings, budget) };
    let usable = |&size: &usize| cycles.iter().any(|(length, _)| length.is_multiple_of(size));
    let mut sum = BigUint::ZERO;
    for_each_partition(colors, &Vec::from_iter((1..=colors).filter(usable)), &mut |renaming| {
        budget.spend(colors * STEPS_PER_STATE)?;
        let mut rings = rings.clone();
        for (size, count) in renaming.iter() {
            rings
                .extend(std::iter::repeat_n(Ring { room: (size * points) as u16, size: size as u16 }, count));
        }
        sum += over_renamings(cycles, rings, others, budget)? * renaming.permutation_count();
        Ok(())
    })?;
    Ok(sum)
}

/// The ways to fill the rings exactly with the cycles, by whichever method promises fewer steps.
fn deal(cycles: &CycleType, rings: Rings, budget: &Budget) -> Result<BigUint, Declined> {
    let mut counts = Vec::from_iter(cycles.iter().map(|(_, count)| count as f64));
    counts.sort_by(f64::total_cmp);
    counts.pop();
    let (dealt, lefts): (f64, f64) = (counts.iter().sum(), counts.iter().map(|count| count + 1.0).product());
    let mut rooms = Vec::from_iter(rings.iter().map(|ring| f64::from(ring.room)));
    rooms.sort_by(f64::total_cmp);
    rooms.pop();
    // What the rings have left is bounded by their rooms, and by the ways to share out the cycles.
    let shares = (1..=rooms.len()).map(|ring| dealt * counts.len() as f64 / ring as f64 + 1.0).product();
    let states = rooms.iter().map(|room| room + 1.0).product::<f64>().min(shares);
    // The first ring is filled from one state, and the last in one way.
    if lefts + rooms.len().saturating_sub(1) as f64 * lefts * lefts < states * dealt {
        by_color::deal(cycles, &rings, budget)
    } else {
        deal_by_cycle(cycles, rings, budget)
    }
}

fn deal_by_cycle(cycles: &CycleType, mut rings: Rings, budget: &Budget) -> Result<BigUint, Declined> {
    let Some((last_length, last_count)) = cycles.iter().max_by_key(|&(_, count)| count) else {
        return Ok(1u8.into());
    };
    // What the last cycles cannot fill must come from the others.
    let is_viable = |rings: &Rings, other_points: usize| {
        rings.iter().map(|ring| ring.beyond_reach_of(last_length)).sum::<usize>() <= other_points
    };
    let mut other_points = cycles.degree() - last_length * last_count;
    if !is_viable(&rings, other_points) {
        return Ok(BigUint::ZERO);
    }
    rings.sort_unstable();
    let mut ways: FxHashMap<Rings, BigUint> = [(rings, 1u8.into())].into_iter().collect();
    let mut next = FxHashMap::default();
    for (length, count) in cycles.iter().rev().filter(|&(length, _)| length != last_length) {
        for _ in 0..count {
            other_points -= length;
            let held = ways.len();
            for (rings, so_far) in ways.drain() {
                budget
                    .spend(rings.len() * (STEPS_PER_STATE + 4 * rings.len() + arithmetic_steps(&so_far)))?;
                budget.hold(held + next.len(), so_far.bits())?;
                for (after, choices) in placements(&rings, length) {
                    if is_viable(&after, other_points) {
                        let total: &mut BigUint = next.entry(after).or_default();
                        if choices == 1 { *total += &so_far } else { *total += &so_far * choices }
                    }
                }
            }
            std::mem::swap(&mut ways, &mut next);
        }
    }
    let mut sum = BigUint::ZERO;
    for (rings, so_far) in ways {
        let shares: SmallVec<[usize; 8]> =
            rings.iter().map(|ring| usize::from(ring.room) / last_length).collect();
        let mut endings = multinomial(&shares);
        budget.spend(STEPS_PER_STATE + last_count * arithmetic_steps(&endings))?;
        for (ring, &share) in rings.iter().zip(&shares).filter(|(ring, _)| ring.size > 1) {
            endings *= BigUint::from(ring.size).pow(share as u32);
        }
        sum += so_far * endings;
    }
    Ok(sum)
}

/// What is left after one cycle takes a ring, with the number of ways in which that happens.
fn placements(rings: &Rings, length: usize) -> impl Iterator<Item = (Rings, usize)> {
    let mut next_place = 0;
    rings.chunk_by(Ring::eq).filter_map(move |equal| {
        let (place, ring) = (next_place, equal[0]);
        next_place += equal.len();
        let room = ring.room.checked_sub(length as u16).filter(|_| ring.fits(length))?;
        let mut after = Rings::from_slice(rings);
        after[place].room = room;
        after[..=place].sort_unstable();
        if room == 0 {
            after.remove(0);
        }
        Some((after, equal.len() * usize::from(ring.size)))
    })
}

impl Ring {
    pub fn fits(self, length: usize) -> bool {
        self.size == 1 || length.is_multiple_of(self.size.into())
    }

    /// The room that cycles of one length must leave, however many there are.
    fn beyond_reach_of(self, length: usize) -> usize {
        usize::from(if self.fits(length) { self.room % length as u16 } else { self.room })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_dealing_agree() {
        let (mut rng, mut possible) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let cycles: CycleType =
                (0..rng.usize(..5)).map(|_| (rng.usize(1..=6), rng.usize(1..=4))).collect();
            let (mut rings, mut points) = (Rings::new(), cycles.degree() as u16);
            while points > 0 {
                let (room, size) = (rng.u16(1..=points), rng.u16(1..=3));
                rings.push(Ring { room, size: if room.is_multiple_of(size) { size } else { 1 } });
                points -= room;
            }
            let ways = by_color::deal(&cycles, &rings, &Budget::default()).unwrap();
            possible += usize::from(ways > BigUint::ZERO);
            assert_eq!(deal_by_cycle(&cycles, rings, &Budget::default()), Ok(ways), "{cycles}");
        }
        assert!(possible > 500);
    }
}
