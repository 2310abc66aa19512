//! Looks for a loss in a game too large to cover.

use std::time::Instant;

use fastrand::Rng;
use loshu_rules::{Error, Move, Outcome, Record};

use crate::contest::play_on;
use crate::player::seated;
use crate::{Arena, LEVELS, Level, MAX_GAME_PLIES, Player, Random, Seat};

/// The levels that hunt, each as often as it is here.
const HUNTERS: [usize; 7] = [2, 3, 3, 4, 4, 4, 5];

/// Plays opponents of several strengths against `player` until `pause`, and keeps the shortest loss.
///
/// Each game opens with a few random moves of the opponent's. Once there is a loss, half of the games branch
/// off from it, and all are given up when they can no longer be shorter.
pub(super) fn hunt(
    arena: &Arena,
    root: &Record,
    player: &mut dyn Player,
    seat: Seat,
    shortest: &mut Option<Vec<Move>>,
    rng: &mut Rng,
    pause: Instant,
) -> Result<(), Error> {
    let game = arena.game();
    let mut hunters: Vec<Level> = (2..=LEVELS).filter_map(|level| Level::new(game, level)).collect();
    while Instant::now() < pause {
        let known = shortest.as_deref().filter(|_| rng.bool()).unwrap_or_default();
        let mut record = root.continued(game, &known[..rng.usize(..known.len().max(1))]);
        let longest = shortest
            .as_ref()
            .map_or(MAX_GAME_PLIES.max(game.cell_count()), |loss| loss.len().saturating_sub(1));
        let plies_left = |record: &Record| (longest + root.moves.len()).saturating_sub(record.moves.len());
        let opening = rng.usize(..=4).min(plies_left(&record));
        play_on(arena, &mut record, seated(seat, player, &mut Random), opening, rng)?;
        let (hunter, plies) = (HUNTERS[rng.usize(..HUNTERS.len())] - 2, plies_left(&record));
        if play_on(arena, &mut record, seated(seat, player, &mut hunters[hunter]), plies, rng)?
            == Some(Outcome::Won(seat.opponent()))
        {
            *shortest = Some(record.moves.split_off(root.moves.len()));
        }
    }
    Ok(())
}
