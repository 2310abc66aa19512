//! The command line of loshu: arguments in, exit status out.
//!
//! Another program can also [`Call`] a command, and get its answers as data.

mod batch;
mod commands;
mod console;
mod host;
mod interrupt;
mod options;
mod overrun;
mod picture;
mod progress;

use std::ffi::OsString;

use clap::Parser;

use crate::commands::Command;
use crate::console::{Console, Exit, report, written};
pub use crate::host::{Call, Host, Reply, Settings};
use crate::options::Common;

/// Exact answers about tic-tac-toe and every game like it.
#[derive(Parser)]
#[command(
    name = "loshu",
    bin_name = "loshu",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  loshu games                                 What is built in?
  loshu analyze tictactoe --moves \"b2 b1\"     What is each move worth?
  loshu solve connect4 --moves 4453 --exact   Who wins, and how soon?

Exit status: 0 answered; 1 the answer is no; 2 bad input; 3 stopped or declined for time, memory or size."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

/// Runs the command that `arguments` give, the program's name first, and returns its exit status.
///
/// It takes over Ctrl-C for the rest of the process.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let exit = match Cli::try_parse_from(arguments) {
        Ok(Cli { command, common }) => {
            // The console is dropped before the report, so that only one thing is reported.
            let exit = command.run(&Console::new(&common, None));
            exit.unwrap_or_else(|error| report(&error))
        }
        Err(error) if error.use_stderr() => {
            // If even this cannot be printed, there is nobody left to tell.
            error.print().ok();
            Exit::BadInput
        }
        Err(help) => written(help.print()).map_or_else(|error| report(&error), |()| Exit::Answered),
    };
    exit.code()
}
