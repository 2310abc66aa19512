//! A group's elements and cycle index, as people are shown them.

use std::collections::{HashMap, HashSet};

use loshu_group::{CycleIndex, CycleType, Group, Permutation};
use loshu_rules::{Cell, plural};
use serde::Serialize;

use super::naming::Name;
use super::{Subject, as_map};
use crate::Count;

/// The most cells, over all of a group's elements, for which each element is given a name.
const MAX_NAMED_CELLS: usize = 500_000;

/// One symmetry.
#[derive(Clone, Debug, Serialize)]
pub struct Element {
    /// What people call it, where the cells have a geometry: "quarter turn clockwise".
    pub name: Option<String>,
    /// The cells that it moves. Each goes to the next in its list, and the last to the first.
    pub cycles: Vec<Vec<String>>,
    #[serde(skip)]
    pub(super) map: Permutation,
}

/// The symmetries that have one cycle type.
#[derive(Clone, Debug, Serialize)]
pub struct CycleTerm {
    /// How many there are.
    pub elements: Count,
    /// Each length of cycle, with how many cycles have it.
    #[serde(serialize_with = "as_map")]
    pub cycles: Vec<(usize, usize)>,
    /// What they are, as in "2 quarter turns", if the group is small and the cells have a geometry.
    pub name: Option<String>,
}

impl CycleTerm {
    /// The term's monomial, as in `x1 x4^2`.
    pub(super) fn monomial(&self) -> String {
        CycleType::from_iter(self.cycles.iter().copied()).to_string()
    }
}

/// Every element of a small group with its name, the plainest first; or nothing.
pub(super) struct Named(Vec<(Name, Permutation)>);

impl Named {
    /// The group's order must be known, or cheap to find.
    pub fn of(subject: &Subject) -> Self {
        let group = &subject.group;
        if group.order() * group.degree().max(1) > MAX_NAMED_CELLS.into() {
            return Self(Vec::new());
        }
        let named = group.elements().map(|map| Some((subject.geometry.name(&map)?, map)));
        let mut named: Vec<_> = named.collect::<Option<_>>().unwrap_or_default();
        // Among equals, the one that goes clockwise or to the right comes first.
        named.sort_by_cached_key(|(name, map)| {
            (name.rank, name.kind.starts_with("diagonal"), name.text.len(), name.text.clone(), map.clone())
        });
        Self(named)
    }

    pub fn maps(&self) -> impl ExactSizeIterator<Item = &Permutation> {
        self.0.iter().map(|(_, map)| map)
    }

    /// How many elements are motions of the board, if some are not.
    pub fn motions(&self) -> Option<usize> {
        self.0.iter().position(|(name, _)| name.rank >= Name::NOT_A_MOTION)
    }

    /// The plainest elements that generate the group, none of them to spare; or else the group's own generators.
    pub fn generators(&self, group: &Group) -> Vec<Permutation> {
        if self.0.is_empty() {
            return group.generators().to_vec();
        }
        let mut so_far = Group::trivial(group.degree());
        for map in self.maps() {
            if !so_far.contains(map) {
                so_far = Group::new(group.degree(), so_far.generators().iter().chain([map]).cloned());
            }
        }
        let mut chosen = so_far.generators().to_vec();
        for place in (0..chosen.len()).rev() {
            let candidate = chosen.remove(place);
            if !Group::new(group.degree(), chosen.clone()).contains(&candidate) {
                chosen.insert(place, candidate);
            }
        }
        chosen
    }

    /// The terms of `index`, which is that of the group's action on `cells`.
    pub fn terms(&self, index: &CycleIndex, cells: &[Cell]) -> Vec<CycleTerm> {
        let mut kinds: HashMap<CycleType, Vec<(&str, usize)>> = HashMap::new();
        let mut seen = HashSet::new();
        for (name, map) in &self.0 {
            let map = map.restricted(cells);
            let tally = kinds.entry(map.cycle_type()).or_default();
            // Symmetries that differ only in what they do to other cells count as one.
            if seen.insert(map) {
                match tally.iter_mut().find(|(kind, _)| *kind == name.kind) {
                    Some((_, count)) => *count += 1,
                    None => tally.push((&name.kind, 1)),
                }
            }
        }
        let words = |tally: &Vec<(&str, usize)>| match tally[..] {
            [(kind, 1)] => kind.to_owned(),
            _ => Vec::from_iter(tally.iter().map(|&(kind, count)| plural(count, kind, &format!("{kind}s"))))
                .join(", "),
        };
        let terms = index.terms().iter().map(|term| CycleTerm {
            elements: term.elements.clone().into(),
            cycles: term.cycles.iter().collect(),
            name: kinds.get(&term.cycles).map(words),
        });
        terms.collect()
    }
}

impl Element {
    pub(super) fn new(subject: &Subject, map: Permutation) -> Self {
        Self {
            name: subject.geometry.name(&map).map(|name| name.text),
            cycles: map.cycles().iter().map(|cycle| subject.names_of(cycle)).collect(),
            map,
        }
    }
}
