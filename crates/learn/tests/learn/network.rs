use loshu_learn::{Network, NetworkOptions};
use loshu_play::{GradeOptions, Player, grade};

use crate::{assert_damage_is_named, in_arena};

#[test]
fn it_beats_the_hand_written_valuation_at_connect_four() {
    let options = NetworkOptions { positions: 8000, epochs: 3, seed: 0 };
    let (_, training) = in_arena("connect4", |arena| Network::train(arena, &options).unwrap());
    let accuracy = training.accuracy;
    assert_eq!(training.trained_on + training.held_out, 8000);
    assert!(
        accuracy.network > accuracy.hand_written + 0.05 && accuracy.hand_written > accuracy.commonest,
        "{accuracy:?}"
    );
}

#[test]
fn read_back_from_its_file_it_plays_better_than_random_in_every_kind_of_game() {
    for spec in ["tictactoe", "fifteen+misere", "morris", "tictactoe+wild"] {
        in_arena(spec, |arena| {
            let (mut network, _) =
                Network::train(arena, &NetworkOptions { positions: 1000, epochs: 3, seed: 0 }).unwrap();
            let mut read = Network::from_text(arena.game(), &network.to_text(arena.game())).unwrap();
            let options = GradeOptions { sample: Some(500), ..GradeOptions::default() };
            let marks = |player: &mut dyn Player| {
                grade(arena, &arena.reader.record(None, "").unwrap(), player, &options).unwrap().overall
            };
            let (trained, saved) = (marks(&mut network), marks(&mut read));
            assert_eq!(trained.sound_share(), saved.sound_share());
            assert!(
                saved.sound_share().unwrap().to_f64() > saved.random_share().unwrap().to_f64() + 0.1,
                "{spec}"
            );
        });
    }
}

#[test]
fn a_saved_sample_is_read_and_damage_is_named() {
    in_arena("mnk:4,1,2", |arena| {
        let changes = [
            ("\"outputs\":3", "\"outputs\":2", "do not fit"),
            ("[0.5,", "[", "do not fit"),
            ("[0.5,", "[1e99,", "damaged"),
        ];
        assert_damage_is_named(
            include_str!("network.json"),
            |text| Network::from_text(arena.game(), text).err(),
            &changes,
        );
    });
}
