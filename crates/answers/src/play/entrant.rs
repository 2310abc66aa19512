//! A player together with its name.

use std::path::Path;

use loshu_learn::Menace;
use loshu_limits::Watch;
use loshu_play::{Outside, Player as Chooser, Seat, Strategy, built_in_player, program_player, read_saved};
use loshu_rules::{Error, Game, Player, Record, printable};

use crate::proofs::ProofPlayer;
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
        let game = study.game();
        let player: Box<dyn Chooser> = match spec.trim_start().split_once(':') {
            Some(("exec", command)) => program_player(command, options)?,
            Some((kind @ ("strategy" | "menace" | "network"), "")) => {
                return Err(Error::new(format!("{kind} needs a file, as in {kind}:FILE")));
            }
            Some(("strategy", file)) => {
                Box::new(read_saved(Path::new(file), |text| Strategy::from_text(game, text))?)
            }
            Some(("menace", file)) => Box::new(read_saved(Path::new(file), |text| {
                Menace::from_text(&study.arena(&Watch::default()), text)
            })?),
            #[cfg(feature = "network")]
            Some(("network", file)) => {
                Box::new(read_saved(Path::new(file), |text| loshu_learn::Network::from_text(game, text))?)
            }
            #[cfg(not(feature = "network"))]
            Some(("network", _)) => {
                return Err(Error::new("this loshu was built without the feature `network`"));
            }
            Some(("proof", path)) => Box::new(ProofPlayer::load(study, path.as_ref())?),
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

    /// The mark that plays against it: `mark`, or else that of the seat that it was not made for, or else the
    /// mover's.
    pub(super) fn facing(
        &self,
        study: &Study,
        record: &Record,
        mark: Option<Player>,
    ) -> Result<Player, Error> {
        let other = self.player.seat().map(|own| record.end.seating.mark(own.opponent()));
        let mark = mark.or(other).unwrap_or(record.end.to_move(study.game()));
        self.seat(study, record, Some(mark.opponent())).map(|_| mark)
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
