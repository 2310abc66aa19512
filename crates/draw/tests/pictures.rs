//! Pictures are sound files in which nothing overlaps, names stay text, and colour is never the only signal.

use fastrand::Rng;
use loshu_draw::{
    Arrangement, BoardScene, Chart, Edge, Graph, Node, Scene, Series, Standing, Theme, Tone, Weight,
};
use loshu_rules::{AnyGame, Board, ErrorKind, Game, Piece, Player, Reader, Setup};
use roxmltree::Document;

const KINDS: [&str; 9] = [
    "tictactoe",
    "connect4",
    "qubic",
    "cube:3,4",
    "fifteen",
    "sim",
    "lgame",
    "treblecross:100",
    "tictactoe+torus",
];

fn start_of(spec: &str) -> BoardScene {
    let game = AnyGame::load(spec).unwrap();
    BoardScene::new(&game, &game.board(&game.start()))
        .named_by(Reader::new(&game, &Setup::default()).unwrap().names())
}

/// The left, top, right and bottom of the first shape in each group that has this attribute.
fn boxes(svg: &Document, attribute: &str) -> Vec<[f32; 4]> {
    let bounds = |group: roxmltree::Node| {
        let shape = group.children().filter(|child| child.is_element()).nth(1).unwrap();
        let length = |name| shape.attribute(name).unwrap().parse::<f32>().unwrap();
        if shape.has_tag_name("circle") {
            let (x, y, radius) = (length("cx"), length("cy"), length("r"));
            return [x - radius, y - radius, x + radius, y + radius];
        }
        [length("x"), length("y"), length("x") + length("width"), length("y") + length("height")]
    };
    svg.descendants().filter(|node| node.has_attribute(attribute)).map(bounds).collect()
}

