//! Splits a proof into positions that can be proved apart, and merges their proofs.

use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, AnyPosition, Error, Game, Move, Player, Situation};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::folding::Folder;
use crate::writer::untrue;
use crate::{Aim, Argument, Claim, Link, Proof, Source, Step, Target, check, write};

/// The most positions that [`split`] and [`merge`] look at.
pub const MAX_PARTS: usize = 100_000;

fn too_many() -> Error {
    Error::declined(format!("there are over {MAX_PARTS} positions above the parts"))
        .help("split at fewer plies")
}

/// The moves to each unfinished position that is `plies` after `position`, one from each class under the
/// game's symmetries. Proofs of them all are enough for [`merge`].
pub fn split(game: &AnyGame, position: &AnyPosition, plies: usize) -> Result<Vec<Vec<Move>>, Error> {
    let folder = Folder::new(game);
    let mut layer = Vec::from_iter(game.outcome(position).is_none().then(|| (position.clone(), Vec::new())));
    let mut count = 0;
    for _ in 0..plies {
        let (mut seen, mut next) = (FxHashSet::default(), Vec::new());
        for (position, moves) in &layer {
            for choice in game.moves(position) {
                let child = game.play(position, choice);
                if game.outcome(&child).is_none() && seen.insert(folder.fold(game, &child).0) {
                    next.push((child, [&moves[..], &[choice]].concat()));
                }
            }
            if count + next.len() > MAX_PARTS {
                return Err(too_many());
            }
        }
        count += next.len();
        layer = next;
        if layer.is_empty() {
            break;
        }
    }
    Ok(layer.into_iter().map(|(_, moves)| moves).collect())
}

/// One proof for `situation`, from proofs of later positions. It has been checked.
///
/// Parts that the result does not depend on may be missing: a win needs only one winning move.
pub fn merge(
    game: &AnyGame,
    situation: &Situation,
    parts: Vec<Proof>,
    resources: &Resources,
    watch: &Watch,
) -> Result<Proof, Error> {
    let folder = Folder::new(game);
    let mut by_position = FxHashMap::default();
    for part in parts {
        part.claim.expect_rules_of(game)?;
        by_position.insert(folder.fold(game, &part.claim.situation.position).0, part);
    }
    let mut source = Parts { game, folder, by_position, good: FxHashMap::default() };
    let winner = source.settle(&situation.position)?;
    let proof = write(Claim::new(game.clone(), situation.clone(), winner), &mut source, resources, watch)?;
    check(&proof, resources, watch).map(|()| proof)
}

/// The positions between the claim's and the parts'.
struct Parts<'a> {
    game: &'a AnyGame,
    folder: Folder,
    /// By folded position, as is the next.
    by_position: FxHashMap<AnyPosition, Proof>,
    /// In how many plies a player is sure to reach a part or an ending that meets an aim.
    good: FxHashMap<(AnyPosition, Player, bool), usize>,
}

