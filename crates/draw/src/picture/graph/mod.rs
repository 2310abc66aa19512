//! Trees and graphs: a card for each board, in rows or in rings, under a key.

mod spread;

use super::board::{self, Detail};
use super::{Anchor, Figure, Ink, Pen, Point, Shape, Type, at};
use crate::{Arrangement, Edge, Graph, Node, Overlay, Standing, Weight};

/// Between cards.
const GAP: f32 = 8.0;
/// Between a card's edge and what is on it.
const PADDING: f32 = 5.0;
/// How far right of its parent a stack hangs.
const INDENT: f32 = 16.0;
const LINE: f32 = 14.0;
const CAPTION: Type = Type::plain(10.5, Ink::Text);
/// Rows are too wide for a tree if they are wider than this, and over four times as wide as high.
const WIDEST_ROWS: f32 = 2000.0;

/// Where the cards are.
struct Plan {
    card: Point,
    /// From the root's middle if the layers are rings.
    middles: Vec<Point>,
    /// For rings, each card's bearing in turns.
    bearings: Option<Vec<f32>>,
    /// The layer whose cards hang in stacks, if one does.
    stacked_layer: Option<usize>,
}

pub(super) fn figure(graph: &Graph) -> Figure {
    if graph.nodes.is_empty() {
        return Figure::default();
    }
    let boards: Vec<Figure> = graph
        .nodes
        .iter()
        .map(|node| board::figure(&node.board, &Overlay::default(), Detail::Node))
        .collect();
    let has_captions = graph.nodes.iter().any(|node| node.board.caption.is_some());
    let head = if has_captions { LINE } else { 0.0 };
    let captions = graph.nodes.iter().filter_map(|node| node.board.caption.as_deref());
    let widest = captions.map(|caption| CAPTION.width(caption).min(100.0)).fold(48.0, f32::max);
    let board = boards.iter().fold(at(widest, 0.0), |size, board| size.max(board.size));
    let plan = Plan::new(graph, board + at(2.0 * PADDING, 2.0 * PADDING + head + LINE));

    let mut drawing = Figure::default();
    let mut edges: Vec<&Edge> = graph.edges.iter().collect();
    edges.sort_by_key(|edge| edge.weight);
    edges.iter().for_each(|edge| plan.draw_edge(&mut drawing, graph, edge));
    for ((node, board), &middle) in graph.nodes.iter().zip(boards).zip(&plan.middles) {
        drawing.put(middle - plan.card * 0.5, card(node, board, plan.card, head));
    }
    // An edge that leads back swings out past the cards.
    let leads_back = |edge: &Edge| graph.nodes[edge.to].layer <= graph.nodes[edge.from].layer;
    let reach = plan.card * 0.5 + at(0.0, if graph.edges.iter().any(leads_back) { 30.0 } else { 0.0 });
    let least = plan.middles.iter().copied().fold(plan.middles[0], Point::min) - reach;
    drawing.size = plan.middles.iter().copied().fold(plan.middles[0], Point::max) + reach;
    let mut framed = Figure::default();
    framed.put(least * -1.0, drawing);
    Figure::stack([key(graph, framed.size.x), framed], 18.0, Anchor::Start)
}

impl Plan {
    fn new(graph: &Graph, card: Point) -> Self {
        let (places, is_tree) = spread::places(graph, graph.layers().len());
        let rows = Self::rows(graph, &places, card, GAP);
        match graph.arrangement {
            Arrangement::Rings => Self::rings(graph, &places, card),
            Arrangement::Fitting if is_tree && rows.is_too_wide() => {
                let stacks = Self::stacks(graph, card);
                if 1.5 * stacks.size().x < rows.size().x { stacks } else { rows }
            }
            _ => rows,
        }
    }

    fn size(&self) -> Point {
        self.middles.iter().copied().fold(Point::default(), Point::max) + self.card
    }

    fn is_too_wide(&self) -> bool {
        self.size().x > WIDEST_ROWS.max(4.0 * self.size().y)
    }

