//! A placement game on one 64-bit word.

use loshu_bits::{Bits, Wide};
use loshu_group::Permutation;
use loshu_rules::{Cell, CellSet, Game, Goal, MAX_CELLS, Outcome, PerPlayer, Placement, Player};

use crate::sums::Sums;

/// The cells that each player has taken. Starting stones are left out.
pub(crate) type Stones = PerPlayer<u64>;

/// A set of any game's cells, those under starting stones included.
pub(crate) type AllCells = Wide<{ MAX_CELLS / 64 }>;

/// How many stones each player has played.
pub(crate) type Counts = PerPlayer<usize>;

/// Cells that fill from the lowest bit up. Without gravity each cell is a stack of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stack {
    pub bottom: usize,
    pub height: usize,
}

impl Stack {
    pub fn cells(self) -> u64 {
        u64::MAX >> (64 - self.height) << self.bottom
    }

    /// In how many ways it can be filled, to any height.
    pub fn fillings(self) -> u128 {
        (2 << self.height) - 1
    }
}

/// The rules, with a bit for each playable cell. The cells of a stack are neighbouring bits.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// The cell of each bit.
    pub cells: Vec<Cell>,
    bottoms: u64,
    pub stacks: Vec<Stack>,
    /// What each line still needs. Lines that a starting stone blocks are left out.
    pub lines: PerPlayer<Vec<u64>>,
    pub first_moves: Option<u64>,
    pub starter: Player,
    pub max_plies: usize,
    /// The last ply that is looked at.
    pub depth: usize,
    pub goal: Goal,
    pub tie: Outcome,
}

