//! All that can happen between two players.

use std::time::{Duration, Instant};

use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Outcome, Record, Symmetry};
use loshu_search::{Precision, Value, Verdict};
use loshu_table::Counting;
use rustc_hash::FxHashMap;

use crate::{Arena, Key, Keys, Player, Random, Recall, Seat, Turn};

/// What a node costs, with room for growing vectors and for one pass that keeps big numbers.
const NODE_BYTES: usize = 360;
/// Nodes are numbered in 32 bits.
const MAX_NODES: usize = 1 << 31;
/// What an edge costs, in a vector that may be half empty.
const EDGE_BYTES: usize = 2 * size_of::<Edge>();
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
pub struct Graph {
    root: Record,
    keys: Keys,
    recall: [Recall; 2],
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
        let keys =
            Keys::new(game, if recall == [Recall::Class; 2] { Symmetry::Full } else { Symmetry::None });
        let (known, nodes, edges) = Default::default();
        let mut graph =
            Self { root: root.clone(), keys, recall, known, nodes, edges, starts: vec![0], key_bytes: 0 };
        graph.node_for(game, &root.end.position, None);
        graph
    }

    /// All that can happen between `players`, as X and O, or an error if a limit is met.
    pub fn between(arena: &Arena, root: &Record, players: [&mut dyn Player; 2]) -> Result<Self, Error> {
        let mut graph = Self::new(arena.game(), root, [players[0].recall(), players[1].recall()]);
        graph.grow(arena, players, None).map(|()| graph)
    }

    /// Every position that can follow `root`, or with `folded` one of each class.
    pub fn of_game(arena: &Arena, root: &Record, folded: bool) -> Result<Self, Error> {
        let mut graph =
            Self::new(arena.game(), root, [if folded { Recall::Class } else { Recall::Position }; 2]);
        graph.check_size(arena)?;
        graph.grow(arena, [&mut Random, &mut Random], None).map(|()| graph)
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
        pause: Option<Instant>,
    ) -> Result<(), Error> {
        let (game, mut cursor) = (arena.game(), Cursor::new(self));
        while !self.is_closed() && pause.is_none_or(|pause| Instant::now() < pause) {
            let (index, node) = (self.expanded(), self.nodes[self.expanded()]);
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
                let mut place = 0;
                for choice in players[node.mover as usize].choices(&turn)? {
                    // Choices mostly come in the game's order, so the search goes on from the last one.
                    let mut places = (place..turn.legal.len()).chain(0..place);
                    place = places
                        .find(|&place| turn.legal[place] == choice.play)
                        .expect("a player's choices are legal");
                    let child =
                        self.node_for(game, &turn.after(choice.play), Some((index as u32, choice.play)));
                    self.edges.push(Edge { child, index: place as u32, weight: choice.weight });
                }
            }
            self.starts.push(self.edges.len());
        }
        Ok(())
    }

    fn node_for(&mut self, game: &AnyGame, position: &AnyPosition, arrival: Option<(u32, Move)>) -> u32 {
        let (fresh, mover) = (self.nodes.len() as u32, game.to_move(position));
        if !self.recall.contains(&Recall::History) {
            let last = arrival.map(|(_, last)| last).or(self.root.moves.last().copied());
            let key = match (self.keys.of(position), last) {
                (key, Some(last)) if self.recall[mover as usize] == Recall::LastMove => key.after(last),
                (key, _) => key,
            };
            let bytes = key.heap_bytes();
            let index = *self.known.entry(key).or_insert(fresh);
            if index != fresh {
                return index;
            }
            self.key_bytes += bytes;
        }
        let depth = arrival.map_or(0, |(parent, _)| self.nodes[parent as usize].depth + 1);
        self.nodes.push(Node { arrival, depth, mover, outcome: game.outcome(position) });
        fresh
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

    /// How keys are made, and each node's key unless a player recalls the whole history.
    pub(crate) fn into_keys(self) -> (Keys, FxHashMap<Key, u32>) {
        (self.keys, self.known)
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
        if arena.game().loops() {
            let mut values = Vec::new();
            self.visit(arena, |_, record| {
                arena
                    .solved(&record.end.position, Precision::Exact)
                    .map(|solution| values.push(solution.value))
            })?;
            return Ok(values);
        }
        let values = self.fold_back(arena, |node, values: &[Option<Value>]| match self.nodes[node] {
            Node { outcome: Some(outcome), mover, .. } => Some(Value::exact(verdict_for(mover, outcome), 0)),
            _ => self
                .edges(node)
                .iter()
                .filter_map(|edge| values[edge.child as usize])
                .map(Value::before_move)
                .reduce(Value::or),
        })?;
        Ok(values.into_iter().flatten().collect())
    }
}

fn too_many(nodes: usize) -> Error {
    Error::declined(format!("more than {nodes} positions can arise, which is all that fits in memory"))
        .help("start from a later position, or allow more with --memory")
}

/// What `outcome` is for `seat`.
pub(crate) fn verdict_for(seat: Seat, outcome: Outcome) -> Verdict {
    outcome.winner().map_or(Verdict::Draw, |winner| if winner == seat { Verdict::Win } else { Verdict::Loss })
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
