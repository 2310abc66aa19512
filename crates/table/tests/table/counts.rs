use std::collections::{HashMap, HashSet};
use std::time::Instant;

use loshu_rules::{AnyGame, AnyPosition, ErrorKind, Game, Symmetry};
use loshu_table::{ByOutcome, Census, Counting, Resources, Tree, Watch};
use loshu_testkit::{for_random_cases, public_data, random_piece_game, random_rules, reachable};

fn count(spec: &str, symmetry: Symmetry, games: bool) -> Census {
    let counting = Counting { symmetry, games, depth: None };
    counting.run(&AnyGame::load(spec).unwrap(), &Resources::default(), &Watch::default()).unwrap()
}

fn by_ply(census: &Census) -> Vec<u128> {
    census.by_ply.iter().map(|ply| ply.positions()).collect()
}

/// The tree below `position`, with one child for each different `class`.
fn subtree(
    game: &AnyGame,
    position: &AnyPosition,
    class: &impl Fn(&AnyPosition) -> usize,
    known: &mut HashMap<usize, Tree>,
) -> Tree {
    if let Some(tree) = known.get(&class(position)) {
        return tree.clone();
    }
    let (mut tree, mut seen) = (Tree { nodes: 1u8.into(), ..Tree::default() }, HashSet::new());
    game.outcome(position).inspect(|&outcome| tree.games[outcome] += 1u8);
    for child in game.moves(position).into_iter().map(|choice| game.play(position, choice)) {
        if seen.insert(class(&child)) {
            let below = subtree(game, &child, class, known);
            tree = Tree { nodes: tree.nodes + below.nodes, games: tree.games + below.games };
        }
    }
    known.insert(class(position), tree.clone());
    tree
}

#[test]
fn agree_with_listing_every_position() {
    for_random_cases(200, |rng| {
        let (text, game) = if rng.bool() {
            random_piece_game(rng)
        } else {
            let set = random_rules(rng, 9);
            (set.text, set.game.into())
        };
        let symmetry = rng.choice([Symmetry::None, Symmetry::Board, Symmetry::Full]).unwrap();
        if game.group(symmetry).order() > 100u8.into() {
            return;
        }
        let symmetries: Vec<_> = game.group(symmetry).elements().collect();
        let (mut classes, mut positions, mut finished) = (HashMap::new(), 0, ByOutcome::default());
        for position in reachable(&game) {
            if !classes.contains_key(&position) {
                classes.extend(symmetries.iter().map(|symmetry| (position.permuted(symmetry), positions)));
                game.outcome(&position).inspect(|&outcome| finished[outcome] += 1);
                positions += 1;
            }
        }
        let counting = Counting { symmetry, games: true, depth: None };
        let census = counting.run(&game, &Resources::default(), &Watch::default()).unwrap();
        assert_eq!(
            (census.positions(), census.finished()),
            (positions as u128, finished),
            "{text} {symmetry:?}"
        );
        // None of these games lasts so long unless it loops.
        let mut frontier = HashSet::from([game.start()]);
        for _ in 0..20 {
            let children =
                |position| game.moves(position).into_iter().map(|choice| game.play(position, choice));
            frontier = frontier.iter().flat_map(children).take(5000).collect();
        }
        let tree = frontier
            .is_empty()
            .then(|| subtree(&game, &game.start(), &|position| classes[position], &mut HashMap::new()));
        assert_eq!(census.tree, tree, "{text} {symmetry:?}");
    });
}

