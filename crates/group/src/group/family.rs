//! Families of groups that have names.

use num_bigint::BigUint;

use super::Group;
use crate::Permutation;
use crate::numbers::factorial;

/// A group that has a name, and a closed form for its cycle index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The rotations of a ring of so many points: a necklace.
    Cyclic(usize),
    /// The rotations and reflections of a ring of so many points: a bracelet.
    Dihedral(usize),
    /// All permutations of so many points.
    Symmetric(usize),
    /// The even permutations of so many points.
    Alternating(usize),
    /// All permutations of so many vertices, acting on the pairs of them as [`pair_index`] numbers them.
    Pairs(usize),
    /// The symmetries of a cube of so many dimensions, acting on its corners. A corner's bits are its coordinates.
    Hypercube(usize),
}

/// The number of a pair of different vertices, in the order 01, 02, 12, 03, 13, 23 and so on.
pub fn pair_index(first: usize, second: usize) -> usize {
    let (low, high) = (first.min(second), first.max(second));
    high * (high - 1) / 2 + low
}

impl Family {
    /// The number of points that the group acts on, or `usize::MAX` if it is more than that.
    pub fn degree(self) -> usize {
        match self {
            Self::Cyclic(n) | Self::Dihedral(n) | Self::Symmetric(n) | Self::Alternating(n) => n,
            Self::Pairs(n) => n.checked_mul(n.saturating_sub(1)).map_or(usize::MAX, |twice| twice / 2),
            Self::Hypercube(d) => 2usize.saturating_pow(d.try_into().unwrap_or(u32::MAX)),
        }
    }

    /// The group itself.
    ///
    /// # Panics
    /// If its degree is above [`MAX_DEGREE`](crate::MAX_DEGREE).
    pub fn group(self) -> Group {
        let degree = self.degree();
        // On so few points the formulas break down, as different symmetries act alike.
        if degree <= 2 {
            let swaps = degree == 2 && self != Self::Alternating(2);
            return Group::new(degree, swaps.then(|| Permutation::cycle(2, &[0, 1])));
        }
        Group { family: Some(self), ..Group::new(degree, self.generators()).with_order(self.order()) }
    }

    pub(crate) fn order(self) -> BigUint {
        match self {
            Self::Cyclic(n) => n.into(),
            Self::Dihedral(n) => (2 * n).into(),
            Self::Symmetric(n) | Self::Pairs(n) => factorial(n),
            Self::Alternating(n) => factorial(n) / 2u8,
            Self::Hypercube(d) => factorial(d) << d,
        }
    }

    fn generators(self) -> Vec<Permutation> {
        let degree = self.degree();
        let cycle = |points: std::ops::Range<usize>| Permutation::cycle(degree, &Vec::from_iter(points));
        match self {
            Self::Cyclic(n) => vec![cycle(0..n)],
            Self::Dihedral(n) => vec![cycle(0..n), Permutation::from_fn(n, |point| n - 1 - point)],
            Self::Symmetric(n) => vec![cycle(0..n), cycle(0..2)],
            Self::Alternating(n) => vec![cycle(1 - n % 2..n), cycle(0..3)],
            Self::Pairs(n) => {
                let pairs: Vec<_> = (0..n).flat_map(|high| (0..high).map(move |low| (low, high))).collect();
                let on_pairs = |map: Permutation| {
                    let image = |(low, high)| pair_index(map.image(low), map.image(high));
                    Permutation::from_fn(degree, |pair| image(pairs[pair]))
                };
                Self::Symmetric(n).generators().into_iter().map(on_pairs).collect()
            }
            Self::Hypercube(d) => {
                let on_corners = |axes: Permutation| {
                    let image =
                        |corner: usize| (0..d).map(|axis| (corner >> axis & 1) << axes.image(axis)).sum();
                    Permutation::from_fn(degree, image)
                };
                let reflection = Permutation::from_fn(degree, |corner| corner ^ 1);
                Self::Symmetric(d).generators().into_iter().map(on_corners).chain([reflection]).collect()
            }
        }
    }
}
