use std::fs;
use std::time::Duration;

use serde_json::json;

use crate::harness::{Folder, ask, run};

#[test]
fn count_gives_its_fields() {
    let counted = ask("count tictactoe --games --symmetry board");
    assert_eq!([&counted["positions"], &counted["tree_nodes"], &counted["games"]], ["765", "58524", "26830"]);
    assert_eq!(counted["finished"], json!({"X": "91", "O": "44", "draw": "3"}));
    let endless = ask("count morris --games");
    assert_eq!((&endless["infinite"], &endless["games"]), (&json!(true), &json!(null)));
    // Its first move ends it, whatever the rules allow after that.
    assert_eq!(ask("count mnk:3,1,1+last:1 --games")["games"], "3");
    run("count connect4 --memory 1G").refuses(3, "--depth");
}

#[test]
fn a_table_answers_without_search_and_a_book_until_it_ends() {
    let folder = Folder::new();
    let built = folder.run("table build tictactoe -o t --json").json(0);
    assert_eq!(built["outcomes"], json!({"X": "2936", "O": "1474", "draw": "1068"}));
    assert_eq!(ask("table build tictactoe --no-file")["outcomes"], built["outcomes"]);
    assert_eq!(
        ask("table build lgame --no-file")["outcomes"],
        json!({"X": "8048", "O": "232", "draw": "10088"})
    );
    assert_eq!(built["bytes"], fs::metadata(folder.path().join("t")).unwrap().len());
    assert_eq!(folder.run("table info t --json").json(0)["positions"], "5478");
    folder.run("table build mnk:3,3,3 --depth 2 --exact -o book --json").json(0);
    for (question, is_looked_up) in [
        ("solve tictactoe --moves 'b2 b1' --table t", true),
        ("analyze mnk:3,3,3 --board .O./.../... --table t", true),
        ("solve tictactoe --moves 'b2 b1' --table t --exact", false),
        ("solve tictactoe --moves 'b2 b1' --table book --exact", true),
        ("solve tictactoe --moves 'b2 b1 a1' --table book --exact", false),
    ] {
        let answer = folder.run(&format!("{question} --json")).json(0);
        let searched = ask(question.split(" --table").next().unwrap());
        assert_eq!(
            (&answer["result"], answer["nodes"] == "0"),
            (&searched["result"], is_looked_up),
            "{question}"
        );
        assert!(!question.contains("--exact") || answer["plies"] == searched["plies"], "{question}");
    }
    folder.run("solve tictactoe+misere --table t").refuses(2, "is for other rules");
}

#[test]
fn files_that_are_no_tables_are_refused() {
    let folder = Folder::new()
        .with("empty", "")
        .with("text", "loshu is a program\n")
        .with("later", b"loshu table\n\x02\0\0\0");
    for (file, words) in [
        ("empty", "not a loshu table"),
        ("text", "not a loshu table"),
        ("later", "version 2"),
        (".", "not a plain file"),
        ("none", "cannot read"),
    ] {
        folder.run(&format!("table info {file}")).refuses(2, words);
        folder.run(&format!("solve tictactoe --table {file}")).refuses(2, words);
    }
    folder.run("table build tictactoe -o .").refuses(2, "not a plain file");
    folder.run("table build tictactoe -o none/t").refuses(2, "cannot write");
}

#[test]
fn export_writes_rows_or_nothing() {
    let folder = Folder::new().with("old.csv", "kept");
    folder.run("table build tictactoe --exact -o t --json").json(0);
    assert_eq!(folder.run("table export t --symmetry board -o t.csv --json").json(0)["rows"], "765");
    let rows = folder.run("table export t").out;
    assert!(rows.lines().count() == 5479 && rows.contains("\n.../.X./.O.,X,2,win,5\n"));
    folder.run("table export t -o old.csv --time 0s").refuses(3, "the time ran out");
    assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "kept");
    folder.run("table export t -o ./t").refuses(2, "itself");
}

#[test]
fn a_killed_build_resumes_and_a_damaged_table_never_lies() {
    const ZSTANDARD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
    const BUILD: &str = "table build connect4:7x4 -o t --json";
    let folder = Folder::new();
    let (path, partial) = (folder.path().join("t"), folder.path().join("t.partial"));
    folder.run(BUILD).json(0);
    let mut bytes = fs::read(&path).unwrap();

    let mut child = folder.command(&format!("{BUILD} --threads 1")).spawn().unwrap();
    while fs::metadata(&partial).map_or(0, |file| file.len()) < bytes.len() as u64 / 4 {
        assert!(child.try_wait().unwrap().is_none(), "the build ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(fs::read(&path).unwrap() == bytes, "the earlier table stays");
    assert_eq!(folder.run(BUILD).json(0)["resumed"], true);
    assert!(fs::read(&path).unwrap() == bytes && !partial.exists());

    // A file this large is checked a block at a time, as it is read.
    let game = loshu::AnyGame::load("connect4:7x4").unwrap();
    let mut rng = loshu_testkit::Rng::with_seed(1);
    let board =
        |_| game.board(&loshu_testkit::random_position(&mut rng, &game, 12)).written(game.layout()) + "\n";
    let boards: String = (0..200).map(board).collect();
    let answers = || folder.feed("solve connect4:7x4 --table t --batch - --json", &boards).json_lines();
    let sound = answers();
    let size = bytes.len();
    let blocks =
        bytes.windows(4).enumerate().filter(|(_, start)| *start == ZSTANDARD_MAGIC).map(|(place, _)| place);
    for place in blocks.filter(|&place| place > size / 2).step_by(3).collect::<Vec<_>>() {
        bytes[place + 12] ^= 0x10;
    }
    fs::write(&path, &bytes).unwrap();
    folder.run("table info t").refuses(2, "damaged");
    let (refused, given): (Vec<_>, Vec<_>) =
        answers().into_iter().zip(sound).partition(|(answer, _)| answer["error"].is_string());
    assert!(!refused.is_empty() && !given.is_empty() && given.iter().all(|(answer, sound)| answer == sound));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_table() {
    let folder = Folder::new();
    folder.run("table build tictactoe -o t --json").json(0);
    folder.run_after("ulimit -f 64", "table build mnk:5,4,4 -o t").refuses(3, "cannot write");
    assert_eq!(folder.run("table info t --json").json(0)["game"], "tictactoe");
    assert_eq!(folder.run("table build mnk:5,4,4 -o t --json").json(0)["resumed"], true);
}
