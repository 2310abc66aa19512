use loshu_rules::{AnyGame, Board, Game, Notation, Reader, Setup};
use loshu_testkit::{for_random_cases, random_piece_game, random_position, random_rules};

fn read(spec: &str, text: &str) -> Result<String, String> {
    let game = AnyGame::load(spec).unwrap();
    Board::parse(&game, text).map(|board| board.written(game.layout())).map_err(|error| error.to_string())
}

#[test]
fn boards_read_as_people_paste_them() {
    for text in [
        "x|-|o\n-|x|-\no|-|-",
        "X |   | O\n---+---+---\n  | X |\n---+---+---\n O |   |",
        " X |   | O \n---+---+---\n   | X |   \n---+---+---\n O |   |   \n",
        "-------------\n| X |   | O |\n-------------\n|   | X |   |\n-------------\n| O |   |   |\n-------------",
        "| X ||   || O |\n|   || X ||   |\n| O ||   ||   |",
        "X_O\r\n_X_\r\nO__\r\n",
        "x . o\n. x .\no . .",
        "X .. O\n.. X ..\nO .. ..",
        "x.o.x.o..",
        "X-O-X-O--",
        r#""X.O\n.X.\nO..\n""#,
        r#"["X O", " X ", "O  "]"#,
        "[['X','','O'],['','X',''],['O','','']]",
        "[['X', None, 'O'], [None, 'X', None], ['O', None, None]]",
        r#"["X",null,"O",null,"X",null,"O",null,null]"#,
        "(X E O E X E O E E)",
        "x,b,o,b,x,b,o,b,b",
        "board = [[1, 0, -1], [0, 1, 0], [-1, 0, 0],]",
        "[[ 1  0 -1]\n [ 0  1  0]\n [-1  0  0]]",
        "1 . 2 / . 1 . / 2 . .",
        "x-0/-x-/0--",
        "x0o/0x0/o00",
        "3  X  .  O\n2  .  X  .\n1  O  .  .\n   a  b  c",
    ] {
        assert_eq!(read("tictactoe", text).as_deref(), Ok("X.O/.X./O.."), "{text}");
    }
}

#[test]
fn a_board_with_two_readings_or_the_wrong_size_is_refused() {
    for (text, words) in
        [("x00/0x0/000", "nought"), ("XO./.X.", "3"), ("XO./.X./..Q", "Q"), ("XO../.X./..O", "4")]
    {
        let error = read("tictactoe", text).unwrap_err();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn written_boards_and_moves_read_back() {
    for_random_cases(400, |rng| {
        let (text, game) = if rng.bool() {
            random_piece_game(rng)
        } else {
            let rules = random_rules(rng, 30);
            (rules.text, rules.game.into())
        };
        let plies = rng.usize(..12);
        let board = game.board(&random_position(rng, &game, plies));
        assert_eq!(Board::parse(&game, &board.written(game.layout())), Ok(board), "{text}");

        let notation =
            rng.choice(Notation::ALL.map(Some).into_iter().chain([None]).collect::<Vec<_>>()).unwrap();
        let Ok(reader) = Reader::new(&game, &Setup { notation, ..Setup::default() }) else { return };
        let (mut position, mut names) = (game.start(), Vec::new());
        while let Some(choice) = rng.choice(game.moves(&position)).filter(|_| names.len() < plies) {
            names.push(reader.names().name(choice));
            position = game.play(&position, choice);
        }
        assert_eq!(reader.moves(&names.join(" ")).map(|end| end.position), Ok(position), "{text}{names:?}");
    });
}

#[test]
fn no_text_makes_a_reader_panic() {
    const PIECES: [&str; 30] = [
        "X",
        "o",
        ".",
        "/",
        "\n",
        " ",
        ",",
        "|",
        "[",
        "]",
        "\"",
        "'",
        "-",
        "1",
        "0",
        "-1",
        "22",
        "a1",
        "b2.1",
        "=",
        ":",
        "#",
        "é",
        "×",
        "\\n",
        "None",
        "+",
        "99999999999999999999",
        "\t",
        "(",
    ];
    let games = [
        "tictactoe",
        "connect4:4x4",
        "cube:2,3",
        "sim",
        "fifteen",
        "lgame",
        "tictactoe+last:3",
        "mnk:2,2,2+wild",
    ];
    let games = games.map(|spec| AnyGame::load(spec).unwrap());
    for_random_cases(20_000, |rng| {
        let text: String = (0..rng.usize(..24)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
        let game = &games[rng.usize(..games.len())];
        let notation = rng.choice(Notation::ALL).filter(|_| rng.bool());
        if let Err(error) =
            Reader::new(game, &Setup { notation, ..Setup::default() }).and_then(|reader| reader.line(&text))
        {
            assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'), "{text:?}: {error}");
        }
    });
}