impl Rules {
    /// `None` if the game has too many cells, or is over before it starts.
    pub fn new(game: &Placement) -> Option<Self> {
        let playable = game.playable_cells();
        if playable.len() > 64 || game.outcome(&game.start()).is_some() {
            return None;
        }
        let piles: Vec<Vec<Cell>> = if game.has_gravity() {
            game.stacks().to_vec()
        } else {
            playable.iter().map(|cell| vec![cell]).collect()
        };
        let cells = piles.concat();
        let stack = |next: &mut usize, pile: &Vec<Cell>| {
            *next += pile.len();
            Some(Stack { bottom: *next - pile.len(), height: pile.len() })
        };
        let stacks: Vec<Stack> = piles.iter().scan(0, stack).collect();
        let lines = PerPlayer::from_fn(|player: Player| {
            let blockers = game.starting_stones(player.opponent());
            let possible = game.lines(player).iter().filter(|&&line| (line & blockers).is_empty());
            possible.map(|&line| bits_of(&cells, line)).collect()
        });
        Some(Self {
            bottoms: u64::of(stacks.iter().map(|stack| stack.bottom)),
            first_moves: game.first_moves().map(|allowed| bits_of(&cells, allowed)),
            starter: game.starter(),
            max_plies: game.max_plies(),
            depth: game.max_plies(),
            goal: game.goal(),
            tie: game.tie(),
            cells,
            stacks,
            lines,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn all_cells(&self) -> u64 {
        u64::MAX >> (64 - self.cells.len())
    }

    /// What turns a set of cells into its bits.
    pub fn cells_to_bits(&self) -> Sums<u64> {
        let mut bits = vec![0; self.cells.iter().max().map_or(0, |last| last + 1)];
        self.cells.iter().enumerate().for_each(|(bit, &cell)| bits[cell] = 1 << bit);
        Sums::new(&bits)
    }

    /// What a symmetry of the game does to the bits.
    pub fn on_bits(&self, symmetry: &Permutation) -> Permutation {
        let bit = |&cell: &Cell| self.cells.iter().position(|&other| other == symmetry.image(cell));
        let images = self.cells.iter().map(|cell| bit(cell).expect("a symmetry keeps the playable cells"));
        Permutation::from_images(images).expect("a symmetry is a permutation")
    }

    pub fn to_move(&self, ply: usize) -> Player {
        self.starter.after(ply)
    }

    /// Who made move number `ply`.
    pub fn last_mover(&self, ply: usize) -> Player {
        self.starter.after(ply + 1)
    }

    pub fn counts(&self, ply: usize) -> Counts {
        PerPlayer::from_fn(|player| if player == self.starter { ply.div_ceil(2) } else { ply / 2 })
    }

    /// The lowest empty cell of each stack.
    pub fn open_cells(&self, stones: Stones) -> u64 {
        // The top of a full stack spills into the next bottom, which is open or filled in any case.
        (filled(stones) << 1 | self.bottoms) & !filled(stones) & self.all_cells()
    }

    /// Where the next stone may go, if the game has not ended.
    pub fn moves(&self, stones: Stones) -> u64 {
        self.open_cells(stones) & self.first_moves.filter(|_| filled(stones) == 0).unwrap_or(u64::MAX)
    }

    /// The highest stone of each stack.
    pub fn top_stones(&self, stones: Stones) -> u64 {
        filled(stones) & !((filled(stones) & !self.bottoms) >> 1)
    }

    pub fn line_count(&self, player: Player, stones: Stones) -> usize {
        self.lines[player].iter().filter(|&&line| line & !stones[player] == 0).count()
    }

    /// Whether the board has no line that ends the game.
    pub fn is_lineless(&self, stones: Stones) -> bool {
        !self.goal.is_sudden() || Player::BOTH.into_iter().all(|player| self.line_count(player, stones) == 0)
    }

    /// The open cells that would give `player` a line.
    pub fn winning_cells(&self, player: Player, stones: Stones) -> u64 {
        let missing = self.lines[player].iter().map(|line| line & !stones[player]);
        missing.filter(|cells| cells.is_power_of_two()).fold(0, |all, cell| all | cell)
            & self.open_cells(stones)
    }

    /// Whether stones can go down in any order. Then a board's lines alone tell whether it can arise.
    pub fn any_order(&self) -> bool {
        self.first_moves.is_none() && self.stacks.len() == self.cells.len()
    }

    /// Whether `player` can be ahead on lines in a game that ends at `ply`.
    pub fn may_lead(&self, player: Player, ply: usize) -> bool {
        if self.goal.is_sudden() { ply > 0 && player == self.last_mover(ply) } else { ply == self.max_plies }
    }

    /// Who wins a game that ends with `leader` ahead on lines.
    pub fn winner(&self, leader: Player) -> Player {
        if self.goal.lines_help() { leader } else { leader.opponent() }
    }

    /// How the game has ended, if it has, in a position that can arise.
    pub fn outcome(&self, stones: Stones) -> Option<Outcome> {
        let ply = filled(stones).len() as usize;
        let to_beat = |player: Player| {
            if self.goal.is_sudden() { 0 } else { self.line_count(player.opponent(), stones) }
        };
        let leads = |&player: &Player| {
            self.may_lead(player, ply) && self.line_count(player, stones) > to_beat(player)
        };
        let leader = Player::BOTH.into_iter().find(leads);
        leader.map(|leader| Outcome::Won(self.winner(leader))).or((ply == self.max_plies).then_some(self.tie))
    }

    /// Whether the move at `ply` is settled when `player` has a winning cell: it must be played there.
    pub fn threat_forces(&self, player: Player, ply: usize) -> bool {
        let has_a_turn = player == self.to_move(ply) || ply + 2 <= self.max_plies;
        self.goal == Goal::MakeLine && ply > 0 && has_a_turn
    }
}

pub(crate) fn filled(stones: Stones) -> u64 {
    stones[Player::X] | stones[Player::O]
}

/// `stones` with `player`'s stone on the bit `cell` put down, or taken back.
pub(crate) fn toggled(mut stones: Stones, player: Player, cell: usize) -> Stones {
    stones[player] ^= 1 << cell;
    stones
}

fn bits_of(cells: &[Cell], set: CellSet) -> u64 {
    cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(set.contains(cell)))
}
