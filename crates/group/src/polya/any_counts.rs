//! The colourings that one permutation fixes, when each colour may be used any number of times.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Renaming;
use crate::numbers::{arithmetic_steps, divisors};
use crate::{Budget, CycleType, Declined};

pub(super) fn fixed(
    cycles: &CycleType,
    colors: usize,
    renaming: Renaming,
    budget: &Budget,
) -> Result<BigUint, Declined> {
    let kept = renaming.kept(colors);
    if colors - kept > 1 {
        return fixed_up_to_names(cycles, kept, colors - kept, budget);
    }
    // Each cycle has one colour throughout.
    let fixed = BigUint::from(colors).pow(cycles.cycle_count() as u32);
    budget.spend(arithmetic_steps(&fixed).pow(2) / 4)?;
    Ok(fixed)
}

/// De Bruijn's count, without a sum over the renamings, of which there can be too many.
///
/// The permutation moves the nameless colours in rings. A cycle of points either has a colour that keeps its
/// name, or runs around a ring whose size divides its length: one that is in use, from any of its colours, or a
/// new one. So all that matters of the earlier cycles is how many rings of each size they have opened.
fn fixed_up_to_names(
    cycles: &CycleType,
    kept: usize,
    nameless: usize,
    budget: &Budget,
) -> Result<BigUint, Declined> {
    const STEPS_PER_STATE: usize = 100;
    let mut ways: FxHashMap<CycleType, BigUint> = [(CycleType::default(), 1u8.into())].into_iter().collect();
    for (length, count) in cycles.iter() {
        let ring_sizes: Vec<usize> = divisors(length).collect();
        for _ in 0..count {
            let mut next: FxHashMap<CycleType, BigUint> = FxHashMap::default();
            let held = ways.len();
            for (rings, so_far) in ways {
                budget.spend((1 + ring_sizes.len()) * (STEPS_PER_STATE + arithmetic_steps(&so_far)))?;
                budget.hold(held + next.len(), so_far.bits())?;
                let unused = nameless - rings.degree();
                for &size in ring_sizes.iter().take_while(|&&size| size <= unused) {
                    let mut opened = rings.clone();
                    opened.add(size, 1);
                    *next.entry(opened).or_default() += &so_far;
                }
                let in_use: usize = ring_sizes.iter().map(|&size| size * rings.count_of(size)).sum();
                if kept + in_use > 0 {
                    *next.entry(rings).or_default() += so_far * (kept + in_use);
                }
            }
            ways = next;
        }
    }
    Ok(ways.into_values().sum())
}
