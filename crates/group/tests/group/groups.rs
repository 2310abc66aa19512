use std::collections::BTreeSet;

use loshu_group::{BigUint, Budget, Declined, Group, Permutation};
use proptest::prelude::*;

use crate::brute::{all_permutations, any_group, closure, config, group};

fn cycle(points: impl Iterator<Item = usize>) -> String {
    format!("({})", points.map(|point| point.to_string()).collect::<Vec<_>>().join(","))
}

fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn order_elements_and_orbits_match_the_closure(group in any_group(7)) {
        let expected = closure(group.degree(), group.generators());
        let mut elements: Vec<_> = group.elements().collect();
        prop_assert!(elements[0].is_identity());
        elements.sort();
        prop_assert!(elements.iter().eq(&expected));
        prop_assert_eq!(group.order(), expected.len().into());
        for orbit in group.orbits() {
            let images: BTreeSet<_> = expected.iter().map(|element| element.image(orbit[0])).collect();
            prop_assert!(images.iter().eq(&orbit));
        }
    }

    #[test]
    fn membership_matches_the_closure(group in any_group(6)) {
        let expected = closure(group.degree(), group.generators());
        for permutation in all_permutations(group.degree()) {
            prop_assert_eq!(group.contains(&permutation), expected.contains(&permutation));
        }
    }

    #[test]
    fn limited_elements_form_a_subgroup(group in any_group(8), limit in 1..60usize) {
        let elements = group.elements_up_to(limit);
        prop_assert!(elements[0].is_identity() && elements.len() <= limit);
        prop_assert!(elements.iter().all(|element| group.contains(element)));
        prop_assert_eq!(closure(group.degree(), &elements).len(), elements.len());
        prop_assert!(group.order() > limit.into() || group.order() == elements.len().into());
    }
}

#[test]
fn the_mathieu_group_has_its_published_order() {
    let generators = format!(
        "{},(3,17,10,7,9)(4,13,14,19,5)(8,18,11,12,23)(15,20,22,21,16),\
         (1,24)(2,23)(3,12)(4,16)(5,18)(6,10)(7,20)(8,14)(9,21)(11,17)(13,22)(15,19)",
        cycle(1..=23)
    );
    assert_eq!(group(24, &generators).order(), 244_823_040u32.into());
}

#[test]
fn giants_need_no_chain() {
    let no_work = Budget::new(0, &|| false);
    let symmetric = group(500, &format!("{},(1,2)", cycle(1..=500)));
    assert_eq!(symmetric.order_within(&no_work), Ok(&factorial(500)));
    let alternating = group(500, &format!("{},(1,2,3)", cycle(1..=499)));
    assert_eq!(alternating.order_within(&no_work), Ok(&(factorial(499) / 2u8)));
}

#[test]
fn a_long_chain_is_declined_or_stopped() {
    let two_giants = group(200, &format!("{},(1,2),{},(101,102)", cycle(1..=100), cycle(101..=200)));
    assert_eq!(two_giants.order_within(&Budget::new(1000, &|| false)), Err(Declined::OutOfSteps(1000)));
    assert_eq!(two_giants.order_within(&Budget::new(u64::MAX, &|| true)), Err(Declined::Stopped));
}

#[test]
fn a_subgroup_beats_a_small_point_stabiliser() {
    let affine = |factor, shift| Permutation::from_images((0..101usize).map(|x| (x * factor + shift) % 101));
    let dihedral = Group::new(101, [affine(1, 1).unwrap(), affine(100, 0).unwrap()]);
    assert_eq!(dihedral.elements_up_to(150).len(), 101);
}
