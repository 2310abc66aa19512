//! The other way to deal cycles to colours: fill one colour at a time, keeping only how many cycles of each
//! length are left. It suits many colours and few lengths, as on any board.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::exact_counts::{Ring, STEPS_PER_STATE};
use crate::numbers::{arithmetic_steps, multinomial};
use crate::{Budget, CycleType, Declined};

/// How many cycles of each length are left, in the order of the lengths.
type Left = SmallVec<[u16; 8]>;

/// The ways to fill the rings exactly with the cycles.
pub(super) fn deal(cycles: &CycleType, rings: &[Ring], budget: &Budget) -> Result<BigUint, Declined> {
    // The most numerous cycles go last, where the room that is left decides how many are taken.
    let mut kinds = Vec::from_iter(cycles.iter());
    kinds.sort_by_key(|&(_, count)| count);
    let lengths = Vec::from_iter(kinds.iter().map(|&(length, _)| length));
    let all: Left = kinds.iter().map(|&(_, count)| count as u16).collect();
    let mut ways: FxHashMap<Left, BigUint> = [(all, 1u8.into())].into_iter().collect();
    for &ring in rings {
        let mut filling = Filling { ring, lengths: &lengths, next: FxHashMap::default(), budget };
        for (mut left, so_far) in ways {
            filling.take(&mut left, 0, ring.room.into(), &so_far)?;
        }
        ways = filling.next;
    }
    Ok(ways.into_values().sum())
}

struct Filling<'a> {
    ring: Ring,
    lengths: &'a [usize],
    next: FxHashMap<Left, BigUint>,
    budget: &'a Budget<'a>,
}

impl Filling<'_> {
    /// Fills `room` with cycles of the lengths from `place` on, in every way.
    fn take(&mut self, left: &mut Left, place: usize, room: usize, so_far: &BigUint) -> Result<(), Declined> {
        let Some(&length) = self.lengths.get(place) else {
            *self.next.entry(left.clone()).or_default() += so_far;
            return self.budget.hold(2 * self.next.len(), so_far.bits());
        };
        let there = usize::from(left[place]);
        let later: usize = (place + 1..left.len()).map(|at| self.lengths[at] * usize::from(left[at])).sum();
        let fewest = room.saturating_sub(later).div_ceil(length);
        let most = if self.ring.fits(length) { there.min(room / length) } else { 0 };
        for taken in fewest..=most {
            let ways = so_far
                * multinomial(&[taken, there - taken])
                * BigUint::from(self.ring.size).pow(taken as u32);
            self.budget
                .spend(4 * STEPS_PER_STATE + (1 + taken.min(there - taken) / 4) * arithmetic_steps(&ways))?;
            left[place] = (there - taken) as u16;
            self.take(left, place + 1, room - taken * length, &ways)?;
        }
        left[place] = there as u16;
        Ok(())
    }
}
