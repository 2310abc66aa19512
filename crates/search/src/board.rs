//! A game's rules, translated to bits.
//!
//! Starting stones get no bit: they are taken out of their owner's lines, and the other player's lines
//! through them are dropped. Under gravity each stack is a run of bits from the bottom up, with one
//! spare bit on top, so that a carry or a shift stops there. On 7×6:
//!
//! ```text
//! 6 13 20 27 34 41 48   <- spare
//! 5 12 19 26 33 40 47
//! …
//! 1  8 15 22 29 36 43
//! 0  7 14 21 28 35 42   <- bottoms
//! ```

use loshu_bits::Bits;
use loshu_rules::{Cell, CellSet, Placement, Player, Position};

use crate::score::Scale;

/// Above this many lines, finding the full group could take longer than it saves.
const MAX_LINES_FOR_FULL_GROUP: usize = 2000;
/// A game with this few cells is solved sooner than its group is found.
const MAX_CELLS_WITHOUT_GROUP: usize = 9;

pub(crate) struct Board<B> {
    /// The bit of each cell that has no starting stone.
    bit_of: Vec<Option<usize>>,
    /// The cell of each bit that is not spare.
    cell_of: Vec<Option<Cell>>,
    /// All cells.
    pub cells: B,
    /// The lowest cell of each stack. Without gravity there are none.
    pub bottoms: B,
    /// The cells of each stack.
    pub stacks: Vec<B>,
    /// The lines of the starter, then those of the other player: `lines[ply % 2]` are the mover's.
    pub lines: [Vec<B>; 2],
    players: [Player; 2],
    pub scale: Scale,
}

/// How many bits a game's board takes.
pub(crate) fn bit_count(game: &Placement) -> usize {
    game.playable_cells().len() + game.stacks().len()
}

impl<B: Bits> Board<B> {
    pub fn new(game: &Placement) -> Self {
        let cell_of: Vec<Option<Cell>> = if game.has_gravity() {
            game.stacks().iter().flat_map(|stack| stack.iter().copied().map(Some).chain([None])).collect()
        } else {
            game.playable_cells().iter().map(Some).collect()
        };
        let mut bit_of = vec![None; game.cell_count()];
        for (bit, cell) in cell_of.iter().enumerate() {
            cell.iter().for_each(|&cell| bit_of[cell] = Some(bit));
        }
        let players = [game.starter(), game.starter().opponent()];
        let lines = players.map(|player| {
            let blocked = game.starting_stones(player.opponent());
            game.lines(player)
                .iter()
                .filter(|&&line| (line & blocked).is_empty())
                .map(|line| translate(&bit_of, line.iter()))
                .collect()
        });
        Self {
            cells: translate(&bit_of, 0..game.cell_count()),
            bottoms: translate(&bit_of, game.stacks().iter().map(|stack| stack[0])),
            stacks: game.stacks().iter().map(|stack| translate(&bit_of, stack.iter().copied())).collect(),
            bit_of,
            cell_of,
            lines,
            players,
            scale: Scale::of(game),
        }
    }

    /// How many bits there are, spare ones included.
    pub fn len(&self) -> usize {
        self.cell_of.len()
    }

    pub fn cell(&self, bit: usize) -> Cell {
        self.cell_of[bit].expect("no move goes on a spare bit")
    }

    /// The stones of the player to move, then those of the other.
    pub fn stones(&self, position: &Position) -> [B; 2] {
        let bits = |stones: CellSet| translate(&self.bit_of, stones.iter());
        [0, 1].map(|later| bits(position.stones(self.players[(position.ply() + later) % 2])))
    }

    /// The cells that can be played when `filled` are taken.
    #[inline(always)]
    pub fn open(&self, filled: B) -> B {
        if self.bottoms.is_empty() { self.cells & !filled } else { filled.plus(self.bottoms) & self.cells }
    }

    /// For each of `limits`, at most that many of the game's symmetries, the identity first. A symmetry
    /// is given as the image of every bit.
    pub fn symmetries<const N: usize>(&self, game: &Placement, limits: [usize; N]) -> [Vec<Vec<usize>>; N] {
        let lines = self.lines[0].len().max(self.lines[1].len());
        let group = match game.grid() {
            _ if self.cells.len() as usize <= MAX_CELLS_WITHOUT_GROUP => None,
            // Gravity leaves little room for the symmetries that geometry misses.
            Some(_) if game.has_gravity() || lines > MAX_LINES_FOR_FULL_GROUP => Some(game.board_group()),
            _ => (lines <= MAX_LINES_FOR_FULL_GROUP).then(|| game.handy_group()),
        };
        limits.map(|limit| match &group {
            Some(group) => group
                .elements_up_to(limit)
                .iter()
                .map(|element| self.bit_images(|cell| element.image(cell)))
                .collect(),
            None => vec![self.bit_images(|cell| cell)],
        })
    }

    fn bit_images(&self, image: impl Fn(Cell) -> Cell) -> Vec<usize> {
        let image =
            |bit: usize| self.bit_of[image(self.cell(bit))].expect("a symmetry keeps the starting stones");
        // A spare bit goes where the top of its stack goes.
        (0..self.len())
            .map(|bit| if self.cell_of[bit].is_some() { image(bit) } else { image(bit - 1) + 1 })
            .collect()
    }
}

fn translate<B: Bits>(bit_of: &[Option<usize>], cells: impl Iterator<Item = Cell>) -> B {
    B::of(cells.filter_map(|cell| bit_of[cell]))
}
