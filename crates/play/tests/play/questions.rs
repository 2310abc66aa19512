use std::collections::{HashMap, HashSet};

use loshu_play::*;
use loshu_rules::{AnyGame, AnyPosition, ByOutcome, Error, Game, Outcome, Record};
use loshu_testkit::{all_values, for_random_cases, random_piece_game, reachable};
use num_bigint::BigUint;
use num_rational::Ratio;

use crate::support::*;

/// 1, 0 or −1.
fn points(winner: Option<Seat>, seat: Seat) -> i32 {
    winner.map_or(0, |winner| if winner == seat { 1 } else { -1 })
}

#[test]
fn verify_agrees_with_a_walk_of_every_game() {
    for_random_cases(300, |rng| {
        let ((text, game), seat) = (finite_game(rng), any_seat(rng));
        let (mut player, truth) = (any_player(rng, &game), all_values(&game));
        in_arena(&game, |arena, start| {
            let found = verify(arena, start, &mut *player, seat, 0).unwrap();
            let games = all_games(arena, &mut *player, seat, start);
            let result = |position: &AnyPosition| points(truth[position].winner, seat);
            assert_eq!(
                found.games,
                Some(ByOutcome::from_fn(|outcome| BigUint::from(
                    games.iter().filter(|record| game.outcome(&record.end.position) == Some(outcome)).count()
                ))),
                "{text}"
            );
            let shortest = games
                .iter()
                .filter(|record| result(&record.end.position) < 0)
                .map(|record| record.moves.len())
                .min();
            assert_eq!(
                (found.loss.as_ref().map(|loss| loss.moves.len()), found.never_loses),
                (shortest, Some(shortest.is_none())),
                "{text}"
            );
            assert_eq!(
                found.keeps_value,
                Some(games.iter().all(|record| result(&record.end.position) >= result(&game.start()))),
                "{text}"
            );

            let results = |record: &Record| {
                record.situations(&game).map(|situation| result(&situation.position)).collect::<Vec<_>>()
            };
            let throws = |record: &Record| {
                results(record).array_windows().position(|&[before, after]| before == 1 && after < 1)
            };
            assert_eq!(
                found.thrown_win.map(|thrown| thrown.moves.len()),
                games.iter().filter_map(throws).min(),
                "{text}"
            );
            if let Some(loss) = found.loss {
                let lost = start.continued(&game, &loss.moves);
                assert!(games.contains(&lost) && loss.is_shortest, "{text}");
                assert_eq!(
                    loss.mistake,
                    results(&lost).array_windows().position(|[before, after]| after < before),
                    "{text}"
                );
            }
        });
    });
}

#[test]
fn perfect_play_keeps_the_value_even_where_play_loops() {
    for_random_cases(60, |rng| {
        let ((text, game), seat) = (any_game(rng, 7), any_seat(rng));
        let can_lose = all_values(&game)[&game.start()].winner == Some(seat.opponent());
        let found = in_arena(&game, |arena, start| {
            verify(arena, start, &mut *player(&game, "perfect"), seat, 0).unwrap()
        });
        assert_eq!(
            (found.keeps_value, found.takes_every_win, found.never_loses),
            (Some(true), Some(true), Some(!can_lose)),
            "{text}"
        );
    });
}

/// Plays perfectly unless the game began in one way, which another order of moves hides.
struct Superstitious(Box<dyn Player>, Vec<loshu_rules::Move>);

impl Player for Superstitious {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        if turn.record.moves == self.1 { Random.choices(turn) } else { self.0.choices(turn) }
    }

    fn recall(&self) -> Recall {
        Recall::History
    }
}

#[test]
fn transpositions_are_not_shared_for_a_player_with_a_memory() {
    let game = AnyGame::load("tictactoe").unwrap();
    in_arena(&game, |arena, start| {
        // The same board comes up earlier in the search, as a3 b2 c1.
        let trigger = arena.reader.record(None, "c1 b2 a3").unwrap().moves;
        let found =
            verify(arena, start, &mut Superstitious(player(&game, "perfect"), trigger.clone()), Seat::O, 0)
                .unwrap();
        assert!(found.loss.unwrap().moves.starts_with(&trigger));
    });
}

