//! The cycle indices of the named families.

use num_integer::Integer;

use super::tally::{Tally, too_many_terms};
use crate::numbers::{divisors, for_each_partition, multinomial, partition_count};
use crate::{Budget, CycleIndex, CycleType, Declined, Family};

/// The family must act on more than two points.
pub(super) fn tally(family: Family, budget: &Budget) -> Result<Tally, Declined> {
    let mut tally = Tally::default();
    let mut add = |cycles, elements| tally.add(cycles, elements, budget);
    match family {
        Family::Cyclic(n) | Family::Dihedral(n) => {
            for length in divisors(n) {
                let rotations = (1..=length).filter(|step| step.gcd(&length) == 1).count();
                add([(length, n / length)].into_iter().collect(), rotations.into())?;
            }
            if family == Family::Dihedral(n) {
                let fixed_points: &[usize] = if n.is_odd() { &[1] } else { &[0, 2] };
                for &fixed in fixed_points {
                    add(
                        [(1, fixed), (2, (n - fixed) / 2)].into_iter().collect(),
                        (n / fixed_points.len()).into(),
                    )?;
                }
            }
        }
        Family::Symmetric(n) | Family::Alternating(n) | Family::Pairs(n) => {
            for_each_type(n, &mut |cycles| {
                let elements = cycles.permutation_count();
                match family {
                    Family::Alternating(_) if (n - cycles.cycle_count()).is_odd() => Ok(()),
                    Family::Pairs(_) => add(on_pairs(&cycles), elements),
                    _ => add(cycles, elements),
                }
            })?
        }
        // A symmetry permutes the axes and reverses some. What counts is whether a cycle of axes comes back reversed.
        Family::Hypercube(d) => {
            let (rotating, twisting) = (on_coordinates(d, false), on_coordinates(d, true));
            for reversed_axes in 0..=d {
                for_each_type(reversed_axes, &mut |reversed| {
                    for_each_type(d - reversed_axes, &mut |kept| {
                        let mut corners: CycleType = [(1, 1)].into_iter().collect();
                        for (axes, actions) in [(&kept, &rotating), (&reversed, &twisting)] {
                            for (length, count) in axes.iter() {
                                (0..count).for_each(|_| corners = on_product(&corners, &actions[length - 1]));
                            }
                        }
                        let axis_choices = multinomial(&[reversed_axes, d - reversed_axes]);
                        let free_signs = d - kept.cycle_count() - reversed.cycle_count();
                        add(
                            corners,
                            (axis_choices * kept.permutation_count() * reversed.permutation_count())
                                << free_signs,
                        )
                    })
                })?;
            }
        }
    }
    Ok(tally)
}

fn for_each_type(n: usize, visit: &mut dyn FnMut(CycleType) -> Result<(), Declined>) -> Result<(), Declined> {
    partition_count(n, CycleIndex::MAX_TERMS).ok_or_else(too_many_terms)?;
    for_each_partition(n, &Vec::from_iter(1..=n), visit)
}

/// The cycles that pairs of points form, one from a cycle of each length.
fn across(first: usize, second: usize, pairs_of_cycles: usize) -> (usize, usize) {
    let (gcd, lcm) = first.gcd_lcm(&second);
    (lcm, gcd * pairs_of_cycles)
}

/// How two permutations, acting together, move the ordered pairs of a point of each.
fn on_product(first: &CycleType, second: &CycleType) -> CycleType {
    let with_second = |(a, a_count)| second.iter().map(move |(b, b_count)| across(a, b, a_count * b_count));
    first.iter().flat_map(with_second).collect()
}

/// How a permutation moves the unordered pairs of its points.
fn on_pairs(vertices: &CycleType) -> CycleType {
    let mut pairs = CycleType::default();
    for (place, (length, count)) in vertices.iter().enumerate() {
        pairs.add(length, count * ((length - 1) / 2) + length * (count * (count - 1) / 2));
        if length.is_even() {
            // Opposite points of a cycle come round in half the time.
            pairs.add(length / 2, count);
        }
        for (shorter, shorter_count) in vertices.iter().take(place) {
            let (length, count) = across(length, shorter, count * shorter_count);
            pairs.add(length, count);
        }
    }
    pairs
}

/// For each length from 1, how a cycle of so many axes moves the strings of their coordinates.
fn on_coordinates(longest: usize, reversed: bool) -> Vec<CycleType> {
    let shift = |length: usize| {
        let shifted = |bits: usize| bits >> 1 | ((bits & 1) ^ usize::from(reversed)) << (length - 1);
        crate::Permutation::from_fn(1 << length, shifted).cycle_type()
    };
    (1..=longest).map(shift).collect()
}
