//! The commands about players.

mod choose;
mod contest;
mod grade;
mod odds;
mod play;
mod review;
mod strategy;
mod train;
mod verify;

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, Subcommand};
use loshu_answers::{Entrant, PlayerOptions, Study};
use loshu_rules::{Error, Record};

use crate::console::{Console, Exit};
use crate::options::{GameSpec, TypedPosition, duration};

/// What `--help` says of a player.
const PLAYERS: &str = "perfect, random, mirror, paths, a list of rules such as win,block,center, lookahead:N, level:1 to level:5, \
    strategy:FILE, menace:FILE, network:FILE, proof:FILE or exec:COMMAND";

#[derive(Subcommand)]
pub enum Command {
    Verify(verify::Verify),
    Grade(grade::Grade),
    Review(review::Review),
    Odds(odds::Odds),
    Strategy(strategy::Strategy),
    Move(choose::Move),
    Match(contest::Match),
    Train(train::Train),
    Play(play::Play),
}

impl Command {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        match self {
            Self::Verify(command) => command.run(console),
            Self::Grade(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Odds(command) => command.run(console),
            Self::Strategy(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Play(command) => command.run(console),
            Self::Move(command) => command.run(console),
            Self::Match(command) => command.run(console),
        }
    }
}

/// A game and a position in it.
#[derive(Args)]
struct Start {
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: TypedPosition,
}

impl Start {
    /// Runs `work` on the game and the position.
    fn open(
        &self,
        console: &Console,
        work: impl FnOnce(&Study, &Record) -> Result<Exit, Error>,
    ) -> Result<Exit, Error> {
        let game = self.game.load()?;
        let study = self.position.study(&game, console)?;
        work(&study, &self.position.record(&study)?)
    }
}

/// What some players take besides their name.
#[derive(Args)]
#[command(next_help_heading = "Players")]
struct PlayerFlags {
    /// Let lookahead:N try only this many of the most promising moves in each position
    #[arg(long, value_name = "N")]
    width: Option<NonZeroUsize>,
    /// How long exec:COMMAND may take over a move
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "10s")]
    move_time: Duration,
    /// Your word that exec:COMMAND looks only at the board, so that each is put to it by one route only
    #[arg(long)]
    ignores_history: bool,
}

impl PlayerFlags {
    fn load<'a>(&self, console: &Console<'a>, study: &'a Study, spec: &str) -> Result<Entrant<'a>, Error> {
        let Self { width, move_time, ignores_history } = *self;
        let options = PlayerOptions { width: width.map(NonZeroUsize::get), move_time, ignores_history };
        let hosted = console.host.and_then(|host| host.player(spec, &options));
        hosted.map_or_else(|| Entrant::load(study, spec, &options), Ok)
    }
}
