//! Minimax with a memo and nothing else.

use loshu_rules::{Game, Player};
use rustc_hash::FxHashMap;

/// The value of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Truth {
    /// Who wins with best play.
    pub winner: Option<Player>,
    /// How many more plies that takes. A draw has none.
    pub plies: Option<usize>,
}

impl Truth {
    /// Higher is better for `player`.
    pub fn rank(self, player: Player) -> i64 {
        let urgency = self.plies.map_or(0, |plies| 1_000_000 - plies as i64);
        if self.winner == Some(player) { urgency } else { -urgency }
    }
}

/// Solves a game that cannot loop.
pub struct Minimax<'a, G: Game> {
    game: &'a G,
    known: FxHashMap<G::Position, Truth>,
}

impl<'a, G: Game> Minimax<'a, G> {
    /// A solver that knows nothing yet.
    pub fn new(game: &'a G) -> Self {
        Self { game, known: FxHashMap::default() }
    }

    /// The value of `position`.
    pub fn value(&mut self, position: &G::Position) -> Truth {
        if let Some(outcome) = self.game.outcome(position) {
            return Truth { winner: outcome.winner(), plies: outcome.winner().map(|_| 0) };
        }
        if let Some(&truth) = self.known.get(position) {
            return truth;
        }
        let mover = self.game.to_move(position);
        let worths = self.game.moves(position).into_iter().map(|choice| self.worth(position, choice));
        let truth = worths.max_by_key(|truth| truth.rank(mover)).expect("an unfinished position has moves");
        self.known.insert(position.clone(), truth);
        truth
    }

    /// The value after `choice`, counting its ply.
    pub fn worth(&mut self, position: &G::Position, choice: G::Move) -> Truth {
        let after = self.value(&self.game.play(position, choice));
        Truth { plies: after.plies.map(|plies| plies + 1), ..after }
    }
}
