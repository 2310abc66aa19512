//! Counts the cycle types of any group, while looking at few of its elements.
//!
//! Conjugate elements have the same cycle type. So the census builds an element along its own cycles, a → b → c,
//! and at each step tries one image from each orbit of the subgroup that fixes the points so far, weighted by
//! the size of that orbit.

use std::rc::Rc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::SMALL_ORDER;
use crate::group::chain::{Chain, Coset, Level};
use crate::{Budget, CycleType, Declined, Group, Permutation};

/// The most points, over all the elements seen, that a census walks through: a second or two of work.
const MAX_POINTS_SEEN: usize = 400_000_000;
const STEPS_PER_POINT: usize = 5;
/// Stabilisers up to this order are not worth splitting further.
const LEAF_ORDER: usize = 8;

/// For each kind of point, a cycle type; and the number of elements that have all of those.
pub(super) type Counts = FxHashMap<Vec<CycleType>, BigUint>;

/// Kinds are numbered from 0, and the points of an orbit are of one kind.
pub(super) fn take(group: &Group, kind_of_point: &[usize], budget: &Budget) -> Result<Counts, Declined> {
    let chain = group.chain(budget)?;
    let kinds = kind_of_point.iter().max().map_or(0, |last| last + 1);
    let mut census = Census {
        kind_of_point,
        types: vec![CycleType::default(); kinds],
        counts: Counts::default(),
        splits: FxHashMap::default(),
        points_seen: 0,
        budget,
    };
    let (identity, once) = (Permutation::identity(group.degree()), BigUint::from(1u8));
    if chain.order() <= SMALL_ORDER.into() {
        census.count_each(chain, identity, &once)?;
    } else {
        census.count_coset(&Stabilizer::new(chain.clone()), identity, None, &once)?;
    }
    Ok(census.counts)
}

/// The subgroup that fixes some points.
struct Stabilizer {
    chain: Chain,
    is_leaf: bool,
    orbits: Vec<Vec<usize>>,
    /// Every point that it fixes, which tells it from all other stabilisers.
    fixed: Rc<[usize]>,
}

impl Stabilizer {
    fn new(chain: Chain) -> Self {
        let orbits = chain.orbits();
        let fixed = orbits.iter().filter(|orbit| orbit.len() == 1).map(|orbit| orbit[0]).collect();
        Self { is_leaf: chain.order() <= LEAF_ORDER.into(), chain, orbits, fixed }
    }
}

/// Where a stabiliser can send one more point, and the subgroup that fixes that point too.
type Split = (Level, Stabilizer);

struct Census<'a> {
    kind_of_point: &'a [usize],
    /// Scratch space for the cycle types of one element.
    types: Vec<CycleType>,
    counts: Counts,
    splits: FxHashMap<(Rc<[usize]>, usize), Rc<Split>>,
    points_seen: usize,
    budget: &'a Budget<'a>,
}

impl Census<'_> {
    /// Counts `weight` times each element of `subgroup` followed by `partial`. These all agree on the points that
    /// the subgroup fixes, and `open_end` is the one image of those that it may not fix.
    fn count_coset(
        &mut self,
        subgroup: &Stabilizer,
        partial: Permutation,
        open_end: Option<usize>,
        weight: &BigUint,
    ) -> Result<(), Declined> {
        if subgroup.is_leaf {
            return self.count_each(&subgroup.chain, partial, weight);
        }
        self.see(self.kind_of_point.len())?;
        let point = open_end.filter(|end| subgroup.fixed.binary_search(end).is_err()).unwrap_or_else(|| {
            let moving = subgroup.orbits.iter().filter(|orbit| orbit.len() > 1);
            moving.min_by_key(|orbit| orbit.len()).expect("the subgroup is not trivial")[0]
        });
        let (level, smaller) = &*self.split(subgroup, point)?;
        let preimages = partial.inverse();
        for orbit in &smaller.orbits {
            if let Some(carrier) = level.carrier_to(preimages.image(orbit[0])) {
                self.count_coset(smaller, carrier.then(&partial), Some(orbit[0]), &(weight * orbit.len()))?;
            }
        }
        Ok(())
    }

    fn split(&mut self, subgroup: &Stabilizer, point: usize) -> Result<Rc<Split>, Declined> {
        let key = (subgroup.fixed.clone(), point);
        if let Some(split) = self.splits.get(&key) {
            return Ok(split.clone());
        }
        // A split keeps up to a carrier for each point, so this charge also bounds the memory.
        self.see(self.kind_of_point.len().pow(2))?;
        let (level, chain) = subgroup.chain.clone().split_off(point, self.budget)?;
        Ok(self.splits.entry(key).or_insert(Rc::new((level, Stabilizer::new(chain)))).clone())
    }

    fn count_each(&mut self, chain: &Chain, partial: Permutation, weight: &BigUint) -> Result<(), Declined> {
        for element in Coset::new(chain.levels(), partial) {
            self.see(element.degree())?;
            self.types.fill(CycleType::default());
            for (start, length) in element.cycle_starts() {
                self.types[self.kind_of_point[start]].add(length, 1);
            }
            match self.counts.get_mut(&self.types) {
                Some(count) => *count += weight,
                None => drop(self.counts.insert(self.types.clone(), weight.clone())),
            }
        }
        Ok(())
    }

    fn see(&mut self, points: usize) -> Result<(), Declined> {
        const OVERHEAD: usize = 32;
        self.points_seen += points + OVERHEAD;
        if self.points_seen > MAX_POINTS_SEEN {
            return Err(Declined::TooLarge(format!(
                "the group has no known form, and counting its cycles takes more than {MAX_POINTS_SEEN} steps"
            )));
        }
        self.budget.spend(STEPS_PER_POINT * (points + OVERHEAD))
    }
}
