//! The choice of bitset width and CPU features, made once at run time.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x8};

#[cfg(target_arch = "x86_64")]
use crate::halves::Halves;
use crate::{Bits, Lanes, Wide};

/// The widest bitset that [`dispatch`] offers.
pub const MAX_BITS: usize = 1024;

/// The most that an engine may ask of the processor. It gets less where the processor has less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cpu {
    /// Only what every processor of the target has.
    Portable,
    /// AVX2, BMI2 and POPCNT.
    Avx2,
    /// AVX-512, as on Ice Lake and Zen 4.
    #[default]
    Avx512,
}

impl Cpu {
    /// The best vector instructions that the processor has within this limit, for kernels that work on
    /// whole arrays and need no [`Machine`].
    pub fn level(self) -> Level {
        let best = Level::new();
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => best.as_avx2().map_or(best, Level::Avx2),
            _ => best,
        }
    }
}

/// A bitset width together with proof that some CPU features are present.
pub trait Machine: Copy + Send + Sync + 'static {
    /// One set.
    type Bits: Bits;
    /// As many sets as the processor handles at once.
    type Lanes: Lanes<Self::Bits>;

    /// A vector whose lane `i` is `set(i)`.
    fn lanes(self, set: impl FnMut(usize) -> Self::Bits) -> Self::Lanes;

    /// A vector with `set` in every lane.
    fn splat(self, set: Self::Bits) -> Self::Lanes;

    /// Calls `work` with the CPU features switched on. They reach only the code that is inlined into
    /// it, so mark the closure and what it calls `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Work that can be compiled for any [`Machine`].
pub trait Task {
    /// What the work returns.
    type Output;
    /// Does the work.
    fn run<M: Machine>(self, machine: M) -> Self::Output;
}

/// Runs `task` on the narrowest sets that hold `bits` bits, with the best features up to `cpu`.
///
/// # Panics
/// If `bits` exceeds [`MAX_BITS`].
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn dispatch<T: Task>(bits: usize, cpu: Cpu, task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    {
        let level = Level::new();
        let avx512 = level.as_avx512().filter(|_| cpu >= Cpu::Avx512);
        let avx2 = level.as_avx2().filter(|_| cpu >= Cpu::Avx2);
        match (bits, avx512, avx2) {
            (..=64, Some(simd), _) => return task.run(Vectors(simd)),
            (..=64, _, Some(simd)) => return task.run(Vectors(simd)),
            (..=128, Some(simd), _) => return task.run(VectorPairs(simd)),
            (..=128, _, Some(simd)) => return task.run(VectorPairs(simd)),
            (..=256, _, Some(simd)) => return task.run(WideScalars(simd)),
            _ => {}
        }
    }
    match bits {
        ..=64 => task.run(Scalars::<u64>(PhantomData)),
        65..=128 => task.run(Scalars::<u128>(PhantomData)),
        129..=256 => task.run(Scalars::<Wide<4>>(PhantomData)),
        257..=512 => task.run(Scalars::<Wide<8>>(PhantomData)),
        513..=MAX_BITS => task.run(Scalars::<Wide<16>>(PhantomData)),
        _ => panic!("no bitset holds {bits} bits"),
    }
}

/// One set at a time.
#[derive(Clone, Copy)]
struct Scalars<B>(PhantomData<B>);

impl<B: Bits> Machine for Scalars<B> {
    type Bits = B;
    type Lanes = B;

    #[inline(always)]
    fn lanes(self, mut set: impl FnMut(usize) -> B) -> B {
        set(0)
    }

    #[inline(always)]
    fn splat(self, set: B) -> B {
        set
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// One 256-bit set at a time, which is one AVX2 vector.
#[derive(Clone, Copy)]
#[cfg(target_arch = "x86_64")]
struct WideScalars<S>(S);

#[cfg(target_arch = "x86_64")]
impl<S: Simd> Machine for WideScalars<S> {
    type Bits = Wide<4>;
    type Lanes = Wide<4>;

    #[inline(always)]
    fn lanes(self, mut set: impl FnMut(usize) -> Wide<4>) -> Wide<4> {
        set(0)
    }

    #[inline(always)]
    fn splat(self, set: Wide<4>) -> Wide<4> {
        set
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }
}

/// Eight 64-bit sets at a time.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
struct Vectors<S>(S);

impl<S: Simd> Machine for Vectors<S> {
    type Bits = u64;
    type Lanes = u64x8<S>;

    #[inline(always)]
    fn lanes(self, set: impl FnMut(usize) -> u64) -> u64x8<S> {
        u64x8::from_fn(self.0, set)
    }

    #[inline(always)]
    fn splat(self, set: u64) -> u64x8<S> {
        u64x8::splat(self.0, set)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }
}

/// Eight 128-bit sets at a time.
#[derive(Clone, Copy)]
#[cfg(target_arch = "x86_64")]
struct VectorPairs<S>(S);

#[cfg(target_arch = "x86_64")]
impl<S: Simd> Machine for VectorPairs<S> {
    type Bits = u128;
    type Lanes = Halves<S>;

    #[inline(always)]
    fn lanes(self, set: impl FnMut(usize) -> u128) -> Halves<S> {
        let sets: [u128; 8] = std::array::from_fn(set);
        Halves {
            low: u64x8::from_fn(self.0, |lane| sets[lane].word(0)),
            high: u64x8::from_fn(self.0, |lane| sets[lane].word(1)),
        }
    }

    #[inline(always)]
    fn splat(self, set: u128) -> Halves<S> {
        Halves { low: u64x8::splat(self.0, set.word(0)), high: u64x8::splat(self.0, set.word(1)) }
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }
}
