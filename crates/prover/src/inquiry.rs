//! The contests that together tell one position's result, and what they have shown so far.

use loshu_limits::Watch;
use loshu_proof::{Aim, Step};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Outcome, PerPlayer, Player};
use loshu_search::{Value, Verdict};

use crate::engine::{Contest, Engine, Ruling, Standing};
use crate::shortcuts::Shortcuts;

/// How many times as much work goes into the contest that seems nearest to a result.
const FAVOURITE_SHARE: u64 = 16;
/// A relaxed contest is favoured even if it looks this many times dearer, since its positions take less time.
const RELAXED_DISCOUNT: f32 = 4.0;

/// Why a player gets something.
#[derive(Clone, Debug)]
pub enum Reason {
    /// A step that needs nothing more, after the player's move if there is one.
    Shortcut(Option<Move>, Step),
    /// A lemma.
    Ruling(Ruling),
}

pub struct Inquiry<'a> {
    game: &'a AnyGame,
    pub position: AnyPosition,
    /// The best that each player is known to get.
    pub assured: PerPlayer<Option<(Aim, Reason)>>,
    /// The open contests, each with a guess at the work until it tells something.
    contests: Vec<(Contest, f32)>,
    pub nodes: u64,
}

impl<'a> Inquiry<'a> {
    /// What the short arguments say of a position of a placement game.
    pub fn new(game: &'a AnyGame, position: &AnyPosition, shortcuts: &Shortcuts) -> Self {
        let mut inquiry = Self {
            game,
            position: position.clone(),
            assured: PerPlayer::default(),
            contests: Vec::new(),
            nodes: 0,
        };
        let mover = game.to_move(position);
        for hero in [mover.opponent(), mover].into_iter().filter(|_| game.outcome(position).is_none()) {
            let Some(aim) = inquiry.aim_of_tie(hero) else { continue };
            let after_move = |choice| {
                Some(Reason::Shortcut(Some(choice), shortcuts.find(&game.play(position, choice), hero, aim)?))
            };
            let at_once = shortcuts.find(position, hero, aim).map(|step| Reason::Shortcut(None, step));
            let reason = at_once
                .or_else(|| game.moves(position).into_iter().filter(|_| hero == mover).find_map(after_move));
            inquiry.assured[hero] = reason.map(|reason| (aim, reason));
            let has_lines = game.placement().is_some_and(|game| !game.lines(hero).is_empty());
            let kinds = [true, false].into_iter().filter(|&relaxed| has_lines || !relaxed);
            inquiry
                .contests
                .extend(kinds.map(|relaxed| (Contest { attacker: hero.opponent(), relaxed }, 0.0)));
        }
        inquiry
    }

    /// What `hero` gets by keeping the lines from deciding against them, if that is not a loss.
    fn aim_of_tie(&self, hero: Player) -> Option<Aim> {
        let tie = self.game.base().map_or(Outcome::Draw, |base| base.tie());
        [Aim::Win, Aim::NotLose].into_iter().find(|aim| aim.is_met(hero, tie))
    }

    /// What is known, for the player to move.
    pub fn value(&self) -> Value {
        let mover = self.game.to_move(&self.position);
        let floor = |player: Player| self.assured[player].as_ref().map(|(aim, _)| *aim);
        Value::of_finished(self.game, &self.position).unwrap_or_else(|| {
            match (floor(mover), floor(mover.opponent())) {
                (Some(Aim::Win), _) => Value::result(Verdict::Win),
                (_, Some(Aim::Win)) => Value::result(Verdict::Loss),
                (own, other) => Value::between(
                    own.map_or(Value::UNKNOWN.worst(), |_| (Verdict::Draw, None)),
                    other.map_or(Value::UNKNOWN.best(), |_| (Verdict::Draw, None)),
                ),
            }
        })
    }

    pub fn is_settled(&self) -> bool {
        self.value().verdict().is_some()
    }

    /// Whether the mover's result rests on stealing, and the opponent's is known. Then the mover can copy the
    /// opponent's defence, and every move will do.
    pub fn is_stolen_draw(&self) -> bool {
        let reason = &self.assured[self.game.to_move(&self.position)];
        matches!(reason, Some((_, Reason::Shortcut(None, Step::Steal(_)))))
            && self.value().verdict() == Some(Verdict::Draw)
    }

    /// A move that is sure of the worst result that [`Inquiry::value`] allows.
    pub fn best(&self) -> Option<Move> {
        let moves = self.game.moves(&self.position);
        let lines_through =
            |choice: &&Move| Some(self.game.base()?.lines_through(self.game.starter(), choice.cell()?).len());
        let any = moves.iter().rev().max_by_key(lines_through).copied();
        match &self.assured[self.game.to_move(&self.position)] {
            Some((_, Reason::Shortcut(None, Step::Steal(_)))) => any.filter(|_| self.is_stolen_draw()),
            Some((_, Reason::Shortcut(choice, _))) => choice.or(any),
            Some((_, Reason::Ruling(ruling))) => ruling.cell.map(Move::Place).or(any),
            None => any,
        }
    }

    /// Gives the most promising contest about `nodes` positions, and each other open one a few.
    pub fn advance(&mut self, engine: &dyn Engine, nodes: u64, watch: &Watch) -> Result<(), Error> {
        let mut contests = std::mem::take(&mut self.contests);
        let mut is_favourite = contests.iter().any(|&(_, work)| work > 0.0);
        contests.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        for (contest, _) in contests {
            if self.is_settled() || self.assured[contest.attacker.opponent()].is_some() {
                continue;
            }
            let share = if std::mem::take(&mut is_favourite) { nodes } else { nodes / FAVOURITE_SHARE };
            let (visited, standing) = engine.contest(self.position.as_placement(), contest, share, watch)?;
            self.nodes += visited;
            match standing {
                Standing::Open { defence, .. } if contest.relaxed => {
                    self.contests.push((contest, defence / RELAXED_DISCOUNT))
                }
                Standing::Open { attack, defence } => self.contests.push((contest, attack.min(defence))),
                Standing::Ruled(ruling) if ruling.is_real => {
                    let aim = if ruling.wins { Some(Aim::Win) } else { self.aim_of_tie(ruling.hero) };
                    self.assured[ruling.hero] = aim.map(|aim| (aim, Reason::Ruling(ruling)));
                }
                Standing::Ruled(_) => {}
            }
        }
        Ok(())
    }
}
