//! A player together with its name.

use loshu_limits::Watch;
use loshu_play::{Outside, Player as Chooser, Seat, built_in_player, program_player};
use loshu_rules::{Error, Game, Player, Record, printable};

use crate::{PlayerOptions, Prompt, Study};

/// A player of one game, and what answers call it.
pub struct Entrant<'p> {
    name: String,
    pub(super) player: Box<dyn Chooser + 'p>,
}

impl<'p> Entrant<'p> {
    /// Any player at all.
    pub fn new(name: &str, player: Box<dyn Chooser + 'p>) -> Self {
        Self { name: printable(name.trim()), player }
    }

    /// The player that `spec` names. It may read a file or start a program, so a server must not call it.
    pub fn load(study: &'p Study, spec: &str, options: &PlayerOptions) -> Result<Self, Error> {
        let player = match spec.trim_start().split_once(':') {
            Some(("exec", command)) => program_player(command, options)?,
            _ => return Self::built_in(study, spec, options),
        };
        Ok(Self::new(spec, player))
    }

    /// The player that `spec` names, of those that open no file and start no program.
    pub fn built_in(study: &Study, spec: &str, options: &PlayerOptions) -> Result<Self, Error> {
        Ok(Self::new(spec, built_in_player(study.game(), spec, options)?))
    }

    /// A player that puts each position to `ask`, which names a move, or several that it might equally play.
    pub fn outside(
        name: &str,
        ask: impl FnMut(&Prompt, &Watch) -> Result<String, Error> + 'p,
        options: &PlayerOptions,
    ) -> Self {
        Self::new(name, Box::new(Outside::new(ask, options.ignores_history)))
    }

    /// What answers call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its seat: that of the user's `mark`, or else the one that it was made for, or else the mover's.
    pub(super) fn seat(&self, study: &Study, record: &Record, mark: Option<Player>) -> Result<Seat, Error> {
        let seating = record.end.seating;
        match (mark.map(|mark| seating.mark(mark)), self.player.seat()) {
            (Some(asked), Some(own)) if asked != own => Err(Error::new(format!(
                "{} was made to play {}, not {}",
                self.name,
                seating.mark(own),
                seating.mark(asked)
            ))),
            (asked, own) => Ok(asked.or(own).unwrap_or(study.game().to_move(&record.end.position))),
        }
    }
}
