//! What the planes of values say.
//!
//! A plane answers one *claim* about each position: that a player can force a win by some ply. It holds a
//! one where the answer suits the player who moved last. The mover then wants any child with a one, so a
//! plane is the complement of the OR of its children.

use loshu_rules::Player;
use loshu_search::{Value, Verdict};

use super::rules::Rules;

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub winner: Player,
    pub deadline: usize,
}

/// The claims of a table. The first two are that X wins and that O wins; then the deadlines fall.
pub(super) struct Claims {
    all: Vec<Claim>,
    exact: bool,
}

impl Claims {
    pub fn new(rules: &Rules, exact: bool) -> Self {
        let early = (1..rules.max_plies).rev().filter(|_| exact && rules.goal.is_sudden());
        let early =
            early.map(|deadline| Claim { winner: rules.winner(rules.last_mover(deadline)), deadline });
        let results = Player::BOTH.map(|winner| Claim { winner, deadline: rules.max_plies });
        Self { all: results.into_iter().chain(early).collect(), exact: exact || !rules.goal.is_sudden() }
    }

    /// Those that have a plane at `ply`.
    pub fn at(&self, ply: usize) -> &[Claim] {
        &self.all[..self.all.partition_point(|claim| claim.deadline >= ply)]
    }

    /// Those that can hold for an unfinished position of `ply`.
    pub fn open_at(&self, ply: usize) -> &[Claim] {
        self.at(ply + 1)
    }

    /// The value of an unfinished position, given whether the claim with each number holds.
    pub fn value(&self, rules: &Rules, ply: usize, holds: impl Fn(usize) -> bool) -> Value {
        let Some(winner) = (0..2).find(|&plane| holds(plane)).map(|plane| self.all[plane].winner) else {
            return Value::exact(Verdict::Draw, 0);
        };
        let verdict = if winner == rules.to_move(ply) { Verdict::Win } else { Verdict::Loss };
        let claims = self.open_at(ply).iter().enumerate().filter(|(_, claim)| claim.winner == winner);
        let soonest = claims.take_while(|&(plane, _)| self.exact && holds(plane)).last();
        soonest.map_or(Value::result(verdict), |(_, claim)| Value::exact(verdict, claim.deadline - ply))
    }
}

impl Claim {
    /// Whether a plane of `ply` has a one where the claim fails.
    pub fn is_inverted(self, rules: &Rules, ply: usize) -> bool {
        self.winner == rules.to_move(ply)
    }
}
