//! `tree`, and `-o` on the other commands.

use std::collections::HashMap;

use loshu::draw::{Standing, Weight};
use loshu::rules::AnyPosition;
use loshu::{AnyGame, Game, Keep, Player, Study, Symmetry, Tree, TreeOptions};
use loshu_testkit::{Minimax, Rng, for_random_cases, random_rules, reachable};

use crate::harness::{Folder, ask, run};

#[test]
fn trees_have_the_published_sizes() {
    for (options, nodes) in [
        ("--depth 0", "1"),
        ("--depth 2", "16"),
        ("--depth 2 --symmetry none", "82"),
        ("--merge", "765"),
        ("--merge --depth 99 --symmetry none", "5478"),
    ] {
        assert_eq!(ask(&format!("tree tictactoe {options}"))["nodes"], nodes, "{options}");
    }
    assert_eq!(ask("tree tictactoe --merge")["edges"], "2096");
}

#[test]
fn a_tree_too_large_is_refused_with_its_size_and_a_flag() {
    let folder = Folder::new();
    let refused = folder.run("tree tictactoe --depth 9 --symmetry none -o all.svg");
    refused.refuses(3, "has 549,946 nodes");
    refused.refuses(3, "--depth 4 has 3,610; --merge has 5,478");
    assert!(!folder.path().join("all.svg").exists());
    run("tree treblecross:20000").refuses(3, "20,000 cells");
    run("tree gomoku --depth 1000").refuses(3, "--depth 1 has 37");
    run("tree morris --depth 4000000000").refuses(3, "at least");
    run("tree morris --depth 4000000000 --keep alpha-beta").refuses(3, "fits");
}

#[test]
fn options_that_do_not_fit_are_refused() {
    run("tree tictactoe --as O").refuses(2, "--keep strategy");
    run("tree tictactoe --keep alpha-beta --merge").refuses(2, "cannot be merged");
    run("tree tictactoe --keep alpha-beta --step 9999").refuses(2, "no step 9999");
    run("tree tictactoe -o tree.jpg").refuses(2, ".svg, .png or .dot");
    run("tree tictactoe -o missing/tree.svg").refuses(2, "cannot write");
    run("solve tictactoe --batch - -o a.svg").refuses(2, "cannot be used with");
}

#[test]
fn a_stopped_search_leaves_boards_unsolved() {
    let stopped = run("tree gomoku --depth 1 --time 1s --json").json(3);
    assert_eq!((&stopped["nodes"], &stopped["unknown"]), (&"37".into(), &"37".into()));
    run("tree gomoku --keep sound --time 100ms").refuses(3, "stopped");
}

#[test]
fn each_command_draws_in_each_format() {
    let folder = Folder::new();
    for command in [
        "show sim --moves 1-2",
        "solve lgame",
        "analyze tictactoe+wild --dark",
        "tree morris --merge --depth 5",
        "tree fifteen --keep strategy --depth 3 --layout rings",
        "strategy fifteen",
        "train tictactoe menace --games 50",
        "review tictactoe --moves 'b2 b3 c3'",
        "verify tictactoe --player perfect --as O",
    ] {
        for (name, start) in [("a.svg", &b"<svg "[..]), ("a.PNG", b"\x89PNG"), ("a.dot", b"digraph")] {
            let drawn = folder.run(&format!("{command} -o {name}"));
            assert_eq!((drawn.status, drawn.err.as_str()), (0, ""), "{command}");
            assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(start), "{command}");
            std::fs::remove_file(folder.path().join(name)).unwrap();
        }
    }
}

#[test]
fn one_command_both_saves_and_draws() {
    let folder = Folder::new();
    assert_eq!(folder.run("prove mnk:5,5,5 -o a.proof -o a.svg").status, 0);
    assert_eq!(folder.run("check a.proof").status, 0);
    assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().starts_with("<svg "));
    folder.run("prove tictactoe -o a.proof -o b.proof").refuses(2, "only one");
}

