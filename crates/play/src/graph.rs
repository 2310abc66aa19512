//! All that can happen between two players.

use std::time::Duration;

use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Outcome, Record, Symmetry};
use loshu_search::{Value, Verdict, retrograde};
use loshu_table::Counting;
use rustc_hash::FxHashMap;

use crate::{Arena, Key, Keys, Player, Random, Recall, Seat, Turn};

/// What a node costs, with room for growing vectors and for one pass that keeps big numbers.
const NODE_BYTES: usize = 360;
/// Nodes are numbered in 32 bits.
const MAX_NODES: usize = 1 << 31;
/// What an edge costs, in a vector that may be half empty.
const EDGE_BYTES: usize = 2 * size_of::<Edge>();
/// The limits are looked at after this many moves of one position.
const MOVES_AT_ONCE: usize = 64;
/// A board of more cells than this has its positions counted, for at most this long, before they are listed.
const FEW_CELLS: usize = 16;
const COUNTING_PATIENCE: Duration = Duration::from_secs(1);

/// A point in a game, with all that the players remember of the way there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The node and the move by which it was first reached. The root has none.
    arrival: Option<(u32, Move)>,
    /// The fewest plies from the root.
    pub depth: u32,
    pub mover: Seat,
    pub outcome: Option<Outcome>,
}

/// A move that the mover might make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub child: u32,
    /// The move's place among the legal moves.
    pub index: u32,
    pub weight: u64,
}

/// The lines of play from one position, in breadth-first order. They meet wherever no player can tell them
/// apart.
///
/// It stores no positions: a cursor replays them, which costs little because neighbours share most moves.
#[derive(Clone, Debug)]
pub struct Graph {
    root: Record,
    keys: Keys,
    recall: [Recall; 2],
    /// The nodes that a move may yet lead to: those of the next ply, or all of them where play loops.
    known: FxHashMap<Key, u32>,
    pub(crate) nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Where each expanded node's edges start, and where the last one's end.
    starts: Vec<usize>,
    key_bytes: usize,
}

impl Graph {
    /// The graph of the root alone, for an X and an O who recall this much.
    pub(crate) fn new(game: &AnyGame, root: &Record, recall: [Recall; 2]) -> Self {
        let symmetry = if recall == [Recall::Class; 2] { Symmetry::Full } else { Symmetry::None };
        Self::with_keys(game, root, recall, Keys::new(game, symmetry))
    }

    fn with_keys(game: &AnyGame, root: &Record, recall: [Recall; 2], keys: Keys) -> Self {
        let (position, key) = (&root.end.position, keys.of(&root.end.position));
        let (known, edges) = Default::default();
        let nodes = vec![Node {
            arrival: None,
            depth: 0,
            mover: game.to_move(position),
            outcome: game.outcome(position),
        }];
        let mut graph =
            Self { root: root.clone(), keys, recall, known, nodes, edges, starts: vec![0], key_bytes: 0 };
        graph.known.insert(graph.recalled(key, game.to_move(position), root.moves.last().copied()), 0);
        graph
    }

    /// All that can happen between `players`, as X and O, or an error if a limit is met.
    pub fn between(arena: &Arena, root: &Record, players: [&mut dyn Player; 2]) -> Result<Self, Error> {
        let mut graph = Self::new(arena.game(), root, [players[0].recall(), players[1].recall()]);
        graph.grow(arena, players, |_| false).map(|()| graph)
    }

    /// Every position that can follow `root`, or with `folded` one of each class.
    pub fn of_game(arena: &Arena, root: &Record, folded: bool) -> Result<Self, Error> {
        let mut graph =
            Self::new(arena.game(), root, [if folded { Recall::Class } else { Recall::Position }; 2]);
        graph.check_size(arena)?;
        graph.grow(arena, [&mut Random, &mut Random], |_| false).map(|()| graph)
    }

    /// One position of each class under `keys` that can follow `root`, or `None` if there are over `most`.
    pub fn of_classes(arena: &Arena, root: &Record, keys: Keys, most: usize) -> Result<Option<Self>, Error> {
        let mut graph = Self::with_keys(arena.game(), root, [Recall::Class; 2], keys);
        graph.grow(arena, [&mut Random, &mut Random], |graph| graph.nodes.len() > most)?;
        Ok(graph.is_closed().then_some(graph))
    }

