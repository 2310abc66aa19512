//! Tables with a board in each row, as spreadsheets and data sets hold them.

use csv::{ReaderBuilder, StringRecord};

use super::symbols::Symbol;
use super::{CellOrder, ages, headings};
use crate::text::MAX_LINE_BYTES;
use crate::{AnyGame, Board, Cell, Error, Marks, plural};

/// How many rows are looked at to find the file's separator and columns.
const SAMPLE: usize = 200;
/// The most rows of titles and notes above the first board.
const MAX_HEADING_ROWS: usize = 1000;
/// What people call the column of labels.
const LABELS: [&str; 7] = ["class", "label", "outcome", "result", "target", "value", "winner"];

/// One row of data.
#[derive(Clone, Debug)]
pub struct CsvRow {
    /// The line of the file that it starts on, from 1.
    pub line: usize,
    /// Its board, or what is wrong with it.
    pub board: Result<Board, Error>,
    /// What follows the cells, if anything does.
    pub label: Option<String>,
}

/// The rows of `text` that follow any title and header. Rows that are blank are left out.
pub fn csv_rows<'a>(
    game: &'a AnyGame,
    text: &'a str,
    order: CellOrder,
) -> Result<impl Iterator<Item = CsvRow> + Send + 'a, Error> {
    if let Some(line) = text.lines().find(|line| line.len() > MAX_LINE_BYTES) {
        return Err(Error::new(format!("the row has over {MAX_LINE_BYTES} bytes")).within(text, line));
    }
    let table = Table::survey(game, text, order)?;
    let rows = records(text, table.delimiter).skip(table.heading_rows);
    Ok(rows.filter_map(move |(line, record)| table.row(line, &record)))
}

/// Each record with the line that it starts on.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    reader.into_records().map(move |record| {
        let record = record.expect("text in memory can be read, and records may have any length");
        let position = record.position().expect("a record that was read has a position");
        // The reader gives the place where it started to look, which is before any empty lines.
        let skipped =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        (position.line() as usize + skipped, record)
    })
}

fn is_usual(field: &str) -> bool {
    Symbol::parse(field).is_some_and(Symbol::is_usual)
}

fn is_blank(field: &str) -> bool {
    field.trim().is_empty()
}

/// What the top of the file tells about all of it.
struct Table<'a> {
    game: &'a AnyGame,
    /// The cell that each field of a board is for, or `None` for a hole.
    places: Vec<Option<Cell>>,
    delimiter: u8,
    heading_rows: usize,
    /// 1 if the first column numbers the rows or is a margin.
    first_column: usize,
    /// Where the header tells what the columns hold: those of the cells in order, then the others.
    named_columns: Option<Vec<usize>>,
    /// Whether a row of empty fields is the empty board. It is mere spacing in a file that has a sign for
    /// empty cells, or labels.
    blank_is_board: bool,
}

impl<'a> Table<'a> {
    fn survey(game: &'a AnyGame, text: &str, order: CellOrder) -> Result<Self, Error> {
        let symbols = |delimiter: &u8| {
            records(text, *delimiter)
                .take(SAMPLE)
                .map(|(_, row)| row.iter().filter(|field| is_usual(field) && !is_blank(field)).count())
                .sum::<usize>()
        };
        let delimiter = [b' ', b'|', b'\t', b';', b','].into_iter().max_by_key(symbols).unwrap_or(b',');
        let mut table = Self {
            game,
            places: order.places(game),
            delimiter,
            heading_rows: 0,
            first_column: 0,
            named_columns: None,
            blank_is_board: false,
        };

        let mut header = None;
        let mut rows = records(text, delimiter)
            .map(|(_, row)| row)
            .enumerate()
            .filter(|(_, row)| !row.iter().all(is_blank))
            .peekable();
        while let Some((index, row)) = rows.next_if(|(_, row)| !table.is_data(row)) {
            if index >= MAX_HEADING_ROWS {
                return Err(table.lacks_boards(&format!("none of the first {MAX_HEADING_ROWS} rows")));
            }
            (table.heading_rows, header) = (index + 1, Some(row));
        }
        let sample: Vec<StringRecord> = rows.take(SAMPLE).map(|(_, row)| row).collect();
        let cells = table.places.len();
        let is_empty_board = |(_, row): (usize, StringRecord)| row.len() >= cells;
        if sample.is_empty()
            && header.as_ref().is_some_and(|row| row.len() < cells)
            && !records(text, delimiter).skip(table.heading_rows).any(is_empty_board)
        {
            return Err(table.lacks_boards("no row of the file"));
        }

        let widest = sample.iter().map(StringRecord::len).max().unwrap_or(0);
        if widest <= game.cell_count() && widest > 2 {
            table.places.retain(Option::is_some);
        }
        let cells = table.places.len();
        let names_index = |name: &str| {
            ["", "#", "id", "index", "row", "unnamed: 0"].contains(&name.trim().to_lowercase().as_str())
        };
        let numbers = || sample.iter().map(|row| row[0].trim().parse::<usize>().ok());
        let counts_up = sample.len() > 3
            && numbers().zip(numbers().skip(1)).all(|(this, next)| this.is_some() && this < next);
        let headed_as_index = header
            .as_ref()
            .is_some_and(|row| row.len() > cells && names_index(&row[0]) && !is_blank(&row[1]));
        table.first_column = usize::from(widest > cells && (counts_up || headed_as_index));
        if let Some(header) = header {
            table.follow(&header)?;
        }

        let spells_empty = |row: &StringRecord| {
            table.fields(row).into_iter().take(cells).any(|field| {
                !is_blank(field) && matches!(Symbol::parse(field), Some(Symbol::Blank | Symbol::Number(0)))
            })
        };
        let has_label = |row| table.fields(row).into_iter().skip(cells).any(|field| !is_blank(field));
        table.blank_is_board = !sample.iter().any(|row| spells_empty(row) || has_label(row));
        Ok(table)
    }

