//! Loops over arrays of 512-bit vectors, compiled for each level of vector instructions.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64, u64x8};
use loshu_bits::{Bits, Cpu};

pub(super) const VECTOR_BITS: usize = 512;

/// One bit for each of 512 positions. Bit `i` is bit `i % 8` of byte `i / 8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Vector(pub [u8; 64]);

impl Vector {
    pub const ZERO: Self = Self([0; 64]);
    pub const ONES: Self = Self([!0; 64]);

    pub fn get(&self, bit: usize) -> bool {
        self.0[bit / 8] >> (bit % 8) & 1 == 1
    }

    pub fn set(&mut self, bit: usize) {
        self.0[bit / 8] |= 1 << (bit % 8);
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u8x64::load_array_ref(simd, &self.0).bitcast()
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: u64x8<S>) {
        value.to_bytes().store_array(&mut self.0);
    }
}

/// An index into an array of vectors, and which [`Twists`] entry to apply to what is there.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Link(u32);

impl Link {
    /// Pads a list. It reads index 0 with a twist that leaves nothing.
    const PADDING: Self = Self(15);

    pub fn new(index: usize, twist: usize) -> Self {
        Self((index << 4 | twist) as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize >> 4
    }

    #[inline(always)]
    pub fn twist(self) -> usize {
        self.0 as usize & 15
    }
}

/// A list of links for each member of a class, padded to one length so that no loop is mispredicted.
#[derive(Debug, Default)]
pub(super) struct Lists {
    width: usize,
    links: Vec<Link>,
}

impl Lists {
    /// Each member gets a `link` for each of its `bits`.
    pub fn new(
        members: usize,
        bits: impl Fn(usize) -> u64,
        mut link: impl FnMut(usize, usize) -> Link,
    ) -> Self {
        let width = (0..members).map(|member| bits(member).len() as usize).max().unwrap_or(0).max(1);
        let mut links = vec![Link::PADDING; members * width];
        for (member, list) in links.chunks_mut(width).enumerate() {
            list.iter_mut().zip(bits(member).ones()).for_each(|(slot, bit)| *slot = link(member, bit));
        }
        Self { width, links }
    }

    /// Gives each target the OR of what is read for the links of its list. The first target is member `first`.
    #[inline(always)]
    fn unite<S: Simd>(
        &self,
        simd: S,
        (targets, write): (&mut [Vector], Write),
        first: usize,
        read: impl Fn(Link) -> u64x8<S>,
    ) {
        let links = &self.links[first * self.width..][..targets.len() * self.width];
        // The same loop for each short width, which the compiler then unrolls.
        macro_rules! with_width {
            ($width:expr) => {
                for (target, list) in targets.iter_mut().zip(links.chunks_exact($width)) {
                    let mut sum =
                        if write == Write::Into { target.load(simd) } else { u64x8::splat(simd, 0) };
                    for &link in list {
                        sum |= read(link);
                    }
                    target.store(sum);
                }
            };
        }
        match self.width {
            1 => with_width!(1),
            2 => with_width!(2),
            3 => with_width!(3),
            4 => with_width!(4),
            5 => with_width!(5),
            6 => with_width!(6),
            width => with_width!(width),
        }
    }
}

/// Rearrangements of the bits within every byte.
#[derive(Clone, Debug, Default)]
pub(super) struct Twists {
    /// Each as the matrix that GFNI takes.
    matrices: [u64; 16],
    /// Each as what it makes of every low and every high nibble.
    nibbles: [[[u8; 16]; 2]; 16],
}

impl Twists {
    /// In each group of `order` bits, twist `t` fills slot `s` from slot `source(t, s)`.
    pub fn new(order: usize, source: impl Fn(usize, usize) -> usize) -> Self {
        let mut twists = Self::default();
        for (twist, bit) in (0..order).flat_map(|twist| (0..8).map(move |bit| (twist, bit))) {
            let from = bit - bit % order + source(twist, bit % order);
            twists.matrices[twist] |= 1 << from << (8 * (7 - bit));
            for (nibble, image) in twists.nibbles[twist][from / 4].iter_mut().enumerate() {
                *image |= (nibble as u8 >> (from % 4) & 1) << bit;
            }
        }
        twists
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, twist: usize, value: u64x8<S>) -> u64x8<S> {
        #[cfg(target_arch = "x86_64")]
        if let Level::Avx512(avx512) = simd.level() {
            let matrix = u64x8::splat(simd, self.matrices[twist]);
            return affine(avx512, value.into(), matrix.into()).simd_into(simd);
        }
        let [low, high] = &self.nibbles[twist];
        let low = u8x64::block_splat(u8x16::load_array_ref(simd, low));
        let high = u8x64::block_splat(u8x16::load_array_ref(simd, high));
        let bytes = low.swizzle_dyn_within_blocks(value.to_bytes() & 15)
            | high.swizzle_dyn_within_blocks((value >> 4).to_bytes() & 15);
        bytes.bitcast()
    }
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m512i, _mm512_gf2p8affine_epi64_epi8};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn affine(avx512: Avx512, bytes: __m512i, matrix: __m512i) -> __m512i {
        _mm512_gf2p8affine_epi64_epi8::<0>(bytes, matrix)
    }
);

