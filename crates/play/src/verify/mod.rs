//! Whether a player can ever lose.

mod blame;
mod hunt;

use std::time::{Duration, Instant};

pub use blame::{Loss, ThrownWin};
use fastrand::Rng;
use loshu_rules::{ByOutcome, Error, ErrorKind, Move, Outcome, Record};
use loshu_search::Verdict;
use num_bigint::BigUint;

use crate::graph::Cursor;
use crate::player::seated;
use crate::{Arena, Choice, Graph, Player, Random, Recall, Seat, Turn};

/// Covering every line and hunting for a loss take turns. The first turn is this long, and each doubles.
const FIRST_ROUND: Duration = Duration::from_millis(250);
/// With no time given: how long to go on counting games once a loss is known.
const COUNTING_PATIENCE: Duration = Duration::from_secs(10);
/// With no time given: how long to hunt when every line cannot be covered.
const HUNTING_PATIENCE: Duration = Duration::from_secs(30);
/// With no time given: the least that each search for a mistake may take.
const BLAME_PATIENCE: Duration = Duration::from_secs(3);
/// A slow outside player is asked a third time only if the position has taken less than this so far.
const REPEATING_PATIENCE: Duration = Duration::from_millis(500);

/// What a player does against every opponent.
#[derive(Clone, Debug)]
pub struct Verification {
    /// Whether every line was followed.
    pub complete: bool,
    /// Whether an outside player gave different answers to one question, so that it may have others.
    pub erratic: bool,
    /// How many positions were covered.
    pub positions: usize,
    /// How many games end each way, if every line was followed and none is endless.
    pub games: Option<ByOutcome<BigUint>>,
    /// The result that best play gets, for the player's seat.
    pub value: Option<Verdict>,
    /// Whether no line is lost. It is true only when nothing was left out.
    pub never_loses: Option<bool>,
    /// Whether every line ends at least as well as `value`.
    pub keeps_value: Option<bool>,
    /// The shortest loss found.
    pub loss: Option<Loss>,
    /// The earliest point found at which the player has a win and lets it go.
    pub thrown_win: Option<ThrownWin>,
    /// Whether the player takes every win that it is offered.
    pub takes_every_win: Option<bool>,
}

/// Plays `player` in `seat` against every reply, from the end of `root`. `seed` decides where it hunts for a
/// loss when that is too much.
pub fn verify(
    arena: &Arena,
    root: &Record,
    player: &mut dyn Player,
    seat: Seat,
    seed: u64,
) -> Result<Verification, Error> {
    let (game, began) = (arena.game(), Instant::now());
    let mut player = Insistent { player, questions: 0, erratic: false };
    let (graph, hunted) = explore(&arena.with_share(0.8), root, &mut player, seat, seed)?;
    let (complete, erratic) = (graph.is_closed(), player.erratic);
    let blaming = |share| {
        arena.with_share(share).or_within(if complete {
            BLAME_PATIENCE.max(2 * began.elapsed())
        } else {
            BLAME_PATIENCE
        })
    };

    let loss = first_ending(&graph, Outcome::Won(seat.opponent()))
        .map(|node| Cursor::new(&graph).go(&graph, game, node).moves[root.moves.len()..].to_vec());
    // The graph holds every line that is no longer than those still waiting.
    let covered_plies = graph.nodes.get(graph.expanded()).map_or(usize::MAX, |node| node.depth as usize);
    let loss = loss
        .into_iter()
        .chain(hunted)
        .min_by_key(Vec::len)
        .map(|moves| {
            Loss::explain(&blaming(0.5), root, seat, moves.len() <= covered_plies.saturating_add(1), moves)
        })
        .transpose()?;
    let games = complete.then(|| graph.games()).flatten();

    let for_all_lines =
        |fails: bool| if fails { Some(false) } else { (complete && !erratic).then_some(true) };
    let never_loses = for_all_lines(loss.is_some());
    let always_wins = for_all_lines(
        loss.is_some() || first_ending(&graph, Outcome::Draw).is_some() || complete && games.is_none(),
    );
    let value = match always_wins {
        Some(true) => Some(Verdict::Win),
        _ => blame::verdict_of(&blaming(0.5), &root.end.position, seat)?,
    };
    let thrown = if always_wins == Some(true) {
        Ok(None)
    } else {
        ThrownWin::first(&blaming(1.0), &graph, root, seat)
    };
    was_stopped(thrown.clone().map(drop))?;
    let keeps_value = match value {
        Some(Verdict::Win) => always_wins,
        Some(Verdict::Draw) => never_loses,
        Some(Verdict::Loss) => Some(true),
        None => None,
    };
    let takes_every_win = thrown.as_ref().ok().and_then(|thrown| for_all_lines(thrown.is_some()));
    let positions = graph.node_count();
    Ok(Verification {
        complete,
        erratic,
        positions,
        games,
        value,
        never_loses,
        keeps_value,
        loss,
        thrown_win: thrown.ok().flatten(),
        takes_every_win,
    })
}

