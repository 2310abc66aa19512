//! Scenes in Graphviz's DOT language.

use loshu_rules::{Layout, Player, printable};

use crate::picture::Ink;
use crate::{BoardScene, Edge, Graph, Node, Scene, Spot, Theme, Weight};

impl Scene {
    /// The scene for Graphviz. A graph becomes nodes and edges; any other scene, one node with its text.
    pub fn dot(&self, theme: Theme) -> String {
        let color = |ink: Ink| ink.written(theme);
        let mut lines = vec![
            format!(
                "graph [bgcolor=\"{}\", fontcolor=\"{}\", labelloc=t];",
                color(Ink::Paper),
                color(Ink::Text)
            ),
            format!("node [shape=box, fontname=Courier, fontcolor=\"{}\"];", color(Ink::Text)),
            format!("edge [fontsize=10, color=\"{0}\", fontcolor=\"{0}\"];", color(Ink::Muted)),
        ];
        match self.graph() {
            Some(graph) => {
                if let Self::Column(parts) = self
                    && let Some(Self::Text(title)) = parts.first()
                {
                    lines.push(format!("label={};", quoted(title, "\\n")));
                }
                lines.extend(
                    graph.nodes.iter().enumerate().map(|(index, node)| node_line(index, node, theme)),
                );
                lines.extend(graph.edges.iter().map(|edge| edge_line(graph, edge)));
            }
            None => lines.push(format!("scene [shape=plaintext, label={}];", quoted(&self.text(), "\\l"))),
        }
        format!("digraph loshu {{\n  {}\n}}\n", lines.join("\n  "))
    }

    fn graph(&self) -> Option<&Graph> {
        match self {
            Self::Graph(graph) => Some(graph),
            Self::Row(parts) | Self::Column(parts) => parts.iter().find_map(Self::graph),
            _ => None,
        }
    }
}

fn node_line(index: usize, node: &Node, theme: Theme) -> String {
    let label = quoted(&format!("{}\n{}", bare_board(&node.board), node.label), "\\n");
    let [line, fill] = Ink::of_standing(node.standing).map(|ink| ink.written(theme));
    let style = style(node.weight);
    format!(
        "n{index} [label={label}, style=\"rounded,filled,{style}\", color=\"{line}\", fillcolor=\"{fill}\"];"
    )
}

fn edge_line(graph: &Graph, edge: &Edge) -> String {
    let &Edge { from, to, weight, .. } = edge;
    let goes_down = graph.nodes[to].layer > graph.nodes[from].layer;
    let rank = if goes_down { "" } else { ", constraint=false" };
    let label = quoted(&edge.label, "");
    format!("n{from} -> n{to} [label={label}, style={}{rank}];", style(weight))
}

fn style(weight: Weight) -> &'static str {
    ["dashed", "solid", "bold"][weight as usize]
}

/// A board without labels: its rows, or each player's cells.
fn bare_board(board: &BoardScene) -> String {
    let Layout::Grid(grid) = &board.layout else {
        let held = |mark: Player| {
            let holds = |spot: &&Spot| spot.piece.and_then(|piece| piece.mark()) == Some(mark);
            board.spots.iter().filter(holds).fold(format!("{mark}:"), |line, spot| line + " " + &spot.name)
        };
        return Player::BOTH.map(held).join("\n");
    };
    let face = |site: &Option<usize>| match site {
        Some(cell) => board.spots[*cell].piece.map_or(".".to_owned(), |piece| piece.to_string()),
        None => "#".to_owned(),
    };
    let row = |sites: &[Option<usize>]| sites.iter().map(face).collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = grid.sites().chunks(grid.width()).map(row).collect();
    rows.chunks(grid.height()).map(|layer| layer.join("\n")).collect::<Vec<_>>().join("\n\n")
}

/// A DOT string that shows `text` as it is, with `line_end` after each line. Graphviz reads both backslashes and
/// HTML entities in one.
fn quoted(text: &str, line_end: &str) -> String {
    let line =
        |line| printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;") + line_end;
    format!("\"{}\"", text.lines().map(line).collect::<String>())
}
