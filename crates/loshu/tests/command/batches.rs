//! `--batch`, and how long work ends.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};

use loshu_testkit::public_data;
use serde_json::Value;

use crate::harness::Folder;

#[test]
fn each_line_is_answered_in_place() {
    let run = Folder::new()
        .feed("solve tictactoe --batch - --json", "b2 b1\n\nXX./OO./...\r\nb2 b2\nXXX/OOO/...\na1");
    let lines = run.json_lines();
    let column = |name: &str| lines.iter().map(|line| line[name].clone()).collect::<Value>().to_string();
    assert_eq!(column("line"), "[1,3,4,5,6]");
    assert_eq!(column("result"), r#"["win","win",null,null,"draw"]"#);
    assert_eq!(lines[2]["error"], "move 2 is illegal: b2 is taken");
    run.refuses(2, "2 bad lines");
}

#[test]
fn threads_keep_the_order() {
    let cells = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"];
    let openings: Vec<String> =
        (0..40_000).map(|i| format!("{} {}", cells[i % 9], cells[(i + 1 + i / 9 % 8) % 9])).collect();
    let answers = |threads| {
        let run = Folder::new()
            .feed(&format!("solve tictactoe --batch - --json --threads {threads}"), openings.join("\n"));
        run.json_lines()
            .iter()
            .map(|line| (line["input"].as_str().unwrap().to_owned(), line["result"].clone()))
            .collect::<Vec<_>>()
    };
    let alone = answers(1);
    assert!(alone.iter().map(|(input, _)| input).eq(&openings));
    assert_eq!(answers(5), alone);
}

#[test]
fn pons_lines_read_the_same_with_any_separator() {
    for line in
        ["4455", "4455 18", "4455\t-3", "4455,18", "4455;18", "\"4455\",\"18\"", "\u{feff}4455 18\r\n"]
    {
        assert_eq!(
            Folder::new().feed("solve connect4 --batch - --format pons", line).out,
            "4455 18\n",
            "{line:?}"
        );
    }
    let run = Folder::new().feed("analyze connect4:4x4 --batch - --format pons", "1111223");
    assert_eq!(run.out.split(' ').nth(1), Some("-1000"));
}

#[test]
fn a_table_keeps_its_labels() {
    let folder =
        Folder::new().with("boards.CSV", "My boards\n\na;b;c;d;e;f;g;h;i;class\nx;x;;o;o;;;;;near\n");
    let lines = folder.run("solve tictactoe --batch boards.CSV --json").json_lines();
    assert_eq!(
        (lines.len(), &lines[0]["board"], &lines[0]["label"]),
        (1, &"XX./OO./...".into(), &"near".into())
    );
    let lines = folder.run("show tictactoe --batch boards.CSV --cell-order columns --json").json_lines();
    assert_eq!(lines[0]["board"], ".../XO./XO.");
}

#[test]
fn a_slow_line_does_not_stop_the_others() {
    let run = Folder::new().feed("solve connect4:10x10 --batch - --time-each 100ms --json", "1\n1 2 1 2 1 2");
    assert_eq!(run.status, 3);
    assert_eq!(
        run.json_lines().iter().map(|line| line["result"].as_str().unwrap()).collect::<Vec<_>>(),
        ["unknown", "win"]
    );
}

/// Starts a batch on standard input, and returns once it has answered a first line.
fn conversation(folder: &Folder, then: &str) -> (Child, impl BufRead + use<>) {
    let mut child = folder.command("solve connect4:10x10 --batch - --json --threads 1").spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    writeln!(child.stdin.as_mut().unwrap(), "1 2 1 2 1 2").unwrap();
    let mut answer = String::new();
    output.read_line(&mut answer).unwrap();
    assert!(answer.contains(r#""result":"win""#), "{answer}");
    write!(child.stdin.as_mut().unwrap(), "{then}").unwrap();
    (child, output)
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_batch_whether_it_waits_or_works() {
    for then in ["", "1\n"] {
        let (mut child, mut output) = conversation(&Folder::new(), then);
        let _open = child.stdin.take();
        std::thread::sleep(std::time::Duration::from_millis(300));
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3));
        let mut rest = String::new();
        output.read_to_string(&mut rest).unwrap();
        // On a busy machine the signal may come before the line is read.
        assert!(rest.is_empty() || rest.contains(r#""bounds""#), "{rest}");
    }
}

#[test]
fn a_batch_ends_when_its_reader_leaves() {
    let (mut child, output) = conversation(&Folder::new(), "");
    drop(output);
    writeln!(child.stdin.take().unwrap(), "1 2 1 2 1 2").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[ignore = "needs the public data"]
fn public_data_connect_four_scores() {
    for (set, lines) in
        [("L3_R1", 1000), ("L2_R1", 1000), ("L2_R2", 1000), ("L1_R1", 1000), ("L1_R2", 100), ("L1_R3", 5)]
    {
        let text = std::fs::read_to_string(public_data(&format!("connect4/Test_{set}"))).unwrap();
        let expected: Vec<&str> = text.lines().take(lines).collect();
        let run = Folder::new().feed("solve connect4 --batch - --format pons", expected.join("\n"));
        assert_eq!((run.status, expected.len()), (0, lines));
        assert_eq!(run.out.lines().collect::<Vec<_>>(), expected, "{set}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn public_data_tic_tac_toe_endings() {
    let table = std::fs::read(public_data("uci/tic-tac-toe.data")).unwrap();
    let lines = Folder::new()
        .with("endings.data", table)
        .run("show tictactoe --batch endings.data --json")
        .json_lines();
    assert_eq!(lines.len(), 958);
    for line in lines {
        assert!(
            line["finished"] == true && (line["winner"] == "X") == (line["label"] == "positive"),
            "{line}"
        );
    }
}
