use clap::Args;
use loshu_answers::{StrategyOptions, strategy};
use loshu_rules::{Error, Player, Symmetry};

use super::Start;
use crate::console::{Console, Exit};
use crate::options::symmetry_name;
use crate::picture::OutputFiles;

/// What should a person do?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu strategy tictactoe --as O -o sheet.svg
  loshu strategy fifteen --as X -o fifteen.txt
  loshu verify fifteen --player strategy:fifteen.txt")]
pub struct Strategy {
    /// The mark that it is for [default: the one to move]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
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
    #[command(flatten)]
    files: OutputFiles,
}

impl Strategy {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let options = StrategyOptions {
            symmetry: self.symmetry,
            punish: self.punish,
            effort: self.effort,
            seed: console.seed(),
        };
        self.start.open(console, |study, record| {
            let advice = console.watch(|watch| strategy(study, record, self.seat, &options, watch))?;
            self.files.answer(console, &advice, |advice, path| advice.save(path))
        })
    }
}
