//! Commands run for another program, such as the Python package, which takes the terminal's place.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Parser};
use loshu_answers::{Answer, BatchSink, Entrant, PlayerOptions, Status, Study};
use loshu_draw::Scene;
use loshu_rules::{AnyGame, Error, Input, Setup};
use serde::Serialize;
use serde_content::{Serializer, Value};

use crate::Cli;
use crate::console::Console;
use crate::options::{Common, GameSpec, TypedPosition};

/// The program that a command runs for. No signal is caught for it, and nothing is printed.
pub trait Host: Sync {
    /// Takes an answer.
    fn take(&self, reply: Reply);

    /// Takes text that is not an answer.
    fn print(&self, text: &str);

    /// What stands for standard input, to a batch or a game.
    fn input(&self) -> Input;

    /// The player that `spec` names, if it is one of the host's own.
    fn player(&self, spec: &str, options: &PlayerOptions) -> Option<Entrant<'_>>;

    /// Set when the work should stop.
    fn cancel(&self) -> &AtomicBool;
}

/// An answer that outlives its question.
pub struct Reply {
    /// What `--json` prints, with the names of its types.
    pub fields: Value<'static>,
    /// The answer in a sentence or two.
    pub sentence: String,
    /// What is printed for people, and what `-o` draws. A line of a batch has neither.
    pub scenes: Option<[Scene; 2]>,
    /// How the question came out.
    pub status: Result<Status, Error>,
}

fn fields(answer: &impl Serialize) -> Value<'static> {
    Serializer::new().human_readable().serialize(answer).expect("answers have only plain data")
}

impl Reply {
    /// All that `answer` can give.
    pub fn of(answer: &impl Answer) -> Self {
        Self { scenes: Some([answer.page(), answer.poster()]), ..Self::line(answer, Ok(answer)) }
    }

    /// The `line` of a batch that has `answer`.
    pub(crate) fn line(line: &impl Serialize, answer: Result<&impl Answer, &Error>) -> Self {
        Self {
            fields: fields(line),
            sentence: answer.map_or_else(|error| error.message().to_owned(), Answer::sentence),
            scenes: None,
            status: answer.map(Answer::status).map_err(Error::clone),
        }
    }
}

/// Hands a batch's answers to the host.
pub(crate) struct Replies<'a>(pub &'a dyn Host);

impl BatchSink<Reply> for Replies<'_> {
    fn take(&mut self, reply: Reply, _: bool) -> ControlFlow<()> {
        self.0.take(reply);
        ControlFlow::Continue(())
    }
}

/// A command, written as a call of a function.
pub struct Call {
    /// The command's name, which may be two words.
    pub command: String,
    /// Its positional arguments.
    pub arguments: Vec<OsString>,
    /// Each option's name, with `_` for `-` and `seat` for `as`, and its values. A flag's value is `true` or
    /// `false`.
    pub options: Vec<(String, Vec<OsString>)>,
}

impl Call {
    /// Runs the command for `host`.
    pub fn run(&self, host: &dyn Host) -> Result<(), Error> {
        let Cli { command, common } = self.parse()?;
        command.run(&Console::new(&common, Some(host))).map(drop)
    }

    /// Reads the game, the way that positions are written and the limits, from a call with no command.
    pub fn settings(&self) -> Result<Settings, Error> {
        self.parse()
    }

    fn parse<P: Parser>(&self) -> Result<P, Error> {
        let root = P::command();
        let mut line: Vec<OsString> = vec!["loshu".into()];
        let mut command = &root;
        for word in self.command.split_whitespace() {
            command =
                command.find_subcommand(word).ok_or(Error::new(format!("there is no command `{word}`")))?;
            line.push(word.into());
        }
        for (name, values) in &self.options {
            line.extend(written(option(&root, command, name)?, command, values)?);
        }
        // Whatever follows this is taken as it is, even if it starts with a hyphen.
        line.push("--".into());
        line.extend(self.arguments.iter().cloned());
        let matches = root.try_get_matches_from(line);
        matches.and_then(|matches| P::from_arg_matches(&matches)).map_err(|error| refusal(&error))
    }
}

fn keywords(option: &Arg) -> impl Iterator<Item = String> {
    let longs = option.get_long().into_iter().chain(option.get_all_aliases().unwrap_or_default());
    longs.map(|long| if long == "as" { "seat".to_owned() } else { long.replace('-', "_") })
}

fn option<'a>(root: &'a Command, command: &'a Command, name: &str) -> Result<&'a Arg, Error> {
    let options =
        || command.get_arguments().chain(root.get_arguments()).filter(|&arg| arg.get_id() != "json");
    options().find(|option| keywords(option).any(|keyword| keyword == name)).ok_or_else(|| {
        let mut known: Vec<String> = options().filter_map(|option| keywords(option).next()).collect();
        known.sort();
        known.dedup();
        let all = format!("the options are {}", known.join(", "));
        Error::new(format!("there is no option `{name}`")).suggest(
            name,
            known.iter().map(String::as_str),
            all,
        )
    })
}

/// The words that give `option` these values.
fn written(option: &Arg, command: &Command, values: &[OsString]) -> Result<Vec<OsString>, Error> {
    let long = option.get_long().unwrap_or_default();
    let with_value = |value| OsString::from_iter([format!("--{long}=").as_ref(), OsString::as_os_str(value)]);
    match (option.get_action(), values) {
        (ArgAction::SetTrue, [value]) if value == "true" => Ok(vec![format!("--{long}").into()]),
        (ArgAction::SetTrue, [value]) if value == "false" => {
            let opposite = format!("no-{long}");
            let exists = command.get_arguments().any(|other| other.get_long() == Some(&opposite));
            Ok(Vec::from_iter(exists.then(|| format!("--{opposite}").into())))
        }
        (ArgAction::SetTrue, _) => Err(Error::new(format!("--{long} is either true or false"))),
        _ => Ok(values.iter().map(with_value).collect()),
    }
}

/// What clap says is wrong, without its advice for a shell.
fn refusal(error: &clap::Error) -> Error {
    let text = error.render().to_string();
    let complaint = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let refusal = Error::new(complaint.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    match error.get(ContextKind::SuggestedValue).filter(|_| error.kind() == ErrorKind::InvalidValue) {
        Some(value) => refusal.help(format!("did you mean `{value}`?")),
        None => refusal,
    }
}

/// What a host needs to keep a study of its own, for many questions.
#[derive(Parser)]
pub struct Settings {
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: TypedPosition,
    #[command(flatten)]
    common: Common,
}

impl Settings {
    /// Builds the game.
    pub fn game(&self) -> Result<AnyGame, Error> {
        self.game.load()
    }

    /// How positions are to be read.
    pub fn setup(&self) -> Setup {
        self.position.setup()
    }

    /// A study of `game` under the limits.
    pub fn study<'a>(&self, game: &'a AnyGame) -> Result<Study<'a>, Error> {
        self.common.study(game, &self.setup())
    }

    /// How long a question may take.
    pub fn time(&self) -> Option<Duration> {
        self.common.time
    }
}
