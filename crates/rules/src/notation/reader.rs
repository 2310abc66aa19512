//! From what a user typed to a position, with who started it.

use std::cmp::Ordering;

use super::move_list::MoveList;
use super::{MoveNames, Notation};
use crate::{AnyGame, AnyPosition, Board, Error, ErrorKind, Game, Move, Player};

/// Which mark has which role.
///
/// The rules give roles to X and O. If the user's game was started by the other mark, the two trade roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seating {
    swapped: bool,
}

impl Seating {
    /// The seating in which `mark` has the role that the rules call `role`.
    pub fn with(mark: Player, role: Player) -> Self {
        Self { swapped: mark != role }
    }

    /// The user's mark for a role. The mapping is its own inverse.
    pub fn mark(self, role: Player) -> Player {
        if self.swapped { role.opponent() } else { role }
    }

    /// A board in the user's marks for one in those of the rules, or the other way round.
    fn relabel(self, game: &AnyGame, board: Board) -> Board {
        if self.swapped && !game.marks().are_shared() { board.with_marks_swapped() } else { board }
    }
}

/// A position together with the marks in which the user sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    /// The position, in terms of roles.
    pub position: AnyPosition,
    /// Which mark has which role.
    pub seating: Seating,
}

impl Situation {
    /// The board in the user's marks.
    pub fn board(&self, game: &AnyGame) -> Board {
        self.seating.relabel(game, game.board(&self.position))
    }

    /// The user's mark for the player to move.
    pub fn to_move(&self, game: &AnyGame) -> Player {
        self.seating.mark(game.to_move(&self.position))
    }

    /// The situation after a legal move.
    pub fn after(&self, game: &AnyGame, choice: Move) -> Self {
        Self { position: game.play(&self.position, choice), seating: self.seating }
    }
}

/// Some moves, and where they lead from and to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Before the first move.
    pub start: Situation,
    /// The moves.
    pub moves: Vec<Move>,
    /// After the last.
    pub end: Situation,
}

impl Record {
    /// Adds a legal move.
    pub fn play(&mut self, game: &AnyGame, choice: Move) {
        self.moves.push(choice);
        self.end = self.end.after(game, choice);
    }

    /// The situation before each move, and then the one after the last.
    pub fn situations<'a>(&'a self, game: &'a AnyGame) -> impl Iterator<Item = Situation> + 'a {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |before| {
            Some(before.after(game, *moves.next()?))
        })
    }

    /// The same game after some more legal moves.
    pub fn continued(&self, game: &AnyGame, moves: &[Move]) -> Self {
        let mut record = self.clone();
        moves.iter().for_each(|&choice| record.play(game, choice));
        record
    }
}

/// What a well-formed board turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A position of the game.
    Possible(Situation),
    /// A board that no game reaches.
    Impossible {
        /// The board as it was read.
        board: Board,
        /// Why it cannot arise.
        reason: Error,
    },
}

impl Reading {
    /// The position, or the reason why there is none.
    pub fn situation(self) -> Result<Situation, Error> {
        match self {
            Self::Possible(situation) => Ok(situation),
            Self::Impossible { reason, .. } => Err(reason),
        }
    }
}

/// What the user has said about how to read positions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// How moves are numbered.
    pub notation: Option<Notation>,
    /// The mark that started the game.
    pub first: Option<Player>,
    /// The mark whose turn it is: on the board if there is one, and otherwise after the moves.
    pub to_move: Option<Player>,
}

/// Reads the positions of one game.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    game: &'a AnyGame,
    names: MoveNames,
    setup: Setup,
    start: AnyPosition,
}

impl<'a> Reader<'a> {
    /// A reader, unless the notation does not fit the game.
    pub fn new(game: &'a AnyGame, setup: &Setup) -> Result<Self, Error> {
        Ok(Self { game, names: MoveNames::new(game, setup.notation)?, setup: *setup, start: game.start() })
    }

