//! Reads a list of moves and plays it.

use super::move_names::{MoveNames, Notation, Target, Typed};
use super::rows::without_assignment;
use super::{Seating, Situation};
use crate::error::head;
use crate::text::{is_separator, listed};
use crate::{AnyGame, AnyPosition, Cell, Error, Game, Grid, Marks, Move, Piece};

/// A typed list, cut into one piece for each move.
pub(super) struct MoveList<'a> {
    game: &'a AnyGame,
    names: &'a MoveNames,
    text: &'a str,
    moves: Vec<&'a str>,
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> MoveList<'a> {
    pub fn new(game: &'a AnyGame, names: &'a MoveNames, text: &'a str) -> Self {
        let starts_wild = game.marks() == Marks::Wild
            && text.split_once('=').is_some_and(|(_, rest)| rest.starts_with(['X', 'x', 'O', 'o', '0']));
        let list = if starts_wild { text } else { without_assignment(text) };
        let mut moves: Vec<&str> = Vec::with_capacity(text.len());
        let mut awaits_column = false;
        for word in list.split(is_separator).filter(|word| !word.is_empty()) {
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
        self.moves.iter().all(|typed| self.names.parse(typed).is_some())
    }

    /// Whether the text, though faulty, looks meant as moves, since it has what no board has.
    pub fn resembles_moves(&self) -> bool {
        self.text.contains(|c| matches!(c, '3'..='9')) && !self.text.contains(['x', 'X', 'o', 'O'])
            || self.moves.iter().any(|typed| !is_number(typed) && self.names.parse(typed).is_some())
    }

    /// The situation after the moves, and the moves themselves.
    pub fn play(&self, from: Situation) -> Result<(Situation, Vec<Move>), Error> {
        let Situation { mut position, seating } = from;
        let mut played = Vec::with_capacity(self.moves.len());
        for typed in &self.moves {
            let turn = Turn { list: self, position: &position, seating, played: &played, typed };
            let choice = turn.choice().map_err(|error| error.within(self.text, typed))?;
            position = self.game.play(&position, choice);
            played.push(choice);
        }
        Ok((Situation { position, seating }, played))
    }

    /// Draws each numbering under which the list is legal, or failing that under which it names moves.
    fn ask_for_notation(&self, grid: &Grid, from: &Situation) -> Error {
        let fits = |(notation, names): &(Notation, MoveNames)| {
            let list = MoveList::new(self.game, names, self.text);
            (*notation != Notation::Columns0 && list.names_only_moves())
                .then(|| list.play(from.clone()).is_ok())
        };
        let all: Vec<_> = Notation::ALL
            .into_iter()
            .filter_map(|n| Some((n, MoveNames::new(self.game, Some(n)).ok()?)))
            .collect();
        let best = all.iter().map(fits).max().flatten();
        let drawings = all.iter().filter(|choice| fits(choice) == best).map(|(notation, names)| {
            let label = |site: &Option<Cell>| site.map_or("#", |cell| names.cell(cell));
            let width = grid.sites().iter().map(|site| label(site).len()).max().unwrap_or(0);
            let rows = grid.sites().chunks(grid.width()).enumerate().map(|(row, sites)| {
                let flag = if row == 0 { format!("--notation {notation}") } else { String::new() };
                let cells: String =
                    sites.iter().take(32).map(|site| format!(" {:>width$}", label(site))).collect();
                format!("\n  {flag:19}{cells}")
            });
            rows.collect::<String>()
        });
        let lead = if best.is_some() {
            "say which numbering you mean"
        } else {
            "no numbering has all of these numbers"
        };
        let drawings = drawings.collect::<Vec<_>>().join("\n");
        Error::new("people number the cells in ways that conflict, so numbers need --notation")
            .help(format!("{lead}, or use names, from a1 at the bottom left\n{drawings}"))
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
    position: &'a AnyPosition,
    seating: Seating,
    played: &'a [Move],
    typed: &'a str,
}

impl Turn<'_> {
    fn choice(&self) -> Result<Move, Error> {
        let MoveList { game, names, .. } = *self.list;
        let Some(typed) = names.parse(self.typed) else {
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
        let choice = match typed {
            Typed::Place(target) => Move::Place(self.cell(target)?),
            Typed::Wild(target, mark) => Move::Wild(self.cell(target)?, mark),
            Typed::Whole(choice) => choice,
        };
        if game.is_legal(self.position, choice) { Ok(choice) } else { Err(self.refused(choice)) }
    }

    fn cell(&self, target: Target) -> Result<Cell, Error> {
        match target {
            Target::Cell(cell) => Ok(cell),
            Target::Stack(stack) => {
                let cells = &self.list.game.stacks()[stack];
                let free = cells.iter().copied().find(|&cell| self.position.piece(cell).is_none());
                free.ok_or_else(|| self.illegal(format!("column {} is full", self.list.names.cell(cells[0]))))
            }
        }
    }

    fn unknown(&self) -> Error {
        let MoveList { game, names, .. } = *self.list;
        let first_part = self.typed.split(['=', '-']).next().unwrap_or_default();
        match game.grid() {
            Some(grid) if names.needs_notation && !first_part.is_empty() && is_number(first_part) => {
                self.list.ask_for_notation(
                    grid,
                    &Situation { position: self.position.clone(), seating: self.seating },
                )
            }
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

    fn refused(&self, choice: Move) -> Error {
        let (game, typed) = (self.list.game, head(self.typed));
        let cell = choice.cell();
        if let Some(role) = cell.and_then(|cell| self.position.piece(cell)).and_then(Piece::mark) {
            let earlier = self.played.iter().rposition(|earlier| earlier.cell() == cell);
            let owner =
                earlier.map_or(role, |index| game.to_move(self.position).after(self.played.len() - index));
            let mark = self.seating.mark(owner);
            return self.illegal(format!("{typed} is taken")).label(match earlier {
                Some(index) => format!("{mark} played here on move {}", index + 1),
                None => "it was taken before these moves".to_owned(),
            });
        }
        let below = cell
            .and_then(|cell| game.base()?.support(cell))
            .filter(|&below| self.position.piece(below).is_none());
        self.illegal(match (below, game.marks(), choice) {
            (Some(below), ..) => format!("{typed} is above the empty {}", game.cell_names()[below]),
            (_, Marks::Own, _) => format!("the rules do not allow {typed} as the first move"),
            (_, Marks::Wild, _) => format!("a move names its mark, as in {typed}=X"),
            (_, Marks::Crosses, _) => format!("{typed} is on a dead board"),
            (_, Marks::Sliding, Move::Place(_)) => "all marks are down, so one must slide".to_owned(),
            _ => format!("{typed} cannot be played here"),
        })
    }

    fn illegal(&self, reason: String) -> Error {
        let MoveList { game, names, .. } = *self.list;
        let error = Error::new(format!("move {} is illegal: {reason}", self.played.len() + 1));
        let mut open = game.moves(self.position);
        if let Some(grid) = game.grid().filter(|_| names.needs_notation) {
            // Cell names count rows from the bottom.
            let place = |cell: Cell| {
                (grid.site(cell) / (grid.width() * grid.height()), grid.height() - grid.coordinates(cell)[1])
            };
            open.sort_by_cached_key(|choice| choice.cell().map(place));
        }
        let noun = match open.first() {
            None => return error,
            Some(Move::Place(_)) if game.stacks().is_empty() => "open cells",
            Some(Move::Place(_)) => "open columns",
            Some(_) => "legal moves",
        };
        error.help(format!("the {noun} are {}", listed(open.iter().map(|&choice| names.name(choice)))))
    }
}
