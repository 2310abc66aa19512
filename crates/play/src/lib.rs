//! Players, and what is asked about them.
//!
//! ```
//! use loshu_play::{Arena, PlayerOptions, Seat, built_in_player, verify};
//! use loshu_rules::{AnyGame, Reader, Setup};
//! use loshu_search::{AnySolver, Resources};
//!
//! let game = AnyGame::load("fifteen")?;
//! let (reader, solver) = (Reader::new(&game, &Setup::default())?, AnySolver::new(&game, &Resources::default()));
//! let arena = Arena::new(&reader, &solver);
//! let mut player = built_in_player(&game, "mirror", &PlayerOptions::default())?;
//! let found = verify(&arena, &reader.record(None, "")?, &mut *player, Seat::X, 0)?;
//! assert_eq!(found.loss.map(|loss| loss.moves.len()), Some(6));
//! # Ok::<(), loshu_rules::Error>(())
//! ```
//!
//! A [`Player`] says which moves it might make, and how likely each is. A [`Graph`] holds all that can
//! happen between two players, and most questions are one pass over it. Seats are those of the rules; the
//! user's marks appear only in what an outside player is told.

mod arena;
mod chance;
mod contest;
mod estimate;
mod grade;
mod graph;
mod key;
mod odds;
mod player;
mod players;
mod review;
mod sampling;
mod saved;
mod soundness;
mod strategy;
mod verify;

pub use arena::{Arena, Oracle};
pub use chance::Chance;
pub use contest::{Contest, ContestOptions, MAX_GAME_PLIES, contest, play_on, play_out};
pub use estimate::{Estimate, Estimator, Horizon, MAX_DEPTH};
pub use grade::{GradeOptions, Grades, WeakSpot, grade};
pub use graph::Graph;
pub use key::{Key, Keys};
/// A side of the game, by the mark that the rules give it.
pub use loshu_rules::Player as Seat;
pub use odds::{Method, MoveOdds, Odds, Response, best_response, odds};
pub use player::{Choice, Player, Recall, Turn, highest, seated};
pub use players::{
    LEVELS, Level, Outside, PlayerOptions, Prompt, Random, Rule, RuleList, built_in_player, program_player,
    winning_moves,
};
pub use review::{Grade, ReviewedMove, review};
pub use sampling::{refuse_vast, sampled_odds};
pub use saved::{SavedPositions, check_saved_for, fingerprint, read_saved};
pub use soundness::Soundness;
pub use strategy::{ShortestList, Strategy, StrategyOptions, shortest_rule_list};
pub use verify::{Loss, ThrownWin, Verification, verify};