    /// The game.
    pub fn game(&self) -> &'a AnyGame {
        self.game
    }

    /// The names that moves have, in questions and in answers.
    pub fn names(&self) -> &MoveNames {
        &self.names
    }

    /// The position after `moves` from the start.
    pub fn moves(&self, moves: &str) -> Result<Situation, Error> {
        Ok(self.record(None, moves)?.end)
    }

    /// A typed `board`, or the start if there is none, with `moves` played from it.
    pub fn read(&self, board: Option<&str>, moves: &str) -> Result<Reading, Error> {
        let from = match board.map(|board| self.board(Board::parse(self.game, board)?)).transpose()? {
            Some(Reading::Possible(from)) => Some(from),
            Some(impossible) => return Ok(impossible),
            None => None,
        };
        Ok(Reading::Possible(self.record(from, moves)?.end))
    }

    /// The same as [`Reader::read`] with the moves kept, for a board that can arise.
    pub fn history(&self, board: Option<&str>, moves: &str) -> Result<Record, Error> {
        self.record(board.map(|_| self.read(board, "")?.situation()).transpose()?, moves)
    }

    /// Plays `moves` from a situation, or from the start if there is none.
    pub fn record(&self, from: Option<Situation>, moves: &str) -> Result<Record, Error> {
        self.play(from, &MoveList::new(self.game, &self.names, moves))
    }

    /// A line of a batch: a move list if every token names a move, and otherwise a board.
    pub fn line(&self, line: &str) -> Result<Reading, Error> {
        let list = MoveList::new(self.game, &self.names, line);
        // A board of blanks in quotes has no tokens, and is the start either way.
        if !list.names_only_moves() {
            match Board::parse(self.game, line) {
                Ok(board) => return self.board(board),
                Err(error) if !list.resembles_moves() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(Reading::Possible(self.play(None, &list)?.end))
    }

    /// Works out who started `board`, and whether it can arise.
    pub fn board(&self, board: Board) -> Result<Reading, Error> {
        let seating = self.seating_of(&board);
        match self
            .arise(&board, seating)
            .and_then(|situation| self.check_turn(&situation).map(|()| situation))
        {
            Ok(situation) => Ok(Reading::Possible(situation)),
            Err(error) if error.kind() == ErrorKind::Declined => Err(error),
            Err(reason) => {
                Ok(Reading::Impossible { reason: self.hint_at_other_starter(&board, seating, reason), board })
            }
        }
    }

    fn arise(&self, board: &Board, seating: Seating) -> Result<Situation, Error> {
        let position = match self.game {
            AnyGame::Placement(game) => AnyPosition::Placement(game.arise(board, seating)?),
            AnyGame::Pieces(game) => {
                let to_move = self.setup.to_move.map_or(self.game.starter(), |mark| seating.mark(mark));
                AnyPosition::Pieces(game.arise(seating.relabel(self.game, board.clone()), to_move)?)
            }
        };
        Ok(Situation { position, seating })
    }

    fn play(&self, from: Option<Situation>, list: &MoveList) -> Result<Record, Error> {
        let (is_whole_game, starter) = (from.is_none(), self.game.starter());
        let start = from.unwrap_or_else(|| {
            let first = self.setup.first.or(self.setup.to_move.map(|mark| mark.after(list.len())));
            Situation {
                position: self.start.clone(),
                seating: Seating::with(first.unwrap_or(starter), starter),
            }
        });
        let (end, moves) = list.play(start.clone())?;
        if is_whole_game {
            self.check_turn(&end)?;
        }
        Ok(Record { start, moves, end })
    }

    fn seating_of(&self, board: &Board) -> Seating {
        let starter = self.game.starter();
        if let Some(first) = self.setup.first {
            return Seating::with(first, starter);
        }
        // Where the marks tell neither who started nor whose turn it is, the stated turn decides.
        let by_turn = || {
            let unswapped = self
                .arise(board, Seating::default())
                .map_or(starter, |situation| situation.to_move(self.game));
            Seating::with(self.setup.to_move.unwrap_or(unswapped), unswapped)
        };
        if self.game.marks().are_shared() {
            return by_turn();
        }
        if let Some(game) = self
            .game
            .placement()
            .filter(|game| Player::BOTH.iter().any(|&role| !game.starting_stones(role).is_empty()))
        {
            let is_swapped = |role: Player| {
                game.starting_stones(role).is_subset(&board.cells_of(role.opponent()).collect())
            };
            return Seating { swapped: Player::BOTH.into_iter().all(is_swapped) };
        }
        match board.count(starter).cmp(&board.count(starter.opponent())) {
            Ordering::Greater => Seating::default(),
            Ordering::Less => Seating { swapped: true },
            Ordering::Equal if self.game.loops() => by_turn(),
            Ordering::Equal => Seating::with(self.setup.to_move.unwrap_or(starter), starter),
        }
    }

    fn check_turn(&self, situation: &Situation) -> Result<(), Error> {
        let (first, to_move) = (situation.seating.mark(self.game.starter()), situation.to_move(self.game));
        match self.setup.to_move {
            Some(stated) if stated != to_move => Err(Error::new(format!(
                "it cannot be {stated}'s turn: {first} started, so {to_move} is to move"
            ))),
            _ => Ok(()),
        }
    }

    fn hint_at_other_starter(&self, board: &Board, seating: Seating, reason: Error) -> Error {
        let other = Seating { swapped: !seating.swapped };
        match self.arise(board, other).and_then(|situation| self.check_turn(&situation)) {
            Ok(()) => {
                let first = other.mark(self.game.starter());
                reason.help(format!("it can arise if {first} started: say --first {first}"))
            }
            Err(_) => reason,
        }
    }
}
