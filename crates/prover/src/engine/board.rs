//! The fixed facts of one game, in the form that the search reads them.

use loshu_bits::Bits;
use loshu_group::Permutation;
use loshu_proof::{Calculus, Pattern};
use loshu_rules::{AnyGame, Cell, PerPlayer, Player};
use std::sync::OnceLock;

/// One player's lines.
pub struct Side<B> {
    /// The rules for lemmas with this player as the hero. They number the lines.
    pub calculus: Calculus<B>,
    /// For each cell, the lines through it and their numbers.
    pub through: Vec<Vec<(B, u16)>>,
    /// For each cell, how many lines pass through it, as a share of the most that any cell has.
    pub centrality: Vec<f32>,
    /// The cells of each line.
    pub cells: Vec<Vec<u16>>,
    /// A random odd number for each line.
    pub salts: Vec<u64>,
    /// For each symmetry, once it has been needed, where it sends the opponent's lines.
    line_images: Vec<OnceLock<Vec<usize>>>,
}

/// A game that has lemmas.
pub struct Board<B> {
    pub cells: usize,
    /// How many cells hold no starting stone.
    pub playable: u32,
    pub sides: PerPlayer<Side<B>>,
    /// A random number for each cell.
    pub cell_salts: Vec<u64>,
    /// The identity comes first.
    pub symmetries: Vec<Permutation>,
    /// For each player and cell, a random number for a mark on the cell's image under each symmetry.
    image_salts: PerPlayer<Vec<u64>>,
}

impl<B: Bits> Board<B> {
    pub fn new(game: &AnyGame, symmetries: Vec<Permutation>) -> Self {
        // Keys are saved for a later run, so the numbers must be the same each time.
        let mut chance = fastrand::Rng::with_seed(1);
        let mut salts = |count: usize| (0..count).map(|_| chance.u64(..) | 1).collect::<Vec<u64>>();
        let cells = game.cell_count();
        let sides = PerPlayer::from_fn(|player| {
            let calculus = Calculus::<B>::new(game, player);
            let mut through = vec![Vec::new(); cells];
            for (&line, index) in calculus.own_lines().iter().zip(0..) {
                line.ones().for_each(|cell| through[cell].push((line, index)));
            }
            let line_images = vec![OnceLock::new(); symmetries.len()];
            let most = through.iter().map(Vec::len).fold(1, usize::max);
            Side {
                centrality: through.iter().map(|lines| lines.len() as f32 / most as f32).collect(),
                cells: calculus
                    .own_lines()
                    .iter()
                    .map(|line| line.ones().map(|cell| cell as u16).collect())
                    .collect(),
                salts: salts(calculus.own_lines().len()),
                calculus,
                through,
                line_images,
            }
        });
        let image_salts = PerPlayer::from_fn(|_| {
            let salts = &salts(cells);
            (0..cells)
                .flat_map(|cell| symmetries.iter().map(move |symmetry| salts[symmetry.image(cell)]))
                .collect()
        });
        let playable = game.placement().map_or(0, |game| game.playable_cells().len() as u32);
        Self { cells, playable, sides, cell_salts: salts(cells), symmetries, image_salts }
    }

    /// The numbers for a mark on `cell`, one for each symmetry.
    #[inline(always)]
    pub fn image_salts(&self, player: Player, cell: Cell) -> &[u64] {
        &self.image_salts[player][cell * self.symmetries.len()..][..self.symmetries.len()]
    }

    /// A pattern of `hero`, carried over by one of the symmetries.
    pub fn image(&self, hero: Player, symmetry: usize, pattern: &Pattern<B>) -> Option<Pattern<B>> {
        let (Side { calculus, line_images, .. }, turn) = (&self.sides[hero], self.symmetries.get(symmetry)?);
        let lines = line_images[symmetry]
            .get_or_init(|| calculus.line_images(turn).expect("a symmetry keeps the lines"));
        Some(calculus.image(pattern, turn, lines))
    }
}
