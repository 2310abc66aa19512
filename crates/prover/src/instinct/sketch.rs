//! What the network is told of a position: its open lines, with no geometry.

/// Lines that lack this many cells or more are of one kind.
const LENGTHS: usize = 6;
/// The kinds of line: the mover's and then the opponent's, each by how many cells it lacks.
pub const KINDS: usize = 2 * LENGTHS;

/// An empty cell.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Its number on the board.
    pub cell: u16,
    /// Whether it is a move that nothing has refuted at a glance.
    pub is_choice: bool,
    /// How many lines the rules put through it, as a share of the most that any cell has.
    pub centrality: f32,
}

/// A position.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// Which of the networks it is for.
    pub role: usize,
    /// How many cells the board has.
    pub cells: usize,
    /// Each empty cell that is a choice or lies on one of the lines.
    pub spots: Vec<Spot>,
    /// For each kind, each line as its number of empty cells and then those.
    lines: [Vec<u16>; KINDS],
}

impl Sketch {
    /// Starts again, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.spots.clear();
        self.lines.iter_mut().for_each(Vec::clear);
    }

    /// Adds the line of which `count` cells are empty: those of `cells` that `is_empty` picks.
    #[inline(always)]
    pub(crate) fn add_line(
        &mut self,
        is_own: bool,
        count: usize,
        cells: &[u16],
        is_empty: impl Fn(u16) -> bool,
    ) {
        let list = &mut self.lines[count.clamp(1, LENGTHS) - 1 + if is_own { 0 } else { LENGTHS }];
        let mut end = list.len() + 1;
        list.push(count as u16);
        list.extend_from_slice(cells);
        for &cell in cells {
            list[end] = cell;
            end += usize::from(is_empty(cell));
        }
        list.truncate(end);
    }

    /// The empty cells of each line of one kind.
    #[inline(always)]
    pub fn lines(&self, kind: usize) -> impl Iterator<Item = &[u16]> {
        let mut list = &self.lines[kind][..];
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let count = *list.split_off_first()?;
                list.split_off(..usize::from(count))
            },
        )
    }

    /// The spots that are choices.
    pub fn choices(&self) -> impl Iterator<Item = &Spot> {
        self.spots.iter().filter(|spot| spot.is_choice)
    }
}
