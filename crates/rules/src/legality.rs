//! Whether a board can really arise, and if not, why.

use loshu_bits::Bits;

use crate::cells::Words;
use crate::stacking::{self, TooManyOrders};
use crate::text::listed;
use crate::{Board, CellSet, Error, PerPlayer, Placement, Player, Position, Seating, plural};

impl Placement {
    /// The position that `board` shows, or the reason why no game reaches it.
    ///
    /// The error is [`Declined`](crate::ErrorKind::Declined) in the one case where that is not known: a
    /// very large board under gravity, with too many orders of play to try.
    pub fn arise(&self, board: &Board, seating: Seating) -> Result<Position, Error> {
        // Labelling in bulk spends most of its time here, and one word is several times quicker than all.
        match self.cell_count() <= u64::CAPACITY {
            true => self.arise_in::<u64>(board, seating),
            false => self.arise_in::<Words>(board, seating),
        }
    }

    fn arise_in<B: Bits>(&self, board: &Board, seating: Seating) -> Result<Position, Error> {
        if board.bytes().len() != self.cell_count() || !board.is_plain() {
            crate::Marks::Own.check(board, self.cell_count())?;
        }
        let stones = PerPlayer::from_fn(|role| board.plain_marks::<B>(seating.mark(role)));
        let played = PerPlayer::from_fn(|role| stones[role] & !self.starting_stones[role].bits::<B>());
        let ply = (played[Player::X] | played[Player::O]).len() as usize;
        let trial = Trial { game: self, seating, stones, played, ply };
        trial.check_stones()?;
        trial.check_counts()?;
        let (last_moves, line_owner) = trial.possible_last_moves()?;
        trial.check_order(last_moves)?;
        let stones = PerPlayer::from_fn(|role| CellSet::of_bits(stones[role]));
        Ok(if ply == 0 { self.position(stones, ply) } else { self.judged(stones, ply, || line_owner) })
    }
}

/// A board on trial. Its stones are indexed by role; messages name the marks that the user typed.
struct Trial<'a, B> {
    game: &'a Placement,
    seating: Seating,
    stones: PerPlayer<B>,
    played: PerPlayer<B>,
    ply: usize,
}

pub(crate) fn impossible(reason: String) -> Error {
    Error::new(format!("this board cannot arise: {reason}"))
}

impl<B: Bits> Trial<'_, B> {
    fn check_stones(&self) -> Result<(), Error> {
        let (game, names) = (self.game, self.game.cell_names());
        let filled = self.stones[Player::X] | self.stones[Player::O];
        for role in Player::BOTH {
            if let Some(cell) = (game.starting_stones[role].bits::<B>() & !self.stones[role]).ones().next() {
                return Err(impossible(format!(
                    "{} starts with a stone on {}",
                    self.seating.mark(role),
                    names[cell]
                )));
            }
        }
        for cell in filled.ones().take_while(|_| game.has_gravity()) {
            if let Some(below) = game.support(cell).filter(|&below| !filled.contains(below)) {
                return Err(impossible(format!("{} floats above the empty {}", names[cell], names[below])));
            }
        }
        Ok(())
    }

    fn check_counts(&self) -> Result<(), Error> {
        let roles = [self.game.starter, self.game.starter.opponent()];
        let [first, second] = roles.map(|role| self.seating.mark(role));
        let [firsts, seconds] = roles.map(|role| self.played[role].len() as usize);
        let counts =
            || format!("{first} has made {} and {second} {seconds}", plural(firsts, "move", "moves"));
        if firsts.abs_diff(seconds) > 1 {
            return Err(impossible(format!("{}, but the players take turns", counts())));
        }
        if firsts < seconds {
            return Err(impossible(format!("{}, but {first} started", counts())));
        }
        if self.ply > self.game.max_plies {
            let limit = plural(self.game.max_plies, "ply", "plies");
            return Err(impossible(format!("{}, but the game ends after {limit}", counts())));
        }
        Ok(())
    }

    /// The stones that may have been played last, as far as the lines on the board allow, and who has a line that
    /// ended the game.
    fn possible_last_moves(&self) -> Result<(B, Option<Player>), Error> {
        let (game, last) = (self.game, self.game.starter.after(self.ply + 1));
        if !game.goal.is_sudden() || self.ply == 0 {
            return Ok((self.played[last], None));
        }
        let lines =
            |role| game.lines[role].iter().filter(move |line| !line.bits::<B>().meets(!self.stones[role]));
        let names = |line| listed(game.names_of(line));
        let (mover, other) = (self.seating.mark(last), self.seating.mark(last.opponent()));
        if let Some(line) = lines(last.opponent()).next() {
            return Err(impossible(match lines(last).next() {
                Some(_) => "both players have a line, but the first line ends the game".to_owned(),
                None => format!("{mover} moved after {other}'s line {} had ended the game", names(line)),
            }));
        }
        let (common, owner) = lines(last)
            .fold((self.played[last], None), |(common, _), line| (common & line.bits(), Some(last)));
        if common.is_empty() {
            let reason =
                format!("no one move of {mover} is in all of its lines, so the game had already ended");
            return Err(impossible(reason));
        }
        Ok((common, owner))
    }

    /// Looks for an order of play that ends on one of `last_moves`.
    fn check_order(&self, last_moves: B) -> Result<(), Error> {
        let game = self.game;
        if self.ply == 0 {
            return Ok(());
        }
        let starter = self.seating.mark(game.starter);
        let first_moves =
            self.played[game.starter] & game.first_moves.map_or(!B::EMPTY, |cells| cells.bits());
        let one_stone_is_both = self.ply > 1 && (first_moves | last_moves).len() == 1;
        if first_moves.is_empty() || one_stone_is_both {
            return Err(impossible(format!("no stone of {starter} can have been an allowed first move")));
        }
        if !game.has_gravity() {
            return Ok(());
        }
        match stacking::can_alternate(game, self.played, first_moves, last_moves) {
            Ok(true) => Ok(()),
            Ok(false) => {
                let ending = if last_moves == self.played[game.starter.after(self.ply + 1)] {
                    ""
                } else {
                    ", and end with the line"
                };
                Err(impossible(format!(
                    "the marks cannot fall like this if the players take turns, {starter} first{ending}"
                )))
            }
            Err(TooManyOrders) => {
                Err(Error::declined("there are too many orders of play to tell whether this board can arise")
                    .help("give the moves that led to it"))
            }
        }
    }
}
