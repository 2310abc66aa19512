use loshu_play::*;
use loshu_rules::{AnyGame, Game, Symmetry};
use loshu_search::Verdict;
use loshu_testkit::{for_random_cases, reachable};

use crate::support::*;

#[test]
fn a_strategy_read_back_from_its_text_keeps_the_value() {
    for_random_cases(200, |rng| {
        let ((text, game), seat) = (any_game(rng, 9), any_seat(rng));
        let symmetry = [Symmetry::None, Symmetry::Board, Symmetry::Full][rng.usize(..3)];
        let options = StrategyOptions {
            symmetry,
            punish: rng.bool(),
            effort: u32::from(game.cell_count() < 7),
            seed: rng.u64(..),
        };
        in_arena(&game, |arena, start| {
            let (strategy, promise) = Strategy::find(arena, &game.start(), seat, &options).unwrap();
            let mut read = Strategy::from_text(&game, &strategy.to_text(&game, "A test."))
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            let found = verify(arena, start, &mut read, seat, 0).unwrap();
            assert_eq!((found.value, found.keeps_value), (Some(promise), Some(true)), "{text}");
            assert!(!options.punish || found.takes_every_win == Some(true), "{text}");
        });
    });
}

#[test]
fn every_position_and_move_can_be_saved() {
    for_random_cases(150, |rng| {
        let ((text, game), seat) = (any_game(rng, 9), any_seat(rng));
        let (saved, mut positions) = (SavedPositions::new(&game, seat), reachable(&game));
        positions.retain(|position| game.to_move(position) == seat && game.outcome(position).is_none());
        for position in rng.choose_multiple(positions, 30) {
            assert_eq!(
                saved.read(&saved.write(&position)).as_ref(),
                Ok(&position),
                "{text}\n{}",
                saved.write(&position)
            );
            assert!(
                game.moves(&position)
                    .into_iter()
                    .all(|play| saved.read_move(&position, &saved.name(play)) == Ok(play)),
                "{text}"
            );
        }
    });
}

#[test]
fn strategies_are_small() {
    for (spec, seat, promise, most) in [
        ("tictactoe", Seat::X, Verdict::Draw, 3),
        ("fifteen", Seat::O, Verdict::Draw, 7),
        ("morris", Seat::X, Verdict::Win, 5),
        ("lgame", Seat::X, Verdict::Draw, 320),
    ] {
        let game = AnyGame::load(spec).unwrap();
        let (strategy, result) = in_arena(&game, |arena, _| {
            Strategy::find(arena, &game.start(), seat, &StrategyOptions::default()).unwrap()
        });
        assert!(
            result == promise && strategy.entries().len() <= most,
            "{spec}: {}",
            strategy.entries().len()
        );
    }
}

#[test]
fn the_shortest_list_of_rules_agrees_with_trying_every_list() {
    for_random_cases(60, |rng| {
        let ((text, game), seat) = (any_game(rng, 7), any_seat(rng));
        let rules: Vec<Rule> =
            Rule::all_for(&game).into_iter().filter(|&rule| rule != Rule::Mirror).collect();
        in_arena(&game, |arena, start| {
            let holds = |list: &[Rule]| {
                let mut player = RuleList::new(&game, list.to_vec()).unwrap();
                Graph::between(arena, start, seated(seat, &mut player, &mut Random))
                    .unwrap()
                    .endings(arena)
                    .unwrap()
                    .for_player(seat)[2]
                    == &0.0
            };
            let pairs = rules.iter().flat_map(|&first| rules.iter().map(move |&second| vec![first, second]));
            let least = [vec![]]
                .into_iter()
                .chain(rules.iter().map(|&rule| vec![rule]))
                .chain(pairs)
                .find(|list| holds(list))
                .map(|list| list.len());
            match shortest_rule_list(arena, &game.start(), seat, 1).unwrap() {
                ShortestList::Found(list) => {
                    assert!(holds(&list) && least.unwrap_or(3) == list.len().min(3), "{text}{list:?}")
                }
                other => assert_eq!((other, least), (ShortestList::Impossible, None), "{text}"),
            }
        });
    });
}

#[test]
fn rules_have_the_same_fingerprint_only_if_they_play_alike() {
    let of = |spec: &str| fingerprint(&AnyGame::load(spec).unwrap());
    assert_eq!(of("tictactoe"), of("mnk:3,3,3"));
    let others = [
        "",
        "+misere",
        "+gravity",
        "+torus",
        "+wild",
        "+wild+misere",
        "+last:3",
        "+last:4",
        "+maker-breaker",
        "+most-lines",
    ];
    let specs = others.map(|modifier| format!("tictactoe{modifier}")).into_iter().chain(
        ["fifteen", "morris", "achi", "morris+misere", "notakto:1", "treblecross:9", "treblecross:9+misere"]
            .map(str::to_owned),
    );
    let prints: Vec<String> = specs.map(|spec| of(&spec)).collect();
    assert_eq!(prints.iter().collect::<std::collections::HashSet<_>>().len(), prints.len());
}

const SAVED: &str = include_str!("fifteen-o.strategy");

#[test]
fn a_saved_sample_still_holds_and_damage_is_named() {
    let game = AnyGame::load("fifteen").unwrap();
    let found = in_arena(&game, |arena, start| {
        verify(arena, start, &mut Strategy::from_text(&game, SAVED).unwrap(), Seat::O, 0).unwrap()
    });
    assert_eq!(found.never_loses, Some(true));
    assert_eq!(Strategy::from_text(&game, &SAVED.replace(' ', "\u{a0}")).unwrap().entries().len(), 7);
    for (from, to, words) in [
        ("loshu strategy 1", "loshu strategy 2", "version 1"),
        ("loshu strategy 1", "{}", "not a strategy"),
        ("rules: ", "rules: 0", "other rules"),
        ("seat: O\n", "", "`seat:` is missing"),
        ("symmetry: board", "symmetry: some", "none, board or full"),
        ("they (5)     play 2", "they (5) play 5", "not a legal move"),
        ("they (5) ", "they (5 5) ", "not a free cell"),
        ("they (5) ", "they (5 1 2) ", "cannot"),
        ("they (5)     play 2", "they (3) play 5", "an earlier entry"),
        ("you () they (5)     play 2", "", "number of entries is 6"),
    ] {
        assert!(SAVED.contains(from), "{from}");
        let error = Strategy::from_text(&game, &SAVED.replacen(from, to, 1)).err().unwrap();
        assert!(error.to_string().contains(words), "{to}: {error}");
    }
}

#[test]
fn rules_that_differ_only_in_their_first_moves_have_different_fingerprints() {
    let allowing = |cell: &str| {
        let rules = format!("board = '.../.../...'\nfirst_moves = ['a3', '{cell}']\n[lines]\nin_a_row = 3");
        fingerprint(&AnyGame::from_toml(&rules).unwrap())
    };
    assert_ne!(allowing("b2"), allowing("c1"));
}
