//! Elementary number theory.

use num_bigint::BigUint;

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
