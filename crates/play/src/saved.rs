//! What the files of saved players have in common.

use std::fmt::Write;
use std::path::Path;

use loshu_rules::{
    AnyGame, AnyPosition, Board, Error, Game, Input, Move, Piece, Reader, Seating, Setup, Situation,
};

use crate::Seat;

/// The largest saved player that is read.
const MAX_MEGABYTES: u64 = 256;

/// Reads the saved player at `path` with `parse`, and names the file in any error.
pub fn read_saved<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    parse(&Input::open(path)?.whole(MAX_MEGABYTES)?).map_err(|error| error.in_file(&path.to_string_lossy()))
}

/// Sixteen hex digits that stand for the rules, whatever the game is called. They catch mix-ups, not forgeries.
pub fn fingerprint(game: &AnyGame) -> String {
    let start = game.start();
    let mut rules =
        format!("{:?} {:?} {:?} {}", game.cell_names(), game.stacks(), game.marks(), game.to_move(&start));
    let mut add = |part: &dyn std::fmt::Debug| write!(rules, " {part:?}").expect("a string takes any text");
    add(&game.base().map(|base| {
        (base.goal().is_sudden(), base.goal().lines_help(), base.tie().winner(), base.max_plies())
    }));
    for seat in Seat::BOTH {
        let mut lines = game.lines(seat);
        lines.sort_unstable();
        add(&lines);
    }
    if let Some(allowed) = game.base().and_then(|base| base.first_moves()) {
        add(&allowed);
    }
    // One game, played to its end, shows the starting stones and the rules of a piece game.
    let line = std::iter::successors(Some(start), |position| {
        Some(game.play(position, *game.moves(position).first()?))
    });
    for position in line.take(crate::MAX_GAME_PLIES) {
        add(&(
            game.board(&position).written(game.layout()),
            game.moves(&position).len(),
            game.outcome(&position).map(|outcome| outcome.winner()),
        ));
    }
    // FNV-1a, which unlike the standard hashers is the same in every build.
    format!(
        "{:016x}",
        rules.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte))
            .wrapping_mul(0x100_0000_01b3))
    )
}

/// An error unless a file that names a game and its `rules` fingerprint was saved for `game`.
pub fn check_saved_for(game: &AnyGame, name: &str, rules: &str) -> Result<(), Error> {
    match rules == fingerprint(game) {
        true => Ok(()),
        false if name == game.name() => {
            Err(Error::new(format!("it was saved for other rules than {name} now has")))
        }
        false => Err(Error::new(format!("it was saved for {name}, not {}", game.name()))),
    }
}

/// Writes and reads the positions in which one seat is to move, in the game's own terms.
pub struct SavedPositions<'a> {
    reader: Reader<'a>,
    seat: Seat,
}

impl<'a> SavedPositions<'a> {
    /// For the turns of `seat`.
    pub fn new(game: &'a AnyGame, seat: Seat) -> Self {
        let setup = Setup { notation: None, first: Some(game.starter()), to_move: Some(seat) };
        Self { reader: Reader::new(game, &setup).expect("a game's own notation fits it"), seat }
    }

    /// Whether a position is best told by what each player holds.
    pub fn lists_cells(game: &AnyGame) -> bool {
        game.grid().is_none() && game.placement().is_some()
    }

    /// As in `XO./.X./..O`, or without a grid `you (2 5) they (1 8)`.
    pub fn write(&self, position: &AnyPosition) -> String {
        let game = self.reader.game();
        let board = game.board(position);
        let held = |seat| {
            board.cells_of(seat).map(|cell| game.cell_names()[cell].as_str()).collect::<Vec<_>>().join(" ")
        };
        if Self::lists_cells(game) {
            format!("you ({}) they ({})", held(self.seat), held(self.seat.opponent()))
        } else {
            board.written(game.layout())
        }
    }

    /// The name of a move.
    pub fn name(&self, play: Move) -> String {
        self.reader.names().name(play).into_owned()
    }

    /// The position that [`SavedPositions::write`] wrote.
    pub fn read(&self, text: &str) -> Result<AnyPosition, Error> {
        let game = self.reader.game();
        let board =
            if Self::lists_cells(game) { self.listed_board(text)? } else { Board::parse(game, text)? };
        Ok(self.reader.board(board)?.situation()?.position)
    }

    fn listed_board(&self, text: &str) -> Result<Board, Error> {
        let game = self.reader.game();
        let ["you", own, "they", other, ""] = text.split(['(', ')']).map(str::trim).collect::<Vec<_>>()[..]
        else {
            return Err(Error::new("a position is written as in `you (2 5) they (1 8)`"));
        };
        let mut board = Board::empty(game.cell_count());
        for (names, seat) in [(own, self.seat), (other, self.seat.opponent())] {
            for name in names.split_whitespace() {
                let cell = game
                    .cell_names()
                    .iter()
                    .position(|known| known == name)
                    .filter(|&cell| board.get(cell).is_none());
                board.set(
                    cell.ok_or_else(|| Error::new(format!("`{name}` is not a free cell")))?,
                    Some(Piece::Mark(seat)),
                );
            }
        }
        Ok(board)
    }

    /// The one legal move that `text` names.
    pub fn read_move(&self, position: &AnyPosition, text: &str) -> Result<Move, Error> {
        let from = Situation { position: position.clone(), seating: Seating::default() };
        match self.reader.record(Some(from), text).as_ref().map(|record| &record.moves[..]) {
            Ok(&[play]) => Ok(play),
            _ => Err(Error::new(format!("`{}` is not a legal move there", text.trim()))),
        }
    }
}
