//! What is built in?

use loshu_draw::{Align, Scene, Table};
use loshu_rules::{BASES, Entry, MODIFIERS};
use serde::Serialize;

use crate::Answer;

/// The bases and modifiers that a spec may have.
pub fn games() -> Games {
    Games { bases: &BASES, modifiers: &MODIFIERS }
}

/// The answer of [`games`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Games {
    /// What a spec may start with.
    pub bases: &'static [Entry],
    /// What may follow.
    pub modifiers: &'static [Entry],
}

impl Answer for Games {
    fn sentence(&self) -> String {
        "A game is a base and any number of modifiers, as in mnk:4,4,3+gravity+misere.".to_owned()
    }

    fn scene(&self) -> Scene {
        let table = |heading, entries: &[Entry]| {
            let rows = entries.iter().map(|entry| [entry.spec, entry.meaning].map(str::to_owned));
            Table::new([(heading, Align::Left), ("Meaning", Align::Left)], rows).into()
        };
        Scene::Column(vec![table("Base", self.bases), table("Modifier", self.modifiers)])
    }
}
