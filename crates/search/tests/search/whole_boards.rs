//! The bounds that gravity gives, against the true value of every position of some small boards.

use loshu_rules::{Game, Placement};
use loshu_search::{Precision, Resources, Solver, Value, Watch};
use loshu_testkit::all_values;

use crate::against_minimax::verdict;

/// Columns of even and of odd height, an odd number of cells, and boards where the first, the second and
/// neither player wins.
const BOARDS: [&str; 7] = [
    "connect4:4x4",
    "connect4:3x6",
    "connect4:5x3",
    "mnk:4,4,3+gravity",
    "mnk:3,5,3+gravity",
    "connect4:4x4+torus",
    "connect4:4x4+maker-breaker",
];

#[test]
fn every_position_gets_its_true_value() {
    for spec in BOARDS {
        let game = Placement::load(spec).unwrap();
        let solver = Solver::new(&game, &Resources { threads: Some(1), ..Resources::default() });
        for (position, truth) in all_values(&game) {
            let expected =
                Value::exact(verdict(truth, game.to_move(&position)).unwrap(), truth.plies.unwrap_or(0));
            assert_eq!(
                solver.solve(&position, Precision::Exact, &Watch::default()).value,
                expected,
                "{spec} {position:?}"
            );
        }
    }
}
