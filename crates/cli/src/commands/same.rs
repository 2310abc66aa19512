use clap::{Args, ValueHint};
use loshu_answers::same;
use loshu_rules::{AnyGame, Error};

use crate::console::{Console, Exit};
use crate::options::{GameSpec, TypedPosition};
use crate::picture::PictureFile;

/// Is one game another in disguise?
#[derive(Args)]
#[command(after_help = "\
A position is one of the first game, and is translated into the second.

Examples:
  loshu same fifteen tictactoe
  loshu same fifteen tictactoe --moves \"5 8 2\"
  loshu same mine.toml mnk:4,4,3 --json")]
pub struct Same {
    #[command(flatten)]
    game: GameSpec,
    /// The game to compare it with
    #[arg(value_name = "OTHER", value_hint = ValueHint::FilePath)]
    other: String,
    #[command(flatten)]
    position: TypedPosition,
    #[command(flatten)]
    picture: PictureFile,
}

impl Same {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let (first, second) = (self.game.load()?, AnyGame::load(&self.other)?);
        let (board, moves) = (self.position.board()?, self.position.moves.as_deref());
        let setup = self.position.setup();
        self.picture.answer(
            console,
            &console.watch(|watch| same(&first, &second, board.as_deref(), moves, &setup, watch))?,
        )
    }
}
