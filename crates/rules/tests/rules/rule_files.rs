use loshu_rules::{AnyGame, Game, Outcome, Placement, Player, Reader, Setup};
use loshu_testkit::{for_random_cases, random_rules};

const CORNER_CUT: &str = r#"
name = "Corner cut"
board = """
. . . #
. . . .
. . X .
# O . .
"""
modifiers = ["misere"]

[lines]
in_a_row = 4
shapes = ["XX/XX"]
sets = [["b4", "a2", "d1"]]
"#;

const PUZZLE: &str = "% Black needs two of three.
#positions
a b c d
#blackinitials
#whiteinitials
d
#times
t1 t2 t3
#blackturns
t1 t3
#blackwins
a b
a c
#firstmoves
a b
";

#[test]
fn a_drawn_board_has_holes_stones_and_every_kind_of_line() {
    let game = Placement::from_toml(CORNER_CUT).unwrap();
    assert_eq!((game.name(), game.cell_count()), ("Corner cut", 14));
    assert_eq!(game.names_of(&game.starting_stones(Player::O)), ["b1"]);
    // Five runs and seven squares miss the holes.
    assert_eq!(game.lines(Player::X).len(), 5 + 7 + 1);
}

#[test]
fn a_written_rule_file_plays_the_same() {
    for_random_cases(500, |rng| {
        let rules = random_rules(rng, 24);
        let (game, written) = (&rules.game, rules.game.to_toml());
        let again = Placement::from_toml(&written).unwrap_or_else(|error| panic!("{written}\n{error}"));
        assert_eq!(again.cell_names(), game.cell_names(), "{written}");
        let mut positions = [game.start(), again.start()];
        loop {
            let view = |game: &Placement, position| {
                (game.to_move(position), game.outcome(position), game.moves(position))
            };
            assert_eq!(view(game, &positions[0]), view(&again, &positions[1]), "{}\n{written}", rules.text);
            let Some(cell) = rng.choice(game.moves(&positions[0])) else { break };
            positions = [game.play(&positions[0], cell), again.play(&positions[1], cell)];
        }
    });
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = CORNER_CUT.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let path = tempfile::Builder::new().suffix(".TOML").tempfile().unwrap().into_temp_path();
    for bytes in [windows.clone().into_bytes(), format!("\u{feff}{CORNER_CUT}").into_bytes(), utf16] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Placement::load(path.to_str().unwrap()), Placement::from_toml(CORNER_CUT));
    }
}

#[test]
fn an_unknown_key_stays_out_of_the_advice() {
    let error = AnyGame::from_toml(r#""a`, expected `\u001b[2J`" = 1"#).unwrap_err();
    assert!(error.advice().unwrap().starts_with("the keys here are name, board,"), "{error}");
    let shown = error.label("\x1b[2J").help("one\x1b[2J\ntwo").to_string();
    assert!(shown.ends_with("[2J\ntwo") && !shown.contains('\x1b'), "{shown}");
}

#[test]
fn a_wrong_rule_file_is_pointed_at() {
    for (from, to, words) in [
        ("in_a_row", "in_a_rwo", "did you mean `in_a_row`?"),
        ("\"b4\"", "\"d4\"", "d4"),
        ("misere", "mysere", "did you mean `misere`?"),
        (". . X .", ". . X", "row"),
        ("= 4", "= ", "^"),
    ] {
        let error = AnyGame::from_toml(&CORNER_CUT.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains('^'), "{to}: {error}");
    }
}

#[test]
fn a_positional_game_has_its_limit_and_first_moves() {
    let game = AnyGame::from_pg(PUZZLE).unwrap();
    let reader = Reader::new(&game, &Setup::default()).unwrap();
    let outcome = |moves| reader.moves(moves).map(|end| game.outcome(&end.position));
    assert_eq!(outcome("a b c"), Ok(Some(Outcome::Won(Player::X))));
    assert_eq!(outcome("b a c"), Ok(Some(Outcome::Won(Player::O))));
    assert!(outcome("c").is_err() && outcome("a d").is_err());
}

#[test]
fn other_dialects_are_refused_by_name() {
    for (text, words) in [
        (format!("{PUZZLE}#neighbours\na b\n"), "#neighbours"),
        (format!("{PUZZLE}#blackgoal\n"), "#blackgoal"),
        (PUZZLE.replace("t1 t3", "t1 t2"), "twice"),
    ] {
        let error = AnyGame::from_pg(&text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
