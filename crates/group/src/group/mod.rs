//! A group of permutations, given by generators.

pub(crate) mod chain;
pub(crate) mod family;
mod random;
mod subgroup;

use std::sync::OnceLock;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::classes::Classes;
use crate::numbers::{factorial, is_prime};
use crate::{Budget, Declined, Permutation};
use chain::{Chain, Coset};
use family::Family;
use random::RandomElements;

/// A group of permutations of the points `0..degree`.
///
/// Making one costs nothing: the stabiliser chain is built by the first question that needs it.
///
/// ```
/// use loshu_group::{Group, Permutation};
///
/// let square = Group::new(4, Permutation::parse_list("(1,2,3,4),(1,3)", 4)?);
/// assert_eq!(square.elements().count(), 8);
/// assert!(!square.contains(&Permutation::parse("(1,2)", 4)?));
/// # Ok::<(), loshu_group::NotationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Group {
    degree: usize,
    generators: Vec<Permutation>,
    order: OnceLock<BigUint>,
    chain: OnceLock<Chain>,
    family: Option<Family>,
}

impl Group {
    /// The group of all products of `generators`. The identity and repeats among them are dropped.
    ///
    /// # Panics
    /// If a generator has another degree.
    pub fn new(degree: usize, generators: impl IntoIterator<Item = Permutation>) -> Self {
        let mut seen = FxHashSet::default();
        let is_new = |generator: &Permutation| {
            assert_eq!(generator.degree(), degree, "a generator permutes the group's points");
            !generator.is_identity() && seen.insert(generator.clone())
        };
        let generators = generators.into_iter().filter(is_new).collect();
        Self { degree, generators, order: OnceLock::new(), chain: OnceLock::new(), family: None }
    }

    /// The group that moves nothing.
    pub fn trivial(degree: usize) -> Self {
        Self::new(degree, [])
    }

    /// Records an order that is known from how the group was made.
    pub(crate) fn with_order(self, order: BigUint) -> Self {
        Self { order: order.into(), ..self }
    }

    /// The same group after each point is renamed to its image under `names`.
    pub fn renamed(&self, names: &Permutation) -> Self {
        let generators = self.generators.iter().map(|generator| generator.renamed(names));
        Self { order: self.order.clone(), family: self.family, ..Self::new(self.degree, generators) }
    }

    /// What the group does to some of its orbits. See [`Permutation::restricted`].
    pub fn restricted(&self, points: &[usize]) -> Self {
        if points.len() == self.degree {
            return self.clone();
        }
        let mut part = Self::new(points.len(), self.generators.iter().map(|map| map.restricted(points)));
        if self
            .generators
            .iter()
            .flat_map(Permutation::moved_points)
            .all(|point| points.binary_search(&point).is_ok())
        {
            part.order = self.order.clone();
        }
        part
    }

    /// The number of points.
    pub fn degree(&self) -> usize {
        self.degree
    }

    /// Permutations whose products are the whole group. The trivial group has none.
    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    /// Whether the identity is the only element.
    pub fn is_trivial(&self) -> bool {
        self.generators.is_empty()
    }

    /// The number of elements.
    pub fn order(&self) -> BigUint {
        Budget::unlimited(|budget| self.order_within(budget)).clone()
    }

    /// [`Group::order`] for generators that someone typed, which can take minutes on hundreds of points.
    pub fn order_within(&self, budget: &Budget) -> Result<&BigUint, Declined> {
        match self.known_order() {
            Some(order) => Ok(order),
            None => self.chain(budget).map(|chain| self.order.get_or_init(|| chain.order())),
        }
    }

    /// The sets of points that can be sent to each other, each in increasing order, sorted by their first points.
    pub fn orbits(&self) -> Vec<Vec<usize>> {
        Classes::orbits(self.degree, &self.generators).into_lists()
    }

    /// Whether `permutation` is an element.
    pub fn contains(&self, permutation: &Permutation) -> bool {
        permutation.degree() == self.degree
            && Budget::unlimited(|budget| self.chain(budget)?.contains(permutation, budget))
    }

    /// Every element once, beginning with the identity. They are made one at a time.
    pub fn elements(&self) -> impl Iterator<Item = Permutation> + '_ {
        let chain = Budget::unlimited(|budget| self.chain(budget));
        Coset::new(chain.levels(), Permutation::identity(self.degree))
    }

    /// Every element if there are at most `limit`, and otherwise those of a large subgroup with at most that
    /// many. The identity comes first, whatever the limit.
    pub fn elements_up_to(&self, limit: usize) -> Vec<Permutation> {
        let limit = BigUint::from(limit);
        if self.order() <= limit {
            return self.elements().collect();
        }
        let subgroup = subgroup::large_subgroup(Budget::unlimited(|budget| self.chain(budget)), &limit);
        Coset::new(subgroup.levels(), Permutation::identity(self.degree)).collect()
    }

    pub(crate) fn chain(&self, budget: &Budget) -> Result<&Chain, Declined> {
        if let Some(chain) = self.chain.get() {
            return Ok(chain);
        }
        let chain = Chain::new((0..self.degree).collect(), &self.generators, self.known_order(), budget)?;
        Ok(self.chain.get_or_init(|| chain))
    }

    /// The order, if it can be had without a chain.
    fn known_order(&self) -> Option<&BigUint> {
        self.order.get().or_else(|| self.giant_order().map(|order| self.order.get_or_init(|| order)))
    }

    /// The family that the group was made from, if any.
    pub(crate) fn family(&self) -> Option<Family> {
        self.family
    }

    /// Recognises the symmetric and alternating groups, whose chains are the slowest to prove complete.
    ///
    /// By Jordan's theorem, a transitive group on n points is one of them if an element has a cycle of prime
    /// length between n/2 and n − 2, exclusive. About one element in log₂ n of theirs does.
    fn giant_order(&self) -> Option<BigUint> {
        const SMALL_DEGREE: usize = 24;
        const SAMPLES: usize = 100;
        let mut moving = self.orbits().into_iter().filter(|orbit| orbit.len() > 1);
        let points = moving.next()?.len();
        if points <= SMALL_DEGREE || moving.next().is_some() {
            return None;
        }
        let swaps = self.generators.iter().filter(|generator| generator.moved_points().count() == 2);
        if Classes::orbits(self.degree, swaps).into_lists().iter().any(|orbit| orbit.len() == points) {
            return Some(factorial(points));
        }
        let is_witness = |(_, length)| points / 2 < length && length < points - 2 && is_prime(length);
        let mut samples = RandomElements::new(self.degree, &self.generators).take(SAMPLES);
        samples.any(|element| element.cycle_starts().any(is_witness)).then(|| {
            factorial(points) / if self.generators.iter().all(Permutation::is_even) { 2u8 } else { 1 }
        })
    }
}
