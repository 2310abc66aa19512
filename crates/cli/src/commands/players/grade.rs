use std::num::NonZeroUsize;

use clap::Args;
use loshu_answers::{Grading, grade};
use loshu_rules::{Error, Player};

use super::{PLAYERS, PlayerFlags, Start};
use crate::console::{Console, Exit};

/// How often is this player right, over all positions or a sample?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu grade tictactoe --player win,block,center,corner
  loshu grade connect4 --player lookahead:4 --sample 500 --min-ply 14")]
pub struct Grade {
    #[arg(long, value_name = "PLAYER", help = PLAYERS)]
    player: String,
    /// Grade only this many positions, chosen at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Grade only this mark's turns
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    /// Grade only positions at least this many plies on
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_ply: usize,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Grade {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let grading = Grading {
            sample: self.sample.map(NonZeroUsize::get),
            seat: self.seat,
            min_ply: self.min_ply,
            seed: console.seed(),
        };
        self.start.open(console, |study, record| {
            console.ask(|watch| {
                grade(study, record, &mut self.flags.load(console, study, &self.player)?, &grading, watch)
            })
        })
    }
}
