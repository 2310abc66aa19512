use std::collections::BTreeMap;

use loshu_group::{BigUint, Budget, CycleType, Declined, Family, Group, Hypergraph, Palette, Permutation};
use proptest::prelude::*;

use crate::brute::{any_group, config, count, cycle_index, disguised, group, product, wreath};

fn assert_matches_the_elements(group: &Group) {
    let mut expected: BTreeMap<CycleType, BigUint> = BTreeMap::new();
    group.elements().for_each(|element| *expected.entry(element.cycle_type()).or_default() += 1u8);
    let terms = cycle_index(group).terms().to_vec();
    assert_eq!(BTreeMap::from_iter(terms.into_iter().map(|term| (term.cycles, term.elements))), expected);
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn random_groups_match_their_elements(group in any_group(8)) {
        assert_matches_the_elements(&group);
    }

    #[test]
    fn random_products_match_their_elements(inner in any_group(4), outer in any_group(4), side in any_group(4)) {
        let group = disguised(&product(&wreath(&inner, &outer), &side));
        prop_assume!(group.order() < 50_000u32.into());
        assert_matches_the_elements(&group);
    }

    /// These look like products, but their parts are tied together.
    #[test]
    fn random_subgroups_of_products_match_their_elements(picks in prop::collection::vec(0..10_368usize, 2)) {
        let symmetric = |n| Family::Symmetric(n).group();
        let whole = product(&wreath(&symmetric(3), &symmetric(3)), &Family::Dihedral(4).group());
        assert_matches_the_elements(&Group::new(13, picks.iter().filter_map(|&pick| whole.elements().nth(pick))));
    }
}

#[test]
fn closed_forms_match_the_elements() {
    let rings = (0..14).flat_map(|n| [Family::Cyclic(n), Family::Dihedral(n)]);
    let giants = (0..8).flat_map(|n| [Family::Symmetric(n), Family::Alternating(n), Family::Pairs(n)]);
    for family in rings.chain(giants).chain((0..6).map(Family::Hypercube)) {
        let named = family.group();
        assert_matches_the_elements(&named);
        assert_eq!(cycle_index(&disguised(&named)), cycle_index(&named), "{family:?}");
    }
}

#[test]
fn large_families_are_recognised_in_disguise() {
    for family in [Family::Symmetric(30), Family::Alternating(30), Family::Pairs(24), Family::Hypercube(8)] {
        assert_eq!(cycle_index(&disguised(&family.group())), cycle_index(&family.group()), "{family:?}");
    }
}

#[test]
fn boards_side_by_side_are_a_wreath_product() {
    let board = group(9, "(1,3,9,7)(2,6,8,4),(1,3)(4,6)(7,9)");
    for boards in [6, 14] {
        let all = disguised(&wreath(&board, &Family::Symmetric(boards).group()));
        // A multiset of boards, each one of 102.
        let multisets = (1..=boards).fold(BigUint::from(1u8), |ways, board| ways * (101 + board) / board);
        assert_eq!(count(&all, &Palette::colors(2)), multisets);
    }
}

#[test]
fn dead_cells_are_a_direct_factor() {
    let mut ring = Hypergraph::new(35);
    ring.add_family((0..5).map(|vertex| [vertex, (vertex + 1) % 5]));
    // Eight bracelets, times the number of dead cells that are black.
    assert_eq!(count(&ring.automorphisms(), &Palette::colors(2)), (8u32 * 31).into());
}

/// The affine group has no closed form here, and 319,979,520 elements.
#[test]
fn a_census_counts_boolean_functions_up_to_affine_maps() {
    let maps: [fn(usize) -> usize; 3] = [|x| x ^ 1, |x| x >> 1 | (x & 1) << 4, |x| x ^ (x & 1) << 1];
    let affine = Group::new(32, maps.map(|map| Permutation::from_images((0..32).map(map)).unwrap()));
    assert_eq!(affine.order(), 319_979_520u32.into());
    assert_eq!(count(&affine, &Palette::colors(2)), 382u32.into());
}

#[test]
fn too_many_terms_are_declined() {
    let declined = Family::Symmetric(52).group().cycle_index(&Budget::new(0, &|| false));
    assert_eq!(declined, Err(Declined::TooLarge("the cycle index has more than 250000 terms".into())));
}
