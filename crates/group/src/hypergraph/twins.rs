//! Twins: vertices that can be swapped while all others stay.
//!
//! A class of m twins would cost the general search m² nodes, and boards have hundreds of dead cells. So twins
//! are found directly, and numbered within their classes. The symmetries are then those that keep the numbers,
//! combined with every permutation of each class.

use super::{Edge, Family, Hypergraph, holds_image};

/// What touches one vertex.
#[derive(Clone, Default)]
struct Star<'a> {
    edges: Vec<(&'a Family, &'a Edge)>,
    arcs: Vec<(usize, usize)>,
}

/// Every vertex, in classes of twins.
pub(super) fn classes(hypergraph: &Hypergraph) -> Vec<Vec<usize>> {
    let mut stars = vec![Star::default(); hypergraph.vertex_count()];
    // A large family is the likelier to hold every image, and so to tell nothing apart.
    let mut families = Vec::from_iter(&hypergraph.families);
    families.sort_by_key(|family| family.len());
    for family in families {
        for edge in family {
            edge.iter().for_each(|&vertex| stars[usize::from(vertex)].edges.push((family, edge)));
        }
    }
    for &(from, to) in &hypergraph.arcs {
        stars[from].arcs.push((from, to));
        stars[to].arcs.push((from, to));
    }

    let mut scratch = Vec::new();
    let outline =
        |vertex: usize| (hypergraph.colors[vertex], stars[vertex].edges.len(), stars[vertex].arcs.len());
    // The stars are equally large, so if the swap maps one into the other, it exchanges them.
    let mut are_twins = |first: usize, second: usize| {
        let swap =
            |vertex| if vertex == first || vertex == second { first + second - vertex } else { vertex };
        let Star { edges, arcs } = &stars[first];
        outline(first) == outline(second)
            && arcs.iter().all(|&(from, to)| hypergraph.arcs.contains(&(swap(from), swap(to))))
            && edges.iter().all(|(family, edge)| holds_image(family, edge, swap, &mut scratch))
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    let mut class_of: Vec<usize> = Vec::new();
    for vertex in 0..hypergraph.vertex_count() {
        let is_own = |&class: &usize| are_twins(vertex, classes[class][0]);
        let class = match nearby(&stars, vertex, classes.len()) {
            Some(nearby) => nearby.filter_map(|other| class_of.get(other).copied()).find(is_own),
            None => (0..classes.len()).find(is_own),
        };
        let class = class.unwrap_or(classes.len());
        classes.resize(classes.len().max(class + 1), Vec::new());
        classes[class].push(vertex);
        class_of.push(class);
    }
    classes
}

/// Some vertices that include every twin of `vertex`, if there are fewer than `limit` of them.
///
/// Whatever shares an edge with a vertex shares one with its twin, or is that twin.
fn nearby<'a>(stars: &'a [Star], vertex: usize, limit: usize) -> Option<impl Iterator<Item = usize> + 'a> {
    let around = |vertex: usize| {
        stars[vertex].edges.iter().flat_map(|(_, edge)| edge.iter().map(|&other| usize::from(other)))
    };
    let neighbor = around(vertex).find(|&other| other != vertex)?;
    around(neighbor).nth(limit).is_none().then(|| around(neighbor))
}

/// Colours from 0 that refine the hypergraph's own by the size of each vertex's class and its place in it.
pub(super) fn telling_apart(hypergraph: &Hypergraph, classes: &[Vec<usize>]) -> Vec<u32> {
    let mut keys = vec![(0, 0, 0); hypergraph.vertex_count()];
    for class in classes {
        for (place, &vertex) in class.iter().enumerate() {
            keys[vertex] = (hypergraph.colors[vertex], class.len(), place);
        }
    }
    let mut sorted = keys.clone();
    sorted.sort_unstable();
    keys.iter().map(|key| sorted.partition_point(|other| other < key) as u32).collect()
}
