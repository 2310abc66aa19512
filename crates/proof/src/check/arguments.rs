//! Strategy stealing and mirroring: arguments that end a branch without looking at its moves.

use loshu_rules::{AnyGame, AnyPosition, Cell, CellSet, Game, Goal, Placement, Player, Position};
use rustc_hash::FxHashMap;

use super::Checked;
use crate::{Aim, Pair};

/// The game and position, if from here on each player may take any empty cell until the board is full.
pub(super) fn free_placement<'a>(
    game: &'a AnyGame,
    position: &'a AnyPosition,
) -> Checked<(&'a Placement, &'a Position)> {
    let (AnyGame::Placement(game), AnyPosition::Placement(position)) = (game, position) else {
        return Err("it needs marks that are a player's own and stay".to_owned());
    };
    let objections = [
        (game.outcome(position).is_some(), "the game is over"),
        (game.has_gravity(), "it does not hold under gravity"),
        (game.max_plies() < game.playable_cells().len(), "it does not hold under a limit on plies"),
        (position.ply() == 0 && game.first_moves().is_some(), "the first move is restricted"),
    ];
    objections
        .into_iter()
        .find(|(holds, _)| *holds)
        .map_or(Ok((game, position)), |(_, why)| Err(why.to_owned()))
}

/// Refuses an argument that shows no more than a tie on lines, unless a tie is enough.
pub(super) fn expect_tie_to_do(game: &Placement, hero: Player, aim: Aim) -> Checked {
    match aim.is_met(hero, game.tie()) {
        true => Ok(()),
        false => Err(format!("it shows only that the lines do not beat {hero}, which is not enough here")),
    }
}

/// Checks that the hero, who is to move, could steal any winning strategy of the opponent's.
pub fn check_steal(
    game: &AnyGame,
    position: &AnyPosition,
    hero: Player,
    aim: Aim,
    pairs: &[Pair],
) -> Checked {
    let exchange = Exchange::new(game, position, pairs)?;
    expect_tie_to_do(exchange.game, hero, aim)?;
    if game.to_move(position) != hero || !exchange.game.goal().lines_help() {
        return Err(format!("stealing needs {hero} to move, and lines that help their owner"));
    }
    exchange.expect_images(exchange.remains(hero.opponent()), hero)
}

/// Checks that the hero does no worse than tie by answering each cell with its partner.
pub fn check_mirror(
    game: &AnyGame,
    position: &AnyPosition,
    hero: Player,
    aim: Aim,
    pairs: &[Pair],
) -> Checked {
    let exchange = Exchange::new(game, position, pairs)?;
    let goal = exchange.game.goal();
    expect_tie_to_do(exchange.game, hero, aim)?;
    if 2 * pairs.len() + exchange.position.filled().len() < game.cell_count() {
        return Err("an empty cell has no partner".to_owned());
    }
    if game.to_move(position) == hero && !goal.lines_help() {
        return Err(format!("{hero} is to move, and a spare mark may hurt"));
    }
    // The lines that the hero must fear. Nobody completes one that holds both cells of a pair.
    let owner = if goal.lines_help() { hero.opponent() } else { hero };
    let mut feared =
        exchange.remains(owner).filter(|cells| (*cells & exchange.image(cells)).is_empty()).peekable();
    if goal == Goal::MakeLine && feared.peek().is_some() {
        return Err(format!("{owner} may complete a line before {hero} completes its image"));
    }
    exchange.expect_images(feared, owner.opponent())
}

/// Some empty cells trading places, two by two.
struct Exchange<'a> {
    game: &'a Placement,
    position: &'a Position,
    partners: Vec<Cell>,
}

impl<'a> Exchange<'a> {
    fn new(game: &'a AnyGame, position: &'a AnyPosition, pairs: &[Pair]) -> Checked<Self> {
        let (game, position) = free_placement(game, position)?;
        let (mut partners, mut used): (Vec<Cell>, _) = ((0..game.cell_count()).collect(), position.filled());
        for [a, b] in pairs.iter().map(|pair| pair.map(Cell::from)) {
            if a.max(b) >= partners.len() || !used.insert(a) || !used.insert(b) {
                return Err(format!("{a}-{b} is not two empty cells that are in no other pair"));
            }
            partners.swap(a, b);
        }
        Ok(Self { game, position, partners })
    }

    fn image(&self, cells: &CellSet) -> CellSet {
        cells.iter().map(|cell| self.partners[cell]).collect()
    }

    /// The empty cells of each line that `player` has completed or still may.
    fn remains(&self, player: Player) -> impl Iterator<Item = CellSet> {
        let (own, other) = (self.position.stones(player), self.position.stones(player.opponent()));
        self.game
            .lines(player)
            .iter()
            .filter(move |&&line| (line & other).is_empty())
            .map(move |&line| line - own)
    }

    /// Checks that the image of each of `sets` is what remains of a line of `owner`, a different one for each.
    fn expect_images(&self, mut sets: impl Iterator<Item = CellSet>, owner: Player) -> Checked {
        let mut unused: FxHashMap<CellSet, isize> = FxHashMap::default();
        self.remains(owner).for_each(|cells| *unused.entry(cells).or_default() += 1);
        sets.try_for_each(|cells| {
            let count = unused.entry(self.image(&cells)).or_default();
            *count -= 1;
            match *count {
                0.. => Ok(()),
                _ => Err(format!("{owner} has no line to match one that lacks the cells {cells:?}")),
            }
        })
    }
}
