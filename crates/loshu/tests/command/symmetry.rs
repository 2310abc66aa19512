//! `symmetry`, `arrangements` and `same`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::harness::{Folder, ask, run};

fn count(question: &str) -> String {
    ask(&format!("arrangements {question}"))["count"].as_str().unwrap().to_owned()
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_square_has_its_generators_orbits_and_cycle_index() {
    let square = ask("symmetry tictactoe");
    assert_eq!(square["order"], "8");
    assert_eq!(each(&square["generators"], "name"), json!(["quarter turn clockwise", "left-right mirror"]));
    assert_eq!(
        square["generators"][0]["cycles"],
        json!([["a3", "c3", "c1", "a1"], ["b3", "c2", "b1", "a2"]])
    );
    assert_eq!(square["orbits"], json!([["a3", "c3", "a1", "c1"], ["b3", "a2", "c2", "b1"], ["b2"]]));
    assert_eq!(each(&square["cycle_index"], "elements"), json!(["1", "4", "1", "2"]));
    let cycles = json!([{"1": 9}, {"1": 3, "2": 3}, {"1": 1, "2": 4}, {"1": 1, "4": 2}]);
    assert_eq!(each(&square["cycle_index"], "cycles"), cycles);
}

#[test]
fn symmetry_is_full_by_default_and_keeps_the_stones() {
    let orders = [
        ("qubic", "192"),
        ("qubic --symmetry board", "48"),
        ("qubic --symmetry none", "1"),
        ("qubic --symmetry board --moves d1.4", "6"),
        ("tictactoe --moves b2", "8"),
        ("tictactoe --board X../.O./...", "2"),
        ("tictactoe --moves 'a1 b1'", "1"),
        ("connect4 --moves 44", "2"),
        ("lgame", "8"),
        ("notakto:6", "188743680"),
        ("graph:30", "265252859812191058636308480000000"),
        ("group:5 --generators (1,2,3),(1,2),(4,5)", "12"),
    ];
    for (question, order) in orders {
        assert_eq!(ask(&format!("symmetry {question}"))["order"], order, "{question}");
    }
}

#[test]
fn symmetries_are_named_where_there_is_geometry() {
    let generator = |question: &str| ask(&format!("symmetry {question}"))["generators"][0]["name"].clone();
    assert_eq!(generator("tictactoe --moves a1"), "rising diagonal mirror");
    assert_eq!(generator("tictactoe --moves a3"), "falling diagonal mirror");
    assert_eq!(generator("tictactoe --moves a2"), "top-bottom mirror");
    assert_eq!(generator("necklace:7"), "turn by 1");
    assert_eq!(
        generator("graph:30"),
        format!("vertices ({})", Vec::from_iter((1..=30).map(|n| n.to_string())).join(","))
    );
    assert_eq!(generator("fifteen"), Value::Null);
    let kinds = each(&ask("symmetry cube:3,3")["cycle_index"], "name").to_string();
    for kind in [
        "6 quarter turns",
        "8 one-third turns",
        "3 straight half turns",
        "6 diagonal half turns",
        "3 straight mirrors",
        "6 diagonal mirrors",
        "central inversion",
    ] {
        assert!(kinds.contains(kind), "{kind} in {kinds}");
    }
}

#[test]
fn known_counts() {
    let counts = [
        ("tictactoe --marks 3,3", "228"),
        ("tictactoe --colors 3", "2862"),
        ("tictactoe", "2862"),
        ("tictactoe --marks 3,3 --symmetry none", "1680"),
        ("mnk:8,8,5 --marks 21,21", "5405955851967092442258037800"),
        ("qubic --colors 3 --symmetry full", "17883769897752716260660497489"),
        ("necklace:6 --colors 2 --swap-marks", "8"),
        ("group:6 --generators (2,3,4,5),(1,2,6,4) --colors 3", "57"),
        // Two of a board's 102 classes, in either order.
        ("notakto:2", "5253"),
        // The centre is taken, and O has a corner or a side.
        ("tictactoe --moves b2 --marks 0,1", "2"),
    ];
    for (question, expected) in counts {
        assert_eq!(count(question), expected, "{question}");
    }
}

#[test]
fn the_inventory_holds_the_boards_of_each_ply() {
    let inventory = &ask("arrangements tictactoe")["inventory"];
    let entry = |ply: usize| {
        let marks = json!([ply.div_ceil(2), ply / 2]);
        inventory.as_array().unwrap().iter().find(|entry| entry["marks"] == marks).unwrap()["count"]
            .as_str()
            .unwrap()
    };
    // OEIS A048246.
    assert_eq!(Vec::from_iter((0..=9).map(entry)).join(","), "1,3,12,38,108,174,228,174,89,23");
    assert_eq!(
        each(&ask("arrangements graph:4")["inventory"], "count"),
        json!(["1", "1", "2", "3", "2", "1", "1"])
    );
}

#[test]
#[ignore = "needs LOSHU_DATA"]
fn published_sequences_public_data() {
    let questions = [
        ("2-colour necklaces", "necklace:N --colors 2"),
        ("2-colour bracelets", "bracelet:N --colors 2"),
        ("unlabelled graphs", "graph:N --colors 2"),
        ("Boolean functions", "hypercube:N --colors 2"),
        ("cube face", "group:6 --generators (2,3,4,5),(1,2,6,4) --colors N"),
        ("n x n binary", "mnk:N,N,N --colors 2"),
    ];
    let published = std::fs::read_to_string(loshu_testkit::public_data("published.tsv")).unwrap();
    let rows: Vec<_> = published.lines().filter_map(|line| line.strip_prefix("polya: ")).collect();
    assert_eq!(rows.len(), questions.len());
    for (row, (title, question)) in rows.into_iter().zip(questions) {
        assert!(row.starts_with(title));
        // No game has a board of no cells.
        let terms =
            row.split('\t').nth(2).unwrap().split(',').enumerate().skip(question.starts_with("mnk").into());
        for (n, expected) in terms {
            assert_eq!(count(&question.replace('N', &n.to_string())), expected, "{title}, n = {n}");
        }
    }
}

/// The least of a square board's eight images.
fn least_image(board: &str) -> Vec<Vec<u8>> {
    let mut rows: Vec<Vec<u8>> = board.split('/').map(Vec::from).collect();
    let image = |step: usize| {
        rows = match step % 2 {
            0 => rows.iter().rev().cloned().collect(),
            _ => (0..rows.len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect(),
        };
        rows.clone()
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn the_list_has_228_boards_and_no_two_are_alike() {
    let listed = run("arrangements tictactoe --marks 3,3 --list").out;
    let boards: Vec<_> = listed.lines().collect();
    assert!(boards.iter().all(|board| ['X', 'O', '.'].iter().all(|&mark| board.matches(mark).count() == 3)));
    assert_eq!(
        (boards.len(), BTreeSet::from_iter(boards.iter().map(|board| least_image(board))).len()),
        (228, 228)
    );
    for option in ["--list", "--gallery"] {
        assert_eq!(ask(&format!("arrangements tictactoe --marks 3,3 {option}"))["boards"], json!(boards));
    }
}

#[test]
fn every_list_is_as_long_as_its_count() {
    let folder = Folder::new().with("cut.toml", "board = '#.../..../..X./...#'\nlines.in_a_row = 3");
    let questions = [
        "tictactoe",
        "tictactoe --swap-marks",
        "tictactoe --colors 3 --swap-marks",
        "tictactoe --marks 2,2,2,1 --swap-marks",
        "tictactoe --moves 'b2 a1'",
        "cut.toml --marks 2,1",
        "qubic --marks 2,1 --symmetry full",
        "notakto:3 --marks 4",
        "sim --marks 3,3",
        "graph:6",
        "graph:0",
        "hypercube:4",
        "bracelet:7 --colors 4",
        "necklace:3 --colors 0",
    ];
    for question in questions {
        let answer = folder.run(&format!("arrangements {question} --list --json")).json(0);
        let boards: BTreeSet<_> = answer["boards"].as_array().unwrap().iter().map(Value::as_str).collect();
        assert_eq!(answer["count"], boards.len().to_string(), "{question}");
    }
}

#[test]
fn an_endless_list_streams_and_ends_with_its_reader() {
    let folder = Folder::new();
    let mut child = folder.command("arrangements mnk:8,8,5 --marks 21,21 --list").spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(1000).count(), 1000);
    assert!(child.wait().unwrap().success());
    let stopped = run("arrangements mnk:8,8,5 --marks 21,21 --list --json --time 50ms");
    assert_eq!(stopped.json(3)["count"], "5405955851967092442258037800");
}

#[test]
fn the_steps_add_up() {
    let steps = &ask("arrangements tictactoe --marks 3,3 --steps")["steps"];
    assert_eq!(each(&steps["terms"], "fixed"), json!(["1680", "36", "0", "0"]));
    assert_eq!(each(&steps["terms"], "total"), json!(["1680", "144", "0", "0"]));
    assert_eq!(steps["sum"], "1824");
}

#[test]
fn latex_is_printed_by_itself() {
    let latex =
        |command: &str| Vec::from_iter(run(&format!("{command} --latex")).out.split_whitespace()).join(" ");
    assert_eq!(latex("symmetry necklace:4"), r"Z = \frac{1}{4} \bigl(x_{1}^{4} + x_{2}^{2} + 2 x_{4}\bigr)");
    assert_eq!(latex("arrangements necklace:4"), "1 + X + 2 X^{2} + X^{3} + X^{4}");
    assert!(latex("arrangements tictactoe --marks 3,3").ends_with(r"= \frac{1824}{8} = 228 \end{gathered}"));
}

#[test]
fn each_answer_can_be_drawn() {
    let pictures = [
        ("symmetry tictactoe", "half turn"),
        ("arrangements bracelet:5 --colors 4 --list --limit 7", "These are the first 7."),
        ("same fifteen tictactoe", "magic"),
    ];
    for (command, words) in pictures {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("{command} -o answer.svg")).status, 0);
        assert!(
            std::fs::read_to_string(folder.path().join("answer.svg")).unwrap().contains(words),
            "{command}"
        );
    }
}

#[test]
fn bad_questions_and_those_past_a_limit_are_refused() {
    let refusals = [
        ("arrangements tictactoe --marks 5,5", 2, "10 marks cannot fit: tictactoe has 9 cells"),
        ("arrangements tictactoe --marks 18446744073709551615,2", 2, "cannot fit"),
        ("arrangements tictactoe --marks 9 --moves b2", 2, "has 8 empty cells"),
        ("arrangements tictactoe --marks -1", 2, "whole number"),
        ("arrangements tictactoe --marks 3 --colors 3", 2, "neither"),
        ("arrangements tictactoe --moves b2 --swap-marks", 2, "cannot be swapped"),
        ("arrangements tictactoe --colors 1000000001", 2, "too many colours"),
        ("arrangements gomoku --colors 6 --inventory", 3, "the limit is"),
        ("arrangements necklace:60000", 3, "the limit is"),
        ("arrangements tictactoe --colors 99 --list", 3, "at most 50 colours"),
        ("arrangements tictactoe --colors 99 --list --json", 3, "at most 50 colours"),
        ("arrangements gomoku --gallery --limit 100000000", 3, "too long to keep"),
        ("arrangements graph:60 --colors 2", 3, "more than 250000 terms"),
        ("symmetry group:3", 2, "needs generators"),
        ("symmetry group:3 --generators (1,2", 2, "the text ends"),
        ("symmetry group:3 --generators (1,4)", 2, "there is no point 4"),
        ("symmetry group:3 --generators (1,2,1)", 2, "appears twice"),
        ("symmetry tictactoe --generators (1,2)", 2, "only group:N"),
        ("symmetry graph:363", 2, "the limit is 362"),
        ("symmetry hypercube:99999999999999999999999", 2, "the limit is 15"),
        ("symmetry necklace:x", 2, "number of beads"),
        ("symmetry neclace:6", 2, "did you mean `necklace:6`"),
        ("symmetry necklace:6 --moves 1", 2, "not a game"),
        ("same fifteen tictactoe --moves b2", 2, "name that game first"),
    ];
    for (command, status, words) in refusals {
        run(command).refuses(status, words);
    }
}

#[test]
fn a_group_whose_cycle_index_is_too_long_still_has_an_order() {
    let answer = run("symmetry graph:60 --json").json(3);
    assert_eq!((answer["order"].as_str().unwrap().len(), &answer["cycle_index"]), (82, &Value::Null));
}

#[test]
fn fifteen_is_tictactoe_on_the_magic_square() {
    let text = run("same fifteen tictactoe").out;
    let square = text.lines().skip(2).map(|row| row.replace(' ', "")).collect::<Vec<_>>().join("/");
    assert_eq!(least_image(&square), least_image("816/357/492"), "{text}");

    let answer = ask("same fifteen tictactoe --moves '8 1 5 9 2'");
    let cells = ["8", "1", "5", "9", "2"].map(|number| answer["mapping"][number].as_str().unwrap());
    assert_eq!((&answer["same"], &answer["moves"]), (&json!(true), &json!(cells)));
    let end = ask(&format!("show tictactoe --moves '{}'", cells.join(" ")));
    assert_eq!((&end["winner"], &end["board"]), (&json!("X"), &answer["board"]));
    assert_eq!(ask("same fifteen tictactoe --moves 5 --notation index0")["moves"], json!(["4"]));
}

#[test]
fn different_games_exit_with_1_and_say_why() {
    let answer = run("same mnk:4,4,4 mnk:4,4,3 --json").json(1);
    assert_eq!(answer["same"], false);
    assert_eq!(answer["reason"], "they differ in the number of lines: 10 (mnk:4,4,4) against 24 (mnk:4,4,3)");
    assert_eq!(run("same connect4:5x4 connect4:4x5").status, 1);
    assert_eq!(run("same mnk:5,4,4 mnk:4,5,4").status, 0);
    assert_eq!(run("same fifteen+wild tictactoe+wild --moves 5=O").status, 0);
}
