//! `+wild`: each player may place either mark.

use loshu_group::Hypergraph;

use super::{
    ENDED_BEFORE, Marks, PiecePosition, Rules, is_in_line, line_outcome, line_verb, one_move_made_all_lines,
};
use crate::source::Modifier;
use crate::{Board, Cell, Move, Piece, Placement, Player};

#[derive(Debug)]
pub(crate) struct Wild(pub Placement);

impl Wild {
    fn ply(&self, board: &Board) -> usize {
        self.0.playable_cells().len() - board.empty_cells().count()
    }

    fn is_supported(&self, board: &Board, cell: Cell) -> bool {
        self.0.support(cell).is_none_or(|below| board.get(below).is_some())
    }

    fn has_line(&self, board: &Board) -> bool {
        (0..self.0.cell_count()).any(|cell| is_in_line(&self.0, board, cell))
    }

    fn judged(&self, board: Board, has_line: bool) -> PiecePosition {
        let (base, ply) = (&self.0, self.ply(&board));
        let to_move = base.starter().after(ply);
        let outcome = has_line.then(|| line_outcome(base.goal().lines_help(), to_move.opponent()));
        PiecePosition { board, to_move, outcome: outcome.or((ply == base.max_plies()).then(|| base.tie())) }
    }
}

impl Rules for Wild {
    fn marks(&self) -> Marks {
        Marks::Wild
    }

    fn description(&self) -> String {
        format!(
            "Each player may place either mark. Whoever completes a line of one mark {}.",
            line_verb(self.0.goal().lines_help())
        )
    }

    fn base(&self) -> Option<&Placement> {
        Some(&self.0)
    }

    fn modifier(&self) -> Option<Modifier> {
        Some(Modifier::Wild)
    }

    fn hypergraph(&self) -> Hypergraph {
        self.0.hypergraph()
    }

    fn start(&self) -> PiecePosition {
        self.judged(self.0.starting_board(), false)
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        let board = &position.board;
        let cells: Vec<Cell> = if self.0.has_gravity() {
            self.0
                .stacks()
                .iter()
                .filter_map(|stack| stack.iter().copied().find(|&cell| board.get(cell).is_none()))
                .collect()
        } else {
            board.empty_cells().collect()
        };
        cells.into_iter().flat_map(|cell| Player::BOTH.map(|mark| Move::Wild(cell, mark))).collect()
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        let Move::Wild(cell, mark) = choice else { panic!("{choice:?} is not a wild move") };
        let board = position.board_with(cell, Piece::Mark(mark));
        let has_line = is_in_line(&self.0, &board, cell);
        self.judged(board, has_line)
    }

    fn arise(&self, board: Board, _: Player) -> Result<PiecePosition, String> {
        let (base, names) = (&self.0, self.0.cell_names());
        let (start, filled) =
            (base.starting_board(), || (0..names.len()).filter(|&cell| board.get(cell).is_some()));
        if let Some(cell) =
            (0..names.len()).find(|&cell| start.get(cell).is_some() && start.get(cell) != board.get(cell))
        {
            return Err(format!("the starting stone on {} is missing", names[cell]));
        }
        if let Some(cell) = filled().find(|&cell| !self.is_supported(&board, cell)) {
            return Err(format!("{} floats above an empty cell", names[cell]));
        }
        if self.ply(&board) > base.max_plies() {
            return Err(format!("the game ends after {}", crate::plural(base.max_plies(), "ply", "plies")));
        }
        let is_on_top = |&cell: &Cell| {
            start.get(cell).is_none() && filled().all(|other| base.support(other) != Some(cell))
        };
        let has_line = self.has_line(&board);
        if has_line
            && !one_move_made_all_lines(&board, filled().filter(is_on_top), |before| self.has_line(before))
        {
            return Err(ENDED_BEFORE.to_owned());
        }
        Ok(self.judged(board, has_line))
    }
}
