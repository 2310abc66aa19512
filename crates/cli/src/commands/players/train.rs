use clap::{Args, ValueEnum};
use loshu_answers::{Beads, MenaceOptions, NetworkOptions, train_menace, train_network};
use loshu_rules::{Error, Player, Setup};

use super::{PLAYERS, PlayerFlags};
use crate::console::{Console, Exit};
use crate::options::GameSpec;
use crate::picture::OutputFiles;

/// Can it be learned?
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu train tictactoe menace -o menace.json -o curve.svg
  loshu train tictactoe menace --as O --against perfect --games 220
  loshu train connect4 network -o network.json
  loshu match connect4 network:network.json lookahead:2 --opening 2")]
pub struct Train {
    #[command(flatten)]
    game: GameSpec,
    /// Michie's matchboxes, which learn from wins and losses, or a neural valuation fitted to exact values
    #[arg(value_name = "LEARNER", ignore_case = true)]
    learner: Learner,
    #[command(flatten)]
    menace: MenaceFlags,
    #[command(flatten)]
    network: NetworkFlags,
    #[command(flatten)]
    flags: PlayerFlags,
    #[command(flatten)]
    files: OutputFiles,
}

#[derive(Clone, Copy, ValueEnum)]
enum Learner {
    Menace,
    Network,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "MENACE")]
struct MenaceFlags {
    /// Its mark [default: the one that starts]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    #[arg(long, value_name = "N", help = format!("How many games it plays [default: {}]", MenaceOptions::default().games))]
    games: Option<u64>,
    #[arg(long, value_name = "PLAYER", help = format!("Whom it plays [default: random]: {PLAYERS}"))]
    against: Option<String>,
    /// How many beads of each colour the boxes of its first turn start with, then its second, and so on [default: 4,3,2,1]
    #[arg(long, value_name = "N,N,…", value_delimiter = ',')]
    beads: Option<Vec<u32>>,
    /// How many beads a win, a draw and a loss add [default: 3,1,-1]
    #[arg(long, value_name = "W,D,L", value_delimiter = ',', allow_hyphen_values = true)]
    rewards: Option<Vec<i32>>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Network")]
struct NetworkFlags {
    #[arg(long, value_name = "N", help = format!("How many positions to solve; a fifth are held out [default: {}]", NetworkOptions::default().positions))]
    positions: Option<usize>,
    #[arg(long, value_name = "N", help = format!("How many times to go through them [default: {}]", NetworkOptions::default().epochs))]
    epochs: Option<usize>,
}

impl MenaceFlags {
    fn options(&self, seed: u64) -> Result<MenaceOptions, Error> {
        let usual = MenaceOptions::default();
        let rewards = self.rewards.as_deref().unwrap_or(&usual.beads.rewards).try_into();
        let rewards =
            rewards.map_err(|_| Error::new("--rewards takes three numbers: for a win, a draw and a loss"))?;
        let beads = Beads { start: self.beads.clone().unwrap_or(usual.beads.start), rewards };
        Ok(MenaceOptions {
            seat: self.seat,
            games: self.games.unwrap_or(usual.games),
            points: usual.points,
            beads,
            seed,
        })
    }
}

impl Train {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        let game = self.game.load()?;
        let study = console.common.study(&game, &Setup::default())?;
        let seed = console.seed();
        match self.learner {
            Learner::Menace if self.network != NetworkFlags::default() => {
                Err(Error::new("--positions and --epochs are for a network").help("MENACE takes --games"))
            }
            Learner::Network if self.menace != MenaceFlags::default() => {
                Err(Error::new("--as, --games, --against, --beads and --rewards are for MENACE")
                    .help("a network takes --positions and --epochs"))
            }
            Learner::Menace => {
                let mut opponent = self
                    .menace
                    .against
                    .as_ref()
                    .map(|spec| self.flags.load(console, &study, spec))
                    .transpose()?;
                let trained = console.watch(|watch| {
                    train_menace(&study, opponent.as_mut(), &self.menace.options(seed)?, watch)
                })?;
                self.files.answer(console, &trained, |trained, path| trained.save(path))
            }
            Learner::Network => {
                let (NetworkFlags { positions, epochs }, usual) = (&self.network, NetworkOptions::default());
                let options = NetworkOptions {
                    positions: positions.unwrap_or(usual.positions),
                    epochs: epochs.unwrap_or(usual.epochs),
                    seed,
                };
                let trained = console.watch(|watch| train_network(&study, &options, watch))?;
                self.files.answer(console, &trained, |trained, path| trained.save(path))
            }
        }
    }
}
