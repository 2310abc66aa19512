use clap::Args;
use loshu_answers::{Answer, show};
use loshu_rules::Error;

use crate::batch::{BatchOptions, Format};
use crate::console::{Console, Exit};
use crate::options::{GameSpec, TypedPosition};
use crate::picture::PictureFile;

/// What are a game's cells and lines? Can this board arise?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu show fifteen
  loshu show tictactoe --board XXX/OOO/...
  loshu show mnk:4,4,3 --toml > mine.toml")]
pub struct Show {
    #[command(flatten)]
    game: GameSpec,
    /// Print the game as a rule file, to start your own from
    #[arg(long, conflicts_with_all = ["moves", "board", "file", "json", "picture"])]
    toml: bool,
    #[command(flatten)]
    position: TypedPosition,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    picture: PictureFile,
}

impl Show {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.game.load()?;
        if self.toml {
            return console.print(game.to_toml()?.trim_end()).map(|()| Exit::Answered);
        }
        let study = self.position.study(&game, console)?;
        match self.batch.open(console)? {
            Some(_) if self.batch.format == Some(Format::Pons) => {
                Err(Error::new("--format pons prints scores, and show finds none").help("use solve"))
            }
            Some(batch) => self.batch.run(
                batch,
                &study,
                console,
                |reading, _| Ok(show(&study, &reading)),
                Answer::sentence,
            ),
            None => {
                let board = self.position.board()?;
                let moves = self.position.moves.as_deref().unwrap_or_default();
                let shown = show(&study, &study.reader().read(board.as_deref(), moves)?);
                let played = study.reader().history(board.as_deref(), moves).map(|record| record.moves);
                self.picture.answer(console, &shown.numbering(played.unwrap_or_default()))
            }
        }
    }
}
