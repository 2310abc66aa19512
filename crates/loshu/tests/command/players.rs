//! `verify`, `grade`, `review`, `odds`, `strategy`, `move`, `match`, `train` and `play`.

use serde_json::{Value, json};

use crate::harness::{Folder, ask, run};

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_mirror_strategy_loses_at_fifteen_but_not_at_its_misere() {
    let found = run("verify fifteen --player mirror --as X --json").json(1);
    assert_eq!(["games", "wins", "draws", "losses"].map(|field| &found[field]), ["360", "0", "192", "168"]);
    assert_eq!((&found["never_loses"], &found["keeps_value"]), (&json!(false), &json!(false)));
    assert_eq!(found["shortest_loss"], json!(["5", "1", "9", "6", "4", "8"]));
    assert_eq!((&found["first_mistake"]["ply"], &found["first_mistake"]["move"]), (&json!(3), &json!("9")));
    let misere = ask("verify fifteen+misere --player mirror --as X");
    assert_eq!((&misere["never_loses"], &misere["shortest_loss"]), (&json!(true), &Value::Null));
}

#[test]
fn counting_paths_holds_as_x_and_loses_as_o() {
    assert_eq!(ask("verify tictactoe --player paths --as X")["never_loses"], true);
    assert_eq!(run("verify tictactoe --player paths --as O --json").json(1)["never_loses"], false);
    // When O starts, the marks trade seats.
    assert_eq!(ask("verify tictactoe --player paths --as O --first O")["never_loses"], true);
}

