//! The positions that can follow one position, and their values. Play may loop.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{Value, retrograde};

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
        let leaves = self.positions.iter().map(leaf).collect();
        retrograde(leaves, self.expanded(), |parent| self.children(parent).iter().copied())
    }
}
