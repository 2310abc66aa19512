//! The moves that each rule of thumb offers, and the player that follows a list of them.

use loshu_rules::{AnyGame, AnyPosition, Cell, Error, Game, Move, Outcome, Piece};

use super::landmarks::Landmarks;
use crate::estimate::OpenLines;
use crate::player::highest;
use crate::{Choice, Player, Random, Recall, Rule, Seat, Turn};

/// Plays by the first of its rules that offers a move, and any move if none does.
pub struct RuleList {
    rules: Vec<Rule>,
    landmarks: Landmarks,
    /// Only a placement game has one.
    lines: Option<OpenLines>,
}

impl RuleList {
    /// The player, unless a rule has no meaning in `game`.
    pub fn new(game: &AnyGame, rules: Vec<Rule>) -> Result<Self, Error> {
        let landmarks = Landmarks::new(game);
        if let Some((rule, why)) =
            rules.iter().find_map(|rule| Some((rule.name(), rule.objection(game, &landmarks)?)))
        {
            let usable: Vec<&str> = Rule::all_for(game).into_iter().map(Rule::name).collect();
            let error = Error::new(format!("`{rule}` has no meaning in this game: {why}"));
            return Err(error.help(format!("the rules for it are {}", usable.join(", "))));
        }
        Ok(Self { rules, landmarks, lines: game.placement().map(OpenLines::new) })
    }

    /// The moves that `rule` offers. It must have a meaning in the game.
    pub(crate) fn offer(&mut self, rule: Rule, turn: &Turn) -> Result<Vec<Move>, Error> {
        let (game, seat, landmarks) = (turn.game(), turn.mover(), &self.landmarks);
        let is_opponents =
            |cell: Cell| turn.position().piece(cell).and_then(Piece::mark) == Some(seat.opponent());
        Ok(match (rule, &mut self.lines) {
            (Rule::Win, _) => winning_moves(game, turn.position()).collect(),
            (Rule::Safe, _) | (Rule::Block, None) => safe_moves(turn)?,
            (Rule::Center, _) => onto(turn, |cell| landmarks.center.contains(&cell)),
            (Rule::Corner, _) => onto(turn, |cell| landmarks.corners.contains(&cell)),
            (Rule::Side, _) => onto(turn, |cell| landmarks.sides.contains(&cell)),
            (Rule::OppositeCorner, _) => onto(turn, |cell| {
                landmarks.corners.contains(&cell) && landmarks.opposites[cell].is_some_and(is_opponents)
            }),
            (Rule::Mirror, _) => {
                let (pivot, image) = (
                    onto(turn, |cell| landmarks.is_pivot(cell)),
                    turn.record.moves.last().and_then(|&last| landmarks.turned(last)),
                );
                if pivot.is_empty() { turn.moves_where(|play| Some(play) == image) } else { pivot }
            }
            (_, None) => Vec::new(),
            (_, Some(lines)) => {
                lines.show(turn.position().as_placement());
                offer_by_lines(rule, lines, turn)
            }
        })
    }
}

/// The moves that win at once.
pub fn winning_moves<'a>(game: &'a AnyGame, position: &'a AnyPosition) -> impl Iterator<Item = Move> + 'a {
    let win = Some(Outcome::Won(game.to_move(position)));
    game.moves(position).into_iter().filter(move |&play| game.outcome(&game.play(position, play)) == win)
}

/// The legal moves onto a cell that passes `test`.
fn onto(turn: &Turn, mut test: impl FnMut(Cell) -> bool) -> Vec<Move> {
    turn.moves_where(|play| play.cell().is_some_and(&mut test))
}

/// The moves that neither lose nor let the opponent win at once, unless every move is such.
fn safe_moves(turn: &Turn) -> Result<Vec<Move>, Error> {
    let mut safe = Vec::new();
    for (&play, tried) in turn.legal.iter().zip(1..) {
        // Every reply is tried to every move, which on a long strip takes minutes.
        if tried % 32 == 0 {
            turn.arena.check()?;
        }
        safe.extend(is_safe(turn.game(), &turn.after(play), turn.mover()).then_some(play));
    }
    Ok(if safe.len() < turn.legal.len() { safe } else { Vec::new() })
}

/// Whether `seat`, having moved to `position`, has not lost and does not lose to the next move.
fn is_safe(game: &AnyGame, position: &AnyPosition, seat: Seat) -> bool {
    game.outcome(position) != Some(Outcome::Won(seat.opponent()))
        && winning_moves(game, position).next().is_none()
}

fn offer_by_lines(rule: Rule, lines: &mut OpenLines, turn: &Turn) -> Vec<Move> {
    let (seat, opponent) = (turn.mover(), turn.mover().opponent());
    match rule {
        Rule::Block => onto(turn, |cell| lines.completes(opponent, cell)),
        Rule::Threat => {
            onto(turn, |cell| lines.with(seat, cell, |lines| lines.threats(seat).next().is_some()))
        }
        Rule::Fork => onto(turn, |cell| forks(lines, seat, cell)),
        Rule::BlockFork => {
            let fork_cells = onto(turn, |cell| forks(lines, opponent, cell));
            if fork_cells.is_empty() {
                return fork_cells;
            }
            let defences = onto(turn, |cell| lines.with(seat, cell, |lines| !can_fork(lines, opponent)));
            if defences.is_empty() { fork_cells } else { defences }
        }
        _ => {
            let owner = if turn.game().placement().is_some_and(|rules| rules.lines(seat).is_empty()) {
                opponent
            } else {
                seat
            };
            let sign = if rule == Rule::MostLines { 1 } else { -1 };
            let count = |play: Move| play.cell().map_or(0, |cell| lines.open_through(owner, cell) as isize);
            let best = highest(turn.legal.iter().map(|&play| (play, sign * count(play))));
            // With every line blocked there is nothing to go by.
            if turn.legal.iter().any(|&play| count(play) > 0) { best } else { Vec::new() }
        }
    }
}

fn forks(lines: &mut OpenLines, seat: Seat, cell: Cell) -> bool {
    lines.with(seat, cell, |lines| lines.has_fork(seat))
}

/// Whether `seat`, to move, has a fork that does not ignore a threat.
fn can_fork(lines: &mut OpenLines, seat: Seat) -> bool {
    let threats: Vec<Cell> = lines.threats(seat.opponent()).collect();
    let replies = if threats.is_empty() { lines.open_cells().collect() } else { threats.clone() };
    threats.len() < 2 && replies.into_iter().any(|cell| forks(lines, seat, cell))
}

impl Player for RuleList {
    fn choices(&mut self, turn: &Turn) -> Result<Vec<Choice>, Error> {
        for index in 0..self.rules.len() {
            let offer = self.offer(self.rules[index], turn)?;
            if !offer.is_empty() {
                return Ok(Choice::evenly(offer));
            }
        }
        Random.choices(turn)
    }

    fn recall(&self) -> Recall {
        let recall = |rule: &Rule| match rule {
            Rule::Mirror => Recall::LastMove,
            Rule::Center | Rule::OppositeCorner | Rule::Corner | Rule::Side => Recall::Position,
            _ => Recall::Class,
        };
        self.rules.iter().map(recall).max().unwrap_or(Recall::Class)
    }
}
