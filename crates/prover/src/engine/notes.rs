//! Turns what a search has found into lessons for the networks.

use std::sync::Mutex;

use loshu_bits::Bits;
use rustc_hash::FxHashMap;

use super::Shared;
use super::frame::Frame;
use super::moves::{Child, Survey, power_of_two};
use super::table::{Costs, MAX_COST, State};
use crate::instinct::Lesson;

/// A position that is guessed to take this much work is always noted. Easier ones are far more common, and
/// only some of them are.
const ALWAYS_NOTED: f32 = 32.0;

/// On a board with sleepers no defence is ever proved but a quick win, so nothing would correct a hopeful guess.
/// The cost of one is taught as this power of what the search found.
const HOPELESS: f32 = 1.3;

/// A move's weight is taught to fall with this power of what it costs to succeed with it.
const THRIFT: f32 = 1.5;

/// The lessons so far.
#[derive(Default)]
pub struct Notes {
    /// By key, the latest lesson of each position that is noted.
    pub lessons: FxHashMap<u64, Lesson>,
    /// The latest lesson of the root.
    pub root: Option<Lesson>,
}

/// If the search takes notes, adds the lesson of a node that has reached `state`, given its key and its work.
pub fn take_notes<B: Bits>(
    shared: &Shared<B>,
    frame: &Frame<B>,
    state: &State<B>,
    (key, work): (u64, u32),
    is_root: bool,
) {
    let (Some(Ok(mut notes)), Some(guess)) = (shared.notes.as_ref().map(Mutex::lock), frame.guess) else {
        return;
    };
    if is_root {
        notes.root = Some(lesson(shared, frame, state, work));
    }
    // A node that was only guessed at would teach the guess.
    if (work > 1 || matches!(state, State::Settled(_))) && is_noted(key, guess) {
        notes.lessons.insert(key, lesson(shared, frame, state, work));
    }
}

/// Whether the position with this key and first guess is noted. That must not depend on how its search went,
/// or the lessons would be a biased sample.
fn is_noted(key: u64, guess: Costs) -> bool {
    let luck = f32::from(key as u16) / f32::from(u16::MAX);
    luck * luck * ALWAYS_NOTED < guess.success.min(guess.failure)
}

/// What is known of one move.
struct Finding {
    /// The weight that the network gave it.
    weight: f32,
    /// The positions visited for it.
    spent: f32,
    /// The work that remains to succeed with it, and to refute it. There is none if nothing has been found out.
    to_do: Option<[f32; 2]>,
}

/// The lesson of a node that has reached `state` after `work` positions.
///
/// Moves are compared only with others of which something was found out. Compared with mere guesses, which are
/// hopeful, they would all look bad.
fn lesson<B: Bits>(shared: &Shared<B>, frame: &Frame<B>, state: &State<B>, work: u32) -> Lesson {
    let (mut survey, mut children, mover) = (Survey::default(), Vec::new(), frame.node.mover);
    survey.children(shared, &frame.node, [frame.choices; 2], &mut children);
    survey.draw(&frame.node, frame.choices);
    let finding = |child: &Child| {
        let known = shared.table.read(child.key, |entry| (entry.work as f32, entry.state.clone()));
        let to_do = match &known {
            Some((_, State::Settled(plan))) if plan.fact.hero == mover => Some([0.0, 0.0]),
            _ if !frame.left.contains(child.cell) => Some([f32::INFINITY, 0.0]),
            Some((_, State::Open(costs))) => Some([costs.failure, costs.success]),
            _ => None,
        };
        Finding { weight: power_of_two(-child.lag), spent: known.map_or(0.0, |(work, _)| work), to_do }
    };
    let findings: Vec<Finding> = children.iter().map(finding).collect();
    let found = || findings.iter().filter_map(|finding| Some((finding, finding.to_do?)));
    let all_weight: f32 = findings.iter().map(|finding| finding.weight).sum();
    let found_weight: f32 = found().map(|(finding, _)| finding.weight).sum();

    let bits = match state {
        State::Settled(plan) if plan.fact.hero == mover => [Some(work as f32), None],
        State::Settled(_) => [None, Some(work as f32)],
        State::Open(costs) => {
            let cheapest =
                found().map(|(_, [success, _])| success).filter(|cost| cost.is_finite()).reduce(f32::min);
            let refuting: f32 = found().map(|(finding, [_, failure])| finding.spent + failure).sum();
            // The other moves are likely to be as far from their guesses as these.
            let (plain, share) = (work as f32 + costs.failure, found_weight / all_weight);
            let failure = plain.powf(1.0 - share) * (refuting / share.max(1e-6)).clamp(1.0, 1e30).powf(share);
            let mut totals = [work as f32 + cheapest.unwrap_or(costs.success), failure];
            if frame.node.has_sleepers() {
                let defence = &mut totals[usize::from(mover == frame.node.attacker)];
                *defence = defence.powf(HOPELESS).min(MAX_COST);
            }
            totals.map(Some)
        }
    };
    let succeeds = bits[0].is_some_and(|success| bits[1].is_none_or(|failure| success < failure));
    let merit = |(finding, [success, failure]): (&Finding, [f32; 2])| match succeeds {
        true => (finding.spent + success).max(1.0).powf(-THRIFT),
        false => finding.spent + failure,
    };
    let found_merit = found().map(merit).sum::<f32>().max(f32::MIN_POSITIVE);
    let weight = |finding: &Finding| {
        finding.to_do.map_or(finding.weight, |to_do| merit((finding, to_do)) / found_merit * found_weight)
    };
    let mut weights: Vec<f32> = findings.iter().map(|finding| weight(finding).clamp(1e-30, 1e30)).collect();
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    Lesson { sketch: survey.sketch, bits: bits.map(|work| work.map(f32::log2)), weights }
}
