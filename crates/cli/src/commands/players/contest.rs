use clap::Args;
use loshu_answers::{MatchOptions, play_match};
use loshu_rules::{Error, Player};

use super::{PLAYERS, PlayerFlags, Start};
use crate::console::{Console, Exit};

/// Which player is stronger?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu match tictactoe win,block random --games 1000
  loshu match connect4 level:3 lookahead:4 --opening 2")]
pub struct Match {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = MatchOptions::default().games)]
    games: u64,
    /// Open each pair of games with this many random plies
    #[arg(long, value_name = "PLIES", default_value_t = 0)]
    opening: usize,
    /// The first player's mark in every game [default: they take turns]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    #[command(flatten)]
    start: Start,
    #[arg(value_name = "PLAYER", help = PLAYERS, help_heading = None)]
    player: String,
    /// Another player
    #[arg(value_name = "OPPONENT", help_heading = None)]
    opponent: String,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Match {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let options =
            MatchOptions { games: self.games, opening: self.opening, seat: self.seat, seed: console.seed() };
        self.start.open(console, |study, record| {
            console.ask(|watch| {
                let (mut first, mut second) = (
                    self.flags.load(console, study, &self.player)?,
                    self.flags.load(console, study, &self.opponent)?,
                );
                play_match(study, record, &mut first, &mut second, &options, watch)
            })
        })
    }
}
