//! A game in progress between a person and a player.

use fastrand::Rng;
use loshu_draw::Scene;
use loshu_limits::Watch;
use loshu_rules::{Error, Game, Move, Outcome, Player, Record};
use serde::Serialize;

use super::require_turn;
use crate::{Answer, Entrant, Study, choose};

/// A position that comes up this many times ends the game as a draw.
const REPETITIONS: usize = 3;

/// A game between a person and a player. As an answer, it is the state of that game.
pub struct Sitting<'a> {
    study: &'a Study<'a>,
    /// Where the game began. Its moves cannot be undone.
    opening: Record,
    record: Record,
    mark: Player,
    rng: Rng,
}

impl<'a> Sitting<'a> {
    /// A game from the end of `record`. The person has `mark`, or else the seat that `opponent` was not made for,
    /// or else the turn.
    pub fn new(
        study: &'a Study,
        record: &Record,
        mark: Option<Player>,
        opponent: &Entrant,
        seed: u64,
    ) -> Result<Self, Error> {
        require_turn(study, record)?;
        let mark = opponent.facing(study, record, mark)?;
        Ok(Self { study, opening: record.clone(), record: record.clone(), mark, rng: Rng::with_seed(seed) })
    }

    /// The person's mark.
    pub fn mark(&self) -> Player {
        self.mark
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    fn outcome(&self) -> Option<Outcome> {
        let game = self.study.game();
        let is_repeated = || {
            self.record.situations(game).filter(|situation| *situation == self.record.end).count()
                >= REPETITIONS
        };
        game.outcome(&self.record.end.position)
            .or_else(|| (game.loops() && is_repeated()).then_some(Outcome::Draw))
    }

    /// Whether the game has ended, by its rules or by a third repetition.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The moves that may be made now.
    pub fn legal_moves(&self) -> Vec<String> {
        if self.is_over() {
            Vec::new()
        } else {
            self.study.names(&self.study.game().moves(&self.record.end.position))
        }
    }

    /// Makes the person's move.
    pub fn play(&mut self, typed: &str) -> Result<(), Error> {
        if self.is_over() {
            return Err(Error::new("the game is over"));
        }
        let [choice] = self.study.reader().record(Some(self.record.end.clone()), typed)?.moves[..] else {
            return Err(Error::new("give one move at a time"));
        };
        self.record.play(self.study.game(), choice);
        Ok(())
    }

    /// Has `opponent` move, if it is its turn.
    pub fn reply(&mut self, opponent: &mut Entrant, watch: &Watch) -> Result<(), Error> {
        if !self.is_over() && self.record.end.to_move(self.study.game()) != self.mark {
            let choice = choose(self.study, &self.record, opponent, self.rng.u64(..), watch)?.choice;
            self.record.play(self.study.game(), choice);
        }
        Ok(())
    }

    /// The moves before the person's last, if the person has made one.
    pub fn kept_by_undo(&self) -> Option<&[Move]> {
        let (first, mover) = (self.opening.moves.len(), self.opening.end.to_move(self.study.game()));
        let last = (first..self.record.moves.len()).rfind(|&ply| mover.after(ply - first) == self.mark)?;
        Some(&self.record.moves[..last])
    }

    /// Takes back the person's last move, and any reply.
    pub fn undo(&mut self) -> Result<(), Error> {
        let kept = self.kept_by_undo().ok_or_else(|| Error::new("you have no move to take back"))?;
        self.record = self.opening.continued(self.study.game(), &kept[self.opening.moves.len()..]);
        Ok(())
    }

    /// Goes back to where the game began.
    pub fn restart(&mut self) {
        self.record = self.opening.clone();
    }

    fn winner(&self) -> Option<Player> {
        self.outcome()?.winner().map(|seat| self.record.end.seating.mark(seat))
    }
}

/// The fields of a [`Sitting`].
#[derive(Serialize)]
struct State {
    board: String,
    moves: Vec<String>,
    legal: Vec<String>,
    to_move: Player,
    finished: bool,
    winner: Option<Player>,
}

impl Serialize for Sitting<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, moves, to_move) = (
            self.study.written(&self.record.end),
            self.study.names(&self.record.moves),
            self.record.end.to_move(self.study.game()),
        );
        State {
            board,
            moves,
            legal: self.legal_moves(),
            to_move,
            finished: self.is_over(),
            winner: self.winner(),
        }
        .serialize(serializer)
    }
}

impl Answer for Sitting<'_> {
    fn sentence(&self) -> String {
        let (game, end) = (self.study.game(), &self.record.end);
        let reply = self.record.moves.last().filter(|_| end.to_move(game) == self.mark);
        let reply =
            reply.map(|&choice| format!("{} played {}. ", self.mark.opponent(), self.study.name(choice)));
        let state = match self.winner() {
            Some(winner) if winner == self.mark => "You win.",
            Some(_) => "You lose.",
            None if game.outcome(&end.position).is_some() => "It is a draw.",
            None if self.is_over() => "It is a draw, by repetition.",
            None => "Your move.",
        };
        reply.unwrap_or_default() + state
    }

    fn scene(&self) -> Scene {
        self.study
            .board_scene(&self.record.end)
            .picking(self.record.moves.last().and_then(|last| last.cell()))
            .into()
    }
}