    fn lacks_boards(&self, rows: &str) -> Error {
        let help = format!("a row has a field for each of the {} cells", self.places.len());
        Error::new(format!("{rows} holds a board")).help(help)
    }

    /// Takes the order of the columns from a header that names every cell, or that starts with the label.
    fn follow(&mut self, header: &StringRecord) -> Result<(), Error> {
        let headings: Vec<String> = header.iter().map(|heading| heading.trim().to_lowercase()).collect();
        let (named, first) = (headings::cell_columns(self.game, &headings), self.first_column);
        if named.is_none() {
            headings::check_numbering(&headings, self.places.len())?;
        }
        if let Some(mut columns) = named {
            self.places = (0..columns.len()).map(Some).collect();
            columns.extend(
                (first..headings.len()).filter(|column| !columns.contains(column)).collect::<Vec<_>>(),
            );
            self.named_columns = Some(columns);
        } else if headings.get(first).is_some_and(|heading| LABELS.contains(&heading.as_str())) {
            self.named_columns = Some((first + 1..headings.len()).chain([first]).collect());
        }
        Ok(())
    }

    /// A row's cells, then what follows them.
    fn fields<'r>(&self, record: &'r StringRecord) -> Vec<&'r str> {
        match &self.named_columns {
            Some(columns) => columns.iter().map_while(|&column| record.get(column)).collect(),
            None => record.iter().skip(self.first_column).collect(),
        }
    }

    /// Whether a row is meant as a board, even a faulty one, and so is no title or header.
    fn is_data(&self, row: &StringRecord) -> bool {
        let written: Vec<&str> =
            row.iter().take(self.places.len()).filter(|field| !is_blank(field)).collect();
        let usual = written.iter().filter(|field| is_usual(field)).count();
        // Columns may be headed by their numbers, the first few of which are also symbols.
        let is_numbered = |base: usize| {
            written.len() > 3
                && written.iter().enumerate().all(|(i, field)| field.trim().parse() == Ok(i + base))
        };
        let is_marked = written.iter().any(|field| matches!(Symbol::parse(field), Some(Symbol::Letter(_))));
        2 * (usual + usize::from(is_marked && row.len() >= self.places.len())) > written.len()
            && !is_numbered(0)
            && !is_numbered(1)
            || written.is_empty()
            || Board::parse(self.game, &row[0]).is_ok()
    }

    fn row(&self, line: usize, record: &StringRecord) -> Option<CsvRow> {
        let fields = self.fields(record);
        let cells = self.places.len();
        if record.iter().all(is_blank) && !(self.blank_is_board && fields.len() >= cells) {
            return None;
        }
        let whole_board = fields
            .first()
            .filter(|field| fields.len() < cells && !is_usual(field) || field.len() >= cells.max(3))
            .and_then(|field| Board::parse(self.game, field).ok());
        let rest = fields.get(if whole_board.is_some() { 1 } else { cells }..).unwrap_or_default();
        let label = rest.iter().map(|field| field.trim()).find(|field| !field.is_empty()).map(str::to_owned);
        let board = whole_board.map_or_else(|| self.board(&fields, rest), Ok);
        Some(CsvRow { line, board, label })
    }

    fn board(&self, fields: &[&str], rest: &[&str]) -> Result<Board, Error> {
        let cells = self.places.len();
        // A label may be a number, but never a mark or a second symbol: that row is from a larger board.
        let is_cell = |(index, field): (usize, &&str)| match Symbol::parse(field) {
            Some(Symbol::Letter(_) | Symbol::Blank | Symbol::Number(-1..=2)) => !is_blank(field) && index > 0,
            _ => false,
        };
        if fields.len() < cells || rest.iter().enumerate().filter(|&field| is_cell(field)).count() > 1 {
            let message = format!(
                "the row has {}, but the board has {cells} cells",
                plural(fields.len(), "field", "fields")
            );
            return Err(Error::new(message).help("give a field for each cell, and then a label if you like"));
        }
        let readings = Board::readings(self.game, &fields[..cells], &self.places).map_err(|misfit| {
            let error = Error::new(format!(
                "in field {}, {}",
                self.named_columns
                    .as_ref()
                    .map_or(self.first_column + misfit.index, |columns| columns[misfit.index])
                    + 1,
                misfit.error.message()
            ));
            misfit.error.advice().into_iter().fold(error, Error::help)
        })?;
        let board = Board::only(self.game, &readings)?;
        if self.game.marks() == Marks::Vanishing { ages::attach(self.game, board, &[]) } else { Ok(board) }
    }
}
