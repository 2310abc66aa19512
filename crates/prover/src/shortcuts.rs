//! Finds strategy stealing and mirroring, where the checker's conditions for them hold.

use loshu_group::Permutation;
use loshu_proof::{Aim, Pair, Step, check_mirror, check_steal};
use loshu_rules::{AnyGame, AnyPosition, Game, Player};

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
        Self {
            game,
            exchanges: symmetries.iter().filter(|symmetry| symmetry.then(symmetry).is_identity()).collect(),
        }
    }

    /// A step that gives `hero` its `aim` from `position` at once. A mirror is preferred, since it says how.
    pub fn find(&self, position: &AnyPosition, hero: Player, aim: Aim) -> Option<Step> {
        let (game, filled) = (self.game, position.as_placement().filled());
        let empty = || (0..game.cell_count()).filter(|&cell| !filled.contains(cell));
        let pairs = |exchange: &Permutation| -> Vec<Pair> {
            empty()
                .filter(|&cell| cell < exchange.image(cell))
                .map(|cell| [cell as u16, exchange.image(cell) as u16])
                .collect()
        };
        let fitting = || {
            self.exchanges
                .iter()
                .filter(|exchange| filled.iter().all(|cell| filled.contains(exchange.image(cell))))
        };
        let mut mirrors = fitting()
            .filter(|exchange| empty().all(|cell| exchange.image(cell) != cell))
            .map(|exchange| pairs(exchange))
            .collect::<Vec<_>>();
        // On a grid, the half turn pairs the first cell with the last. It is the easiest to follow.
        mirrors.sort_by_key(|pairs| {
            pairs.iter().filter(|[a, b]| usize::from(a + b) + 1 != game.cell_count()).count()
        });
        let mirror = mirrors.into_iter().find(|pairs| check_mirror(game, position, hero, aim, pairs).is_ok());
        let steals = |pairs: &Vec<Pair>| check_steal(game, position, hero, aim, pairs).is_ok();
        // A win must come with its moves, which stealing does not give.
        let steal = || {
            fitting()
                .filter(|_| game.to_move(position) == hero && aim == Aim::NotLose)
                .map(|exchange| pairs(exchange))
                .find(steals)
        };
        mirror.map(Step::Mirror).or_else(|| steal().map(Step::Steal))
    }
}
