//! The sum of a weight for each member of a set, found a byte at a time and with no branch to guess.

use loshu_bits::Bits;

/// For each byte of a set, the sum for each value that it may have.
pub(crate) struct Sums<B>(Vec<[B; 256]>);

impl<B: Bits> Sums<B> {
    /// The weights are those of the members 0, 1, and so on. Later members weigh nothing.
    pub fn new(weights: &[B]) -> Self {
        let table = |weights: &[B]| {
            let mut sums = [B::EMPTY; 256];
            for byte in 1..256u64 {
                let weight = weights.get(byte.first()).copied().unwrap_or(B::EMPTY);
                sums[byte as usize] = sums[byte.rest() as usize].plus(weight);
            }
            sums
        };
        Self(weights.chunks(8).map(table).collect())
    }

    #[inline]
    pub fn of(&self, set: impl Bits) -> B {
        let byte = |index: usize| usize::from((set.word(index / 8) >> (index % 8 * 8)) as u8);
        self.0.iter().enumerate().fold(B::EMPTY, |sum, (index, sums)| sum.plus(sums[byte(index)]))
    }
}