fn first_ending(graph: &Graph, outcome: Outcome) -> Option<usize> {
    graph.nodes.iter().position(|node| node.outcome == Some(outcome))
}

/// Covers as many lines as the limits allow. Gives their graph, and the shortest loss that a hunt found.
fn explore(
    arena: &Arena,
    root: &Record,
    player: &mut Insistent,
    seat: Seat,
    seed: u64,
) -> Result<(Graph, Option<Vec<Move>>), Error> {
    let (game, began) = (arena.game(), Instant::now());
    let mut recall = [Recall::Class; 2];
    recall[seat as usize] = player.recall();
    let (mut graph, mut hunted, mut rng) = (Graph::new(game, root, recall), None, Rng::with_seed(seed));
    let is_endless = game.loops() && player.recall() == Recall::History;
    let mut limits = if is_endless { arena.or_within(HUNTING_PATIENCE) } else { *arena };
    let (mut round, mut is_full) = (FIRST_ROUND, false);
    while !limits.watch.is_over() {
        let waiting = |graph: &Graph| graph.node_count() - graph.expanded();
        let was_waiting = waiting(&graph);
        if !is_full {
            let pause = Instant::now() + round;
            let is_due = |_: &Graph| Instant::now() >= pause;
            is_full = was_stopped(graph.grow(&limits, seated(seat, player, &mut Random), is_due))?;
        }
        let has_loss = first_ending(&graph, Outcome::Won(seat.opponent())).is_some();
        if graph.is_closed() || is_full && has_loss {
            break;
        }
        // Once fewer positions wait than did before, the end is near.
        if !has_loss && waiting(&graph) >= was_waiting {
            let pause = Instant::now() + round / 2;
            match hunt::hunt(&limits, root, player.player, seat, &mut hunted, &mut rng, pause) {
                // A hunt needs no memory, so with time left it is the player that cannot go on.
                Err(error) if error.kind() != ErrorKind::Declined || !limits.watch.is_over() => {
                    return Err(error);
                }
                _ => {}
            }
        }
        if has_loss || hunted.is_some() {
            limits = arena.or_within(COUNTING_PATIENCE.saturating_sub(began.elapsed()));
        } else if is_full {
            limits = limits.or_within(HUNTING_PATIENCE);
        }
        round *= 2;
    }
    Ok((graph, hunted))
}

/// Whether a limit stopped the work. Other errors are passed on.
fn was_stopped(result: Result<(), Error>) -> Result<bool, Error> {
    result
        .map(|()| false)
        .or_else(|error| if error.kind() == ErrorKind::Declined { Ok(true) } else { Err(error) })
}

/// Asks an outside player each question several times, and offers every answer that it gave.
struct Insistent<'a> {
    player: &'a mut dyn Player,
    questions: usize,
    erratic: bool,
}

impl Player for Insistent<'_> {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        let asked = Instant::now();
        let mut choices = self.player.choices(turn)?;
        self.questions += 1;
        // Ties are commonest in the opening, where there are few positions and asking often is cheap.
        let repeats = match self.questions {
            _ if !self.player.is_outside() => 0,
            ..=16 => 15,
            17..=1024 => 3,
            _ => 1,
        };
        for _ in (0..repeats).take_while(|&repeat| repeat == 0 || asked.elapsed() < REPEATING_PATIENCE) {
            let mut again = self.player.choices(turn)?;
            let count = again.len();
            again.retain(|choice| !choices.contains(choice));
            self.erratic |= !again.is_empty() || count != choices.len();
            choices.extend(again);
        }
        Ok(choices)
    }

    fn recall(&self) -> Recall {
        self.player.recall()
    }
}
