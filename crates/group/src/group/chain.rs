//! The stabiliser chain of Schreier and Sims.
//!
//! The points are put in a sequence. The level of a point holds the elements that fix every earlier point, and
//! records where they can send it. Only levels that move their point are kept. Each element of the group is
//! one product of a carrier from each level, so the chain gives the order, membership and every element.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::random::RandomElements;
use crate::classes::Classes;
use crate::{Budget, Declined, Permutation};

/// After this many random elements in a row that add nothing, the systematic search takes over.
const PATIENCE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    sequence: Vec<usize>,
    levels: Vec<Level>,
}

/// The subgroup that fixes every point before its own.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// The place of the level's point in the sequence.
    place: usize,
    generators: Vec<Arc<Permutation>>,
    /// A tree that spans the orbit of the level's point, which is its root and comes first.
    orbit: Vec<Node>,
    node_of_point: Vec<Option<u16>>,
    /// The nodes before this one have been checked against every generator.
    first_unchecked: usize,
}

#[derive(Clone, Debug)]
struct Node {
    point: usize,
    parent: usize,
    generator: usize,
    /// How many generators have had their Schreier generator at this node sifted.
    checked: usize,
    /// The carrier and its inverse. Made on demand: all those of a long chain would take cubic space.
    carrier: OnceLock<[Permutation; 2]>,
}

impl Level {
    fn new(place: usize, point: usize, degree: usize) -> Self {
        let carrier = OnceLock::from([(); 2].map(|()| Permutation::identity(degree)));
        let root = Node { point, parent: 0, generator: 0, checked: 0, carrier };
        let mut node_of_point = vec![None; degree];
        node_of_point[point] = Some(0);
        Self { place, generators: Vec::new(), orbit: vec![root], node_of_point, first_unchecked: 0 }
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn generators(&self) -> impl Iterator<Item = &Permutation> {
        self.generators.iter().map(Arc::as_ref)
    }

    /// Where the level's point can go, beginning with the point itself.
    pub fn orbit(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.orbit.iter().map(|node| node.point)
    }

    /// An element of the level that sends its point to the point at `index` in the orbit.
    pub fn carrier(&self, index: usize) -> &Permutation {
        &self.carrier_and_inverse(index)[0]
    }

    /// An element of the level that sends its own point to `point`.
    pub fn carrier_to(&self, point: usize) -> Option<&Permutation> {
        self.node_of_point[point].map(|index| self.carrier(index.into()))
    }

    /// An element of the level that sends `point` to the level's own point.
    fn way_back(&self, point: usize) -> Option<&Permutation> {
        self.node_of_point[point].map(|index| &self.carrier_and_inverse(index.into())[1])
    }

    fn carrier_and_inverse(&self, index: usize) -> &[Permutation; 2] {
        let mut missing = Vec::new();
        let mut ancestor = &self.orbit[index];
        let mut known = loop {
            match ancestor.carrier.get() {
                Some(pair) => break pair,
                None => missing.push(ancestor),
            }
            ancestor = &self.orbit[ancestor.parent];
        };
        for node in missing.into_iter().rev() {
            let carrier = known[0].then(&self.generators[node.generator]);
            let inverse = carrier.inverse();
            known = node.carrier.get_or_init(|| [carrier, inverse]);
        }
        known
    }

    fn add_generator(&mut self, generator: &Arc<Permutation>) {
        let (old_nodes, newest) = (self.orbit.len(), self.generators.len());
        self.generators.push(generator.clone());
        self.first_unchecked = 0;
        let mut parent = 0;
        while parent < self.orbit.len() {
            for generator in if parent < old_nodes { newest } else { 0 }..=newest {
                let point = self.generators[generator].image(self.orbit[parent].point);
                if self.node_of_point[point].is_none() {
                    self.node_of_point[point] = Some(self.orbit.len() as u16);
                    self.orbit.push(Node { point, parent, generator, checked: 0, carrier: OnceLock::new() });
                }
            }
            parent += 1;
        }
    }

    /// The next of the elements that, by Schreier's lemma, generate the stabiliser of the level's point.
    fn next_schreier_generator(&mut self) -> Option<Permutation> {
        while self.orbit.get(self.first_unchecked)?.checked == self.generators.len() {
            self.first_unchecked += 1;
        }
        let node = &mut self.orbit[self.first_unchecked];
        let generator = &self.generators[node.checked];
        node.checked += 1;
        let image = generator.image(node.point);
        let mut element = self.carrier(self.first_unchecked).then(generator);
        element.follow_with(self.way_back(image).expect("the orbit is closed under the generators"));
        Some(element)
    }
}

impl Chain {
    /// The chain of the trivial group, which will fix points in the order of `sequence`.
    pub fn trivial(sequence: Vec<usize>) -> Self {
        Self { sequence, levels: Vec::new() }
    }

