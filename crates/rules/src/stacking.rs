//! Whether stacks of stones can have been built by two players taking turns.
//!
//! No rule of thumb decides this, so it is a search over how much of each stack has been played.

use std::cmp::Reverse;
use std::iter::successors;

use loshu_bits::Bits;
use rustc_hash::FxHashSet;

use crate::{Cell, PerPlayer, Placement, Player};

/// The most dead ends that one search remembers. A 7×6 board has at most 7^7, which is fewer.
const MAX_DEAD_ENDS: usize = 1 << 20;

/// The search reached its limit.
pub(crate) struct TooManyOrders;

/// Whether `played` can be put down alternately, from one of `first_moves` to one of `last_moves`. None of
/// them floats.
pub(crate) fn can_alternate<B: Bits>(
    game: &Placement,
    played: PerPlayer<B>,
    first_moves: B,
    last_moves: B,
) -> Result<bool, TooManyOrders> {
    let filled = played[Player::X] | played[Player::O];
    let total = filled.len() as usize;
    let dealer = |next, ends| Dealer { next, played, total, ends, dead_ends: FxHashSet::default() };
    let (mut backwards, mut forwards) =
        (dealer(&game.support, [last_moves, first_moves]), dealer(&game.above, [first_moves, last_moves]));
    let last = game.starter().after(total + 1);
    if backwards.deals_at_once(last) {
        return Ok(true);
    }
    // An obstacle at one end of the game is found at once from that end, and only slowly from the other.
    let mut budget = 1 << 10;
    while budget <= MAX_DEAD_ENDS {
        for (dealer, player) in [(&mut backwards, last), (&mut forwards, game.starter())] {
            if let Ok(answer) = dealer.deal(player, dealer.whole(), budget) {
                return Ok(answer);
            }
        }
        budget *= 4;
    }
    Err(TooManyOrders)
}

/// Takes stones off the fronts of piles, for each player in turn.
struct Dealer<'a, B> {
    /// For each cell, the one behind it in its pile.
    next: &'a Vec<Option<Cell>>,
    played: PerPlayer<B>,
    total: usize,
    /// The stones that may be taken first, and those that may be taken last.
    ends: [B; 2],
    /// Sets of stones left that are known not to come off.
    dead_ends: FxHashSet<B>,
}

/// The stones that are still to be taken.
#[derive(Clone, Copy)]
struct Piles<B> {
    left: B,
    fronts: B,
    total: usize,
}

impl<B: Bits> Dealer<'_, B> {
    fn whole(&self) -> Piles<B> {
        let left = self.played[Player::X] | self.played[Player::O];
        let covered = left.ones().fold(B::EMPTY, |covered, cell| covered | self.behind(cell));
        Piles { left, fronts: left & !covered, total: self.total }
    }

    /// Whether it does to take the first stone that will go, each time. From the top of a grid that is the
    /// highest, which works for 99 boards in 100.
    fn deals_at_once(&self, player: Player) -> bool {
        let (mut piles, mut taken) = (self.whole(), B::EMPTY);
        let (mut allowed, mut turns) =
            (self.ends[0], [player.opponent(), player].map(|player| self.played[player]));
        for _ in 0..self.total {
            let Some(cell) = (piles.fronts & allowed).ones().next() else { return false };
            (piles, taken) = (self.without(piles, cell), B::single(cell));
            (allowed, turns) = (turns[0], [turns[1], turns[0]]);
        }
        taken.meets(self.ends[1])
    }

    fn deal(&mut self, player: Player, piles: Piles<B>, budget: usize) -> Result<bool, TooManyOrders> {
        let choices =
            piles.fronts & if piles.total == self.total { self.ends[0] } else { self.played[player] };
        if choices.is_empty() || !piles.left.meets(self.ends[1]) {
            return Ok(piles.total == 0);
        } else if self.dead_ends.contains(&piles.left) {
            return Ok(false);
        } else if self.dead_ends.len() >= budget {
            return Err(TooManyOrders);
        }
        let mut choices: Vec<Cell> = choices.ones().collect();
        choices.sort_by_cached_key(|&cell| Reverse(self.urgency(cell, piles.left)));
        for cell in choices {
            if self.deal(player.opponent(), self.without(piles, cell), budget)? {
                return Ok(true);
            }
        }
        self.dead_ends.insert(piles.left);
        Ok(false)
    }

    /// The cell behind `cell`, if there is one. It takes no branch that the processor would have to guess.
    fn behind(&self, cell: Cell) -> B {
        B::single(self.next[cell].unwrap_or(cell)) & !B::single(cell)
    }

    fn without(&self, piles: Piles<B>, front: Cell) -> Piles<B> {
        let left = piles.left ^ B::single(front);
        Piles { left, fronts: (piles.fronts | self.behind(front)) & left, total: piles.total - 1 }
    }

    /// How often a pile still has two like stones in a row, then its length. Each such pair needs a stone
    /// from another pile between them, so these piles go first, while the others last.
    fn urgency(&self, front: Cell, left: B) -> (usize, usize) {
        let behind = |&cell: &Cell| self.next[cell].filter(|&next| left.contains(next));
        let is_cross = |cell| self.played[Player::X].contains(cell);
        let pairs = successors(Some(front), behind).filter_map(|cell| Some((cell, behind(&cell)?)));
        pairs.fold((0, 1), |(likes, length), (a, b)| {
            (likes + usize::from(is_cross(a) == is_cross(b)), length + 1)
        })
    }
}
