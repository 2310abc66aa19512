//! Learns the networks that order the search for proofs.
//!
//! ```sh
//! cargo run --release -p loshu-prover --example learn_instinct -- 15000 0.0025 crates/prover/src/instinct/weights.bin
//! ```
//!
//! It takes a number of games, a rate of learning that falls to nothing by the last of them, and a file. It
//! starts from the weights in the file, or from nothing if there is none, and rewrites it as it goes.
//!
//! In each game both players follow short searches, which the networks order, and the networks are fitted to
//! what those searches found.

mod games;
mod gradient;
mod student;

use std::sync::Arc;

use fastrand::Rng;
use gradient::Teacher;
use loshu_prover::instinct::{Drill, Instinct, Lesson, ROLES};
use loshu_rules::{Game, Player};
use student::{Student, random_network};

/// One move in this many is any that is not refuted at a glance.
const ODD_MOVE: u32 = 12;
/// A game's searches take this many positions for each move, or up to eight times as many.
const LEAST_NODES: u64 = 48;
const MAX_PLIES: usize = 50;

/// Plays one game, and then searches its positions again from the last back, which tells each how it ended.
fn lessons_of_a_game(instinct: &Instinct, rng: &mut Rng) -> Vec<Lesson> {
    let (rules, relaxed) = games::random_game(rng);
    let attacker = if rng.u32(..8) == 0 { Player::O } else { Player::X };
    let drill = Drill::new(&rules, attacker, relaxed, Arc::new(instinct.clone()));
    let (game, nodes) = (rules.placement().expect("it has cells and lines"), LEAST_NODES << rng.u32(..4));
    let (mut position, mut path) = (game.start(), Vec::new());
    while path.len() < MAX_PLIES
        && game.outcome(&position).is_none()
        && let Some(moves) = drill.search(&position, nodes)
    {
        let (is_odd, mut luck) = (rng.u32(..ODD_MOVE) == 0, rng.f32());
        let drawn = moves.iter().find(|(_, weight)| {
            luck -= if is_odd { 1.0 / moves.len() as f32 } else { *weight };
            luck <= 0.0
        });
        path.push(position);
        position = game.play(&position, drawn.unwrap_or(&moves[0]).0);
    }
    let mut effort = 8 * nodes;
    for position in path.iter().rev() {
        effort = if drill.search(position, effort).is_some() { nodes } else { effort };
    }
    drill.lessons()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [games, rate, file] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: learn_instinct GAMES RATE FILE".into());
    };
    let (games, first_rate): (u32, f32) = (games.parse()?, rate.parse()?);
    let (mut rng, mut teacher) = (Rng::with_seed(games.into()), Teacher::new());
    let mut instinct = match std::fs::exists(file)? {
        true => {
            Instinct::from_bytes(&std::fs::read(file)?).ok_or("the file holds no weights of this shape")?
        }
        false => Instinct((0..ROLES).map(|_| random_network(&mut rng)).collect()),
    };
    let mut students: [Student; ROLES] = std::array::from_fn(|_| Student::new());
    for game in 1..=games {
        for lesson in lessons_of_a_game(&instinct, &mut rng) {
            students[lesson.sketch.role].remember(lesson);
        }
        let rate = first_rate * (1.0 - game as f32 / (games + 1) as f32);
        for (student, network) in students.iter_mut().zip(&mut instinct.0) {
            student.study(network, &mut teacher, rate, &mut rng);
        }
        if game % 500 == 0 || game == games {
            std::fs::write(file, instinct.to_bytes())?;
            eprintln!("{game} games; losses {:.2?}", students.each_ref().map(|student| student.loss));
        }
    }
    Ok(())
}
