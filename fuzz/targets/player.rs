//! Saved strategies, MENACEs and networks, and the specs of built-in players.
#![no_main]

use std::sync::LazyLock;

use loshu_answers::{Entrant, Study, choose};
use loshu_fuzz::{accepted, playout, resources, text};
use loshu_learn::{Menace, Network};
use loshu_limits::Watch;
use loshu_play::{Player, Strategy, built_in_player};
use loshu_rules::{AnyGame, Error, Game, Record, Seating, Setup, Situation};

/// The games of the saved samples. A file is read for the first that it names.
static GAMES: LazyLock<[AnyGame; 6]> = LazyLock::new(|| {
    ["mnk:4,1,2", "fifteen", "tictactoe", "morris", "notakto:1", "mnk:3,2,3+gravity+wild"]
        .map(|spec| AnyGame::from_spec(spec).unwrap())
});

fn boxed(player: Result<impl Player + 'static, Error>) -> Option<Box<dyn Player>> {
    Some(Box::new(accepted(player)?))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, watch) = (text(bytes), Watch::default());
    let game = GAMES.iter().find(|game| text.contains(game.name())).unwrap_or(&GAMES[0]);
    let study = Study::new(game, &Setup::default(), resources()).unwrap();
    let player = boxed(Strategy::from_text(game, &text))
        .or_else(|| boxed(Menace::from_text(&study.arena(&watch), &text)))
        .or_else(|| boxed(Network::from_text(game, &text)))
        .or_else(|| accepted(built_in_player(game, &text, &Default::default())));
    let Some(mut entrant) = player.map(|player| Entrant::new("player", player)) else { return };
    for position in playout(game, game.start(), bytes.len()) {
        let end = Situation { position, seating: Seating::default() };
        let record = Record { start: end.clone(), moves: Vec::new(), end };
        let chosen = accepted(choose(&study, &record, &mut entrant, 0, &watch));
        assert!(chosen.is_none_or(|chosen| game.is_legal(&record.end.position, chosen.choice)));
    }
});
