//! Depth-first search with a null window, for piece games that cannot loop.

use loshu_rules::{MAX_CELLS, PiecePosition};

use super::Inquiry;
use crate::value::{Rank, earlier};
use crate::{Precision, Value};

/// How many cells are looked at, summed over moves and positions, for plies that nobody insisted on.
const CHEAP_WORK: u64 = 1 << 19;

impl Inquiry<'_> {
    pub(super) fn descend(
        &mut self,
        position: &PiecePosition,
        mut value: Value,
        precision: Precision,
    ) -> Value {
        let cells = self.solver.game.cell_names().len();
        // Only a strip is longer. Its plies are far out of reach, and its games too long for the stack.
        if cells > MAX_CELLS && value.verdict().is_some() || self.limit == 0 {
            return value;
        }
        let key = self.solver.key(position.clone());
        // A short win is found first, however large the board.
        self.limit = self.nodes + 1 + CHEAP_WORK / (cells * cells) as u64;
        self.narrow(&key, &mut value, Value::is_exact, deepening);
        if self.limit > 0 && cells <= MAX_CELLS {
            self.limit = u64::MAX;
            self.narrow(
                &key,
                &mut value,
                |value| value.verdict().is_some(),
                |value| 1.clamp(value.at_least + 1, value.at_most),
            );
            self.narrow(&key, &mut value, |value| precision.is_met_by(*value), deepening);
        }
        value
    }

    fn narrow(
        &mut self,
        key: &PiecePosition,
        value: &mut Value,
        is_done: impl Fn(&Value) -> bool,
        question: impl Fn(&Value) -> Rank,
    ) {
        while !is_done(value)
            && let Some(answer) = self.test(key, question(value))
        {
            *value = value.and(answer);
        }
    }

    /// Bounds that tell whether the position's rank is at least `beta`, unless the work is stopped.
    fn test(&mut self, key: &PiecePosition, beta: Rank) -> Option<Value> {
        let known = self.recall(key);
        if known.at_least >= beta || known.at_most < beta {
            return Some(known);
        }
        self.step().then_some(())?;
        let children = self.solver.children(key);
        let mut worths: Vec<Value> = children.iter().map(|child| self.recall(child).before_move()).collect();
        for (index, child) in children.iter().enumerate() {
            if worths.iter().any(|worth| worth.at_least >= beta) {
                break;
            }
            if worths[index].at_most >= beta {
                worths[index] = self.test(child, 1 - earlier(beta, -1))?.before_move();
            }
        }
        let value = worths.into_iter().reduce(Value::or)?.and(known);
        if !self.has_room(0) {
            self.memo.clear();
        }
        self.memo.insert(key.clone(), value);
        Some(value)
    }
}

/// Asks about the quickest ending, for either player, that is not ruled out.
fn deepening(value: &Value) -> Rank {
    if value.at_most >= -value.at_least { value.at_most } else { value.at_least + 1 }
}
