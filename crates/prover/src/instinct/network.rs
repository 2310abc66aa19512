//! A small network that passes messages between cells and the lines through them.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch};

use super::{KINDS, Matrix, Row, Sketch, WIDTH};

/// How often each line reads its cells and writes back to them.
pub const ROUNDS: usize = 2;
/// Sums of rows are scaled by this, which keeps all numbers near 1.
pub const DAMPING: f32 = 0.25;
/// The outputs are scaled by this many bits, for the same reason.
pub const COST_UNIT: f32 = 4.0;

/// An affine map, and then zero for each negative number.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// What is always added.
    pub bias: Row,
    /// What the input adds.
    pub matrix: Matrix,
}

impl Layer {
    /// The output for `input`, with `extra` added before the cut at zero.
    #[inline(always)]
    pub fn apply(&self, input: &Row, extra: Row) -> Row {
        (self.bias + extra + input.times(&self.matrix)).max(Row::ZERO)
    }
}

/// The weights of one round.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    /// For each kind of line, from the sum of its cells to its message.
    pub lines: [Layer; KINDS],
    /// From a cell's row to its next.
    pub cell: Layer,
    /// What the messages to the cell add there.
    pub gain: Row,
}

/// The weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// A cell's first row is the sum of these for its lines,
    pub kinds: [Row; KINDS],
    /// and of these times its [`Network::traits`].
    pub traits: [Row; 3],
    /// The rounds.
    pub rounds: [Round; ROUNDS],
    /// From the first of [`Pass::pools`] to a summary of the position.
    pub summary: Layer,
    /// What the other two add to it.
    pub pools: [Matrix; 2],
    /// From the summary to each of [`Pass::bits`].
    pub bits: [Row; 2],
    /// A move's merit is its cell's last row times the sum of this
    pub taste: Row,
    /// and the summary times this.
    pub mood: Matrix,
}

/// What the network worked out for one sketch.
#[derive(Clone)]
pub struct Pass {
    /// Each cell's row before each round, and after the last.
    pub rows: [Vec<Row>; ROUNDS + 1],
    /// In each round, the sum of the messages to each cell.
    pub mail: [Vec<Row>; ROUNDS],
    /// Of the last rows: the root of 1 plus their sum, the same for the choices, and the choices' maximum.
    pub pools: [Row; 3],
    /// The summary.
    pub summary: Row,
    /// What a last row is multiplied by for its merit.
    pub taste: Row,
    /// The binary logarithm of the positions it takes to show that the mover succeeds, and fails.
    pub bits: [f32; 2],
    /// For each choice, by its cell, the binary logarithm of its weight among the choices.
    pub merits: Vec<f32>,
}

impl Default for Pass {
    fn default() -> Self {
        let (rows, mail, merits) = Default::default();
        Self {
            rows,
            mail,
            pools: [Row::ZERO; 3],
            summary: Row::ZERO,
            taste: Row::ZERO,
            bits: [0.0; 2],
            merits,
        }
    }
}

impl Network {
    /// What the network knows of a cell besides its lines.
    #[inline(always)]
    pub fn traits(spot: &super::Spot) -> [f32; 3] {
        [1.0, f32::from(u8::from(spot.is_choice)), spot.centrality]
    }

    /// What a line reads from its cells.
    #[inline(always)]
    pub fn gather(line: &[u16], rows: &[Row]) -> Row {
        let mut sum = Row::ZERO;
        for &cell in line {
            sum += rows[usize::from(cell)];
        }
        sum * DAMPING
    }

    /// Adds `message` to the row of each cell of `line`.
    #[inline(always)]
    pub fn scatter(line: &[u16], message: Row, rows: &mut [Row]) {
        for &cell in line {
            rows[usize::from(cell)] += message;
        }
    }

    /// Works `sketch` out into `pass`.
    pub fn run(&self, level: Level, sketch: &Sketch, pass: &mut Pass) {
        pass.rows.iter_mut().chain(&mut pass.mail).for_each(|rows| rows.resize(sketch.cells, Row::ZERO));
        pass.merits.resize(sketch.cells, 0.0);
        dispatch!(level, _ => {
            self.begin(sketch, &mut pass.rows[0]);
            for (index, round) in self.rounds.iter().enumerate() {
                let [rows, next] = pass.rows.get_disjoint_mut([index, index + 1]).expect("they differ");
                round.run(sketch, rows, &mut pass.mail[index], next);
            }
            self.conclude(sketch, pass);
        })
    }

    #[inline(always)]
    fn begin(&self, sketch: &Sketch, rows: &mut [Row]) {
        for spot in &sketch.spots {
            let ([a, b, c], [x, y, z]) = (self.traits, Self::traits(spot));
            rows[usize::from(spot.cell)] = a * x + b * y + c * z;
        }
        for (kind, &message) in self.kinds.iter().enumerate() {
            for line in sketch.lines(kind) {
                Self::scatter(line, message, rows);
            }
        }
        for spot in &sketch.spots {
            let row = &mut rows[usize::from(spot.cell)];
            *row = row.max(Row::ZERO);
        }
    }

    #[inline(always)]
    fn conclude(&self, sketch: &Sketch, pass: &mut Pass) {
        let (rows, [mut all, mut chosen, mut peak]) = (&pass.rows[ROUNDS], [Row::ZERO; 3]);
        for spot in &sketch.spots {
            let row = rows[usize::from(spot.cell)];
            let choice = row * Self::traits(spot)[1];
            (all, chosen, peak) = (all + row, chosen + choice, peak.max(choice));
        }
        for sum in [&mut all, &mut chosen] {
            *sum = sum.zip(Row([DAMPING; WIDTH]), |sum, damping| (1.0 + sum * damping).sqrt());
        }
        pass.pools = [all, chosen, peak];
        pass.summary = self.summary.apply(&all, chosen.times(&self.pools[0]) + peak.times(&self.pools[1]));
        pass.bits = [COST_UNIT * pass.summary.dot(self.bits[0]), COST_UNIT * pass.summary.dot(self.bits[1])];
        pass.taste = self.taste + pass.summary.times(&self.mood) * DAMPING;
        for spot in sketch.choices() {
            pass.merits[usize::from(spot.cell)] = rows[usize::from(spot.cell)].dot(pass.taste);
        }
    }
}

impl Round {
    #[inline(always)]
    fn run(&self, sketch: &Sketch, rows: &[Row], mail: &mut [Row], next: &mut [Row]) {
        for spot in &sketch.spots {
            mail[usize::from(spot.cell)] = Row::ZERO;
        }
        for (kind, layer) in self.lines.iter().enumerate() {
            for line in sketch.lines(kind) {
                Network::scatter(line, layer.apply(&Network::gather(line, rows), Row::ZERO), mail);
            }
        }
        for spot in &sketch.spots {
            let cell = usize::from(spot.cell);
            next[cell] = self.cell.apply(&rows[cell], mail[cell] * self.gain);
        }
    }
}
