//! Specs: a base and any number of `+modifiers`.

use std::num::IntErrorKind;
use std::path::Path;

use super::draft::Draft;
use super::families::BUILT_IN;
use super::families::Making::{Alias, Family};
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
    let namesakes = BUILT_IN.iter().filter(|(form, ..)| form.split(':').next() == Some(&name));
    // A name may be both an alias and a family, and then the numbers decide.
    let mut draft = match namesakes.max_by_key(|(form, ..)| form.contains(':') != numbers.is_empty()) {
        Some((.., Alias(meaning))) if numbers.is_empty() => built_in(meaning)?,
        Some((.., Alias(meaning))) => {
            let error = Error::new(format!("`{name}` takes no numbers")).within(spec, numbers);
            return Err(error.help(format!("it is short for {meaning}: change the numbers there")));
        }
        Some((.., Family(example, names, draft))) => {
            let form = match names {
                [] => format!("write just {name}"),
                _ => format!("give the {}, as in {example}", names.join(", then the ")),
            };
            let numbers = parameters(&name, names, spec, numbers).map_err(|error| error.help(form))?;
            draft(&numbers).map_err(|error| error.within(spec, base))?
        }
        None => {
            let examples = BUILT_IN.iter().map(|(form, _, making)| match making {
                Alias(_) => *form,
                Family(example, ..) => example,
            });
            let otherwise = "`loshu games` lists what is built in; a rule file's name ends in .toml or .pg";
            let error = Error::new(format!("there is no game `{}`", head(typed.trim()))).within(spec, typed);
            return Err(error.suggest(base, examples, otherwise));
        }
    };
    modify(&mut draft, spec, modifiers)?;
    Ok(draft)
}

/// Reads one number for each of `names` from `numbers`, the part of `spec` that is empty or starts with `:`.
fn parameters(family: &str, names: &[&str], spec: &str, numbers: &str) -> Result<Vec<usize>, Error> {
    let wrong = |message: String, place: &str| Error::new(message).within(spec, place);
    let fields: Vec<&str> =
        numbers.get(1..).map_or(Vec::new(), |list| list.split([',', 'x', 'X', '×']).collect());
    if fields.len() != names.len() {
        let expected = plural(names.len(), "number", "numbers");
        return Err(wrong(format!("`{family}` takes {expected}, not {}", fields.len()), numbers));
    }
    let number = |(field, parameter): (&str, &&str)| match field.trim().parse::<usize>() {
        Ok(0) => Err(wrong(format!("the {parameter} must be at least 1"), field)),
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(wrong(format!("the {parameter} is too large"), field))
        }
        Err(_) => Err(wrong(format!("the {parameter} must be a whole number from 1 up"), field)),
    };
    fields.into_iter().zip(names).map(number).collect()
}
