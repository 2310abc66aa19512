//! A study's boards, as answers show them.

use loshu_draw::{BoardScene, Tone};
use loshu_rules::{Cell, Game, Move, Situation};

use crate::Study;

impl Study<'_> {
    /// The board at the end of some moves, with each one's number and remark on the piece that it put there.
    /// Where pieces move or vanish, only the last move is marked.
    pub(crate) fn numbered_scene<'r>(
        &self,
        end: &Situation,
        moves: impl Iterator<Item = (Move, &'r str, Tone)>,
    ) -> BoardScene {
        let mut scene = self.board_scene(end);
        if self.game().loops() {
            return scene.picking(moves.last().and_then(|(choice, ..)| choice.cell()));
        }
        for ((choice, remark, tone), number) in moves.zip(1..) {
            choice.cell().into_iter().for_each(|cell| scene.note(cell, format!("{number}{remark}"), tone));
        }
        scene
    }

    /// The board in the user's marks, with whose turn it is and any line that ended the game.
    pub fn board_scene(&self, situation: &Situation) -> BoardScene {
        let game = self.game();
        let scene = BoardScene::new(game, &situation.board(game)).named_by(self.reader().names());
        if game.outcome(&situation.position).is_none() {
            return scene.captioned(format!("{} to move.", situation.to_move(game)));
        }
        scene.picking(game.completed_lines(&situation.position).into_iter().flatten())
    }

    /// The board after `choice`, with that move picked out and numbered in the caption.
    pub(crate) fn move_scene(
        &self,
        before: &Situation,
        choice: Move,
        number: usize,
        remark: &str,
    ) -> BoardScene {
        let caption = format!("{number}. {} {}{remark}", before.to_move(self.game()), self.name(choice));
        self.board_scene(&before.after(self.game(), choice)).picking(choice.cell()).captioned(caption)
    }

    /// The board with `?` on a wrong move and `!` on the right ones.
    pub(crate) fn lesson_scene(&self, situation: &Situation, wrong: Move, right: &[Move]) -> BoardScene {
        let mut board = self.board_scene(situation);
        let notes = right.iter().map(|&right| (right, "!", Tone::Good)).chain([(wrong, "?", Tone::Bad)]);
        for (choice, text, tone) in notes {
            if let Move::Place(cell) = choice {
                board.note(cell, text, tone);
            }
        }
        board
    }

    /// The cells that a person might point at to mean a move. Under gravity that is its whole stack.
    pub fn touched_cells(&self, choice: Move) -> Vec<Cell> {
        let game = self.game();
        match choice {
            Move::Place(cell) | Move::Wild(cell, _) => {
                game.stacks().iter().find(|stack| stack.contains(&cell)).cloned().unwrap_or(vec![cell])
            }
            Move::Slide(from, to) => vec![from, to],
            Move::L(cells, shift) => {
                let covered = (0..game.cell_count()).filter(|cell| cells >> cell & 1 == 1);
                covered.chain(shift.into_iter().flatten().map(Cell::from)).collect()
            }
        }
    }
}
