//! Where each node goes along its layer, in units of one node's pitch. No two are less than 1 apart.

use crate::Graph;

/// The extra room between a tree's families.
const FAMILY_GAP: f32 = 0.25;
/// How often a graph's layers are sorted and settled, down and up in turn.
const SWEEPS: usize = 24;

/// The edges that lead one layer down, from either end.
struct Links {
    children: Vec<Vec<usize>>,
    parents: Vec<Vec<usize>>,
}

/// The place of each node in the first `depth` layers, with the least at 0, and whether the nodes form a tree.
pub(super) fn places(graph: &Graph, depth: usize) -> (Vec<f32>, bool) {
    let none = vec![Vec::new(); graph.nodes.len()];
    let mut links = Links { children: none.clone(), parents: none };
    for edge in
        graph.edges.iter().filter(|edge| graph.nodes[edge.to].layer == graph.nodes[edge.from].layer + 1)
    {
        links.children[edge.from].push(edge.to);
        links.parents[edge.to].push(edge.from);
    }
    let is_tree = links.parents.iter().skip(1).all(|parents| parents.len() == 1);
    let mut layers = graph.layers();
    layers.drain(depth..).flatten().for_each(|node| {
        links.parents[node].iter().for_each(|&parent| links.children[parent].clear());
    });
    let places = if is_tree { tidy(&layers, &links) } else { untangled(layers, &links) };
    let least = places.iter().copied().fold(f32::INFINITY, f32::min);
    (places.iter().map(|place| place - least).collect(), is_tree && graph.edges.len() < graph.nodes.len())
}

/// Reingold and Tilford's layout: each subtree as near its left neighbours as their outlines allow, and each
/// parent over the middle of its children.
fn tidy(layers: &[Vec<usize>], links: &Links) -> Vec<f32> {
    // A subtree's least and greatest place in each of its layers, from its root's place.
    let mut outlines: Vec<Vec<[f32; 2]>> = vec![Vec::new(); links.parents.len()];
    let mut places = vec![0.0; links.parents.len()];
    for &node in layers.iter().rev().flatten() {
        let (mut below, mut last): (Vec<[f32; 2]>, f32) = (Vec::new(), 0.0);
        for &child in &links.children[node] {
            let outline = std::mem::take(&mut outlines[child]);
            let needs = below.iter().zip(&outline).enumerate();
            let shift = |(depth, (left, right)): (usize, (&[f32; 2], &[f32; 2]))| {
                left[1] - right[0] + 1.0 + if depth > 0 { FAMILY_GAP } else { 0.0 }
            };
            last = needs.map(shift).fold(0.0, f32::max);
            places[child] = last;
            for (depth, [least, most]) in outline.into_iter().enumerate() {
                match below.get_mut(depth) {
                    Some(span) => span[1] = most + last,
                    None => below.push([least + last, most + last]),
                }
            }
        }
        links.children[node].iter().for_each(|&child| places[child] -= last / 2.0);
        let below = below.iter().map(|span| span.map(|place| place - last / 2.0));
        outlines[node] = [[0.0; 2]].into_iter().chain(below).collect();
    }
    for &node in layers.iter().skip(1).flatten() {
        places[node] += places[links.parents[node][0]];
    }
    places
}

/// Sugiyama's method: sort each layer by the mean place of its neighbours, and move it as near them as fits.
/// The sweep with the shortest edges is kept.
fn untangled(mut layers: Vec<Vec<usize>>, links: &Links) -> Vec<f32> {
    let width = layers.iter().map(Vec::len).max().unwrap_or(1) as f32;
    let mut places = vec![0.0; links.parents.len()];
    let mut best = (f32::INFINITY, places.clone());
    for sweep in 0..SWEEPS {
        let goes_down = sweep % 2 == 0;
        for step in 0..layers.len() {
            let layer = if goes_down { step } else { layers.len() - 1 - step };
            // Early sweeps look one way, to find an order; later ones look both ways, to settle it.
            let (up, down) = (goes_down || sweep > SWEEPS / 2, !goes_down || sweep > SWEEPS / 2);
            let wish = |&node: &usize| {
                let near = links.parents[node]
                    .iter()
                    .filter(|_| up)
                    .chain(links.children[node].iter().filter(|_| down));
                let (sum, count) =
                    near.fold((0.0, 0.0), |(sum, count), &other| (sum + places[other], count + 1.0));
                (if count > 0.0 { sum / count } else { places[node] }, node)
            };
            let mut wishes: Vec<(f32, usize)> = layers[layer].iter().map(wish).collect();
            wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
            layers[layer] = wishes.iter().map(|&(_, node)| node).collect();
            for (&node, place) in
                layers[layer].iter().zip(settled(wishes.iter().map(|&(wish, _)| wish), width))
            {
                places[node] = place;
            }
        }
        let lengths = links.children.iter().zip(&places).flat_map(|(children, place)| {
            let places = &places;
            children.iter().map(move |&child| (places[child] - place).powi(2))
        });
        let length = lengths.sum();
        if length < best.0 {
            best = (length, places.clone());
        }
    }
    best.1
}

/// The places nearest to `wishes` that keep their order, are 1 apart, and fit in `width` around 0. This is
/// isotonic regression: neighbours that would collide are pooled and moved as one.
fn settled(wishes: impl ExactSizeIterator<Item = f32>, width: f32) -> Vec<f32> {
    let (least, most) = (-width / 2.0, width / 2.0 - wishes.len() as f32);
    let mut pools: Vec<(f32, usize)> = Vec::new();
    for (index, wish) in wishes.enumerate() {
        let (mut sum, mut count) = (wish - index as f32, 1);
        while let Some(before) = pools.pop_if(|before| before.0 / before.1 as f32 > sum / count as f32) {
            (sum, count) = (sum + before.0, count + before.1);
        }
        pools.push((sum, count));
    }
    let starts = pools.iter().flat_map(|&(sum, count)| std::iter::repeat_n(sum / count as f32, count));
    starts.enumerate().map(|(index, start)| start.clamp(least, most) + index as f32).collect()
}
