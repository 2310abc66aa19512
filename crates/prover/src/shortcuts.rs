//! Finds strategy stealing and mirroring, where the checker's conditions for them hold.

use loshu_group::Permutation;
use loshu_proof::{Aim, Pair, Step, check_mirror, check_steal};
use loshu_rules::{AnyGame, AnyPosition, Game, Player};

/// Trying a symmetry may visit every line. A game with very many lines tries only the first few.
const MAX_LINE_VISITS: usize = 1 << 16;

/// The symmetries of a game that undo themselves, the identity first.
pub struct Shortcuts<'a> {
    game: &'a AnyGame,
    exchanges: Vec<&'a Permutation>,
}

/// Whether the short arguments can hold anywhere in `game`.
pub fn has_shortcuts(game: &AnyGame) -> bool {
    game.placement()
        .is_some_and(|game| !game.has_gravity() && game.max_plies() == game.playable_cells().len())
}

impl<'a> Shortcuts<'a> {
    pub fn new(game: &'a AnyGame, symmetries: &'a [Permutation]) -> Self {
        let cells = game.cell_count();
        let undoes_itself = |turn: &&Permutation| (0..cells).all(|cell| turn.image(turn.image(cell)) == cell);
        let mut exchanges: Vec<_> = symmetries.iter().filter(undoes_itself).collect();
        // The half turn of a grid, which pairs the first cell with the last, is the easiest to follow.
        exchanges[1..].sort_by_key(|turn| (0..cells).any(|cell| cell + turn.image(cell) + 1 != cells));
        let lines = game.base().map_or(0, |base| base.lines(Player::X).len() + base.lines(Player::O).len());
        exchanges.truncate(2 + MAX_LINE_VISITS / lines.max(1));
        Self { game, exchanges }
    }

    /// A step that gives `hero` its `aim` from `position` at once. A mirror is preferred, since it says how.
    pub fn find(&self, position: &AnyPosition, hero: Player, aim: Aim) -> Option<Step> {
        let (game, marks) = (self.game, position.as_placement());
        let (filled, own, other) = (marks.filled(), marks.stones(hero), marks.stones(hero.opponent()));
        let empty = || (0..game.cell_count()).filter(|&cell| !filled.contains(cell));
        let is_matched = |turn: &&&Permutation| {
            other.iter().all(|cell| own.contains(turn.image(cell)))
                && own.iter().all(|cell| filled.contains(turn.image(cell)))
        };
        let pairs = |turn: &&Permutation| -> Vec<Pair> {
            empty()
                .filter(|&cell| cell < turn.image(cell))
                .map(|cell| [cell as u16, turn.image(cell) as u16])
                .collect()
        };
        let matched = || self.exchanges.iter().filter(is_matched);
        let mut mirrors = matched().filter(|turn| empty().all(|cell| turn.image(cell) != cell)).map(pairs);
        if let Some(pairs) = mirrors.find(|pairs| check_mirror(game, position, hero, aim, pairs).is_ok()) {
            return Some(Step::Mirror(pairs));
        }
        // A win must come with its moves, which stealing does not give.
        let may_steal = game.to_move(position) == hero && aim == Aim::NotLose;
        let mut steals = matched().take_while(|_| may_steal).map(pairs);
        steals.find(|pairs| check_steal(game, position, hero, aim, pairs).is_ok()).map(Step::Steal)
    }
}
