//! `solve`, `analyze`, `show` and `games`.

use serde_json::{Value, json};

use crate::harness::{Folder, ask, run};

fn fields<const N: usize>(answer: &Value, names: [&str; N]) -> Value {
    names
        .map(|name| answer.get(name).unwrap_or_else(|| panic!("no {name} in {answer}")).clone())
        .to_vec()
        .into()
}

fn verdict(arguments: &str) -> Value {
    fields(&ask(arguments), ["to_move", "result", "winner", "plies"])
}

#[test]
fn solve_gives_the_result_for_the_player_to_move() {
    assert_eq!(verdict("solve tictactoe"), json!(["X", "draw", null, null]));
    assert_eq!(verdict("solve mnk:4,3,3 --exact"), json!(["X", "win", "X", 7]));
    assert_eq!(verdict("solve tictactoe --moves 'b2 b1 a1' --exact"), json!(["O", "loss", "X", 4]));
    assert_eq!(verdict("solve sim --exact"), json!(["X", "loss", "O", 15]));
}

#[test]
fn a_finished_position_has_its_outcome_and_no_move() {
    let answer = ask("analyze tictactoe --board XXX/OO./...");
    assert_eq!(
        fields(&answer, ["result", "winner", "plies", "move", "moves"]),
        json!(["loss", "X", 0, null, []])
    );
    assert_eq!(
        fields(&ask("solve tictactoe --board XOX/XOO/OXX"), ["result", "plies", "move"]),
        json!(["draw", null, null])
    );
}

#[test]
fn answers_use_the_users_marks() {
    assert_eq!(verdict("solve mnk:4,3,3 --first O --exact"), json!(["O", "win", "O", 7]));
    assert_eq!(verdict("solve tictactoe --board OO./X../... --exact")[0], "X");
    assert_eq!(
        verdict("solve tictactoe --board OO./XX./... --to-move O --exact"),
        json!(["O", "win", "O", 1])
    );
    assert_eq!(ask("solve tictactoe+maker-breaker --first o")["winner"], "O");
}

#[test]
fn answers_use_the_users_notation() {
    for (notation, moves, best) in [
        ("index0", "0 3 1 4", "2"),
        ("index1", "1425", "3"),
        ("numpad", "7,4,8,5", "9"),
        ("rowcol0", "(0,0) (1,0) (0,1) (1,1)", "0,2"),
        ("rowcol1", "[[1, 1], [2, 1], [1, 2], [2, 2]]", "1,3"),
    ] {
        let answer = ask(&format!("solve tictactoe --exact --notation {notation} --moves '{moves}'"));
        assert_eq!(fields(&answer, ["board", "move"]), json!(["XX./OO./...", best]), "{notation}");
    }
    assert_eq!(ask("solve connect4 --exact --notation columns0 --moves 010101")["move"], "0");
    run("solve tictactoe --moves '4 1'").refuses(2, "--notation numpad");
}

#[test]
fn analyze_counts_the_move_itself() {
    let answer = ask("analyze tictactoe --board XX./OO./... --exact");
    let moves: Vec<Value> = answer["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|worth| fields(worth, ["move", "result", "plies"]))
        .collect();
    assert_eq!(
        Value::from(moves),
        json!([
            ["c3", "win", 1],
            ["c2", "draw", null],
            ["a1", "loss", 2],
            ["b1", "loss", 2],
            ["c1", "loss", 2]
        ])
    );
}

#[test]
fn a_board_comes_from_standard_input_and_moves_follow_it() {
    let answer = Folder::new()
        .feed("show tictactoe --board - --moves c1 --json", "x|-|o\r\n-|x|-\r\no|-|-\r\n")
        .json(0);
    assert_eq!(fields(&answer, ["board", "finished", "winner"]), json!(["X.O/.X./O.X", true, "X"]));
    assert_eq!(ask("show tictactoe --board -X-O-----")["board"], ".X./O../...");
}

#[test]
fn only_show_answers_for_an_impossible_board() {
    for arguments in [
        "tictactoe --board XXX/OOO/...",
        "tictactoe --board XXX/.../...",
        "connect4:4x4 --board X.../..../..../O...",
    ] {
        assert_eq!(ask(&format!("show {arguments}"))["legal"], false);
        run(&format!("solve {arguments}")).refuses(2, "error: ");
    }
}

#[test]
fn show_lists_cells_and_lines() {
    let answer = ask("show fifteen");
    assert_eq!(answer["cells"], json!(["1", "2", "3", "4", "5", "6", "7", "8", "9"]));
    assert_eq!(answer["lines"].as_array().unwrap().len(), 8);
    assert_eq!(ask("show tictactoe+maker-breaker")["lines_by_player"]["O"], json!([]));
}

#[test]
fn a_written_rule_file_is_the_same_game() {
    let folder = Folder::new().with("mine.toml", run("show mnk:4,3,3 --toml").out);
    assert_eq!(folder.run("solve mine.toml --exact --json").json(0)["plies"], 7);
}

#[test]
fn bad_input_points_at_the_place() {
    run("solve tictactoe --moves 'b2 a1 b2'").refuses(2, "b2 a1 b2\n        ^^");
    run("solve tictacto").refuses(2, "did you mean `tictactoe`?");
    run("solve missing.toml").refuses(2, "cannot read missing.toml");
    for option in
        ["--threads 0", "--memory 64", "--time soon", "--first Z", "--notation chess", "--format pons"]
    {
        run(&format!("solve tictactoe {option}")).refuses(2, option.split(' ').next().unwrap());
    }
    for game in
        ["mnk:9999,9999,5", "cube:9,9", "sum:500,40,9000", "clique:32,16", "mnk:99999999999999999999,1,1"]
    {
        run(&format!("solve {game}")).refuses(2, "error: ");
    }
}

#[test]
fn a_limit_gives_the_bounds_so_far() {
    let answer = run("analyze connect4:10x10 --time 50ms --json").json(3);
    assert_eq!(fields(&answer, ["result", "winner", "move"]), json!(["unknown", null, null]));
    assert_eq!(answer["bounds"]["at_least"]["result"], "loss");
    assert_eq!(answer["moves"].as_array().unwrap().len(), 10);
}

#[test]
fn every_command_has_help_with_examples_and_completions() {
    let help = run("--help").out;
    let listing = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = listing
        .lines()
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let script = run("completions bash").out;
    for command in commands.filter(|command| !["help", "games"].contains(command)) {
        assert!(
            run(&format!("{command} --help")).out.contains(&format!("  loshu {command} ")),
            "{command} has no example"
        );
        assert!(script.contains(command));
    }
}
