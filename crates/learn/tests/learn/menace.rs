use fastrand::Rng;
use loshu_learn::{Beads, Menace};
use loshu_play::{ContestOptions, Graph, Random, Seat, contest, seated};
use loshu_rules::{ErrorKind, Outcome, Player};

use crate::{assert_damage_is_named, in_arena};

fn first_box(menace: &Menace) -> Vec<u32> {
    menace.boxes().next().unwrap().colours.iter().map(|colour| colour.beads).collect()
}

#[test]
fn it_has_the_published_boxes_and_beads() {
    for spec in ["tictactoe", "fifteen"] {
        let menace = in_arena(spec, |arena| Menace::new(arena, Seat::X, Beads::default()).unwrap());
        for (ply, count, beads) in [(0, 1, 4), (2, 12, 3), (4, 108, 2), (6, 183, 1)] {
            let boxes: Vec<_> = menace.boxes().filter(|matchbox| matchbox.ply == ply).collect();
            assert!(
                boxes.len() == count
                    && boxes
                        .iter()
                        .flat_map(|matchbox| &matchbox.colours)
                        .all(|colour| colour.beads == beads)
            );
        }
        assert_eq!(menace.boxes().len(), 304);
    }
}

#[test]
fn a_game_changes_the_beads_of_its_class_and_an_empty_box_is_refilled() {
    in_arena("tictactoe", |arena| {
        let mut menace = Menace::new(arena, Seat::X, Beads::default()).unwrap();
        let mut after = |moves: &str, outcome, times| {
            (0..times).for_each(|_| {
                menace.learn(arena.game(), &arena.reader.record(None, moves).unwrap(), outcome)
            });
            first_box(&menace)
        };
        // The colours are corner, side and centre.
        assert_eq!(after("c1", Outcome::Won(Player::X), 1), [7, 4, 4]);
        assert_eq!(after("a2", Outcome::Draw, 1), [7, 5, 4]);
        assert_eq!(after("b2", Outcome::Won(Player::O), 4), [7, 5, 0]);
        assert_eq!(after("a1", Outcome::Won(Player::O), 7), [0, 5, 0]);
        assert_eq!(after("b1", Outcome::Won(Player::O), 5), [1, 1, 1]);
    });
}

#[test]
fn its_chance_of_losing_falls_and_is_what_a_match_shows() {
    for (spec, seat) in [
        ("tictactoe", Seat::X),
        ("tictactoe", Seat::O),
        ("connect4:4x3", Seat::O),
        ("morris", Seat::X),
        ("treblecross:8", Seat::X),
    ] {
        in_arena(spec, |arena| {
            let (mut menace, loss) =
                (Menace::new(arena, seat, Beads::default()).unwrap(), Outcome::Won(seat.opponent()));
            let before = menace.chances(arena).unwrap()[loss];
            menace.train(arena, &mut Random, 5000, &mut Rng::with_seed(0)).unwrap();
            let mut read = Menace::from_text(arena, &menace.to_text(arena.game())).unwrap();
            let after = read.chances(arena).unwrap()[loss];
            assert!(
                after < 0.8 * before && after == menace.chances(arena).unwrap()[loss],
                "{spec}: {before} to {after}"
            );
            let start = arena.reader.record(None, "").unwrap();
            let played = Graph::between(arena, &start, seated(seat, &mut read, &mut Random)).unwrap();
            assert!((played.endings(arena).unwrap()[loss] - after).abs() < 1e-9, "{spec}");
            let options = ContestOptions { games: 4000, opening: 0, seat: Some(seat), seed: 0 };
            let results = contest(arena, &start, [&mut read, &mut Random], &options).unwrap();
            assert!((results.results()[2] as f64 / 4000.0 - after).abs() < 0.025, "{spec}");
        });
    }
}

#[test]
fn a_large_game_is_declined() {
    assert_eq!(
        in_arena("connect4", |arena| Menace::new(arena, Seat::X, Beads::default()).unwrap_err().kind()),
        ErrorKind::Declined
    );
}

#[test]
fn a_saved_sample_is_read_and_damage_is_named() {
    let text = include_str!("menace.json");
    in_arena("mnk:4,1,2", |arena| {
        assert_eq!(Menace::from_text(arena, text).unwrap().games(), 10);
        let changes = [
            ("\"version\":1", "\"version\":2", "version 2"),
            ("loshu menace", "loshu network", "not a saved menace"),
            ("\"seat\":\"X\"", "\"seat\":\"Z\"", "X or O"),
            ("\"position\":\"....\"", "\"position\":\"XXX.\"", "box 1"),
            ("\"a1\"", "\"z9\"", "box 1"),
            ("[4,3,2,1]", "[]", "at least one bead"),
        ];
        assert_damage_is_named(text, |text| Menace::from_text(arena, text).err(), &changes);
    });
    assert!(
        in_arena("tictactoe", |arena| Menace::from_text(arena, text).unwrap_err())
            .message()
            .contains("saved for mnk:4,1,2")
    );
}