#[track_caller]
fn assert_apart_and_inside(scene: Scene, attribute: &str, count: usize) {
    let picture = scene.picture();
    let (text, [width, height]) = (picture.svg(Theme::Page), picture.size().map(|length| length as f32));
    let boxes = boxes(&Document::parse(&text).unwrap(), attribute);
    assert_eq!(boxes.len(), count);
    for (index, a) in boxes.iter().enumerate() {
        assert!(a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= width && a[3] <= height, "{a:?} is outside");
        let meets = |b: &&[f32; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
        assert_eq!(boxes[..index].iter().find(meets), None, "it meets {a:?}");
    }
}

#[test]
fn cells_with_notes_do_not_overlap_on_any_kind_of_board() {
    for spec in KINDS.into_iter().chain(["clique:5,3", "clique:8,4", "sum:30,3,40", "notakto:5"]) {
        let mut board = start_of(spec);
        let cells = board.spots.len();
        (0..cells).for_each(|cell| board.note(cell, "W11", Tone::Good));
        assert_apart_and_inside(board.into(), "data-cell", cells);
    }
}

fn random_graph(rng: &mut Rng, board: &BoardScene) -> Graph {
    let node = |layer| Node {
        layer,
        board: board.clone(),
        standing: Standing::Drawn,
        label: "draw".to_owned(),
        weight: Weight::Plain,
        key: String::new(),
    };
    let edge = |from, to| Edge { from, to, label: String::new(), weight: Weight::Plain };
    let mut graph = Graph { nodes: vec![node(0)], ..Graph::default() };
    let (size, depth) = (rng.usize(1..150), rng.usize(1..8));
    while graph.nodes.len() < size {
        let parent = rng.usize(..graph.nodes.len());
        if graph.nodes[parent].layer < depth {
            graph.edges.push(edge(parent, graph.nodes.len()));
            graph.nodes.push(node(graph.nodes[parent].layer + 1));
        }
    }
    let more = if rng.bool() { 0 } else { size };
    let pairs = (0..more).map(|_| (rng.usize(..size), rng.usize(..size)));
    let may_join = |&(from, to): &(usize, usize)| graph.nodes[to].layer <= graph.nodes[from].layer + 1;
    let edges: Vec<Edge> = pairs.filter(may_join).map(|(from, to)| edge(from, to)).collect();
    graph.edges.extend(edges);
    graph
}

#[test]
fn nodes_do_not_overlap_in_any_graph() {
    let (mut rng, boards) = (Rng::with_seed(1), ["tictactoe", "sim", "mnk:6,1,3"].map(start_of));
    for case in 0..60 {
        let graph = random_graph(&mut rng, &boards[case % 3]);
        for arrangement in [Arrangement::Fitting, Arrangement::Rows, Arrangement::Rings] {
            assert_apart_and_inside(
                Graph { arrangement, ..graph.clone() }.into(),
                "data-node",
                graph.nodes.len(),
            );
        }
    }
}

#[test]
fn crosses_and_noughts_differ_without_their_colours() {
    for (spec, is_noted, copies) in
        KINDS.into_iter().flat_map(|spec| [(spec, false, 1), (spec, true, 1), (spec, false, 9)])
    {
        let [x, o] = Player::BOTH.map(|mark| {
            let mut board = start_of(spec);
            board.spots[4].piece = Some(Piece::Mark(mark));
            if is_noted {
                board.note(4, "1", Tone::Plain);
            }
            let svg = Scene::Row(vec![board.into(); copies]).picture().svg(Theme::Light);
            svg.split('#').map(|part| &part[6..]).collect::<String>()
        });
        assert!(x != o, "{spec}");
    }
}

#[test]
fn names_stay_text() {
    let name = r#"</text><b a="\N">&lt;'"#;
    let mut board = start_of("fifteen").captioned(name);
    (board.spots[0].name, board.spots[0].piece) = (name.to_owned(), Some(Piece::Mark(Player::X)));
    let mut graph = random_graph(&mut Rng::with_seed(1), &board);
    (graph.nodes[0].key, graph.edges[0].label) = (name.to_owned(), name.to_owned());
    let scene = Scene::Column(vec![format!("{name}\u{1b}\u{ffff}").into(), board.into(), graph.into()]);
    for theme in [Theme::Light, Theme::Page] {
        let text = scene.picture().svg(theme);
        let svg = Document::parse(&text).unwrap();
        assert!(!svg.descendants().any(|node| node.has_tag_name("b")));
        assert!(svg.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(name)));
    }
    assert!(scene.dot(Theme::Light).contains(r#"n0 -> n1 [label="</text><b a=\"\\N\">&amp;lt;'", "#));
}

#[test]
fn a_png_has_the_pieces_and_the_text() {
    let game = AnyGame::load("tictactoe").unwrap();
    let pixels = |scene: Scene, rgb: u32| {
        let image = tiny_skia::Pixmap::decode_png(&scene.picture().png(Theme::Light).unwrap()).unwrap();
        assert!(image.width().abs_diff(2 * scene.picture().size()[0]) <= 1);
        image.data().chunks(4).filter(|pixel| pixel[..3] == rgb.to_be_bytes()[1..]).count()
    };
    let board = |text| Scene::from(BoardScene::new(&game, &Board::parse(&game, text).unwrap()));
    let (blue, black) = (0x175cc2, 0x1d2433);
    assert_eq!(pixels(board("O../.../..."), blue), 0);
    assert!(pixels(board("X../.../..."), blue) > 1000);
    assert!(pixels("Words".to_owned().into(), black) > 100);
}

#[test]
fn a_picture_too_large_for_a_png_is_declined() {
    let error = Scene::from("line\n".repeat(3000)).picture().png(Theme::Light).unwrap_err();
    assert_eq!((error.kind(), error.advice()), (ErrorKind::Declined, Some("name a file that ends in .svg")));
}

#[test]
fn a_chart_of_any_length_has_its_names_and_only_real_numbers() {
    for (points, is_share) in [(0, true), (1, false), (2, true), (50, false)] {
        let xs: Vec<f64> = (0..points).map(|point| f64::from(point * 100)).collect();
        let series = |name: &str| Series { name: name.to_owned(), tone: Tone::Good, ys: vec![0.0; xs.len()] };
        let series = vec![series("wins"), series("draws")];
        let scene = Scene::from(Chart { xs, series, is_share, ..Chart::default() });
        let svg = scene.picture().svg(Theme::Dark);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        assert_eq!(svg.contains(">draws<"), points > 0);
        assert_eq!(scene.text().contains("4,900"), points == 50);
    }
}
