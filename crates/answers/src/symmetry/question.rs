//! Which boards are to be counted, and how they are written.

use loshu_draw::{Overlay, Scene, Tone};
use loshu_group::{Group, Palette, Renaming};
use loshu_rules::{Cell, Error, Marks, Piece, Player, plural};

use super::Subject;
use crate::Count;

/// The most colours that are counted, and the most kinds of mark.
const MAX_COLORS: usize = 1_000_000_000;
const MAX_MARKS: usize = 1024;
/// What stands for each colour in a list. The first is the empty cell.
pub(super) const SYMBOLS: &[u8] = b".XOABCDEFGHIJKLMPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

/// What [`arrangements`](super::arrangements) is asked. With neither `marks` nor `colors`, it is the inventory.
#[derive(Clone, Debug, Default)]
pub struct Arranging {
    /// How many cells have each mark. The rest are empty.
    pub marks: Option<Vec<usize>>,
    /// Count all colourings with so many colours. The empty cell is one of them.
    pub colors: Option<usize>,
    /// With `colors`, also give the count for each way to share the cells among them.
    pub inventory: bool,
    /// Boards that differ only in which mark is which count as one. With `colors`, that goes for every colour.
    pub swap_marks: bool,
    /// Show the working.
    pub steps: bool,
    /// Give the answer as LaTeX.
    pub latex: bool,
    /// Give one board from each class.
    pub list: bool,
    /// Give at most so many boards.
    pub limit: Option<usize>,
}

/// A question that has been checked against its subject.
#[derive(Clone, Debug)]
pub(super) struct Problem<'a> {
    pub subject: &'a Subject,
    /// The cells that are filled in: all but those with stones.
    pub free: Vec<Cell>,
    /// The symmetries, as they move the free cells.
    pub group: Group,
    pub palette: Palette,
    /// The number of colours, the empty cell included.
    pub colors: usize,
    /// Whether the question names neither marks nor colours, so that the subject's own marks are meant.
    pub has_own_marks: bool,
}

impl<'a> Problem<'a> {
    pub fn new(subject: &'a Subject, question: &Arranging) -> Result<Self, Error> {
        let free: Vec<Cell> = subject.stones.empty_cells().collect();
        let own_colors = if matches!(subject.marks, None | Some(Marks::Crosses)) { 2 } else { 3 };
        let (palette, colors, renaming) = match (&question.marks, question.colors) {
            (Some(_), colors) if colors.is_some() || question.inventory => {
                return Err(Error::new(
                    "--marks asks for one count, so it goes with neither --colors nor --inventory",
                ));
            }
            (Some(marks), _) => {
                check_marks(subject, marks, free.len())?;
                (Palette::marks(marks.clone()), marks.len() + 1, Renaming::Marks)
            }
            (None, Some(colors)) if colors > MAX_COLORS => {
                return Err(Error::new(format!(
                    "there are too many colours: the limit is {}",
                    Count::from(MAX_COLORS)
                )));
            }
            (None, Some(0)) if question.inventory => {
                return Err(Error::new("an inventory needs at least 1 colour"));
            }
            (None, Some(colors)) => (Palette::colors(colors), colors, Renaming::All),
            (None, None) => (Palette::colors(own_colors), own_colors, Renaming::Marks),
        };
        if question.swap_marks && subject.has_stones() {
            return Err(Error::new("the marks cannot be swapped, because some are on the board already"));
        }
        Ok(Self {
            subject,
            group: subject.group.restricted(&free),
            free,
            palette: palette.renaming(if question.swap_marks { renaming } else { Renaming::None }),
            colors,
            has_own_marks: question.marks.is_none() && question.colors.is_none(),
        })
    }

    /// "board" or "colouring", with a number.
    pub fn boards(&self, count: &Count) -> String {
        plural(count, self.noun(), &format!("{}s", self.noun()))
    }

    pub fn noun(&self) -> &'static str {
        if self.subject.marks.is_some() { "board" } else { "colouring" }
    }

    /// A colouring of the free cells on one line, as in `XO./.X./..O`.
    pub fn write(&self, coloring: &[u8], line: &mut String) {
        let mut colors = coloring.iter();
        let mut write_cell = |line: &mut String, cell: Cell| match self.subject.stones.get(cell) {
            Some(stone) => *line += &stone.to_string(),
            None => line.extend(colors.next().map(|&color| char::from(SYMBOLS[usize::from(color)]))),
        };
        line.clear();
        let Some(grid) = self.subject.layout.grid() else {
            return (0..self.subject.cells.len()).for_each(|cell| write_cell(line, cell));
        };
        for row in grid.sites().chunks(grid.width()) {
            for &site in row {
                match site {
                    Some(cell) => write_cell(line, cell),
                    None => line.push('#'),
                }
            }
            line.push('/');
        }
        line.pop();
    }

    /// The picture of a colouring of the free cells. With more colours than marks, each is a letter and a shade.
    pub fn scene(&self, coloring: &[u8]) -> Scene {
        let mut scene = self.subject.scene(&self.subject.stones).unlabelled();
        let mut overlay = Overlay::default();
        for (&cell, color) in self.free.iter().zip(coloring.iter().map(|&color| usize::from(color))) {
            let mark = color.checked_sub(1);
            if self.colors <= 1 + Player::BOTH.len() {
                scene.spots[cell].piece = mark.map(|mark| Piece::Mark(Player::BOTH[mark]));
            } else {
                scene.note(cell, color_name(color), Tone::Plain);
                overlay.shades.extend(mark.map(|mark| (cell, mark)));
            }
        }
        self.subject.diagram(scene, overlay)
    }
}

/// What a colour is called: a dot for the empty cell, then X, O, A, B and so on.
pub(super) fn color_name(color: usize) -> String {
    SYMBOLS.get(color).map_or_else(|| format!("M{color}"), |&symbol| char::from(symbol).to_string())
}

fn check_marks(subject: &Subject, marks: &[usize], cells: usize) -> Result<(), Error> {
    if !(1..=MAX_MARKS).contains(&marks.len()) {
        return Err(Error::new(format!("give the numbers of 1 to {MAX_MARKS} kinds of mark")));
    }
    let total: u128 = marks.iter().map(|&count| count as u128).sum();
    if total > cells as u128 {
        let room = if subject.has_stones() {
            plural(cells, "empty cell", "empty cells")
        } else {
            plural(cells, "cell", "cells")
        };
        return Err(Error::new(format!(
            "{} cannot fit: {} has {room}",
            plural(total, "mark", "marks"),
            subject.name
        )));
    }
    Ok(())
}
