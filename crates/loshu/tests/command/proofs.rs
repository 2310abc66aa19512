//! `prove`, `check`, the `proof:` player, and the prover behind `solve` and `analyze`.

use loshu::{AnyGame, Study, Watch, merge_proofs, prove, split_proof};
use serde_json::{Value, json};

use crate::harness::{Folder, ask, run};

fn fields(answer: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| answer[name].clone()).collect()
}

#[test]
fn what_is_proved_is_accepted_in_the_users_marks() {
    let folder = Folder::new()
        .with("rules.toml", "name = \"tictactoe\"\nboard = \"..../....\"\n[lines]\nshapes = [\"XX/X.\"]");
    let questions = [
        ("mnk:6,5,4", "", json!("X")),
        ("mnk:6,5,4", "--first O", json!("O")),
        ("tictactoe", "--board .X./.O./... --first O", json!("O")),
        ("connect4:4x4", "--moves 22", json!(null)),
        ("tictactoe", "--moves 'a1 b1 a2 b2 a3'", json!("X")),
        ("tictactoe+last:3", "--moves 'b1 b2'", json!("X")),
        ("rules.toml", "", json!(null)),
    ];
    for (index, (game, position, winner)) in questions.into_iter().enumerate() {
        let file = ["plain.proof", "packed.proof.zst"][index % 2];
        let proved = folder.run(&format!("prove {game} {position} -o {file} --json")).json(0);
        let checked = folder.run(&format!("check {file} --game {game} --json")).json(0);
        let names = ["winner", "board", "to_move", "proof_nodes"];
        assert_eq!(fields(&checked, &names), fields(&proved, &names));
        assert_eq!(
            fields(&checked, &["valid", "winner", "reason"]),
            json!([true, winner, null]),
            "{game} {position}"
        );
        assert_eq!(folder.run(&format!("prove {game} {position}")).status, 0);
    }
    // A proof stands alone: it holds its rule file, whatever that is named.
    std::fs::remove_file(folder.path().join("rules.toml")).unwrap();
    assert_eq!(folder.run("check plain.proof").status, 0);
    assert_eq!(folder.run("check plain.proof --game tictactoe").status, 1);
}

#[test]
fn a_bad_proof_is_a_no_and_a_missing_one_an_error() {
    let folder = Folder::new();
    folder.run("prove mnk:5,5,4 -o whole.zst --json").json(0);
    let packed = std::fs::read(folder.path().join("whole.zst")).unwrap();
    let folder = folder
        .with("cut.zst", &packed[..packed.len() - 9])
        .with("empty", "")
        .with("junk", [0, 159, 146, 150]);
    for arguments in ["cut.zst", "empty", "junk", "whole.zst --game mnk:5,5,4+maker-breaker"] {
        let checked = folder.run(&format!("check {arguments} --json")).json(1);
        assert!(checked["valid"] == false && checked["reason"].is_string(), "{checked}");
    }
    folder.run("check absent").refuses(2, "cannot read absent");
    folder.run("prove gomoku -o absent/proof").refuses(2, "its folder does not exist");
}

#[test]
fn a_stopped_proof_leaves_bounds_and_a_journal_but_no_proof() {
    let folder = Folder::new();
    let stopped = folder.run("prove mnk:5,5,4 -o p --time 0 --json").json(3);
    assert_eq!(fields(&stopped, &["result", "proof_nodes"]), json!(["unknown", null]));
    let files = || ["p", "p.partial"].map(|name| folder.path().join(name).exists());
    assert_eq!(files(), [false, true]);
    folder.run("prove mnk:5,5,4 -o p --json").json(0);
    assert_eq!(files(), [true, false]);
    run("prove connect4:5x5 --memory 1M").refuses(3, "does not fit in");
}

#[test]
fn solve_and_analyze_reach_boards_that_only_the_prover_can() {
    assert_eq!(ask("solve mnk:7,7,5")["result"], "draw");
    assert_eq!(ask("solve qubic+most-lines")["result"], "draw");
    let analyzed = ask("analyze mnk:7,6,5");
    assert!(analyzed["moves"].as_array().unwrap().iter().all(|worth| worth["result"] == "draw"));
    assert_eq!(
        fields(&ask("solve mnk:6,5,4 --moves 'c3 a1 d3 a5' --exact"), &["result", "plies"]),
        json!(["win", 3])
    );
    assert_eq!(ask("solve gomoku --moves 'h8 a1 i8 a3 j8 a5'")["plies"], 3);
}

#[test]
fn a_proof_plays_and_never_loses() {
    let folder = Folder::new();
    for (game, seat) in [
        ("tictactoe", "X"),
        ("tictactoe", "O"),
        ("mnk:4,3,3", "X"),
        ("notakto:2", "O"),
        ("morris", "X"),
        ("tictactoe+misere", "X"),
    ] {
        folder.run(&format!("prove {game} -o p --json")).json(0);
        assert_eq!(
            folder.run(&format!("verify {game} --player proof:p --as {seat} --json")).json(0)["never_loses"],
            true
        );
    }
    folder.run("verify tictactoe --player proof:p").refuses(2, "whose rules are not those of tictactoe");
}

#[test]
fn parts_proved_apart_merge_into_a_file_that_check_accepts() {
    let (folder, game, watch) = (Folder::new(), AnyGame::load("mnk:5,5,4").unwrap(), Watch::default());
    let study = Study::of(&game);
    let start = study.reader().moves("").unwrap();
    let prove_part = |moves: Vec<String>| {
        let path = folder.path().join(moves.concat());
        prove(&study, &study.reader().moves(&moves.join(" ")).unwrap(), Some(&path), &watch).unwrap();
        path
    };
    let parts: Vec<_> = split_proof(&study, &start, 1).unwrap().into_iter().map(prove_part).collect();
    assert_eq!(parts.len(), 6);
    merge_proofs(&study, &start, &parts, Some(&folder.path().join("whole")), &watch).unwrap();
    assert_eq!(
        fields(&folder.run("check whole --game mnk:5,5,4 --json").json(0), &["valid", "winner"]),
        json!([true, null])
    );
    assert!(merge_proofs(&study, &start, &parts[1..], None, &watch).is_err());
}
