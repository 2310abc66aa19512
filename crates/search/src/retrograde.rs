//! Values in a graph that may have cycles, worked out backwards from its leaves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Value, Verdict};

/// Adds to the exact `values` of a graph's leaves that of each node that is won or lost within the graph. The
/// first `expanded` nodes have `children`.
pub fn retrograde<C: ExactSizeIterator<Item = u32>>(
    mut values: Vec<Option<Value>>,
    expanded: usize,
    children: impl Fn(usize) -> C,
) -> Vec<Option<Value>> {
    let (parents, parent_starts) = parents(values.len(), expanded, &children);
    // How many children of each node are not yet known to be wins for the opponent.
    let mut escapes: Vec<u32> = (0..expanded).map(|node| children(node).len() as u32).collect();
    let by_plies = |node: usize, value: Option<Value>| Some(Reverse((value?.plies()?, node)));
    let mut decided: BinaryHeap<_> =
        values.iter().enumerate().filter_map(|(node, &value)| by_plies(node, value)).collect();
    // Shortest first, so that a win takes its quickest child and a loss its slowest.
    while let Some(Reverse((_, child))) = decided.pop() {
        let worth = values[child].map(Value::before_move);
        let wins = worth.is_some_and(|worth| worth.verdict() == Some(Verdict::Win));
        for parent in
            parents[parent_starts[child]..parent_starts[child + 1]].iter().map(|&parent| parent as usize)
        {
            escapes[parent] -= 1;
            if values[parent].is_none() && (wins || escapes[parent] == 0) {
                values[parent] = worth;
                decided.extend(by_plies(parent, worth));
            }
        }
    }
    values
}

/// The parents of all nodes, one list after another, and where each list starts.
fn parents<C: Iterator<Item = u32>>(
    nodes: usize,
    expanded: usize,
    children: impl Fn(usize) -> C,
) -> (Vec<u32>, Vec<usize>) {
    let mut starts = vec![0; nodes + 1];
    (0..expanded).flat_map(&children).for_each(|child| starts[child as usize] += 1);
    (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
    let mut parents = vec![0; starts[nodes]];
    for parent in 0..expanded {
        for child in children(parent) {
            starts[child as usize] -= 1;
            parents[starts[child as usize]] = parent as u32;
        }
    }
    (parents, starts)
}