#[test]
fn a_verification_that_is_cut_short_claims_nothing() {
    let game = AnyGame::load("mnk:4,4,4").unwrap();
    in_arena(&game, |arena, start| {
        let cancel = std::sync::atomic::AtomicBool::new(false);
        let (mut perfect, mut questions) = (player(&game, "perfect"), 0);
        let ask = |prompt: &Prompt, _: &loshu_search::Watch| {
            questions += 1;
            cancel.store(questions > 300, std::sync::atomic::Ordering::Relaxed);
            Ok(arena.name(
                choices(arena, &mut *perfect, &arena.reader.record(None, &prompt.moves.join(" "))?)[0].play,
            ))
        };
        let watched = Arena { watch: loshu_search::Watch { cancel: Some(&cancel), ..arena.watch }, ..*arena };
        let found = verify(&watched, start, &mut Outside::new(ask, false), Seat::X, 0).unwrap();
        assert!(
            !found.complete
                && found.never_loses.is_none()
                && found.games.is_none()
                && found.keeps_value.is_none()
        );
    });
}

type Chances = ByOutcome<Ratio<BigUint>>;

/// The chances when `seat` picks its best sound move, or with no seat when `other` plays both sides.
fn plain_chances(
    arena: &Arena,
    record: &Record,
    other: &mut dyn Player,
    seat: Option<Seat>,
    is_sound: &dyn Fn(&AnyPosition, &AnyPosition) -> bool,
) -> Chances {
    let (game, position) = (arena.game(), &record.end.position);
    if let Some(ending) = game.outcome(position) {
        return ByOutcome::from_fn(|outcome| BigUint::from(outcome == ending).into());
    }
    if seat == Some(game.to_move(position)) {
        let sound =
            game.moves(position).into_iter().filter(|&play| is_sound(position, &game.play(position, play)));
        let chances =
            sound.map(|play| plain_chances(arena, &record.continued(game, &[play]), other, seat, is_sound));
        return chances
            .max_by_key(|chances| chances.for_player(game.to_move(position)).map(Ratio::clone))
            .unwrap();
    }
    let (choices, mut sum) = (choices(arena, other, record), Chances::default());
    for choice in &choices {
        let below = plain_chances(arena, &record.continued(game, &[choice.play]), other, seat, is_sound);
        sum += &ByOutcome::from_fn(|outcome| {
            &below[outcome] * Ratio::new(choice.weight.into(), Choice::total(&choices).into())
        });
    }
    sum
}

fn exactly(chances: Chances) -> ByOutcome<Chance> {
    ByOutcome::from_fn(|outcome| Chance::Exact(chances[outcome].clone()))
}

#[test]
fn odds_agree_with_plain_sums() {
    for_random_cases(60, |rng| {
        let ((text, game), seat) = (finite_game(rng), any_seat(rng));
        let (mut opponent, truth) = (any_player(rng, &game), all_values(&game));
        let is_sound =
            |before: &AnyPosition, after: &AnyPosition| truth[before].winner == truth[after].winner;
        in_arena(&game, |arena, start| {
            let found = odds(arena, start).unwrap();
            assert_eq!(
                found.random,
                exactly(plain_chances(arena, start, &mut Random, None, &is_sound)),
                "{text}"
            );
            for odds in found.moves {
                let games = all_games(arena, &mut Random, seat, &start.continued(&game, &[odds.play]));
                let wins = games
                    .iter()
                    .filter(|record| game.outcome(&record.end.position) == Some(Outcome::Won(game.starter())))
                    .count();
                assert_eq!(odds.path_share, Some(Chance::of(wins, games.len())), "{text}");
            }
            let response = best_response(arena, start, &mut *opponent, seat).unwrap();
            assert_eq!(
                response.chances,
                exactly(plain_chances(arena, start, &mut *opponent, Some(seat), &is_sound)),
                "{text}"
            );
        });
    });
}

