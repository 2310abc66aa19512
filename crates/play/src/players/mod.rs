//! The players that need no file, and how they are named.

mod exact;
mod landmarks;
mod lookahead;
mod outside;
mod program;
mod rule;
mod rule_list;

use std::time::Duration;

pub use exact::Random;
pub(crate) use exact::Sound;
use exact::{Paths, Perfect};
use lookahead::Lookahead;
pub use lookahead::{LEVELS, Level};
use loshu_rules::{AnyGame, Error};
pub use outside::{Outside, Prompt};
use program::Program;
pub use rule::Rule;
pub use rule_list::{RuleList, winning_moves};

use crate::{MAX_DEPTH, Player};

/// What some players take besides their name.
#[derive(Clone, Copy, Debug)]
pub struct PlayerOptions {
    /// How many moves `lookahead` tries in each position. The default is all.
    pub width: Option<usize>,
    /// How long another program may take over a move.
    pub move_time: Duration,
    /// The user's word that an outside player looks only at the board.
    pub ignores_history: bool,
}

impl Default for PlayerOptions {
    fn default() -> Self {
        Self { width: None, move_time: Duration::from_secs(10), ignores_history: false }
    }
}

const KINDS: &str = "a player is perfect, random, mirror, paths, a list of rules such as win,block,center, lookahead:N, level:N, \
    strategy:FILE, menace:FILE, network:FILE, proof:FILE or exec:COMMAND";

/// The player that `spec` names, of those that open no file and start no program.
pub fn built_in_player(
    game: &AnyGame,
    spec: &str,
    options: &PlayerOptions,
) -> Result<Box<dyn Player>, Error> {
    let spec = spec.trim();
    let (kind, argument) = spec.split_once(':').unwrap_or((spec, ""));
    let number = |most: usize| {
        let number = argument.trim().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| {
            Error::new(format!("{kind} takes a number from 1 to {most}, as in {kind}:3")).within(spec, spec)
        })
    };
    Ok(match (kind.to_lowercase().as_str(), argument) {
        ("perfect", "") => Box::new(Perfect),
        ("random", "") => Box::new(Random),
        ("paths", "") => Box::new(Paths::new(game)?),
        ("lookahead", _) if options.width == Some(0) => {
            return Err(Error::new("the width must be at least 1"));
        }
        ("lookahead", _) => Box::new(Lookahead::new(game, number(MAX_DEPTH)?, options.width)),
        ("level", _) => Box::new(Level::new(game, number(LEVELS)?).expect("the level is in range")),
        _ => {
            let rule = |name: &str| {
                Rule::named(name).ok_or_else(|| {
                    let others = ["perfect", "random", "paths", "lookahead:4", "level:3"];
                    let known = Rule::ALL
                        .map(Rule::name)
                        .into_iter()
                        .chain(others.into_iter().filter(|_| name == spec));
                    let rules = format!("the rules are {}", Rule::ALL.map(Rule::name).join(", "));
                    let (noun, help) =
                        if name == spec { ("player", KINDS) } else { ("rule", rules.as_str()) };
                    Error::new(format!("there is no such {noun}"))
                        .within(spec, name)
                        .suggest(name, known, help)
                })
            };
            let names = spec.split(',').map(str::trim).filter(|name| !name.is_empty() || spec.is_empty());
            Box::new(RuleList::new(game, names.map(rule).collect::<Result<_, _>>()?)?)
        }
    })
}

/// Starts another program, which plays until the player is dropped. `command` is split into words and never
/// given to a shell.
pub fn program_player(command: &str, options: &PlayerOptions) -> Result<Box<dyn Player>, Error> {
    let mut program = Program::start(command, options.move_time)?;
    Ok(Box::new(Outside::new(move |prompt, watch| program.ask(prompt, watch), options.ignores_history)))
}
