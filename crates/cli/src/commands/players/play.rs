use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use loshu_answers::{Answer, Entrant, Sitting, Study, hint, review};
use loshu_limits::Watch;
use loshu_rules::{Error, Player};

use super::{PLAYERS, PlayerFlags, Start};
use crate::console::{Console, Exit};

/// How long the review at the end may take, unless --time says otherwise.
const REVIEW_TIME: Duration = Duration::from_secs(3);

const COMMANDS: &str = "Type a move, or: hint, undo, moves, level N, review, new, quit.";

/// Play in the terminal
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu play tictactoe
  loshu play connect4 --level 5 --as O
  loshu play fifteen --against mirror --as O

Type a move, or: hint, undo, moves, level N, review, new, quit. The game is reviewed when it ends.
--time limits each hint, reply and review, not the game.")]
pub struct Play {
    /// Your mark [default: the one to move]
    #[arg(long = "as", value_name = "X|O")]
    seat: Option<Player>,
    /// How strong the opponent is, from 1 to 5
    #[arg(long, value_name = "N", default_value = "3", conflicts_with = "against")]
    level: String,
    #[arg(long, alias = "player", value_name = "PLAYER", help = format!("Another opponent: {PLAYERS}"))]
    against: Option<String>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Play {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        console.overrun.disarm();
        self.start.open(console, |study, record| {
            let opponent = self.flags.load(
                console,
                study,
                &self.against.clone().unwrap_or(format!("level:{}", self.level)),
            )?;
            let sitting = Sitting::new(study, record, self.seat, &opponent, console.fresh_seed())?;
            Table { console, study, flags: &self.flags, sitting, opponent }.play()
        })
    }
}

/// A person, an opponent, and the game between them.
struct Table<'a> {
    console: &'a Console<'a>,
    study: &'a Study<'a>,
    flags: &'a PlayerFlags,
    sitting: Sitting<'a>,
    opponent: Entrant<'a>,
}

impl Table<'_> {
    fn play(&mut self) -> Result<Exit, Error> {
        let mut input = self.console.open(Path::new("-"))?;
        self.say(&format!(
            "{} You are {}, against {}.\n{COMMANDS}\n",
            self.study.game().description(),
            self.sitting.mark(),
            self.opponent.name()
        ))?;
        self.go_on()?;
        loop {
            if stdin().is_terminal() && !self.console.common.json && self.console.host.is_none() {
                // A prompt that cannot be shown is no reason to stop the game.
                write!(stdout(), "> ").and_then(|()| stdout().flush()).ok();
            }
            let line = input.line()?.unwrap_or("quit".to_owned());
            // A cell may be named like a command, so a move comes first.
            let refusal = match self.sitting.play(&line) {
                Ok(()) => {
                    self.go_on()?;
                    continue;
                }
                Err(refusal) => refusal,
            };
            let done = match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                [] => Ok(()),
                ["quit" | "q" | "exit" | "resign"] if self.sitting.is_over() => return Ok(Exit::Answered),
                ["quit" | "q" | "exit" | "resign"] => return self.review().map(|()| Exit::Answered),
                ["help" | "?"] => self.say(COMMANDS),
                ["moves"] => self.say(&self.sitting.legal_moves().join(" ")),
                ["hint" | "h"] => {
                    timed(self.console, None, |watch| hint(self.study, self.sitting.record(), watch))
                        .and_then(|hint| self.show(&hint))
                }
                ["undo" | "u"] => self.sitting.undo().and_then(|()| self.show(&self.sitting)),
                ["review"] => self.review(),
                ["new"] => {
                    self.sitting.restart();
                    self.go_on()?;
                    continue;
                }
                ["level", level] => self
                    .flags
                    .load(self.console, self.study, &format!("level:{level}"))
                    .and_then(|opponent| {
                        self.opponent = opponent;
                        self.say(&format!("Your opponent is now {}.", self.opponent.name()))
                    }),
                _ => Err(refusal),
            };
            done.unwrap_or_else(|error| self.console.complain(&error));
        }
    }

    /// Lets the opponent move if it is its turn, shows the board, and reviews a game that has ended.
    fn go_on(&mut self) -> Result<(), Error> {
        timed(self.console, None, |watch| self.sitting.reply(&mut self.opponent, watch))?;
        self.show(&self.sitting)?;
        if self.sitting.is_over() {
            self.review()?;
            self.say("Type undo, new or quit.")?;
        }
        Ok(())
    }

    fn review(&self) -> Result<(), Error> {
        if self.sitting.record().moves.is_empty() {
            return Ok(());
        }
        self.show(&timed(self.console, Some(REVIEW_TIME), |watch| {
            review(self.study, self.sitting.record(), watch)
        })?)
    }

    fn show(&self, answer: &impl Answer) -> Result<(), Error> {
        self.console.answer(answer).and_then(|_| self.say(""))
    }

    /// Prints words that are only for people.
    fn say(&self, text: &str) -> Result<(), Error> {
        if self.console.common.json { Ok(()) } else { self.console.print(text) }
    }
}

/// Runs `work` for as long as --time allows, or else for the `usual` time.
fn timed<T>(console: &Console, usual: Option<Duration>, work: impl FnOnce(&Watch) -> T) -> T {
    let deadline = console.common.time.or(usual).map(|time| Instant::now() + time);
    console.watch(|watch| work(&Watch { deadline, ..*watch }))
}
