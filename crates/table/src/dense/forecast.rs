//! What an index will hold, known before it is built.

use fastrand::Rng;
use loshu_bits::Bits;
use loshu_rules::{Placement, Player};

use super::kernels::{VECTOR_BITS, Vector};
use super::rules::{Counts, Rules, Stones, toggled};
use super::split::{Split, fillings, stacks_in};
use super::sweep::BATCH_VECTORS;

pub(crate) struct Forecast {
    /// For each ply, the vectors in one plane.
    vectors: Vec<f64>,
    /// The vectors in one plane of the largest block.
    largest_block: f64,
    fillings: f64,
    rows: f64,
    columns: f64,
}

impl Forecast {
    pub fn new(rules: &Rules, split: &Split) -> Self {
        let order = split.symmetries.len() as f64;
        let halves = [split.row_cells, split.column_cells(rules)];
        let [rows, columns] = halves.map(|cells| {
            class_sizes(stacks_in(rules, cells).map(|stack| stack.height), rules.counts(rules.depth))
        });
        let bands = |fillings: f64| (fillings / VECTOR_BITS as f64).ceil();
        let (mut vectors, mut largest_block) = (vec![0.0; rules.depth + 1], 0.0);
        for (ply, vectors) in vectors.iter_mut().enumerate() {
            let (xs, os) = (rules.counts(ply)[Player::X], rules.counts(ply)[Player::O]);
            for (x, o) in (0..=xs).flat_map(|x| (0..=os).map(move |o| (x, o))) {
                let block = bands(rows[x][o]) * VECTOR_BITS as f64 / order * bands(columns[xs - x][os - o]);
                (*vectors, largest_block) = (*vectors + block, block.max(largest_block));
            }
        }
        let members = |sizes: &[Vec<f64>]| sizes.iter().flatten().sum::<f64>() / order;
        let fillings = halves.iter().map(|&cells| fillings(rules, cells) as f64).sum();
        Self { vectors, largest_block, fillings, rows: members(&rows), columns: members(&columns) }
    }

    /// About how many nanoseconds a sweep takes. Rows cost more than columns, since their lines are listed.
    pub fn cost(&self) -> f64 {
        15.0 * self.vectors.iter().sum::<f64>()
            + 3.0 * self.fillings
            + 220.0 * self.rows
            + 130.0 * self.columns
    }

    /// The memory that the halves and their lists take.
    pub fn index_bytes(&self) -> f64 {
        4.0 * self.fillings + 130.0 * self.rows + 100.0 * self.columns
    }

    /// The memory that the halves take without their lists.
    pub fn lookup_bytes(&self) -> f64 {
        4.0 * self.fillings + 32.0 * (self.rows + self.columns)
    }

    /// The size of one plane of `ply`.
    pub fn plane_bytes(&self, ply: usize) -> f64 {
        self.vectors[ply] * size_of::<Vector>() as f64
    }

    /// The memory of a sweep with `planes(ply)` planes.
    pub fn sweep_bytes(&self, planes: impl Fn(usize) -> usize) -> f64 {
        // A ply takes over the room of the one before, a block at a time and with gaps.
        let room = |vectors: f64| {
            1.15 * vectors + 2.0 * (self.largest_block + BATCH_VECTORS as f64 / 2.0).min(vectors)
        };
        let plies = self.vectors.iter().enumerate().map(|(ply, &vectors)| planes(ply) as f64 * room(vectors));
        plies.fold(0.0, f64::max) * size_of::<Vector>() as f64
    }

    /// The size of one bit for each board of any ply that is `wanted`, judged from random boards.
    pub fn bytes_where(&self, rules: &Rules, wanted: impl Fn(Stones, usize) -> bool) -> f64 {
        const BOARDS: usize = 128;
        let (mut rng, mut bytes) = (Rng::with_seed(1), 0.0);
        for _ in 0..BOARDS {
            let mut stones = Stones::default();
            for ply in 0..rules.depth {
                bytes += if wanted(stones, ply) { self.plane_bytes(ply) } else { 0.0 };
                let open = rules.open_cells(stones);
                let cell = open.ones().nth(rng.usize(..open.len() as usize)).expect("the board is not full");
                stones = toggled(stones, rules.to_move(ply), cell);
            }
        }
        bytes / BOARDS as f64
    }
}

/// How many boards of each ply up to `depth` have the right numbers of marks, whether or not they can arise.
pub(crate) fn balanced_boards(game: &Placement, depth: usize) -> Vec<f64> {
    let loose = if game.has_gravity() { 0 } else { game.playable_cells().len() };
    let heights = game.stacks().iter().map(Vec::len).chain(std::iter::repeat_n(1, loose));
    let sizes = class_sizes(heights, Counts::from_fn(|_| depth.div_ceil(2)));
    (0..=depth).map(|ply| sizes[ply.div_ceil(2)][ply / 2]).collect()
}

/// In how many ways stacks of these heights can hold each number of X and of O, up to `most`.
fn class_sizes(heights: impl Iterator<Item = usize>, most: Counts) -> Vec<Vec<f64>> {
    let mut sizes = vec![vec![0.0; most[Player::O] + 1]; most[Player::X] + 1];
    sizes[0][0] = 1.0;
    for height in heights {
        let mut taller = sizes.clone();
        for _ in 0..height {
            for x in (0..sizes.len()).rev() {
                for o in (0..sizes[x].len()).rev() {
                    let by_x = if x > 0 { taller[x - 1][o] } else { 0.0 };
                    taller[x][o] = by_x + if o > 0 { taller[x][o - 1] } else { 0.0 };
                    sizes[x][o] += taller[x][o];
                }
            }
        }
    }
    sizes
}
