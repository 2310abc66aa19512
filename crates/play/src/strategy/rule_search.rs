//! The shortest list of rules that never loses.
//!
//! Each set of rules is tried, the smallest first. Its order is left open, and is fixed one pair at a time, only
//! where a position that can arise depends on it.

use loshu_rules::{AnyPosition, Error, ErrorKind, Game, Move, Symmetry};
use loshu_search::{Precision, Verdict};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Arena, Key, Keys, Rule, RuleList, Seat, Turn};

/// How many positions one unit of effort may solve, and how many it may visit.
const EFFORT_POSITIONS: usize = 20_000;
const EFFORT_VISITS: usize = 20_000_000;

/// What the search for a list of rules found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShortestList {
    /// This list never loses, and no shorter one does. If it is empty, any move will do.
    Found(Vec<Rule>),
    /// Every list can lose.
    Impossible,
    /// A limit stopped the search. Every list of fewer than this many rules can lose.
    AtLeast(usize),
}

/// A set of rules, as bits by their place among those that are searched.
type Rules = u16;

fn members(rules: Rules) -> impl Iterator<Item = usize> {
    (0..Rules::BITS as usize).filter(move |index| rules >> index & 1 == 1)
}

/// Searches the lists of the rules that have a meaning in the game and do not use its history.
pub fn shortest_rule_list(
    arena: &Arena,
    root: &AnyPosition,
    seat: Seat,
    effort: u32,
) -> Result<ShortestList, Error> {
    let game = arena.game();
    let rules: Vec<Rule> = Rule::all_for(game).into_iter().filter(|&rule| rule != Rule::Mirror).collect();
    let mut sets: Vec<Rules> = (0..1 << rules.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    let (player, keys, effort) =
        (RuleList::new(game, rules.clone())?, Keys::new(game, Symmetry::None), effort as usize);
    let mut search = Search {
        arena,
        seat,
        rules,
        player,
        keys,
        known: FxHashMap::default(),
        spots: Vec::new(),
        visits: 0,
        effort,
    };
    for set in sets {
        match search
            .turns_from(root)
            .and_then(|roots| roots.map_or(Ok(None), |roots| search.order(&roots, set, [0; 16])))
        {
            Ok(None) => {}
            Ok(Some(list)) => return Ok(ShortestList::Found(list)),
            Err(error) if error.kind() == ErrorKind::Declined => {
                return Ok(ShortestList::AtLeast(set.count_ones() as usize));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(ShortestList::Impossible)
}

/// What each rule does in one position. One more offer, the last, is that of all moves.
struct Spot {
    position: AnyPosition,
    offers: Vec<Offer>,
    /// The rules that offer something.
    firing: Rules,
}

struct Offer {
    moves: Vec<Move>,
    can_lose: bool,
    /// The spots that can come next, once they are needed.
    next: Option<Vec<usize>>,
}

struct Search<'a> {
    arena: &'a Arena<'a>,
    seat: Seat,
    rules: Vec<Rule>,
    player: RuleList,
    keys: Keys,
    known: FxHashMap<Key, usize>,
    spots: Vec<Spot>,
    visits: usize,
    effort: usize,
}

impl Search<'_> {
    /// The spots of the player's next turn, or none if the opponent can win before it.
    fn turns_from(&mut self, position: &AnyPosition) -> Result<Option<Vec<usize>>, Error> {
        let game = self.arena.game();
        let mut positions = vec![position.clone()];
        if game.to_move(position) != self.seat {
            positions.extend(game.moves(position).into_iter().map(|reply| game.play(position, reply)));
        }
        if positions.iter().any(|position| {
            game.outcome(position).and_then(|outcome| outcome.winner()) == Some(self.seat.opponent())
        }) {
            return Ok(None);
        }
        positions.retain(|position| game.outcome(position).is_none() && game.to_move(position) == self.seat);
        let spot = |position: AnyPosition| {
            *self.known.entry(self.keys.of(&position)).or_insert_with(|| {
                self.spots.push(Spot { position, offers: Vec::new(), firing: 0 });
                self.spots.len() - 1
            })
        };
        Ok(Some(positions.into_iter().map(spot).collect()))
    }

    /// Works out the offers of a spot, if that has not been done.
    fn examine(&mut self, spot: usize) -> Result<(), Error> {
        self.visits += 1;
        if self.spots.len() > EFFORT_POSITIONS * self.effort || self.visits > EFFORT_VISITS * self.effort {
            return Err(Error::declined("the effort is spent"));
        }
        let Spot { position, offers, firing } = &mut self.spots[spot];
        if offers.is_empty() {
            self.arena.check()?;
            let worths = self.arena.worths(position, Precision::Result)?;
            let loses = |play: &Move| {
                worths.iter().any(|(other, worth)| other == play && worth.verdict() == Some(Verdict::Loss))
            };
            let by_rules = |turn: &Turn| {
                self.rules
                    .iter()
                    .map(|&rule| self.player.offer(rule, turn))
                    .chain([Ok(turn.legal.to_vec())])
                    .collect::<Result<Vec<_>, _>>()
            };
            let offer = |moves: Vec<Move>| Offer { can_lose: moves.iter().any(loses), moves, next: None };
            *offers = Turn::at(self.arena, position, by_rules)?.into_iter().map(offer).collect();
            *firing =
                (0..self.rules.len()).map(|rule| Rules::from(!offers[rule].moves.is_empty()) << rule).sum();
        }
        Ok(())
    }

    /// The spots that can follow an offer that does not lose.
    fn follow(&mut self, spot: usize, offer: usize) -> Result<&[usize], Error> {
        if self.spots[spot].offers[offer].next.is_none() {
            let mut next = Vec::new();
            for play in self.spots[spot].offers[offer].moves.clone() {
                next.extend(
                    self.turns_from(&self.arena.game().play(&self.spots[spot].position, play))?
                        .unwrap_or_default(),
                );
            }
            self.spots[spot].offers[offer].next = Some(next);
        }
        Ok(self.spots[spot].offers[offer].next.as_deref().unwrap_or_default())
    }

    /// An order of `set` that never loses and has each rule after those in its entry of `after`.
    fn order(&mut self, roots: &[usize], set: Rules, after: [Rules; 16]) -> Result<Option<Vec<Rule>>, Error> {
        let (mut pending, mut seen) = (roots.to_vec(), FxHashSet::default());
        // Of the spots where the order matters, the one with the fewest sound rules: those, and all that fire.
        let mut fork: Option<(Rules, Rules)> = None;
        while let Some(spot) = pending.pop() {
            if !seen.insert(spot) {
                continue;
            }
            self.examine(spot)?;
            let (offers, firing) = (&self.spots[spot].offers, self.spots[spot].firing & set);
            let first: Rules = if firing == 0 {
                1 << self.rules.len()
            } else {
                members(firing).filter(|&rule| after[rule] & firing == 0).map(|rule| 1 << rule).sum()
            };
            let sound: Rules =
                members(first).filter(|&rule| !offers[rule].can_lose).map(|rule| 1 << rule).sum();
            let Some(any) = members(sound).next() else { return Ok(None) };
            if members(first).all(|rule| offers[rule].moves == offers[any].moves) {
                pending.extend(self.follow(spot, any)?);
            } else if fork.is_none_or(|(fewest, _)| sound.count_ones() < fewest.count_ones()) {
                fork = Some((sound, firing));
            }
        }
        let Some((sound, firing)) = fork else {
            // A rule has more before it than any that is before it, since the relation is transitive.
            let mut list: Vec<usize> = members(set).collect();
            list.sort_by_key(|&rule| after[rule].count_ones());
            return Ok(Some(list.into_iter().map(|rule| self.rules[rule]).collect()));
        };
        for first in members(sound) {
            let (later, mut stricter) = (firing & !(1 << first), after);
            for rule in members(set).filter(|&rule| (after[rule] | 1 << rule) & later != 0) {
                stricter[rule] |= after[first] | 1 << first;
            }
            if let Some(list) = self.order(roots, set, stricter)? {
                return Ok(Some(list));
            }
        }
        Ok(None)
    }
}
