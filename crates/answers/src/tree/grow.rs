//! Trees and graphs, a layer at a time: how large each depth would be, and the picture at one of them.

use std::collections::{BTreeMap, HashMap, HashSet};

use loshu_draw::{Graph, Standing, Weight};
use loshu_rules::{Error, Game, Situation};
use loshu_search::Verdict;
use num_bigint::BigUint;

use super::space::Space;
use super::{Keep, Room, Sketch, TreeOptions};
use crate::Count;

/// The effort spent on telling the size of a tree that is too large anyway: a fraction of a second.
const MAX_EFFORT: usize = 30_000_000;

/// How many nodes there are down to each depth.
struct Sizes {
    totals: Vec<BigUint>,
    /// Whether the last is that of all that was asked for.
    is_whole: bool,
}

impl Sizes {
    /// Counts down to `depth`. Once past `enough` nodes, it goes on only as long as `effort` lasts.
    fn measure(
        space: &mut Space,
        root: usize,
        depth: usize,
        merged: bool,
        enough: usize,
        effort: usize,
    ) -> Result<Self, Error> {
        // How many lines of play lead to each class of this layer.
        let mut layer = BTreeMap::from([(root, BigUint::from(1_u8))]);
        let (mut totals, mut seen) = (vec![BigUint::from(1_u8)], HashSet::from([root]));
        let limit = space.effort + effort;
        while totals.len() <= depth {
            let mut next: BTreeMap<usize, BigUint> = BTreeMap::new();
            let mut total = totals[totals.len() - 1].clone();
            for (&class, lines) in &layer {
                if total > enough.into() && space.effort >= limit {
                    totals.push(total);
                    return Ok(Self { totals, is_whole: false });
                }
                for &child in space.children(class)?.iter().filter(|&&child| !merged || seen.insert(child)) {
                    *next.entry(child).or_default() += lines;
                    total += lines;
                    space.effort += 16 + lines.bits() as usize;
                }
            }
            if next.is_empty() {
                break;
            }
            totals.push(total);
            layer = next;
        }
        Ok(Self { totals, is_whole: true })
    }

    /// The greatest depth that has at most `nodes`.
    fn depth_within(&self, nodes: usize) -> usize {
        self.totals.iter().rposition(|total| *total <= nodes.into()).unwrap_or(0)
    }

    fn total(&self) -> Count {
        Count(self.totals[self.totals.len() - 1].clone())
    }
}

/// The depth to draw, unless the one that was asked for is too large.
fn depth(
    space: &mut Space,
    root: usize,
    asked: Option<usize>,
    merged: bool,
    room: Room,
) -> Result<usize, Error> {
    let depth = match asked {
        Some(depth) => depth,
        None => {
            let sizes = Sizes::measure(space, root, usize::MAX, merged, room.readable, 0)?;
            let fits = sizes.depth_within(room.readable);
            // If all of it fits, that includes the moves from the last layer back to earlier ones.
            if fits + 1 == sizes.totals.len() { usize::MAX } else { fits.max(1) }
        }
    };
    let sizes = Sizes::measure(space, root, depth, merged, room.most, MAX_EFFORT)?;
    if sizes.total().0 <= room.most.into() {
        return Ok(depth);
    }
    let fits = sizes.depth_within(room.most);
    let mut flags = vec![format!("--depth {fits} has {}", Count(sizes.totals[fits].clone()))];
    if !merged {
        let graph = Sizes::measure(space, root, depth, true, room.most, 0)?.total();
        flags.extend((graph.0 <= room.most.into()).then(|| format!("--merge has {graph}")));
    }
    flags.extend(
        (space.keep == Keep::All).then(|| "--keep sound or --keep strategy draws fewer moves".to_owned()),
    );
    let digits = sizes.total().0.to_string().len();
    let size = match sizes.total() {
        _ if digits > 24 => format!("at least 10^{}", digits - 1),
        total if sizes.is_whole => total.to_string(),
        total => format!("at least {total}"),
    };
    Err(room.refusal(&size, &flags))
}

pub(super) fn graph(
    space: &mut Space,
    root: &Situation,
    options: &TreeOptions,
    merged: bool,
    room: Room,
) -> Result<Graph, Error> {
    let (study, mut sketch) = (space.study, Sketch::rooted(space, root));
    let depth = depth(space, sketch.stops[0].class, options.depth, merged, room)?;
    let open: HashSet<&String> = options.open.iter().collect();
    let mut node_of = HashMap::from([(sketch.stops[0].class, 0)]);
    for from in 0.. {
        let Some(stop) = sketch.stops.get(from) else { break };
        if stop.layer >= depth && (open.is_empty() || !open.contains(&sketch.line(study, from))) {
            continue;
        }
        for (choice, class) in space.branches(&stop.situation.position, stop.class)? {
            match node_of.get(&class).filter(|_| merged) {
                Some(&to) => sketch.moves.push((from, choice, to)),
                None => _ = node_of.insert(class, sketch.extend(study, from, choice, class)),
            }
        }
        if sketch.stops.len() > room.most {
            let size = format!("at least {}", Count::from(sketch.stops.len()));
            return Err(room.refusal(&size, &["open fewer of them".to_owned()]));
        }
    }

    let mut classes: Vec<usize> = node_of.into_keys().collect();
    // The deepest first: what the search learns there serves those above.
    classes.sort_unstable_by(|a, b| b.cmp(a));
    space.appraise(&classes)?;
    let mut graph = sketch.graph(study, merged);
    for (node, stop) in graph.nodes.iter_mut().zip(&sketch.stops) {
        let (value, mover) = (space.value(stop.class), stop.situation.to_move(study.game()));
        node.standing = match value.verdict() {
            Some(Verdict::Win) => Standing::Wins(mover),
            Some(Verdict::Loss) => Standing::Wins(mover.opponent()),
            Some(Verdict::Draw) => Standing::Drawn,
            None => Standing::Unknown,
        };
        node.label = match (node.standing, value.plies()) {
            (Standing::Wins(winner), Some(0)) => format!("{winner} won"),
            (Standing::Wins(winner), Some(plies)) => format!("{winner} in {plies}"),
            (Standing::Wins(winner), None) => format!("{winner} wins"),
            (Standing::Drawn, _) => "draw".to_owned(),
            (Standing::Unknown, _) => "?".to_owned(),
        };
    }
    if let Some(hero) = space.hero {
        let is_heros = |from: usize| study.game().to_move(&sketch.stops[from].situation.position) == hero;
        graph
            .edges
            .iter_mut()
            .filter(|edge| is_heros(edge.from))
            .for_each(|edge| edge.weight = Weight::Strong);
        let mark = root.seating.mark(hero);
        graph.weights = vec![
            (Weight::Strong, format!("{mark}'s move")),
            (Weight::Plain, format!("each of {}'s", mark.opponent())),
        ];
    }
    Ok(graph)
}
