//! A small neural valuation, fitted to exact values.

mod examples;
mod features;
mod perceptron;

use examples::{Example, Thresholds};
use fastrand::Rng;
use features::Features;
use loshu_play::{Arena, Choice, Player, Recall, Seat, Turn, highest, winning_moves};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Symmetry};
use ndarray::Array2;
use perceptron::{Adam, Perceptron};
use serde::{Deserialize, Serialize};

use crate::file::{self, damaged};

/// The widths of the hidden layers.
const HIDDEN: [usize; 2] = [64, 32];
/// O wins, a draw, X wins.
const CLASSES: usize = 3;
const BATCH: usize = 64;
/// The learning rate at the start. It falls to nothing by the end.
const RATE: f32 = 0.004;
/// A small set of examples is gone through several times in an epoch, to make up this many.
const MIN_EPOCH: usize = 4096;
/// Each example is shown under one of at most this many symmetries.
const MAX_SYMMETRIES: usize = 192;
/// With fewer positions there is nothing to learn or to test.
const MIN_EXAMPLES: usize = 20;
/// The most cells, and the most positions, that a network is trained on.
const MAX_CELLS: usize = 512;
const MAX_EXAMPLES: usize = 5_000_000;
/// The memory of an example and its key, in vectors and tables that may be half empty.
const EXAMPLE_BYTES: u64 = 3 * size_of::<Example>() as u64;

/// How a network is trained.
#[derive(Clone, Copy, Debug)]
pub struct NetworkOptions {
    /// How many positions to solve. A fifth of them are held out.
    pub positions: usize,
    /// How many times to go through the rest.
    pub epochs: usize,
    /// What decides the positions and the first weights.
    pub seed: u64,
}

impl Default for NetworkOptions {
    fn default() -> Self {
        Self { positions: 100_000, epochs: 6, seed: 0 }
    }
}

/// The share of some positions whose result is told rightly.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Accuracy {
    /// By the network.
    pub network: f64,
    /// By the hand-written valuation, with the thresholds that suit the training positions best.
    pub hand_written: f64,
    /// By always giving the commonest result among the training positions.
    pub commonest: f64,
}

/// The network's accuracy after one epoch.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Epoch {
    /// Its number, from 1.
    pub epoch: usize,
    /// On as many training positions as are held out.
    pub training: f64,
    /// On the held-out positions.
    pub held_out: f64,
}

/// How a network's training went.
#[derive(Clone, Debug)]
pub struct Training {
    /// How many positions it learned from.
    pub trained_on: usize,
    /// How many it was tested on. None is symmetric to one that it learned from.
    pub held_out: usize,
    /// The accuracy on those.
    pub accuracy: Accuracy,
    /// Each epoch that there was time for.
    pub curve: Vec<Epoch>,
    /// Whether the work ended before a limit did.
    pub complete: bool,
}

/// A valuation of one game. As a player it takes a win, avoids a loss in one move, and otherwise moves to the
/// position that it values most.
#[derive(Clone, Debug)]
pub struct Network {
    features: Features,
    perceptron: Perceptron,
}

impl Network {
    /// Solves positions, fits a network to most of them, and tests it on the rest.
    pub fn train(arena: &Arena, options: &NetworkOptions) -> Result<(Self, Training), Error> {
        let (game, mut rng) = (arena.game(), Rng::with_seed(options.seed));
        if !(MIN_EXAMPLES..=MAX_EXAMPLES).contains(&options.positions) || options.epochs == 0 {
            return Err(Error::new(format!(
                "a network needs from {MIN_EXAMPLES} to {MAX_EXAMPLES} positions, and at least one epoch"
            )));
        }
        if game.cell_count() > MAX_CELLS {
            return Err(Error::declined(format!("a network is for a game of at most {MAX_CELLS} cells")));
        }
        let collecting = arena.with_share(0.7);
        let room = (arena.resources.memory_limit() / EXAMPLE_BYTES) as usize;
        let [mut training, held_out] = examples::collect(&collecting, options.positions.min(room), &mut rng)?;
        let is_full = room < options.positions && training.len() + held_out.len() == room;
        let has_all = !is_full && !collecting.watch.is_over();
        if held_out.is_empty() || training.len() + held_out.len() < MIN_EXAMPLES {
            return Err(Error::declined(
                "too few positions could be solved, or differ, to train a network and test it",
            ));
        }
        let features = Features::new(game);
        let mut network = Self { perceptron: Perceptron::new(&widths(&features), &mut rng), features };
        let curve = network.fit(arena, &mut training, &held_out, options.epochs, &mut rng);
        let accuracy = network.compare(game, &training, &held_out);
        let complete = has_all && curve.len() == options.epochs && !arena.watch.is_over();
        Ok((
            network,
            Training { complete, trained_on: training.len(), held_out: held_out.len(), accuracy, curve },
        ))
    }

