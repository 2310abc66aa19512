//! The positions that can follow one position, and their values by retrograde analysis. Play may loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{Value, Verdict};

/// Positions, numbered in the order in which a breadth-first search from the root meets them.
pub struct PositionGraph<P> {
    positions: IndexSet<P, FxBuildHasher>,
    /// The children of all expanded positions, one list after another.
    children: Vec<u32>,
    /// Where each list starts, and where the last ends.
    starts: Vec<usize>,
    /// For each ply from the root, how many positions are no further away. The last ply may be unfinished.
    layer_ends: Vec<usize>,
}

impl<P: Hash + Eq> PositionGraph<P> {
    /// The graph of `root` alone.
    pub fn new(root: P) -> Self {
        Self {
            positions: [root].into_iter().collect(),
            children: Vec::new(),
            starts: vec![0],
            layer_ends: vec![1],
        }
    }

    /// The positions met so far.
    pub fn positions(&self) -> &IndexSet<P, FxBuildHasher> {
        &self.positions
    }

    /// How many of them have their children listed. They are the first ones.
    pub fn expanded(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether all have.
    pub fn is_closed(&self) -> bool {
        self.expanded() == self.positions.len()
    }

    /// For each ply from the root that has been reached in full, how many positions are no further away.
    pub fn layer_ends(&self) -> &[usize] {
        &self.layer_ends
    }

    /// The different children of an expanded position.
    pub fn children(&self, index: usize) -> &[u32] {
        &self.children[self.starts[index]..self.starts[index + 1]]
    }

    /// About how many bytes the graph and [`PositionGraph::values`] need, if a position owns `heap` more.
    pub fn bytes(&self, heap: usize) -> u64 {
        // A growing vector may be half empty. Past 2^32 positions the numbers would run out.
        let bytes = 2 * self.positions.len() * (size_of::<P>() + heap + 40) + 12 * self.children.len();
        if self.positions.len() < 1 << 31 { bytes as u64 } else { u64::MAX }
    }

    /// Lists the children of the next position. The graph must not be closed.
    pub fn expand_next(&mut self, children: impl FnOnce(&P) -> Vec<P>) {
        let children = children(&self.positions[self.expanded()]);
        let mut indices: Vec<u32> =
            children.into_iter().map(|child| self.positions.insert_full(child).0 as u32).collect();
        indices.sort_unstable();
        indices.dedup();
        self.children.extend(indices);
        self.starts.push(self.children.len());
        if self.layer_ends.last() == Some(&self.expanded()) && !self.is_closed() {
            self.layer_ends.push(self.positions.len());
        }
    }

    /// The value of each position that is won or lost within the graph, given the exact value of each leaf.
    /// In a closed graph these are exact and the rest are draws; in an open one a win may yet be quicker.
    pub fn values(&self, leaf: impl Fn(&P) -> Option<Value>) -> Vec<Option<Value>> {
        let (parents, parent_starts) = self.parents();
        let mut values: Vec<Option<Value>> = self.positions.iter().map(leaf).collect();
        // How many children of each position are not yet known to be wins for the opponent.
        let mut escapes: Vec<u32> =
            self.starts.array_windows().map(|[start, end]| (end - start) as u32).collect();
        let by_plies = |index: usize, value: Option<Value>| Some(Reverse((value?.plies()?, index)));
        let mut decided: BinaryHeap<_> =
            values.iter().enumerate().filter_map(|(index, &value)| by_plies(index, value)).collect();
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

    /// The parents of all positions, laid out like the children.
    fn parents(&self) -> (Vec<u32>, Vec<usize>) {
        let mut starts = vec![0; self.positions.len() + 1];
        self.children.iter().for_each(|&child| starts[child as usize] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut parents = vec![0; self.children.len()];
        for parent in 0..self.expanded() {
            for &child in self.children(parent) {
                starts[child as usize] -= 1;
                parents[starts[child as usize]] = parent as u32;
            }
        }
        (parents, starts)
    }
}
