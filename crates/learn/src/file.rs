//! The file of a trained player: one JSON object, with a header that says what it is and for which game.

use loshu_play::{check_saved_for, fingerprint};
use loshu_rules::{AnyGame, Error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    game: String,
    rules: String,
}

/// Only for writing: to read a flattened field, serde would first hold every value of the file.
#[derive(Serialize)]
struct File<T> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    body: T,
}

/// The file of a player of this `kind`.
pub(crate) fn write(kind: &str, game: &AnyGame, body: impl Serialize) -> String {
    let header = Header {
        format: format!("loshu {kind}"),
        version: VERSION,
        game: game.name().to_owned(),
        rules: fingerprint(game),
    };
    serde_json::to_string(&File { header, body }).expect("a player is plain data") + "\n"
}

/// The body of a file that [`write`] wrote for this `kind` and `game`.
pub(crate) fn read<T: DeserializeOwned>(kind: &str, game: &AnyGame, text: &str) -> Result<T, Error> {
    let help = format!("`loshu train GAME {kind} -o FILE` writes one");
    let unreadable = |error: serde_json::Error| {
        Error::new(format!("it is damaged, or is not a saved {kind}: {error}")).help(&help)
    };
    let header: Header = serde_json::from_str(text).map_err(unreadable)?;
    if header.format != format!("loshu {kind}") {
        return Err(Error::new(format!("it is a {}, not a saved {kind}", header.format)).help(&help));
    }
    if header.version != VERSION {
        return Err(Error::new(format!(
            "it has version {}, and this loshu reads version {VERSION}",
            header.version
        )));
    }
    check_saved_for(game, &header.game, &header.rules)?;
    serde_json::from_str(text).map_err(unreadable)
}

/// The error for a file that is well-formed but makes no sense.
pub(crate) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("it is damaged: {why}"))
}