#[test]
fn odds_where_play_loops_agree_with_following_the_chances_forwards() {
    for_random_cases(25, |rng| {
        let is_small =
            |game: &AnyGame| game.loops() && game.cell_count() <= 9 && reachable(game).len() < 6000;
        let (text, game) =
            std::iter::repeat_with(|| random_piece_game(rng)).find(|(_, game)| is_small(game)).unwrap();
        let (positions, truth) = (reachable(&game), all_values(&game));
        let numbers: HashMap<_, _> = positions.iter().zip(0..).collect();
        let after = |position| {
            game.moves(position).into_iter().map(|play| numbers[&game.play(position, play)]).collect()
        };
        let children: Vec<Vec<usize>> = positions.iter().map(after).collect();
        let (mut here, mut ended) = (vec![0.0; positions.len()], ByOutcome::<f64>::default());
        here[numbers[&game.start()]] = 1.0;
        for _ in 0..4000 {
            let mut next = vec![0.0; positions.len()];
            for (number, &chance) in here.iter().enumerate().filter(|&(_, &chance)| chance > 1e-30) {
                game.outcome(&positions[number]).inspect(|&outcome| ended[outcome] += chance);
                children[number]
                    .iter()
                    .for_each(|&child| next[child] += chance / children[number].len() as f64);
            }
            here = next;
        }
        let found = in_arena(&game, |arena, start| odds(arena, start).unwrap());
        for win in Seat::BOTH.map(Outcome::Won) {
            assert!(
                (found.random[win].to_f64() - ended[win]).abs() < 2e-9,
                "{text}: {:?}, {ended:?}",
                found.random
            );
        }
        for odds in found.moves {
            let truth = truth[&game.play(&game.start(), odds.play)];
            assert_eq!(
                odds.worth.verdict().unwrap() as i32 - 1,
                points(truth.winner, game.starter()),
                "{text}"
            );
            assert_eq!(odds.worth.plies(), truth.plies.map(|plies| plies + 1), "{text}");
        }
    });
}

#[test]
fn samples_and_matches_agree_with_the_chances_over_every_line() {
    for spec in ["tictactoe", "morris", "tictactoe+wild"] {
        in_arena(&AnyGame::load(spec).unwrap(), |arena, start| {
            let (exact, sampled) =
                (odds(arena, start).unwrap(), sampled_odds(arena, start, Some(3000), 1).unwrap());
            let is_near = |a: &Chance, b: &Chance, margin| (a.to_f64() - b.to_f64()).abs() < margin;
            assert!(
                is_near(&exact.random[Outcome::Won(Seat::X)], &sampled.random[Outcome::Won(Seat::X)], 0.012),
                "{spec}"
            );
            for (exact, sampled) in exact.moves.iter().zip(&sampled.moves) {
                assert_eq!(exact.path_share.is_some(), sampled.path_share.is_some());
                assert!(
                    exact.path_share.iter().zip(&sampled.path_share).all(|(a, b)| is_near(a, b, 0.08)),
                    "{spec}"
                );
            }
            let options = ContestOptions { games: 3000, opening: 0, seat: Some(Seat::X), seed: 1 };
            let [low, high] = contest(arena, start, [&mut Random, &mut Random], &options).unwrap().interval();
            let score =
                exact.random[Outcome::Won(Seat::X)].to_f64() + exact.random[Outcome::Draw].to_f64() / 2.0;
            assert!(
                low - 0.01 < score && score < high + 0.01 && high - low < 0.04,
                "{spec}: {score} in {low}..{high}"
            );
        });
    }
}

#[test]
fn the_interval_is_wilsons() {
    let mut results = Contest::default();
    (results.endings[Seat::X][Outcome::Won(Seat::X)], results.endings[Seat::O][Outcome::Won(Seat::X)]) =
        (81, 182);
    // Newcombe's worked example of 81 in 263.
    assert_eq!(results.interval().map(|bound| (bound * 1e4).round()), [2553.0, 3662.0]);
}