    /// Declines a whole game that is sure not to fit. Counting is thousands of times as quick as filling the memory.
    fn check_size(&self, arena: &Arena) -> Result<(), Error> {
        let game = arena.game();
        if game.placement().is_none()
            || game.cell_count() <= FEW_CELLS
            || self.root.end.position != game.start()
        {
            return Ok(());
        }
        let census = Counting::default().run(game, &arena.resources, &arena.watch.within(COUNTING_PATIENCE));
        let least = census.map_or(0, |census| census.positions()) / self.keys.order() as u128;
        let room = arena.resources.memory_limit() as usize / (NODE_BYTES + EDGE_BYTES);
        if least > room as u128 { Err(too_many(room)) } else { Ok(()) }
    }

    /// Expands nodes until all are, a limit is met, or it is time to `pause`. It may be called again.
    pub(crate) fn grow(
        &mut self,
        arena: &Arena,
        players: [&mut dyn Player; 2],
        pause: impl Fn(&Self) -> bool,
    ) -> Result<(), Error> {
        let (game, mut cursor) = (arena.game(), Cursor::new(self));
        let mut keys = Vec::new();
        while !self.is_closed() && !pause(self) {
            let (index, node) = (self.expanded(), self.nodes[self.expanded()]);
            // Drops what a stop in the middle of this node left.
            self.edges.truncate(self.starts[index]);
            if !game.loops() && self.nodes[self.nodes.len() - 1].depth == node.depth && !self.known.is_empty()
            {
                self.known.clear();
                self.key_bytes = 0;
            }
            if node.outcome.is_none() {
                arena.check()?;
                arena.watch.report(&format_args!(
                    "{} positions, {} plies deep",
                    self.nodes.len(),
                    node.depth
                ));
                let bytes =
                    (self.nodes.len() * NODE_BYTES + self.edges.len() * EDGE_BYTES + self.key_bytes) as u64;
                let is_full = bytes > 1 << 20 && bytes > arena.resources.memory_limit();
                if is_full || self.nodes.len() > MAX_NODES {
                    return Err(too_many(self.nodes.len()));
                }
                let record = cursor.go(self, game, index);
                let turn = Turn { arena, record, legal: &game.moves(&record.end.position) };
                let (choices, mut place) = (players[node.mover as usize].choices(&turn)?, 0);
                for (batch, choices) in choices.chunks(MOVES_AT_ONCE).enumerate() {
                    if batch > 0 {
                        arena.check()?;
                    }
                    self.keys.after(turn.position(), choices.iter().map(|choice| choice.play), &mut keys);
                    for (choice, key) in choices.iter().zip(keys.drain(..)) {
                        // Choices mostly come in the game's order, so the search goes on from the last one.
                        let mut places = (place..turn.legal.len()).chain(0..place);
                        place = places
                            .find(|&place| turn.legal[place] == choice.play)
                            .expect("a player's choices are legal");
                        let child = self.child(&turn, choice.play, key);
                        self.edges.push(Edge { child, index: place as u32, weight: choice.weight });
                    }
                }
            }
            self.starts.push(self.edges.len());
        }
        Ok(())
    }

    /// The node that a move from the one being expanded leads to, given the key of its position.
    fn child(&mut self, turn: &Turn, choice: Move, key: Key) -> u32 {
        let (fresh, parent) = (self.nodes.len() as u32, self.expanded());
        let Node { depth, mover, .. } = self.nodes[parent];
        if !self.recall.contains(&Recall::History) {
            let key = self.recalled(key, mover.opponent(), Some(choice));
            let bytes = key.heap_bytes();
            let index = *self.known.entry(key).or_insert(fresh);
            if index != fresh {
                return index;
            }
            self.key_bytes += bytes;
        }
        let (arrival, outcome) = (Some((parent as u32, choice)), turn.game().outcome(&turn.after(choice)));
        self.nodes.push(Node { arrival, depth: depth + 1, mover: mover.opponent(), outcome });
        fresh
    }

