//! Guesses that order the search for a proof. They change how long it takes, and never its result.
//!
//! A network looks at the open lines of a position. It guesses how much work each outcome would take to prove,
//! and which moves matter. The example `learn_instinct` makes its weights, from a [`Drill`] on random games.

mod drill;
mod network;
mod row;
mod sketch;

use std::sync::{Arc, LazyLock};

pub use drill::{Drill, Lesson};
pub use network::{COST_UNIT, DAMPING, Layer, Network, Pass, ROUNDS, Round};
pub use row::{Matrix, Row, WIDTH};
pub use sketch::{KINDS, Sketch, Spot};

/// There is a network for the defender to move and one for the attacker, and then the same for positions in
/// which the defender can only block.
pub const ROLES: usize = 4;

/// No guess is above this many bits of work.
pub const MAX_BITS: f32 = 48.0;

/// A network for each role.
#[derive(Clone)]
pub struct Instinct(pub Vec<Network>);

impl Instinct {
    /// The weights that loshu comes with.
    pub fn learned() -> Arc<Self> {
        static LEARNED: LazyLock<Arc<Instinct>> = LazyLock::new(|| {
            Arc::new(
                Instinct::from_bytes(include_bytes!("weights.bin")).expect("the file is for these networks"),
            )
        });
        LEARNED.clone()
    }

    /// Reads what [`Instinct::to_bytes`] wrote, if it has the right length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut networks = vec![bytemuck::Zeroable::zeroed(); ROLES];
        let weights = bytemuck::cast_slice_mut::<Network, f32>(&mut networks);
        weights
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(weight, &bytes)| *weight = f32::from_le_bytes(bytes));
        (size_of_val(weights) == bytes.len()).then_some(Self(networks))
    }

    /// The weights in order, each as a little-endian `f32`.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytemuck::cast_slice::<Network, f32>(&self.0).iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }
}
