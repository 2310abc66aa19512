//! Is one game another in disguise?

use loshu_draw::{BoardScene, Scene, Table, Tone};
use loshu_limits::Watch;
use loshu_rules::{AnyGame, Board, Difference, Disguise, Error, Layout, Reader, Setup};
use serde::{Serialize, Serializer};

use super::{as_map, searched};
use crate::{Answer, Status};

/// A renaming of the cells that turns the first game into the second, or what tells them apart.
///
/// A `board` and `moves` of the first game are translated into the second. The notation in `setup` is used for
/// each game that it fits.
pub fn same<'a>(
    first: &'a AnyGame,
    second: &'a AnyGame,
    board: Option<&str>,
    moves: Option<&str>,
    setup: &Setup,
    watch: &Watch,
) -> Result<Compared<'a>, Error> {
    let plainly = |game| Reader::new(game, &Setup { notation: None, ..*setup });
    let (reader, writer) = match (Reader::new(first, setup), Reader::new(second, setup)) {
        (Err(error), Err(_)) => return Err(error),
        (reader, writer) => (reader.or_else(|_| plainly(first))?, writer.or_else(|_| plainly(second))?),
    };
    let read = |reader: &Reader| {
        let from = board.map(|board| reader.read(Some(board), "")?.situation()).transpose()?;
        reader.record(from, moves.unwrap_or_default())
    };
    let record = (board.is_some() || moves.is_some()).then(|| read(&reader)).transpose();
    let record = record.map_err(|error| match read(&writer) {
        Ok(_) => error.help(format!("that is a position of {}: name that game first", second.name())),
        Err(_) => error,
    })?;

    let games = [first.clone(), second.clone()];
    let likeness = searched(watch, move || games[0].disguise_as(&games[1]))?;
    let translation = likeness.as_ref().ok().zip(record).map(|(disguise, record)| {
        let names = |reader: &Reader, moves: &mut dyn Iterator<Item = _>| {
            moves.map(|choice| reader.names().name(choice).into_owned()).collect()
        };
        let end = record.end.board(first);
        let image = disguise.of_board(&end);
        Translation {
            moves: names(&writer, &mut record.moves.iter().map(|&choice| disguise.of_move(choice))),
            board: image.written(second.layout()),
            given: names(&reader, &mut record.moves.iter().copied()),
            scenes: [(first, &reader, end), (second, &writer, image)].map(|(game, reader, board)| {
                BoardScene::new(game, &board).named_by(reader.names()).captioned(game.name())
            }),
        }
    });
    let pair = |(cell, name): (usize, &'a String), disguise: &Disguise| {
        (name.as_str(), second.cell_names()[disguise.cells.image(cell)].as_str())
    };
    let pairs = |disguise| first.cell_names().iter().enumerate().map(|cell| pair(cell, disguise)).collect();
    Ok(Compared {
        games: [first.name(), second.name()],
        same: likeness.is_ok(),
        mapping: likeness.as_ref().ok().map(pairs),
        swaps_marks: likeness.as_ref().ok().map(|disguise| disguise.swaps_marks),
        reason: likeness.as_ref().err().map(|difference| reason(difference, [first, second])),
        translation,
        likeness,
        pair: [first, second],
    })
}