    /// A position's `key`, with the `last` move if the `mover` recalls it.
    fn recalled(&self, key: Key, mover: Seat, last: Option<Move>) -> Key {
        match last {
            Some(last) if self.recall[mover as usize] == Recall::LastMove => key.after(last),
            _ => key,
        }
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes have their edges. They are the first ones.
    pub(crate) fn expanded(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.expanded() == self.nodes.len()
    }

    pub(crate) fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    /// What tells the nodes' positions apart.
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// Changes the chances of the moves from `node`. A weight goes with a move's place among the legal moves, and
    /// one must be above zero.
    pub fn reweigh(&mut self, node: usize, weight: impl Fn(usize) -> u64) {
        for edge in &mut self.edges[self.starts[node]..self.starts[node + 1]] {
            edge.weight = weight(edge.index as usize);
        }
    }

    /// Calls `visit` with each node's number and a shortest way to it, the nearest first.
    pub fn visit(
        &self,
        arena: &Arena,
        mut visit: impl FnMut(usize, &Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut cursor = Cursor::new(self);
        (0..self.nodes.len()).try_for_each(|node| {
            arena.check().and_then(|()| visit(node, cursor.go(self, arena.game(), node)))
        })
    }

    /// Works out something for each node from that of its children. Play must not loop.
    pub(crate) fn fold_back<T: Clone + Default>(
        &self,
        arena: &Arena,
        mut of_node: impl FnMut(usize, &[T]) -> T,
    ) -> Result<Vec<T>, Error> {
        let mut all = vec![T::default(); self.nodes.len()];
        for node in (0..all.len()).rev() {
            if node % 1024 == 1023 {
                arena.check()?;
            }
            all[node] = of_node(node, &all);
        }
        Ok(all)
    }

    /// The exact value of each node of a graph that holds every move.
    pub(crate) fn values(&self, arena: &Arena) -> Result<Vec<Value>, Error> {
        let finished = |node: &Node| Some(Value::exact(Verdict::of(node.outcome?, node.mover), 0));
        if arena.game().loops() {
            let children = |node| self.edges(node).iter().map(|edge| edge.child);
            let values = retrograde(self.nodes.iter().map(finished).collect(), self.nodes.len(), children);
            return Ok(values
                .into_iter()
                .map(|value| value.unwrap_or(Value::exact(Verdict::Draw, 0)))
                .collect());
        }
        let values = self.fold_back(arena, |node, values: &[Option<Value>]| {
            let children = self.edges(node).iter().filter_map(|edge| values[edge.child as usize]);
            finished(&self.nodes[node]).or_else(|| children.map(Value::before_move).reduce(Value::or))
        })?;
        Ok(values.into_iter().flatten().collect())
    }
}

fn too_many(nodes: usize) -> Error {
    Error::declined(format!("more than {nodes} positions can arise, which is all that fits in memory"))
        .help("start from a later position, or allow more with --memory")
}

/// Replays the way to a node, from where it parts with the way to the last one.
pub(crate) struct Cursor {
    record: Record,
    /// The nodes from the root to here, with their positions.
    trail: Vec<(usize, AnyPosition)>,
    pending: Vec<(usize, Move)>,
}

impl Cursor {
    pub fn new(graph: &Graph) -> Self {
        Self {
            record: graph.root.clone(),
            trail: vec![(0, graph.root.end.position.clone())],
            pending: Vec::new(),
        }
    }

    /// The game up to `node`, with the moves that led to the root.
    pub fn go(&mut self, graph: &Graph, game: &AnyGame, mut node: usize) -> &Record {
        while let Node { arrival: Some((parent, last)), depth, .. } = graph.nodes[node]
            && self.trail.get(depth as usize).is_none_or(|&(visited, _)| visited != node)
        {
            self.pending.push((node, last));
            node = parent as usize;
        }
        let depth = graph.nodes[node].depth as usize;
        self.trail.truncate(depth + 1);
        self.record.moves.truncate(graph.root.moves.len() + depth);
        self.record.end.position = self.trail[depth].1.clone();
        while let Some((node, choice)) = self.pending.pop() {
            self.record.play(game, choice);
            self.trail.push((node, self.record.end.position.clone()));
        }
        &self.record
    }
}
