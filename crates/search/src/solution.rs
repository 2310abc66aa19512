//! What a solver is asked for, and what it gives.

use loshu_rules::Cell;

use crate::Value;

/// How much of a value is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Win, draw or loss. The plies are known only if they came along the way.
    Result,
    /// The result, and the plies if a few milliseconds more will find them.
    PliesIfCheap,
    /// The result and the plies.
    Exact,
}

impl Precision {
    /// Whether `value` has all that must be found.
    pub fn is_met_by(self, value: Value) -> bool {
        if self == Self::Exact { value.is_exact() } else { value.verdict().is_some() }
    }
}

/// A position's value, and a move that keeps it.
#[derive(Clone, Copy, Debug)]
pub struct Solution<M = Cell> {
    /// What is known.
    pub value: Value,
    /// A move that is sure of the worst result that `value` allows, and of its plies if they are known.
    pub best: Option<M>,
    /// Whether all that was asked for was found. If not, a limit stopped the search.
    pub complete: bool,
    /// How many positions were visited.
    pub nodes: u64,
}

impl<M> Solution<M> {
    /// The same, with the move in another form.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Solution<N> {
        Solution {
            value: self.value,
            best: self.best.map(convert),
            complete: self.complete,
            nodes: self.nodes,
        }
    }
}

/// A position's value, and that of each move.
#[derive(Clone, Debug)]
pub struct Analysis<M = Cell> {
    /// The position as a whole.
    pub solution: Solution<M>,
    /// Each legal move, in the game's order, and its worth to the player who makes it, counting its ply.
    pub moves: Vec<(M, Value)>,
}

impl<M: Copy> Analysis<M> {
    /// The analysis of a position that has these moves, of which there must be one.
    pub fn of_moves(moves: Vec<(M, Value)>, precision: Precision, nodes: u64) -> Self {
        let value = moves.iter().map(|&(_, worth)| worth).reduce(Value::or).expect("the position has moves");
        let best = moves.iter().rev().max_by_key(|(_, worth)| worth.merit()).map(|&(choice, _)| choice);
        let complete = moves.iter().all(|&(_, worth)| precision.is_met_by(worth));
        Self { solution: Solution { value, best, complete, nodes }, moves }
    }

    /// The same, with the moves in another form.
    pub fn map<N>(self, convert: impl Fn(M) -> N) -> Analysis<N> {
        let moves = self.moves.into_iter().map(|(choice, worth)| (convert(choice), worth)).collect();
        Analysis { solution: self.solution.map(convert), moves }
    }
}
