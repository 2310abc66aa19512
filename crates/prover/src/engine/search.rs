//! Depth-first proof-number search, on one thread.
//!
//! Whichever player succeeds, the result is a fact with a relevance zone. So the answer to one move also
//! refutes each other move outside its zone, and only the moves that spoil every answer so far remain.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use loshu_bits::{Bits, Machine};
use loshu_limits::Watch;
use loshu_rules::Cell;
use smallvec::SmallVec;

use super::Shared;
use super::frame::Frame;
use super::keys::is_folded;
use super::moves::{Child, Survey};
use super::node::{Node, Removal};
use super::notes::take_notes;
use super::pairing::PairSearch;
use super::resume::note_milestone;
use super::table::{Costs, Entry, Fact, MAX_COST, Plan, State};
use super::threats::ThreatSearch;

/// The watch is asked once in this many positions.
const POLL_NODES: u64 = 256;
/// A child may pass its limits by this factor. Without it, rounding could bring the search straight back.
const MARGIN: f32 = 1.02;
/// The search stays with a move until it costs this many times the next best: the 1 + ε threshold.
const PATIENCE: f32 = 1.75;
/// An unvisited move that lags by more bits than this is not looked for in the table until its turn comes.
const LOOKED_UP_LAG: f32 = 5.0;
/// How much dearer a move looks for each thread that is working on it.
const CROWDING: f32 = 8.0;
/// How many facts are remembered at each depth.
const RECENT: usize = 48;
/// Lines with a higher potential than this hardly ever have a pairing.
const MAX_PAIRING_POTENTIAL: f32 = 3.0;

pub struct Search<'a, M: Machine> {
    machine: M,
    shared: &'a Shared<M::Bits>,
    watch: &'a Watch<'a>,
    threats: ThreatSearch<'a, M>,
    pairing: PairSearch<M>,
    survey: Survey,
    spare: Vec<Box<Frame<'a, M::Bits>>>,
    /// For each depth, the facts that settled the last few nodes there. They often fit the next one too.
    recent: Vec<Vec<Arc<Fact<M::Bits>>>>,
    /// For each depth on the way here, the moves that are still to be refuted.
    contested: Vec<M::Bits>,
    /// Whether other threads are at work on the same question.
    has_company: bool,
    /// How many positions this thread has visited.
    pub nodes: u64,
    /// The search returns to the root when `nodes` reaches this.
    pause_at: u64,
}

impl<'a, B: Bits, M: Machine<Bits = B>> Search<'a, M> {
    pub fn new(machine: M, shared: &'a Shared<B>, watch: &'a Watch<'a>, has_company: bool) -> Self {
        let board = &shared.facts.board;
        let (threats, pairing) = (ThreatSearch::new(machine, board), PairSearch::new(machine, board.cells));
        let recent = vec![Vec::new(); board.cells + 3];
        Self {
            machine,
            shared,
            watch,
            threats,
            pairing,
            survey: Survey::default(),
            spare: Vec::new(),
            contested: vec![B::EMPTY; board.cells + 3],
            recent,
            has_company,
            nodes: 0,
            pause_at: 0,
        }
    }

    /// Works on `root` for about `nodes` positions.
    pub fn run(&mut self, root: &Node<'a, B>, nodes: u64) -> State<B> {
        self.pause_at = self.nodes.saturating_add(nodes);
        let key = self.survey.keys.of(root);
        let no_limits = Costs { success: f32::INFINITY, failure: f32::INFINITY };
        self.recall(root, key).map_or_else(|| self.visit(root, None, key, no_limits, 0), State::Settled)
    }

    /// Searches the node after `cell` until it is settled, or one of its costs reaches its limit.
    fn visit(
        &mut self,
        parent: &Node<'a, B>,
        cell: Option<Cell>,
        key: u64,
        limits: Costs,
        depth: usize,
    ) -> State<B> {
        self.machine.enter(
            #[inline(always)]
            || {
                let mut frame = self.spare.pop().unwrap_or_else(|| Box::new(Frame::new(parent.clone())));
                frame.node.copy(parent);
                if let Some(cell) = cell {
                    frame.node.play(cell);
                }
                self.nodes += 1;
                if self.nodes.is_multiple_of(POLL_NODES) && self.watch.is_over() {
                    self.pause_at = 0;
                }
                let state = self.reduce_and_search(&mut frame, key, limits, depth);
                frame.answers.clear();
                self.spare.push(frame);
                state
            },
        )
    }

