//! A game's group and its disguises, against trying every permutation.

use std::cell::Cell;
use std::collections::BTreeSet;

use loshu_group::{Family, Permutation};
use loshu_rules::{AnyGame, CellSet, Disguise, Game, Goal, Outcome, Placement, Player, Symmetry};
use loshu_testkit::{Rng, for_random_cases, random_piece_game, random_position, random_rules};

fn order(spec: &str, symmetry: Symmetry) -> String {
    AnyGame::load(spec).unwrap().group(symmetry).order().to_string()
}

#[test]
fn orders_of_the_built_in_games() {
    let orders = [
        ("tictactoe", "8", "8"),
        ("mnk:4,4,4", "8", "32"),
        ("mnk:5,5,5", "8", "32"),
        ("mnk:4,3,3", "4", "4"),
        ("cube:3,3", "48", "48"),
        ("qubic", "48", "192"),
        ("cube:5,3", "48", "192"),
        ("cube:4,4", "384", "1536"),
        ("qubic+gravity", "8", "8"),
        ("tictactoe+torus", "72", "432"),
        ("sim", "720", "720"),
        ("connect4", "2", "2"),
        ("fifteen", "8", "8"),
        ("lgame", "8", "8"),
        ("morris", "8", "8"),
        ("treblecross:5000", "2", "2"),
        // Eight symmetries of each board, and any order of the boards: 8^6 * 6!.
        ("notakto:6", "188743680", "188743680"),
    ];
    for (spec, board, full) in orders {
        let found = [Symmetry::None, Symmetry::Board, Symmetry::Full].map(|symmetry| order(spec, symmetry));
        assert_eq!(found, ["1", board, full], "{spec}");
    }
}

/// Whether `map` turns the lines, stones, stacks and first moves of one game into those of another.
fn keeps_rules(map: &Permutation, from: &Placement, to: &Placement) -> bool {
    let image = |cells: &CellSet| cells.iter().map(|cell| map.image(cell)).collect::<CellSet>();
    let openings = |game: &Placement| {
        let open = game.playable_cells().iter().filter(|&cell| game.support(cell).is_none());
        open.collect::<CellSet>() & game.first_moves().unwrap_or(game.playable_cells())
    };
    let keeps_own = |player| {
        image(&from.starting_stones(player)) == to.starting_stones(player)
            && BTreeSet::from_iter(from.lines(player).iter().map(image))
                == to.lines(player).iter().copied().collect()
    };
    image(&openings(from)) == openings(to)
        && (0..map.degree())
            .all(|cell| from.support(cell).map(|below| map.image(below)) == to.support(map.image(cell)))
        && Player::BOTH.into_iter().all(keeps_own)
}

fn all_permutations(points: usize) -> Vec<Permutation> {
    Family::Symmetric(points).group().elements().collect()
}

#[test]
fn the_full_group_is_every_relabelling_that_keeps_the_rules() {
    for_random_cases(300, |rng| {
        let set = random_rules(rng, 6);
        let keeps = |map: &Permutation| keeps_rules(map, &set.game, &set.game);
        let expected: BTreeSet<_> =
            all_permutations(set.game.cell_count()).into_iter().filter(keeps).collect();
        assert_eq!(BTreeSet::from_iter(set.game.full_group().elements()), expected, "{}", set.text);
    });
}

#[test]
fn the_board_group_is_the_symmetries_that_keep_distances() {
    for_random_cases(300, |rng| {
        let set = random_rules(rng, 12);
        let (full, Some(grid)) = (set.game.full_group(), set.game.grid()) else { return };
        if grid.wraps() || full.order() > 5000u32.into() {
            return;
        }
        let distance = |from, to| -> usize {
            grid.coordinates(from)
                .into_iter()
                .zip(grid.coordinates(to))
                .map(|(a, b)| a.abs_diff(b).pow(2))
                .sum()
        };
        let is_rigid = |map: &Permutation| {
            (0..map.degree()).all(|a| (0..a).all(|b| distance(a, b) == distance(map.image(a), map.image(b))))
        };
        let expected: BTreeSet<_> = full.elements().filter(is_rigid).collect();
        assert_eq!(BTreeSet::from_iter(set.game.board_group().elements()), expected, "{}", set.text);
    });
}

