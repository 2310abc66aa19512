//! What people call a symmetry.

use loshu_group::Permutation;
use loshu_rules::{AnyGame, Grid, Layout};

use super::motion::Space;

/// What is known of where the cells are.
#[derive(Clone, Debug)]
pub(super) enum Geometry {
    Solid(Space),
    /// Separate copies of one flat board.
    Boards(Space),
    /// Beads on a ring.
    Ring,
    /// The edges between so many vertices.
    Graph(usize),
    None,
}

/// What a symmetry is called.
#[derive(Clone, Debug)]
pub(super) struct Name {
    /// Plainer symmetries have lower ranks.
    pub rank: u8,
    /// What it and those like it are, as a noun that takes an s: "quarter turn".
    pub kind: String,
    /// Which one it is: "quarter turn clockwise".
    pub text: String,
}

impl Name {
    pub const NOT_A_MOTION: u8 = 6;
    /// A symmetry of the rules that is no motion of the board.
    pub const SHUFFLE: &str = "shuffle";

    pub fn new(rank: u8, kind: impl Into<String>) -> Self {
        let kind = kind.into();
        Self { rank, text: kind.clone(), kind }
    }

    pub fn identity() -> Self {
        Self::new(0, "identity")
    }

    pub fn called(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }
}

impl Geometry {
    pub fn of(game: &AnyGame) -> Self {
        let space = |grid: &Grid, axes: usize, cells: usize| Space {
            sizes: grid.sizes()[..axes].to_vec(),
            wraps: grid.wraps(),
            places: (0..cells).map(|cell| grid.coordinates(cell)).collect(),
        };
        match game.layout() {
            Layout::Grid(grid) if game.is_in_parts() && grid.layers() > 1 => {
                Self::Boards(space(grid, 2, game.cell_count() / grid.layers()))
            }
            Layout::Grid(grid) => Self::Solid(space(grid, grid.sizes().len(), game.cell_count())),
            &Layout::Edges { points } => Self::Graph(points),
            Layout::Numbers | Layout::Named => Self::None,
        }
    }

    /// The corners of a cube, whose bits are their coordinates.
    pub fn corners(dimensions: usize) -> Self {
        let place = |bits: usize| (0..dimensions).map(|axis| bits >> axis & 1).collect();
        let places = (0..1 << dimensions).map(place).collect();
        Self::Solid(Space { sizes: vec![2; dimensions], wraps: false, places })
    }

    /// The ends of each edge, in the order of [`Layout::Edges`].
    pub fn edges(vertices: usize) -> Vec<[usize; 2]> {
        (0..vertices).flat_map(|from| (from + 1..vertices).map(move |to| [from, to])).collect()
    }

    /// Without geometry, only the identity has a name.
    pub fn name(&self, map: &Permutation) -> Option<Name> {
        let name = match self {
            _ if map.is_identity() => Some(Name::identity()),
            Self::None => return None,
            Self::Solid(space) => space.name(map),
            Self::Boards(board) => on_boards(board, map),
            Self::Ring => Some(on_ring(map)),
            &Self::Graph(vertices) => on_graph(vertices, map),
        };
        Some(name.unwrap_or(Name::new(Name::NOT_A_MOTION + 1, Name::SHUFFLE)))
    }
}

/// A map that is known to be a turn or a mirror of the ring.
fn on_ring(map: &Permutation) -> Name {
    let (beads, first) = (map.degree(), map.image(0));
    if map.image(1) == (first + 1) % beads {
        return Name::new(1, "turn").called(format!("turn by {first}"));
    }
    match (0..beads).find(|&bead| map.image(bead) == bead) {
        Some(bead) => Name::new(2, "bead mirror").called(format!("mirror through bead {}", bead + 1)),
        None => Name::new(3, "gap mirror").called(format!("mirror after bead {}", first / 2 + 1)),
    }
}

/// Names a map of the edges by what it does to the vertices.
fn on_graph(vertices: usize, map: &Permutation) -> Option<Name> {
    let edges = Geometry::edges(vertices);
    let mut ends: Vec<Option<Vec<usize>>> = vec![None; vertices];
    for (edge, &own_ends) in edges.iter().enumerate() {
        let image = edges[map.image(edge)];
        for vertex in own_ends {
            ends[vertex].get_or_insert_with(|| image.to_vec()).retain(|end| image.contains(end));
        }
    }
    let images: Vec<usize> = ends.into_iter().map(|common| common?.pop()).collect::<Option<_>>()?;
    let on_vertices = Permutation::from_images(images).ok()?;
    let cycles = on_vertices.cycles();
    let lengths: Vec<String> = on_vertices
        .cycle_type()
        .iter()
        .rev()
        .filter(|&(length, _)| length > 1)
        .flat_map(|(length, count)| vec![length.to_string(); count])
        .collect();
    let kind = format!("vertex {}-cycle", lengths.join("+"));
    Some(Name::new(cycles.len().min(3) as u8, kind).called(format!("vertices {on_vertices}")))
}

/// Names a map of separate boards by what it does to each, and then to their order.
fn on_boards(board: &Space, map: &Permutation) -> Option<Name> {
    let size = board.places.len();
    let boards = 0..map.degree() / size;
    let mut parts = Vec::new();
    for index in boards.clone() {
        let within =
            Permutation::from_images((0..size).map(|cell| map.image(index * size + cell) % size)).ok()?;
        if !within.is_identity() {
            parts.push(format!("{} on board {}", board.name(&within)?.text, index + 1));
        }
    }
    let order = Permutation::from_images(boards.map(|index| map.image(index * size) / size)).ok()?;
    let kind = if order.is_identity() { "motion" } else { "exchange" };
    parts.extend((!order.is_identity()).then(|| format!("boards {order}")));
    Some(Name::new(parts.len().min(5) as u8, format!("board {kind}")).called(parts.join(", ")))
}