    #[inline(always)]
    fn reduce_and_search(
        &mut self,
        frame: &mut Frame<'a, B>,
        key: u64,
        limits: Costs,
        depth: usize,
    ) -> State<B> {
        let (Shared { facts, table, .. }, started) = (self.shared, self.nodes);
        let (mut removed, mut reduced_key) = (SmallVec::<[Removal; 16]>::new(), key);
        if frame.node.is_pure() {
            frame.node.reduce(&mut frame.companions, &mut removed);
            reduced_key = self.survey.keys.of(&frame.node);
        }
        (frame.left, frame.choices, frame.tried, frame.guess) = (frame.node.open, B::EMPTY, B::EMPTY, None);
        // What a folded key holds may be about an image of this node.
        let is_same = !is_folded(&facts.board, frame.node.open.len());
        let earlier = table.read(reduced_key, |entry| {
            for plan in &entry.answers {
                frame.offer(plan);
            }
            if is_same {
                (frame.choices, frame.tried) = (entry.choices & frame.node.open, entry.tried);
            }
            (entry.work, matches!(entry.state, State::Settled(_)))
        });
        let known =
            earlier.filter(|&(_, is_settled)| is_settled).and_then(|_| self.recall(&frame.node, reduced_key));
        let is_known = known.is_some();
        let state = match known {
            Some(plan) => State::Settled(plan),
            None => self.search(frame, limits, depth),
        };

        let work_before = earlier.map_or(0, |(work, _)| work);
        let work = u32::try_from(self.nodes - started + 1).unwrap_or(u32::MAX).saturating_add(work_before);
        let is_open = matches!(state, State::Open(_));
        if !is_known {
            let answers =
                frame.answers.iter().filter(|_| is_open).map(|answer| answer.plan.clone()).collect();
            let [choices, tried] = if is_open { [frame.choices, frame.tried] } else { [B::EMPTY; 2] };
            self.store(
                reduced_key,
                Entry { state: state.clone(), answers, choices, tried, work },
                work_before,
            );
        }
        take_notes(self.shared, frame, &state, (reduced_key, work), depth == 0);
        let state = match state {
            State::Settled(plan) => State::Settled(facts.unreduced(&frame.node, &removed, plan)),
            open => open,
        };
        if reduced_key != key {
            self.store(key, Entry::brief(state.clone(), work), work_before);
        }
        if let State::Settled(plan) = &state {
            let recent = &mut self.recent[depth];
            if !recent.iter().any(|fact| Arc::ptr_eq(fact, &plan.fact)) {
                recent.insert(0, plan.fact.clone());
                recent.truncate(RECENT);
            }
        }
        state
    }

    fn store(&self, key: u64, entry: Entry<B>, work_before: u32) {
        note_milestone(self.shared, key, &entry, work_before);
        self.shared.table.store(key, entry);
    }

    /// The table's plan for `node`, if it has one that fits.
    #[inline(always)]
    fn recall(&self, node: &Node<B>, key: u64) -> Option<Plan<B>> {
        let State::Settled(plan) = self.shared.table.read(key, |entry| entry.state.clone())? else {
            return None;
        };
        let hero = plan.fact.hero;
        let fits = |reply: B, pattern: &_| {
            (hero == node.mover || reply.is_empty()) && node.slack(hero, reply, pattern).is_some()
        };
        if fits(plan.reply(), &plan.fact.pattern) {
            return Some(plan);
        }
        is_folded(&self.shared.facts.board, node.open.len())
            .then(|| self.shared.facts.turned(&plan, !node.open, fits))?
    }

    #[inline(always)]
    fn search(&mut self, frame: &mut Frame<'a, B>, limits: Costs, depth: usize) -> State<B> {
        let (facts, node) = (&self.shared.facts, &frame.node);
        if let Some(line) = node.winning_cells(node.mover).next() {
            return State::Settled(facts.completion(node.mover, line.index, line.rest.first()));
        } else if !node.has_lines(node.attacker) {
            return State::Settled(Plan {
                cell: None,
                fact: facts.pairs(node.attacker.opponent(), Vec::new(), None),
            });
        } else if frame.choices.is_empty()
            && let Some(plan) = self.glance(frame, depth)
        {
            return State::Settled(plan);
        }
        // The defender's answers carry over to dominated moves. The attacker's do not, so those come last,
        // as do the cells that only sleepers pass through.
        let dominated = frame.dominated();
        let mut cells = frame.left & !dominated & frame.node.busy_cells();
        loop {
            if let Some(state) = self.search_moves(frame, cells, limits, depth) {
                return state;
            }
            cells = frame.left;
            if cells.is_empty() || frame.node.mover == frame.node.attacker && frame.node.is_pure() {
                return State::Settled(frame.conclude(&self.shared.facts, dominated));
            }
        }
    }

