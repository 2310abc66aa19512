//! Recognises a named family in a group, however its points are numbered.

use rustc_hash::FxHashSet;

use crate::{Budget, Declined, Family, Group, Hypergraph};

/// The family that `group` is a renumbering of, among those too large to list.
pub(super) fn family(group: &Group, budget: &Budget) -> Result<Option<Family>, Declined> {
    if group.orbits().len() != 1 {
        return Ok(None);
    }
    let (degree, order) = (group.degree(), group.order_within(budget)?);
    let vertices = (2 * degree).isqrt() + 1;
    let dimensions = degree.ilog2() as usize;
    let fits = |family: &Family| family.degree() == degree && family.order() == *order;
    if let Some(giant) = [Family::Symmetric(degree), Family::Alternating(degree)].into_iter().find(fits) {
        return Ok(Some(giant));
    }
    // Each of these is all the symmetries of a graph in which points 0 and 1 are neighbours. A group of the same
    // order that keeps a copy of that graph is therefore a copy of the family.
    for (family, valency) in
        [(Family::Pairs(vertices), 2 * vertices - 4), (Family::Hypercube(dimensions), dimensions)]
    {
        if fits(&family) {
            let model = orbital_graph(&family.group(), 1);
            let (_, stabilizer) = group.chain(budget)?.clone().split_off(0, budget)?;
            let mut neighborhoods = stabilizer.orbits().into_iter().filter(|orbit| orbit.len() == valency);
            if neighborhoods.any(|orbit| orbital_graph(group, orbit[0]).isomorphism(&model).is_some()) {
                return Ok(Some(family));
            }
        }
    }
    Ok(None)
}

/// The graph of all images of the edge from point 0 to `neighbor`.
fn orbital_graph(group: &Group, neighbor: usize) -> Hypergraph {
    let mut edges = FxHashSet::default();
    let mut pending = vec![[0, neighbor]];
    while let Some([first, second]) = pending.pop() {
        if edges.insert([first.min(second), first.max(second)]) {
            pending.extend(group.generators().iter().map(|map| [map.image(first), map.image(second)]));
        }
    }
    let mut graph = Hypergraph::new(group.degree());
    graph.add_family(edges);
    graph
}