#[test]
fn tictactoe_under_each_definition() {
    let (plain, folded) =
        (count("tictactoe", Symmetry::None, true), count("tictactoe", Symmetry::Board, true));
    assert_eq!(by_ply(&plain), [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    assert_eq!((plain.positions(), folded.positions()), (5478, 765));
    assert_eq!(folded.finished(), ByOutcome { x: 91, o: 44, draw: 3 });
    let games = ByOutcome { x: 131_184u32, o: 77_904, draw: 46_080 }.map(Into::into);
    assert_eq!(plain.tree, Some(Tree { nodes: 549_946u32.into(), games }));
    let tree = folded.tree.unwrap();
    assert_eq!((tree.nodes, tree.games.total()), (58_524u32.into(), 26_830u32.into()));
}

/// OEIS A317575 and A061526 to A061529, and Tromp's counts for Connect Four.
#[test]
fn larger_boards() {
    let plain = count("mnk:4,4,4", Symmetry::None, true);
    assert_eq!(plain.positions(), 9_722_011);
    let games = ByOutcome { x: 3_225_291_101_568u64, o: 3_106_180_802_304, draw: 8_707_262_054_400 };
    assert_eq!(plain.tree.unwrap().games, games.map(Into::into));
    let classes = [
        1, 3, 33, 219, 1413, 5514, 20122, 50215, 112379, 179510, 245690, 245690, 193318, 110452, 41870,
        10489, 1059,
    ];
    assert_eq!(by_ply(&count("mnk:4,4,4", Symmetry::Board, false)), classes);
    for (spec, positions) in [
        ("mnk:5,4,4", 674_794_169),
        ("mnk:5,5,4", 135_554_807_014),
        ("connect4:6x5", 2_818_972_642),
        ("connect4:1x40", 41),
    ] {
        assert_eq!(count(spec, Symmetry::None, false).positions(), positions, "{spec}");
    }
}

#[test]
fn every_arrangement_of_the_l_game_can_arise() {
    let (plain, folded) = (count("lgame", Symmetry::None, true), count("lgame", Symmetry::Board, false));
    assert_eq!((plain.positions(), plain.tree), (18_368, None));
    assert_eq!((folded.positions(), folded.finished().total()), (2296, 15));
}

#[test]
fn separate_boards_fold_and_unfold() {
    let game = AnyGame::load("notakto:2").unwrap();
    assert_eq!(count("notakto:2", Symmetry::None, false).positions(), reachable(&game).len() as u128);
    // Any two of one board's classes make a class of two boards.
    let single = count("notakto:1", Symmetry::Board, false).positions();
    assert_eq!(count("notakto:2", Symmetry::Board, false).positions(), single * (single + 1) / 2);
}

#[test]
fn a_depth_makes_a_large_game_countable() {
    let counting = Counting { depth: Some(9), ..Counting::default() };
    let census = counting.run(&AnyGame::load("connect4").unwrap(), &Resources::default(), &Watch::default());
    assert_eq!(by_ply(&census.unwrap()), [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186]);
}

#[test]
fn what_cannot_fit_is_declined() {
    let resources = Resources { memory: Some(4 << 30), ..Resources::default() };
    for spec in
        ["connect4", "connect4:9x9", "qubic", "gomoku", "gomoku+last:5", "treblecross:1000", "mnk:6,6,4+wild"]
    {
        let error = Counting::default()
            .run(&AnyGame::load(spec).unwrap(), &resources, &Watch::default())
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Declined, "{spec}");
    }
    let watch = Watch { deadline: Some(Instant::now()), ..Watch::default() };
    let error =
        Counting::default().run(&AnyGame::load("mnk:5,4,4").unwrap(), &resources, &watch).unwrap_err();
    assert_eq!(error.message(), "the time ran out");
}

#[test]
#[ignore = "needs the public data"]
fn public_data_connect_four_counts() {
    let published = std::fs::read_to_string(public_data("published.tsv")).unwrap();
    let mut checked = 0;
    for row in published.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        if let Some(size) =
            row[0].strip_prefix("connect-four ").filter(|_| row[1].starts_with("reachable positions"))
            && let Ok(positions @ ..20_000_000_000) = row[2].parse::<u128>()
        {
            assert_eq!(
                count(&format!("connect4:{size}"), Symmetry::None, false).positions(),
                positions,
                "{size}"
            );
            checked += 1;
        }
    }
    assert!(checked > 40);
}
