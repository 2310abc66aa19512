//! Work that must heed `--time` and `--memory`, though it is hard to stop.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use loshu::{Answer, AnyGame, Counting, Status, Study, Watch, count};
use loshu_testkit::Rng;
use serde_json::json;

use crate::harness::{Folder, run};

/// Rules whose lines are the entries of a twisted Latin square. They look alike from every cell and have hardly
/// any symmetry, so the search for their group takes hours.
fn latin_square(seed: u64) -> String {
    const HALF: usize = 40;
    let mut rng = Rng::with_seed(seed);
    let twists: Vec<usize> = (0..HALF * HALF).map(|_| rng.usize(..2)).collect();
    let line = |row: usize, column: usize| {
        let (a, b) = (row / 2, column / 2);
        let symbol = 2 * ((a + b) % HALF) + (row + column + twists[a * HALF + b]) % 2;
        [format!("r{row}"), format!("c{column}"), format!("s{symbol}")]
    };
    let numbers = || 0..2 * HALF;
    let cells = numbers().flat_map(|number| ["r", "c", "s"].map(|kind| format!("{kind}{number}")));
    let lines = numbers().flat_map(|row| numbers().map(move |column| line(row, column)));
    format!("cells = {:?}\n[lines]\nsets = {:?}", Vec::from_iter(cells), Vec::from_iter(lines))
}

#[test]
fn the_search_for_a_group_stops_with_the_time() {
    let folder = Folder::new().with("latin.toml", latin_square(1)).with("other.toml", latin_square(2));
    for question in [
        "symmetry latin.toml",
        "arrangements latin.toml --colors 2",
        "same latin.toml other.toml",
        "count latin.toml --symmetry full",
    ] {
        folder.run(&format!("{question} --time 50ms")).refuses(3, "the time ran out");
    }
}

#[test]
fn engines_do_without_a_group_that_is_slow_to_find() {
    let folder = Folder::new().with("latin.toml", latin_square(1));
    assert_eq!(folder.run("count latin.toml --depth 1 --json").json(0)["positions"], "241");
    assert_eq!(folder.run("solve latin.toml --json").json(0)["winner"], "X");
}

#[test]
fn a_stopped_count_is_the_count_to_the_depth_that_it_reached() {
    for (spec, games) in
        [("mnk:4,4,4", true), ("connect4:5x4", false), ("connect4:4x4", true), ("achi", false)]
    {
        let game = AnyGame::load(spec).unwrap();
        let (study, counting) = (Study::of(&game), Counting { games, ..Counting::default() });
        let (reports, cancel) = (AtomicU32::new(0), AtomicBool::new(false));
        let listen = |_: &dyn Display| cancel.store(reports.fetch_add(1, Relaxed) >= 5, Relaxed);
        let watch = Watch { deadline: None, cancel: Some(&cancel), progress: Some(&listen) };
        let mut stopped = count(&study, counting, &watch).unwrap();
        assert_eq!(stopped.status(), Status::Stopped, "{spec}");
        assert!(stopped.depth >= Some(3) && stopped.sentence().contains("stopped"), "{spec}");
        let whole = count(&study, Counting { depth: stopped.depth, ..counting }, &Watch::default()).unwrap();
        stopped.complete = true;
        assert_eq!(json!(stopped), json!(whole), "{spec}");
    }
}

#[test]
fn polya_counting_heeds_the_memory_and_foresees_its_steps() {
    run("arrangements mnk:19,19,5 --memory 1M").refuses(3, "more than 1 MB");
    run("arrangements graph:30 --marks 100,100").refuses(3, "--time 10m");
}

#[test]
fn questions_about_large_games_stop_or_are_declined() {
    run("tree lgame --keep alpha-beta --depth 100000").refuses(3, "over 6,000 nodes");
    run("count mnk:8,4,4 --depth 16 --memory 32G --time 50ms").refuses(3, "the time ran out");
    run("odds treblecross:20000 --time 0s").refuses(3, "the time ran out");
    run("move treblecross:2000 --player safe --time 0s").refuses(3, "the time ran out");
    assert_eq!(run("odds tictactoe --sample 1000000000 --time 0s --json").json(3)["sampled"], "1");
}
