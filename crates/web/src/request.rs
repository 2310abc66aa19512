//! What a request may say. Each endpoint reads the fields that concern it.

use std::time::Duration;

use loshu_answers::Study;
use loshu_rules::{AnyGame, Error, MAX_CELLS, Player, Record, Symmetry};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    game: Option<String>,
    rules: Option<String>,
    pub board: Option<String>,
    pub moves: String,
    time: Option<f64>,
    pub width: Option<f32>,
    poster: Option<String>,
    pub exact: bool,
    pub depth: Option<usize>,
    keep: Option<String>,
    pub merge: Option<bool>,
    pub open: Vec<String>,
    pub step: Option<usize>,
    symmetry: Option<String>,
    #[serde(rename = "as")]
    seat: Option<String>,
    pub player: Option<String>,
    pub seed: u64,
    pub games: bool,
    pub rounds: Option<u64>,
    pub marks: Option<Vec<usize>>,
    pub other: Option<String>,
}

/// The text that a game is made from.
#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    Spec(String),
    Toml(String),
}

impl Source {
    /// The game. A spec is never taken for the name of a file.
    pub fn game(&self) -> Result<AnyGame, Error> {
        let game = match self {
            Self::Spec(spec) => AnyGame::from_spec(spec),
            Self::Toml(text) => AnyGame::from_toml(text.trim_start_matches('\u{feff}')),
        }?;
        match game.cell_count() {
            0..=MAX_CELLS => Ok(game),
            cells => Err(Error::declined(format!(
                "the game has {cells} cells, and the explorer takes {MAX_CELLS}"
            ))),
        }
    }
}

impl Request {
    pub fn parse(body: &[u8]) -> Result<Self, Error> {
        serde_json::from_slice(body).map_err(|error| Error::new(format!("the request is not right: {error}")))
    }

    /// The game that is asked about, which is tic-tac-toe if none is named.
    pub fn source(&self) -> Result<Source, Error> {
        match (self.game.clone(), self.rules.clone()) {
            (Some(_), Some(_)) => Err(Error::new("give `game` or `rules`, not both")),
            (_, Some(text)) => Ok(Source::Toml(text)),
            (spec, None) => Ok(Source::Spec(spec.unwrap_or("tictactoe".to_owned()))),
        }
    }

    /// How long it may work, which is never over `most`.
    pub fn time(&self, most: Duration) -> Result<Duration, Error> {
        let seconds = self.time.unwrap_or(f64::INFINITY).min(most.as_secs_f64());
        Duration::try_from_secs_f64(seconds)
            .map_err(|_| Error::new("`time` is a number of seconds from 0 up"))
    }

    pub fn record(&self, study: &Study) -> Result<Record, Error> {
        study.reader().history(self.board.as_deref(), &self.moves)
    }

    pub fn seat(&self) -> Result<Option<Player>, Error> {
        self.seat.as_deref().map(str::parse).transpose()
    }

    pub fn symmetry(&self) -> Result<Option<Symmetry>, Error> {
        chosen("symmetry", self.symmetry.as_deref(), &Symmetry::NAMED)
    }

    pub fn keep(&self) -> Result<loshu_answers::Keep, Error> {
        Ok(chosen("keep", self.keep.as_deref(), &loshu_answers::Keep::NAMED)?.unwrap_or_default())
    }

    pub fn poster(&self) -> Result<Option<loshu_draw::Theme>, Error> {
        let choices = [("light", loshu_draw::Theme::Light), ("dark", loshu_draw::Theme::Dark)];
        chosen("poster", self.poster.as_deref(), &choices)
    }
}

/// The choice that a field's `word` names.
fn chosen<T: Copy>(field: &str, word: Option<&str>, choices: &[(&str, T)]) -> Result<Option<T>, Error> {
    let find = |word| {
        choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            Error::new(format!("`{field}` is one of {}", names.join(", ")))
        })
    };
    word.map(find).transpose()
}
