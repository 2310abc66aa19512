//! The shadow of a dense hypergraph: just how many edges hold each pair of vertices.
//!
//! It has every symmetry that the hypergraph has, and nearly always no more. It can be far smaller,
//! so it is searched first.

use std::collections::BTreeMap;

use super::Hypergraph;
use crate::pair_index;

/// The most pairs, over all edges, that are worth counting.
const MAX_PAIRS: usize = 1 << 29;

/// The shadow, if the edges list more vertices than there are pairs.
pub(super) fn of(hypergraph: &Hypergraph) -> Option<Hypergraph> {
    let vertices = hypergraph.vertex_count();
    let pairs = vertices * vertices.saturating_sub(1) / 2;
    let sizes = || hypergraph.families.iter().flatten().map(|edge| edge.len());
    if sizes().sum::<usize>() <= pairs || sizes().map(|size| size * size / 2).sum::<usize>() > MAX_PAIRS {
        return None;
    }
    let mut shadow =
        Hypergraph { colors: hypergraph.colors.clone(), families: Vec::new(), arcs: hypergraph.arcs.clone() };
    for family in &hypergraph.families {
        let mut shared_edges = vec![0u32; pairs];
        for edge in family {
            for (place, &high) in edge.iter().enumerate().skip(1) {
                let row = &mut shared_edges[pair_index(0, high.into())..];
                edge[..place].iter().for_each(|&low| row[usize::from(low)] += 1);
            }
        }
        let mut by_count: BTreeMap<u32, Vec<[usize; 2]>> = BTreeMap::new();
        for (pair, count) in
            (0..vertices).flat_map(|high| (0..high).map(move |low| [low, high])).zip(shared_edges)
        {
            by_count.entry(count).or_default().push(pair);
        }
        let mut classes = Vec::from_iter(by_count.into_values());
        classes.sort_by_key(Vec::len);
        // The largest class is whatever the others leave.
        classes.pop();
        classes.into_iter().for_each(|class| shadow.add_family(class));
    }
    Some(shadow)
}
