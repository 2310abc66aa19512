//! How a network's weights should move to fit a lesson better.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use loshu_prover::instinct::{
    COST_UNIT, DAMPING, Layer, Lesson, MAX_BITS, Matrix, Network, Pass, ROUNDS, Round, Row, Sketch,
};

/// An error of more bits than this pulls no harder. So a guess rises with the odds that its outcome is refuted.
const OUTLIER_BITS: f32 = 4.0;
/// A refuted outcome should look this many bits dearer than the one that was proved.
const REFUTED_BITS: f32 = 16.0;
/// Only one outcome can be proved, and it is seldom the dearer. So the gap between the two is taught as this much
/// wider. Otherwise it closes, since a search reports the cheapest of several noisy guesses.
const STRETCH: f32 = 0.25;
/// How much the error in bits counts, beside that in the moves' weights.
const BITS_WEIGHT: f32 = 0.1;

/// Room to work in.
pub struct Teacher {
    level: Level,
    pass: Pass,
    /// The slope of the loss along each cell's row, after a round and before it.
    slopes: [Vec<Row>; 2],
    /// The same along the sum of the messages to each cell.
    mail: Vec<Row>,
}

impl Teacher {
    pub fn new() -> Self {
        Self { level: Level::new(), pass: Pass::default(), slopes: Default::default(), mail: Vec::new() }
    }

    /// Adds the gradient of the loss on `lesson` to `gradient`. Returns the loss in bits of work and on moves.
    /// `turned` is the network [`transposed`].
    pub fn add_gradient(
        &mut self,
        [network, turned]: [&Network; 2],
        lesson: &Lesson,
        gradient: &mut Network,
    ) -> [f32; 2] {
        let sketch = &lesson.sketch;
        network.run(self.level, sketch, &mut self.pass);
        self.slopes.iter_mut().chain([&mut self.mail]).for_each(|rows| rows.resize(sketch.cells, Row::ZERO));
        let (bit_slopes, bit_loss) = miss_in_bits(self.pass.bits, lesson.bits);
        let (merit_slopes, move_loss) = miss_in_moves(&self.pass.merits, lesson);
        dispatch!(self.level, _ => {
            self.through_summary(turned, sketch, bit_slopes, &merit_slopes, gradient);
            for index in (0..ROUNDS).rev() {
                self.through_round([&network.rounds[index], &turned.rounds[index]], index, sketch, &mut gradient.rounds[index]);
            }
            self.through_start(sketch, gradient);
        });
        [bit_loss, move_loss]
    }

    #[inline(always)]
    fn through_summary(
        &mut self,
        turned: &Network,
        sketch: &Sketch,
        bits: [f32; 2],
        merits: &[f32],
        gradient: &mut Network,
    ) {
        let (pass, slopes) = (&self.pass, &mut self.slopes[0]);
        let (rows, mut taste) = (&pass.rows[ROUNDS], Row::ZERO);
        for (spot, &slope) in sketch.choices().zip(merits) {
            taste += rows[usize::from(spot.cell)] * slope;
        }
        gradient.taste += taste;
        let mut summary = through_matrix(&turned.mood, &pass.summary, taste * DAMPING, &mut gradient.mood);
        for (index, slope) in bits.into_iter().enumerate() {
            gradient.bits[index] += pass.summary * (COST_UNIT * slope);
            summary += turned.bits[index] * (COST_UNIT * slope);
        }
        let summary = where_positive(summary, pass.summary);
        let [all, chosen, peak] = &pass.pools;
        let under_root =
            |slope: Row, root: &Row| slope.zip(*root, |slope, root| slope * DAMPING / (2.0 * root));
        let to_all = under_root(through_layer(&turned.summary, all, summary, &mut gradient.summary), all);
        let to_chosen =
            under_root(through_matrix(&turned.pools[0], chosen, summary, &mut gradient.pools[0]), chosen);
        let mut to_peak = through_matrix(&turned.pools[1], peak, summary, &mut gradient.pools[1]);
        for spot in &sketch.spots {
            slopes[usize::from(spot.cell)] = to_all;
        }
        for (spot, &slope) in sketch.choices().zip(merits) {
            let cell = usize::from(spot.cell);
            // Of cells that tie for the maximum, the first takes its slope.
            let share = to_peak * rows[cell].zip(*peak, |own, peak| f32::from(u8::from(own == peak)));
            to_peak += share * -1.0;
            slopes[cell] += to_chosen + share + pass.taste * slope;
        }
    }

    #[inline(always)]
    fn through_round(
        &mut self,
        [round, turned]: [&Round; 2],
        index: usize,
        sketch: &Sketch,
        gradient: &mut Round,
    ) {
        let (rows, [after, before]) = (&self.pass.rows[index], &mut self.slopes);
        for spot in &sketch.spots {
            let cell = usize::from(spot.cell);
            let slope = where_positive(after[cell], self.pass.rows[index + 1][cell]);
            gradient.gain += slope * self.pass.mail[index][cell];
            self.mail[cell] = slope * round.gain;
            before[cell] = through_layer(&turned.cell, &rows[cell], slope, &mut gradient.cell);
        }
        for (kind, (layer, gradient)) in round.lines.iter().zip(&mut gradient.lines).enumerate() {
            for line in sketch.lines(kind) {
                let input = Network::gather(line, rows);
                let slope = Network::gather(line, &self.mail) * (1.0 / DAMPING);
                let slope = where_positive(slope, layer.apply(&input, Row::ZERO));
                Network::scatter(
                    line,
                    through_layer(&turned.lines[kind], &input, slope, gradient) * DAMPING,
                    before,
                );
            }
        }
        self.slopes.swap(0, 1);
    }

