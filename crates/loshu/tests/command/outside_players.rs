//! Players that are other programs. Here they are shell scripts.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::harness::{Folder, Run};

/// Sets `legal` to the JSON list of legal moves, without its brackets.
const EACH_TURN: &str = r#"while read -r line; do legal=${line#*'"legal":['}; legal=${legal%%]*}"#;

fn with_bot(script: &str, arguments: &str) -> (Folder, Run) {
    let folder = Folder::new().with("my bot.sh", script);
    let run = folder.run(&format!("{arguments} --player \"exec:sh 'my bot.sh'\""));
    (folder, run)
}

#[test]
fn a_program_that_offers_every_move_is_the_random_player() {
    let (_, run) = with_bot(
        &format!("{EACH_TURN}; echo \"[$legal]\"; done"),
        "verify tictactoe --moves 'b2 a1 c3' --as O --json",
    );
    let (found, random) = (
        run.json(1),
        crate::harness::run("verify tictactoe --moves 'b2 a1 c3' --as O --player random --json").json(1),
    );
    assert!(["games", "wins", "losses", "shortest_loss"].iter().all(|&field| found[field] == random[field]));
}

#[test]
fn it_is_told_the_position_in_the_users_marks_and_notation() {
    let script = "read -r line; echo \"$line\" > asked; echo '(0, 2) 2,2'";
    let (folder, run) =
        with_bot(script, "move tictactoe --first O --notation rowcol0 --moves '1,1 0,0' --json");
    assert_eq!(
        run.json(0)["choices"],
        json!([{"move": "0,2", "chance": "1/2"}, {"move": "2,2", "chance": "1/2"}])
    );
    let asked: Value = serde_json::from_slice(&std::fs::read(folder.path().join("asked")).unwrap()).unwrap();
    assert_eq!(
        (&asked["board"], &asked["moves"], &asked["to_move"]),
        (&json!("X../.O./..."), &json!(["1,1", "0,0"]), &json!("O"))
    );
    assert_eq!(asked["legal"].as_array().unwrap().len(), 7);
}

#[test]
fn answers_that_vary_leave_the_question_open() {
    // Nobody can make a line here, so every move is safe.
    let question = "verify mnk:2,2,3 --json";
    let (_, steady) = with_bot(&format!("{EACH_TURN}; echo ${{legal%%,*}}; done"), question);
    assert_eq!(steady.json(0)["never_loses"], true);
    let turns = "n=$((n + 1)); if [ $((n % 5)) = 0 ]; then echo ${legal##*,}; else echo ${legal%%,*}; fi";
    let found = with_bot(&format!("{EACH_TURN}; {turns}; done"), question).1.json(3);
    assert_eq!((&found["never_loses"], &found["erratic"]), (&Value::Null, &json!(true)));
}

#[test]
fn a_broken_program_is_stopped_and_the_position_named() {
    for (script, words) in [
        ("read -r line; echo 'no such key' >&2; exit 7", "it last said: no such key"),
        ("exit 7", "ended (exit status: 7)"),
        ("read -r line; sleep 600", "gave no move within"),
        ("read -r line; yes ''", "gave no move within"),
        ("read -r line; yes noise >&2", "gave no move within"),
        ("read -r line; yes | tr -d '\\n'", "flooded"),
        ("yes a1", "the player"),
        ("read -r line; echo b2; read -r line", "answered `b2`, which is not a legal move"),
        ("read -r line; printf 'a1 \\033[2J\\n'; read -r line", "answered `a1 \u{fffd}[2J`"),
    ] {
        let patience = if words.starts_with("gave") { "300ms" } else { "20s" };
        let (_, run) = with_bot(script, &format!("verify tictactoe --moves b2 --move-time {patience}"));
        run.refuses(2, words);
        assert!(run.err.contains(", as O on ") && run.err.contains(", after b2"), "{script}: {run:?}");
    }
}

#[test]
fn what_a_program_started_ends_with_it() {
    let folder = Folder::new()
        .with("bot.sh", "exec 3> pipe; (sleep 60; echo survived >&3) & read -r line; echo b2; wait");
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The pipe ends when the last process that holds it does.
    let heard = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    assert_eq!(folder.run("move tictactoe --player 'exec:sh bot.sh' --json").json(0)["move"], "b2");
    assert_eq!(heard.join().unwrap(), "");
}

#[test]
fn the_command_is_never_given_to_a_shell() {
    let folder = Folder::new();
    folder
        .run("move tictactoe --player 'exec:echo $(touch made) > made; touch made'")
        .refuses(2, "the player");
    assert!(!folder.path().join("made").exists());
    folder.run("move tictactoe --player exec:./missing").refuses(2, "cannot run `./missing`");
    folder.run("move tictactoe --player exec:").refuses(2, "needs a command");
    folder.run("move tictactoe --player \"exec:sh 'open\"").refuses(2, "never closed");
}
