//! Players that are someone else's code.

use loshu_limits::Watch;
use loshu_rules::{Error, ErrorKind, Move, printable};
use serde::Serialize;

use crate::{Choice, Player, Recall, Seat, Turn};

/// How much of a wrong answer is quoted.
const QUOTED_CHARS: usize = 60;

/// What an outside player is told, in the user's marks and notation.
#[derive(Clone, Debug, Serialize)]
pub struct Prompt {
    /// The board, as in `XO./.X./..O`.
    pub board: String,
    /// The moves so far.
    pub moves: Vec<String>,
    /// The moves that it may make.
    pub legal: Vec<String>,
    /// Its mark.
    pub to_move: Seat,
}

impl Prompt {
    fn new(turn: &Turn) -> Self {
        let (game, situation) = (turn.game(), &turn.record.end);
        let names = |moves: &[Move]| moves.iter().map(|&play| turn.arena.name(play)).collect();
        let board = situation.board(game).written(game.layout());
        Self {
            board,
            moves: names(&turn.record.moves),
            legal: names(turn.legal),
            to_move: situation.to_move(game),
        }
    }

    /// `error`, saying in which position it happened.
    fn place(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Declined {
            return error;
        }
        let history =
            if self.moves.is_empty() { String::new() } else { format!(", after {}", self.moves.join(" ")) };
        let placed =
            Error::new(format!("{}, as {} on {}{history}", error.message(), self.to_move, self.board));
        error.advice().into_iter().fold(placed, Error::help)
    }
}

/// A player that puts each position to a function. The answer names a move, or several that are equally likely.
pub struct Outside<F> {
    ask: F,
    ignores_history: bool,
}

impl<F: FnMut(&Prompt, &Watch) -> Result<String, Error>> Outside<F> {
    /// `ignores_history` is the user's word that the answers depend only on the board.
    pub fn new(ask: F, ignores_history: bool) -> Self {
        Self { ask, ignores_history }
    }
}

impl<F: FnMut(&Prompt, &Watch) -> Result<String, Error>> Player for Outside<F> {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let prompt = Prompt::new(turn);
        let moves =
            (self.ask)(&prompt, &turn.arena.watch).and_then(|answer| read_answer(turn, &prompt, &answer));
        moves.map(Choice::evenly).map_err(|error| prompt.place(error))
    }

    fn recall(&self) -> Recall {
        if self.ignores_history { Recall::Position } else { Recall::History }
    }

    fn is_outside(&self) -> bool {
        true
    }
}

fn read_answer(turn: &Turn, prompt: &Prompt, answer: &str) -> Result<Vec<Move>, Error> {
    let words: Vec<&str> = answer
        .split(|c: char| c.is_whitespace() || ",;[]()\"'\u{feff}".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    // In some notations a move is two numbers.
    let is_paired = prompt.legal[0].contains(',') && answer.chars().all(|c| !c.is_alphabetic());
    let read = |words: &[&str]| {
        let name = words.join(",");
        let listed = prompt.legal.iter().position(|legal| *legal == name).map(|index| turn.legal[index]);
        listed.or_else(|| {
            match turn.arena.reader.record(Some(turn.record.end.clone()), &name).ok()?.moves[..] {
                [play] => Some(play),
                _ => None,
            }
        })
    };
    let moves: Option<Vec<Move>> = words.chunks(1 + usize::from(is_paired)).map(read).collect();
    match moves {
        Some(moves) if !moves.is_empty() => Ok(turn.moves_where(|play| moves.contains(&play))),
        _ => {
            let quoted: String = answer.trim().chars().take(QUOTED_CHARS).collect();
            let error = Error::new(format!("the player answered `{quoted}`, which is not a legal move"));
            Err(error.help(format!("the legal moves were {}", printable(&prompt.legal.join(" ")))))
        }
    }
}
