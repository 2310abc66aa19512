//! One network, the lessons that it remembers, and Adam's method for fitting them.

use std::collections::VecDeque;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use fastrand::Rng;
use loshu_prover::instinct::{Lesson, Network};

use crate::gradient::{Teacher, transposed};

const REMEMBERED: usize = 300_000;
/// How often each lesson is studied, on average.
const REPEATS: usize = 3;
const BATCH: usize = 64;
/// How slowly the means of the gradient, and of its square, forget.
const MEMORY: [f32; 2] = [0.9, 0.995];

pub struct Student {
    lessons: VecDeque<Lesson>,
    /// How many lessons are due to be studied.
    unseen: usize,
    means: Vec<[f32; 2]>,
    steps: i32,
    /// The recent loss in bits of work, and on moves.
    pub loss: [f32; 2],
}

fn weights(network: &mut Network) -> &mut [f32] {
    cast_slice_mut(std::slice::from_mut(network))
}

/// A network that knows nothing.
pub fn random_network(rng: &mut Rng) -> Network {
    let mut network = Network::zeroed();
    weights(&mut network).fill_with(|| 0.5 * (rng.f32() - 0.5));
    network.taste = network.taste * 0.1;
    network.mood = network.mood.map(|row| row * 0.1);
    network
}

impl Student {
    pub fn new() -> Self {
        let means = vec![[0.0; 2]; size_of::<Network>() / size_of::<f32>()];
        Self { lessons: VecDeque::new(), unseen: 0, means, steps: 0, loss: [0.0; 2] }
    }

    pub fn remember(&mut self, lesson: Lesson) {
        if self.lessons.len() == REMEMBERED {
            self.lessons.pop_front();
        }
        self.lessons.push_back(lesson);
        self.unseen += REPEATS;
    }

    /// Fits `network` to as many of the remembered lessons as are due.
    pub fn study(&mut self, network: &mut Network, teacher: &mut Teacher, rate: f32, rng: &mut Rng) {
        while self.unseen >= BATCH {
            self.unseen -= BATCH;
            let (turned, mut gradient) = (transposed(network), [Network::zeroed()]);
            for _ in 0..BATCH {
                let lesson = &self.lessons[rng.usize(..self.lessons.len())];
                let loss = teacher.add_gradient([network, &turned], lesson, &mut gradient[0]);
                self.loss.iter_mut().zip(loss).for_each(|(mean, loss)| *mean += (loss - *mean) / 20_000.0);
            }
            self.steps += 1;
            let [filled, square_filled] = MEMORY.map(|memory| 1.0 - memory.powi(self.steps));
            let slopes = cast_slice::<Network, f32>(&gradient);
            for ((weight, [mean, square]), &slope) in
                weights(network).iter_mut().zip(&mut self.means).zip(slopes)
            {
                // One odd lesson must not undo the others.
                let limit =
                    if self.steps > 100 { 5.0 * (*square / square_filled).sqrt() + 0.1 } else { f32::MAX };
                let slope = slope.clamp(-limit, limit);
                // The small additions keep idle weights from the processor's slow path for tiny numbers.
                *mean += (1.0 - MEMORY[0]) * (slope + 1e-20 - *mean);
                *square += (1.0 - MEMORY[1]) * (slope * slope + 1e-6 - *square);
                *weight -= rate * *mean / filled / (*square / square_filled).sqrt();
            }
        }
    }
}
