//! Random small games, and random late positions of wide ones.

use loshu_limits::{Cpu, Resources, Watch};
use loshu_proof::{Guide, Half, Step, has_lemmas};
use loshu_prover::Prover;
use loshu_rules::{AnyGame, AnyPosition, Game, Player};
use loshu_search::{AnySolver, Precision, Verdict};
use loshu_testkit::{
    Minimax, Rng, all_values, for_random_cases, mutated, random_piece_game, random_position, random_rules,
};

use crate::{ONE_THREAD, accepted, attempt, situation};

/// A game that the prover can search, and a position with at most `open` empty cells.
fn searchable(rng: &mut Rng, cells: usize, open: usize) -> (String, AnyGame, AnyPosition) {
    loop {
        let rules = random_rules(rng, cells);
        let plies = rules.game.max_plies().saturating_sub(rng.usize(open - 3..=open));
        let game = AnyGame::from(rules.game);
        if has_lemmas(&game) {
            let position = random_position(rng, &game, plies);
            return (rules.text, game, position);
        }
    }
}

fn verdict(winner: Option<Player>, player: Player) -> Option<Verdict> {
    Some(winner.map_or(Verdict::Draw, |winner| if winner == player { Verdict::Win } else { Verdict::Loss }))
}

#[test]
fn every_kind_of_game_gets_a_proof_of_its_true_result() {
    for_random_cases(400, |rng| {
        let rules = random_rules(rng, 8);
        let ((text, game), plies) = (
            if rng.u32(..4) == 0 { random_piece_game(rng) } else { (rules.text, rules.game.into()) },
            rng.usize(..4),
        );
        let (values, position) = (all_values(&game), random_position(rng, &game, plies));
        let (attempt, winner) = (attempt(&game, &position, &ONE_THREAD), values[&position].winner);
        assert_eq!(accepted(&attempt.proof.unwrap().to_string()).unwrap().claim.winner, winner, "{text}");
        assert_eq!(attempt.solution.value.verdict(), verdict(winner, game.to_move(&position)), "{text}");
        let kept = attempt.solution.best.map(|best| values[&game.play(&position, best)].winner);
        assert_eq!(kept, game.outcome(&position).is_none().then_some(winner), "{text}\n{position:?}");
    });
}

#[test]
fn each_move_is_worth_what_minimax_says_at_every_width() {
    for_random_cases(300, |rng| {
        let cells = rng.choice([9, 12, 16, 30, 100, 200, 400]).unwrap();
        let (text, game, position) = searchable(rng, cells, 9);
        let cpu = rng.choice([Cpu::Portable, Cpu::Avx2, Cpu::Avx512]).unwrap();
        let (prover, mut minimax) =
            (Prover::new(&game, &Resources { cpu, ..ONE_THREAD }), Minimax::new(&game));
        for (choice, worth) in prover.analyze(&position, &Watch::default()).unwrap().moves {
            assert_eq!(
                worth.verdict(),
                verdict(minimax.worth(&position, choice).winner, game.to_move(&position)),
                "{text}\n{position:?}"
            );
        }
    });
}

#[test]
fn deeper_proofs_agree_with_alpha_beta() {
    for_random_cases(200, |rng| {
        let cells = rng.usize(16..=36);
        let (text, game, position) = searchable(rng, cells, 18);
        let (attempt, solver) = (attempt(&game, &position, &ONE_THREAD), AnySolver::new(&game, &ONE_THREAD));
        let value = |position| solver.solve(position, Precision::Result, &Watch::default()).value;
        assert_eq!(attempt.solution.value.verdict(), value(&position).verdict(), "{text}\n{position:?}");
        if let Some(after) = attempt.solution.best.map(|best| game.play(&position, best)) {
            assert_eq!(
                value(&after).before_move().verdict(),
                value(&position).verdict(),
                "{text}\n{position:?}"
            );
        }
    });
}

