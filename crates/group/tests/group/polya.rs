use std::collections::{BTreeMap, BTreeSet};

use loshu_group::{BigUint, Budget, Colors, Declined, Family, Group, Palette, Renaming};
use proptest::prelude::*;

use crate::brute::{any_group, config, count, cycle_index, disguised, group, wreath};

type Coloring = Vec<u8>;

/// The class of every colouring, found by applying generators and swaps of colours until nothing is new.
fn classes(group: &Group, colors: usize, renaming: Renaming) -> BTreeMap<Coloring, usize> {
    let first_swapped = match renaming {
        Renaming::None => colors,
        Renaming::Marks => 1,
        Renaming::All => 0,
    };
    let mut class_of = BTreeMap::new();
    for number in 0..colors.pow(group.degree() as u32) {
        let digit = |point| (number / colors.pow(point as u32) % colors) as u8;
        let mut pending: Vec<Coloring> = vec![(0..group.degree()).map(digit).collect()];
        while let Some(coloring) = pending.pop() {
            if class_of.contains_key(&coloring) {
                continue;
            }
            for map in group.generators() {
                pending.push((0..coloring.len()).map(|point| coloring[map.image(point)]).collect());
            }
            for high in first_swapped as u8 + 1..colors as u8 {
                let swap = |&color: &u8| {
                    if color == high || color == high - 1 { 2 * high - 1 - color } else { color }
                };
                pending.push(coloring.iter().map(swap).collect());
            }
            class_of.insert(coloring, number);
        }
    }
    class_of
}

fn classes_of(group: &Group, palette: &Palette) -> BTreeMap<Coloring, usize> {
    match &palette.colors {
        Colors::Any(colors) => classes(group, *colors, palette.renaming),
        Colors::Marks(marks) => {
            let mut all = classes(group, marks.len() + 1, palette.renaming);
            let uses = |coloring: &Coloring, mark| coloring.iter().filter(|&&color| color == mark).count();
            all.retain(|coloring, _| (1..).zip(marks).all(|(mark, &count)| uses(coloring, mark) == count));
            all
        }
    }
}

fn list(group: &Group, palette: &Palette) -> Vec<Coloring> {
    group.representatives(palette, &Budget::default()).unwrap().map(Result::unwrap).collect()
}

fn any_renaming() -> impl Strategy<Value = Renaming> {
    prop::sample::select(&[Renaming::None, Renaming::Marks, Renaming::All][..])
}

fn any_palette() -> impl Strategy<Value = Palette> {
    let marks = prop::collection::vec(0..=3usize, 0..=3).prop_map(Colors::Marks);
    (prop_oneof![(0..=4usize).prop_map(Colors::Any), marks], any_renaming())
        .prop_map(|(colors, renaming)| Palette { colors, renaming })
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn counts_and_lists_match_brute_force(group in any_group(7), palette in any_palette()) {
        let class_of = classes_of(&group, &palette);
        let expected: BTreeSet<usize> = class_of.values().copied().collect();
        prop_assert_eq!(count(&group, &palette), expected.len().into());
        let mut listed: Vec<usize> = list(&group, &palette).iter().map(|coloring| class_of[coloring]).collect();
        listed.sort_unstable();
        prop_assert!(listed.iter().eq(&expected));
    }

    #[test]
    fn inventories_match_single_coefficients(group in any_group(9), marks in 0..=3usize, renaming in any_renaming()) {
        let (index, budget) = (cycle_index(&group), Budget::default());
        let mut total = BigUint::ZERO;
        index.inventory(marks, renaming, &budget).unwrap().for_each(|marks, classes| {
            assert_eq!(classes, &index.count(&Palette::marks(marks).renaming(renaming), &budget).unwrap());
            total += classes;
        });
        prop_assert_eq!(total, count(&group, &Palette::colors(marks + 1).renaming(renaming)));
    }
}

#[test]
fn the_working_for_three_crosses_and_three_noughts() {
    let index = cycle_index(&group(9, "(1,3,9,7)(2,6,8,4),(1,3)(4,6)(7,9)"));
    assert_eq!(index.to_string(), "(x1^9 + 4 x1^3 x2^3 + x1 x2^4 + 2 x1 x4^2)/8");
    let working = index.working(&Palette::marks([3, 3]), &Budget::default()).unwrap();
    assert_eq!(working.fixed, [1680u32, 36, 0, 0].map(BigUint::from));
    assert_eq!((working.sum, working.count), (1824u32.into(), 228u32.into()));
}

#[test]
fn groups_too_large_to_list_have_as_many_representatives_as_classes() {
    let symmetric = |n| Family::Symmetric(n).group();
    for (group, palette) in [
        (Family::Pairs(7).group(), Palette::colors(2)),
        (Family::Pairs(6).group(), Palette::colors(2).renaming(Renaming::All)),
        (disguised(&Family::Pairs(20).group()), Palette::marks([2, 2]).renaming(Renaming::Marks)),
        (Family::Hypercube(6).group(), Palette::marks([5])),
        (symmetric(25), Palette::colors(3)),
        (disguised(&wreath(&symmetric(4), &symmetric(5))), Palette::marks([6, 6])),
    ] {
        assert_eq!(count(&group, &palette), list(&group, &palette).len().into(), "{palette:?}");
    }
}

#[test]
fn a_list_starts_without_seeing_the_rest() {
    let budget = Budget::new(1_000_000, &|| false);
    let mut bracelets =
        Family::Dihedral(60).group().representatives(&Palette::marks([20, 20]), &budget).unwrap();
    assert!(bracelets.by_ref().take(10).all(|coloring| coloring.is_ok()));
    assert_eq!(bracelets.last(), Some(Err(Declined::OutOfSteps(1_000_000))));
}

#[test]
fn nameless_colours_without_symmetry_give_a_bell_number() {
    let partitions = count(&Group::trivial(20), &Palette::colors(usize::MAX).renaming(Renaming::All));
    assert_eq!(partitions, 51_724_158_235_372u64.into());
}

#[test]
fn a_huge_inventory_is_declined() {
    let declined = cycle_index(&Group::trivial(361)).inventory(3, Renaming::None, &Budget::default()).err();
    assert_eq!(declined.unwrap().to_string(), "the inventory has 7971964 entries, and the limit is 554016");
}

#[test]
fn a_count_that_cannot_be_finished_is_declined_after_a_sample_of_its_terms() {
    let index = Family::Pairs(20).group().cycle_index(&Budget::default()).unwrap();
    let (steps, polls) = (200 << 20, std::cell::Cell::new(0));
    // It is asked once in 2^20 steps.
    let should_stop = || polls.replace(polls.get() + 1) == u32::MAX;
    let declined = index.count(&Palette::marks([60, 60]), &Budget::new(steps, &should_stop));
    assert_eq!(declined, Err(Declined::OutOfSteps(steps)));
    assert!(polls.get() < 100, "{polls:?}");
}
