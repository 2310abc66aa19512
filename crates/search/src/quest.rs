//! The series of yes-or-no questions that pins down one position's value.
//!
//! Two kinds of question take turns, each on a budget that grows. *Deepening* asks for the quickest win,
//! for either player, that is not ruled out yet: it is cheap, and finds a short win however large the
//! board. *Deciding* asks from the other end, beginning with who wins at all. A question that runs out
//! of budget leaves its finished parts in the table, so asking again loses little.

use loshu_rules::{Cell, Game, Goal, Placement, Position};

use crate::engine::{Engine, Meter};
use crate::score::{Bounds, INFINITE, Scale, Score};
use crate::{Value, Verdict};

/// A [`Meter`] whose allowance can be set.
pub(crate) trait Budget: Meter {
    fn allow(&mut self, nodes: u64);
}

#[derive(Clone, Copy)]
pub(crate) struct Quest<'a> {
    game: &'a Placement,
    engine: &'a dyn Engine,
    position: Position,
    scale: Scale,
    bounds: Bounds,
    /// The best move found, and the score that it is sure of. `None` if no move is wanted.
    witness: Option<(Cell, Score)>,
}

impl<'a> Quest<'a> {
    pub fn new(game: &'a Placement, engine: &'a dyn Engine, position: Position, wants_move: bool) -> Self {
        let (scale, ply) = (Scale::of(game), position.ply() as u32);
        let mut quest = Self { game, engine, position, scale, bounds: Bounds::UNKNOWN, witness: None };
        if let Some(score) = quest.ending(&position) {
            quest.bounds = Bounds::exactly(score);
            return quest;
        }
        quest.learn(if quest.is_restricted() {
            Bounds { at_least: -scale.win(ply + 1), at_most: scale.win(ply + 1) }
        } else {
            engine.known(&position)
        });
        if wants_move || quest.is_restricted() {
            quest.witness = game.moves(&position).first().map(|&cell| (cell, -INFINITE));
        }
        quest
    }

