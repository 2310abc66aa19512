//! Boards in layers, and the moves between them.

use loshu_rules::Player;

use crate::{Align, BoardScene, Scene, Table};

/// A tree or a graph of boards. In text it is a table of how many each layer has.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// The boards. The first is the root, and each other has an edge from the layer before its own.
    pub nodes: Vec<Node>,
    /// The moves. Those from one node are drawn in this order where that crosses nothing.
    pub edges: Vec<Edge>,
    /// How the layers lie.
    pub arrangement: Arrangement,
    /// What each weight of edge means, for the key.
    pub weights: Vec<(Weight, String)>,
}

/// How a graph's layers lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    /// Rows, but a tree that is much wider than deep has its last layer in stacks if that helps.
    #[default]
    Fitting,
    /// Rows, with the root at the top.
    Rows,
    /// Rings, with the root in the middle.
    Rings,
}

/// One board of a [`Graph`].
#[derive(Clone, Debug)]
pub struct Node {
    /// How many moves it is from the root.
    pub layer: usize,
    /// The board. Its caption goes above it.
    pub board: BoardScene,
    /// Who wins from here. It picks the colour; the label must say the same.
    pub standing: Standing,
    /// A few characters under the board.
    pub label: String,
    /// How strongly it is drawn.
    pub weight: Weight,
    /// What a page that shows the picture knows it by.
    pub key: String,
}

/// Who wins from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// This mark does.
    Wins(Player),
    /// Neither does.
    Drawn,
    /// It is not known.
    Unknown,
}

/// One move of a [`Graph`].
#[derive(Clone, Debug)]
pub struct Edge {
    /// The node before it.
    pub from: usize,
    /// The node after it.
    pub to: usize,
    /// Its name.
    pub label: String,
    /// How strongly it is drawn.
    pub weight: Weight,
}

/// How strongly something is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Pale and dashed.
    Faint,
    /// Thin.
    Plain,
    /// Thick and dark.
    Strong,
}

impl From<Graph> for Scene {
    fn from(graph: Graph) -> Self {
        Self::Graph(graph)
    }
}

impl Standing {
    pub(crate) const ALL: [Self; 4] =
        [Self::Wins(Player::X), Self::Drawn, Self::Wins(Player::O), Self::Unknown];

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Wins(Player::X) => "X wins",
            Self::Wins(Player::O) => "O wins",
            Self::Drawn => "draw",
            Self::Unknown => "unknown",
        }
    }
}

impl Graph {
    /// The nodes of each layer.
    pub(crate) fn layers(&self) -> Vec<Vec<usize>> {
        let mut layers = vec![Vec::new(); self.nodes.iter().map(|node| node.layer + 1).max().unwrap_or(0)];
        self.nodes.iter().enumerate().for_each(|(index, node)| layers[node.layer].push(index));
        layers
    }

    /// The standings that some node has.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let is_used = |standing: &Standing| self.nodes.iter().any(|node| node.standing == *standing);
        Standing::ALL.into_iter().filter(is_used).collect()
    }

    pub(crate) fn table(&self) -> Table {
        let standings = self.standings();
        let headings = ["ply", "boards"].into_iter().chain(standings.iter().map(|standing| standing.words()));
        let row = |(ply, layer): (usize, &Vec<usize>)| {
            let count =
                |&standing| layer.iter().filter(|&&node| self.nodes[node].standing == standing).count();
            let counts = [ply, layer.len()].into_iter().chain(standings.iter().map(count));
            counts.map(|count| crate::chart::figure(count as f64)).collect()
        };
        Table {
            columns: headings.map(|heading| (heading.to_owned(), Align::Right)).collect(),
            rows: self.layers().iter().enumerate().map(row).collect(),
        }
    }
}
