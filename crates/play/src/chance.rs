//! How many games end each way, and how likely each ending is.

use loshu_rules::{ByOutcome, Error, Outcome};
use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{One, ToPrimitive};

use crate::graph::Edge;
use crate::{Arena, Graph, Seat};

/// Chances in a game that loops are refined until they move by less than this.
const TOLERANCE: f64 = 1e-13;

/// A probability or a share.
#[derive(Clone, Debug, PartialEq)]
pub enum Chance {
    /// In lowest terms.
    Exact(Ratio<BigUint>),
    /// From a sample, or from an iteration.
    Near(f64),
}

impl Chance {
    /// `part` of `whole`, which must not be zero.
    pub fn of(part: impl Into<BigUint>, whole: impl Into<BigUint>) -> Self {
        Self::Exact(Ratio::new(part.into(), whole.into()))
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(ratio) => ratio.to_f64().unwrap_or(f64::NAN),
            Self::Near(chance) => *chance,
        }
    }
}

impl Graph {
    /// For each node, how many games end each way below it. Play must not loop.
    pub(crate) fn games_below(&self, arena: &Arena) -> Result<Vec<ByOutcome<BigUint>>, Error> {
        self.fold_back(arena, |node, below: &[ByOutcome<BigUint>]| {
            let mut games =
                ByOutcome::from_fn(|outcome| BigUint::from(self.nodes[node].outcome == Some(outcome)));
            self.edges(node).iter().for_each(|edge| games += &below[edge.child as usize]);
            games
        })
    }

    /// How many games end each way, or `None` if some line never ends.
    pub(crate) fn games(&self) -> Option<ByOutcome<BigUint>> {
        let mut waiting = vec![0_u32; self.nodes.len()];
        (0..self.nodes.len())
            .flat_map(|node| self.edges(node))
            .for_each(|edge| waiting[edge.child as usize] += 1);
        let (mut ways, mut games) = (vec![BigUint::ZERO; self.nodes.len()], ByOutcome::<BigUint>::default());
        ways[0].set_one();
        let mut ready = Vec::from_iter((waiting[0] == 0).then_some(0));
        while let Some(node) = ready.pop() {
            let here = std::mem::take(&mut ways[node]);
            self.nodes[node].outcome.into_iter().for_each(|outcome| games[outcome] += &here);
            for child in self.edges(node).iter().map(|edge| edge.child as usize) {
                ways[child] += &here;
                waiting[child] -= 1;
                ready.extend((waiting[child] == 0).then_some(child));
            }
        }
        waiting.iter().all(|&parents| parents == 0).then_some(games)
    }

    /// The chance of each ending from the root, and then after each of its edges. They are exact unless
    /// play can loop.
    ///
    /// A `chooser` ignores its weights, and picks the move with the most wins, then the most draws.
    pub(crate) fn chances(
        &self,
        arena: &Arena,
        chooser: Option<Seat>,
    ) -> Result<Vec<ByOutcome<Chance>>, Error> {
        let wanted = [0].into_iter().chain(self.edges(0).iter().map(|edge| edge.child as usize));
        if arena.game().loops() {
            let chances = self.float_chances(arena, chooser)?;
            // The last digits are what the iteration had not yet settled.
            let settled = |chance: f64| (chance * 1e9).round() / 1e9;
            return Ok(wanted
                .map(|node| ByOutcome::from_fn(|outcome| Chance::Near(settled(chances[node][outcome]))))
                .collect());
        }
        let shares = self.scaled_chances(arena, chooser)?;
        let exact = |shares: &ByOutcome<BigUint>| {
            ByOutcome::from_fn(|outcome| Chance::of(shares[outcome].clone(), shares.total()))
        };
        Ok(wanted.map(|node| exact(&shares[node])).collect())
    }

    /// The chance of each ending from the root, to the precision of a float. No sampling is involved.
    pub fn endings(&self, arena: &Arena) -> Result<ByOutcome<f64>, Error> {
        Ok(self.float_chances(arena, None)?[0])
    }

    fn total_weight(&self, node: usize) -> u64 {
        self.edges(node).iter().map(|edge| edge.weight).sum()
    }

    /// Each node's chances as numerators. One denominator serves a whole ply, so that no fraction is reduced.
    fn scaled_chances(&self, arena: &Arena, chooser: Option<Seat>) -> Result<Vec<ByOutcome<BigUint>>, Error> {
        let plies = self.nodes[self.nodes.len() - 1].depth as usize + 1;
        let mut factors = vec![BigUint::one(); plies];
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.outcome.is_none()) {
            let (factor, total) =
                (&mut factors[node.depth as usize], BigUint::from(self.total_weight(index)));
            if !factor.is_multiple_of(&total) {
                *factor = factor.lcm(&total);
            }
        }
        let mut denominators = factors.clone();
        (1..plies).rev().for_each(|ply| denominators[ply - 1] = &factors[ply - 1] * &denominators[ply]);