    pub fn value(&self) -> Value {
        let ending = |score: Score| {
            let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][(score.signum() + 1) as usize];
            (verdict, Some((self.scale.end(score) as usize).saturating_sub(self.position.ply())))
        };
        Value::between(ending(self.bounds.at_least), ending(self.bounds.at_most))
    }

    /// The best move so far, unless nothing shows that it keeps the worst result that is still possible.
    pub fn best_move(&self, exact: bool) -> Option<Cell> {
        self.witness.filter(|_| self.unwitnessed(exact).is_none()).map(|(cell, _)| cell)
    }

    pub fn is_done(&self, exact: bool) -> bool {
        self.is_settled(exact) && self.unwitnessed(exact).is_none()
    }

    /// Asks questions of both kinds, until done or about `nodes` positions have been visited.
    pub fn advance(&mut self, exact: bool, nodes: u64, budget: &mut impl Budget) {
        budget.allow(deepening_share(nodes, exact));
        while !self.is_settled(exact)
            && self.deepening_question().and_then(|beta| self.ask(beta, budget)).is_some()
        {}
        budget.allow(nodes);
        while let Some(beta) =
            if self.is_settled(exact) { self.unwitnessed(exact) } else { Some(self.deciding_question()) }
        {
            if self.ask(beta, budget).is_none() {
                return;
            }
        }
    }

    /// Looks for the plies of a result that is known. It keeps them only with a move that achieves them.
    pub fn refine(&mut self, nodes: u64, budget: &mut impl Budget) {
        let mut attempt = *self;
        attempt.advance(true, nodes, budget);
        if attempt.is_done(false) {
            *self = attempt;
        }
    }

    fn is_settled(&self, exact: bool) -> bool {
        if exact { self.bounds.is_exact() } else { self.value().verdict().is_some() }
    }

    /// The score that the best move so far has yet to be shown to reach.
    fn unwitnessed(&self, exact: bool) -> Option<Score> {
        let Bounds { at_least, .. } = self.bounds;
        // Any move keeps a loss, but one that lasts as long as is known to be possible is more use.
        let needed = if exact || self.bounds.is_exact() || at_least < 0 { at_least } else { at_least.min(1) };
        self.witness.filter(|&(_, score)| score < needed).map(|_| needed)
    }

    fn deepening_question(&self) -> Option<Score> {
        let Bounds { at_least, at_most } = self.bounds;
        let beta = if at_most >= -at_least { at_most } else { at_least + 1 };
        (beta != self.deciding_question()).then_some(beta)
    }

    fn deciding_question(&self) -> Score {
        let Bounds { at_least, at_most } = self.bounds;
        1.clamp(at_least + 1, at_most)
    }

    /// The models know nothing of a rule for the first move, so that position is searched here alone.
    fn is_restricted(&self) -> bool {
        self.position.ply() == 0 && self.game.first_moves().is_some()
    }

    /// The score of a finished position, for the player who would be next.
    fn ending(&self, position: &Position) -> Option<Score> {
        self.game
            .outcome(position)
            .map(|outcome| self.scale.ending(outcome, position.ply(), self.game.to_move(position)))
    }

    /// Whether the game can end with this score. A line is completed by its owner, on every second ply.
    fn is_possible(&self, score: Score) -> bool {
        let ply = self.position.ply() as u32;
        let ends_on_my_move = self.scale.end(score).wrapping_sub(ply) % 2 == 1;
        score == self.scale.tie(ply)
            || match self.game.goal() {
                Goal::MakeLine => score != 0 && ends_on_my_move == (score > 0),
                Goal::AvoidLine => score != 0 && ends_on_my_move == (score < 0),
                Goal::MostLines | Goal::FewestLines => score.abs() == 1,
            }
    }

    fn learn(&mut self, more: Bounds) {
        let Bounds { at_least, at_most } = self.bounds.and(more);
        let mut possible = (at_least..=at_most).filter(|&score| self.is_possible(score));
        let at_least = possible.next().expect("the true score is within the bounds");
        self.bounds = Bounds { at_least, at_most: possible.next_back().unwrap_or(at_least) };
    }

    /// Finds out whether the score is at least `beta`, unless the meter runs out.
    fn ask(&mut self, beta: Score, meter: &mut dyn Meter) -> Option<()> {
        let score = match self.witness {
            Some(_) => self.try_moves(beta, meter)?,
            None => self.engine.test(&self.position, beta, meter)?,
        };
        self.learn(Bounds::from_answer(score, beta));
        Some(())
    }

    /// The first ply of a search, taken through the plain rules so that it yields a move.
    fn try_moves(&mut self, beta: Score, meter: &mut dyn Meter) -> Option<Score> {
        let candidates =
            if self.is_restricted() { None } else { self.engine.candidates(&self.position, beta) };
        let (moves, mut best) = match candidates {
            Some((moves, rest)) if rest < beta => (moves, rest),
            // Some move is known to be good enough, but not which. Those with the best bounds go first.
            other => {
                let mut moves = self.game.moves(&self.position);
                let listed = other.map(|(moves, _)| moves).unwrap_or_default();
                moves.sort_by_cached_key(|&cell| {
                    let child = self.game.play(&self.position, cell);
                    let at_most = self.ending(&child).unwrap_or_else(|| self.engine.known(&child).at_most);
                    (at_most.max(-beta), listed.iter().position(|&other| other == cell).unwrap_or(usize::MAX))
                });
                (moves, -INFINITE)
            }
        };
        for cell in moves {
            let child = self.game.play(&self.position, cell);
            best = best.max(-self.ending(&child).or_else(|| self.engine.test(&child, 1 - beta, meter))?);
            if best >= beta {
                self.witness = (best..).find(|&score| self.is_possible(score)).map(|score| (cell, score));
                break;
            }
        }
        Some(best)
    }
}

/// How many positions deepening may visit in a round where deciding may visit `nodes`.
fn deepening_share(nodes: u64, exact: bool) -> u64 {
    /// Most short wins take fewer than this, and are worth a head start where the plies are wanted.
    const HEAD_START: u64 = 1000;
    if exact { nodes.saturating_mul(4).min(HEAD_START) + nodes / 16 } else { nodes / 8 }
}
