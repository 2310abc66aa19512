//! A partition of points into classes that can be merged.

use crate::Permutation;

/// Disjoint classes of points, each led by its smallest member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Classes {
    leaders: Vec<usize>,
}

impl Classes {
    pub fn singletons(points: usize) -> Self {
        Self { leaders: (0..points).collect() }
    }

    /// The orbits of the group that `generators` generate.
    pub fn orbits<'a>(points: usize, generators: impl IntoIterator<Item = &'a Permutation>) -> Self {
        let mut orbits = Self::singletons(points);
        for generator in generators {
            for point in generator.moved_points() {
                orbits.merge(point, generator.image(point));
            }
        }
        orbits
    }

    pub fn leader(&mut self, mut point: usize) -> usize {
        while self.leaders[point] != point {
            self.leaders[point] = self.leaders[self.leaders[point]];
            point = self.leaders[point];
        }
        point
    }

    /// Joins the classes of two points, and tells whether they were apart.
    pub fn merge(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.leader(first), self.leader(second));
        self.leaders[first.max(second)] = first.min(second);
        first != second
    }

    /// Each class in increasing order, with the classes in the order of their leaders.
    pub fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.leaders.len()];
        for point in 0..lists.len() {
            lists[self.leader(point)].push(point);
        }
        lists.retain(|list| !list.is_empty());
        lists
    }
}
