use std::sync::atomic::AtomicBool;

use loshu_rules::{Game, Placement};
use loshu_search::Verdict::{Draw, Loss, Win};
use loshu_search::{Precision, Resources, Solver, Verdict, Watch};

fn value(spec: &str, precision: Precision) -> (Verdict, Option<usize>) {
    let game = Placement::load(spec).unwrap();
    let value =
        Solver::new(&game, &Resources::default()).solve(&game.start(), precision, &Watch::default()).value;
    (value.verdict().unwrap(), value.plies())
}

#[test]
fn draws() {
    let free = [
        "tictactoe",
        "fifteen",
        "mnk:4,4,4",
        "mnk:5,4,4",
        "mnk:5,5,4",
        "tictactoe+misere",
        "tictactoe+most-lines",
    ];
    let falling =
        ["connect4:4x4", "connect4:5x4", "connect4:4x5", "connect4:5x5", "connect4:6x5", "connect4:7x5"];
    for spec in free.into_iter().chain(falling) {
        assert_eq!(value(spec, Precision::Exact), (Draw, None), "{spec}");
    }
}

#[test]
fn wins_and_their_lengths() {
    assert_eq!(value("tictactoe+torus", Precision::Exact), (Win, Some(7)));
    assert_eq!(value("mnk:4,3,3", Precision::Exact), (Win, Some(7)));
    assert_eq!(value("connect4:6x4", Precision::Exact), (Loss, Some(24)));
    assert_eq!(value("connect4:6x6", Precision::Exact), (Loss, Some(36)));
    assert_eq!(value("cube:3,3", Precision::Result).0, Win);
    assert_eq!(value("sim", Precision::Result).0, Loss);
}

#[test]
fn a_stopped_search_claims_only_what_it_has_shown() {
    let game = Placement::load("connect4").unwrap();
    let watch = Watch { cancel: Some(&AtomicBool::new(true)), ..Watch::default() };
    let solution = Solver::new(&game, &Resources::default()).solve(&game.start(), Precision::Exact, &watch);
    assert!(!solution.complete);
    assert_eq!(
        (solution.value.verdict(), solution.value.worst().0, solution.value.best().0),
        (None, Loss, Win)
    );
}

/// The smallest stack that a caller is likely to have is the 2 MB of a spawned thread, as here.
#[test]
fn the_longest_games_fit_a_threads_stack() {
    for spec in
        ["mnk:32,16,16+misere", "mnk:256,2,9+gravity+misere", "mnk:256,2,9+gravity", "mnk:2,63,9+gravity"]
    {
        let game = Placement::load(spec).unwrap();
        let solver = Solver::new(&game, &Resources::default());
        let solution = solver.solve_within(&game.start(), Precision::Result, 5000, &Watch::default());
        assert_eq!(solution.value.verdict().unwrap_or(Draw), Draw, "{spec}");
    }
}
