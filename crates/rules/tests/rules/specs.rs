use loshu_rules::{AnyGame, BASES, ErrorKind, Game, Outcome, Player, Reader, Setup};

fn outcome(spec: &str, moves: &str) -> Option<Outcome> {
    let game = AnyGame::load(spec).unwrap();
    game.outcome(&Reader::new(&game, &Setup::default()).unwrap().moves(moves).unwrap().position)
}

#[test]
fn each_family_has_its_cells_and_lines() {
    for (spec, cells, lines) in [
        ("tictactoe", 9, 8),
        ("tictactoe+torus", 9, 12),
        ("gomoku", 225, 572),
        ("connect4", 42, 69),
        (" Connect4:5X4 ", 20, 17),
        ("qubic", 64, 76),
        ("cube:3,4", 81, 272),
        ("cube:8,3", 512, 244),
        ("fifteen", 9, 8),
        ("sim", 15, 20),
        ("mnk:3,3,1", 9, 9),
        ("mnk:3,3,4", 9, 0),
        ("mnk:4,1,4+torus", 4, 1),
        ("notakto:2", 18, 16),
        ("treblecross:10", 10, 8),
    ] {
        let game = AnyGame::load(spec).unwrap();
        assert_eq!((game.cell_count(), game.lines(Player::X).len()), (cells, lines), "{spec}");
    }
}

#[test]
fn every_listed_name_loads() {
    for entry in BASES.iter().filter(|entry| !entry.spec.contains([':', '.'])) {
        assert_eq!(AnyGame::load(entry.spec).unwrap().name(), entry.spec);
    }
}

#[test]
fn modifiers_change_what_a_line_means() {
    let (x_line, o_line) = ("a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 b3");
    assert_eq!(outcome("tictactoe", x_line), Some(Outcome::Won(Player::X)));
    assert_eq!(outcome("tictactoe+misere", x_line), Some(Outcome::Won(Player::O)));
    assert_eq!(outcome("tictactoe+most-lines", x_line), None);
    assert_eq!(outcome("tictactoe+maker-breaker", o_line), None);
    assert_eq!(
        outcome("tictactoe+maker-breaker", "b2 a1 a2 c2 b1 b3 a3 c1 c3"),
        Some(Outcome::Won(Player::O))
    );
    assert_eq!(outcome("tictactoe+wild", "a1=O a2=O a3=O"), Some(Outcome::Won(Player::X)));
    assert_eq!(outcome("tictactoe+torus", "a2 a1 b3 b1 c1"), Some(Outcome::Won(Player::X)));
    // The oldest mark, a1, has gone by the time that a3 is counted.
    assert_eq!(outcome("tictactoe+last:3", "a1 b1 a2 b2 c3 c1 a3"), None);
}

#[test]
fn a_wrong_spec_says_what_to_do() {
    for (spec, words) in [
        ("", "loshu games"),
        ("conect4", "connect4"),
        ("mnk:3,3", "as in mnk:4,4,3"),
        ("mnk", "takes 3 numbers"),
        ("connect4:5", "as in connect4:6x5"),
        ("qubic:4", "short for cube:4,3"),
        ("lgame:2", "write just lgame"),
        ("notakto:2+misere", "already loses"),
        ("morris+wild", "only +misere"),
        ("mnk:0,3,3", "^"),
        ("mnk:3,x,3", "^"),
        ("tictactoe+miser", "misere"),
        ("fifteen+gravity", "gravity"),
        ("tictactoe+maker-breaker+most-lines", "most-lines"),
        ("mnk:9999,9999,5", "512"),
        ("sum:500,40,9000", "lines"),
    ] {
        let error = AnyGame::load(spec).unwrap_err();
        assert!(error.kind() == ErrorKind::BadInput && error.to_string().contains(words), "{spec}: {error}");
    }
}

#[test]
fn a_spec_from_a_stranger_opens_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    std::fs::write(&path, AnyGame::load("tictactoe").unwrap().to_toml().unwrap()).unwrap();
    assert!(
        AnyGame::load(path.to_str().unwrap()).is_ok() && AnyGame::from_spec(path.to_str().unwrap()).is_err()
    );
}
