//! Elementary number theory.

use num_bigint::BigUint;

use crate::CycleType;

pub(crate) fn factorial(n: usize) -> BigUint {
    (2..=n).product()
}

/// The divisors of `n`, in increasing order.
pub(crate) fn divisors(n: usize) -> impl Iterator<Item = usize> {
    (1..=n).filter(move |divisor| n.is_multiple_of(*divisor))
}

pub(crate) fn is_prime(n: usize) -> bool {
    divisors(n).nth(1) == Some(n)
}

/// The number of ways to deal distinct things into groups of these sizes.
pub(crate) fn multinomial(sizes: &[usize]) -> BigUint {
    let Some(largest) = (0..sizes.len()).max_by_key(|&group| sizes[group]) else { return 1u8.into() };
    let mut dealt = sizes[largest] as u64;
    let mut ways = BigUint::from(1u8);
    // Each step leaves a whole number, so several steps at once do too, in one machine word.
    let (mut numerator, mut denominator) = (1u64, 1u64);
    for &size in sizes[..largest].iter().chain(&sizes[largest + 1..]) {
        for in_group in 1..=size as u64 {
            dealt += 1;
            if numerator.checked_mul(dealt).is_none() {
                ways = ways * std::mem::replace(&mut numerator, 1) / std::mem::replace(&mut denominator, 1);
            }
            numerator *= dealt;
            denominator *= in_group;
        }
    }
    ways * numerator / denominator
}

/// The number of partitions of `n`, or `None` if there are more than `limit`.
pub(crate) fn partition_count(n: usize, limit: usize) -> Option<usize> {
    let mut counts = vec![0; n + 1];
    counts[0] = 1;
    for part in 1..=n {
        for total in part..=n {
            counts[total] += counts[total - part];
            if counts[total] > limit {
                return None;
            }
        }
    }
    Some(counts[n])
}

/// Visits every way to split `n` points into cycles whose lengths are among `lengths`.
pub(crate) fn for_each_partition<E>(
    n: usize,
    lengths: &[usize],
    visit: &mut dyn FnMut(CycleType) -> Result<(), E>,
) -> Result<(), E> {
    fn extend<E>(
        rest: usize,
        lengths: &[usize],
        chosen: &mut Vec<(usize, usize)>,
        visit: &mut dyn FnMut(CycleType) -> Result<(), E>,
    ) -> Result<(), E> {
        if rest == 0 {
            return visit(chosen.iter().rev().copied().collect());
        }
        for (place, &length) in lengths.iter().enumerate().take_while(|&(_, &length)| length <= rest) {
            // The shortest cycles must take all that is left.
            let fewest = if place == 0 { rest / length } else { 1 };
            for count in fewest..=rest / length {
                chosen.push((length, count));
                extend(rest - length * count, &lengths[..place], chosen, visit)?;
                chosen.pop();
            }
        }
        Ok(())
    }
    debug_assert!(lengths.is_sorted());
    extend(n, lengths, &mut Vec::new(), visit)
}

/// The steps that adding to this number, or multiplying it by a small one, counts for in a budget.
pub(crate) fn arithmetic_steps(number: &BigUint) -> usize {
    16 + number.bits() as usize / 64
}
