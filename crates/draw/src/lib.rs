//! What an answer looks like. A [`Scene`] says what to show; each renderer decides how.
//!
//! ```
//! use loshu_draw::{BoardScene, Scene};
//! use loshu_rules::{AnyGame, Board};
//!
//! let game = AnyGame::load("tictactoe")?;
//! let scene = Scene::from(BoardScene::new(&game, &Board::parse(&game, "XO./.X./..O")?));
//! assert_eq!(scene.text(), "3  X  O  .\n2  .  X  .\n1  .  .  O\n   a  b  c");
//! # Ok::<(), loshu_rules::Error>(())
//! ```

mod scene;
mod text;

pub use scene::{Align, BoardScene, Note, Scene, Spot, Table, Tone};