#[test]
fn a_position_keeps_the_symmetries_that_leave_it_as_it_is() {
    let specs = [
        "qubic",
        "cube:3,3+torus",
        "cube:2,4",
        "qubic+gravity",
        "mnk:4,4,3+torus",
        "sim",
        "notakto:2",
        "lgame",
        "tictactoe+last:3",
    ];
    let games = specs.map(|spec| AnyGame::load(spec).unwrap());
    for_random_cases(100, |rng| {
        let (game, plies) = (&games[rng.usize(..games.len())], rng.usize(1..4));
        let board = game.board(&random_position(rng, game, plies));
        for symmetry in [Symmetry::Board, Symmetry::Full] {
            let group = game.group(symmetry);
            if group.order() < 2000u32.into() {
                let expected: BTreeSet<_> =
                    group.elements().filter(|map| board.permuted(map) == board).collect();
                assert_eq!(
                    BTreeSet::from_iter(game.group_keeping(symmetry, &board).elements()),
                    expected,
                    "{board:?}"
                );
            }
        }
    });
}

/// Plays a random game, and its image beside it.
fn assert_plays_alike(rng: &mut Rng, game: &AnyGame, other: &AnyGame, disguise: &Disguise, context: &str) {
    let result = |game: &AnyGame, position| {
        game.outcome(position)
            .map(Outcome::winner)
            .map(|winner| winner.map(|winner| winner == game.starter()))
    };
    let mut line = vec![(game.start(), other.start())];
    for _ in 0..20 {
        let (position, image) = line.last().unwrap();
        let moves = game.moves(position);
        let images: BTreeSet<_> = moves.iter().map(|&choice| disguise.of_move(choice)).collect();
        assert_eq!(images, other.moves(image).into_iter().collect(), "{context}");
        assert_eq!(disguise.of_board(&game.board(position)), other.board(image), "{context}");
        let Some(choice) = rng.choice(moves) else { break };
        line.push((game.play(position, choice), other.play(image, disguise.of_move(choice))));
    }
    for (position, image) in &line {
        assert_eq!(result(game, position), result(other, image), "{context}");
    }
}

#[test]
fn a_symmetry_of_a_piece_game_turns_play_into_play() {
    for_random_cases(100, |rng| {
        let (text, game) = random_piece_game(rng);
        for cells in game.group(Symmetry::Full).generators() {
            assert_plays_alike(
                rng,
                &game,
                &game,
                &Disguise { cells: cells.clone(), swaps_marks: false },
                &text,
            );
        }
    });
}

/// A rule file for the same game with new names, everything in a new order, and perhaps the marks exchanged.
fn relabelled(rng: &mut Rng, game: &Placement, modifier: Option<&str>) -> String {
    let mut order = Vec::from_iter(0..game.cell_count());
    rng.shuffle(&mut order);
    let names = |cells: &mut dyn Iterator<Item = usize>| Vec::from_iter(cells.map(|cell| format!("n{cell}")));
    let swaps = usize::from(rng.bool());
    let goal: &[&str] = match game.goal() {
        Goal::MakeLine => &[],
        Goal::AvoidLine => &["misere"],
        Goal::MostLines => &["most-lines"],
        Goal::FewestLines => &["most-lines", "misere"],
    };
    let mut text = format!("cells = {:?}\n", names(&mut order.into_iter()));
    text += &format!("modifiers = {:?}\n", [goal, modifier.as_slice()].concat());
    text += &format!("first = \"{}\"\nmax_plies = {}\n", game.starter().after(swaps), game.max_plies());
    text.extend(game.tie().winner().map(|winner| format!("ties_go_to = \"{}\"\n", winner.after(swaps))));
    text.extend(game.first_moves().map(|cells| format!("first_moves = {:?}\n", names(&mut cells.iter()))));
    if game.has_gravity() {
        let stacks = game.stacks().iter().map(|stack| names(&mut stack.iter().copied()));
        text += &format!("stacks = {:?}\n", Vec::from_iter(stacks));
    }
    for player in Player::BOTH {
        let mut lines = Vec::from_iter(game.lines(player).iter().map(|line| names(&mut line.iter())));
        rng.shuffle(&mut lines);
        let (mark, stones) = (player.after(swaps), names(&mut game.starting_stones(player).iter()));
        text += &format!("stones.{mark} = {stones:?}\nlines.{mark}.sets = {lines:?}\n");
    }
    text
}

fn assert_finds_relabelling(rng: &mut Rng, game: &AnyGame, modifier: Option<&str>) {
    let text = relabelled(rng, game.base().unwrap(), modifier);
    let other = AnyGame::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let disguise = game.disguise_as(&other).unwrap_or_else(|difference| panic!("{difference:?}\n{text}"));
    assert_plays_alike(rng, game, &other, &disguise, &text);
}

