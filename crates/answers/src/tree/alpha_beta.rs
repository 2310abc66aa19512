//! The textbook alpha-beta search, step by step. It is here to be watched: the solver's own is far cleverer.
//!
//! A board is worth +1 if X wins, 0 if neither does and -1 if O wins. Where the search stops short of the end
//! of the game, a board gets its true value.

use loshu_draw::{Graph, Standing, Weight};
use loshu_rules::{Error, Player, Situation, plural};

use super::space::Space;
use super::{Room, SearchTrace, Sketch, TreeOptions};
use crate::Count;

/// The least and the most that a board can be worth.
const WHOLE_RANGE: [i8; 2] = [-1, 1];

enum Event {
    /// The search comes to a board that has moves, with alpha and beta.
    Enter([i8; 2]),
    /// It is done with a board, which it has shown to be worth something in `range`.
    Leave { range: [i8; 2], cut: Vec<usize>, is_leaf: bool },
}

struct Search<'a, 'b> {
    space: &'a mut Space<'b>,
    sketch: Sketch,
    /// Each step, and the node that it is at.
    events: Vec<(usize, Event)>,
    depth: usize,
    most: usize,
    /// Whether the depth kept it from some move.
    met_horizon: bool,
}

impl<'a, 'b> Search<'a, 'b> {
    /// The search to `depth`. It gives up once it has more than `most` nodes.
    fn run(space: &'a mut Space<'b>, root: &Situation, depth: usize, most: usize) -> Result<Self, Error> {
        let sketch = Sketch::rooted(space, root);
        let mut search = Self { space, sketch, events: Vec::new(), depth, most, met_horizon: false };
        search.visit(0, WHOLE_RANGE)?;
        Ok(search)
    }

    fn fits(&self) -> bool {
        self.sketch.stops.len() <= self.most
    }

    fn visit(&mut self, node: usize, window: [i8; 2]) -> Result<i8, Error> {
        let (study, stop) = (self.space.study, &self.sketch.stops[node]);
        let maximises = stop.situation.to_move(study.game()) == Player::X;
        let mut branches = self.space.branches(&stop.situation.position, stop.class)?.into_iter();
        if branches.len() == 0 || stop.layer == self.depth {
            self.met_horizon |= branches.len() > 0;
            let worth = (self.space.verdict(stop.class)? as i8 - 1) * if maximises { 1 } else { -1 };
            self.events.push((node, Event::Leave { range: [worth; 2], cut: Vec::new(), is_leaf: true }));
            return Ok(worth);
        }
        self.events.push((node, Event::Enter(window)));
        let [mut alpha, mut beta] = window;
        let mut best = WHOLE_RANGE[usize::from(!maximises)];
        while alpha < beta
            && self.fits()
            && let Some((choice, class)) = branches.next()
        {
            let child = self.sketch.extend(study, node, choice, class);
            let worth = self.visit(child, [alpha, beta])?;
            if maximises {
                (best, alpha) = (best.max(worth), alpha.max(worth));
            } else {
                (best, beta) = (best.min(worth), beta.min(worth));
            }
        }
        let branches = branches.take(if self.fits() { usize::MAX } else { 0 });
        let cut = branches.map(|(choice, class)| self.sketch.extend(study, node, choice, class)).collect();
        // A value at the window's edge is only a bound.
        let least = if best <= window[0] { WHOLE_RANGE[0] } else { best };
        let most = if best >= window[1] { WHOLE_RANGE[1] } else { best };
        self.events.push((node, Event::Leave { range: [least, most], cut, is_leaf: false }));
        Ok(best)
    }

