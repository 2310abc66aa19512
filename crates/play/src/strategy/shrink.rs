//! Picks a way from each point so that few entries are needed. The least number is hard to find, so this is
//! a greedy start and then simulated annealing, several times over.

use fastrand::Rng;
use loshu_rules::{AnyPosition, Error, Move};

use super::StrategyOptions;
use super::candidates::{Candidates, Way};
use super::sieve::sieve;

/// Nobody can use a longer table.
const MAX_ENTRIES: usize = 20_000;
/// The work in one unit of effort.
const EFFORT_WORK: u64 = 150_000_000;
/// How many changes a round tries for each point in use.
const TRIALS_PER_POINT: usize = 60;
/// The search ends after this many rounds in a row, for each unit of effort, that find nothing smaller.
const IDLE_ROUNDS: u32 = 40;
/// At the start of a round, a change that costs one entry is kept with chance `exp(-1 / HEAT)`.
const HEAT: f64 = 0.4;
/// A change is given up once it touches this many points.
const MAX_CHANGE: usize = 2000;
/// What the greedy choice guesses, in entries: for a ply of delay, for a position that the rules can answer,
/// and for a way that it should avoid.
const DELAY_COST: f64 = 50.0;
const RULE_COST: f64 = 0.4;
const BANNED_COST: f64 = 1e9;

pub(super) fn too_large() -> Error {
    Error::declined("a strategy for this game is too large to write down")
        .help("start from a later position, or have `loshu prove` write one for a machine")
}

/// The entries of the smallest strategy found, the earliest first.
pub(super) fn smallest(
    candidates: &mut Candidates,
    options: &StrategyOptions,
) -> Result<Vec<(AnyPosition, Move)>, Error> {
    if candidates.points.is_empty() {
        return Ok(Vec::new());
    }
    let mut plan = Plan {
        candidates,
        rng: Rng::with_seed(options.seed),
        states: Vec::new(),
        journal: Vec::new(),
        entries: 0,
    };
    plan.restart()?;
    let (mut best, mut idle) = (plan.table(), 0);
    let budget = plan.candidates.work + EFFORT_WORK * u64::from(options.effort);
    while !best.is_empty()
        && plan.candidates.work < budget
        && idle < IDLE_ROUNDS.saturating_mul(options.effort)
    {
        plan.candidates
            .arena
            .watch
            .report(&format_args!("the smallest table so far has {} entries", best.len()));
        let annealed = plan.anneal(budget);
        let table = plan.table();
        idle += 1;
        if table.len() < best.len() {
            (best, idle) = (table, 0);
        }
        // A limit ends the search, and leaves the best so far.
        if annealed
            .and_then(
                |()| if plan.candidates.work < budget && idle % 2 == 1 { plan.restart() } else { Ok(()) },
            )
            .is_err()
        {
            break;
        }
    }
    Ok(best)
}

/// Tells the points to stay away from.
type Ban<'a> = &'a dyn Fn(usize) -> bool;

#[derive(Clone, Copy, Default)]
struct State {
    /// How many chosen ways lead here. The point is in use if any does.
    uses: u32,
    way: usize,
}

/// A way from each point in use.
struct Plan<'a, 'c> {
    candidates: &'c mut Candidates<'a>,
    rng: Rng,
    states: Vec<State>,
    /// The states that the current change has overwritten.
    journal: Vec<(usize, State)>,
    /// How many points in use take an entry. A cycle that was cut off still counts until the next restart.
    entries: usize,
}

impl Plan<'_, '_> {
    fn restart(&mut self) -> Result<(), Error> {
        let dropped = if self.candidates.arena.game().loops() {
            sieve(self.candidates, &mut self.rng)?
        } else {
            Vec::new()
        };
        (self.states, self.entries) = (vec![State::default(); self.candidates.points.len()], 0);
        self.take_up(vec![0], &|point| dropped.get(point) == Some(&true), usize::MAX)?
            .then_some(())
            .ok_or_else(too_large)
    }

    fn state_mut(&mut self, point: usize) -> &mut State {
        self.journal.push((point, self.states[point]));
        &mut self.states[point]
    }

    fn chosen(&self, point: usize) -> &Way {
        &self.candidates.points[point].ways[self.states[point].way]
    }

    fn expand(&mut self, point: usize) -> Result<(), Error> {
        self.candidates.expand(point)?;
        self.states.resize(self.candidates.points.len(), State::default());
        Ok(())
    }

