//! Which moves of a node have been refuted, and by what.

use loshu_bits::Bits;
use loshu_rules::Cell;
use smallvec::SmallVec;

use super::facts::{Answer, Facts};
use super::moves::Child;
use super::node::{Companions, Node};
use super::table::{Costs, Plan, State};

/// The work on one node. Frames are reused, for their memory.
pub struct Frame<'a, B> {
    pub node: Node<'a, B>,
    pub companions: Companions<B>,
    pub children: Vec<Child>,
    pub answers: Vec<Answer<B>>,
    /// The moves that no answer refutes.
    pub left: B,
    /// The moves that were left after the first glance.
    pub choices: B,
    /// The moves that have been visited.
    pub tried: B,
    /// The network's guess, if it was asked during this visit.
    pub guess: Option<Costs>,
}

impl<'a, B: Bits> Frame<'a, B> {
    pub fn new(node: Node<'a, B>) -> Self {
        Self {
            node,
            companions: Vec::new(),
            children: Vec::new(),
            answers: Vec::new(),
            left: B::EMPTY,
            choices: B::EMPTY,
            tried: B::EMPTY,
            guess: None,
        }
    }

    /// Takes `plan` as an answer to the moves that it refutes. Returns those.
    #[inline(always)]
    pub fn offer(&mut self, plan: &Plan<B>) -> B {
        let moves = self.node.slack(plan.fact.hero, plan.reply(), &plan.fact.pattern).unwrap_or(B::EMPTY);
        if moves.meets(self.left) {
            self.left = self.left & !moves;
            self.answers.push(Answer { plan: plan.clone(), moves });
        }
        moves
    }

    /// The moves for which some other is as good. Only in a pure node is that known.
    #[inline(always)]
    pub fn dominated(&self) -> B {
        if !self.node.is_pure() {
            return B::EMPTY;
        }
        let is_dominated = |&cell: &Cell| self.companions[cell].meets(self.node.open & !B::single(cell));
        let live = self.node.lines[self.node.attacker].iter().fold(B::EMPTY, |cells, line| cells | line.rest);
        B::of(live.ones().filter(is_dominated)) | !live
    }

    /// Takes in the state of a child, which may be that of an image of it. Returns the plan if the move wins.
    #[inline(always)]
    pub fn learn(&mut self, facts: &Facts<B>, index: usize, state: State<B>, folds: bool) -> Option<Plan<B>> {
        let (cell, mover) = (self.children[index].cell, self.node.mover);
        let mut plan = match state {
            State::Settled(plan) => plan,
            State::Open(costs) => {
                self.children[index].costs = costs;
                return None;
            }
        };
        let (hero, played) = (plan.fact.hero, B::single(cell));
        if folds && self.left.meets(played) {
            let fits = |reply: B, pattern: &_| match hero == mover {
                true => self.node.slack(hero, played, pattern).is_some(),
                false => self.node.slack(hero, reply, pattern).is_some_and(|moves| moves.meets(played)),
            };
            if !fits(plan.reply(), &plan.fact.pattern) {
                plan = facts.turned(&plan, !self.node.open | played, fits)?;
            }
        }
        if hero != mover {
            self.offer(&plan);
            return None;
        }
        self.node
            .slack(hero, played, &plan.fact.pattern)
            .map(|_| Plan { cell: Some(cell as u16), fact: plan.fact })
    }

    /// The fact that the mover fails, from as few of the answers as will do.
    #[inline(always)]
    pub fn conclude(&self, facts: &Facts<B>, dominated: B) -> Plan<B> {
        let mut left = self.node.open;
        let mut chosen = SmallVec::<[Answer<B>; 16]>::new();
        while let Some(best) = self
            .answers
            .iter()
            .max_by_key(|answer| (answer.moves & left).len())
            .filter(|best| best.moves.meets(left))
        {
            chosen.push(Answer { plan: best.plan.clone(), moves: best.moves & left });
            left = left & !best.moves;
        }
        for weak in left.ones() {
            let strong = self.companions[weak] & !dominated;
            let answer = chosen
                .iter()
                .find(|answer| answer.moves.meets(strong))
                .expect("each move that is not dominated has an answer");
            chosen.push(facts.swapped(&answer.plan, weak, (answer.moves & strong).first()));
        }
        Plan { cell: None, fact: facts.answers(&chosen[1..], &chosen[0].plan) }
    }
}
