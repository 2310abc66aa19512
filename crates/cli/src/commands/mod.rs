//! The commands. Each has a file with its options, its help and a few lines that ask its question.

mod analyze;
mod arrangements;
mod completions;
mod count;
mod players;
mod proofs;
mod same;
mod serve;
mod show;
mod solve;
mod symmetry;
mod table;
mod tree;

use clap::Subcommand;
use loshu_rules::Error;

use crate::console::{Console, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// What is built in?
    Games,
    Show(show::Show),
    Solve(solve::Solve),
    Analyze(analyze::Analyze),
    Prove(proofs::Prove),
    Check(proofs::Check),
    #[command(flatten)]
    Players(players::Command),
    Count(count::Count),
    Table(table::Table),
    Tree(tree::Tree),
    Symmetry(symmetry::Symmetry),
    Arrangements(arrangements::Arrangements),
    Same(same::Same),
    Serve(serve::Serve),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        match self {
            Self::Games => console.answer(&loshu_answers::games()),
            Self::Show(command) => command.run(console),
            Self::Solve(command) => command.run(console),
            Self::Analyze(command) => command.run(console),
            Self::Prove(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Players(command) => command.run(console),
            Self::Count(command) => command.run(console),
            Self::Tree(command) => command.run(console),
            Self::Symmetry(command) => command.run(console),
            Self::Arrangements(command) => command.run(console),
            Self::Same(command) => command.run(console),
            Self::Table(command) => command.run(console),
            Self::Serve(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
    }
}