#[test]
fn grade_agrees_with_a_plain_count() {
    for_random_cases(80, |rng| {
        let (text, game) = any_game(rng, 6);
        let (truth, mut player) = (all_values(&game), any_player(rng, &game));
        if player.recall() > Recall::Position {
            return;
        }
        in_arena(&game, |arena, start| {
            let (mut turns, mut sum) = (0_u32, Ratio::<BigUint>::default());
            for position in reachable(&game).into_iter().filter(|position| game.outcome(position).is_none()) {
                let mut record = start.clone();
                record.end.position = position.clone();
                let choices = choices(arena, &mut *player, &record);
                let sound = choices
                    .iter()
                    .filter(|choice| {
                        truth[&game.play(&position, choice.play)].winner == truth[&position].winner
                    })
                    .count();
                (turns, sum) = (turns + 1, sum + Ratio::new(sound.into(), choices.len().into()));
            }
            let grades = grade(arena, start, &mut *player, &GradeOptions::default()).unwrap();
            let share = Chance::Exact(sum / BigUint::from(turns));
            assert_eq!(grades.worst.is_empty(), share == Chance::of(1_u8, 1_u8), "{text}");
            assert_eq!(
                (grades.overall.turns, grades.overall.sound_share()),
                (turns.into(), Some(share)),
                "{text}"
            );
            assert_eq!(grades.by_ply.values().map(|ply| ply.turns).sum::<u64>(), u64::from(turns));
            assert_eq!(
                grades.worst.iter().map(|spot| &spot.record.end.position).collect::<HashSet<_>>().len(),
                grades.worst.len()
            );
            let random = grade(arena, start, &mut Random, &GradeOptions::default()).unwrap();
            assert_eq!(random.overall.sound_share(), grades.overall.random_share(), "{text}");
        });
    });
}

#[test]
fn review_agrees_with_plain_values() {
    for_random_cases(150, |rng| {
        let (text, game) = any_game(rng, 8);
        let truth = all_values(&game);
        in_arena(&game, |arena, start| {
            let mut record = start.clone();
            play_on(arena, &mut record, [&mut Random, &mut Random], 12, rng).unwrap();
            for (before, reviewed) in record.situations(&game).zip(review(arena, &record).unwrap()) {
                let (position, mover) = (&before.position, game.to_move(&before.position));
                let rank = |play| truth[&game.play(position, play)].rank(mover);
                let best = highest(game.moves(position).into_iter().map(|play| (play, rank(play))));
                let (was, is) = (truth[position], truth[&game.play(position, reviewed.play)]);
                let grade = match best.contains(&reviewed.play) {
                    true => Grade::Best,
                    false if was.winner == is.winner => Grade::Slow,
                    false => Grade::Mistake,
                };
                let foresight = [was.plies, is.plies.map(|plies| plies + 1)]
                    .into_iter()
                    .flatten()
                    .min()
                    .filter(|_| grade == Grade::Mistake);
                assert_eq!(
                    (reviewed.grade(), reviewed.best(), reviewed.foresight()),
                    (Some(grade), best, foresight),
                    "{text}"
                );
            }
        });
    });
}

#[test]
fn a_game_that_cannot_fit_is_declined_before_any_of_it_is_listed() {
    in_arena(&AnyGame::load("connect4:6x3").unwrap(), |arena, start| {
        let listen = |status: &dyn std::fmt::Display| assert!(!status.to_string().contains("plies deep"));
        let watch = loshu_search::Watch { progress: Some(&listen), ..arena.watch };
        let resources = loshu_search::Resources { memory: Some(16 << 20), ..arena.resources };
        let error = odds(&Arena { watch, resources, ..*arena }, start).unwrap_err();
        assert!(error.message().contains("all that fits in memory"), "{error}");
    });
}