impl Parts<'_> {
    /// Who wins. It looks one ply deeper at a time, until the parts decide.
    fn settle(&mut self, root: &AnyPosition) -> Result<Option<Player>, Error> {
        let root = self.folder.fold(self.game, root).0;
        let (mut seen, mut layers) = (FxHashSet::from_iter([root.clone()]), vec![vec![root.clone()]]);
        // Where play loops, news from a part can need several passes to reach the root.
        let mut has_news = true;
        while has_news || layers.last().is_some_and(|layer| !layer.is_empty()) {
            let before = self.good.len();
            layers.iter().rev().flatten().for_each(|position| self.judge(position));
            has_news = self.good.len() > before;
            let is_good = |player, wins| self.good.contains_key(&(root.clone(), player, wins));
            if let Some(winner) = Player::BOTH.into_iter().find(|&player| is_good(player, true)) {
                return Ok(Some(winner));
            } else if is_good(Player::X, false) && is_good(Player::O, false) {
                return Ok(None);
            }
            let above_parts = layers
                .iter()
                .last()
                .into_iter()
                .flatten()
                .filter(|&position| !self.by_position.contains_key(position));
            let fresh = above_parts
                .flat_map(|position| self.children(position))
                .filter(|child| seen.insert(child.clone()));
            layers.push(fresh.take(MAX_PARTS + 1).collect());
            if seen.len() > MAX_PARTS {
                return Err(too_many().help("is the proof of a part missing?"));
            }
        }
        // All that can follow has been seen, so where nobody can force a win, play goes on for ever.
        Ok(None)
    }

    fn children(&self, position: &AnyPosition) -> Vec<AnyPosition> {
        self.game
            .moves(position)
            .into_iter()
            .map(|choice| self.folder.fold(self.game, &self.game.play(position, choice)).0)
            .collect()
    }

    fn distance(&self, folded: &AnyPosition, player: Player, wins: bool) -> Option<usize> {
        let winner = self.game.outcome(folded).map(|outcome| outcome.winner());
        match winner.or_else(|| self.by_position.get(folded).map(|part| part.claim.winner)) {
            Some(winner) => winner.map_or(!wins, |winner| winner == player).then_some(0),
            None => self.good.get(&(folded.clone(), player, wins)).copied(),
        }
    }

    fn judge(&mut self, position: &AnyPosition) {
        let is_leaf = self.game.outcome(position).is_some() || self.by_position.contains_key(position);
        let children = if is_leaf { Vec::new() } else { self.children(position) };
        for (player, wins) in Player::BOTH.into_iter().flat_map(|player| [(player, true), (player, false)]) {
            let distances =
                children.iter().map(|child| self.distance(child, player, wins).map(|plies| plies + 1));
            let distance = match self.game.to_move(position) == player {
                _ if is_leaf => self.distance(position, player, wins),
                true => distances.flatten().min(),
                false => distances.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max()),
            };
            self.good.extend(distance.map(|plies| ((position.clone(), player, wins), plies)));
        }
    }
}

impl Source for Parts<'_> {
    fn choose(&mut self, game: &AnyGame, position: &AnyPosition, aim: Aim) -> Result<Move, Error> {
        let mover = game.to_move(position);
        let options = game.moves(position).into_iter().zip(self.children(position));
        let unlost = options.filter(|(_, child)| self.distance(child, mover.opponent(), true).is_none());
        let nearest = unlost
            .min_by_key(|(_, child)| self.distance(child, mover, aim == Aim::Win).unwrap_or(usize::MAX));
        nearest.map(|(choice, _)| choice).ok_or_else(untrue)
    }

    fn argument(&mut self, position: &AnyPosition, hero: Player, _: Aim) -> Result<Option<Argument>, Error> {
        let (folded, from_here) = self.folder.fold(self.game, position);
        let Some(part) = self.by_position.get(&folded) else { return Ok(None) };
        let mut half = part.halves.iter().find(|half| half.hero == hero).ok_or_else(untrue)?.clone();
        let from_part = self.folder.fold(self.game, &part.claim.situation.position).1;
        let mut symmetries = part.symmetries.clone();
        symmetries.push(self.folder.symmetries[from_here].then(&self.folder.symmetries[from_part].inverse()));
        // A new first step turns the board to the part's position.
        for link in half.steps.iter_mut().flat_map(crate::writer::links) {
            if let Target::Step(step) = &mut link.target {
                *step = step.saturating_add(1);
            }
        }
        let turn = Link { play: None, symmetry: Some(symmetries.len() - 1), target: Target::Step(1) };
        half.steps.insert(0, Step::Go(turn));
        Ok(Some(Argument { symmetries, half }))
    }

    fn has_argument(&self, position: &AnyPosition) -> bool {
        self.by_position.contains_key(&self.folder.fold(self.game, position).0)
    }
}
