//! Solvers too plain to be wrong.

use loshu_rules::{Game, Player};
use rustc_hash::{FxHashMap, FxHashSet};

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

/// Every position that can arise, the start first.
pub fn reachable<G: Game>(game: &G) -> Vec<G::Position> {
    let (mut seen, mut positions) = (FxHashSet::from_iter([game.start()]), vec![game.start()]);
    let mut next = 0;
    while let Some(position) = positions.get(next).cloned() {
        let children = game.moves(&position).into_iter().map(|choice| game.play(&position, choice));
        positions.extend(children.filter(|child| seen.insert(child.clone())));
        next += 1;
    }
    positions
}

/// The value of every position, even where play loops: round N finds the games that end in N plies.
pub fn all_values<G: Game>(game: &G) -> FxHashMap<G::Position, Truth> {
    let (positions, mut known) = (reachable(game), FxHashMap::<G::Position, Truth>::default());
    for plies in 0.. {
        let decide = |position: &G::Position| {
            let mover = game.to_move(position);
            let winner_after =
                |&choice: &G::Move| known.get(&game.play(position, choice)).and_then(|truth| truth.winner);
            let winners: Vec<_> = game.moves(position).iter().map(winner_after).collect();
            let winner = match game.outcome(position) {
                Some(outcome) => outcome.winner()?,
                None if winners.contains(&Some(mover)) => mover,
                None => winners.iter().all(Option::is_some).then_some(mover.opponent())?,
            };
            Some((position.clone(), Truth { winner: Some(winner), plies: Some(plies) }))
        };
        let fresh: Vec<_> =
            positions.iter().filter(|position| !known.contains_key(position)).filter_map(decide).collect();
        if fresh.is_empty() {
            break;
        }
        known.extend(fresh);
    }
    for position in positions {
        known.entry(position).or_insert(Truth { winner: None, plies: None });
    }
    known
}