    /// Rows, but with the last layer's cards one under another below their parents.
    fn stacks(graph: &Graph, card: Point) -> Self {
        let last = graph.layers().len() - 1;
        let mut places = spread::places(graph, last).0;
        let hanging = || graph.edges.iter().filter(|edge| graph.nodes[edge.to].layer == last);
        hanging().for_each(|edge| places[edge.to] = places[edge.from]);
        let mut plan = Self::rows(graph, &places, card, GAP + INDENT);
        // The root has the page to itself, so its children may take several stacks.
        let stacks =
            if last == 1 { (1.5 * hanging().count() as f32 * card.y / card.x).sqrt() as usize } else { 1 }
                .max(1);
        let mut hung = vec![0; graph.nodes.len()];
        for edge in hanging() {
            let (row, stack) = (hung[edge.from] / stacks, hung[edge.from] % stacks);
            let shift =
                at(INDENT + stack as f32 * (card.x + GAP + INDENT), row as f32 * (card.y + GAP) - GAP);
            plan.middles[edge.to] = plan.middles[edge.to] + shift;
            hung[edge.from] += 1;
        }
        Self { stacked_layer: Some(last), ..plan }
    }

    fn rows(graph: &Graph, places: &[f32], card: Point, gap: f32) -> Self {
        let pitch = card.x + gap;
        // Long edges need room to be told apart.
        let mut spans = vec![0.0_f32; graph.layers().len()];
        for edge in &graph.edges {
            let span = &mut spans[graph.nodes[edge.from].layer];
            *span = span.max(pitch * (places[edge.from] - places[edge.to]).abs());
        }
        let mut tops = vec![0.0];
        for span in spans {
            tops.push(tops[tops.len() - 1] + card.y + (28.0 + 0.12 * span).min(420.0));
        }
        let middles = graph.nodes.iter().zip(places).map(|(node, place)| at(place * pitch, tops[node.layer]));
        Self { card, middles: middles.collect(), bearings: None, stacked_layer: None }
    }

    fn rings(graph: &Graph, places: &[f32], card: Point) -> Self {
        // Upright cards whose middles are a diagonal apart cannot touch.
        let clearance = card.length() + 2.0;
        let round = places.iter().copied().fold(0.0, f32::max) + 1.25;
        let bearings: Vec<f32> = places.iter().map(|place| (place + 0.6) / round).collect();
        let mut radii = vec![0.0_f32];
        for layer in &graph.layers()[1..] {
            let mut turns: Vec<f32> = layer.iter().map(|&node| bearings[node]).collect();
            turns.sort_by(f32::total_cmp);
            turns.extend(turns.first().map(|first| first + 1.0));
            let nearest = turns.windows(2).map(|pair| pair[1] - pair[0]).fold(0.5, f32::min);
            let needed = clearance / (2.0 * (std::f32::consts::PI * nearest).sin());
            radii.push(needed.max(radii[radii.len() - 1] + clearance + 2.0 * GAP));
        }
        // A ring that its neighbour outside has left far behind moves out towards it.
        for layer in (1..radii.len().saturating_sub(1)).rev() {
            let even = radii[layer + 1] * layer as f32 / (layer + 1) as f32;
            radii[layer] = radii[layer].max(even.min(radii[layer + 1] - clearance - 2.0 * GAP));
        }
        let middle = |(node, &bearing): (&Node, &f32)| Point::heading(bearing) * radii[node.layer];
        Self {
            card,
            middles: graph.nodes.iter().zip(&bearings).map(middle).collect(),
            bearings: Some(bearings),
            stacked_layer: None,
        }
    }

    fn draw_edge(&self, drawing: &mut Figure, graph: &Graph, edge: &Edge) {
        let (from, to) = (self.middles[edge.from], self.middles[edge.to]);
        let (half, pen) = (at(0.0, self.card.y / 2.0), pen(edge.weight));
        if graph.nodes[edge.to].layer <= graph.nodes[edge.from].layer {
            let (start, end, swing) = (from + half, to + half + at(0.25 * self.card.x, 1.0), at(0.0, 36.0));
            drawing.stroke(
                Shape::Curve([start, start + swing, end + swing, end]),
                Pen { ink: Ink::Link, ..pen },
            );
            return drawing.fill(Shape::arrowhead(end + swing, end, 8.0), Ink::Link);
        }
        if self.stacked_layer == Some(graph.nodes[edge.to].layer) {
            let spine = to.x - (self.card.x + INDENT) / 2.0;
            return drawing
                .stroke(Shape::Lines(vec![vec![from, at(spine, from.y), at(spine, to.y), to]]), pen);
        }
        let curve = match &self.bearings {
            None => {
                let (start, end) = (from + half, to - half);
                let drop = at(0.0, 0.45 * (end.y - start.y));
                [start, start + drop, end - drop, end]
            }
            Some(_) if graph.nodes[edge.from].layer == 0 => [from, from, to, to],
            Some(bearings) => {
                let between = (from.length() + to.length()) / 2.0;
                let [leaves, arrives] =
                    [edge.from, edge.to].map(|node| Point::heading(bearings[node]) * between);
                [from, leaves, arrives, to]
            }
        };
        drawing.stroke(Shape::Curve(curve), pen);
    }
}