/// Whether a kernel replaces what its target holds, or ORs into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Write {
    Over,
    Into,
}

/// The kernels for one processor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernels(pub Level);

impl Kernels {
    pub fn new(cpu: Cpu) -> Self {
        Self(cpu.level())
    }

    /// Gives each target the OR of the twisted sources on its list. The first target is member `first`.
    pub fn gather(
        self,
        (targets, write): (&mut [Vector], Write),
        (lists, first): (&Lists, usize),
        sources: &[Vector],
        twists: &Twists,
    ) {
        dispatch!(self.0, simd => lists.unite(simd, (targets, write), first, #[inline(always)] |link| {
            twists.apply(simd, link.twist(), sources[link.index()].load(simd))
        }));
    }

    /// [`Kernels::gather`] with no twists. `sources[0]` must be zero if the lists have padding.
    pub fn pick(
        self,
        (targets, write): (&mut [Vector], Write),
        (lists, first): (&Lists, usize),
        sources: &[Vector],
    ) {
        dispatch!(self.0, simd => lists.unite(simd, (targets, write), first, #[inline(always)] |link| {
            sources[link.index()].load(simd)
        }));
    }

    /// Replaces each target by `change(target, other)`, which must treat all bits alike.
    pub fn combine(self, targets: &mut [Vector], others: &[Vector], change: impl Fn(u64, u64) -> u64) {
        self.look_up(targets, others, [change(0, 0), change(0, !0), change(!0, 0), change(!0, !0)]);
    }

    /// Replaces each target's bits by those of `table[2 * target + other]`.
    fn look_up(self, targets: &mut [Vector], others: &[Vector], table: [u64; 4]) {
        dispatch!(self.0, simd => {
            let [neither, second, first, both] = [u64x8::splat(simd, table[0]), u64x8::splat(simd, table[1]), u64x8::splat(simd, table[2]), u64x8::splat(simd, table[3])];
            for (target, other) in targets.iter_mut().zip(others) {
                let (own, other) = (target.load(simd), other.load(simd));
                target.store(own & (other & both | !other & first) | !own & (other & second | !other & neither));
            }
        });
    }

    /// Makes each target the bits of `mask` that it did not have.
    pub fn invert(self, targets: &mut [Vector], mask: &Vector) {
        dispatch!(self.0, simd => for target in targets.iter_mut() {
            target.store(mask.load(simd) & !target.load(simd));
        });
    }

    /// How many bits of `mask` are set in both arrays. A row counts once for each bit of its `weights`.
    pub fn count(self, [rows, others]: [&[Vector]; 2], mask: &Vector, weights: &[u8]) -> u64 {
        dispatch!(self.0, simd => {
            let (mask, mut sums) = (mask.load(simd), u64x8::splat(simd, 0));
            for ((row, other), weight) in rows.iter().zip(others).zip(weights) {
                sums += (row.load(simd) & other.load(simd) & mask).count_ones() << weight.count_ones().trailing_zeros();
            }
            sums.reduce_sum()
        })
    }

    /// Transposes a square of `512 / unit` vectors, whose entries are groups of `unit` bits. `ahead` is
    /// fetched into the cache meanwhile.
    pub fn transpose(self, from: &[Vector], to: &mut [Vector], unit: usize, ahead: &[Vector]) {
        dispatch!(self.0, simd => match unit {
            8 => transpose::<_, 1>(simd, from, to, ahead),
            4 => transpose::<_, 2>(simd, from, to, ahead),
            2 => transpose::<_, 4>(simd, from, to, ahead),
            _ => transpose::<_, 8>(simd, from, to, ahead),
        });
    }
}

