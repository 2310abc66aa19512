use loshu_group::{NotAPermutation, Permutation};
use proptest::prelude::*;

use crate::brute::{any_permutation, config};

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn what_is_printed_reads_back(permutation in any_permutation(12)) {
        prop_assert_eq!(Permutation::parse(&permutation.to_string(), 12), Ok(permutation));
    }

    #[test]
    fn inverses_and_powers_agree_with_composition(permutation in any_permutation(9)) {
        prop_assert!(permutation.then(&permutation.inverse()).is_identity());
        prop_assert_eq!(permutation.pow(3), permutation.then(&permutation).then(&permutation));
    }

    #[test]
    fn errors_point_into_the_text(text in "[(),; 0-9é-]{0,12}") {
        if let Err(error) = Permutation::parse_list(&text, 9) {
            prop_assert!(text.get(error.span).is_some());
        }
    }
}

#[test]
fn composition_runs_from_left_to_right() {
    let parse = |text| Permutation::parse(text, 4).unwrap();
    let product = parse("(1,2)").then(&parse("(2,3)"));
    assert_eq!(product, parse("(1,3,2)"));
    assert_eq!(product.cycle_type().to_string(), "x1 x3");
}

#[test]
fn each_mistake_is_named_and_located() {
    for (text, span, message) in [
        ("", 0..0, "expected '(', but the text ends"),
        ("1,2", 0..1, "expected '(', but found '1'"),
        ("(1,2", 4..4, "expected a point or ')', but the text ends"),
        ("(1,,2)", 3..4, "expected a point, but found ','"),
        ("(1,é)", 3..5, "expected a point, but found 'é'"),
        ("(0,1)", 1..2, "there is no point 0"),
        ("(123)", 1..4, "there is no point 123"),
        ("(1,2)(2,3)", 6..7, "point 2 appears twice in one permutation"),
        ("(1,2),", 6..6, "expected '(', but the text ends"),
    ] {
        let error = Permutation::parse_list(text, 5).unwrap_err();
        assert_eq!((error.span, error.message.as_str()), (span, message), "{text}");
    }
}

#[test]
fn images_must_be_one_to_one() {
    assert_eq!(Permutation::from_images([0u16, 0]), Err(NotAPermutation::Repeated(0)));
    assert_eq!(Permutation::from_images([0u16, 2]), Err(NotAPermutation::OutOfRange(2)));
    assert_eq!(Permutation::from_images(0usize..), Err(NotAPermutation::TooManyPoints));
}
