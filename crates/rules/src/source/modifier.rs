//! The modifiers that may follow a base.

use super::Entry;
use crate::error::head;
use crate::{Error, Piece};

/// Every modifier.
pub const MODIFIERS: [Entry; 7] = [
    Entry { spec: "+gravity", meaning: "Marks fall to the lowest empty cell." },
    Entry { spec: "+torus", meaning: "Lines wrap around the edges." },
    Entry { spec: "+misere", meaning: "Whoever completes a line loses." },
    Entry { spec: "+maker-breaker", meaning: "X wins with a line; O wins when the board is full." },
    Entry { spec: "+most-lines", meaning: "Play until the board is full; more lines wins." },
    Entry { spec: "+wild", meaning: "Each player may place either mark; whoever completes a line wins." },
    Entry { spec: "+last:N", meaning: "A player keeps N marks; after a new one, the oldest vanishes." },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    Gravity,
    Torus,
    Misere,
    MakerBreaker,
    MostLines,
    Wild,
    Last(usize),
}

impl Modifier {
    /// Those that take no number, in the order of [`MODIFIERS`].
    const PLAIN: [Self; 6] =
        [Self::Gravity, Self::Torus, Self::Misere, Self::MakerBreaker, Self::MostLines, Self::Wild];

    pub fn name(self) -> String {
        match (self, Self::PLAIN.iter().position(|&plain| plain == self)) {
            (Self::Last(kept), _) => format!("last:{kept}"),
            (_, index) => MODIFIERS[index.unwrap_or_default()].spec[1..].to_owned(),
        }
    }

    pub fn parse(text: &str) -> Result<Self, Error> {
        let typed =
            text.trim().trim_start_matches('+').to_lowercase().replace(['_', ' '], "-").replace('è', "e");
        if let Some(number) = typed.strip_prefix("last") {
            let kept = number
                .trim_start_matches([':', '-'])
                .parse()
                .ok()
                .filter(|kept| (1..=Piece::MAX_AGE).contains(kept));
            let error = || Error::new(format!("+last takes a number from 1 to {}", Piece::MAX_AGE));
            return kept
                .map(Self::Last)
                .ok_or_else(|| error().help("say how many marks a player keeps, as in +last:3"));
        }
        Self::PLAIN.into_iter().find(|modifier| modifier.name() == typed).ok_or_else(|| {
            let names = MODIFIERS.map(|entry| &entry.spec[1..]);
            let message = match typed.as_str() {
                "" => "a modifier is missing".to_owned(),
                _ => format!("there is no modifier `{}`", head(text.trim())),
            };
            Error::new(message).suggest(&typed, names, format!("the modifiers are {}", names.join(", ")))
        })
    }
}
