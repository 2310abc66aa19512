//! The chances of a position: under random play, by counting paths, and against a known opponent.

use loshu_rules::{ByOutcome, Error, Game, Move, Outcome, Record};
use loshu_search::{Value, Verdict};

use crate::player::seated;
use crate::players::Sound;
use crate::{Arena, Chance, Graph, Player, Seat, refuse_vast};

/// How the chances were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// As fractions, over every line.
    Exact,
    /// Play can loop, so they were refined over every line until they settled.
    Iterated,
    /// They are estimates from this many random games after each move.
    Sampled(u64),
}

/// The chances of one position.
#[derive(Clone, Debug)]
pub struct Odds {
    /// How they were found.
    pub method: Method,
    /// The true value, for the player to move, as far as it is known.
    pub value: Value,
    /// The chances when both players move at random.
    pub random: ByOutcome<Chance>,
    /// Each legal move.
    pub moves: Vec<MoveOdds>,
    /// The share of moves that keep the result, over one position of each class that is not already lost.
    pub forgiveness: Option<f64>,
}

/// The chances after one move.
#[derive(Clone, Debug)]
pub struct MoveOdds {
    /// The move.
    pub play: Move,
    /// Its true worth to the mover.
    pub worth: Value,
    /// The share of the games below it that the mover wins. There is none where play loops, or a sample cannot tell.
    pub path_share: Option<Chance>,
    /// The chances when both players then move at random.
    pub random: ByOutcome<Chance>,
}

/// The odds over every line from the end of `record`. It is declined if they are too many.
pub fn odds(arena: &Arena, record: &Record) -> Result<Odds, Error> {
    let (game, position) = (arena.game(), &record.end.position);
    refuse_vast(game, position)?;
    let graph = Graph::of_game(arena, record, true)?;
    let (values, mut chances) = (graph.values(arena)?, graph.chances(arena, None)?);
    let games = if game.loops() { None } else { Some(graph.games_below(arena)?) };
    let win = Outcome::Won(game.to_move(position));
    let moves = game.moves(position).into_iter().zip(graph.edges(0)).zip(chances.split_off(1)).map(
        |((play, edge), random)| {
            let below = games.as_ref().map(|games| &games[edge.child as usize]);
            let path_share = below.map(|games| Chance::of(games[win].clone(), games.total()));
            MoveOdds { play, worth: values[edge.child as usize].before_move(), path_share, random }
        },
    );
    Ok(Odds {
        method: if game.loops() { Method::Iterated } else { Method::Exact },
        value: values[0],
        moves: moves.collect(),
        random: chances.remove(0),
        forgiveness: forgiveness(&graph, &values),
    })
}

fn forgiveness(graph: &Graph, values: &[Value]) -> Option<f64> {
    let (mut sound, mut all) = (0, 0);
    for (node, value) in values.iter().enumerate().filter(|(_, value)| value.verdict() != Some(Verdict::Loss))
    {
        let worths = graph.edges(node).iter().map(|edge| values[edge.child as usize].before_move());
        all += worths.len();
        sound += worths.filter(|worth| worth.verdict() == value.verdict()).count();
    }
    (all > 0).then(|| sound as f64 / all as f64)
}

/// The most that can be had from an opponent without ever worsening the result.
#[derive(Clone, Debug)]
pub struct Response {
    /// The chance of each ending.
    pub chances: ByOutcome<Chance>,
    /// The chances after each sound move, or on the opponent's turn after each that it might make.
    pub moves: Vec<(Move, ByOutcome<Chance>)>,
}

/// The best answer of `seat` to `opponent`: among sound moves, those with the most wins, then the most draws.
pub fn best_response(
    arena: &Arena,
    record: &Record,
    opponent: &mut dyn Player,
    seat: Seat,
) -> Result<Response, Error> {
    let (game, position) = (arena.game(), &record.end.position);
    refuse_vast(game, position)?;
    if game.loops() && opponent.recall() == crate::Recall::History {
        let error =
            Error::declined("this game can go on for ever, and the opponent may use all of its history");
        return Err(error.help("if it looks only at the board, say --ignores-history"));
    }
    let graph = Graph::between(arena, record, seated(seat, &mut Sound, opponent))?;
    let (mut chances, legal) = (graph.chances(arena, Some(seat))?, game.moves(position));
    let moves =
        graph.edges(0).iter().map(|edge| legal[edge.index as usize]).zip(chances.split_off(1)).collect();
    Ok(Response { chances: chances.remove(0), moves })
}