#[test]
fn every_relabelling_of_a_rule_file_is_found() {
    for_random_cases(500, |rng| {
        let cells = rng.usize(4..=36);
        let game = random_rules(rng, cells).game;
        assert_finds_relabelling(rng, &game.into(), None);
    });
}

#[test]
fn relabellings_of_large_and_of_wild_games_are_found() {
    let games = ["qubic", "connect4", "sim", "gomoku", "cube:3,3+torus", "sum:20,4,40", "cube:4,4"];
    for_random_cases(2, |rng| {
        games.iter().for_each(|spec| assert_finds_relabelling(rng, &AnyGame::load(spec).unwrap(), None));
    });
    for_random_cases(200, |rng| {
        let (_, game) = random_piece_game(rng);
        if game.marks() == loshu_rules::Marks::Wild {
            assert_finds_relabelling(rng, &game, Some("wild"));
        }
    });
}

fn game_of(cells: usize, lines: &[Vec<usize>]) -> Placement {
    let names = |cells: &Vec<usize>| Vec::from_iter(cells.iter().map(|cell| format!("n{cell}")));
    let sets = Vec::from_iter(lines.iter().map(names));
    Placement::from_toml(&format!("cells = {:?}\nlines.sets = {sets:?}", names(&(0..cells).collect())))
        .unwrap()
}

#[test]
fn rules_with_equal_degrees_are_told_apart_exactly_when_they_differ() {
    const CELLS: usize = 6;
    let (maps, verdicts) = (all_permutations(CELLS), [Cell::new(0), Cell::new(0)]);
    for_random_cases(300, |rng| {
        let triple = |_| rng.choose_multiple(0..CELLS, 3);
        let mut lines = Vec::from_iter((0..6).map(triple));
        let first = game_of(CELLS, &lines);
        // Two lines that trade cells leave each cell on as many lines as before.
        let (one, other) = (lines[0][0], lines[1][0]);
        if !lines[0].contains(&other) && !lines[1].contains(&one) {
            (lines[0][0], lines[1][0]) = (other, one);
        }
        let second = game_of(CELLS, &lines);
        if [&first, &second].iter().all(|game| game.lines(Player::X).len() == lines.len()) {
            let is_same = maps.iter().any(|map| keeps_rules(map, &first, &second));
            assert_eq!(AnyGame::from(first).disguise_as(&second.into()).is_ok(), is_same, "{lines:?}");
            verdicts[usize::from(is_same)].update(|count| count + 1);
        }
    });
    assert!(verdicts.iter().all(|count| count.get() >= 10), "{verdicts:?}");
}

/// In both graphs each point has six neighbours, and any two points have two in common.
#[test]
fn the_rook_graph_is_not_the_shrikhande_graph() {
    let graph = |steps: [[usize; 2]; 4]| {
        let edges = |point: usize| steps.map(|[x, y]| vec![point, (point + x) % 4 + (point / 4 + y) % 4 * 4]);
        AnyGame::from(game_of(16, &Vec::from_iter((0..16).flat_map(edges))))
    };
    let (rook, shrikhande) =
        (graph([[1, 0], [2, 0], [0, 1], [0, 2]]), graph([[1, 0], [0, 1], [1, 1], [3, 3]]));
    let difference = rook.disguise_as(&shrikhande).unwrap_err();
    assert_eq!(difference.values, Some(["1152", "192"].map(str::to_owned)));
}

#[test]
fn each_part_of_the_rules_can_be_the_difference() {
    let differences = [
        ("mnk:4,3,3", "the number of cells"),
        ("tictactoe+wild", "how they are played"),
        ("tictactoe+misere", "the goal"),
        ("tictactoe+maker-breaker", "who wins if the lines decide nothing"),
        ("tictactoe+torus", "the number of lines"),
        ("mnk:9,1,2", "the lengths of the lines"),
        ("tictactoe+gravity", "the stacks that marks fall down"),
    ];
    let invariant = |one, other| {
        AnyGame::load(one).unwrap().disguise_as(&AnyGame::load(other).unwrap()).unwrap_err().invariant
    };
    for (spec, expected) in differences {
        assert_eq!(invariant("tictactoe", spec), expected);
    }
    assert_eq!(invariant("morris", "achi"), "how they are played");
    assert_eq!(invariant("tictactoe+last:3", "tictactoe+last:4"), "how they are played");
    assert_eq!(invariant("treblecross:9", "treblecross:9+misere"), "how they are played");
}
