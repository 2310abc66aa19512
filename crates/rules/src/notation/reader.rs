//! From what a user typed to a position, with who started it.

use super::move_list::MoveList;
use super::{Board, MoveNames, Notation};
use crate::{Error, ErrorKind, Game, PerPlayer, Placement, Player, Position};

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
}

/// A position together with the marks in which the user sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    /// The position, in terms of roles.
    pub position: Position,
    /// Which mark has which role.
    pub seating: Seating,
}

impl Situation {
    /// The board in the user's marks.
    pub fn board(&self) -> Board {
        Board { marks: PerPlayer::from_fn(|mark| self.position.stones(self.seating.mark(mark))) }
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
    game: &'a Placement,
    names: MoveNames,
    setup: Setup,
    start: Position,
}

impl<'a> Reader<'a> {
    /// A reader, unless the notation does not fit the game.
    pub fn new(game: &'a Placement, setup: &Setup) -> Result<Self, Error> {
        Ok(Self { game, names: MoveNames::new(game, setup.notation)?, setup: *setup, start: game.start() })
    }

    /// The game.
    pub fn game(&self) -> &'a Placement {
        self.game
    }

    /// The names that moves have, in questions and in answers.
    pub fn names(&self) -> &MoveNames {
        &self.names
    }

    /// The position after `moves` from the start.
    pub fn moves(&self, moves: &str) -> Result<Situation, Error> {
        self.play_from_start(&MoveList::new(self.game, &self.names, moves))
    }

    /// A typed `board`, or the start if there is none, with `moves` played from it.
    pub fn read(&self, board: Option<&str>, moves: &str) -> Result<Reading, Error> {
        let Some(board) = board else {
            return self.moves(moves).map(Reading::Possible);
        };
        match self.board(Board::parse(self.game, board)?)? {
            Reading::Possible(from) => {
                MoveList::new(self.game, &self.names, moves).play(from).map(Reading::Possible)
            }
            impossible => Ok(impossible),
        }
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
        self.play_from_start(&list).map(Reading::Possible)
    }

    /// Works out who started `board`, and whether it can arise.
    pub fn board(&self, board: Board) -> Result<Reading, Error> {
        let seating = self.seating_of(&board);
        let arisen = self
            .game
            .arise(&board, seating)
            .and_then(|position| self.check_turn(Situation { position, seating }));
        match arisen {
            Ok(situation) => Ok(Reading::Possible(situation)),
            Err(error) if error.kind() == ErrorKind::Declined => Err(error),
            Err(reason) => {
                Ok(Reading::Impossible { board, reason: self.hint_at_other_starter(&board, seating, reason) })
            }
        }
    }

    fn play_from_start(&self, list: &MoveList) -> Result<Situation, Error> {
        let starter = self.game.starter();
        let first =
            self.setup.first.or(self.setup.to_move.map(|mark| mark.after(list.len()))).unwrap_or(starter);
        self.check_turn(
            list.play(Situation { position: self.start, seating: Seating::with(first, starter) })?,
        )
    }

    fn seating_of(&self, board: &Board) -> Seating {
        let starter = self.game.starter();
        if let Some(first) = self.setup.first {
            return Seating::with(first, starter);
        }
        if !self.start.filled().is_empty() {
            let is_swapped = |role: Player| self.start.stones(role).is_subset(&board.marks[role.opponent()]);
            return Seating { swapped: Player::BOTH.into_iter().all(is_swapped) };
        }
        let first = match board.marks[starter].len().cmp(&board.marks[starter.opponent()].len()) {
            std::cmp::Ordering::Greater => starter,
            std::cmp::Ordering::Less => starter.opponent(),
            std::cmp::Ordering::Equal => self.setup.to_move.unwrap_or(starter),
        };
        Seating::with(first, starter)
    }

    fn check_turn(&self, situation: Situation) -> Result<Situation, Error> {
        let Situation { position, seating } = situation;
        let (first, to_move) =
            (seating.mark(self.game.starter()), seating.mark(self.game.to_move(&position)));
        match self.setup.to_move {
            Some(stated) if stated != to_move => {
                let moves = crate::plural(position.ply(), "move has", "moves have");
                Err(Error::new(format!(
                    "it cannot be {stated}'s turn: {first} started, and {moves} been played"
                )))
            }
            _ => Ok(situation),
        }
    }

    fn hint_at_other_starter(&self, board: &Board, seating: Seating, reason: Error) -> Error {
        let other = Seating { swapped: !seating.swapped };
        match self.game.arise(board, other) {
            Ok(_) => {
                let first = other.mark(self.game.starter());
                reason.help(format!("it can arise if {first} started: say --first {first}"))
            }
            Err(_) => reason,
        }
    }
}