/// The answer of [`same`].
#[derive(Clone, Debug, Serialize)]
pub struct Compared<'a> {
    /// The games' specs or names.
    pub games: [&'a str; 2],
    /// Whether a renaming of the cells turns one into the other.
    pub same: bool,
    /// Each cell of the first game, with its cell in the second.
    #[serde(serialize_with = "as_optional_map")]
    pub mapping: Option<Vec<(&'a str, &'a str)>>,
    /// Whether the crosses of one game are the noughts of the other.
    pub swaps_marks: Option<bool>,
    /// What tells the games apart.
    pub reason: Option<String>,
    /// The position that was given, in the second game.
    #[serde(flatten)]
    pub translation: Option<Translation>,
    #[serde(skip)]
    likeness: Result<Disguise, Difference>,
    #[serde(skip)]
    pair: [&'a AnyGame; 2],
}

/// Moves and a board, in the terms of the second game.
#[derive(Clone, Debug, Serialize)]
pub struct Translation {
    /// The moves.
    pub moves: Vec<String>,
    /// The board after them.
    pub board: String,
    #[serde(skip)]
    given: Vec<String>,
    #[serde(skip)]
    scenes: [BoardScene; 2],
}

fn as_optional_map<S: Serializer>(
    pairs: &Option<Vec<(&str, &str)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match pairs {
        Some(pairs) => as_map(pairs, serializer),
        None => serializer.serialize_none(),
    }
}

fn reason(Difference { invariant, values }: &Difference, [first, second]: [&AnyGame; 2]) -> String {
    match values {
        Some([one, other]) => {
            format!(
                "they differ in {invariant}: {one} ({}) against {other} ({})",
                first.name(),
                second.name()
            )
        }
        None => {
            format!("they differ in {invariant}: the plain counts agree, but their canonical forms do not")
        }
    }
}

impl Compared<'_> {
    /// The game whose board is drawn, the game whose names are written on it, and the latter's cell for each cell.
    fn overlay(&self, disguise: &Disguise) -> (&AnyGame, &AnyGame, loshu_group::Permutation) {
        let [first, second] = self.pair;
        if first.grid().is_some() && second.grid().is_none() {
            (first, second, disguise.cells.clone())
        } else {
            (second, first, disguise.cells.inverse())
        }
    }

    /// If one game's numbers form a magic square on the other's board, the sum of its rows, columns and diagonals.
    fn magic_sum(&self, disguise: &Disguise) -> Option<usize> {
        let (drawn, written, cell_of) = self.overlay(disguise);
        let side = drawn.grid()?.width();
        let is_square =
            drawn.grid()?.sizes() == [side, side] && drawn.cell_count() == side * side && side > 1;
        (is_square && *written.layout() == Layout::Numbers).then_some(())?;
        let lines = (0..side)
            .flat_map(|at| [(at * side, 1), (at, side)])
            .chain([(0, side + 1), (side - 1, side - 1)]);
        let mut sums =
            lines.map(|(first, step)| (0..side).map(|at| cell_of.image(first + at * step) + 1).sum());
        let sum = sums.next()?;
        sums.all(|other| other == sum).then_some(sum)
    }
}

impl Answer for Compared<'_> {
    fn sentence(&self) -> String {
        let [first, second] = self.games;
        let disguise = match &self.likeness {
            Ok(disguise) => disguise,
            Err(difference) => {
                return format!(
                    "{first} is not {second} in disguise: they differ in {}.",
                    difference.invariant
                );
            }
        };
        let swap = if disguise.swaps_marks { ", with X and O exchanged" } else { "" };
        let magic = self
            .magic_sum(disguise)
            .map(|sum| format!(" The numbers form a magic square: each line sums to {sum}."));
        format!("{first} is {second} in disguise{swap}.{}", magic.unwrap_or_default())
    }

    fn scene(&self) -> Scene {
        let by_game = |values: [String; 2]| {
            Scene::from(Table::of_terms(
                self.games.into_iter().zip(values).map(|(game, value)| [game.to_owned(), value]),
            ))
        };
        let disguise = match &self.likeness {
            Ok(disguise) => disguise,
            Err(Difference { values: Some(values), .. }) => return by_game(values.clone()),
            Err(_) => return "The plain counts agree, but their canonical forms do not.".to_owned().into(),
        };
        let (drawn, written, cell_of) = self.overlay(disguise);
        let mut key = BoardScene::new(drawn, &Board::empty(drawn.cell_count()));
        for cell in 0..drawn.cell_count() {
            key.note(cell, &written.cell_names()[cell_of.image(cell)], Tone::Plain);
        }
        // Beside numbers, the numbers of the rows would read as one more column.
        let key = match written.layout() {
            Layout::Numbers if drawn.grid().is_some() => key.unlabelled(),
            _ => key.captioned(format!("The cells of {}, on those of {}.", written.name(), drawn.name())),
        };
        let mut parts = vec![key.into()];
        if let Some(Translation { moves, given, scenes, .. }) = &self.translation {
            parts.extend((!moves.is_empty()).then(|| by_game([given.join(" "), moves.join(" ")])));
            parts.push(Scene::Row(scenes.clone().map(Scene::from).into()));
        }
        Scene::Column(parts)
    }

    fn status(&self) -> Status {
        if self.same { Status::Answered } else { Status::No }
    }
}