#[test]
fn a_game_too_large_to_cover_is_hunted_and_never_called_safe() {
    let found = run("verify gomoku --player win,block --as O --memory 1M --time 4s --json").json(1);
    let moves: Vec<&str> =
        found["shortest_loss"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    assert_eq!(ask(&format!("show gomoku --moves '{}'", moves.join(" ")))["winner"], "X");
    assert_eq!((&found["games"], &found["complete"]), (&Value::Null, &json!(false)));
    assert_eq!(
        run("verify mnk:9,9,9 --player win,block --memory 1M --time 0s --json").json(3)["never_loses"],
        Value::Null
    );
}

#[test]
fn a_player_that_cannot_cope_with_the_game_is_declined() {
    run("verify connect4 --player paths").refuses(3, "too many positions");
}

#[test]
fn the_odds_of_tic_tac_toe_are_the_published_ones() {
    let odds = ask("odds tictactoe");
    assert_eq!(odds["random"], json!({"X": "737/1260", "O": "121/420", "draw": "8/63"}));
    assert_eq!(
        [0, 1, 4].map(|index| &odds["moves"][index]["path_share"]),
        ["1221/2311", "593/1233", "326/539"]
    );
    assert_eq!(ask("odds tictactoe --against random --as X")["against"]["X"], "191/192");
    assert_eq!(
        ask("odds tictactoe --against random --as O")["against"],
        json!({"X": "0/1", "O": "866/945", "draw": "79/945"})
    );
    assert_eq!(ask("odds tictactoe --first O")["random"]["O"], "737/1260");
    assert_eq!(ask("odds tictactoe --moves 'a1 b1 a2 b2 a3'")["random"]["X"], "1/1");
}

#[test]
fn odds_that_are_estimates_say_so() {
    let odds = run("odds connect4 --time 1s --json").json(3);
    assert!(odds["estimate"] == true && odds["random"]["X"].is_f64());
    assert!(run("odds tictactoe --sample 100").out.contains("These are estimates"));
}

#[test]
fn a_review_depends_on_the_route() {
    let first = ask("review tictactoe --moves 'b2 b3 c3 a1 a3 c2'");
    assert_eq!(
        column(&first["moves"], "grade"),
        json!(["best", "mistake", "best", "best", "mistake", "mistake"])
    );
    assert_eq!(column(&first["moves"], "foresight"), json!([null, 6, null, null, 3, 2]));
    assert_eq!(
        (&first["players"]["X"]["sound_share"], &first["players"]["O"]["blunders"]),
        (&json!("2/3"), &json!(1))
    );
    let second = ask("review tictactoe --moves 'c3 b3 a3 c2 b2 a1'");
    assert_eq!(
        column(&second["moves"], "grade"),
        json!(["best", "mistake", "mistake", "mistake", "best", "best"])
    );
    assert_eq!(first["board"], second["board"]);
    run("review tictactoe --board XO./.X./..O").refuses(2, "no moves to review");
}

#[test]
fn a_batch_of_games_is_summed_up() {
    let games = "\u{feff}b2 b3 c3 a1 a3 c2 c1\r\n\r\nb2 b2\r\nb2 a1\r\n";
    let batch = Folder::new().feed("review tictactoe --batch - --json --summary", games);
    let lines = batch.json_lines();
    assert!(batch.status == 2 && lines.len() == 4 && lines[1]["error"].is_string());
    let summary = &lines[3]["summary"];
    assert_eq!([&summary["games"], &summary["flawless"], &summary["outcomes"]["X"]], ["2", "1", "1"]);
    assert_eq!(summary["players"]["O"]["sound_share"], "1/2");
    assert_eq!(Folder::new().feed("review tictactoe --batch - --json", games).json_lines().len(), 3);
}

#[test]
fn a_grade_covers_every_position_or_a_sample() {
    let perfect = ask("grade tictactoe --player perfect");
    assert_eq!(
        (&perfect["positions"], &perfect["sound_share"], &perfect["worst"]),
        (&json!("4520"), &json!("1/1"), &json!([]))
    );
    assert_eq!(ask("grade tictactoe --player random")["sound_share"], perfect["random_share"]);
    let sample = ask("grade connect4 --player perfect --sample 20 --min-ply 30");
    assert_eq!(
        (&sample["positions"], &sample["sound_share"], &sample["estimate"]),
        (&json!("20"), &json!("1/1"), &json!(true))
    );
    run("grade connect4 --player random").refuses(3, "--sample");
}

#[test]
fn each_seat_of_fifteen_has_a_strategy_of_one_page() {
    let folder = Folder::new();
    for seat in ["X", "O"] {
        assert_eq!(
            folder.run(&format!("strategy fifteen --as {seat} -o s.txt --json")).json(0)["verified"],
            true
        );
        let text = std::fs::read_to_string(folder.path().join("s.txt")).unwrap();
        assert!(text.lines().count() <= 40 && text.lines().all(|line| line.len() <= 80), "{text}");
        let found = folder.run(&format!("verify fifteen --player strategy:s.txt --as {seat} --json")).json(0);
        assert!(found["never_loses"] == true && found["keeps_value"] == true);
    }
    folder.run("verify fifteen --player strategy:s.txt --as X").refuses(2, "made to play O");
    folder.run("verify tictactoe --player strategy:s.txt").refuses(2, "saved for fifteen");
    folder.run("verify fifteen --player menace:s.txt").refuses(2, "not a saved menace");
    folder.run("verify fifteen --player network:none.json").refuses(2, "cannot read none.json");
    folder.run("strategy gomoku --time 100ms").refuses(3, "too large");
}

#[test]
fn trained_players_can_be_saved_and_played() {
    let folder = Folder::new();
    let trained = folder.run("train tictactoe menace -o m.json --json").json(0);
    let losses = column(&trained["curve"], "losses");
    assert!(trained["boxes"] == "304" && losses[10].as_f64().unwrap() < losses[0].as_f64().unwrap() / 2.0);
    folder.run("train tictactoe network -o n.json --epochs 2 --json").json(0);
    for player in ["menace:m.json", "network:n.json"] {
        assert_eq!(
            folder.run(&format!("match tictactoe random {player} --games 300 --json")).json(0)["stronger"],
            player
        );
    }
    folder.run("train tictactoe menace --epochs 2").refuses(2, "for a network");
    folder.run("train tictactoe menace --rewards 1,2").refuses(2, "three numbers");
}

#[test]
fn every_command_works_on_every_kind_of_game() {
    for game in [
        "connect4:4x3",
        "clique:5,3+misere",
        "mnk:3,2,2+most-lines",
        "notakto:1",
        "treblecross:7",
        "mnk:3,2,3+wild",
        "mnk:3,2,2+last:2",
        "morris",
    ] {
        let opening = ask(&format!("move {game} --player level:2"))["move"].as_str().unwrap().to_owned();
        for question in [
            "grade _ --player lookahead:2",
            "odds _ --against win,safe",
            "strategy _ --punish",
            "match _ level:5 random --games 4",
            "train _ menace --games 20",
            &format!("review _ --moves {opening}"),
            "play _ --as O",
        ] {
            let done = run(&question.replace('_', game));
            assert!(done.status == 0 && done.err.is_empty(), "{question} on {game}: {done:?}");
        }
        let verified = run(&format!("verify {game} --player perfect --json"));
        assert_eq!(verified.json_lines()[0]["keeps_value"], true, "{game}");
    }
}

#[test]
fn a_game_in_the_terminal_has_hints_undo_levels_and_a_review() {
    let typed = "undo\na1\nb2\nhint\nundo\nlevel 5\nb1\nhelp\nnew\nb2\nquit\n";
    let played = Folder::new().feed("play tictactoe --against center,corner --seed 1 --json", typed);
    let lines = played.json_lines();
    assert!(
        played.status == 0
            && played.err.contains("no move to take back")
            && played.err.contains("b2 is taken"),
        "{played:?}"
    );
    assert_eq!(
        (&lines[1]["moves"], &lines[2]["result"], &lines[3]["moves"]),
        (&json!(["a1", "b2"]), &json!("draw"), &json!([]))
    );
    assert_eq!(column(&lines[lines.len() - 1]["moves"], "grade"), json!(["best", "best"]));
    let won = Folder::new().feed("play tictactoe --moves 'a1 b1 a2 b2'", "a3\n");
    assert!(won.out.contains("You win.") && won.out.contains("mistake"), "{won:?}");
}
