use std::time::{Duration, Instant};

use loshu_rules::{AnyGame, Game, Reader, Setup};
use loshu_search::Verdict::{Draw, Loss, Win};
use loshu_search::{AnySolver, Precision, Resources, Value, Watch};
use loshu_testkit::{Truth, all_values, for_random_cases, random_piece_game, random_position};

use crate::against_minimax::verdict;

#[test]
fn agree_with_plain_value_iteration() {
    for_random_cases(150, |rng| {
        let (rules, game) = random_piece_game(rng);
        let (solver, truths) = (AnySolver::new(&game, &Resources::default()), all_values(&game));
        for plies in [9, 6, 5, 2, 0] {
            let position = random_position(rng, &game, plies);
            let precision =
                rng.choice([Precision::Result, Precision::PliesIfCheap, Precision::Exact]).unwrap();
            let agrees = |value: Value, truth: Truth| {
                assert_eq!(value.verdict(), verdict(truth, game.to_move(&position)), "{rules}\n{position:?}");
                if precision == Precision::Exact || value.plies().is_some() {
                    assert_eq!(value.plies(), truth.plies, "{rules}\n{position:?}");
                }
            };
            let worth = |choice| {
                let after = truths[&game.play(&position, choice)];
                Truth { plies: after.plies.map(|plies| plies + 1), ..after }
            };
            let solution = solver.solve(&position, precision, &Watch::default());
            assert!(solution.complete, "{rules}\n{position:?}");
            agrees(solution.value, truths[&position]);
            solution.best.inspect(|&choice| agrees(solution.value, worth(choice)));
            for (choice, value) in solver.analyze(&position, precision, &Watch::default()).moves {
                agrees(value, worth(choice));
            }
        }
    });
}

fn value(spec: &str, moves: &str, precision: Precision) -> Value {
    let game = AnyGame::load(spec).unwrap();
    let position = Reader::new(&game, &Setup::default()).unwrap().moves(moves).unwrap().position;
    AnySolver::new(&game, &Resources::default()).solve(&position, precision, &Watch::default()).value
}

#[test]
fn published_results() {
    let results = [
        ("lgame", Draw),
        ("morris", Win),
        ("achi", Win),
        ("tictactoe+wild", Win),
        ("tictactoe+wild+misere", Draw),
        ("notakto:1", Win),
        ("notakto:2", Loss),
        ("notakto:3", Win),
        ("notakto:4", Loss),
        ("notakto:5", Win),
    ];
    for (spec, result) in results {
        assert_eq!(value(spec, "", Precision::Result).verdict(), Some(result), "{spec}");
    }
}

#[test]
fn boards_that_play_alike_keep_their_plies() {
    let game = AnyGame::load("notakto:2").unwrap();
    let (solver, mut minimax) =
        (AnySolver::new(&game, &Resources::default()), loshu_testkit::Minimax::new(&game));
    let mut rng = loshu_testkit::Rng::with_seed(1);
    for plies in (0..120).map(|case| 3 + case % 9) {
        let position = random_position(&mut rng, &game, plies);
        let solution = solver.solve(&position, Precision::Exact, &Watch::default());
        assert_eq!(solution.value.plies(), minimax.value(&position).plies, "{position:?}");
        solution.best.inspect(|&best| assert_eq!(minimax.worth(&position, best), minimax.value(&position)));
    }
}

#[test]
fn with_three_marks_kept_only_an_edge_wins() {
    assert_eq!(value("tictactoe+last:3", "", Precision::Exact), Value::exact(Win, 13));
    let results = ["a1", "b1", "b2"]
        .map(|opening| value("tictactoe+last:3", opening, Precision::Result).verdict().unwrap());
    assert_eq!(results, [Draw, Loss, Draw]);
}

/// OEIS A071426.
#[test]
fn treblecross_has_the_nimbers_of_the_octal_game_007() {
    let expected = [1, 1, 1, 2, 2, 0, 3, 3, 1, 1, 1, 0, 4, 3, 3, 3, 2, 2, 2, 4, 4, 0, 5, 5, 2, 2, 2, 3, 3, 0];
    for (length, nimber) in (1..).zip(expected) {
        let game = AnyGame::load(&format!("treblecross:{length}")).unwrap();
        assert_eq!(AnySolver::new(&game, &Resources::default()).nimber(&game.start()), Some(nimber));
    }
}

#[test]
fn a_short_win_is_found_in_a_game_too_large_to_solve() {
    assert_eq!(value("mnk:7,7,3+last:3", "d4 a1 d5 g1", Precision::Exact), Value::exact(Win, 1));
    assert_eq!(value("mnk:7,7,3+wild", "d4=X d5=X", Precision::Exact), Value::exact(Win, 1));
}

#[test]
fn limits_end_the_search_without_a_claim() {
    let watch = Watch { deadline: Some(Instant::now() + Duration::from_millis(20)), ..Watch::default() };
    for (spec, watch) in
        [("gomoku+wild", watch), ("treblecross:400+misere", watch), ("gomoku+last:5", Watch::default())]
    {
        let game = AnyGame::load(spec).unwrap();
        let solver = AnySolver::new(&game, &Resources { memory: Some(8 << 20), ..Resources::default() });
        let solution = solver.solve(&game.start(), Precision::Result, &watch);
        assert_eq!((solution.complete, solution.value.verdict()), (false, None), "{spec}");
    }
}