        self.fold_back(arena, |index, below: &[ByOutcome<BigUint>]| {
            let (node, mut sum) = (self.nodes[index], ByOutcome::<BigUint>::default());
            let (factor, children) =
                (&factors[node.depth as usize], |edge: &Edge| &below[edge.child as usize]);
            if let Some(outcome) = node.outcome {
                sum[outcome] = denominators[node.depth as usize].clone();
                return sum;
            }
            if chooser == Some(node.mover) {
                let best =
                    self.edges(index).iter().map(children).max_by_key(|shares| shares.for_player(node.mover));
                return ByOutcome::from_fn(|outcome| {
                    best.map_or(BigUint::ZERO, |best| &best[outcome] * factor)
                });
            }
            for edge in self.edges(index) {
                match edge.weight {
                    1 => sum += children(edge),
                    weight => sum += &ByOutcome::from_fn(|outcome| &children(edge)[outcome] * weight),
                }
            }
            let scale = factor / self.total_weight(index);
            sum.map(|share| share * &scale)
        })
    }

    /// Value iteration from "every game is endless", which is a draw. Without loops one sweep settles it.
    fn float_chances(&self, arena: &Arena, chooser: Option<Seat>) -> Result<Vec<ByOutcome<f64>>, Error> {
        let certain = |ending: Outcome| ByOutcome::from_fn(|outcome| f64::from(outcome == ending));
        let mut chances: Vec<ByOutcome<f64>> =
            self.nodes.iter().map(|node| certain(node.outcome.unwrap_or(Outcome::Draw))).collect();
        let (mut before, mut pace) = (Vec::new(), Pace::default());
        loop {
            arena.check()?;
            if arena.game().loops() {
                before.clone_from(&chances);
            }
            for node in (0..chances.len()).rev().filter(|&node| self.nodes[node].outcome.is_none()) {
                chances[node] = self.chances_from_children(node, &chances, chooser);
            }
            let changes =
                chances.iter().zip(&before).map(|(new, old)| (new.x - old.x).abs() + (new.o - old.o).abs());
            let (most, total) =
                changes.fold((0_f64, 0.0), |(most, total), change| (most.max(change), total + change));
            if most < TOLERANCE {
                return Ok(chances);
            }
            // A leap may overshoot, and a chooser could then go round in circles for a chance that is not there.
            if let Some(sweeps) = pace.sweeps_to_come(total).filter(|_| chooser.is_none()) {
                for (new, old) in chances.iter_mut().zip(&before) {
                    *new =
                        ByOutcome::from_fn(|end| (new[end] + sweeps * (new[end] - old[end])).clamp(0.0, 1.0));
                }
            }
        }
    }

    fn chances_from_children(
        &self,
        node: usize,
        chances: &[ByOutcome<f64>],
        chooser: Option<Seat>,
    ) -> ByOutcome<f64> {
        let (mover, edges) = (self.nodes[node].mover, self.edges(node).iter());
        if chooser == Some(mover) {
            // Draws count for so little that they only break ties.
            let merit = |chances: &ByOutcome<f64>| chances[Outcome::Won(mover)] + 1e-9 * chances.draw;
            let children = edges.map(|edge| chances[edge.child as usize]);
            return children.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default();
        }
        let share = |edge: &Edge| chances[edge.child as usize].map(|chance| chance * edge.weight as f64);
        let sum: ByOutcome<f64> = edges.map(share).sum();
        let total = sum.total();
        sum.map(|share| share / total)
    }
}

/// Watches how quickly the changes of an iteration shrink. Once each is a steady part of the one before, all
/// that are still to come can be made at once.
#[derive(Default)]
struct Pace {
    change: f64,
    ratio: f64,
    /// The change at the last such leap. There is no other until that one has paid off.
    leapt_at: Option<f64>,
}

impl Pace {
    /// If it is time to leap, how many times the latest `change` those to come add up to.
    fn sweeps_to_come(&mut self, change: f64) -> Option<f64> {
        let ratio = change / self.change;
        let is_steady = (ratio - self.ratio).abs() < 1e-3 * (1.0 - ratio);
        (self.change, self.ratio) = (change, ratio);
        let is_due = is_steady && self.leapt_at.is_none_or(|then| change < then / 2.0);
        is_due.then(|| {
            self.leapt_at = Some(change);
            ratio / (1.0 - ratio)
        })
    }
}
