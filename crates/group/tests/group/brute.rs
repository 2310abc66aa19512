//! Slow and obvious twins of the crate's algorithms, and random inputs for both.

use std::collections::BTreeSet;

use loshu_group::{Group, Permutation};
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
