//! Two ways to pick one image of a position under a game's symmetries, so that all images share a key.

use std::collections::BTreeMap;

use loshu_bits::{Bits, Lanes, Machine};

/// Many symmetries, applied to one position at a time: a lane for each symmetry.
pub(super) struct Images<M: Machine> {
    /// For each vector of symmetries, the images of each bit.
    vectors: Vec<Vec<M::Lanes>>,
}

impl<M: Machine> Images<M> {
    pub fn new(machine: M, symmetries: &[Vec<usize>]) -> Self {
        let vector = |some: &[Vec<usize>]| {
            (0..some[0].len())
                .map(|bit| machine.lanes(|lane| Bits::single(some[lane % some.len()][bit])))
                .collect()
        };
        Self { vectors: symmetries.chunks(M::Lanes::COUNT).map(vector).collect() }
    }

    /// The least image of a pair of sets.
    #[inline(always)]
    pub fn least(&self, machine: M, sets: [M::Bits; 2]) -> [M::Bits; 2] {
        let mut least = (sets[0], sets[1]);
        for vector in &self.vectors {
            let mut images = [machine.splat(Bits::EMPTY); 2];
            for (image, set) in images.iter_mut().zip(sets) {
                for bit in set.ones() {
                    *image = *image | vector[bit];
                }
            }
            for lane in 0..M::Lanes::COUNT {
                least = least.min((images[0].lane(lane), images[1].lane(lane)));
            }
        }
        [least.0, least.1]
    }
}

/// A few symmetries that move whole stacks, applied to a vector of positions with shifts.
pub(super) struct Shuffles<B> {
    symmetries: Vec<Vec<Shift<B>>>,
}

/// The bits in `from` go up by `up` places and then down by `down`.
struct Shift<B> {
    from: B,
    up: u32,
    down: u32,
}

impl<B: Bits> Shuffles<B> {
    /// The first of `symmetries` must be the identity.
    pub fn new(symmetries: &[Vec<usize>]) -> Self {
        let shifts = |images: &Vec<usize>| {
            let mut by_distance = BTreeMap::new();
            for (bit, &image) in images.iter().enumerate() {
                let from = by_distance
                    .entry((image.saturating_sub(bit) as u32, bit.saturating_sub(image) as u32))
                    .or_insert(B::EMPTY);
                *from = *from | B::single(bit);
            }
            by_distance.into_iter().map(|((up, down), from)| Shift { from, up, down }).collect()
        };
        Self { symmetries: symmetries[1..].iter().map(shifts).collect() }
    }

    /// The least image of each lane.
    #[inline(always)]
    pub fn least<M: Machine<Bits = B>>(&self, machine: M, sets: M::Lanes) -> M::Lanes {
        let mut least = sets;
        for shifts in &self.symmetries {
            let mut image = machine.splat(B::EMPTY);
            for shift in shifts {
                image = image | (sets & machine.splat(shift.from)) << shift.up >> shift.down;
            }
            least = least.lesser(image);
        }
        least
    }
}
