//! The modifiers that may follow a base.

use super::Entry;
use crate::Error;
use crate::error::head;

/// Every modifier, in the order of [`Modifier::ALL`].
pub const MODIFIERS: [Entry; 5] = [
    Entry { spec: "+gravity", meaning: "Marks fall to the lowest empty cell." },
    Entry { spec: "+torus", meaning: "Lines wrap around the edges." },
    Entry { spec: "+misere", meaning: "Whoever completes a line loses." },
    Entry { spec: "+maker-breaker", meaning: "X wins with a line; O wins when the board is full." },
    Entry { spec: "+most-lines", meaning: "Play until the board is full; more lines wins." },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Modifier {
    Gravity,
    Torus,
    Misere,
    MakerBreaker,
    MostLines,
}

impl Modifier {
    const ALL: [Self; 5] = [Self::Gravity, Self::Torus, Self::Misere, Self::MakerBreaker, Self::MostLines];

    pub fn name(self) -> &'static str {
        &MODIFIERS[self as usize].spec[1..]
    }

    pub fn parse(text: &str) -> Result<Self, Error> {
        let typed =
            text.trim().trim_start_matches('+').to_lowercase().replace(['_', ' '], "-").replace('è', "e");
        Self::ALL.into_iter().find(|modifier| modifier.name() == typed).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let message = match typed.as_str() {
                "" => "a modifier is missing".to_owned(),
                _ => format!("there is no modifier `{}`", head(text.trim())),
            };
            Error::new(message).suggest(&typed, names, format!("the modifiers are {}", names.join(", ")))
        })
    }
}
