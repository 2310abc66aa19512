//! What there is to show, with nothing said about how.

use loshu_rules::{AnyGame, Board, Cell, Layout, MoveNames, Piece};

use crate::{Chart, Graph};

/// Something to show.
#[derive(Clone, Debug)]
pub enum Scene {
    /// Words, which may have several lines.
    Text(String),
    /// One board.
    Board(BoardScene),
    /// A board with more drawn on it than text can show.
    Diagram(BoardScene, Overlay),
    /// Boards in layers, and the moves between them.
    Graph(Graph),
    /// Figures against an axis.
    Chart(Chart),
    /// Words and figures in columns.
    Table(Table),
    /// Scenes side by side, going on below when the row is full.
    Row(Vec<Scene>),
    /// Scenes one under another.
    Column(Vec<Scene>),
}

impl Scene {
    /// Nothing at all.
    pub const EMPTY: Self = Self::Column(Vec::new());
}

impl From<BoardScene> for Scene {
    fn from(board: BoardScene) -> Self {
        Self::Board(board)
    }
}

impl From<Table> for Scene {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<String> for Scene {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// What a note means for the player whom it concerns. It picks a colour; the words must say the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Nothing in particular.
    #[default]
    Plain,
    /// A win, or a sound move.
    Good,
    /// A draw.
    Even,
    /// A loss, or a mistake.
    Bad,
}

/// A few characters written on a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What is written.
    pub text: String,
    /// What it means.
    pub tone: Tone,
}

/// One cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    /// The cell's name.
    pub name: String,
    /// What stands on it.
    pub piece: Option<Piece>,
    /// What is written on it.
    pub note: Option<Note>,
    /// Whether it is picked out, as a completed line or the move in question is.
    pub is_picked: bool,
}

/// A board with its pieces and notes.
#[derive(Clone, Debug)]
pub struct BoardScene {
    /// How the cells are arranged.
    pub layout: Layout,
    /// Each cell.
    pub spots: Vec<Spot>,
    /// On a flat board under gravity, what a move calls each column.
    pub chutes: Option<Vec<String>>,
    /// Whether text labels a grid's rows and columns.
    pub has_labels: bool,
    /// A line under the board.
    pub caption: Option<String>,
}

impl BoardScene {
    /// The pieces of `board`, and nothing else.
    pub fn new(game: &AnyGame, board: &Board) -> Self {
        Self::on(game.layout(), game.cell_names(), board)
    }

    /// The pieces of `board` on cells that need not be those of a game.
    pub fn on(layout: &Layout, names: &[String], board: &Board) -> Self {
        let spot =
            |(name, piece): (&String, _)| Spot { name: name.clone(), piece, note: None, is_picked: false };
        let spots = names.iter().zip(board.iter()).map(spot).collect();
        Self { layout: layout.clone(), spots, chutes: None, has_labels: true, caption: None }
    }

    /// Leaves a grid's labels out of text: for one board among many, or where they could be taken for notes.
    pub fn unlabelled(self) -> Self {
        Self { has_labels: false, ..self }
    }

    /// Labels the columns as moves name them, where a move is a column.
    pub fn named_by(mut self, names: &MoveNames) -> Self {
        self.chutes = names.columns().map(<[String]>::to_vec);
        self
    }

    /// Writes on a cell.
    pub fn note(&mut self, cell: Cell, text: impl Into<String>, tone: Tone) {
        self.spots[cell].note = Some(Note { text: text.into(), tone });
    }

    /// Picks out some cells.
    pub fn picking(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().for_each(|cell| self.spots[cell].is_picked = true);
        self
    }

    /// Puts a line under the board.
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }
}

/// What a picture draws on a board besides pieces and notes.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Cells that are joined by a band if they are neighbours. Notes must tell the pairs too.
    pub pairs: Vec<[Cell; 2]>,
    /// Cells and the number of the colour that each is shaded in. Notes must tell the colours apart too.
    pub shades: Vec<(Cell, usize)>,
    /// Whether cells that have only names are beads on a ring.
    pub is_ring: bool,
}

/// Which side of a table's column its entries keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For words.
    Left,
    /// For figures.
    Right,
}

/// Words and figures in columns.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Each column's heading and alignment. If every heading is empty, there is no row of headings.
    pub columns: Vec<(String, Align)>,
    /// The entries.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these columns and rows.
    pub fn new<const N: usize>(
        columns: [(&str, Align); N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self {
            columns: columns.map(|(heading, align)| (heading.to_owned(), align)).into(),
            rows: rows.into_iter().map(Vec::from).collect(),
        }
    }

    /// Terms, each with its explanation beside it.
    pub fn of_terms(rows: impl IntoIterator<Item = [String; 2]>) -> Self {
        Self::new([("", Align::Left); 2], rows)
    }
}
