//! Reads a list of moves and plays it.

use super::move_names::{MoveNames, Notation, Target};
use super::rows::without_assignment;
use super::{Seating, Situation};
use crate::error::head;
use crate::text::{is_separator, listed};
use crate::{Cell, Error, Game, Grid, Placement, Position};

/// A typed list, cut into one piece for each move.
pub(super) struct MoveList<'a> {
    game: &'a Placement,
    names: &'a MoveNames,
    text: &'a str,
    moves: Vec<&'a str>,
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> MoveList<'a> {
    pub fn new(game: &'a Placement, names: &'a MoveNames, text: &'a str) -> Self {
        let mut moves: Vec<&str> = Vec::with_capacity(text.len());
        let mut awaits_column = false;
        for word in without_assignment(text).split(is_separator).filter(|word| !word.is_empty()) {
            let number = is_number(word);
            let length = if number && names.runs_together { 1 } else { word.len() };
            for piece in (0..word.len()).step_by(length).map(|start| &word[start..start + length]) {
                let row = moves.pop_if(|_| awaits_column && number);
                awaits_column = names.in_pairs && number && row.is_none();
                moves.push(row.map_or(piece, |row| spanning(text, row, piece)));
            }
        }
        Self { game, names, text, moves }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether each piece names a move of the game, legal here or not.
    pub fn names_only_moves(&self) -> bool {
        self.moves.iter().all(|typed| self.names.target(typed).is_some())
    }

    /// Whether the text, though faulty, looks meant as moves, since it has what no board has.
    pub fn resembles_moves(&self) -> bool {
        self.text.contains(|c| matches!(c, '3'..='9')) && !self.text.contains(['x', 'X', 'o', 'O'])
            || self.moves.iter().any(|typed| !is_number(typed) && self.names.target(typed).is_some())
    }

    pub fn play(&self, from: Situation) -> Result<Situation, Error> {
        let Situation { mut position, seating } = from;
        let mut played = Vec::with_capacity(self.moves.len());
        for (number, typed) in (1..).zip(&self.moves) {
            let turn = Turn { list: self, position: &position, seating, played: &played, number, typed };
            let cell = turn.cell().map_err(|error| error.within(self.text, typed))?;
            position = self.game.play(&position, cell);
            played.push(cell);
        }
        Ok(Situation { position, seating })
    }

    /// Draws each numbering under which the list is legal, or failing that under which it names moves.
    fn ask_for_notation(&self, grid: &Grid, from: Situation) -> Error {
        let fits = |(notation, names): &(Notation, MoveNames)| {
            let list = MoveList::new(self.game, names, self.text);
            (*notation != Notation::Columns0 && list.names_only_moves()).then(|| list.play(from).is_ok())
        };
        let all: Vec<_> = Notation::ALL
            .into_iter()
            .filter_map(|n| Some((n, MoveNames::new(self.game, Some(n)).ok()?)))
            .collect();
        let best = all.iter().map(fits).max().flatten();
        let drawings = all.iter().filter(|choice| fits(choice) == best).map(|(notation, names)| {
            let label = |site: &Option<Cell>| site.map_or("#", |cell| names.name(cell));
            let width = grid.sites().iter().map(|site| label(site).len()).max().unwrap_or(0);
            let rows = grid.sites().chunks(grid.width()).enumerate().map(|(row, sites)| {
                let flag = if row == 0 { format!("--notation {notation}") } else { String::new() };
                let cells: String = sites.iter().map(|site| format!(" {:>width$}", label(site))).collect();
                format!("\n  {flag:19}{cells}")
            });
            rows.collect::<String>()
        });
        let lead = if best.is_some() {
            "say which numbering you mean"
        } else {
            "no numbering has all of these numbers"
        };
        Error::new("people number the cells in ways that conflict, so numbers need --notation").help(format!(
            "{lead}, or use names, from a1 at the bottom left\n{}",
            drawings.collect::<Vec<_>>().join("\n")
        ))
    }
}

/// The part of `text` from the start of its slice `first` to the end of its slice `last`.
fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    &text[offset(first)..offset(last) + last.len()]
}

/// One typed move, in the position that it is played from.
struct Turn<'a> {
    list: &'a MoveList<'a>,
    position: &'a Position,
    seating: Seating,
    played: &'a [Cell],
    number: usize,
    typed: &'a str,
}

impl Turn<'_> {
    fn cell(&self) -> Result<Cell, Error> {
        let MoveList { game, names, .. } = *self.list;
        let Some(target) = names.target(self.typed) else {
            return Err(self.unknown());
        };
        if let Some(outcome) = game.outcome(self.position) {
            let ending = outcome
                .winner()
                .map_or("in a draw".to_owned(), |role| format!("with a win for {}", self.seating.mark(role)));
            return Err(self
                .illegal(format!("the game has already ended {ending}"))
                .help("leave out this move and any after it"));
        }
        let cell = match target {
            Target::Cell(cell) => cell,
            Target::Stack(stack) => {
                let free = game.stacks()[stack].iter().find(|&&cell| self.position.owner(cell).is_none());
                *free.ok_or_else(|| self.illegal(format!("column {} is full", self.typed)))?
            }
        };
        if game.is_open(self.position, cell) { Ok(cell) } else { Err(self.closed(cell)) }
    }

    fn unknown(&self) -> Error {
        let MoveList { game, names, .. } = *self.list;
        match game.grid() {
            Some(grid) if names.needs_notation && is_number(self.typed) => self
                .list
                .ask_for_notation(grid, Situation { position: *self.position, seating: self.seating }),
            _ if names.in_pairs && self.typed.len() == 1 && is_number(self.typed) => {
                self.illegal("its row has no column".to_owned())
            }
            _ if names.runs_together
                && self.typed == "0"
                && MoveNames::new(game, Some(Notation::Columns0)).is_ok() =>
            {
                self.illegal("there is no column 0".to_owned())
                    .help("columns count from 1; to count from 0, add --notation columns0")
            }
            _ => self.illegal(format!("the game has no move `{}`", head(self.typed))),
        }
    }

    fn closed(&self, cell: Cell) -> Error {
        let (game, typed) = (self.list.game, head(self.typed));
        if let Some(role) = self.position.owner(cell) {
            let mark = self.seating.mark(role);
            return self.illegal(format!("{typed} is taken")).label(
                match self.played.iter().position(|&earlier| earlier == cell) {
                    Some(index) => format!("{mark} played here on move {}", index + 1),
                    None => format!("{mark} was here before these moves"),
                },
            );
        }
        match game.support(cell).filter(|&below| self.position.owner(below).is_none()) {
            Some(below) => self.illegal(format!("{typed} is above the empty {}", game.cell_names()[below])),
            None => self.illegal(format!("the rules do not allow {typed} as the first move")),
        }
    }

    fn illegal(&self, reason: String) -> Error {
        let MoveList { game, names, .. } = *self.list;
        let error = Error::new(format!("move {} is illegal: {reason}", self.number));
        let mut open = game.moves(self.position);
        if let Some(grid) = game.grid().filter(|_| names.needs_notation) {
            // Cell names count rows from the bottom.
            open.sort_by_key(|&cell| {
                (grid.site(cell) / (grid.width() * grid.height()), grid.height() - grid.coordinates(cell)[1])
            });
        }
        let noun = if game.has_gravity() { "columns" } else { "cells" };
        match open.as_slice() {
            [] => error,
            open => error
                .help(format!("the open {noun} are {}", listed(open.iter().map(|&cell| names.name(cell))))),
        }
    }
}
