//! Counts of elements by cycle type, and their arithmetic as polynomials.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::numbers::arithmetic_steps;
use crate::{Budget, CycleIndex, CycleType, Declined};

/// Making a term and finding its place in the table.
const STEPS_PER_TERM: usize = 400;

/// A cycle index before its division by the order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(FxHashMap<CycleType, BigUint>);

pub(super) fn too_many_terms() -> Declined {
    Declined::TooLarge(format!("the cycle index has more than {} terms", CycleIndex::MAX_TERMS))
}

impl Tally {
    pub fn single(cycles: CycleType, elements: BigUint) -> Self {
        Self([(cycles, elements)].into_iter().collect())
    }

    fn one() -> Self {
        Self::single(CycleType::default(), 1u8.into())
    }

    pub fn add(&mut self, cycles: CycleType, elements: BigUint, budget: &Budget) -> Result<(), Declined> {
        budget.spend(STEPS_PER_TERM + 4 * arithmetic_steps(&elements))?;
        budget.hold(self.0.len(), elements.bits())?;
        *self.0.entry(cycles).or_default() += elements;
        if self.0.len() > CycleIndex::MAX_TERMS { Err(too_many_terms()) } else { Ok(()) }
    }

    /// The tally of a direct product.
    fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Declined> {
        let mut product = Self::default();
        for (left, left_elements) in &self.0 {
            for (right, right_elements) in &other.0 {
                product.add(
                    left.iter().chain(right.iter()).collect(),
                    left_elements * right_elements,
                    budget,
                )?;
            }
        }
        Ok(product)
    }

    /// What happens inside `length` blocks that are moved in a cycle. Only the product of their inner elements
    /// matters, so all but one of those are free, and each of its cycles is `length` times as long.
    fn around_cycle(&self, length: usize) -> Self {
        let free_choices = self.0.values().sum::<BigUint>().pow(length as u32 - 1);
        let stretched =
            |cycles: &CycleType| cycles.iter().map(|(inner, count)| (inner * length, count)).collect();
        Self(self.0.iter().map(|(cycles, elements)| (stretched(cycles), elements * &free_choices)).collect())
    }

    /// The size of the block, if nothing moves inside it.
    fn rigid_points(&self) -> Option<usize> {
        self.0.keys().next().filter(|_| self.0.len() == 1).map(CycleType::degree)
    }
}

impl IntoIterator for Tally {
    type Item = (CycleType, BigUint);
    type IntoIter = std::collections::hash_map::IntoIter<CycleType, BigUint>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// Pólya's composition of cycle indices. Each outer term has a cycle type for each kind of block.
pub(super) fn substitute(
    outer: impl IntoIterator<Item = (impl AsRef<[CycleType]>, BigUint)>,
    kinds: &[&Tally],
    budget: &Budget,
) -> Result<Tally, Declined> {
    let rigid_points: Vec<_> = kinds.iter().map(|kind| kind.rigid_points()).collect();
    // For a kind of block and a length, the tallies of no such cycles, of one, of two, and so on.
    let mut powers: FxHashMap<(usize, usize), Vec<Tally>> = FxHashMap::default();
    let mut total = Tally::default();
    for (types, elements) in outer {
        let mut rigid = CycleType::default();
        let mut product: Option<Tally> = None;
        for (kind, cycles) in types.as_ref().iter().enumerate() {
            for (length, count) in cycles.iter() {
                if let Some(points) = rigid_points[kind] {
                    rigid.add(length, count * points);
                    continue;
                }
                let powers = powers.entry((kind, length));
                let powers = powers.or_insert_with(|| vec![Tally::one(), kinds[kind].around_cycle(length)]);
                while powers.len() <= count {
                    powers.push(powers[powers.len() - 1].times(&powers[1], budget)?);
                }
                let power = &powers[count];
                product =
                    Some(product.map_or_else(|| Ok(power.clone()), |so_far| so_far.times(power, budget))?);
            }
        }
        match product {
            None => total.add(rigid, elements, budget)?,
            Some(product) => {
                for (cycles, inner) in product {
                    total.add(cycles.iter().chain(rigid.iter()).collect(), inner * &elements, budget)?;
                }
            }
        }
    }
    Ok(total)
}
