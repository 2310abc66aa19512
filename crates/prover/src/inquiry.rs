//! The contests that together tell one position's result, and what they have shown so far.

use loshu_limits::Watch;
use loshu_proof::{Aim, Step};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Outcome, PerPlayer, Player};
use loshu_search::{Value, Verdict};

use crate::engine::{Contest, Engine, Ruling};
use crate::shortcuts::Shortcuts;

/// How many times as much work a relaxed contest gets. One that the attacker wins is soon over.
const RELAXED_SHARE: u64 = 8;

/// How many times as much work goes into the attack of the player who seems to be ahead.
const LEADER_SHARE: u64 = 8;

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
    contests: Vec<Contest>,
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
            inquiry.contests.extend(kinds.map(|relaxed| Contest { attacker: hero.opponent(), relaxed }));
        }
        inquiry
            .contests
            .sort_by_cached_key(|contest| std::cmp::Reverse(promise(game, position, contest.attacker)));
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

    /// Gives each open contest about `nodes` positions, or more if it is relaxed.
    pub fn advance(&mut self, engine: &dyn Engine, nodes: u64, watch: &Watch) -> Result<(), Error> {
        for contest in std::mem::take(&mut self.contests) {
            if self.is_settled() || self.assured[contest.attacker.opponent()].is_some() {
                continue;
            }
            // Whoever is behind seldom wins, and that is often shown by the other's win.
            let is_second = self.contests.iter().any(|first| first.attacker != contest.attacker);
            let share = (if contest.relaxed { RELAXED_SHARE * nodes } else { nodes })
                / if is_second { LEADER_SHARE } else { 1 };
            let (visited, ruling) = engine.contest(self.position.as_placement(), contest, share, watch)?;
            self.nodes += visited;
            match ruling {
                None => self.contests.push(contest),
                Some(ruling) if ruling.is_real => {
                    let aim = if ruling.wins { Some(Aim::Win) } else { self.aim_of_tie(ruling.hero) };
                    self.assured[ruling.hero] = aim.map(|aim| (aim, Reason::Ruling(ruling)));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}

/// The potential of the lines of `player`, in units of 2^-16, with a bonus for the move.
fn promise(game: &AnyGame, position: &AnyPosition, player: Player) -> u64 {
    let [own, other] = [player, player.opponent()].map(|player| position.as_placement().stones(player));
    let lines = game
        .base()
        .map_or(&[][..], |base| base.lines(player))
        .iter()
        .filter(|&&line| (line & other).is_empty());
    let potential: u64 = lines.map(|&line| 1 << 16_usize.saturating_sub((line - own).len())).sum();
    potential + if game.to_move(position) == player { 1 << 15 } else { 0 }
}
