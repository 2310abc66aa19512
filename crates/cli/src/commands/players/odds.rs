use std::num::NonZeroU64;

use clap::Args;
use loshu_answers::{OddsOptions, odds};
use loshu_rules::{Error, Player};

use super::{PLAYERS, PlayerFlags, Start};
use crate::console::{Console, Exit};

/// What are the chances?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu odds tictactoe
  loshu odds tictactoe --against random --as O
  loshu odds connect4 --moves 44 --sample 10000")]
pub struct Odds {
    #[arg(long, value_name = "PLAYER", help = format!("Find the best answer to this opponent that never worsens the result: {PLAYERS}"))]
    against: Option<String>,
    /// The mark that answers the opponent [default: the one to move]
    #[arg(long = "as", value_name = "X|O", requires = "against")]
    seat: Option<Player>,
    /// Estimate from this many random games after each move
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Odds {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        self.start.open(console, |study, record| {
            console.ask(|watch| {
                let mut opponent =
                    self.against.as_ref().map(|spec| self.flags.load(console, study, spec)).transpose()?;
                let options = OddsOptions {
                    against: opponent.as_mut(),
                    seat: self.seat,
                    sample: self.sample.map(NonZeroU64::get),
                    seed: console.seed(),
                };
                odds(study, record, options, watch)
            })
        })
    }
}
