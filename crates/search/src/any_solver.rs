//! One solver for every kind of game.

use loshu_rules::{AnyGame, AnyPosition, Move};

use crate::pieces::PieceSolver;
use crate::{Analysis, Precision, Resources, Solution, Solver, Watch};

/// Solves positions of any one game. It keeps what it learns, and threads may share it.
pub struct AnySolver<'a>(Kind<'a>);

enum Kind<'a> {
    Placement(Solver<'a>),
    Pieces(PieceSolver<'a>),
}

impl<'a> AnySolver<'a> {
    /// A solver that knows nothing yet.
    pub fn new(game: &'a AnyGame, resources: &Resources) -> Self {
        Self(match game {
            AnyGame::Placement(game) => Kind::Placement(Solver::new(game, resources)),
            AnyGame::Pieces(game) => Kind::Pieces(PieceSolver::new(game, resources)),
        })
    }

    /// Who wins from `position`, which must be one of this solver's game.
    pub fn solve(&self, position: &AnyPosition, precision: Precision, watch: &Watch) -> Solution<Move> {
        match &self.0 {
            Kind::Placement(solver) => {
                solver.solve(position.as_placement(), precision, watch).map(Move::Place)
            }
            Kind::Pieces(solver) => solver.solve(position.as_pieces(), precision, watch),
        }
    }

    /// What each move from `position` is worth.
    pub fn analyze(&self, position: &AnyPosition, precision: Precision, watch: &Watch) -> Analysis<Move> {
        match &self.0 {
            Kind::Placement(solver) => {
                solver.analyze(position.as_placement(), precision, watch).map(Move::Place)
            }
            Kind::Pieces(solver) => solver.analyze(position.as_pieces(), precision, watch),
        }
    }

    /// The Sprague-Grundy value, where the position is a sum of impartial games under normal play.
    pub fn nimber(&self, position: &AnyPosition) -> Option<usize> {
        if let Kind::Pieces(solver) = &self.0 { solver.nimber(position.as_pieces()) } else { None }
    }
}