fn pen(weight: Weight) -> Pen {
    match weight {
        Weight::Faint => Pen::new(Ink::Rule, 1.2).dashed(3.0, 4.0),
        Weight::Plain => Pen::new(Ink::Muted, 0.9),
        Weight::Strong => Pen::new(Ink::Text, 2.4),
    }
}

fn frame(figure: &mut Figure, size: Point, standing: Standing, weight: Weight) {
    let [ink, tint] = Ink::of_standing(standing);
    let (fill, pen) = match weight {
        Weight::Faint => (Ink::Paper, Pen::new(Ink::Muted, 1.0).dashed(3.0, 4.0)),
        Weight::Plain => (tint, Pen::new(if standing == Standing::Drawn { Ink::Rule } else { ink }, 1.0)),
        Weight::Strong => (tint, Pen::new(Ink::Text, 3.0)),
    };
    figure.outlined(Shape::Box { middle: size * 0.5, size, radius: 0.1 * size.x.min(70.0) }, fill, Some(pen));
}

fn card(node: &Node, board: Figure, size: Point, head: f32) -> Figure {
    let (mut card, room) = (Figure::sized(size), size.x - 2.0 * PADDING + 4.0);
    frame(&mut card, size, node.standing, node.weight);
    if node.standing == Standing::Unknown || node.weight == Weight::Faint {
        // White cells need something behind them.
        let middle = at(size.x / 2.0, PADDING + head + board.size.y / 2.0);
        card.fill(Shape::Box { middle, size: board.size + at(2.0, 2.0), radius: 3.0 }, Ink::Tile);
    }
    card.put(at((size.x - board.size.x) / 2.0, PADDING + head), board);
    let caption = node.board.caption.as_deref().unwrap_or_default();
    card.label(caption, at(size.x / 2.0, PADDING + 5.0), CAPTION.fitting(caption, room));
    let style = Type::bold(10.5, Ink::of_standing(node.standing)[0]);
    card.label(&node.label, at(size.x / 2.0, size.y - PADDING - 5.0), style.fitting(&node.label, room));
    card.tagged("node", &node.key, format!("{caption} {}", node.label).trim())
}

/// What the colours and the kinds of edge mean.
fn key(graph: &Graph, width: f32) -> Figure {
    let zoom = (width / 1200.0).clamp(1.0, 3.0);
    let (style, sample) = (Type::plain(13.0 * zoom, Ink::Text), at(24.0, 16.0) * zoom);
    let entry = |mut figure: Figure, words: &str| {
        figure.write(words, at(sample.x + 6.0 * zoom, sample.y / 2.0), Anchor::Start, style);
        figure.size = sample + at(12.0 * zoom + style.width(words), 0.0);
        figure
    };
    let colors = graph.standings().into_iter().map(|standing| {
        let mut swatch = Figure::default();
        frame(&mut swatch, sample, standing, Weight::Plain);
        entry(swatch, standing.words())
    });
    let leads_back =
        graph.edges.iter().any(|edge| graph.nodes[edge.to].layer <= graph.nodes[edge.from].layer);
    let back = leads_back.then_some((Pen::new(Ink::Link, 1.2), "back to an earlier board"));
    let lines = graph.weights.iter().map(|(weight, words)| (pen(*weight), words.as_str())).chain(back);
    let lines = lines.map(|(pen, words)| {
        let mut line = Figure::default();
        line.stroke(Shape::line(at(1.0, sample.y / 2.0), at(sample.x, sample.y / 2.0)), pen);
        entry(line, words)
    });
    Figure::flow(colors.chain(lines), 8.0 * zoom, width.max(320.0))
}
