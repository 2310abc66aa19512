//! Slow and obvious twins of the crate's algorithms, and random inputs for both.

use std::collections::BTreeSet;

use loshu_group::{BigUint, Budget, CycleIndex, Group, Palette, Permutation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() }
}

pub fn group(degree: usize, generators: &str) -> Group {
    Group::new(degree, Permutation::parse_list(generators, degree).unwrap())
}

/// Every product of the generators.
pub fn closure(degree: usize, generators: &[Permutation]) -> BTreeSet<Permutation> {
    let mut found = BTreeSet::new();
    let mut pending = vec![Permutation::identity(degree)];
    while let Some(element) = pending.pop() {
        if found.insert(element.clone()) {
            pending.extend(generators.iter().map(|generator| element.then(generator)));
        }
    }
    found
}

pub fn all_permutations(degree: usize) -> Vec<Permutation> {
    let mut lists: Vec<Vec<usize>> = vec![Vec::new()];
    for point in 0..degree {
        let inserted = |list: &[usize], place| [&list[..place], &[point], &list[place..]].concat();
        lists = lists.iter().flat_map(|list| (0..=point).map(|place| inserted(list, place))).collect();
    }
    lists.into_iter().map(|images| Permutation::from_images(images).unwrap()).collect()
}

pub fn any_permutation(degree: usize) -> impl Strategy<Value = Permutation> {
    Just(Vec::from_iter(0..degree))
        .prop_shuffle()
        .prop_map(|images| Permutation::from_images(images).unwrap())
}

/// The generators are powers, because random permutations nearly always generate a giant.
pub fn any_group(max_degree: usize) -> impl Strategy<Value = Group> {
    (0..=max_degree).prop_flat_map(|degree| {
        let generator = (any_permutation(degree), 1..=6usize).prop_map(|(base, exponent)| base.pow(exponent));
        prop::collection::vec(generator, 0..=3).prop_map(move |generators| Group::new(degree, generators))
    })
}

pub fn cycle_index(group: &Group) -> CycleIndex {
    group.cycle_index(&Budget::default()).unwrap()
}

pub fn count(group: &Group, palette: &Palette) -> BigUint {
    cycle_index(group).count(palette, &Budget::default()).unwrap()
}

/// The same group with its points renamed, and with nothing known of it but generators.
pub fn disguised(group: &Group) -> Group {
    let mut names = Vec::from_iter(0..group.degree());
    fastrand::Rng::with_seed(15).shuffle(&mut names);
    let names = Permutation::from_images(names).unwrap();
    Group::new(group.degree(), group.generators().iter().map(|generator| generator.renamed(&names)))
}

/// A copy of `inner` for each point of `outer`, which moves the copies about.
pub fn wreath(inner: &Group, outer: &Group) -> Group {
    let (size, degree) = (inner.degree(), inner.degree() * outer.degree());
    let lift = |image: &dyn Fn(usize, usize) -> usize| {
        Permutation::from_images((0..degree).map(|point| image(point / size, point % size))).unwrap()
    };
    let mut generators: Vec<_> =
        outer.generators().iter().map(|map| lift(&|block, point| map.image(block) * size + point)).collect();
    for orbit in outer.orbits() {
        generators.extend(inner.generators().iter().map(|map| {
            lift(&|block, point| block * size + if block == orbit[0] { map.image(point) } else { point })
        }));
    }
    Group::new(degree, generators)
}

/// The two groups side by side.
pub fn product(left: &Group, right: &Group) -> Group {
    let join = |first: &Permutation, second: &Permutation| {
        let shifted = second.images().iter().map(|image| image + left.degree() as u16);
        Permutation::from_images(first.images().iter().copied().chain(shifted)).unwrap()
    };
    let lefts = left.generators().iter().map(|map| join(map, &Permutation::identity(right.degree())));
    let rights = right.generators().iter().map(|map| join(&Permutation::identity(left.degree()), map));
    Group::new(left.degree() + right.degree(), lefts.chain(rights))
}