#[test]
fn no_change_to_a_proof_with_lemmas_makes_a_false_claim_pass() {
    for_random_cases(150, |rng| {
        let (text, game, position) = searchable(rng, 12, 10);
        let (proof, mut minimax) =
            (attempt(&game, &position, &ONE_THREAD).proof.unwrap(), Minimax::new(&game));
        for _ in 0..40 {
            // The same steps are offered for a position nearby, or for another result.
            let mut forged = proof.clone();
            if rng.bool() {
                forged.claim.situation =
                    situation(&random_position(rng, &game, position.as_placement().ply()));
            }
            let truth = minimax.value(&forged.claim.situation.position).winner;
            let lies: Vec<_> = [None, Some(Player::X), Some(Player::O)]
                .into_iter()
                .filter(|&winner| winner != truth)
                .collect();
            forged.claim.winner = if lies.contains(&proof.claim.winner) {
                proof.claim.winner
            } else {
                rng.choice(lies).unwrap()
            };
            let half = |hero| Half {
                hero,
                ..proof.halves.iter().find(|half| half.hero == hero).unwrap_or(&proof.halves[0]).clone()
            };
            forged.halves = forged.claim.heroes().into_iter().map(half).collect();
            for forgery in [forged.to_string(), mutated(rng, &forged.to_string())] {
                assert!(accepted(&forgery).is_err(), "{text}\n{forgery}");
            }
        }
    });
}

#[test]
fn a_proof_is_a_strategy_that_gets_what_it_claims() {
    for_random_cases(300, |rng| {
        let rules = random_rules(rng, 9);
        let (text, game) = match rng.u32(..6) {
            0 => random_piece_game(rng),
            1 | 2 => (rules.text, rules.game.into()),
            3 => rng
                .choice(["mnk:5,5,4", "mnk:6,4,4", "mnk:6,5,4", "mnk:7,6,5", "mnk:4,4,3+most-lines"])
                .map(|spec| (spec.to_owned(), AnyGame::load(spec).unwrap()))
                .unwrap(),
            _ => Some(searchable(rng, 16, 16)).map(|(text, game, _)| (text, game)).unwrap(),
        };
        let guide = Guide::new(attempt(&game, &game.start(), &ONE_THREAD).proof.unwrap());
        let steals = |half: &Half| half.steps.iter().any(|step| matches!(step, Step::Steal(_)));
        for half in guide.proof().halves.iter().cycle().take(40) {
            let mut position = game.start();
            for _ in 0..200 {
                let Some(any) = rng.choice(game.moves(&position)) else { break };
                let advice =
                    (game.to_move(&position) == half.hero).then(|| guide.advice(&position, half.hero));
                if let Some(None) = advice {
                    assert!(steals(half), "{text}\n{position:?}");
                    position = game.start();
                    break;
                }
                position =
                    game.play(&position, advice.flatten().and_then(|advice| advice.play).unwrap_or(any));
            }
            let outcome = game.outcome(&position);
            assert!(
                outcome.is_none_or(|outcome| guide.proof().claim.aim().is_met(half.hero, outcome)),
                "{text}\n{position:?}"
            );
            assert!(outcome.is_some() || steals(half) || guide.proof().claim.winner.is_none(), "{text}");
        }
    });
}

#[test]
fn each_position_of_a_small_board_is_solved_by_a_fresh_prover() {
    let game = AnyGame::load("tictactoe").unwrap();
    for (position, truth) in all_values(&game) {
        let solution = Prover::new(&game, &ONE_THREAD).solve(&position, &Watch::default()).unwrap();
        assert_eq!(solution.value.verdict(), verdict(truth.winner, game.to_move(&position)), "{position:?}");
    }
}

/// Here the defender needs threats in some lines of play, and runs out of lines in others.
#[test]
fn openings_of_a_close_game_get_proofs() {
    let game = AnyGame::load("mnk:5,5,4").unwrap();
    for_random_cases(150, |rng| {
        let plies = rng.usize(1..8);
        assert!(attempt(&game, &random_position(rng, &game, plies), &ONE_THREAD).proof.is_some());
    });
}
