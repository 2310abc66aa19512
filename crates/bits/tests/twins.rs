//! Every width and every processor's vectors, against a list of booleans.

use loshu_bits::{AtomicWords, Bits, Bitwise, Cpu, Lanes, Machine, Task, dispatch};

fn flags<B: Bits>(set: B) -> Vec<bool> {
    (0..B::CAPACITY).map(|bit| set.contains(bit)).collect()
}

fn sum(a: &[bool], b: &[bool], mut carry: bool) -> Vec<bool> {
    let add = |(&a, &b): (&bool, &bool)| {
        let bit = a ^ b ^ carry;
        carry = a & b | carry & (a | b);
        bit
    };
    a.iter().zip(b).map(add).collect()
}

struct Compare(fastrand::Rng);

impl Compare {
    /// Sparse, dense, empty and full words, so that carries run far.
    fn set<B: Bits>(&mut self) -> B {
        let rng = &mut self.0;
        let words: Vec<u64> =
            (0..B::WORDS).map(|_| [0, u64::MAX, rng.u64(..), 1 << rng.u32(..64)][rng.usize(..4)]).collect();
        B::from_words(|index| words[index])
    }
}

impl Task for Compare {
    type Output = ();

    fn run<M: Machine>(mut self, machine: M) {
        let bits = M::Bits::CAPACITY;
        for _ in 0..200 {
            let pairs: Vec<[M::Bits; 2]> = (0..M::Lanes::COUNT).map(|_| [self.set(), self.set()]).collect();
            let [left, right] = [0, 1].map(|side| machine.lanes(|lane| pairs[lane][side]));
            let shift = self.0.usize(..bits);
            for (lane, &[first, second]) in pairs.iter().enumerate() {
                let (a, b) = (flags(first), flags(second));
                let same = |vector: M::Lanes, bit: &dyn Fn(usize) -> bool| {
                    assert_eq!(
                        flags(vector.lane(lane)),
                        (0..bits).map(bit).collect::<Vec<_>>(),
                        "{first:?} {second:?} {shift}"
                    );
                };
                let (added, taken) = (sum(&a, &b, false), sum(&a, &flags(!second), true));
                let (is_empty, is_less) = (!a.contains(&true), a.iter().rev().lt(b.iter().rev()));
                same(left & !right, &|i| a[i] & !b[i]);
                same(left | right, &|i| a[i] | b[i]);
                same(left ^ right, &|i| a[i] ^ b[i]);
                same(left << shift as u32, &|i| i >= shift && a[i - shift]);
                same(left >> shift as u32, &|i| i + shift < bits && a[i + shift]);
                same(left.plus(right), &|i| added[i]);
                same(left.minus(right), &|i| taken[i]);
                same(left.lesser(right), &|i| if is_less { a[i] } else { b[i] });
                same(left.if_empty(right, machine.splat(first)), &|i| if is_empty { b[i] } else { a[i] });
                assert_eq!(left.empty_lanes().contains(lane), is_empty);
                assert_eq!(
                    M::Lanes::count_in(&(left.counts() * -3 + right.counts()), lane),
                    second.len() as i32 - 3 * first.len() as i32
                );
                assert!(first.ones().eq((0..bits).filter(|&i| a[i])));
                assert_eq!(first.len() as usize, first.ones().count());
            }
        }
    }
}

#[test]
fn every_machine_agrees_with_plain_booleans() {
    for cpu in [Cpu::Portable, Cpu::Avx2, Cpu::Avx512] {
        for bits in [64, 128, 256, 512, 1024] {
            dispatch(bits, cpu, Compare(fastrand::Rng::with_seed(1)));
        }
    }
}

#[test]
fn shared_words_start_at_zero() {
    let words = AtomicWords::zeroed(1000).unwrap();
    assert_eq!(
        words.iter().filter(|word| word.load(std::sync::atomic::Ordering::Relaxed) == 0).count(),
        1000
    );
}