    /// What happens at one step.
    fn story(&self, (node, event): &(usize, Event)) -> String {
        let stop = &self.sketch.stops[*node];
        let line = self.sketch.line(self.space.study, *node);
        let place = if line.is_empty() { "At the top".to_owned() } else { format!("After {line}") };
        let mover = stop.situation.to_move(self.space.study.game());
        match event {
            Event::Enter([alpha, beta]) => {
                let aim = if mover == Player::X { "highest" } else { "lowest" };
                format!(
                    "{place}, {mover} looks for the {aim} value, with α = {} and β = {}.",
                    signed(*alpha),
                    signed(*beta)
                )
            }
            Event::Leave { range, is_leaf: true, .. } => {
                format!("{place} it goes no deeper: the value is {}.", bound(*range))
            }
            Event::Leave { range, cut, .. } if cut.is_empty() => {
                format!("{place}, every move has been tried: the value is {}.", bound(*range))
            }
            Event::Leave { range, cut, .. } => {
                let why = match range[0] == range[1] {
                    true => format!("{mover} can do no better"),
                    false => format!("{} has as good a choice higher up", mover.opponent()),
                };
                format!(
                    "{place}, the value is {} and {why}, so {} cut off.",
                    bound(*range),
                    plural(cut.len(), "move is", "moves are")
                )
            }
        }
    }

    /// The picture after `events`.
    fn graph(&self, events: &[(usize, Event)]) -> Graph {
        let mut graph = self.sketch.graph(self.space.study, false);
        graph.nodes.iter_mut().for_each(|node| node.weight = Weight::Faint);
        for (node, event) in events {
            let shown = &mut graph.nodes[*node];
            shown.weight = Weight::Plain;
            match event {
                Event::Enter([alpha, beta]) => {
                    shown.label = format!("α {} β {}", signed(*alpha), signed(*beta))
                }
                Event::Leave { range, cut, .. } => {
                    (shown.label, shown.standing) = match range {
                        [1, 1] => (bound(*range), Standing::Wins(Player::X)),
                        [0, 0] => (bound(*range), Standing::Drawn),
                        [-1, -1] => (bound(*range), Standing::Wins(Player::O)),
                        [0, 1] => ("0 or +1".to_owned(), Standing::Unknown),
                        _ => ("0 or −1".to_owned(), Standing::Unknown),
                    };
                    cut.iter().for_each(|&child| graph.nodes[child].label = "cut".to_owned());
                }
            }
        }
        graph.edges.iter_mut().for_each(|edge| edge.weight = graph.nodes[edge.to].weight);
        graph.weights =
            vec![(Weight::Plain, "searched".to_owned()), (Weight::Faint, "not searched".to_owned())];
        graph
    }
}

fn signed(worth: i8) -> &'static str {
    ["−1", "0", "+1"][(worth + 1) as usize]
}

fn bound([least, most]: [i8; 2]) -> String {
    match [least, most] {
        _ if least == most => signed(least).to_owned(),
        [-1, _] => format!("at most {}", signed(most)),
        _ => format!("at least {}", signed(least)),
    }
}

/// The greatest depth whose search, and every shallower one, has at most `most` nodes.
fn depth_within(space: &mut Space, root: &Situation, most: usize) -> Result<usize, Error> {
    let mut depth = 0;
    loop {
        let deeper = Search::run(space, root, depth + 1, most)?;
        depth += usize::from(deeper.fits());
        if !(deeper.fits() && deeper.met_horizon) {
            return Ok(depth);
        }
    }
}

pub(super) fn trace(
    space: &mut Space,
    root: &Situation,
    options: &TreeOptions,
    room: Room,
) -> Result<(Graph, Option<SearchTrace>), Error> {
    let depth = match options.depth {
        Some(depth) => depth,
        None => depth_within(space, root, room.readable)?.max(1),
    };
    let search = Search::run(space, root, depth, room.most)?;
    if !search.fits() {
        let flag = format!("--depth {} fits", depth_within(space, root, room.most)?);
        return Err(room.refusal(&format!("over {}", Count::from(room.most)), &[flag]));
    }
    let steps = search.events.len();
    if let Some(step) = options.step.filter(|&step| step >= steps) {
        return Err(Error::new(format!("there is no step {step}: the last is {}", steps - 1)));
    }
    let mut graph = search.graph(&search.events[..options.step.map_or(steps, |step| step + 1)]);
    options.step.inspect(|&step| graph.nodes[search.events[step].0].weight = Weight::Strong);
    let visited = search.events.iter().filter(|(_, event)| matches!(event, Event::Leave { .. })).count();
    let step = options.step.map(|step| search.story(&search.events[step]));
    let at = options.step.map(|step| graph.nodes[search.events[step].0].key.clone());
    let cut = (graph.nodes.len() - visited).into();
    Ok((graph, Some(SearchTrace { visited: visited.into(), cut, steps, step, at })))
}
