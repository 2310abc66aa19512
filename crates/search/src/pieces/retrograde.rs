//! Values in piece games that loop. The graph grows until it decides the position or holds all that can
//! follow it.

use loshu_rules::PiecePosition;

use super::Inquiry;
use crate::Verdict::{Draw, Loss, Win};
use crate::{PositionGraph, Precision, Value};

/// The graph is first evaluated at this size. Smaller games are simply solved whole.
const FIRST_SIZE: usize = 1 << 15;

impl Inquiry<'_> {
    pub(super) fn retrograde(&mut self, key: PiecePosition, precision: Precision) -> Value {
        let (mut graph, mut size) = (PositionGraph::new(key), FIRST_SIZE);
        loop {
            let mut may_go_on = true;
            while may_go_on && !graph.is_closed() && graph.positions().len() < size {
                graph.expand_next(|key| {
                    if self.recall(key).is_exact() { Vec::new() } else { self.solver.children(key) }
                });
                may_go_on = self.step() && self.has_room(graph.bytes(self.heap_bytes()));
            }
            let values = graph.values(|key| Some(self.recall(key)).filter(Value::is_exact));
            if graph.is_closed() {
                let values = values.iter().map(|value| value.unwrap_or(Value::exact(Draw, 0)));
                self.memo.extend(graph.positions().iter().cloned().zip(values));
                return self.recall(&graph.positions()[0]);
            }
            // Every line of play is in the graph for this many plies.
            let depth = graph.layer_ends().len() - 1;
            let not_sooner = Value::between((Loss, Some(depth + 1)), (Win, Some(depth + 1)));
            let value = match values[0] {
                Some(found) if found.plies() <= Some(depth) => found,
                Some(found) if found.verdict() == Some(Win) => {
                    Value { at_least: found.at_least, ..not_sooner }
                }
                Some(found) => Value { at_most: found.at_most, ..not_sooner },
                None => not_sooner,
            };
            if precision.is_met_by(value) || !may_go_on {
                self.limit = if may_go_on { self.limit } else { 0 };
                return value;
            }
            size *= 4;
        }
    }
}