    /// Tries what needs no search. It may also find answers to many of the moves.
    #[inline(always)]
    fn glance(&mut self, frame: &mut Frame<'a, B>, depth: usize) -> Option<Plan<B>> {
        let (facts, node) = (&self.shared.facts, &frame.node);
        let (mover, other, defender) = (node.mover, node.mover.opponent(), node.attacker.opponent());
        for fact in &self.recent[depth] {
            if fact.hero == other && node.slack(other, B::EMPTY, &fact.pattern).is_some() {
                return Some(Plan { cell: None, fact: fact.clone() });
            } else if fact.hero == mover
                && let Some(cell) = node.completions(mover, &fact.pattern).ones().next()
            {
                return Some(Plan { cell: Some(cell as u16), fact: fact.clone() });
            }
        }
        if let Some(sequence) = self.threats.find(node, mover) {
            return Some(facts.threats(mover, sequence));
        }
        if other == defender {
            let potential = node.potential();
            // The fewer of the attacker's other moves a pairing needs, the more of them it refutes.
            let pairs = if potential < MAX_PAIRING_POTENTIAL {
                self.pairing.find(&node.lines[mover], self.contested[depth.saturating_sub(2)])
            } else {
                None
            };
            let fact = pairs.map(|pairs| facts.pairs(other, pairs, None));
            if let Some(fact) =
                fact.or_else(|| (potential < 0.5).then(|| facts.potential(other, &node.lines[mover]))?)
            {
                return Some(Plan { cell: None, fact });
            }
        }

        // What the opponent would do if the mover passed refutes each move that does not spoil it.
        let mut plans: SmallVec<[Plan<B>; 4]> = node
            .winning_cells(other)
            .map(|line| facts.completion(other, line.index, line.rest.first()))
            .collect();
        if plans.is_empty() {
            plans.extend(self.threats.find(node, other).map(|sequence| facts.threats(other, sequence)));
        }
        for plan in &plans {
            frame.offer(plan);
        }
        for fact in self.recent[depth + 1].iter().filter(|fact| fact.hero == other) {
            for cell in frame.node.completions(other, &fact.pattern).ones().take(2) {
                frame.offer(&Plan { cell: Some(cell as u16), fact: fact.clone() });
            }
        }
        None
    }

    /// Searches the moves on `cells`. Returns nothing once all of them are refuted.
    #[inline(always)]
    fn search_moves(
        &mut self,
        frame: &mut Frame<'a, B>,
        cells: B,
        limits: Costs,
        depth: usize,
    ) -> Option<State<B>> {
        if cells.is_empty() {
            return None;
        }
        let Shared { facts, table, busy, .. } = self.shared;
        frame.choices = frame.choices | cells;
        frame.guess =
            Some(self.survey.children(self.shared, &frame.node, [frame.choices, cells], &mut frame.children));
        let folds = is_folded(&facts.board, frame.node.open.len() - 1);
        if folds {
            frame.children.sort_unstable_by_key(|child| (child.key, child.cell));
        }
        let may_be_turned = is_folded(&facts.board, frame.node.open.len());
        for index in 0..frame.children.len() {
            let Child { cell, key, lag, .. } = frame.children[index];
            if lag > LOOKED_UP_LAG && !frame.tried.contains(cell) && !may_be_turned {
                continue;
            }
            let state = table.read(key, |entry| entry.state.clone());
            if let Some(plan) = state.and_then(|state| frame.learn(facts, index, state, folds)) {
                return Some(State::Settled(plan));
            }
        }
        let started = self.nodes;
        let busy_at = |key: u64| &busy[(key >> 24) as usize % busy.len()];
        loop {
            let left = frame.left;
            frame.children.retain(|child| left.contains(child.cell));
            let (mut costs, mut best, mut lowest, mut second) =
                (Costs { success: MAX_COST, failure: 0.0 }, None, f32::INFINITY, f32::INFINITY);
            for (index, child) in frame.children.iter().enumerate() {
                if folds && index > 0 && frame.children[index - 1].key == child.key {
                    continue;
                }
                costs = Costs {
                    success: costs.success.min(child.toll * child.costs.failure),
                    failure: (costs.failure + child.costs.success).min(MAX_COST),
                };
                // A move that another thread is working on looks dearer.
                let crowd = if self.has_company { busy_at(child.key).load(Relaxed) } else { 0 };
                let price = child.toll * child.costs.failure * (1.0 + CROWDING * f32::from(crowd));
                if price < lowest && child.toll * child.costs.failure < limits.success {
                    (best, second, lowest) = (Some(index), lowest.min(second), price);
                } else {
                    second = second.min(price);
                }
            }
            if frame.children.is_empty() {
                return None;
            }
            let may_go_on =
                costs.failure < limits.failure && (self.nodes < self.pause_at || self.nodes == started);
            let Some(index) = best.filter(|_| may_go_on) else { return Some(State::Open(costs)) };

            let child = frame.children[index];
            frame.tried = frame.tried | B::single(child.cell);
            self.contested[depth] = frame.left;
            let child_limits = Costs {
                success: (limits.failure - costs.failure + child.costs.success).max(child.costs.success)
                    * MARGIN,
                failure: (limits.success.min(second * PATIENCE) / child.toll).max(child.costs.failure)
                    * MARGIN,
            };
            self.has_company.then(|| busy_at(child.key).fetch_add(1, Relaxed));
            let state = self.visit(&frame.node, Some(child.cell), child.key, child_limits, depth + 1);
            self.has_company.then(|| busy_at(child.key).fetch_sub(1, Relaxed));
            for alike in (index..frame.children.len()).filter(|&alike| alike == index || folds) {
                if frame.children[alike].key == child.key
                    && let Some(plan) = frame.learn(facts, alike, state.clone(), folds)
                {
                    return Some(State::Settled(plan));
                }
            }
            debug_assert!(
                matches!(state, State::Open(_)) || !frame.left.contains(child.cell),
                "a child's plan fits"
            );
        }
    }
}
