//! Labels each move of some boards, for the benchmark to set beside the Python package.
//!
//! It takes a game and a file with a signed byte for each cell. It prints the seconds that the labelling took,
//! and how many moves lose, draw and win.

use std::error::Error;
use std::time::Instant;

use loshu_answers::{Labelled, Labeller, Precision, Study};
use loshu_limits::Watch;
use loshu_rules::AnyGame;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, game, file] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a game and a file".into());
    };
    let boards: Vec<i8> = std::fs::read(file)?.into_iter().map(u8::cast_signed).collect();
    let (started, watch) = (Instant::now(), Watch::default());
    let game = AnyGame::load(game)?;
    let labeller = Labeller::new(Study::of(&game));
    let results = labeller.label(boards[..].into(), Labelled::Moves, Precision::Result, &watch)?.results;
    let seconds = started.elapsed().as_secs_f64();
    let [losses, draws, wins] =
        [-1.0, 0.0, 1.0].map(|kind| results.iter().filter(|&&result| result == kind).count());
    println!("{seconds} {losses} {draws} {wins}");
    Ok(())
}
