//! Where each position's bit is.

use std::ops::Range;

use loshu_limits::Watch;
use loshu_rules::{Error, PerPlayer, Player};

use super::half::Half;
use super::kernels::{Twists, VECTOR_BITS};
use super::rules::{Counts, Rules, Stones, filled};
use super::split::Split;

/// How many rows of a strip are finished together. In a file they are one compressed block.
pub(super) const TILE_ROWS: usize = 512;

/// The positions of one ply that have given numbers of X and O in the row half.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub ply: usize,
    pub row_counts: Counts,
    pub row_class: usize,
    pub column_class: usize,
    pub rows: usize,
    pub columns: usize,
    pub strips: usize,
    /// How many tiles the ply's earlier blocks have.
    pub first_tile: usize,
}

impl Block {
    pub fn vectors(&self) -> usize {
        self.rows * self.strips
    }

    /// The rows of each tile of a strip.
    pub fn tiles(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = self.rows;
        (0..rows).step_by(TILE_ROWS).map(move |first| first..rows.min(first + TILE_ROWS))
    }

    /// The number, within the ply, of the tile that has `row`.
    pub fn tile_number(&self, strip: usize, row: usize) -> usize {
        self.first_tile + strip * self.tiles_per_strip() + row / TILE_ROWS
    }

    pub fn tiles_per_strip(&self) -> usize {
        self.rows.div_ceil(TILE_ROWS)
    }
}

/// One position's place in its block.
pub(super) struct Place<'a> {
    pub block: &'a Block,
    pub strip: usize,
    pub row: usize,
    pub bit: usize,
}

pub(super) struct Index {
    pub rules: Rules,
    pub split: Split,
    pub rows: Half,
    pub columns: Half,
    /// For each ply, its blocks in order of their row classes.
    pub blocks: Vec<Vec<Block>>,
    /// `products[a][b]` does symmetry `b`, then `a`.
    products: Vec<Vec<usize>>,
    /// `quotients[a][b]` does symmetry `b`, then undoes `a`.
    quotients: Vec<Vec<usize>>,
}

impl Index {
    /// The split must [suit](Split::suits) the rules.
    pub fn new(rules: Rules, split: Split, watch: &Watch) -> Result<Self, Error> {
        let half = |cells| Half::new(&rules, cells, &split.symmetries, watch);
        let (rows, columns) = rayon::join(|| half(split.row_cells), || half(split.column_cells(&rules)));
        let products = split.products().expect("the symmetries are a group");
        let quotients = |products: &Vec<usize>| {
            let mut symmetries = Vec::from_iter(0..products.len());
            symmetries.sort_by_key(|&symmetry| products[symmetry]);
            symmetries
        };
        let (quotients, blocks) = (products.iter().map(quotients).collect(), Vec::new());
        let mut index = Self { rules, split, rows: rows?, columns: columns?, blocks, products, quotients };
        index.blocks = (0..=index.rules.depth).map(|ply| index.list_blocks(ply)).collect();
        Ok(index)
    }

    fn list_blocks(&self, ply: usize) -> Vec<Block> {
        let (counts, mut blocks, mut first_tile) = (self.rules.counts(ply), Vec::new(), 0);
        for (x, o) in (0..=counts[Player::X]).flat_map(|x| (0..=counts[Player::O]).map(move |o| (x, o))) {
            let row_counts = PerPlayer::from_fn(|player| if player == Player::X { x } else { o });
            let row_class = self.rows.class_id(row_counts);
            let column_class =
                self.columns.class_id(PerPlayer::from_fn(|player| counts[player] - row_counts[player]));
            let (rows, columns) =
                (self.rows.classes[row_class].len(), self.columns.classes[column_class].len());
            let strips = columns.div_ceil(self.side());
            if rows > 0 && columns > 0 {
                let block =
                    Block { ply, row_counts, row_class, column_class, rows, columns, strips, first_tile };
                first_tile += strips * block.tiles_per_strip();
                blocks.push(block);
            }
        }
        blocks
    }

    /// How many symmetries are folded, which is how many bits a column member has in a vector.
    pub fn order(&self) -> usize {
        self.products.len()
    }

    /// How many column members a strip holds, and so how many rows are transposed together.
    pub fn side(&self) -> usize {
        VECTOR_BITS / self.order()
    }

    pub fn tile_count(&self, ply: usize) -> usize {
        self.blocks[ply].iter().map(|block| block.strips * block.tiles_per_strip()).sum()
    }

    /// A row that is `g` of its member, beside column `s`, is the member beside column `g⁻¹s`.
    pub fn row_twists(&self) -> Twists {
        Twists::new(self.order(), |twist, slot| self.quotients[twist][slot])
    }

    /// If a move takes one column member to `h` of another, it takes its image `s` to `sh` of that.
    pub fn column_twists(&self) -> Twists {
        Twists::new(self.order(), |twist, slot| self.products[slot][twist])
    }

    /// The players must have taken turns, for no more plies than the game has.
    pub fn place(&self, stones: Stones) -> Place<'_> {
        let ((row_class, row), (_, column)) = (self.rows.place(stones), self.columns.place(stones));
        let blocks = &self.blocks[filled(stones).count_ones() as usize];
        let bit = column.index() * self.order() + self.quotients[row.twist()][column.twist()];
        Place {
            block: &blocks[blocks.partition_point(|block| block.row_class < row_class)],
            strip: bit / VECTOR_BITS,
            row: row.index(),
            bit: bit % VECTOR_BITS,
        }
    }
}
