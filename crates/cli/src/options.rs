//! The options that several commands take.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use loshu_answers::Study;
use loshu_limits::{Cpu, MAX_THREADS, Resources};
use loshu_rules::{AnyGame, Error, Input, Notation, Player, Record, Setup, Symmetry};

use crate::console::Console;

/// No engine can do its work in less.
const MIN_MEMORY: u64 = 1 << 20;
/// Long enough for any run, and short enough to add to the clock.
const MAX_TIME: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// The options that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Output and limits")]
pub struct Common {
    /// Print one JSON object; for a batch, one on each line
    #[arg(long, global = true)]
    pub json: bool,
    /// How many threads may work [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// How much memory may be used, as in 64M or 2G [default: half of what there is]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
    /// Stop after this long, as in 30s or 10m, and print what is known
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub time: Option<Duration>,
    /// Where random choices start, so that they can be repeated
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Look values up in this table, which `loshu table build` made, and search only for what it lacks
    #[arg(long, global = true, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// The most that may be asked of the processor
    #[arg(long, global = true, value_name = "LEVEL", ignore_case = true,
        value_parser = one_of([("portable", Cpu::Portable), ("avx2", Cpu::Avx2), ("avx512", Cpu::Avx512)]))]
    cpu: Option<Cpu>,
}

impl Common {
    /// A study of `game` under these limits, with the table if one was given.
    pub fn study<'a>(&self, game: &'a AnyGame, setup: &Setup) -> Result<Study<'a>, Error> {
        self.table
            .iter()
            .try_fold(Study::new(game, setup, self.resources())?, |study, file| study.with_table(file))
    }

    pub fn resources(&self) -> Resources {
        let cpu = self.cpu.unwrap_or_default();
        Resources { threads: self.threads, memory: self.memory, cpu, ..Resources::default() }
    }
}

/// The game that a command is about.
#[derive(Args)]
pub struct GameSpec {
    /// A spec such as tictactoe or mnk:4,4,3+misere, or a rule file. `loshu games` lists them
    #[arg(value_name = "GAME", value_hint = ValueHint::FilePath)]
    pub spec: String,
}

impl GameSpec {
    pub fn load(&self) -> Result<AnyGame, Error> {
        AnyGame::load(&self.spec)
    }
}

/// A position, and how to read it.
#[derive(Args)]
#[command(next_help_heading = "Position")]
pub struct TypedPosition {
    /// The moves so far, as in "b2 a1" or 4453. With --board, they are played from it
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// A board, top row first, as in XO./.X./..O or as you would paste it; - reads standard input
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    board: Option<String>,
    /// Who started [default: X, unless the board has more O]
    #[arg(long, value_name = "X|O")]
    first: Option<Player>,
    /// Whose turn it is: on the board, or without one after the moves
    #[arg(long, value_name = "X|O")]
    to_move: Option<Player>,
    /// How cells or columns are numbered, in moves and in answers
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Notation::ALL.map(|notation| (notation.name(), notation))))]
    notation: Option<Notation>,
}

impl TypedPosition {
    /// A study of `game` that reads positions in this way.
    pub fn study<'a>(&self, game: &'a AnyGame, console: &Console) -> Result<Study<'a>, Error> {
        console.common.study(game, &self.setup())
    }

    /// How positions are to be read.
    pub fn setup(&self) -> Setup {
        Setup { notation: self.notation, first: self.first, to_move: self.to_move }
    }

    /// The text of the board, from standard input if it is there.
    pub fn board(&self) -> Result<Option<String>, Error> {
        let text = |board: &String| {
            if board == "-" { Input::open(Path::new("-"))?.whole(1) } else { Ok(board.clone()) }
        };
        self.board.as_ref().map(text).transpose()
    }

    /// The position, or the start if none was given, with the moves that were given.
    pub fn record(&self, study: &Study) -> Result<Record, Error> {
        study.reader().history(self.board()?.as_deref(), self.moves.as_deref().unwrap_or_default())
    }
}

/// Parses one of some words, which help and completions list.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(word, _)| word)).map(move |typed| {
        choices
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&typed))
            .expect("clap lets no other word through")
            .1
    })
}

/// Parses the value of `--symmetry`.
pub fn symmetry_name() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::NAMED)
}

fn thread_count(text: &str) -> Result<usize, String> {
    let count = text.parse().map(NonZeroUsize::get).ok().filter(|&count| count <= MAX_THREADS);
    count.ok_or(format!("give a number from 1 to {MAX_THREADS}"))
}

fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes =
        parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes >= MIN_MEMORY);
    bytes.ok_or("give a size of 1M or more, with its unit, as in 64M or 2G")
}

/// A time with its unit, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    // To the parser a capital M is months, which nobody means here.
    let time = seconds().or_else(|| humantime::parse_duration(&text.to_lowercase()).ok());
    time.map(|time| time.min(MAX_TIME)).ok_or("give a time such as 500ms, 30s, 10m or 2h")
}
