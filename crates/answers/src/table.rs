//! Solve every position, and keep it.

use std::io::{self, Write};
use std::path::Path;

use loshu_draw::{Align, Scene};
use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, ByOutcome, Error, Symmetry, plural, printable, write_atomically};
use loshu_table::{Building, FORMAT_VERSION, Summary, Table, Values, size};
use serde::Serialize;

use crate::count::outcome_names;
use crate::{Answer, Count};

/// Solves every position of `game`, and writes the table to `file`. A build that was stopped is resumed.
pub fn table_build(
    game: &AnyGame,
    building: Building,
    file: &Path,
    resources: &Resources,
    watch: &Watch,
) -> Result<TableInfo, Error> {
    let built = building.run(game, file, resources, watch)?;
    Ok(TableInfo { resumed: Some(built.resumed), ..TableInfo::new(game, Some(file), &built.summary) })
}

/// [`table_build`] for results, with no file: it tells only how many positions have each outcome.
pub fn table_outcomes(game: &AnyGame, resources: &Resources, watch: &Watch) -> Result<TableInfo, Error> {
    let outcomes = loshu_table::outcomes(game, resources, watch)?;
    Ok(TableInfo::new(game, None, &Summary { exact: false, depth: None, outcomes, bytes: 0 }))
}

/// What the table in `file` holds, once all its checksums have been checked.
pub fn table_info(file: &Path, resources: &Resources, watch: &Watch) -> Result<TableInfo, Error> {
    let table = Table::open(file)?;
    table.check(resources, watch)?;
    Ok(TableInfo::new(table.game(), Some(file), table.summary()))
}

/// Writes the positions of the table in `file`, one of each class, and their values to the CSV file `output`.
pub fn table_export(
    file: &Path,
    symmetry: Symmetry,
    output: &Path,
    resources: &Resources,
    watch: &Watch,
) -> Result<Exported, Error> {
    if output.canonicalize().is_ok_and(|output| file.canonicalize().is_ok_and(|file| file == output)) {
        return Err(Error::new(format!("the rows would replace the table {} itself", file.display())));
    }
    let (values, mut rows) = (Values::open(file, resources)?, 0);
    write_atomically(output, |csv| {
        values.write_csv(symmetry, csv, resources, watch).map(|count| rows = count)
    })?;
    Ok(Exported {
        game: values.game().name().to_owned(),
        file: printable(&output.to_string_lossy()),
        rows: rows.into(),
    })
}

/// [`table_export`] to any writer. The inner result is that of writing.
pub fn table_rows(
    file: &Path,
    symmetry: Symmetry,
    output: &mut (dyn Write + Send),
    resources: &Resources,
    watch: &Watch,
) -> Result<io::Result<()>, Error> {
    match Values::open(file, resources)?.write_csv(symmetry, output, resources, watch) {
        Ok(_) => Ok(Ok(())),
        Err(failure) => failure.downcast().map_or_else(|failure| Ok(Err(failure)), Err),
    }
}

/// The answer of [`table_build`], [`table_outcomes`] and [`table_info`].
#[derive(Clone, Debug, Serialize)]
pub struct TableInfo {
    /// The spec or name of the game whose rules are in the table.
    pub game: String,
    /// Where the table is, if it was kept.
    pub file: Option<String>,
    /// The version of its format.
    pub version: u32,
    /// Whether it has plies as well as results.
    pub exact: bool,
    /// For an opening book, the last ply that it has.
    pub depth: Option<usize>,
    /// How many positions that can arise it has, with no symmetry.
    pub positions: Count,
    /// The same, by how best play from them ends.
    pub outcomes: ByOutcome<Count>,
    /// The size of the file.
    pub bytes: u64,
    /// After a build, whether it went on from an unfinished one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed: Option<bool>,
    #[serde(skip)]
    outcome_names: [&'static str; 3],
}

impl TableInfo {
    fn new(game: &AnyGame, file: Option<&Path>, summary: &Summary) -> Self {
        Self {
            game: game.name().to_owned(),
            file: file.map(|file| printable(&file.to_string_lossy())),
            version: FORMAT_VERSION,
            exact: summary.exact,
            depth: summary.depth,
            positions: summary.outcomes.total().into(),
            outcomes: summary.outcomes.map(Count::from),
            bytes: summary.bytes,
            resumed: None,
            outcome_names: outcome_names(game),
        }
    }
}

impl Answer for TableInfo {
    fn sentence(&self) -> String {
        let Self { file, game, .. } = self;
        let values = if self.exact { "results and plies" } else { "results" };
        let positions = plural(&self.positions, "position", "positions");
        let Some(file) = file else {
            return format!("{game} has {positions}. They were solved, and not kept.");
        };
        let depth =
            self.depth.map(|depth| format!(" within {}", plural(depth, "ply", "plies"))).unwrap_or_default();
        let resumed =
            if self.resumed == Some(true) { " The build went on from an unfinished one." } else { "" };
        format!(
            "{file} has the {values} of the {positions} of {game}{depth}, in {}.{resumed}",
            size(self.bytes as f64)
        )
    }

    fn scene(&self) -> Scene {
        let counts = [&self.outcomes.x, &self.outcomes.o, &self.outcomes.draw];
        let rows =
            self.outcome_names.iter().zip(counts).map(|(name, count)| [name.to_string(), count.to_string()]);
        loshu_draw::Table::new([("With best play", Align::Left), ("Positions", Align::Right)], rows).into()
    }
}

/// The answer of [`table_export`].
#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    /// The spec or name of the game.
    pub game: String,
    /// Where the rows are.
    pub file: String,
    /// How many there are, besides the header.
    pub rows: Count,
}

impl Answer for Exported {
    fn sentence(&self) -> String {
        format!("{} has {} of {}.", self.file, plural(&self.rows, "position", "positions"), self.game)
    }

    fn scene(&self) -> Scene {
        Scene::EMPTY
    }
}
