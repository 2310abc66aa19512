//! A board can arise exactly when some game reaches it.

use std::collections::HashSet;

use loshu_rules::{AnyGame, Board, Game, Piece, Player, Reader, Reading, Setup};
use loshu_testkit::{for_random_cases, random_rules, reachable};

fn every_board(cells: usize) -> impl Iterator<Item = Board> {
    (0..3usize.pow(cells as u32)).map(move |code| {
        let mut board = Board::empty(cells);
        for cell in 0..cells {
            board.set(cell, Player::BOTH.get(code / 3usize.pow(cell as u32) % 3).copied().map(Piece::Mark));
        }
        board
    })
}

fn assert_accepts_the_reachable(game: &AnyGame, rules: &str) {
    let reached: HashSet<_> = reachable(game).into_iter().collect();
    let mut accepted = HashSet::new();
    for to_move in Player::BOTH {
        let setup = Setup { first: Some(game.starter()), to_move: Some(to_move), notation: None };
        let reader = Reader::new(game, &setup).unwrap();
        for board in every_board(game.cell_count()) {
            if let Reading::Possible(situation) = reader.board(board).unwrap() {
                accepted.insert(situation.position);
            }
        }
    }
    let disputed = reached.symmetric_difference(&accepted).next();
    let disputed = disputed.map(|position| {
        (game.board(position).written(game.layout()), game.to_move(position), reached.contains(position))
    });
    assert_eq!(disputed, None, "{rules}");
}

#[test]
fn in_random_placement_games() {
    for_random_cases(300, |rng| {
        let rules = random_rules(rng, 7);
        assert_accepts_the_reachable(&rules.game.into(), &rules.text);
    });
}

#[test]
fn in_built_in_games() {
    for spec in [
        "tictactoe",
        "mnk:3,3,3+gravity",
        "tictactoe+wild",
        "mnk:3,3,3+gravity+wild",
        "notakto:1",
        "treblecross:8",
        "morris",
        "achi",
    ] {
        assert_accepts_the_reachable(&AnyGame::load(spec).unwrap(), spec);
    }
}
