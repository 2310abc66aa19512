//! The hand-written valuation of a game whose marks are shared, move or vanish.

use loshu_rules::{AnyGame, AnyPosition, Cell, Game, Marks, Move, PerPlayer, Piece};

use super::open_lines::worth;
use super::{Step, Walk};
use crate::Seat;

/// Walks the plain rules. It values open lines where marks have owners, and freedom to move where there are no
/// lines. With shared marks a line is as good for one player as for the other, so only endings count.
pub(super) struct Pieces {
    game: AnyGame,
    lines: PerPlayer<Vec<Vec<Cell>>>,
    trail: Vec<AnyPosition>,
    work: u64,
}

impl Pieces {
    pub fn new(game: &AnyGame) -> Self {
        let lines =
            PerPlayer::from_fn(|seat| if game.marks().are_shared() { Vec::new() } else { game.lines(seat) });
        Self { game: game.clone(), lines, trail: vec![game.start()], work: 0 }
    }

    fn position(&self) -> &AnyPosition {
        &self.trail[self.trail.len() - 1]
    }

    /// For the player to move.
    fn value_of(&self, position: &AnyPosition) -> i64 {
        if self.game.marks() == Marks::Ls {
            return self.game.moves(position).len() as i64;
        }
        let open_worth = |seat: Seat| {
            let lacking = |line: &Vec<Cell>| {
                let mut marks = line.iter().map(|&cell| position.piece(cell).and_then(Piece::mark));
                marks.try_fold(0, |lacking, mark| {
                    mark.map_or(Some(lacking + 1), |mark| (mark == seat).then_some(lacking))
                })
            };
            self.lines[seat].iter().filter_map(lacking).map(worth).sum::<i64>()
        };
        let mover = self.game.to_move(position);
        let lead = open_worth(mover) - open_worth(mover.opponent());
        if self.game.base().is_none_or(|base| base.goal().lines_help()) { lead } else { -lead }
    }
}

impl Walk for Pieces {
    fn load(&mut self, position: &AnyPosition) {
        (self.trail, self.work) = (vec![position.clone()], 0);
    }

    fn valuation(&self) -> i64 {
        self.value_of(self.position())
    }

    fn steps(&mut self, _sees_threats: bool, steps: &mut Vec<Step>) {
        let (seat, moves) = (self.game.to_move(self.position()), self.game.moves(self.position()));
        self.work += (moves.len() * (100 + 8 * self.game.cell_count() + 8 * self.lines[seat].len())) as u64;
        steps.extend(moves.into_iter().map(|play| {
            let after = self.game.play(self.position(), play);
            Step::new(play, seat, self.game.outcome(&after), || -self.value_of(&after))
        }));
    }

    fn play(&mut self, choice: Move) {
        self.trail.push(self.game.play(self.position(), choice));
    }

    fn undo(&mut self, _choice: Move) {
        self.trail.pop();
    }

    fn work(&self) -> u64 {
        self.work
    }
}
