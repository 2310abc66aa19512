//! Exact answers about tic-tac-toe and every game like it.
//!
//! Load a game, open a [`Study`] of it, and ask. Each command of the `loshu` program is a function here, and
//! its JSON fields are the fields of the answer.
//!
//! ```
//! use loshu::{Answer, AnyGame, Finding, Precision, Study, Watch};
//!
//! let game = AnyGame::load("connect4")?;
//! let study = Study::of(&game);
//! let solved = loshu::solve(&study, &study.position("4455")?, Precision::Exact, &Watch::default())?;
//! assert_eq!((solved.result, solved.plies), (Finding::Win, Some(3)));
//! assert!(solved.sentence().starts_with("X wins in 3 plies"));
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! A study keeps what its engines learn, so use one for all your questions about a game. Threads may share it.
//!
//! | Question | Function | Question | Function |
//! |---|---|---|---|
//! | Who wins? | [`solve`] | Can this strategy lose? | [`verify`] |
//! | What is each move worth? | [`analyze`] | How often is it right? | [`grade`] |
//! | Can this board arise? | [`show`] | How well was this game played? | [`review`] |
//! | How many positions are there? | [`count`] | What are the chances? | [`odds`] |
//! | What are the symmetries? | [`symmetry`] | What should a person do? | [`strategy`] |
//! | How many boards differ? | [`arrangements`] | Which player is stronger? | [`play_match`] |
//! | Is it another game in disguise? | [`same`] | Can it be learned? | [`train_menace`], `train_network` |
//! | Can that be proved? | [`prove`], [`check`] | What does the tree look like? | [`tree`] |
//! | What is every position worth? | [`table_build`], [`Values`] | What are these arrays worth? | [`Labeller`] |
//!
//! # Text, JSON and pictures
//!
//! Every answer is an [`Answer`], and serialises to what `--json` prints.
//!
//! ```
//! # use loshu::{Answer, AnyGame, Precision, Study, Watch};
//! # let folder = tempfile::tempdir().unwrap();
//! # let folder = folder.path();
//! let game = AnyGame::load("tictactoe")?;
//! let study = Study::of(&game);
//! let analyzed = loshu::analyze(&study, &study.board(".../.X./.O.")?, Precision::Exact, &Watch::default())?;
//! assert_eq!(analyzed.moves.iter().filter(|worth| worth.plies == Some(5)).count(), 6);
//!
//! println!("{}", analyzed.to_text());
//! assert_eq!(serde_json::json!(analyzed)["winner"], "X");
//! analyzed.draw(folder.join("moves.svg"))?;
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! # Limits
//!
//! [`Resources`] sets the threads and the memory, and a [`Watch`] the time. Work that is stopped gives what it
//! knows, with [`Status::Stopped`]. Where there is nothing to give, the [`Error`] is [`ErrorKind::Declined`].
//!
//! ```
//! # use loshu::{Answer, AnyGame, Finding, Precision, Resources, Setup, Status, Study, Watch};
//! # use std::time::Duration;
//! let game = AnyGame::load("connect4:9x9")?;
//! let resources = Resources { threads: Some(1), memory: Some(64 << 20), ..Resources::default() };
//! let study = Study::new(&game, &Setup::default(), resources)?;
//! let watch = Watch::default().within(Duration::from_millis(20));
//! let solved = loshu::solve(&study, &study.position("")?, Precision::Result, &watch)?;
//! assert_eq!((solved.result, solved.status()), (Finding::Unknown, Status::Stopped));
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! # Testing your own player
//!
//! An [`Entrant`] is a player: one that is [built in](Entrant::built_in), or a function from a [`Prompt`] to a move.
//!
//! ```
//! # use loshu::{AnyGame, Entrant, Player, Study, Watch};
//! let game = AnyGame::load("tictactoe")?;
//! let study = Study::of(&game);
//! let mut bot = Entrant::outside("first", |turn, _| Ok(turn.legal[0].clone()), &Default::default());
//! let verified = loshu::verify(&study, &study.record("")?, &mut bot, Some(Player::O), 0, &Watch::default())?;
//! assert_eq!(verified.shortest_loss.map(|moves| moves.len()), Some(5));
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! # Counting, and your own rules
//!
//! [`AnyGame::load`] takes a spec or the name of a rule file, and [`AnyGame::from_toml`] the text of one. A
//! [`Count`] may be of any size.
//!
//! ```
//! # use loshu::{AnyGame, Arranging, Counting, Resources, Study, Subject, Symmetry, Watch};
//! let game = AnyGame::from_toml("board = '.../.../...'\nlines.in_a_row = 3")?;
//! let (study, watch) = (Study::of(&game), Watch::default());
//! let counted = loshu::count(&study, Counting { symmetry: Symmetry::Board, ..Counting::default() }, &watch)?;
//! assert_eq!(counted.positions.to_u128(), Some(765));
//!
//! let square = Subject::of_game(&game, None, Symmetry::Board, &watch)?;
//! let three_each = Arranging { marks: Some(vec![3, 3]), ..Arranging::default() };
//! assert_eq!(loshu::arrangements(&square, &three_each, &Resources::default(), &watch)?.count.to_string(), "228");
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! # Positions and values, with no text between
//!
//! Every game implements [`Game`], and a study gives the [`Value`] of any of its positions. The modules of this
//! crate are the engines underneath.
//!
//! ```
//! # use loshu::{AnyGame, Game, Outcome, Player, Precision, Study, Watch};
//! let game = AnyGame::load("mnk:4,3,3")?;
//! let (study, mut position) = (Study::of(&game), game.start());
//! while let Some(best) = study.solution(&position, Precision::Exact, &Watch::default())?.best {
//!     position = game.play(&position, best);
//! }
//! assert_eq!(game.outcome(&position), Some(Outcome::Won(Player::X)));
//! # Ok::<(), loshu::Error>(())
//! ```
//!
//! # Features
//!
//! | Feature | What it adds |
//! |---|---|
//! | `cli` (default) | The `loshu` program, with its server and `network`. A library needs none of it: say `default-features = false`. |
//! | `network` | `train_network`, and the player `network:FILE`. |

#[cfg(test)]
mod layers;

pub use loshu_answers::*;
pub use loshu_draw as draw;
pub use loshu_draw::{Scene, Theme};
pub use loshu_group as group;
pub use loshu_learn as learn;
pub use loshu_limits::{Cpu, Resources, Watch};
pub use loshu_play as players;
pub use loshu_proof as proof;
pub use loshu_prover as prover;
pub use loshu_rules as rules;
pub use loshu_rules::{
    AnyGame, AnyPosition, ByOutcome, Error, ErrorKind, Game, Move, Notation, Outcome, Player, Reading,
    Record, Setup, Situation, Symmetry,
};
pub use loshu_search as search;
pub use loshu_search::{Value, Verdict};
pub use loshu_table as table;
