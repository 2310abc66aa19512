//! What an answer looks like. A [`Scene`] says what to show; each renderer decides how.
//!
//! ```
//! use loshu_draw::{BoardScene, Scene, Theme};
//! use loshu_rules::{AnyGame, Board};
//!
//! let game = AnyGame::load("tictactoe")?;
//! let scene = Scene::from(BoardScene::new(&game, &Board::parse(&game, "XO./.X./..O")?));
//! assert_eq!(scene.text(), "3  X  O  .\n2  .  X  .\n1  .  .  O\n   a  b  c");
//! assert!(scene.picture().svg(Theme::Light).starts_with("<svg"));
//! # Ok::<(), loshu_rules::Error>(())
//! ```

mod chart;
mod dot;
mod file;
mod graph;
mod picture;
mod scene;
mod text;

pub use chart::{Chart, Series};
pub use file::Format;
pub use graph::{Arrangement, Edge, Graph, Node, Standing, Weight};
pub use picture::{FONTS, Picture, Theme};
pub use scene::{Align, BoardScene, Note, Overlay, Scene, Spot, Table, Tone};
