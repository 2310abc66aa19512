use std::collections::BTreeSet;

use loshu_group::{BigUint, Hypergraph, Permutation};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::brute::{all_permutations, any_permutation, closure, config};

/// A hypergraph in a form that is compared without the crate's help.
#[derive(Clone, Debug, PartialEq)]
struct Plain {
    colors: Vec<u32>,
    families: Vec<BTreeSet<BTreeSet<usize>>>,
    arcs: BTreeSet<(usize, usize)>,
}

impl Plain {
    fn relabeled(&self, map: &Permutation) -> Self {
        let edge = |edge: &BTreeSet<usize>| edge.iter().map(|&vertex| map.image(vertex)).collect();
        Self {
            colors: map.inverse().images().iter().map(|&vertex| self.colors[usize::from(vertex)]).collect(),
            families: self.families.iter().map(|family| family.iter().map(edge).collect()).collect(),
            arcs: self.arcs.iter().map(|&(from, to)| (map.image(from), map.image(to))).collect(),
        }
    }

    fn build(&self) -> Hypergraph {
        let mut hypergraph = Hypergraph::new(self.colors.len());
        self.colors.iter().enumerate().for_each(|(vertex, &color)| hypergraph.set_color(vertex, color));
        self.families.iter().for_each(|family| hypergraph.add_family(family.clone()));
        self.arcs.iter().for_each(|&(from, to)| hypergraph.add_arc(from, to));
        hypergraph
    }

    /// With the images of its edges and arcs added, so that it is likely to have symmetries.
    fn closed_under(mut self, symmetry: &Permutation) -> Self {
        for _ in 0..self.colors.len() {
            let image = self.relabeled(symmetry);
            self.families.iter_mut().zip(image.families).for_each(|(family, more)| family.extend(more));
            self.arcs.extend(image.arcs);
        }
        self
    }
}

fn any_plain(vertices: usize, edges: usize) -> impl Strategy<Value = Plain> {
    let colors = vec(prop_oneof![9 => Just(0), 1 => Just(7)], vertices);
    let families = vec(btree_set(btree_set(0..vertices, 0..=3), 0..=edges), 1..=2);
    (colors, families, btree_set((0..vertices, 0..vertices), 0..=1), any_permutation(vertices)).prop_map(
        |(colors, families, arcs, symmetry)| Plain { colors, families, arcs }.closed_under(&symmetry),
    )
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn automorphisms_match_brute_force(plain in any_plain(6, 2)) {
        let expected: BTreeSet<_> =
            all_permutations(6).into_iter().filter(|map| plain.relabeled(map) == plain).collect();
        let group = plain.build().automorphisms();
        prop_assert_eq!(group.order(), expected.len().into());
        prop_assert_eq!(group.elements().count(), expected.len());
        prop_assert_eq!(closure(6, group.generators()), expected);
    }

    #[test]
    fn every_relabelling_is_found(plain in any_plain(12, 4), map in any_permutation(12)) {
        let disguised = plain.relabeled(&map);
        let found = plain.build().isomorphism(&disguised.build());
        prop_assert_eq!(found.map(|found| plain.relabeled(&found)), Some(disguised));
    }

    #[test]
    fn isomorphism_matches_brute_force(first in any_plain(4, 1), others in vec(any_plain(4, 1), 30)) {
        for second in others {
            let expected = all_permutations(4).iter().any(|map| first.relabeled(map) == second);
            prop_assert_eq!(first.build().isomorphism(&second.build()).is_some(), expected);
        }
    }
}

#[test]
fn equal_degrees_do_not_fool_it() {
    let (mut hexagon, mut triangles) = (Hypergraph::new(6), Hypergraph::new(6));
    hexagon.add_family((0..6).map(|vertex| [vertex, (vertex + 1) % 6]));
    triangles.add_family((0..6).map(|vertex| [vertex, (vertex + 2) % 6]));
    assert_eq!(hexagon.isomorphism(&triangles), None);
    assert_eq!(triangles.automorphisms().order(), 72u8.into());
}

#[test]
fn hundreds_of_twins_are_no_trouble() {
    let group = Hypergraph::new(512).automorphisms();
    assert_eq!(group.order(), (1..=512u32).product::<BigUint>());
    assert!(group.elements_up_to(1000).len() > 500);
    assert_eq!(Hypergraph::new(0).automorphisms().elements().count(), 1);
}

/// The edges are all sets of three to five of nine points, except those in `missing`.
fn dense_without(missing: &[u32]) -> Hypergraph {
    let sets = (0..1u32 << 9).filter(|set| matches!(set.count_ones(), 3..=5) && !missing.contains(set));
    let mut hypergraph = Hypergraph::new(9);
    hypergraph.add_family(sets.map(|set| (0..9).filter(move |vertex| set >> vertex & 1 == 1)));
    hypergraph
}

#[test]
fn dense_hypergraphs_are_right_whether_or_not_pairs_tell_all() {
    let rows = [0o007, 0o070, 0o700];
    let columns = [0o111, 0o222, 0o444];
    let diagonals = [0o124, 0o241, 0o412, 0o421, 0o142, 0o214];
    let grid = dense_without(&[rows, columns].concat());
    assert_eq!(grid.automorphisms().order(), 72u8.into());
    assert!(grid.isomorphism(&dense_without(&diagonals)).is_some());
    // In the affine plane all pairs look alike.
    let plane = dense_without(&[&rows[..], &columns, &diagonals].concat());
    assert_eq!(plane.automorphisms().order(), 432u16.into());
}
