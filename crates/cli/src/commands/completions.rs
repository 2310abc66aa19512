use clap::{Args, CommandFactory};
use clap_complete::Shell;
use loshu_rules::Error;

use crate::Cli;
use crate::console::{Console, Exit};

/// Print a script that makes your shell complete commands and options
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu completions bash > ~/.local/share/bash-completion/completions/loshu
  loshu completions fish > ~/.config/fish/completions/loshu.fish")]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "loshu", &mut script);
        console.print(String::from_utf8_lossy(&script).trim_end()).map(|()| Exit::Answered)
    }
}
