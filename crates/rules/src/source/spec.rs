//! Specs: a base and any number of `+modifiers`.

use std::num::IntErrorKind;
use std::path::Path;

use super::draft::Draft;
use super::families::{ALIASES, FAMILIES, Family};
use super::modifier::Modifier;
use super::{pg, toml_reader};
use crate::error::head;
use crate::{AnyGame, Error, Input, Placement, plural, printable};

/// Room for the most lines that a game may have, written out.
const MAX_FILE_MEGABYTES: u64 = 64;

type FileReader = fn(&str) -> Result<Draft, Error>;

const FILE_READERS: [(&str, FileReader); 2] = [(".toml", toml_reader::read), (".pg", pg::read)];

impl AnyGame {
    /// The game that a spec describes, such as `mnk:4,4,3+misere` or `rules.toml`. It may open a file.
    pub fn load(spec: &str) -> Result<Self, Error> {
        let spec = spec.trim();
        let Some((path, read)) = file_base(spec) else {
            return Self::from_spec(spec);
        };
        let text = Input::open(Path::new(path))?.whole(MAX_FILE_MEGABYTES)?;
        let mut draft = read(&text).map_err(|error| error.in_file(path))?;
        let modifiers = &spec[path.len()..];
        modify(&mut draft, spec, modifiers)?;
        draft.name = printable(if draft.name.is_empty() { path } else { &draft.name }) + modifiers;
        draft.build().map_err(|error| error.in_file(path))
    }

    /// The built-in game that a spec describes. It never opens a file.
    pub fn from_spec(spec: &str) -> Result<Self, Error> {
        let mut draft = built_in(spec)?;
        draft.name = printable(spec.trim());
        draft.build()
    }

    /// The game that the text of a TOML rule file describes.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        toml_reader::read(text)?.build()
    }

    /// The game that the text of a `.pg` file describes.
    pub fn from_pg(text: &str) -> Result<Self, Error> {
        pg::read(text)?.build()
    }
}

/// Each of these is its namesake on [`AnyGame`], for a game that must be a placement game.
impl Placement {
    /// See [`AnyGame::load`].
    pub fn load(spec: &str) -> Result<Self, Error> {
        AnyGame::load(spec)?.try_into()
    }

    /// See [`AnyGame::from_spec`].
    pub fn from_spec(spec: &str) -> Result<Self, Error> {
        AnyGame::from_spec(spec)?.try_into()
    }

    /// See [`AnyGame::from_toml`].
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        AnyGame::from_toml(text)?.try_into()
    }
}

impl TryFrom<AnyGame> for Placement {
    type Error = Error;

    fn try_from(game: AnyGame) -> Result<Self, Error> {
        match game {
            AnyGame::Placement(game) => Ok(game),
            AnyGame::Pieces(_) => {
                Err(Error::new("this is not a placement game: its marks are shared, move or vanish"))
            }
        }
    }
}

/// The path that `spec` starts with, if it names a rule file. A path may itself hold a `+`.
fn file_base(spec: &str) -> Option<(&str, FileReader)> {
    let ends = spec.match_indices('+').map(|(at, _)| at).chain([spec.len()]);
    ends.rev().find_map(|end| {
        let lower = spec[..end].to_ascii_lowercase();
        FILE_READERS
            .iter()
            .find(|(extension, _)| lower.ends_with(extension))
            .map(|&(_, read)| (&spec[..end], read))
    })
}

/// Applies `modifiers`, the part of `spec` that is empty or starts with `+`.
fn modify(draft: &mut Draft, spec: &str, modifiers: &str) -> Result<(), Error> {
    modifiers.split('+').skip(1).try_for_each(|text| {
        Modifier::parse(text)
            .and_then(|modifier| draft.modify(modifier))
            .map_err(|error| error.within(spec, text))
    })
}

fn built_in(spec: &str) -> Result<Draft, Error> {
    let (base, modifiers) = spec.split_at(spec.find('+').unwrap_or(spec.len()));
    let (typed, numbers) = base.split_at(base.find(':').unwrap_or(base.len()));
    let name = typed.trim().to_lowercase().replace(['-', '_', ' '], "");
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
    let mut draft = match (alias, FAMILIES.iter().find(|family| family.name == name)) {
        (Some((_, meaning)), _) if numbers.is_empty() => built_in(meaning)?,
        (_, Some(family)) => {
            let numbers = parameters(family, spec, numbers)?;
            (family.draft)(&numbers).map_err(|error| error.within(spec, base))?
        }
        (Some((alias, meaning)), None) => {
            let error = Error::new(format!("`{alias}` takes no numbers")).within(spec, numbers);
            return Err(error.help(format!("it is short for {meaning}: change the numbers there")));
        }
        (None, None) => {
            let names =
                ALIASES.iter().map(|(alias, _)| *alias).chain(FAMILIES.iter().map(|family| family.example));
            let otherwise = "`loshu games` lists what is built in; a rule file's name ends in .toml or .pg";
            let error = Error::new(format!("there is no game `{}`", head(typed.trim()))).within(spec, typed);
            return Err(error.suggest(base, names, otherwise));
        }
    };
    modify(&mut draft, spec, modifiers)?;
    Ok(draft)
}

/// Reads `numbers`, the part of `spec` that is empty or starts with `:`.
fn parameters(family: &Family, spec: &str, numbers: &str) -> Result<Vec<usize>, Error> {
    let wrong = |message: String, place: &str| {
        let form = match family.parameters {
            [] => format!("write just {}", family.name),
            names => format!("give the {}, as in {}", names.join(", then the "), family.example),
        };
        Error::new(message).within(spec, place).help(form)
    };
    let fields: Vec<&str> =
        numbers.get(1..).map_or(Vec::new(), |list| list.split([',', 'x', 'X', '×']).collect());
    if fields.len() != family.parameters.len() {
        return Err(wrong(
            format!(
                "`{}` takes {}, not {}",
                family.name,
                plural(family.parameters.len(), "number", "numbers"),
                fields.len()
            ),
            numbers,
        ));
    }
    let number = |(field, parameter): (&str, &&str)| match field.trim().parse::<usize>() {
        Ok(0) => Err(wrong(format!("the {parameter} must be at least 1"), field)),
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(wrong(format!("the {parameter} is too large"), field))
        }
        Err(_) => Err(wrong(format!("the {parameter} must be a whole number from 1 up"), field)),
    };
    fields.into_iter().zip(family.parameters).map(number).collect()
}
