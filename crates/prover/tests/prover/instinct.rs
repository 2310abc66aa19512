//! The networks that order the search.

use loshu_limits::Cpu;
use loshu_prover::instinct::{Drill, Instinct, Lesson, Pass};
use loshu_rules::{AnyGame, Game, Player};
use loshu_testkit::{for_random_cases, random_position};

fn lessons(spec: &str, relaxed: bool, rng: &mut loshu_testkit::Rng) -> Vec<Lesson> {
    let game = AnyGame::load(spec).unwrap();
    let drill = Drill::new(&game, Player::X, relaxed, Instinct::learned());
    drill.search(random_position(rng, &game, 2).as_placement(), 300);
    drill.lessons()
}

#[test]
fn lessons_are_well_formed_and_each_processor_guesses_alike() {
    for_random_cases(3, |rng| {
        for (spec, relaxed) in [("mnk:9,8,5", true), ("mnk:13,13,5", false), ("clique:9,4", false)] {
            let lessons = lessons(spec, relaxed, rng);
            assert!(!lessons.is_empty(), "{spec}");
            for Lesson { sketch, bits, weights } in lessons {
                assert!(bits.iter().flatten().all(|bits| (0.0..128.0).contains(bits)), "{spec}: {bits:?}");
                assert!(
                    (weights.iter().sum::<f32>() - 1.0).abs() < 1e-3
                        && weights.len() == sketch.choices().count()
                );
                let [portable, fast] = [Cpu::Portable, Cpu::Avx512].map(|cpu| {
                    let mut pass = Pass::default();
                    Instinct::learned().0[sketch.role].run(cpu.level(), &sketch, &mut pass);
                    (pass.bits, pass.merits)
                });
                assert_eq!(portable, fast);
            }
        }
    });
}

#[test]
fn a_win_on_a_large_board_is_found_and_proved() {
    let game = AnyGame::load("gomoku").unwrap();
    let position =
        loshu_rules::Reader::new(&game, &Default::default()).unwrap().moves("h8 h9 i9 a1").unwrap().position;
    let proof = crate::attempt(&game, &position, &crate::ONE_THREAD).proof.unwrap();
    assert_eq!(crate::accepted(&proof.to_string()).unwrap().claim.winner, Some(Player::X));
}

/// The network learned from no board with so many short lines.
#[test]
fn an_easy_win_on_a_large_board_takes_few_positions() {
    for spec in ["mnk:15,15,4", "mnk:20,20,4", "mnk:15,15,4+maker-breaker"] {
        let game = AnyGame::load(spec).unwrap();
        let attempt = crate::attempt(&game, &game.start(), &crate::ONE_THREAD);
        assert_eq!(attempt.proof.unwrap().claim.winner, Some(Player::X));
        assert!(attempt.solution.nodes < 10_000, "{spec}: {}", attempt.solution.nodes);
    }
}
