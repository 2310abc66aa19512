//! Random rule files that reach every feature of a placement game.

use fastrand::Rng;
use loshu_rules::{AnyGame, Game, Placement};

/// A game and the rule file that it came from, which is what a failing test should print.
pub struct RuleSet {
    /// The rule file.
    pub text: String,
    /// The game.
    pub game: Placement,
}

/// A game of at most `max_cells` cells, under any goal, with or without gravity.
pub fn random_rules(rng: &mut Rng, max_cells: usize) -> RuleSet {
    loop {
        let text = rule_file(rng, max_cells);
        // Some combinations have no meaning, and are refused.
        if let Ok(game) = Placement::from_toml(&text) {
            return RuleSet { text, game };
        }
    }
}

/// A game of at most 9 cells whose marks are shared, move or vanish, and its spec or rule file.
pub fn random_piece_game(rng: &mut Rng) -> (String, AnyGame) {
    if one_in(rng, 3) {
        let strip = format!("treblecross:{}{}", rng.usize(1..=9), if rng.bool() { "+misere" } else { "" });
        let specs = [
            "notakto:1",
            "morris",
            "achi",
            "morris+misere",
            "tictactoe+last:2",
            "mnk:3,2,2+wild",
            &strip,
            &strip,
        ];
        let spec = specs[rng.usize(..specs.len())];
        return (spec.to_owned(), AnyGame::load(spec).unwrap());
    }
    loop {
        let modifier = if rng.bool() { "wild".to_owned() } else { format!("last:{}", rng.usize(1..=3)) };
        let text =
            random_rules(rng, 7).text.replace("modifiers = [", &format!("modifiers = [{modifier:?}, "));
        if let Ok(game @ AnyGame::Pieces(_)) = AnyGame::from_toml(&text) {
            return (text, game);
        }
    }
}

/// The position after up to `plies` random moves. It avoids moves that end the game while there are others.
pub fn random_position<G: Game>(rng: &mut Rng, game: &G, plies: usize) -> G::Position {
    let mut position = game.start();
    for _ in 0..plies {
        let mut moves = game.moves(&position);
        rng.shuffle(&mut moves);
        let children = || moves.iter().map(|&choice| game.play(&position, choice));
        match children().find(|child| game.outcome(child).is_none()).or_else(|| children().next()) {
            Some(child) => position = child,
            None => break,
        }
    }
    position
}

fn one_in(rng: &mut Rng, odds: u32) -> bool {
    rng.u32(..odds) == 0
}

fn rule_file(rng: &mut Rng, max_cells: usize) -> String {
    let has_board = !one_in(rng, 3);
    let (mut text, cells) = if has_board { board(rng, max_cells) } else { named_cells(rng, max_cells) };
    let chances = [("gravity", 2), ("torus", 6), ("misere", 4), ("maker-breaker", 5), ("most-lines", 6)];
    let usable = &chances[if has_board { 0 } else { 2 }..];
    let modifiers: Vec<_> =
        usable.iter().filter(|(_, odds)| one_in(rng, *odds)).map(|(name, _)| name).collect();
    text += &format!("modifiers = {modifiers:?}\n");
    let extras = [
        format!("max_plies = {}", rng.usize(..=cells.len())),
        format!("first_moves = {:?}", some_of(rng, &cells, 1, 3)),
        format!("ties_go_to = \"{}\"", if rng.bool() { "X" } else { "O" }),
        format!("stones.X = {:?}", some_of(rng, &cells, 1, 2)),
        format!("stones.O = {:?}", some_of(rng, &cells, 1, 2)),
        "first = \"O\"".to_owned(),
    ];
    extras.iter().filter(|_| one_in(rng, 10)).for_each(|extra| text += &format!("{extra}\n"));
    let tables: &[&str] = if one_in(rng, 4) { &["lines.X", "lines.O"] } else { &["lines"] };
    for table in tables {
        text += &format!("[{table}]\n{}\n", lines(rng, &cells, has_board));
    }
    text
}

fn board(rng: &mut Rng, max_cells: usize) -> (String, Vec<String>) {
    let width = rng.usize(max_cells.isqrt().div_ceil(2)..=(2 * max_cells.isqrt()).min(max_cells).min(26));
    let height = if one_in(rng, 4) { rng.usize(1..=max_cells / width) } else { max_cells / width };
    let has_holes = one_in(rng, 4);
    let (mut drawing, mut cells) = (String::new(), Vec::new());
    for row in (1..=height).rev() {
        for column in ('a'..).take(width) {
            let is_hole = has_holes && one_in(rng, 6);
            drawing.push(if is_hole { '#' } else { '.' });
            cells.extend((!is_hole).then(|| format!("{column}{row}")));
        }
        drawing.push('/');
    }
    (format!("board = {drawing:?}\n"), cells)
}

fn named_cells(rng: &mut Rng, max_cells: usize) -> (String, Vec<String>) {
    let cells: Vec<String> =
        (0..rng.usize(max_cells.div_ceil(2)..=max_cells)).map(|cell| format!("c{cell}")).collect();
    let mut text = format!("cells = {cells:?}\n");
    if one_in(rng, 3) {
        let mut loose = some_of(rng, &cells, cells.len() - 1, cells.len());
        let mut stacks = Vec::new();
        while !loose.is_empty() {
            stacks.push(loose.split_off(loose.len().saturating_sub(rng.usize(1..=5))));
        }
        text += &format!("stacks = {stacks:?}\n");
    }
    (text, cells)
}

fn lines(rng: &mut Rng, cells: &[String], has_board: bool) -> String {
    const SHAPES: [&str; 6] = ["XX/X.", "XX/XX", "X.X", "XX./.XX", "XXX/X..", "X./.X"];
    // Short lines would end every game on a large board at once.
    let longest = if cells.len() > 40 { 6 } else { 4 };
    match rng.u32(..5) {
        0..=2 if has_board => {
            format!("in_a_row = {}", rng.usize(longest - 1..=longest) - usize::from(one_in(rng, 8)))
        }
        3 if has_board => format!("shapes = [{:?}]", SHAPES[rng.usize(..SHAPES.len())]),
        _ => {
            let shortest = if one_in(rng, 8) { 1 } else { rng.usize(2..longest) };
            let sets: Vec<_> =
                (0..rng.usize(..=2 * cells.len())).map(|_| some_of(rng, cells, shortest, longest)).collect();
            format!("sets = {sets:?}")
        }
    }
}

fn some_of<'a>(rng: &mut Rng, cells: &'a [String], least: usize, most: usize) -> Vec<&'a String> {
    let mut chosen: Vec<&String> = cells.iter().collect();
    rng.shuffle(&mut chosen);
    chosen.truncate(rng.usize(least..=most));
    chosen
}
