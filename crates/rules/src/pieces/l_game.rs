//! De Bono's L game, on 4×4. A set of cells is a 16-bit mask.

use loshu_bits::Bits;
use loshu_group::Hypergraph;

use super::{Marks, PiecePosition, Rules};
use crate::{Board, Move, Outcome, Piece, Placement, Player};

const CELLS: usize = 16;

#[derive(Debug)]
pub(crate) struct LGame {
    /// Each place for an L.
    places: Vec<u64>,
}

fn cells_with(board: &Board, piece: Option<Piece>) -> u64 {
    u64::of((0..CELLS).filter(|&cell| board.get(cell) == piece))
}

impl LGame {
    /// The lines of `shapes` are the places for an L.
    pub fn new(shapes: &Placement) -> Self {
        Self { places: shapes.lines(Player::X).iter().map(|line| u64::of(line.iter())).collect() }
    }

    /// Where the mover's L may go, each with the cells that it leaves empty.
    fn landings(&self, board: &Board, mover: Player) -> impl Iterator<Item = (u64, u64)> + '_ {
        let own = cells_with(board, Some(Piece::Mark(mover)));
        let room = own | cells_with(board, None);
        self.places
            .iter()
            .filter(move |&&place| place & !room == 0 && place != own)
            .map(move |&place| (place, room & !place))
    }

    fn judged(&self, board: Board, to_move: Player) -> PiecePosition {
        let outcome =
            self.landings(&board, to_move).next().is_none().then_some(Outcome::Won(to_move.opponent()));
        PiecePosition { board, to_move, outcome }
    }
}

impl Rules for LGame {
    fn marks(&self) -> Marks {
        Marks::Ls
    }

    fn description(&self) -> String {
        "Move your L to a new place, then move one neutral piece if you like. A player who cannot move the L loses.".to_owned()
    }

    fn base(&self) -> Option<&Placement> {
        None
    }

    fn hypergraph(&self) -> Hypergraph {
        let mut graph = Hypergraph::new(CELLS);
        graph.add_family(self.places.iter().map(|place| place.ones()));
        graph
    }

    fn start(&self) -> PiecePosition {
        let mut board = Board::empty(CELLS);
        for (cell, symbol) in
            concat!("NXX.", ".OX.", ".OX.", ".OON").char_indices().filter(|&(_, symbol)| symbol != '.')
        {
            board.set(cell, Some(symbol.to_string().parse().map_or(Piece::Neutral, Piece::Mark)));
        }
        self.judged(board, Player::X)
    }

    fn moves(&self, position: &PiecePosition) -> Vec<Move> {
        let (neutrals, mut moves) = (cells_with(&position.board, Some(Piece::Neutral)), Vec::new());
        for (place, empty) in self.landings(&position.board, position.to_move) {
            let shifts =
                neutrals.ones().flat_map(|from| empty.ones().map(move |to| Some([from as u8, to as u8])));
            moves.extend([None].into_iter().chain(shifts).map(|shift| Move::L(place as u16, shift)));
        }
        moves
    }

    fn play(&self, position: &PiecePosition, choice: Move) -> PiecePosition {
        let Move::L(place, shift) = choice else { panic!("{choice:?} is not an L move") };
        let (mut board, mover) = (position.board.clone(), position.to_move);
        position.board.cells_of(mover).for_each(|cell| board.set(cell, None));
        u64::from(place).ones().for_each(|cell| board.set(cell, Some(Piece::Mark(mover))));
        if let Some([from, to]) = shift {
            board.set(from.into(), None);
            board.set(to.into(), Some(Piece::Neutral));
        }
        self.judged(board, mover.opponent())
    }

    /// Every arrangement of the pieces can arise, with either player to move.
    fn arise(&self, board: Board, to_move: Player) -> Result<PiecePosition, String> {
        if !Player::BOTH
            .iter()
            .all(|&player| self.places.contains(&cells_with(&board, Some(Piece::Mark(player)))))
        {
            return Err("each player's marks must form one L of four cells".to_owned());
        }
        if cells_with(&board, Some(Piece::Neutral)).len() != 2 {
            return Err("there must be two neutral pieces, written N".to_owned());
        }
        Ok(self.judged(board, to_move))
    }
}