    /// Goes through the `training` examples so many times, or until the time runs out.
    fn fit(
        &mut self,
        arena: &Arena,
        training: &mut [Example],
        held_out: &[Example],
        epochs: usize,
        rng: &mut Rng,
    ) -> Vec<Epoch> {
        let (game, mut adam, mut curve) = (arena.game(), Adam::new(&self.perceptron), Vec::new());
        let symmetries = game.group(Symmetry::Full).elements_up_to(MAX_SYMMETRIES);
        for epoch in (0..epochs).take_while(|&epoch| epoch == 0 || !arena.watch.is_over()) {
            arena.watch.report(&format_args!("epoch {} of {epochs}", epoch + 1));
            let rate = RATE * (1.0 - epoch as f32 / epochs as f32);
            for _ in 0..MIN_EPOCH.div_ceil(training.len()) {
                rng.shuffle(training);
                for batch in training.chunks(BATCH).take_while(|_| !arena.watch.is_over()) {
                    let image = |(position, _): &Example| {
                        position.permuted(&symmetries[rng.usize(..symmetries.len())])
                    };
                    let inputs = self.inputs(game, Vec::from_iter(batch.iter().map(image)).iter());
                    let classes = Vec::from_iter(batch.iter().map(|&(_, class)| class));
                    adam.step(&mut self.perceptron, inputs, &classes, rate);
                }
            }
            let seen = &training[..held_out.len().min(training.len())];
            let [training, held_out] = [seen, held_out].map(|examples| self.accuracy(game, examples));
            curve.push(Epoch { epoch: epoch + 1, training, held_out });
        }
        curve
    }

    /// Its accuracy on the `held_out` examples, beside that of two plainer ways to tell their results.
    fn compare(&self, game: &AnyGame, training: &[Example], held_out: &[Example]) -> Accuracy {
        let mut thresholds = Thresholds::fit(game, training);
        let commonest =
            (0..CLASSES).max_by_key(|&class| training.iter().filter(|example| example.1 == class).count());
        let share = |is_right: &mut dyn FnMut(&&Example) -> bool| {
            held_out.iter().filter(is_right).count() as f64 / held_out.len() as f64
        };
        Accuracy {
            network: self.accuracy(game, held_out),
            hand_written: share(&mut |(position, class)| thresholds.classify(game, position) == *class),
            commonest: share(&mut |example| Some(example.1) == commonest),
        }
    }

    fn inputs<'p>(
        &self,
        game: &AnyGame,
        positions: impl ExactSizeIterator<Item = &'p AnyPosition>,
    ) -> Array2<f32> {
        let mut inputs = Array2::zeros((positions.len(), self.features.count()));
        for (position, row) in positions.zip(inputs.rows_mut()) {
            self.features.write(game, position, row.into_slice().expect("a row is contiguous"));
        }
        inputs
    }

    fn accuracy(&self, game: &AnyGame, examples: &[Example]) -> f64 {
        let right = |batch: &[Example]| {
            let chances =
                self.perceptron.chances(self.inputs(game, batch.iter().map(|(position, _)| position)));
            chances
                .rows()
                .into_iter()
                .zip(batch)
                .filter(|(row, (_, class))| row.iter().all(|&chance| chance <= row[*class]))
                .count()
        };
        examples.chunks(BATCH).map(right).sum::<usize>() as f64 / examples.len() as f64
    }

    /// How many weights it has.
    pub fn weight_count(&self) -> usize {
        self.perceptron.layers.iter().map(Array2::len).sum()
    }

    /// Its file.
    pub fn to_text(&self, game: &AnyGame) -> String {
        let layer = |layer: &Array2<f32>| SavedLayer {
            outputs: layer.ncols(),
            weights: layer.iter().copied().collect(),
        };
        file::write("network", game, Saved { layers: self.perceptron.layers.iter().map(layer).collect() })
    }

    /// Reads what [`Network::to_text`] wrote.
    pub fn from_text(game: &AnyGame, text: &str) -> Result<Self, Error> {
        let (saved, features): (Saved, _) = (file::read("network", game, text)?, Features::new(game));
        let mut inputs = features.count();
        let layer = |SavedLayer { outputs, weights }| {
            let shape = (std::mem::replace(&mut inputs, outputs).checked_add(1)?, outputs);
            Array2::from_shape_vec(shape, weights)
                .ok()
                .filter(|layer| outputs > 0 && layer.iter().all(|weight: &f32| weight.is_finite()))
        };
        match saved.layers.into_iter().map(layer).collect() {
            Some(layers) if inputs == CLASSES => Ok(Self { features, perceptron: Perceptron { layers } }),
            _ => Err(damaged("its layers do not fit together, or hold a weight that is not finite")),
        }
    }
}

fn widths(features: &Features) -> Vec<usize> {
    [features.count()].into_iter().chain(HIDDEN).chain([CLASSES]).collect()
}

#[derive(Serialize, Deserialize)]
struct Saved {
    layers: Vec<SavedLayer>,
}

/// The weights run input by input, and end with the biases.
#[derive(Serialize, Deserialize)]
struct SavedLayer {
    outputs: usize,
    weights: Vec<f32>,
}

impl Player for Network {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        /// Valuations are compared in whole numbers, up to this for a sure win.
        const SURE: i32 = 1 << 20;
        let (game, seat) = (turn.game(), turn.mover());
        let children: Vec<AnyPosition> = turn.legal.iter().map(|&play| turn.after(play)).collect();
        let chances = self.perceptron.chances(self.inputs(game, children.iter()));
        let scores = children.iter().zip(chances.rows()).map(|(child, chances)| match game.outcome(child) {
            Some(outcome) => {
                outcome.winner().map_or(0, |winner| if winner == seat { 3 * SURE } else { -3 * SURE })
            }
            None if winning_moves(game, child).next().is_some() => -2 * SURE,
            None => ((chances[2] - chances[0]) * SURE as f32) as i32 * if seat == Seat::X { 1 } else { -1 },
        });
        Ok(Choice::evenly(highest(turn.legal.iter().copied().zip(scores))))
    }

    fn recall(&self) -> Recall {
        Recall::Position
    }

    fn estimates(&self) -> bool {
        true
    }
}
