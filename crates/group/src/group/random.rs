//! Random elements of a group that is known only by its generators.

use crate::Permutation;

/// A generator with a fixed seed. Randomness only ever affects speed here, and runs should repeat.
pub(crate) fn seeded_rng() -> fastrand::Rng {
    fastrand::Rng::with_seed(0x816_357_492)
}

/// The product replacement algorithm: an endless stream of elements that soon look uniform.
pub(crate) struct RandomElements {
    /// They always generate the group.
    slots: Vec<Permutation>,
    accumulator: Permutation,
    rng: fastrand::Rng,
}

impl RandomElements {
    const SPARE_SLOTS: usize = 6;
    const WARM_UP_PER_SLOT: usize = 12;

    pub fn new(degree: usize, generators: &[Permutation]) -> Self {
        let accumulator = Permutation::identity(degree);
        let mut slots = generators.to_vec();
        slots.resize(generators.len() + Self::SPARE_SLOTS, accumulator.clone());
        let mut elements = Self { slots, accumulator, rng: seeded_rng() };
        for _ in 0..Self::WARM_UP_PER_SLOT * elements.slots.len() {
            elements.stir();
        }
        elements
    }

    fn stir(&mut self) {
        let count = self.slots.len() as u32;
        let target = self.rng.u32(..count);
        let source = (target + self.rng.u32(1..count)) % count;
        let pair = self.slots.get_disjoint_mut([target as usize, source as usize]);
        let [target, source] = pair.expect("the two slots differ");
        target.follow_with(source);
        self.accumulator.follow_with(target);
    }
}

impl Iterator for RandomElements {
    type Item = Permutation;

    fn next(&mut self) -> Option<Permutation> {
        self.stir();
        Some(self.accumulator.clone())
    }
}
