//! Where a player went wrong.

use loshu_rules::{AnyPosition, Error, Game, Move, Record};
use loshu_search::{Precision, Verdict};

use crate::graph::Cursor;
use crate::{Arena, Graph, Seat};

/// A game that the player loses.
#[derive(Clone, Debug)]
pub struct Loss {
    /// The moves of both sides, from the position that was asked about.
    pub moves: Vec<Move>,
    /// Whether it is known that no loss is shorter.
    pub is_shortest: bool,
    /// The place in `moves` of the earliest move known to worsen the player's result.
    pub mistake: Option<usize>,
    /// A move that would have kept the result there.
    pub better: Option<Move>,
    /// Whether every position on the way was solved, so that there is no earlier mistake.
    pub is_solved: bool,
}

impl Loss {
    /// Solves the positions from the last to the first, for as long as the limits allow.
    pub(super) fn explain(
        arena: &Arena,
        root: &Record,
        seat: Seat,
        is_shortest: bool,
        moves: Vec<Move>,
    ) -> Result<Self, Error> {
        let mut loss = Self { moves, is_shortest, mistake: None, better: None, is_solved: true };
        let (game, mut after) = (arena.game(), Verdict::Loss);
        for ply in (0..loss.moves.len()).rev() {
            let position = root.continued(game, &loss.moves[..ply]).end.position;
            let solution = arena.oracle.solve(&position, Precision::Result, &arena.watch)?;
            let (is_own_turn, value) = (game.to_move(&position) == seat, solution.value);
            if is_own_turn && value.worst().0 > after {
                (loss.mistake, loss.better) = (Some(ply), solution.best);
            }
            let Some(before) = if is_own_turn { value } else { value.before_move() }.verdict() else {
                return Ok(Self { is_solved: false, ..loss });
            };
            after = before;
        }
        Ok(loss)
    }
}

/// The result of `position` for `seat`, whoever is to move.
pub(super) fn verdict_of(
    arena: &Arena,
    position: &AnyPosition,
    seat: Seat,
) -> Result<Option<Verdict>, Error> {
    let value = arena.oracle.solve(position, Precision::Result, &arena.watch)?.value;
    Ok(if arena.game().to_move(position) == seat { value } else { value.before_move() }.verdict())
}

/// A point at which the player could force a win, and may play a move that cannot.
#[derive(Clone, Debug)]
pub struct ThrownWin {
    /// The moves that lead there, from the position that was asked about.
    pub moves: Vec<Move>,
    /// The player's move.
    pub play: Move,
    /// A move that wins.
    pub better: Option<Move>,
}

impl ThrownWin {
    /// The one nearest the root among the expanded nodes, or an error if a limit stops the search.
    pub(super) fn first(
        arena: &Arena,
        graph: &Graph,
        root: &Record,
        seat: Seat,
    ) -> Result<Option<Self>, Error> {
        let (game, mut cursor) = (arena.game(), Cursor::new(graph));
        for index in (0..graph.expanded())
            .filter(|&index| graph.nodes[index].mover == seat && graph.nodes[index].outcome.is_none())
        {
            arena.check()?;
            let record = cursor.go(graph, game, index);
            let position = &record.end.position;
            if arena.verdict(position)? != Verdict::Win {
                continue;
            }
            let legal = game.moves(position);
            for play in graph.edges(index).iter().map(|edge| legal[edge.index as usize]) {
                if arena.verdict(&game.play(position, play))? != Verdict::Loss {
                    return Ok(Some(Self {
                        moves: record.moves[root.moves.len()..].to_vec(),
                        play,
                        better: arena.solved(position, Precision::Result)?.best,
                    }));
                }
            }
        }
        Ok(None)
    }
}
