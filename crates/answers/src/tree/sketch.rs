//! The nodes and edges of a tree, before they are drawn.

use loshu_draw::{BoardScene, Edge, Graph, Node, Standing, Weight};
use loshu_rules::{Game, Move, Situation};

use super::space::Space;
use crate::Study;

/// One node of a tree or a graph.
pub(super) struct Stop {
    pub situation: Situation,
    pub class: usize,
    pub layer: usize,
    /// The node and the move that first led here.
    pub arrival: Option<(usize, Move)>,
}

/// The nodes and edges that are to be drawn. Every node comes after its first parent.
#[derive(Default)]
pub(super) struct Sketch {
    pub stops: Vec<Stop>,
    pub moves: Vec<(usize, Move, usize)>,
}

impl Sketch {
    pub fn rooted(space: &mut Space, root: &Situation) -> Self {
        let class = space.class(&root.position);
        let root = Stop { situation: root.clone(), class, layer: 0, arrival: None };
        Self { stops: vec![root], moves: Vec::new() }
    }

    /// Adds the node that `choice` leads to, and returns its number.
    pub fn extend(&mut self, study: &Study, from: usize, choice: Move, class: usize) -> usize {
        let parent = &self.stops[from];
        self.stops.push(Stop {
            situation: parent.situation.after(study.game(), choice),
            class,
            layer: parent.layer + 1,
            arrival: Some((from, choice)),
        });
        self.moves.push((from, choice, self.stops.len() - 1));
        self.stops.len() - 1
    }

    /// The moves that first led to a node, with spaces between them.
    pub fn line(&self, study: &Study, node: usize) -> String {
        let arrivals = std::iter::successors(self.stops[node].arrival, |&(from, _)| self.stops[from].arrival);
        let mut names = Vec::from_iter(arrivals.map(|(_, choice)| study.name(choice)));
        names.reverse();
        names.join(" ")
    }

    /// The graph, with nothing known of any node.
    pub fn graph(&self, study: &Study, is_merged: bool) -> Graph {
        let game = study.game();
        let node = |(number, stop): (usize, &Stop)| {
            let board = BoardScene { caption: None, ..study.board_scene(&stop.situation) };
            let is_over = game.outcome(&stop.situation.position).is_some();
            // A merged board is reached by several moves, and may be a turned copy of what they lead to.
            let board = match stop.arrival {
                _ if is_merged => board,
                Some((_, last)) => {
                    board.captioned(study.name(last)).picking(last.cell().filter(|_| !is_over))
                }
                None if is_over => board,
                None => board.captioned(format!("{} to move", stop.situation.to_move(game))),
            };
            let (standing, weight) = (Standing::Unknown, Weight::Plain);
            Node {
                layer: stop.layer,
                board,
                standing,
                label: String::new(),
                weight,
                key: self.line(study, number),
            }
        };
        let edge = |&(from, choice, to): &(usize, Move, usize)| Edge {
            from,
            to,
            label: study.name(choice),
            weight: Weight::Plain,
        };
        let (nodes, edges) =
            (self.stops.iter().enumerate().map(node).collect(), self.moves.iter().map(edge).collect());
        Graph { nodes, edges, ..Graph::default() }
    }
}
