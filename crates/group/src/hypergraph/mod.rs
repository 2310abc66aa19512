//! Sets of points, and the relabellings that keep them.

mod nauty;
mod shadow;
mod twins;

use std::collections::BTreeSet;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::numbers::factorial;
use crate::{Group, MAX_DEGREE, Permutation};
use nauty::{Found, Goal};

/// The vertices of an edge, in increasing order.
type Edge = [u16];
type Family = FxHashSet<Box<Edge>>;

/// Coloured vertices, families of edges that are sets of vertices, and arcs that are ordered pairs of them.
///
/// A symmetry keeps each vertex's colour, maps each family onto itself, and maps arcs to arcs. Between two
/// hypergraphs, colours match by number and families by the order in which they were added.
///
/// ```
/// use loshu_group::Hypergraph;
///
/// let (mut first, mut second) = (Hypergraph::new(3), Hypergraph::new(3));
/// first.add_family([[0, 1], [1, 2]]);
/// second.add_family([[1, 0], [0, 2]]);
/// assert_eq!(first.isomorphism(&second).map(|map| map.image(1)), Some(0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hypergraph {
    colors: Vec<u32>,
    families: Vec<Family>,
    arcs: BTreeSet<(usize, usize)>,
}

impl Hypergraph {
    /// The vertices `0..vertices`, all of colour 0, with no edges or arcs.
    ///
    /// # Panics
    /// If there are more than [`MAX_DEGREE`] vertices.
    pub fn new(vertices: usize) -> Self {
        assert!(vertices <= MAX_DEGREE, "a hypergraph has at most MAX_DEGREE vertices");
        Self { colors: vec![0; vertices], families: Vec::new(), arcs: BTreeSet::new() }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.colors.len()
    }

    /// A vertex's colour.
    pub fn color(&self, vertex: usize) -> u32 {
        self.colors[vertex]
    }

    /// Gives a vertex a colour.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn set_color(&mut self, vertex: usize, color: u32) {
        self.colors[vertex] = color;
    }

    /// Adds a family of edges. Order and repeats make no difference, among edges or within one.
    ///
    /// # Panics
    /// If an edge names a vertex that does not exist.
    pub fn add_family(&mut self, edges: impl IntoIterator<Item = impl IntoIterator<Item = usize>>) {
        let family = edges.into_iter().map(|edge| {
            let mut edge: Vec<u16> = edge.into_iter().map(|vertex| self.checked(vertex) as u16).collect();
            edge.sort_unstable();
            edge.dedup();
            edge.into_boxed_slice()
        });
        self.families.push(family.collect());
    }

    /// Adds an ordered pair, such as a cell and the one that it rests on.
    ///
    /// # Panics
    /// If either vertex does not exist.
    pub fn add_arc(&mut self, from: usize, to: usize) {
        self.arcs.insert((self.checked(from), self.checked(to)));
    }

    fn checked(&self, vertex: usize) -> usize {
        assert!(vertex < self.vertex_count(), "there is no vertex {vertex}");
        vertex
    }

    /// Whether `permutation` is a symmetry.
    pub fn is_automorphism(&self, permutation: &Permutation) -> bool {
        self.is_isomorphism(permutation, self)
    }

    /// Whether relabelling the vertices by `map` turns this hypergraph into `other`.
    pub fn is_isomorphism(&self, map: &Permutation, other: &Self) -> bool {
        let mut scratch = Vec::new();
        map.degree() == self.vertex_count()
            && self.has_sizes_of(other)
            && self.colors.iter().enumerate().all(|(vertex, &color)| other.colors[map.image(vertex)] == color)
            && self.arcs.iter().all(|&(from, to)| other.arcs.contains(&(map.image(from), map.image(to))))
            && self.families.iter().zip(&other.families).all(|(family, target)| {
                family.iter().all(|edge| holds_image(target, edge, |vertex| map.image(vertex), &mut scratch))
            })
    }

    fn has_sizes_of(&self, other: &Self) -> bool {
        self.vertex_count() == other.vertex_count()
            && self.arcs.len() == other.arcs.len()
            && self.families.iter().map(Family::len).eq(other.families.iter().map(Family::len))
    }

    /// The group of all symmetries.
    pub fn automorphisms(&self) -> Group {
        let degree = self.vertex_count();
        let twins = twins::classes(self);
        let found = self.search(&twins, Goal::Group);
        let twin_orders: BigUint = twins.iter().map(|class| factorial(class.len())).product();
        let swaps =
            twins.iter().flat_map(|class| class.windows(2)).map(|pair| Permutation::cycle(degree, pair));
        Group::new(degree, found.generators.into_iter().chain(swaps)).with_order(found.order * twin_orders)
    }

    /// A relabelling of the vertices that turns this hypergraph into `other`, if there is one.
    pub fn isomorphism(&self, other: &Self) -> Option<Permutation> {
        if !self.has_sizes_of(other) {
            return None;
        }
        if self == other {
            return Some(Permutation::identity(self.vertex_count()));
        }
        let map = self.canonical_labeling().then(&other.canonical_labeling().inverse());
        self.is_isomorphism(&map, other).then_some(map)
    }

    /// A relabelling that gives the same result for all isomorphic hypergraphs.
    pub fn canonical_labeling(&self) -> Permutation {
        self.search(&twins::classes(self), Goal::Labeling).labeling
    }

    /// The symmetries that keep each class of twins in order, every generator verified.
    fn search(&self, twins: &[Vec<usize>], goal: Goal) -> Found {
        let colors = twins::telling_apart(self, twins);
        let verified = |graph: &Self| {
            let found = nauty::search(graph, &colors, goal);
            found.generators.iter().all(|generator| self.is_automorphism(generator)).then_some(found)
        };
        let from_shadow = shadow::of(self).and_then(|shadow| verified(&shadow));
        from_shadow.or_else(|| verified(self)).expect("the search finds only symmetries")
    }
}

/// Whether `family` has the edge that `map` makes of `edge`.
fn holds_image(family: &Family, edge: &Edge, map: impl Fn(usize) -> usize, scratch: &mut Vec<u16>) -> bool {
    scratch.clear();
    scratch.extend(edge.iter().map(|&vertex| map(vertex.into()) as u16));
    scratch.sort_unstable();
    family.contains(scratch.as_slice())
}