    /// The way that seems to add least, of those that avoid the `banned` points if any does.
    fn cheapest_way(&mut self, point: usize, banned: Ban) -> Result<usize, Error> {
        self.expand(point)?;
        let (count, mut best) = (self.candidates.points[point].ways.len(), (f64::INFINITY, 0));
        let mut order: Vec<usize> = (0..count).filter(|_| count > 1).collect();
        // A way into what is already in use is cheap, and spares a look at most of the others.
        order.sort_by_key(|&index| {
            self.candidates.points[point].ways[index].next.iter().any(|&next| self.states[next].uses == 0)
        });
        for index in order {
            let way = &self.candidates.points[point].ways[index];
            let is_banned = way.next.iter().any(|&next| banned(next));
            let mut cost = f64::from(way.entry.is_some()) + DELAY_COST * way.delay as f64 + self.rng.f64();
            cost += if is_banned { BANNED_COST } else { 0.0 };
            for nth in 0..way.next.len() {
                let next = self.candidates.points[point].ways[index].next[nth];
                if self.states[next].uses == 0 && cost < best.0 {
                    self.expand(next)?;
                    let replies = &self.candidates.points[next].ways[0].next;
                    let guess = |&reply: &usize| match self.candidates.points[reply].ways.first() {
                        _ if self.states[reply].uses > 0 => 0.0,
                        Some(way) if way.entry.is_none() => RULE_COST,
                        _ => 1.0,
                    };
                    cost += replies.iter().map(guess).sum::<f64>();
                    self.candidates.work += 2 * replies.len() as u64;
                }
            }
            self.candidates.work += 10;
            best = if cost < best.0 { (cost, index) } else { best };
        }
        Ok(best.1)
    }

    /// Adds a use to each of `pending`, and chooses ways for the points that come into use. Says whether that
    /// was done before the journal reached `limit`.
    fn take_up(&mut self, mut pending: Vec<usize>, banned: Ban, limit: usize) -> Result<bool, Error> {
        while let Some(point) = pending.pop() {
            if self.journal.len() > limit || self.entries > MAX_ENTRIES {
                return Ok(false);
            }
            self.state_mut(point).uses += 1;
            if self.states[point].uses == 1 {
                self.states[point].way = self.cheapest_way(point, banned)?;
                self.entries += usize::from(self.chosen(point).entry.is_some());
                pending.extend(&self.chosen(point).next);
            }
        }
        Ok(true)
    }

    fn let_go(&mut self, mut pending: Vec<usize>) {
        while let Some(point) = pending.pop() {
            self.state_mut(point).uses -= 1;
            if self.states[point].uses == 0 {
                self.entries -= usize::from(self.chosen(point).entry.is_some());
                pending.extend(&self.chosen(point).next);
            }
        }
    }

    /// Changes the way from a point in use. Says whether the change was small enough to finish.
    fn switch(&mut self, point: usize, way: usize, banned: Ban) -> Result<bool, Error> {
        let old = self.chosen(point).next.clone();
        self.entries -= usize::from(self.chosen(point).entry.is_some());
        self.state_mut(point).way = way;
        self.entries += usize::from(self.chosen(point).entry.is_some());
        // The new way goes first, so that what both need keeps its choices.
        let is_done = self.take_up(self.chosen(point).next.clone(), banned, MAX_CHANGE)?;
        if is_done {
            self.let_go(old);
        }
        Ok(is_done)
    }

    /// On the strategy's turn, tries another way. On the opponent's, tries to do without the point.
    fn change(&mut self, point: usize) -> Result<bool, Error> {
        if self.candidates.points[point].is_own_turn {
            let way = self.rng.usize(..self.candidates.points[point].ways.len());
            return Ok(way != self.states[point].way && self.switch(point, way, &|_| false)?);
        }
        let banned = &|other| other == point;
        for parent in self.candidates.points[point].parents.clone() {
            if self.states[parent].uses > 0 && self.chosen(parent).next.contains(&point) {
                let way = self.cheapest_way(parent, banned)?;
                if !self.switch(parent, way, banned)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// One round, which cools as its trials or the `budget` of work run out. The plan is whole even on error.
    fn anneal(&mut self, budget: u64) -> Result<(), Error> {
        let (mut points, began) = (self.in_use(), self.candidates.work);
        let trials = TRIALS_PER_POINT * points.len();
        for trial in 0..trials {
            let progress = (trial as f64 / trials as f64)
                .max((self.candidates.work - began) as f64 / (budget - began) as f64);
            if progress >= 1.0 {
                break;
            }
            if points.is_empty() {
                self.candidates.arena.check()?;
                points = self.in_use();
            }
            let point = points.swap_remove(self.rng.usize(..points.len()));
            let (before, heat) = (self.entries, HEAT * (1.0 - 1.25 * progress).max(0.0));
            self.journal.clear();
            let changed = if self.states[point].uses > 0 { self.change(point) } else { Ok(false) };
            self.candidates.work += 20 + 5 * self.journal.len() as u64;
            if changed != Ok(true) || self.entries as f64 > before as f64 - heat * (1.0 - self.rng.f64()).ln()
            {
                self.journal.drain(..).rev().for_each(|(point, state)| self.states[point] = state);
                self.entries = before;
            }
            changed?;
        }
        Ok(())
    }

    /// The points that can be reached, the nearest first.
    fn in_use(&self) -> Vec<usize> {
        let (mut points, mut is_seen, mut next) = (vec![0], vec![false; self.states.len()], 0);
        is_seen[0] = true;
        while let Some(&point) = points.get(next) {
            points.extend(
                self.chosen(point)
                    .next
                    .iter()
                    .filter(|&&child| !std::mem::replace(&mut is_seen[child], true)),
            );
            next += 1;
        }
        points
    }

    fn table(&self) -> Vec<(AnyPosition, Move)> {
        let entry =
            |point: usize| Some((self.candidates.points[point].position.clone(), self.chosen(point).entry?));
        self.in_use().into_iter().filter_map(entry).collect()
    }
}
