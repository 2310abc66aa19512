//! Can a small network learn it?

use std::path::Path;

use loshu_draw::{Align, Scene, Table};
use loshu_learn::{Accuracy, Epoch, Network, NetworkOptions};
use loshu_limits::Watch;
use loshu_rules::Error;
use serde::Serialize;

use super::save_text;
use super::share::percent;
use crate::{Answer, Count, Status, Study};

/// Fits a neural valuation to exact values, and tests it beside the hand-written one on positions held out.
pub fn train_network<'a>(
    study: &'a Study,
    options: &NetworkOptions,
    watch: &Watch,
) -> Result<TrainedNetwork<'a>, Error> {
    let (network, training) = Network::train(&study.arena(watch), options)?;
    Ok(TrainedNetwork {
        game: study.game().name(),
        weights: network.weight_count().into(),
        trained_on: training.trained_on.into(),
        held_out: training.held_out.into(),
        accuracy: training.accuracy,
        complete: training.complete,
        curve: training.curve,
        network,
        study,
    })
}

/// The answer of [`train_network`].
#[derive(Clone, Debug, Serialize)]
pub struct TrainedNetwork<'a> {
    /// The game's spec or name.
    pub game: &'a str,
    /// How many weights the network has.
    pub weights: Count,
    /// How many positions it learned from.
    pub trained_on: Count,
    /// How many it was tested on. None is symmetric to one that it learned from.
    pub held_out: Count,
    /// The share of those whose result is told rightly.
    pub accuracy: Accuracy,
    /// The network's accuracy after each epoch.
    pub curve: Vec<Epoch>,
    /// Whether the work ended before a limit did.
    pub complete: bool,
    /// The network itself.
    #[serde(skip)]
    pub network: Network,
    #[serde(skip)]
    study: &'a Study<'a>,
}

impl TrainedNetwork<'_> {
    /// Writes the file that `network:FILE` reads.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        save_text(path, &self.network.to_text(self.study.game()))
    }
}

impl Answer for TrainedNetwork<'_> {
    fn sentence(&self) -> String {
        let [network, hand_written] = [self.accuracy.network, self.accuracy.hand_written].map(percent);
        format!(
            "On {} held-out positions, the network estimates the right result for {network}, and the hand-written valuation for {hand_written}.",
            self.held_out
        )
    }

    fn scene(&self) -> Scene {
        let row = |epoch: &Epoch| [epoch.epoch.to_string(), percent(epoch.training), percent(epoch.held_out)];
        let columns = ["epoch", "training", "held out"].map(|heading| (heading, Align::Right));
        let (weights, positions, commonest) =
            (&self.weights, &self.trained_on, percent(self.accuracy.commonest));
        let remark = format!(
            "It has {weights} weights, fitted to {positions} positions. Always giving the commonest result scores {commonest}."
        );
        Scene::Column(vec![Table::new(columns, self.curve.iter().map(row)).into(), remark.into()])
    }

    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Stopped }
    }
}