    /// The chain of a group. Knowing its order saves the proof that the chain is complete, which costs most.
    pub fn new(
        sequence: Vec<usize>,
        generators: &[Permutation],
        order: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<Self, Declined> {
        let mut chain = Self::trivial(sequence);
        for generator in generators {
            chain.absorb(generator.clone(), 0, budget)?;
        }
        if !order.map_or(Ok(false), |order| chain.grow_at_random(generators, order, budget))? {
            while chain.grow(budget)? {}
        }
        Ok(chain)
    }

    /// The chain of the group with one more generator, unless that has more than `limit` elements.
    pub fn extended(&self, generator: &Permutation, limit: &BigUint) -> Option<Self> {
        Budget::unlimited(|budget| {
            let mut chain = self.clone();
            let mut growing = chain.absorb(generator.clone(), 0, budget)?;
            while growing && chain.order() <= *limit {
                growing = chain.grow(budget)?;
            }
            Ok((!growing).then_some(chain))
        })
    }

    /// The largest level with at most `limit` elements, as a chain of its own.
    pub fn stabilizer_within(&self, limit: &BigUint) -> Self {
        let mut order = BigUint::from(1u8);
        let fitting = self.levels.iter().rev().take_while(|level| {
            order *= level.orbit.len();
            order <= *limit
        });
        let first = self.levels.len() - fitting.count();
        Self { sequence: self.sequence.clone(), levels: self.levels[first..].to_vec() }
    }

    /// The level of a point that the group moves, were it first, and the chain of that point's stabiliser.
    pub fn split_off(mut self, point: usize, budget: &Budget) -> Result<(Level, Self), Declined> {
        if self.levels[0].orbit[0].point != point {
            let others = self.sequence.iter().copied().filter(|&other| other != point);
            let generators: Vec<_> = self.generators().cloned().collect();
            self = Self::new(
                [point].into_iter().chain(others).collect(),
                &generators,
                Some(&self.order()),
                budget,
            )?;
        }
        Ok((self.levels.remove(0), self))
    }

    /// Generators of the whole group.
    pub fn generators(&self) -> impl Iterator<Item = &Permutation> {
        self.levels.iter().take(1).flat_map(Level::generators)
    }

    pub fn orbits(&self) -> Vec<Vec<usize>> {
        Classes::orbits(self.degree(), self.generators()).into_lists()
    }

    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub fn degree(&self) -> usize {
        self.sequence.len()
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| level.orbit.len()).product()
    }

    pub fn contains(&self, element: &Permutation, budget: &Budget) -> Result<bool, Declined> {
        Ok(self.sift(&mut element.clone(), 0, budget)?.is_none())
    }

    /// Every element equally likely.
    pub fn random_element(&self, rng: &mut fastrand::Rng) -> Permutation {
        let mut element = Permutation::identity(self.degree());
        for level in self.levels.iter().rev() {
            element.follow_with(level.carrier(rng.u32(..level.orbit.len() as u32) as usize));
        }
        element
    }

