//! The games to learn from. Each is a familiar one with a hole in it, or has random lines.

use fastrand::Rng;
use loshu_rules::{AnyGame, Player};

/// A random game, and whether the defender's lines are left out.
pub fn random_game(rng: &mut Rng) -> (AnyGame, bool) {
    let (family, is_even) = (rng.u32(..100), rng.bool());
    let mut grid =
        |widths, heights, run: usize| format!("mnk:{},{},{run}", rng.usize(widths), rng.usize(heights));
    let (spec, relaxed) = match family {
        0..26 => (grid(7..=11, 6..=9, 5), true),
        26..30 => (grid(9..=14, 5..=5, 5), true),
        30..33 => (grid(9..=13, 9..=12, 6), true),
        33..55 => (grid(12..=16, 12..=16, 5), false),
        55..58 => (grid(7..=11, 7..=11, 5), false),
        58..70 => (grid(6..=12, 4..=4, 4), family < 60),
        70..73 => (grid(5..=8, 5..=6, 4), is_even),
        73..76 => (grid(5..=7, 5..=6, 4 + usize::from(is_even)) + "+torus", is_even),
        76..86 => ("cube:4,3".to_owned(), family < 77),
        86..88 => ("cube:5,3".to_owned(), is_even),
        88..91 => (format!("clique:{},4", rng.usize(7..=10)), is_even),
        91..93 => (format!("sum:{},4,{}", rng.usize(20..=24), rng.usize(24..=36)), is_even),
        _ => return (with_lines(random_lines(rng)), is_even),
    };
    let game = AnyGame::load(&spec).expect("each of these specs is a game");
    let hole = rng.usize(..game.cell_count());
    (with_lines(game.lines(Player::X).into_iter().filter(|line| !line.contains(&hole)).collect()), relaxed)
}

/// Lines of mixed lengths, whose cells are near each other in a row of cells.
fn random_lines(rng: &mut Rng) -> Vec<Vec<usize>> {
    let (cells, shortest) = (rng.usize(20..=50), rng.usize(4..=5));
    let (count, reach) = (rng.usize(cells..=cells * (shortest - 2)), rng.usize(12..=cells));
    let line = |_| {
        let (first, length) = (rng.usize(..=cells - reach), shortest + rng.usize(..4));
        rng.choose_multiple(first..first + reach, length)
    };
    (0..count).map(line).collect()
}

fn with_lines(lines: Vec<Vec<usize>>) -> AnyGame {
    let names = |cells: &[usize]| cells.iter().map(|cell| format!("c{cell}")).collect::<Vec<_>>();
    let cells = names(&Vec::from_iter(0..=lines.iter().flatten().copied().max().unwrap_or(0)));
    let sets: Vec<_> = lines.iter().map(|line| names(line)).collect();
    AnyGame::from_toml(&format!("cells = {cells:?}\nlines.sets = {sets:?}")).expect("any lines make a game")
}
