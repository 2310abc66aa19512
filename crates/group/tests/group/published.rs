//! Sequences from the On-Line Encyclopedia of Integer Sequences, each from n = 0.

use loshu_group::{Family, Group, Palette, Permutation};

use crate::brute::{count, group};

fn assert_sequence(published: &str, problem: impl Fn(usize) -> (Group, usize)) {
    for (n, expected) in published.split(',').enumerate() {
        let (group, colors) = problem(n);
        assert_eq!(count(&group, &Palette::colors(colors)).to_string(), expected.trim(), "n = {n}");
    }
}

#[test]
fn necklaces_a000031() {
    assert_sequence("1,2,3,4,6,8,14,20,36,60,108,188,352,632,1182,2192,4116", |n| {
        (Family::Cyclic(n).group(), 2)
    });
}

#[test]
fn bracelets_a000029() {
    assert_sequence("1,2,3,4,6,8,13,18,30,46,78,126,224,380,687,1224,2250", |n| {
        (Family::Dihedral(n).group(), 2)
    });
}

#[test]
fn graphs_a000088() {
    let published = "1,1,2,4,11,34,156,1044,12346,274668,12005168,1018997864,165091172592";
    assert_sequence(published, |n| (Family::Pairs(n).group(), 2));
}

#[test]
fn boolean_functions_a000616() {
    let published = "2,3,6,22,402,1228158,400507806843728,527471432057653004017274030725792,
        11218076601767519586965281984173341005925142853855481024470471657123840";
    assert_sequence(published, |n| (Family::Hypercube(n).group(), 2));
}

#[test]
fn faces_of_a_cube_a047780() {
    let published = "0,1,10,57,240,800,2226,5390,11712,23355,43450,76351,127920";
    assert_sequence(published, |colors| (group(6, "(2,3,4,5),(1,2,6,4)"), colors));
}

#[test]
fn binary_matrices_a054247() {
    let published = "1,2,6,102,8548,4211744,8590557312,70368882591744,2305843028004192256,
        302231454921524358152192,158456325028538104598816096256,332306998946229005407670289177772032";
    assert_sequence(published, |n| {
        let transpose = Permutation::from_images((0..n * n).map(|cell| cell % n * n + cell / n));
        let mirror = Permutation::from_images((0..n * n).map(|cell| cell / n * n + (n - 1 - cell % n)));
        (Group::new(n * n, [transpose.unwrap(), mirror.unwrap()]), 2)
    });
}
