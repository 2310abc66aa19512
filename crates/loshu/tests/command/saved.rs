//! Files that earlier versions wrote, in `tests/saved`. Add to them, and never write them again.

use loshu::{AnyGame, Game, Precision, Resources, Values};
use loshu_testkit::all_values;
use serde_json::json;

use crate::harness::Folder;

#[test]
fn proofs_still_hold_and_play() {
    let folder = Folder::with_saved_files();
    for (file, game, winner) in [
        ("compressed.proof.zst", "mnk:4,3,3", Some("X")),
        ("cycles.proof", "mnk:3,2,3+last:2", None),
        ("gravity.proof", "tictactoe+gravity", None),
        ("lgame.proof", "lgame", Some("O")),
        ("maker-breaker.proof", "tictactoe+maker-breaker", Some("X")),
        ("mirror.proof", "tictactoe+misere", None),
        ("most-lines.proof", "mnk:4,4,4+most-lines", None),
        ("notakto.proof", "notakto:1", Some("X")),
        ("o-first.proof", "fifteen", None),
        ("pg.proof", "puzzle.pg", Some("X")),
        ("potential.proof", "mnk:5,5,5+maker-breaker", Some("O")),
        ("rule-file.proof", "corner.toml", None),
        ("slides.proof", "morris", Some("X")),
        ("swaps.proof", "mnk:5,4,4", None),
        ("wild.proof", "tictactoe+wild", Some("X")),
    ] {
        let checked = folder.run(&format!("check {file} --game {game} --json")).json(0);
        assert_eq!(checked["winner"], json!(winner), "{file}");
        let [board, to_move] = ["board", "to_move"].map(|field| checked[field].as_str().unwrap());
        let (seat, position) = (winner.unwrap_or("O"), format!("--board {board} --to-move {to_move}"));
        let played =
            folder.run(&format!("match {game} proof:{file} random --as {seat} {position} --games 20 --json"));
        assert_eq!(played.json(0)["losses"], "0", "{file}");
    }
}

#[test]
fn tables_still_have_every_value() {
    let folder = Folder::with_saved_files();
    for (name, spec) in [
        ("book", "mnk:4,3,3+gravity"),
        ("maker-breaker", "mnk:3,2,2+maker-breaker"),
        ("misere", "mnk:3,2,2+misere"),
        ("most-lines", "mnk:3,2,2+most-lines"),
        ("notakto", "notakto:1"),
        ("pg", "puzzle.pg"),
        ("results", "tictactoe"),
        ("rule-file", "corner.toml"),
        ("vanishing", "mnk:3,2,3+last:2"),
        ("wild", "mnk:3,2,3+wild"),
    ] {
        let info = folder.run(&format!("table info {name}.table --json")).json(0);
        assert_eq!(folder.run(&format!("solve {spec} --table {name}.table --json")).json(0)["nodes"], "0");
        let values =
            Values::open(&folder.path().join(format!("{name}.table")), &Resources::default()).unwrap();
        let game: &AnyGame = values.game();
        let mut held = 0;
        for (position, truth) in all_values(game) {
            let Some(value) = values.value(&position).unwrap() else { continue };
            let mover = game.to_move(&position);
            let winner = [Some(mover.opponent()), None, Some(mover)][value.verdict().unwrap() as usize];
            assert_eq!(winner, truth.winner, "{name}: {position:?}");
            if info["exact"] == true && winner.is_some() {
                assert!(
                    Precision::Exact.is_met_by(value) && value.plies() == truth.plies,
                    "{name}: {position:?}"
                );
            }
            held += usize::from(values.depth().is_none_or(|depth| position.as_placement().ply() <= depth));
        }
        assert_eq!(info["positions"], held.to_string(), "{name}");
    }
}

#[test]
fn players_still_play_as_they_did() {
    let folder = Folder::with_saved_files();
    for (game, player) in [
        ("tictactoe", "strategy:board.strategy"),
        ("fifteen", "strategy:relabelled.strategy"),
        ("morris", "strategy:slides.strategy"),
        ("notakto:1", "strategy:no-symmetry.strategy"),
        ("mnk:3,2,3+gravity+wild", "strategy:gravity-wild.strategy"),
        // Without its weights it loses.
        ("tictactoe", "network:network.json --as O"),
    ] {
        let verified = folder.run(&format!("verify {game} --player {player} --json")).json(0);
        assert_eq!(verified["keeps_value"], true, "{player}");
    }
    // These depend on the number of beads in its boxes.
    let odds = folder.run("odds mnk:3,2,3+gravity+wild --against menace:menace.json --json").json(0);
    assert_eq!(odds["against"], json!({"X": "2045/5964", "O": "11561/29820", "draw": "1339/4970"}));
}

#[test]
fn text_files_read_the_same_as_windows_saves_them() {
    let folder = Folder::with_saved_files();
    for (file, question) in [
        ("rule-file.proof", "check FILE"),
        ("relabelled.strategy", "verify fifteen --player strategy:FILE"),
        ("menace.json", "odds mnk:3,2,3+gravity+wild --against menace:FILE"),
        ("network.json", "move tictactoe --moves a1 --seed 1 --player network:FILE"),
        ("corner.toml", "show FILE"),
        ("puzzle.pg", "show FILE"),
    ] {
        let answer = || folder.run(&format!("{} --json", question.replace("FILE", file))).json(0);
        let (expected, path) = (answer(), folder.path().join(file));
        let text =
            format!("\u{feff}\n{}\n", std::fs::read_to_string(&path).unwrap()).replace('\n', "\r\n\r\n");
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(answer(), expected, "{file}");
        }
    }
}

#[test]
fn a_proof_is_known_to_be_compressed_by_its_bytes() {
    let folder = Folder::with_saved_files();
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert_eq!(folder.feed("check -", read("compressed.proof.zst")).status, 0);
    assert_eq!(Folder::new().with("unpacked.zst", read("pg.proof")).run("check unpacked.zst").status, 0);
}