/// A random game's whole tree under `options`, with each node's position and who truly wins from it.
fn random_tree(rng: &mut Rng, options: TreeOptions) -> (AnyGame, Tree, Vec<(AnyPosition, Option<Player>)>) {
    let game = AnyGame::from(random_rules(rng, 6).game);
    let options = TreeOptions { depth: Some(99), symmetry: Some(Symmetry::None), ..options };
    let (study, mut minimax) = (Study::of(&game), Minimax::new(&game));
    let tree =
        loshu::tree(&study, &study.reader().moves("").unwrap(), &options, &Default::default()).unwrap();
    let truth = |node: &loshu::draw::Node| {
        let position = study.reader().moves(&node.key).unwrap().position;
        let winner = minimax.value(&position).winner;
        (position, winner)
    };
    let truths = tree.graph.nodes.iter().map(truth).collect();
    drop((study, minimax));
    (game, tree, truths)
}

fn standing(winner: Option<Player>) -> Standing {
    winner.map_or(Standing::Drawn, Standing::Wins)
}

#[test]
fn a_merged_graph_has_every_position_once_with_its_true_value() {
    for_random_cases(40, |rng| {
        let (game, tree, truths) = random_tree(rng, TreeOptions { merge: Some(true), ..Default::default() });
        assert_eq!(tree.graph.nodes.len(), reachable(&game).len());
        assert_eq!(
            tree.graph.edges.len(),
            truths.iter().map(|(position, _)| game.moves(position).len()).sum::<usize>()
        );
        assert!(
            tree.graph.nodes.iter().zip(truths).all(|(node, (_, winner))| node.standing == standing(winner))
        );
    });
}

#[test]
fn sound_moves_and_strategies_keep_the_result() {
    for_random_cases(60, |rng| {
        let seat = rng.bool().then(|| Player::BOTH[rng.usize(..2)]);
        let keep = if seat.is_some() { Keep::Strategy } else { Keep::Sound };
        let (game, tree, truths) = random_tree(rng, TreeOptions { keep, seat, ..Default::default() });
        let mut minimax = Minimax::new(&game);
        let mut drawn: HashMap<usize, Vec<Option<Player>>> = HashMap::new();
        tree.graph.edges.iter().for_each(|edge| drawn.entry(edge.from).or_default().push(truths[edge.to].1));
        for (node, (position, winner)) in truths.iter().enumerate() {
            let all = game.moves(position).into_iter().map(|choice| minimax.worth(position, choice).winner);
            let expected: Vec<_> = match seat {
                None => all.filter(|after| after == winner).collect(),
                Some(seat) if seat == game.to_move(position) => {
                    all.filter(|after| after == winner).take(1).collect()
                }
                Some(_) => all.collect(),
            };
            assert_eq!(drawn.remove(&node).unwrap_or_default(), expected);
        }
    });
}

#[test]
fn alpha_beta_finds_the_value_and_claims_only_what_is_true() {
    for_random_cases(60, |rng| {
        let (_, tree, truths) = random_tree(rng, TreeOptions { keep: Keep::AlphaBeta, ..Default::default() });
        assert_eq!(tree.graph.nodes[0].standing, standing(truths[0].1));
        for (node, (_, winner)) in tree.graph.nodes.iter().zip(truths) {
            let value = winner.map_or("0", |winner| if winner == Player::X { "+1" } else { "−1" });
            assert_eq!(node.weight == Weight::Faint, node.label == "cut");
            assert!(
                node.label == "cut" || node.label.split(" or ").any(|claimed| claimed == value),
                "{node:?}"
            );
        }
    });
    // X's first try, a corner, is held to a draw. O then needs only the first drawing reply to the edge and the centre.
    let search = &ask("tree tictactoe --keep alpha-beta --depth 2")["search"];
    assert_eq!((&search["visited"], &search["cut"]), (&"11".into(), &"5".into()));
}
