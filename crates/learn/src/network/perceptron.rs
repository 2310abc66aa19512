//! A multilayer perceptron with rectified units and a softmax, trained by AdamW. `ndarray` does the algebra.

use fastrand::Rng;
use ndarray::{Array2, Axis, Zip, s};

const WEIGHT_DECAY: f32 = 0.1;
/// How quickly Adam forgets the mean of the gradient, and that of its square.
const DECAYS: [f32; 2] = [0.9, 0.999];

/// Each layer is a matrix with a row for each input, and a last row of biases.
#[derive(Clone, Debug)]
pub(super) struct Perceptron {
    pub layers: Vec<Array2<f32>>,
}

impl Perceptron {
    /// Layers between these widths, with He's initial weights.
    pub fn new(widths: &[usize], rng: &mut Rng) -> Self {
        let layer = |&[inputs, outputs]: &[usize; 2]| {
            let bound = (6.0 / inputs as f32).sqrt();
            Array2::from_shape_fn((inputs + 1, outputs), |(row, _)| {
                if row < inputs { bound * (2.0 * rng.f32() - 1.0) } else { 0.0 }
            })
        };
        Self { layers: widths.array_windows().map(layer).collect() }
    }

    /// What goes into each layer, and last the chance of each class. A row is one example.
    fn activations(&self, inputs: Array2<f32>) -> Vec<Array2<f32>> {
        let mut all = vec![inputs];
        for (index, layer) in self.layers.iter().enumerate() {
            let mut sums = all[index].dot(&layer.slice(s![..-1, ..])) + layer.slice(s![-1, ..]);
            if index + 1 < self.layers.len() {
                sums.mapv_inplace(|sum| sum.max(0.0));
            } else {
                for mut row in sums.rows_mut() {
                    let top = row.fold(f32::MIN, |top, &sum| top.max(sum));
                    row.mapv_inplace(|sum| (sum - top).exp());
                    row /= row.sum();
                }
            }
            all.push(sums);
        }
        all
    }

    /// The chance of each class, for each row of `inputs`.
    pub fn chances(&self, inputs: Array2<f32>) -> Array2<f32> {
        self.activations(inputs).swap_remove(self.layers.len())
    }

    /// The gradient of the mean cross-entropy, for each layer.
    fn gradients(&self, inputs: Array2<f32>, classes: &[usize]) -> Vec<Array2<f32>> {
        let mut activations = self.activations(inputs);
        let mut error = activations.swap_remove(self.layers.len());
        classes.iter().enumerate().for_each(|(row, &class)| error[[row, class]] -= 1.0);
        error /= classes.len() as f32;
        let mut gradients = Vec::new();
        for (index, (layer, input)) in self.layers.iter().zip(&activations).enumerate().rev() {
            let mut gradient = input.t().dot(&error);
            gradient.push_row(error.sum_axis(Axis(0)).view()).expect("there is a bias for each output");
            gradients.insert(0, gradient);
            if index > 0 {
                error =
                    error.dot(&layer.slice(s![..-1, ..]).t()) * input.mapv(|active| f32::from(active > 0.0));
            }
        }
        gradients
    }
}

/// What the optimiser remembers.
pub(super) struct Adam {
    moments: Vec<Array2<[f32; 2]>>,
    steps: i32,
}

impl Adam {
    pub fn new(perceptron: &Perceptron) -> Self {
        Self { moments: perceptron.layers.iter().map(|layer| layer.mapv(|_| [0.0; 2])).collect(), steps: 0 }
    }

    /// Learns from one batch.
    pub fn step(&mut self, perceptron: &mut Perceptron, inputs: Array2<f32>, classes: &[usize], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let (gradients, warmth) =
            (perceptron.gradients(inputs, classes), DECAYS.map(|decay| 1.0 - decay.powi(self.steps)));
        for ((layer, moments), gradient) in
            perceptron.layers.iter_mut().zip(&mut self.moments).zip(&gradients)
        {
            Zip::from(layer).and(moments).and(gradient).for_each(|weight, [mean, square], &slope| {
                // The tiny terms keep an unused weight's moments from going subnormal, which is very slow.
                *mean = DECAYS[0] * *mean + (1.0 - DECAYS[0]) * slope + 1e-20;
                *square = DECAYS[1] * *square + (1.0 - DECAYS[1]) * slope * slope + 1e-20;
                *weight -= rate
                    * (*mean / warmth[0] / ((*square / warmth[1]).sqrt() + 1e-8) + WEIGHT_DECAY * *weight);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradients_match_finite_differences() {
        let mut rng = Rng::with_seed(1);
        let (perceptron, classes) = (Perceptron::new(&[5, 7, 4, 3], &mut rng), [0, 2, 1, 2]);
        let inputs = Array2::from_shape_fn((4, 5), |_| rng.f32());
        let loss = |layer: usize, place: (usize, usize), nudge: f32| {
            let mut nudged = perceptron.clone();
            nudged.layers[layer][place] += nudge;
            let chances = nudged.chances(inputs.clone());
            classes.iter().enumerate().map(|(row, &class)| -chances[[row, class]].ln()).sum::<f32>() / 4.0
        };
        for (layer, gradient) in perceptron.gradients(inputs.clone(), &classes).iter().enumerate() {
            assert!(gradient.iter().any(|slope| slope.abs() > 0.01));
            for (place, slope) in gradient.indexed_iter() {
                let measured = (loss(layer, place, 1e-3) - loss(layer, place, -1e-3)) / 2e-3;
                assert!(
                    (measured - slope).abs() < 2e-3,
                    "layer {layer}, {place:?}: {measured} against {slope}"
                );
            }
        }
    }
}