/// `N` entries share a byte. Each `N` rows exchange them first, which leaves `N` squares of whole bytes.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(simd: S, from: &[Vector], to: &mut [Vector], ahead: &[Vector]) {
    let (from, to) = (&from[..64 * N], &mut to[..64 * N]);
    let mut ahead = ahead.iter();
    if N > 1 {
        for (from, to) in from.as_chunks::<N>().0.iter().zip(to.as_chunks_mut::<N>().0) {
            exchange_within_bytes(simd, from, to);
            ahead.by_ref().take(N / 2).for_each(|vector| loshu_bits::prefetch(vector));
        }
    }
    for square in 0..N {
        for (across, within) in [(1, 8), (8, 1)] {
            for group in 0..8 {
                let row = |index: usize| (group * across + index * within) * N + square;
                let source = if N == 1 && across == 1 { from } else { &*to };
                let mut rows = [u8x64::splat(simd, 0); 8];
                for (index, bytes) in rows.iter_mut().enumerate() {
                    *bytes = source[row(index)].load(simd).to_bytes();
                }
                for (index, bytes) in shuffle(shuffle(shuffle(rows))).into_iter().enumerate() {
                    to[row(index)].store(bytes.bitcast());
                }
                ahead
                    .by_ref()
                    .take(if N == 1 { 4 } else { 2 })
                    .for_each(|vector| loshu_bits::prefetch(vector));
            }
        }
    }
}

/// A perfect shuffle of 512 bytes. It rotates the nine bits of each byte's address by one.
#[inline(always)]
fn shuffle<S: Simd>([a, b, c, d, e, f, g, h]: [u8x64<S>; 8]) -> [u8x64<S>; 8] {
    let ((a, e), (b, f), (c, g), (d, h)) =
        (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [a, e, b, f, c, g, d, h]
}

/// Transposes the `N` × `N` entries that the rows have in each byte.
#[inline(always)]
fn exchange_within_bytes<S: Simd, const N: usize>(simd: S, from: &[Vector; N], to: &mut [Vector; N]) {
    let mut rows = [u64x8::splat(simd, 0); N];
    for index in 0..N {
        rows[index] = from[index].load(simd);
    }
    for (shift, low_bits) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        let (apart, mask) = (N * shift / 8, u64x8::splat(simd, u64::from_ne_bytes([low_bits; 8])));
        for index in 0..N {
            if apart > 0 && index & apart == 0 {
                let (upper, lower) = (rows[index], rows[index + apart]);
                rows[index] = upper & mask | (lower << shift as u32) & !mask;
                rows[index + apart] = (upper >> shift as u32) & mask | lower & !mask;
            }
        }
    }
    for index in 0..N {
        to[index].store(rows[index]);
    }
}

#[cfg(test)]
pub(super) mod tests {
    use loshu_testkit::Rng;

    use super::*;

    pub const CPUS: [Cpu; 3] = [Cpu::Portable, Cpu::Avx2, Cpu::Avx512];

    pub fn random_vectors(rng: &mut Rng, count: usize) -> Vec<Vector> {
        (0..count).map(|_| Vector(std::array::from_fn(|_| rng.u8(..)))).collect()
    }

    #[test]
    fn transposes_at_every_level_as_one_would_bit_by_bit() {
        for (cpu, unit) in CPUS.into_iter().flat_map(|cpu| [1, 2, 4, 8].map(|unit| (cpu, unit))) {
            let from = random_vectors(&mut Rng::with_seed(1), VECTOR_BITS / unit);
            let mut to = from.clone();
            Kernels::new(cpu).transpose(&from, &mut to, unit, &from);
            for (row, bit) in (0..from.len()).flat_map(|row| (0..VECTOR_BITS).map(move |bit| (row, bit))) {
                assert_eq!(to[bit / unit].get(row * unit + bit % unit), from[row].get(bit), "{cpu:?} {unit}");
            }
        }
    }

    #[test]
    fn gathers_at_every_level_as_one_would_bit_by_bit() {
        for (cpu, order) in CPUS.into_iter().flat_map(|cpu| [1, 2, 4, 8].map(|order| (cpu, order))) {
            let sources = random_vectors(&mut Rng::with_seed(2), 4);
            let lists = Lists::new(16, |member| member as u64, |member, bit| Link::new(bit, member % order));
            let twists = Twists::new(order, |twist, slot| (twist + slot) % order);
            let mut targets = [Vector::ONES; 16];
            Kernels::new(cpu).gather((&mut targets, Write::Over), (&lists, 0), &sources, &twists);
            for (member, bit) in (0..16).flat_map(|member| (0..VECTOR_BITS).map(move |bit| (member, bit))) {
                let from = bit - bit % order + (member + bit) % order;
                let expected = (member as u64).ones().any(|source| sources[source].get(from));
                assert_eq!(targets[member].get(bit), expected, "{cpu:?} {order}");
            }
        }
    }
}
