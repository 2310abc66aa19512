use clap::Args;
use loshu_answers::{Counting, count};
use loshu_rules::{Error, Setup, Symmetry};

use crate::console::{Console, Exit};
use crate::options::{GameSpec, symmetry_name};

/// How many positions can arise?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu count tictactoe
  loshu count mnk:4,4,4 --games
  loshu count mnk:5,5,4 --symmetry board
  loshu count connect4 --depth 12")]
pub struct Count {
    #[command(flatten)]
    game: GameSpec,
    /// Count positions as one if these symmetries map them to each other
    #[arg(long, default_value = "none", ignore_case = true, value_parser = symmetry_name())]
    symmetry: Symmetry,
    /// Also count the game tree: its nodes, and the finished games
    #[arg(long)]
    games: bool,
    /// Stop after this many plies
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

impl Count {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.game.load()?;
        let study = console.common.study(&game, &Setup::default())?;
        let counting = Counting { symmetry: self.symmetry, games: self.games, depth: self.depth };
        console.ask(|watch| count(&study, counting, watch))
    }
}
