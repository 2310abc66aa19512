//! Positions of a placement game, and how moves change them.

use std::cmp::Ordering;

use loshu_group::Permutation;

use crate::{Cell, CellSet, Game, Outcome, PerPlayer, Placement, Player};

/// A position that can arise in its game: it comes from playing moves, or from [`Placement::arise`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    stones: PerPlayer<CellSet>,
    ply: usize,
    outcome: Option<Outcome>,
}

impl Position {
    /// The cells that `player` holds, starting stones included.
    #[inline]
    pub fn stones(&self, player: Player) -> CellSet {
        self.stones[player]
    }

    /// The cells that either player holds.
    pub fn filled(&self) -> CellSet {
        self.stones[Player::X] | self.stones[Player::O]
    }

    fn is_filled(&self, cell: Cell) -> bool {
        self.stones[Player::X].contains(cell) | self.stones[Player::O].contains(cell)
    }

    /// Who holds `cell`.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.stones[player].contains(cell))
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The image under `symmetry`, which must be one of the game's.
    pub fn permuted(&self, symmetry: &Permutation) -> Self {
        let image = |player| self.stones[player].iter().map(|cell| symmetry.image(cell)).collect();
        Self { stones: PerPlayer::from_fn(image), ..*self }
    }
}

impl Placement {
    /// Whether a mark could go on `cell` now, if the game has not ended.
    pub(crate) fn is_open(&self, position: &Position, cell: Cell) -> bool {
        !position.is_filled(cell)
            && self.support[cell].is_none_or(|below| position.is_filled(below))
            && (position.ply > 0 || self.first_moves.is_none_or(|allowed| allowed.contains(cell)))
    }

    /// The position that an engine has reached by playing moves on its own copy of the rules.
    #[doc(hidden)]
    #[inline]
    pub fn reached(&self, stones: PerPlayer<CellSet>, ply: usize, outcome: Option<Outcome>) -> Position {
        debug_assert_eq!(self.position(stones, ply).outcome, outcome);
        Position { stones, ply, outcome }
    }

    /// The position with these stones, which the caller knows can arise after `ply` moves.
    pub(crate) fn position(&self, stones: PerPlayer<CellSet>, ply: usize) -> Position {
        let has_line = |&player: &Player| self.completed_lines(player, stones[player]).next().is_some();
        self.judged(stones, ply, || Player::BOTH.into_iter().find(has_line))
    }

    /// The same, given who has a line if the first one ends the game.
    pub(crate) fn judged(
        &self,
        stones: PerPlayer<CellSet>,
        ply: usize,
        line_owner: impl FnOnce() -> Option<Player>,
    ) -> Position {
        let leader = if self.goal.is_sudden() {
            line_owner()
        } else if ply == self.max_plies {
            let count = |player| self.completed_lines(player, stones[player]).count();
            match count(Player::X).cmp(&count(Player::O)) {
                Ordering::Greater => Some(Player::X),
                Ordering::Less => Some(Player::O),
                Ordering::Equal => None,
            }
        } else {
            None
        };
        let outcome = match leader {
            Some(player) if self.goal.lines_help() => Some(Outcome::Won(player)),
            Some(player) => Some(Outcome::Won(player.opponent())),
            None => (ply == self.max_plies).then_some(self.tie),
        };
        Position { stones, ply, outcome }
    }
}

impl Game for Placement {
    type Position = Position;
    type Move = Cell;

    fn start(&self) -> Position {
        self.position(self.starting_stones, 0)
    }

    fn to_move(&self, position: &Position) -> Player {
        self.starter.after(position.ply)
    }

    /// Under gravity the moves come in the order of the stacks, and otherwise in that of the cells.
    fn moves(&self, position: &Position) -> Vec<Cell> {
        let is_open = |&cell: &Cell| self.is_open(position, cell);
        let mut moves = Vec::with_capacity(self.cell_count() - position.ply);
        match position.outcome {
            Some(_) => {}
            None if self.has_gravity() => moves.extend(self.stacks.iter().flatten().copied().filter(is_open)),
            None => moves.extend((0..self.cell_count()).filter(is_open)),
        }
        moves
    }

    fn play(&self, position: &Position, cell: Cell) -> Position {
        assert!(
            position.outcome.is_none() && self.is_open(position, cell),
            "cell {cell} is not a legal move"
        );
        let (player, mut stones) = (self.to_move(position), position.stones);
        stones[player].insert(cell);
        let completes = || self.lines_through(player, cell).any(|line| line.is_subset(&stones[player]));
        self.judged(stones, position.ply + 1, || completes().then_some(player))
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.outcome
    }
}
