use loshu_play::*;
use loshu_rules::{AnyGame, Game, Goal};
use loshu_testkit::{for_random_cases, random_rules};

use crate::support::*;

#[test]
fn each_rule_offers_what_its_name_says() {
    for (game, rule, moves, expected) in [
        ("tictactoe", "win,block", "a1 a2 b1 b2", "c1"),
        ("tictactoe", "block,win", "a1 a2 b1 b2", "c2"),
        ("tictactoe", "fork", "b2 b3 c3 a1", "c1 c2"),
        ("tictactoe", "block-fork", "a1 b2 c3", "a2 b1 b3 c2"),
        ("tictactoe", "block-fork", "b2 a1 c3", "a3 c1"),
        ("tictactoe", "threat", "a1 b2", "a2 a3 b1 c1"),
        ("tictactoe", "opposite-corner", "a1", "c3"),
        ("tictactoe", "Centre, corner", "b2", "a1 a3 c1 c3"),
        ("tictactoe", "side", "b1", "a2 b3 c2"),
        ("tictactoe", "mirror", "b2 a2", "c2"),
        ("tictactoe+misere", "fewest-lines", "", "a2 b1 b3 c2"),
        ("tictactoe+misere", "safe", "a1 a3 b1 b3", "a2 b2 c2 c3"),
        ("tictactoe+maker-breaker", "most-lines", "a1", "b2"),
        ("tictactoe+wild", "mirror", "b2=X a1=O", "c3=O"),
        ("fifteen", "most-lines", "5", "2 4 6 8"),
        ("fifteen", "mirror", "5 3", "7"),
        ("mnk:4,4,3", "center", "", "b2 b3 c2 c3"),
        ("mnk:4,4,3", "mirror", "b1", "c4"),
        ("cube:3,3", "center", "", "b2.2"),
        ("notakto:2", "center", "", "b2.1 b2.2"),
        ("connect4", "center", "", "4"),
        ("connect4", "fork", "3344", "2 5"),
        ("connect4", "safe", "11223", "4"),
        ("morris", "block", "a1 b2 a2", "a3"),
    ] {
        assert_eq!(offered(game, rule, moves), expected, "{rule} in {game} after {moves}");
    }
}

#[test]
fn a_fork_is_a_move_after_which_every_reply_loses() {
    for_random_cases(1500, |rng| {
        let rules = random_rules(rng, 12);
        if rules.game.goal() != Goal::MakeLine || rules.game.tie().winner().is_some() {
            return;
        }
        let (max_plies, game) = (rules.game.max_plies(), AnyGame::from(rules.game));
        in_arena(&game, |arena, start| {
            let mut record = start.clone();
            play_on(arena, &mut record, [&mut Random, &mut Random], rng.usize(..7), rng).unwrap();
            let position = &record.end.position;
            let can_win = |position: &_| winning_moves(&game, position).next().is_some();
            let after = |play| game.play(position, play);
            if game.outcome(position).is_some()
                || record.moves.len() + 3 > max_plies
                || can_win(position)
                || game.moves(position).into_iter().any(|play| can_win(&after(play)))
            {
                return;
            }

            let is_unanswerable = |play| {
                game.moves(&after(play)).into_iter().all(|reply| can_win(&game.play(&after(play), reply)))
            };
            let offer = choices(arena, &mut *player(&game, "fork"), &record);
            if offer.len() < game.moves(position).len() {
                assert!(
                    offer.iter().all(|choice| is_unanswerable(choice.play)),
                    "{}{:?}",
                    rules.text,
                    record.moves
                );
            } else if game.stacks().is_empty() {
                let forks = game.moves(position).into_iter().filter(|&play| is_unanswerable(play)).count();
                assert!(forks == 0 || forks == offer.len(), "{}{:?}", rules.text, record.moves);
            }
        });
    });
}

#[test]
fn the_classic_list_never_loses_at_tic_tac_toe() {
    let game = AnyGame::load("tictactoe").unwrap();
    let never_loses = |list: &str, seat| {
        in_arena(&game, |arena, start| {
            verify(arena, start, &mut *player(&game, list), seat, 0).unwrap().never_loses
        })
    };
    for seat in Seat::BOTH {
        assert_eq!(
            never_loses("win,block,fork,block-fork,center,opposite-corner,corner,side", seat),
            Some(true)
        );
    }
    assert_eq!(never_loses("win,block,fork,center,opposite-corner,corner,side", Seat::O), Some(false));
}

#[test]
fn a_player_with_no_meaning_in_a_game_says_why() {
    for (game, spec, words) in [
        ("fifteen", "win,corner", "no corners"),
        ("sim", "mirror", "no half turn"),
        ("sim", "fork", "counts against its owner"),
        ("morris", "paths", "play can loop"),
        ("lgame", "center", "several cells"),
        ("tictactoe", "win,blok", "did you mean `block`?"),
        ("tictactoe", "perfcet", "did you mean `perfect`?"),
        ("tictactoe", "", "no such player"),
        ("tictactoe", "level:6", "from 1 to 5"),
        ("tictactoe", "lookahead", "from 1 to 64"),
        ("tictactoe", "exec:true", "no such player"),
    ] {
        let error =
            built_in_player(&AnyGame::load(game).unwrap(), spec, &PlayerOptions::default()).err().unwrap();
        assert!(error.to_string().contains(words), "{spec} in {game}: {error}");
    }
}
