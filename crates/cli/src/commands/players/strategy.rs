use std::path::PathBuf;

use clap::Args;
use loshu_answers::{StrategyOptions, strategy};
use loshu_rules::{Error, Player, Symmetry};

use super::{Start, ask};
use crate::console::{Console, Exit};
use crate::options::symmetry_name;

/// What should a person do?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu strategy tictactoe --as O
  loshu strategy fifteen --as X -o fifteen.txt
  loshu verify fifteen --player strategy:fifteen.txt")]
pub struct Strategy {
    /// The mark that it is for [default: the one to move]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    /// Write it as text to print, which is also the player strategy:FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also make the most of every mistake by the opponent, at the cost of a longer table
    #[arg(long)]
    punish: bool,
    /// Which positions share an entry
    #[arg(long, value_name = "KIND", ignore_case = true, default_value = "board", value_parser = symmetry_name())]
    symmetry: Symmetry,
    /// How hard to try for a short table and a list of rules; each unit is a second or so
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    effort: u32,
    #[command(flatten)]
    start: Start,
}

impl Strategy {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let options = |seed| StrategyOptions {
            symmetry: self.symmetry,
            punish: self.punish,
            effort: self.effort,
            seed,
        };
        self.start.open(console, |study, record| {
            ask(console, |seed, watch| {
                let advice = strategy(study, record, self.seat, &options(seed), watch)?;
                self.output.iter().try_for_each(|path| advice.save(path)).map(|()| advice)
            })
        })
    }
}
