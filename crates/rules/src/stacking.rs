//! Whether stacks of stones can have been built by two players taking turns.
//!
//! No rule of thumb decides this, so it is a search over how much of each stack has been played.

use rustc_hash::FxHashSet;

use crate::{Cell, CellSet, PerPlayer, Placement, Player};

/// The most dead ends that one search remembers. A 7×6 board has at most 7^7, which is fewer.
const MAX_DEAD_ENDS: usize = 1 << 20;

/// The search reached its limit.
pub(crate) struct TooManyOrders;

/// Whether `played` can be put down alternately, from one of `first_moves` to one of `last_moves`.
pub(crate) fn can_alternate(
    game: &Placement,
    played: &PerPlayer<CellSet>,
    first_moves: CellSet,
    last_moves: CellSet,
) -> Result<bool, TooManyOrders> {
    let filled = played[Player::X] | played[Player::O];
    let upwards =
        |stack: &Vec<Cell>| stack.iter().copied().filter(|&cell| filled.contains(cell)).collect::<Vec<_>>();
    let downwards = |stack| upwards(stack).into_iter().rev().collect();
    let mut backwards =
        Dealer::new(game.stacks().iter().map(downwards).collect(), played, [last_moves, first_moves]);
    let mut forwards =
        Dealer::new(game.stacks().iter().map(upwards).collect(), played, [first_moves, last_moves]);
    // An obstacle at one end of the game is found at once from that end, and only slowly from the other.
    let mut budget = 1 << 10;
    while budget <= MAX_DEAD_ENDS {
        let last = game.starter().after(filled.len() + 1);
        for (dealer, player) in [(&mut backwards, last), (&mut forwards, game.starter())] {
            if let Ok(answer) = dealer.deal(player, filled, budget) {
                return Ok(answer);
            }
        }
        budget *= 4;
    }
    Err(TooManyOrders)
}

/// Takes stones off the fronts of piles, for each player in turn.
struct Dealer<'a> {
    piles: Vec<Vec<Cell>>,
    taken: Vec<usize>,
    played: &'a PerPlayer<CellSet>,
    total: usize,
    /// The stones that may be taken first, and those that may be taken last.
    ends: [CellSet; 2],
    /// Sets of stones left that are known not to come off.
    dead_ends: FxHashSet<CellSet>,
}

impl<'a> Dealer<'a> {
    fn new(piles: Vec<Vec<Cell>>, played: &'a PerPlayer<CellSet>, ends: [CellSet; 2]) -> Self {
        let (taken, total) = (vec![0; piles.len()], piles.iter().map(Vec::len).sum());
        Self { piles, taken, played, total, ends, dead_ends: FxHashSet::default() }
    }

    fn deal(&mut self, player: Player, left: CellSet, budget: usize) -> Result<bool, TooManyOrders> {
        if left.is_empty() {
            return Ok(true);
        }
        if (left & self.ends[1]).is_empty() || self.dead_ends.contains(&left) {
            return Ok(false);
        }
        if self.dead_ends.len() >= budget {
            return Err(TooManyOrders);
        }
        let allowed = if left.len() == self.total { self.ends[0] } else { self.played[player] };
        let front = |pile: usize| self.piles[pile].get(self.taken[pile]).copied();
        let mut choices: Vec<(usize, Cell)> = (0..self.piles.len())
            .filter_map(|pile| Some((pile, front(pile).filter(|&cell| allowed.contains(cell))?)))
            .collect();
        choices.sort_by_cached_key(|&(pile, _)| std::cmp::Reverse(self.urgency(pile)));
        for (pile, cell) in choices {
            self.taken[pile] += 1;
            let dealt = self.deal(player.opponent(), left - CellSet::from_iter([cell]), budget);
            self.taken[pile] -= 1;
            if dealt? {
                return Ok(true);
            }
        }
        self.dead_ends.insert(left);
        Ok(false)
    }

    /// How often a pile still has two like stones in a row, then its length. Each such pair needs a stone
    /// from another pile between them, so these piles go first, while the others last.
    fn urgency(&self, pile: usize) -> (usize, usize) {
        let (rest, crosses) = (&self.piles[pile][self.taken[pile]..], &self.played[Player::X]);
        (
            rest.windows(2).filter(|pair| crosses.contains(pair[0]) == crosses.contains(pair[1])).count(),
            rest.len(),
        )
    }
}
