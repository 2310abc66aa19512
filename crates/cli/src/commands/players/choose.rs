use clap::Args;
use loshu_answers::choose;
use loshu_rules::Error;

use super::{PLAYERS, PlayerFlags, Start};
use crate::console::{Console, Exit};

/// What would this player do here?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu move gomoku --moves \"h8 h9 i9\"
  loshu move connect4 --moves 4453 --player lookahead:10 --width 4")]
pub struct Move {
    #[arg(long, value_name = "PLAYER", help = PLAYERS, default_value = "level:5")]
    player: String,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Move {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let seed = console.fresh_seed();
        self.start.open(console, |study, record| {
            console.ask(|watch| {
                choose(study, record, &mut self.flags.load(console, study, &self.player)?, seed, watch)
            })
        })
    }
}