    /// Divides by carriers an element that fixes the first `fixed` points of the sequence, for as long as that
    /// is possible. Returns the place of the first point that it then moves, or `None` if nothing is left.
    fn sift(
        &self,
        element: &mut Permutation,
        fixed: usize,
        budget: &Budget,
    ) -> Result<Option<usize>, Declined> {
        budget.spend(2 * self.degree())?;
        let mut levels = self.levels.iter().peekable();
        for (place, &point) in self.sequence.iter().enumerate().skip(fixed) {
            let image = element.image(point);
            if image != point {
                while levels.next_if(|level| level.place < place).is_some() {}
                match levels.next_if(|level| level.place == place).and_then(|level| level.way_back(image)) {
                    Some(way_back) => element.follow_with(way_back),
                    None => return Ok(Some(place)),
                }
                budget.spend(self.degree())?;
            }
        }
        Ok(None)
    }

    /// Makes the chain hold an element that fixes the first `fixed` points, and tells whether it was new.
    /// The levels of those points must generate it already.
    fn absorb(&mut self, mut element: Permutation, fixed: usize, budget: &Budget) -> Result<bool, Declined> {
        let Some(place) = self.sift(&mut element, fixed, budget)? else { return Ok(false) };
        let last = self.levels.partition_point(|level| level.place < place);
        if self.levels.get(last).is_none_or(|level| level.place != place) {
            let mut level = Level::new(place, self.sequence[place], self.degree());
            level.generators = self.levels.get(last).map(|next| next.generators.clone()).unwrap_or_default();
            self.levels.insert(last, level);
        }
        let element = Arc::new(element);
        for level in self.levels[..=last].iter_mut().filter(|level| level.place >= fixed) {
            level.add_generator(&element);
        }
        Ok(true)
    }

    /// Absorbs a Schreier generator that is new, deepest level first. If there is none, the chain is complete.
    fn grow(&mut self, budget: &Budget) -> Result<bool, Declined> {
        for depth in (0..self.levels.len()).rev() {
            while let Some(element) = self.levels[depth].next_schreier_generator() {
                if self.absorb(element, self.levels[depth].place + 1, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Absorbs random elements, and tells whether the chain reached `order`, which shows it to be complete.
    fn grow_at_random(
        &mut self,
        generators: &[Permutation],
        order: &BigUint,
        budget: &Budget,
    ) -> Result<bool, Declined> {
        let mut elements = None;
        'growing: while self.order() != *order {
            let elements = elements.get_or_insert_with(|| RandomElements::new(self.degree(), generators));
            for element in elements.take(PATIENCE) {
                if self.absorb(element, 0, budget)? {
                    continue 'growing;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}

/// Every product of one carrier from each of some levels, followed by a fixed element: a coset, in full.
pub(crate) struct Coset<'a> {
    levels: &'a [Level],
    /// The carrier chosen at each level, as the digits of an odometer.
    choices: Vec<usize>,
    /// `products[depth]` is the product of the choices above that depth. Empty once the coset is exhausted.
    products: Vec<Permutation>,
}

impl<'a> Coset<'a> {
    pub fn new(levels: &'a [Level], first: Permutation) -> Self {
        Self { levels, choices: vec![0; levels.len()], products: vec![first; levels.len() + 1] }
    }
}

impl Iterator for Coset<'_> {
    type Item = Permutation;

    fn next(&mut self) -> Option<Permutation> {
        let element = self.products.pop()?;
        let has_more = |&depth: &usize| self.choices[depth] + 1 < self.levels[depth].orbit.len();
        if let Some(depth) = (0..self.levels.len()).rfind(has_more) {
            self.choices[depth] += 1;
            self.choices[depth + 1..].fill(0);
            let product = self.levels[depth].carrier(self.choices[depth]).then(&self.products[depth]);
            self.products.truncate(depth + 1);
            self.products.resize(self.levels.len() + 1, product);
        } else {
            self.products.clear();
        }
        Some(element)
    }
}
