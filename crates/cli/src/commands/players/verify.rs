use clap::Args;
use loshu_answers::verify;
use loshu_rules::{Error, Player};

use super::{PLAYERS, PlayerFlags, Start};
use crate::console::{Console, Exit};
use crate::picture::PictureFile;

/// Can this strategy ever lose?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu verify fifteen --player mirror --as X
  loshu verify tictactoe --player win,block,center,corner --as O
  loshu verify tictactoe --player \"exec:python3 bot.py\" --as O
  loshu verify connect4 --player lookahead:4 --as X --time 10s

Exit status: 0 it never loses; 1 it can; 3 no loss was found, but not every line was covered.")]
pub struct Verify {
    #[arg(long, value_name = "PLAYER", help = PLAYERS)]
    player: String,
    /// The mark that it plays [default: the one that it was made for, or the one to move]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    picture: PictureFile,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Verify {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        self.start.open(console, |study, record| {
            let seed = console.seed();
            let verified = console.watch(|watch| {
                verify(
                    study,
                    record,
                    &mut self.flags.load(console, study, &self.player)?,
                    self.seat,
                    seed,
                    watch,
                )
            });
            self.picture.answer(console, &verified?)
        })
    }
}
