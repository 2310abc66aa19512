//! The one module that uses canonaut, a port of McKay's nauty. Its callers verify what it finds.

use canonaut::structs::{SparseCanonautManager, SparseGraph};
use num_bigint::BigUint;

use super::Hypergraph;
use crate::Permutation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Group,
    /// The group and a canonical labelling, which takes longer.
    Labeling,
}

pub(super) struct Found {
    pub generators: Vec<Permutation>,
    pub order: BigUint,
    /// Canonical only for [`Goal::Labeling`].
    pub labeling: Permutation,
}

/// Searches the hypergraph with `colors` in place of its own. They must be below the number of vertices.
pub(super) fn search(hypergraph: &Hypergraph, colors: &[u32], goal: Goal) -> Found {
    let degree = hypergraph.vertex_count();
    let mut found =
        Found { generators: Vec::new(), order: BigUint::from(1u8), labeling: Permutation::identity(degree) };
    if degree == 0 {
        return found;
    }
    let (graph, colors) = incidence_graph(hypergraph, colors);
    let mut manager = SparseCanonautManager::new(colors.len());
    if goal == Goal::Labeling {
        manager = manager.with_canonization();
    }
    let on_vertices = |images: &[u32]| Permutation::from_fn(degree, |vertex| images[vertex] as usize);
    manager.canonize_graph_with_generators(&graph, Some(&colors), |images| {
        found.generators.push(on_vertices(images));
    });
    assert_eq!(manager.statistics().error_status_code, 0, "the search for symmetries failed");
    found.order = manager.group_order_factors().iter().product();
    if goal == Goal::Labeling {
        // The hypergraph's vertices have the lowest colours, so they take the first places.
        found.labeling = on_vertices(manager.labeling()).inverse();
    }
    found
}

/// A coloured simple graph with the same symmetries: a node for each vertex, one for each edge, and a path
/// through a tail node and a head node for each arc.
fn incidence_graph(hypergraph: &Hypergraph, vertex_colors: &[u32]) -> (SparseGraph, Vec<u32>) {
    let mut colors = vertex_colors.to_vec();
    let mut add_node = |color: usize| {
        colors.push((vertex_colors.len() + color) as u32);
        colors.len() - 1
    };
    let mut links = Vec::new();
    for &(from, to) in &hypergraph.arcs {
        let (tail, head) = (add_node(0), add_node(1));
        links.extend([(from, tail), (tail, head), (head, to)]);
    }
    for (index, family) in hypergraph.families.iter().enumerate() {
        for edge in family {
            let node = add_node(2 + index);
            links.extend(edge.iter().map(|&vertex| (usize::from(vertex), node)));
        }
    }
    (SparseGraph::from_edges(colors.len(), &links), colors)
}
