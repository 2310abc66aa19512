//! The choice of two halves for the board, and of the symmetries to fold.
//!
//! A folded symmetry must keep each half, so more symmetry can mean less even halves. Every pairing is
//! priced, and the cheapest wins.

use std::collections::{BTreeMap, BTreeSet};

use loshu_bits::Bits;
use loshu_group::{Group, Permutation};
use serde::{Deserialize, Serialize};

use super::forecast::Forecast;
use super::rules::{Rules, Stack};

/// The images of a column share one byte.
pub(super) const MAX_ORDER: usize = 8;
/// The most ways to fill one half. An index among them shares a 32-bit link with a symmetry.
const MAX_FILLINGS: u128 = 1 << 28;
/// How many symmetries are tried as members of the folded group, and how many as its first generator.
const CANDIDATES: usize = 256;
const STARTS: usize = 12;

/// The layout of a dense index. A table file states it, so that the choice may change between versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Split {
    /// The bits of the row half. The other cells are the column half.
    pub row_cells: u64,
    /// A group of 1, 2, 4 or 8 permutations of the bits, each as its list of images. The identity is first.
    pub symmetries: Vec<Vec<u16>>,
}

impl Split {
    /// The cheapest split for a game with this `group` of its cells, if any has halves small enough to list.
    pub fn choose(rules: &Rules, group: &Group) -> Option<Self> {
        let priced = Self::candidates(rules, group)
            .into_iter()
            .map(|split| (Forecast::new(rules, &split).cost(), split));
        priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, split)| split)
    }

    pub(super) fn candidates(rules: &Rules, group: &Group) -> Vec<Self> {
        let on_bits = group.generators().iter().map(|symmetry| rules.on_bits(symmetry));
        let splits =
            small_subgroups(&Group::new(rules.cell_count(), on_bits)).into_iter().flat_map(|group| {
                let symmetries: Vec<Vec<u16>> =
                    group.iter().map(|symmetry| symmetry.images().to_vec()).collect();
                let split = move |row_cells| Self { row_cells, symmetries: symmetries.clone() };
                row_halves(rules, &group).into_iter().map(split)
            });
        splits.collect()
    }

    pub(super) fn column_cells(&self, rules: &Rules) -> u64 {
        rules.all_cells() & !self.row_cells
    }

    /// For each two symmetries, the one that does the second and then the first. `None` if one is missing.
    pub(super) fn products(&self) -> Option<Vec<Vec<usize>>> {
        let product = |outer: &[u16], inner: &[u16]| {
            let images: Vec<u16> = inner.iter().map(|&bit| outer[usize::from(bit)]).collect();
            self.symmetries.iter().position(|symmetry| *symmetry == images)
        };
        let row = |outer: &Vec<u16>| self.symmetries.iter().map(|inner| product(outer, inner)).collect();
        self.symmetries.iter().map(row).collect()
    }

    /// Whether an index can be built on this split, which may come from a file.
    pub fn suits(&self, rules: &Rules) -> bool {
        let keeps_stacks = |images: &Vec<u16>| {
            let lands_on_a_stack = |stack: &Stack| {
                let target = usize::from(images[stack.bottom]);
                rules.stacks.iter().any(|other| (other.bottom, other.height) == (target, stack.height))
                    && (0..stack.height).all(|up| usize::from(images[stack.bottom + up]) == target + up)
                    && self.row_cells.contains(target) == self.row_cells.contains(stack.bottom)
            };
            images.len() == rules.cell_count()
                && Permutation::from_images(images.iter().copied()).is_ok()
                && rules.stacks.iter().all(lands_on_a_stack)
        };
        let is_a_half = |cells: u64| {
            stacks_in(rules, cells).fold(0, |all, stack| all | stack.cells()) == cells
                && fillings(rules, cells) <= MAX_FILLINGS
        };
        MAX_ORDER.is_multiple_of(self.symmetries.len())
            && self.symmetries.iter().all(keeps_stacks)
            && self.symmetries[0].is_sorted()
            && self.products().is_some()
            && is_a_half(self.row_cells)
            && is_a_half(self.column_cells(rules))
    }
}

pub(super) fn stacks_in(rules: &Rules, cells: u64) -> impl Iterator<Item = Stack> {
    rules.stacks.iter().copied().filter(move |stack| cells.contains(stack.bottom))
}

pub(super) fn fillings(rules: &Rules, cells: u64) -> u128 {
    stacks_in(rules, cells).map(Stack::fillings).product()
}

/// Subgroups whose order divides [`MAX_ORDER`], grown greedily from several starts. Each is sorted.
fn small_subgroups(group: &Group) -> Vec<Vec<Permutation>> {
    let identity = Permutation::identity(group.degree());
    let mut elements = group.elements_up_to(CANDIDATES);
    elements.retain(|element| !element.is_identity() && element.pow(MAX_ORDER).is_identity());
    let mut found = vec![vec![identity.clone()]];
    for start in 0..elements.len().min(STARTS) {
        let mut subgroup = vec![identity.clone()];
        for element in elements[start..].iter().chain(&elements[..start]) {
            if subgroup.len() < MAX_ORDER
                && !subgroup.contains(element)
                && let Some(larger) = joined(&subgroup, element)
            {
                subgroup = larger;
                found.push(subgroup.clone());
            }
        }
    }
    // Subgroups of one order with orbits of the same sizes cost the same.
    let mut seen = BTreeSet::new();
    found.retain(|subgroup| {
        let orbits = Group::new(group.degree(), subgroup.clone()).orbits();
        let mut sizes: Vec<usize> = orbits.iter().map(Vec::len).collect();
        sizes.sort_unstable();
        seen.insert((subgroup.len(), sizes))
    });
    found
}

/// The group that `subgroup` and `element` generate, if its order divides [`MAX_ORDER`].
fn joined(subgroup: &[Permutation], element: &Permutation) -> Option<Vec<Permutation>> {
    let mut members = subgroup.to_vec();
    let mut next = 0;
    while next < members.len() && members.len() <= MAX_ORDER {
        for generator in subgroup.iter().chain([element]) {
            let product = members[next].then(generator);
            if !members.contains(&product) {
                members.push(product);
            }
        }
        next += 1;
    }
    members.sort_by(|a, b| a.images().cmp(b.images()));
    MAX_ORDER.is_multiple_of(members.len()).then_some(members)
}

/// Unions of orbits that could be the row half: one for each number of fillings, the most even few.
fn row_halves(rules: &Rules, group: &[Permutation]) -> Vec<u64> {
    const MOST_EVEN: usize = 6;
    let orbit = |stack: &Stack| {
        u64::of(group.iter().flat_map(|symmetry| stack.cells().ones().map(|bit| symmetry.image(bit))))
    };
    let mut unions = BTreeMap::from([(1, 0)]);
    for orbit in rules.stacks.iter().map(orbit).collect::<BTreeSet<u64>>() {
        for (size, cells) in unions.clone() {
            let size = size * fillings(rules, orbit);
            if size <= MAX_FILLINGS {
                unions.entry(size).or_insert(cells | orbit);
            }
        }
    }
    let all = fillings(rules, rules.all_cells());
    let mut halves: Vec<(u128, u64)> =
        unions.into_iter().map(|(size, cells)| (size.max(all / size), cells)).collect();
    halves.retain(|&(larger, _)| larger <= MAX_FILLINGS);
    halves.sort_unstable();
    halves.into_iter().take(MOST_EVEN).map(|(_, cells)| cells).collect()
}
