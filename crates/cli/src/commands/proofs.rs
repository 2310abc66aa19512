use std::path::PathBuf;

use clap::{Args, ValueHint};
use loshu_answers::{check, prove};
use loshu_rules::{AnyGame, Error};

use crate::console::{Console, Exit};
use crate::options::{GameSpec, TypedPosition};
use crate::picture::OutputFiles;

/// Write a proof of the result
#[derive(Args)]
#[command(after_help = "\
Without -o, the proof is only described. A name that ends in .zst compresses it.
A long search keeps its work in FILE.partial. If it is stopped or killed, the same command goes on from there.

Examples:
  loshu prove mnk:5,5,4 -o draw.proof -o pairing.svg
  loshu prove qubic -o qubic.proof.zst
  loshu prove connect4:5x4 --moves 33 -o centre.proof --json")]
pub struct Prove {
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: TypedPosition,
    #[command(flatten)]
    files: OutputFiles,
}

impl Prove {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.game.load()?;
        let study = self.position.study(&game, console)?;
        let situation = self.position.record(&study)?.end;
        let file = self.files.only_saved()?;
        let proved = console.watch(|watch| prove(&study, &situation, file, watch))?;
        // The search has written the proof itself.
        self.files.answer(console, &proved, |_, _| Ok(()))
    }
}

/// Does this proof hold?
#[derive(Args)]
#[command(after_help = "\
The exit status is 1 if it does not.

Examples:
  loshu check draw.proof
  loshu check qubic.proof.zst --game qubic --json")]
pub struct Check {
    /// What `loshu prove` wrote; - reads standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Reject a proof that is not about the rules of this game
    #[arg(long, value_name = "GAME", value_hint = ValueHint::FilePath)]
    game: Option<String>,
}

impl Check {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.game.as_deref().map(AnyGame::load).transpose()?;
        console.ask(|watch| check(&self.file, game.as_ref(), &console.resources, watch))
    }
}
