//! How people write moves and boards.

mod ages;
mod board_text;
mod csv_file;
mod headings;
mod move_list;
mod move_names;
mod reader;
mod rows;
mod symbols;

pub use board_text::CellOrder;
pub use csv_file::{CsvRow, csv_rows};
pub use move_names::{MoveNames, Notation};
pub use reader::{Reader, Reading, Record, Seating, Setup, Situation};
