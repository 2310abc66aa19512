//! Which positions go into a data set, and which of them are alike.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fastrand::Rng;
use loshu_group::{Group, Permutation};
use loshu_limits::Watch;
use loshu_play::Keys;
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Player, Seating, Setup, Symmetry};
use loshu_table::Listing;

use super::encoding::sign;
use super::{Boards, Encoding};

/// The largest group whose elements are all tried on each position.
const MAX_SYMMETRIES: usize = 50_000;
/// Sampling stops after this many random games in a row that give no new position.
const MAX_MISSES: usize = 100_000;

/// Which positions are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    /// Only this many, each from a random game at a random ply. Without it, all of them.
    pub sample: Option<usize>,
    /// Only one of each class under these symmetries.
    pub symmetry: Symmetry,
    /// Only those after at least this many moves.
    pub min_ply: usize,
    /// Only those after at most this many.
    pub max_ply: Option<usize>,
    /// Whether those in which the game has ended are wanted too.
    pub finished: bool,
    /// What decides the sample.
    pub seed: u64,
}

impl Selection {
    fn wants(&self, game: &AnyGame, position: &AnyPosition) -> bool {
        position.as_placement().ply() >= self.min_ply && (self.finished || game.outcome(position).is_none())
    }
}

/// The boards of a selection, each once, in the marks that `setup` reads.
pub fn select(
    encoding: &Encoding,
    setup: &Setup,
    selection: &Selection,
    watch: &Watch,
) -> Result<Vec<i8>, Error> {
    let (game, resources) = (encoding.study.game(), encoding.study.resources());
    let describe = |position: &AnyPosition, row: &mut [i8]| {
        let position = position.as_placement();
        // What the rules' X is in the user's marks may depend on whose turn it is.
        let first = setup.first.or(setup.to_move.map(|mark| mark.after(position.ply())));
        let seating = Seating::with(first.unwrap_or(game.starter()), game.starter());
        for role in Player::BOTH {
            position.stones(role).iter().for_each(|cell| row[cell] = sign(seating.mark(role)));
        }
    };
    let Some(size) = selection.sample else {
        let plies = selection.min_ply..=selection.max_ply.unwrap_or(usize::MAX);
        let listing = Listing { symmetry: selection.symmetry, plies, finished: selection.finished };
        let rows = listing.rows(game, describe, resources, watch);
        return rows.map_err(|error| error.help("take a sample, or fewer plies"));
    };
    if size.saturating_mul(3 * size_of::<AnyPosition>()) as u64 > resources.memory_limit() {
        return Err(Error::declined(format!("a sample of {size} does not fit in the memory allowed")));
    }
    let positions = sample(game, size, selection, watch)?;
    let mut rows = vec![0; size * game.cell_count()];
    positions
        .iter()
        .zip(rows.chunks_mut(game.cell_count()))
        .for_each(|(position, row)| describe(position, row));
    Ok(rows)
}

fn sample(
    game: &AnyGame,
    size: usize,
    selection: &Selection,
    watch: &Watch,
) -> Result<Vec<AnyPosition>, Error> {
    let (keys, mut rng) = (keys(game, selection.symmetry, watch)?, Rng::with_seed(selection.seed));
    let (mut seen, mut positions, mut misses) = (HashSet::new(), Vec::new(), 0);
    while positions.len() < size {
        Error::if_over(watch)?;
        if misses == MAX_MISSES {
            let error = Error::new(format!("random games reach only {} such positions", positions.len()));
            return Err(error.help("ask for fewer, or list them all"));
        }
        let play = |position: &AnyPosition| Some(game.play(position, rng.choice(game.moves(position))?));
        let line = std::iter::successors(Some(game.start()), play);
        let line = line.take(selection.max_ply.unwrap_or(usize::MAX).saturating_add(1));
        let wanted: Vec<AnyPosition> = line.filter(|position| selection.wants(game, position)).collect();
        let fresh = rng.choice(wanted).filter(|position| seen.insert(keys.of(position)));
        misses = if fresh.is_some() { 0 } else { misses + 1 };
        positions.extend(fresh);
    }
    Ok(positions)
}

fn keys(game: &AnyGame, symmetry: Symmetry, watch: &Watch) -> Result<Keys, Error> {
    listable_group(game, symmetry, watch).map(|_| Keys::with_limit(game, symmetry, MAX_SYMMETRIES))
}

fn listable_group(game: &AnyGame, symmetry: Symmetry, watch: &Watch) -> Result<Group, Error> {
    game.await_group(symmetry, watch)?;
    let group = game.group(symmetry);
    let order = group.order();
    if order > MAX_SYMMETRIES.into() {
        let message = format!("{} has {order} symmetries, and the limit is {MAX_SYMMETRIES}", game.name());
        return Err(Error::declined(message).help("ask for less symmetry"));
    }
    Ok(group)
}

/// A number for each position's class. It depends on nothing else, so separate calls agree. It is a hash: two
/// classes may share one, with a chance of 2⁻⁶⁴.
pub fn classes(
    encoding: &Encoding,
    boards: Boards,
    symmetry: Symmetry,
    watch: &Watch,
) -> Result<Vec<u64>, Error> {
    let (keys, hasher) =
        (keys(encoding.study.game(), symmetry, watch)?, BuildHasherDefault::<DefaultHasher>::new());
    encoding.describe(boards, watch, |situation, classes| {
        classes.push(hasher.hash_one(keys.of(&situation.position)))
    })
}

/// Where each symmetry sends each cell, and each action. The first moves nothing.
pub fn symmetries(
    encoding: &Encoding,
    symmetry: Symmetry,
    watch: &Watch,
) -> Result<Vec<[Vec<usize>; 2]>, Error> {
    let both = |symmetry: Permutation| {
        let cells: Vec<usize> = symmetry.images().iter().map(|&cell| cell.into()).collect();
        let actions =
            encoding.action_cells.iter().map(|&cell| encoding.action(Move::Place(cells[cell]))).collect();
        [cells, actions]
    };
    Ok(listable_group(encoding.study.game(), symmetry, watch)?.elements().map(both).collect())
}
