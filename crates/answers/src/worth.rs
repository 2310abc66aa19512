//! A value in the words that answers use.

use loshu_draw::Tone;
use loshu_search::{Value, Verdict};
use serde::Serialize;

/// How a game ends for one player, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// That player wins.
    Win,
    /// Neither wins.
    Draw,
    /// That player loses.
    Loss,
    /// A limit stopped the work first.
    Unknown,
}

impl From<Option<Verdict>> for Finding {
    fn from(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Win) => Self::Win,
            Some(Verdict::Draw) => Self::Draw,
            Some(Verdict::Loss) => Self::Loss,
            None => Self::Unknown,
        }
    }
}

impl Finding {
    /// The word for it, as in JSON.
    pub fn word(self) -> &'static str {
        ["win", "draw", "loss", "unknown"][self as usize]
    }

    /// The colour that it is drawn in.
    pub fn tone(self) -> Tone {
        [Tone::Good, Tone::Even, Tone::Bad, Tone::Plain][self as usize]
    }
}

/// One way in which a game may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    /// The result.
    pub result: Finding,
    /// After how many plies. There is none for a draw, or where any number is possible.
    pub plies: Option<usize>,
}

/// The worst and the best that stopped work had not ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bounds {
    /// The player can be sure of this.
    pub at_least: Ending,
    /// The player cannot get more than this.
    pub at_most: Ending,
}

impl From<Value> for Bounds {
    fn from(value: Value) -> Self {
        let ending = |(verdict, plies)| Ending { result: Some(verdict).into(), plies };
        Self { at_least: ending(value.worst()), at_most: ending(value.best()) }
    }
}

/// A value in a few characters, such as `W7` or `D+`, and in words.
pub(crate) fn abbreviated(value: Value) -> (String, String) {
    let (short, long) = match (value.worst().0, value.best().0) {
        (Verdict::Win, _) => ("W", "win"),
        (_, Verdict::Loss) => ("L", "loss"),
        (Verdict::Draw, Verdict::Draw) => ("D", "draw"),
        (Verdict::Draw, Verdict::Win) => ("D+", "draw or win"),
        (Verdict::Loss, Verdict::Draw) => ("D-", "draw or loss"),
        (Verdict::Loss, Verdict::Win) => ("?", "unknown"),
    };
    match value.plies() {
        Some(plies) => {
            (format!("{short}{plies}"), format!("{long} in {}", loshu_rules::plural(plies, "ply", "plies")))
        }
        None => (short.to_owned(), long.to_owned()),
    }
}
