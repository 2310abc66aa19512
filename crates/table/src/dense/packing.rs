//! Squeezes the wanted bits of a tile together, and spreads them out again.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use loshu_bits::Bits;

use super::kernels::{Kernels, Vector};

impl Kernels {
    /// Appends the bits of `tile ^ flip` that `domain` has set, padded to a whole word, and then clears the
    /// bits of `domain` for which a zero was appended.
    pub fn squeeze(self, tile: &[Vector], flip: u64, domain: &mut [Vector], stream: &mut Stream) {
        let words = &mut stream.words[stream.used..];
        stream.used += dispatch!(self.0, simd => {
            let (mut full, mut partial, mut filled) = (0, 0, 0);
            for (vector, domain) in tile.iter().zip(domain) {
                let wanted = domain.load(simd);
                if wanted.simd_eq(0).all_true() {
                    continue;
                }
                for (&word, &mask) in vector.words().iter().zip(domain.words()) {
                    let (bits, total) = (extract(simd, word ^ flip, mask), filled + mask.count_ones());
                    partial |= bits << filled;
                    words[full] = partial;
                    partial = std::hint::select_unpredictable(total >= 64, bits >> 1 >> (63 - filled), partial);
                    (full, filled) = (full + total as usize / 64, total % 64);
                }
                domain.store(wanted & (vector.load(simd) ^ flip));
            }
            words[full] = partial;
            full + usize::from(filled > 0)
        });
    }

    /// Undoes [`Kernels::squeeze`], as far as it changes `domain`.
    pub fn spread(self, domain: &mut [Vector], stream: &mut Stream) {
        let bytes: &[u8] = bytemuck::cast_slice(&stream.words[stream.used..]);
        stream.used += dispatch!(self.0, simd => {
            let mut read = 0;
            for domain in domain {
                if domain.load(simd).simd_eq(0).all_true() {
                    continue;
                }
                // Bytes, so that one unaligned load has all the bits for a word.
                let (near, mut at) = (&bytes[read / 8..][..80], read % 8);
                for mask in bytemuck::cast_mut::<_, [u64; 8]>(domain) {
                    let wide = u128::from_le_bytes(*near[at / 8 % 64..].first_chunk().expect("16 bytes remain"));
                    let bits = (wide >> (at % 8)) as u64;
                    at += mask.count_ones() as usize;
                    *mask = deposit(simd, bits, *mask);
                }
                read += at - read % 8;
            }
            read.div_ceil(64)
        });
    }
}

/// Words of squeezed bits, with room for all that a tile's planes can need.
pub(super) struct Stream {
    words: Vec<u64>,
    used: usize,
}

impl Stream {
    pub fn new(vectors: usize) -> Self {
        Self { words: vec![0; vectors * size_of::<Vector>() / 8 + 10], used: 0 }
    }

    /// Makes the stream one that reads `bytes`, which must fit.
    pub fn load(&mut self, bytes: &[u8]) {
        bytemuck::cast_slice_mut(&mut self.words)[..bytes.len()].copy_from_slice(bytes);
        self.used = 0;
    }

    /// What has been written or read. The stream then starts again.
    pub fn take(&mut self) -> &[u8] {
        bytemuck::cast_slice(&self.words[..std::mem::take(&mut self.used)])
    }
}

#[cfg(target_endian = "big")]
compile_error!("a table's words are little-endian");

impl Vector {
    #[inline(always)]
    fn words(&self) -> &[u64; 8] {
        bytemuck::cast_ref(self)
    }
}

#[inline(always)]
fn extract<S: Simd>(_simd: S, word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = _simd.level().as_avx2() {
        return x86::extract(avx2, word, mask);
    }
    mask.ones().zip(0..).fold(0, |bits, (from, to)| bits | (word >> from & 1) << to)
}

#[inline(always)]
fn deposit<S: Simd>(_simd: S, bits: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = _simd.level().as_avx2() {
        return x86::deposit(avx2, bits, mask);
    }
    mask.ones().zip(0..).fold(0, |word, (to, from)| word | (bits >> from & 1) << to)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn extract(avx2: Avx2, word: u64, mask: u64) -> u64 {
            _pext_u64(word, mask)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn deposit(avx2: Avx2, bits: u64, mask: u64) -> u64 {
            _pdep_u64(bits, mask)
        }
    );
}

#[cfg(test)]
mod tests {
    use super::super::kernels::VECTOR_BITS;
    use super::super::kernels::tests::{CPUS, random_vectors};
    use super::*;

    #[test]
    fn squeezes_and_spreads_at_every_level_as_one_would_bit_by_bit() {
        loshu_testkit::for_random_cases(20, |rng| {
            let (tile, mut domain) = (random_vectors(rng, 5), random_vectors(rng, 5));
            (domain[rng.usize(..5)], domain[rng.usize(..5)]) = (Vector::ONES, Vector::ZERO);
            let places = (0..5).flat_map(|row| (0..VECTOR_BITS).map(move |bit| (row, bit)));
            let wanted: Vec<_> = places.filter(|&(row, bit)| domain[row].get(bit)).collect();
            let (mut bytes, mut narrowed) = (vec![0; wanted.len().div_ceil(64) * 8], [Vector::ZERO; 5]);
            for (number, &(row, bit)) in
                wanted.iter().enumerate().filter(|(_, place)| !tile[place.0].get(place.1))
            {
                bytes[number / 8] |= 1 << (number % 8);
                narrowed[row].set(bit);
            }
            for kernels in CPUS.map(Kernels::new) {
                let (mut stream, mut written, mut read) = (Stream::new(5), domain.clone(), domain.clone());
                kernels.squeeze(&tile, !0, &mut written, &mut stream);
                let squeezed = stream.take().to_vec();
                stream.load(&bytes);
                kernels.spread(&mut read, &mut stream);
                assert_eq!(
                    (&squeezed[..], &written[..], &read[..]),
                    (&bytes[..], &narrowed[..], &narrowed[..])
                );
            }
        });
    }
}
