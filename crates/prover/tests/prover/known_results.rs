//! Published results, each proved and checked.

use loshu_limits::Resources;
use loshu_proof::{Proof, Step};
use loshu_rules::Player::{O, X};
use loshu_rules::{AnyGame, Game};

use crate::{ONE_THREAD, accepted, attempt};

fn proof(spec: &str, resources: &Resources) -> Proof {
    let game = AnyGame::load(spec).unwrap();
    accepted(&attempt(&game, &game.start(), resources).proof.unwrap().to_string()).unwrap()
}

#[test]
fn open_boards_have_their_published_results() {
    let results = [
        ("mnk:5,5,4", None),
        ("mnk:5,5,4+maker-breaker", Some(X)),
        ("mnk:6,5,4", Some(X)),
        ("mnk:7,4,4", None),
        ("mnk:6,6,5", None),
        ("mnk:7,7,5", None),
        ("cube:3,3", Some(X)),
        ("mnk:8,6,5", None),
    ];
    for (spec, winner) in results {
        assert_eq!(proof(spec, &ONE_THREAD).claim.winner, winner, "{spec}");
    }
}

#[test]
fn four_rows_need_nine_columns_for_a_win_as_three_threads_find() {
    let team = Resources { threads: Some(3), ..ONE_THREAD };
    assert_eq!(["mnk:8,4,4", "mnk:9,4,4"].map(|spec| proof(spec, &team).claim.winner), [None, Some(X)]);
}

#[test]
fn games_without_lemmas_have_their_published_results() {
    for (spec, winner) in [("sim", Some(O)), ("lgame", None), ("notakto:2", Some(O)), ("connect4:5x4", None)]
    {
        assert_eq!(proof(spec, &ONE_THREAD).claim.winner, winner, "{spec}");
    }
}

#[test]
fn both_players_mirror_through_the_centre_of_the_cube() {
    let proof = proof("qubic+most-lines", &ONE_THREAD);
    let through_centre = [Step::Mirror((0..32).map(|cell| [cell, 63 - cell]).collect())];
    assert_eq!(proof.halves.iter().map(|half| &half.steps[..]).collect::<Vec<_>>(), [&through_centre; 2]);
}

#[test]
#[ignore = "needs the public data"]
fn public_data_hex_puzzles_are_proved_wins() {
    let files = std::fs::read_dir(loshu_testkit::public_data("pg")).unwrap().map(|file| file.unwrap().path());
    let puzzles = files.filter(|path| path.extension().is_some_and(|extension| extension == "pg"));
    let winners: Vec<_> =
        puzzles.map(|path| proof(path.to_str().unwrap(), &ONE_THREAD).claim.winner).collect();
    assert_eq!(winners, [Some(X); 12]);
}
