//! `mnk-minimax W H K` prints 1, 0 or -1: the value of K in a row on an empty W by H board.

use std::sync::OnceLock;

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Strategy, Winner};

struct Rules {
    /// The cells with the most lines first.
    order: Vec<u8>,
    lines_through: Vec<Vec<u32>>,
}

static RULES: OnceLock<Rules> = OnceLock::new();

fn rules() -> &'static Rules {
    RULES.get().expect("main sets the rules first")
}

impl Rules {
    fn new(width: i32, height: i32, run: i32) -> Self {
        let bit = |x, y| ((0..width).contains(&x) && (0..height).contains(&y)).then(|| 1 << (y * width + x));
        let line = |cell: i32, (dx, dy)| {
            (0..run).map(|i| bit(cell % width + i * dx, cell / width + i * dy)).sum::<Option<u32>>()
        };
        let cells = 0..width * height;
        let lines: Vec<u32> = cells
            .clone()
            .flat_map(|cell| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| line(cell, step)))
            .flatten()
            .collect();
        let through = |cell: i32| lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect();
        let lines_through: Vec<Vec<u32>> = cells.map(through).collect();
        let mut order: Vec<u8> = (0..lines_through.len() as u8).collect();
        order.sort_by_key(|&cell| std::cmp::Reverse(lines_through[usize::from(cell)].len()));
        Self { order, lines_through }
    }
}

#[derive(Clone, Copy, Default)]
struct Position {
    mover: u32,
    waiter: u32,
    is_won: bool,
}

struct Mnk;

impl Game for Mnk {
    type S = Position;
    type M = u8;

    fn generate_moves(position: &Position, moves: &mut Vec<u8>) -> Option<Winner> {
        moves.extend(
            rules().order.iter().filter(|&&cell| (position.mover | position.waiter) >> cell & 1 == 0),
        );
        Self::get_winner(position)
    }

    fn apply(position: &mut Position, cell: u8) -> Option<Position> {
        let stones = position.mover | 1 << cell;
        let is_won = rules().lines_through[usize::from(cell)].iter().any(|line| line & !stones == 0);
        Some(Position { mover: position.waiter, waiter: stones, is_won })
    }

    fn get_winner(position: &Position) -> Option<Winner> {
        let is_full = (position.mover | position.waiter).count_ones() as usize == rules().order.len();
        if position.is_won { Some(Winner::PlayerJustMoved) } else { is_full.then_some(Winner::Draw) }
    }

    fn zobrist_hash(position: &Position) -> u64 {
        let mixed = (u64::from(position.mover) << 32 | u64::from(position.waiter))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }
}

/// The search runs to the end of the game, so no position needs a guess.
struct NoGuess;

impl Evaluator for NoGuess {
    type G = Mnk;

    fn evaluate(&self, _: &Position) -> Evaluation {
        0
    }
}

fn main() {
    let sizes: Vec<i32> =
        std::env::args().skip(1).map(|size| size.parse().expect("a size is a number")).collect();
    let [width, height, run] = sizes[..] else { panic!("usage: mnk-minimax W H K") };
    RULES.get_or_init(|| Rules::new(width, height, run));
    let mut search = IterativeSearch::new(NoGuess, IterativeOptions::new().with_table_byte_size(64 << 20));
    search.set_max_depth((width * height) as u8);
    search.choose_move(&Position::default());
    println!("{}", search.root_value().signum());
}