    #[inline(always)]
    fn through_start(&mut self, sketch: &Sketch, gradient: &mut Network) {
        let slopes = &mut self.slopes[0];
        for spot in &sketch.spots {
            let cell = usize::from(spot.cell);
            slopes[cell] = where_positive(slopes[cell], self.pass.rows[0][cell]);
            for (gradient, factor) in gradient.traits.iter_mut().zip(Network::traits(spot)) {
                *gradient += slopes[cell] * factor;
            }
        }
        for (kind, gradient) in gradient.kinds.iter_mut().enumerate() {
            for line in sketch.lines(kind) {
                *gradient += Network::gather(line, slopes) * (1.0 / DAMPING);
            }
        }
    }
}

/// The slopes of Huber's loss on the two guesses, and that loss.
fn miss_in_bits(guesses: [f32; 2], lesson: [Option<f32>; 2]) -> ([f32; 2], f32) {
    let misses = [0, 1].map(|side| match lesson[side] {
        Some(bits) => {
            let gap = lesson[1 - side].map_or(0.0, |other| (bits - other).clamp(0.0, 8.0));
            guesses[side] - (bits + STRETCH * gap).min(MAX_BITS)
        }
        None => (guesses[side] - lesson[1 - side].unwrap_or(0.0) - REFUTED_BITS).min(0.0),
    });
    let pulls = misses.map(|miss| miss.clamp(-OUTLIER_BITS, OUTLIER_BITS));
    // Of an outcome that is rightly thought far dearer, the exact cost hardly matters.
    let matters =
        |side: usize| if guesses[side] > guesses[1 - side] + 8.0 { 0.2 * BITS_WEIGHT } else { BITS_WEIGHT };
    let loss = (0..2).map(|side| matters(side) * pulls[side] * (misses[side] - pulls[side] / 2.0)).sum();
    ([0, 1].map(|side| matters(side) * pulls[side]), loss)
}

/// The slope of the divergence from the lesson's weights along each choice's merit, and that divergence in bits.
fn miss_in_moves(merits: &[f32], lesson: &Lesson) -> (Vec<f32>, f32) {
    let merits = || lesson.sketch.choices().map(|spot| merits[usize::from(spot.cell)]);
    let best = merits().fold(f32::MIN, f32::max);
    let mut slopes: Vec<f32> = merits().map(|merit| (merit - best).max(-60.0).exp2()).collect();
    let (total, mut loss) = (slopes.iter().sum::<f32>(), 0.0);
    for (slope, &weight) in slopes.iter_mut().zip(&lesson.weights) {
        loss += if weight > 1e-4 { weight * (weight * total / *slope).log2() } else { 0.0 };
        *slope = *slope / total - weight;
    }
    (slopes, loss)
}

#[inline(always)]
fn where_positive(slope: Row, output: Row) -> Row {
    slope.zip(output, |slope, output| if output > 0.0 { slope } else { 0.0 })
}

/// From the slope along a layer's output before its cut at zero, to that along its input. The layer is transposed.
#[inline(always)]
fn through_layer(layer: &Layer, input: &Row, slope: Row, gradient: &mut Layer) -> Row {
    gradient.bias += slope;
    through_matrix(&layer.matrix, input, slope, &mut gradient.matrix)
}

#[inline(always)]
fn through_matrix(matrix: &Matrix, input: &Row, slope: Row, gradient: &mut Matrix) -> Row {
    for (gradient, &factor) in gradient.iter_mut().zip(&input.0) {
        // Or the compiler makes vectors across the rows, which is ten times slower.
        std::hint::black_box(());
        *gradient += slope * factor;
    }
    slope.times(matrix)
}

/// The network with each matrix transposed, which carries slopes backwards.
pub fn transposed(network: &Network) -> Network {
    let mut turned = *network;
    let layers = turned.rounds.iter_mut().flat_map(|round| round.lines.iter_mut().chain([&mut round.cell]));
    let matrices = layers.chain([&mut turned.summary]).map(|layer| &mut layer.matrix);
    for matrix in matrices.chain(&mut turned.pools).chain([&mut turned.mood]) {
        *matrix = from_fn(|row| Row(from_fn(|column| matrix[column].0[row])));
    }
    turned
}

#[cfg(test)]
mod tests {
    use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
    use loshu_prover::instinct::{Drill, Instinct};
    use loshu_rules::{AnyGame, Game, Player};

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let (game, rng) = (AnyGame::load("mnk:8,4,4").unwrap(), &mut fastrand::Rng::with_seed(1));
        let drill = Drill::new(&game, Player::X, false, Instinct::learned());
        drill.search(game.start().as_placement(), 200);
        let (lessons, network, mut teacher) = (drill.lessons(), crate::random_network(rng), Teacher::new());
        let mut run = |network: &Network| {
            let (mut gradient, turned) = ([Network::zeroed()], transposed(network));
            let loss = |lesson| teacher.add_gradient([network, &turned], lesson, &mut gradient[0]);
            (lessons.iter().flat_map(loss).sum::<f32>(), gradient)
        };
        let gradient = run(&network).1;
        let slopes: &[f32] = cast_slice(&gradient);
        // Each part of the weights moves in turn, along its own gradient.
        for part in (0..slopes.len()).collect::<Vec<_>>().chunks(slopes.len() / 8) {
            let length = part.iter().map(|&index| slopes[index].powi(2)).sum::<f32>().sqrt();
            let [down, up] = [-3e-3, 3e-3].map(|step: f32| {
                let mut moved = [network];
                let weights: &mut [f32] = cast_slice_mut(&mut moved);
                part.iter().for_each(|&index| weights[index] += step * slopes[index] / length.max(1e-9));
                run(&moved[0]).0
            });
            assert!(((up - down) / 6e-3 - length).abs() <= 0.1 * length + 0.05, "{down} {up} {length}");
        }
    }
}
