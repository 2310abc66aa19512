//! Random games and players, and what they do worked out in the plainest way.

use loshu_play::{Arena, Choice, Player, PlayerOptions, Rule, RuleList, Seat, Turn, built_in_player};
use loshu_rules::{AnyGame, Game, Reader, Record, Setup};
use loshu_search::{AnySolver, Resources};
use loshu_testkit::{Rng, random_piece_game, random_rules};

/// Runs `test` with an arena for `game` and the record of no moves.
pub fn in_arena<R>(game: &AnyGame, test: impl FnOnce(&Arena, &Record) -> R) -> R {
    let resources = Resources { threads: Some(1), memory: Some(256 << 20), ..Resources::default() };
    let (reader, solver) = (Reader::new(game, &Setup::default()).unwrap(), AnySolver::new(game, &resources));
    test(&Arena { resources, ..Arena::new(&reader, &solver) }, &reader.record(None, "").unwrap())
}

/// A game of any kind, with its rules for a failing test to print.
pub fn any_game(rng: &mut Rng, max_cells: usize) -> (String, AnyGame) {
    loop {
        let (text, game) = if rng.usize(..3) == 0 {
            random_piece_game(rng)
        } else {
            let rules = random_rules(rng, max_cells);
            (rules.text, rules.game.into())
        };
        if game.cell_count() <= max_cells && game.outcome(&game.start()).is_none() {
            return (text, game);
        }
    }
}

/// A game whose whole tree can be walked.
pub fn finite_game(rng: &mut Rng) -> (String, AnyGame) {
    std::iter::repeat_with(|| any_game(rng, 7))
        .find(|(_, game)| !game.loops() && game.moves(&game.start()).len() <= 10)
        .unwrap()
}

pub fn player(game: &AnyGame, spec: &str) -> Box<dyn Player> {
    built_in_player(game, spec, &PlayerOptions::default()).unwrap()
}

pub fn any_player(rng: &mut Rng, game: &AnyGame) -> Box<dyn Player> {
    let mut rules = Rule::all_for(game);
    rng.shuffle(&mut rules);
    rules.truncate(rng.usize(1..=4));
    match rng.usize(..8) {
        0 => player(game, "perfect"),
        1 => player(game, "lookahead:2"),
        2 if !game.loops() => player(game, "paths"),
        _ => Box::new(RuleList::new(game, rules).unwrap()),
    }
}

pub fn any_seat(rng: &mut Rng) -> Seat {
    Seat::BOTH[rng.usize(..2)]
}

pub fn choices(arena: &Arena, player: &mut dyn Player, record: &Record) -> Vec<Choice> {
    player.choices(&Turn { arena, record, legal: &arena.game().moves(&record.end.position) }).unwrap()
}

/// The names of the moves that `spec` might make after `moves`, in alphabetical order.
pub fn offered(game: &str, spec: &str, moves: &str) -> String {
    let game = AnyGame::load(game).unwrap();
    in_arena(&game, |arena, _| {
        let choices = choices(arena, &mut *player(&game, spec), &arena.reader.record(None, moves).unwrap());
        let mut names: Vec<String> = choices.iter().map(|choice| arena.name(choice.play)).collect();
        names.sort();
        names.join(" ")
    })
}

/// Every finished game in which `player` has `seat`, with nothing shared between lines.
pub fn all_games(arena: &Arena, player: &mut dyn Player, seat: Seat, record: &Record) -> Vec<Record> {
    let (game, position) = (arena.game(), &record.end.position);
    let moves = match game.outcome(position) {
        Some(_) => return vec![record.clone()],
        None if game.to_move(position) == seat => {
            choices(arena, player, record).iter().map(|choice| choice.play).collect()
        }
        None => game.moves(position),
    };
    moves
        .into_iter()
        .flat_map(|play| all_games(arena, player, seat, &record.continued(game, &[play])))
        .collect()
}
