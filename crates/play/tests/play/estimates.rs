use loshu_play::*;
use loshu_rules::{AnyGame, AnyPosition, Game, Move};
use loshu_search::Watch;
use loshu_testkit::{all_values, for_random_cases, random_position, random_rules};

use crate::support::*;

#[test]
fn the_valuation_is_the_worth_of_the_open_lines() {
    for_random_cases(200, |rng| {
        let rules = random_rules(rng, 16);
        let (game, mut estimator) = (&rules.game, Estimator::new(&rules.game.clone().into()));
        for plies in [5, 2, 9] {
            let position = random_position(rng, game, plies);
            let worth = |seat: Seat| {
                let open = game
                    .lines(seat)
                    .iter()
                    .filter(|&&line| (line & position.stones(seat.opponent())).is_empty());
                open.map(|&line| 5_i64.pow(6_u32.saturating_sub((line - position.stones(seat)).len() as u32)))
                    .sum::<i64>()
            };
            let lead = worth(game.to_move(&position)) - worth(game.to_move(&position).opponent());
            assert_eq!(
                estimator.valuation(&AnyPosition::Placement(position)),
                if game.goal().lines_help() { lead } else { -lead },
                "{}",
                rules.text
            );
        }
    });
}

/// The score of a move, by minimax with no pruning. A win outranks any valuation, and a quicker one a slower.
fn plain_score(
    game: &AnyGame,
    estimator: &mut Estimator,
    position: &AnyPosition,
    play: Move,
    depth: usize,
) -> i64 {
    let (after, urgency) = (game.play(position, play), (1 << 40) + depth as i64);
    match game.outcome(&after).map(|outcome| outcome.winner()) {
        Some(winner) => {
            winner.map_or(0, |winner| if winner == game.to_move(position) { urgency } else { -urgency })
        }
        None if depth == 1 => -estimator.valuation(&after),
        None => -game
            .moves(&after)
            .into_iter()
            .map(|reply| plain_score(game, estimator, &after, reply, depth - 1))
            .max()
            .unwrap(),
    }
}

#[test]
fn alpha_beta_finds_the_moves_that_minimax_does() {
    for_random_cases(600, |rng| {
        let ((text, game), depth, plies) = (any_game(rng, 10), rng.usize(1..=4), rng.usize(..6));
        let (position, mut estimator) = (random_position(rng, &game, plies), Estimator::new(&game));
        let scored: Vec<(Move, i64)> = game
            .moves(&position)
            .into_iter()
            .map(|play| (play, plain_score(&game, &mut estimator, &position, play, depth)))
            .collect();
        let Some(top) = scored.iter().map(|&(_, score)| score).max() else { return };
        let mut best = highest(scored);
        best.sort();
        let found = estimator
            .estimate(&position, &Horizon { depth, width: None, margin: 0, budget: None }, &Watch::default())
            .unwrap();
        match found.ending() {
            // When every move loses at once, only those that put up a fight are offered.
            Some((false, 2)) => assert!(
                top == -(1 << 40) - depth as i64 + 1 && found.moves.iter().all(|play| best.contains(play)),
                "{text}"
            ),
            Some((wins, plies)) => assert_eq!(
                (found.moves, wins, (1 << 40) + (depth + 1 - plies) as i64),
                (best, top > 0, top.abs()),
                "{text}"
            ),
            None => assert_eq!((found.moves, found.score), (best, top), "{text}"),
        }
    });
}

#[test]
fn a_search_with_time_to_reach_the_end_is_exact() {
    for_random_cases(100, |rng| {
        let (text, game) = finite_game(rng);
        let horizon = Horizon { depth: MAX_DEPTH, width: None, margin: 0, budget: Some(u64::MAX) };
        let (found, truth) = (
            Estimator::new(&game).estimate(&game.start(), &horizon, &Watch::default()).unwrap(),
            all_values(&game),
        );
        let winner = truth[&game.start()].winner;
        assert_eq!(
            found.ending().map(|(wins, _)| wins),
            winner.map(|winner| winner == game.starter()),
            "{text}"
        );
        assert!(
            found.moves.iter().all(|&play| truth[&game.play(&game.start(), play)].winner == winner),
            "{text}"
        );
    });
}

#[test]
fn a_narrow_search_still_wins_and_blocks() {
    let game = AnyGame::load("gomoku").unwrap();
    in_arena(&game, |arena, _| {
        let mut narrow = built_in_player(
            &game,
            "lookahead:6",
            &PlayerOptions { width: Some(1), ..PlayerOptions::default() },
        )
        .unwrap();
        for (moves, needed) in [("h8 a1 h9 a2 i8 a3 i9 a4", "a5"), ("o1 a1 o2 a2 o3 a3 o4 a4", "o5")] {
            let choices = choices(arena, &mut *narrow, &arena.reader.record(None, moves).unwrap());
            assert_eq!(choices.iter().map(|choice| arena.name(choice.play)).collect::<Vec<_>>(), [needed]);
        }
    });
}

#[test]
fn each_level_beats_the_one_below_at_connect_four() {
    let game = AnyGame::load("connect4").unwrap();
    in_arena(&game, |arena, start| {
        for (level, games) in [(1, 100), (2, 100), (3, 100), (4, 100), (5, 12)] {
            let mut weaker = Level::new(&game, level - 1)
                .map_or(Box::new(Random) as Box<dyn Player>, |level| Box::new(level));
            let options = ContestOptions { games, opening: 0, seat: None, seed: 0 };
            let results =
                contest(arena, start, [&mut Level::new(&game, level).unwrap(), &mut *weaker], &options)
                    .unwrap();
            assert!(results.score() > 0.7, "level {level}: {:?}", results.results());
        }
    });
}
