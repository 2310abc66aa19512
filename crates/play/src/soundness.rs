//! How often a player keeps the result.

use num_bigint::BigUint;
use num_rational::Ratio;
use rustc_hash::FxHashMap;

use crate::{Chance, ReviewedMove};

/// How often a player kept the result, beside how often a random move would have.
#[derive(Clone, Debug, Default)]
pub struct Soundness {
    /// How many turns were judged.
    pub turns: u64,
    /// In how many of them a mistake was possible.
    pub critical: u64,
    sound: Shares,
    random: Shares,
}

/// A sum of fractions, as a numerator for each denominator.
type Shares = FxHashMap<u64, u128>;

impl Soundness {
    /// Counts `turns` on which `sound` is the share of the player's choices that keep the result, and `random`
    /// that of the legal moves. Each is a part and a whole.
    pub(crate) fn add(&mut self, turns: u64, sound: (u64, u64), random: (u64, u64)) {
        self.turns += turns;
        self.critical += turns * u64::from(random.0 < random.1);
        *self.sound.entry(sound.1).or_default() += u128::from(turns) * u128::from(sound.0);
        *self.random.entry(random.1).or_default() += u128::from(turns) * u128::from(random.0);
    }

    /// Counts a reviewed move, if the result of every move in its place is known.
    pub fn add_move(&mut self, reviewed: &ReviewedMove) {
        if reviewed.worths.iter().all(|(_, worth)| worth.verdict().is_some()) {
            let sound = reviewed.sound();
            self.add(
                1,
                (sound.contains(&reviewed.play).into(), 1),
                (sound.len() as u64, reviewed.worths.len() as u64),
            );
        }
    }

    /// The share of turns on which the player kept the result, if there were any.
    pub fn sound_share(&self) -> Option<Chance> {
        self.mean(&self.sound)
    }

    /// What random moves would score on the same turns.
    pub fn random_share(&self) -> Option<Chance> {
        self.mean(&self.random)
    }

    fn mean(&self, shares: &Shares) -> Option<Chance> {
        let sum: Ratio<BigUint> =
            shares.iter().map(|(&whole, &part)| Ratio::new(part.into(), whole.into())).sum();
        (self.turns > 0).then(|| Chance::Exact(sum / BigUint::from(self.turns)))
    }
}
