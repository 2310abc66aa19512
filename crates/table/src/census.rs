//! What counting finds.

use std::iter::Sum;
use std::ops::Add;

use loshu_rules::{ByOutcome, Outcome};
use num_bigint::BigUint;

/// The positions of one ply. Where play loops, a position belongs to the first ply at which it can arise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlyCount {
    /// Those in which play goes on.
    pub unfinished: u128,
    /// Those in which it has ended.
    pub finished: ByOutcome<u128>,
}

impl PlyCount {
    /// All of them.
    pub fn positions(&self) -> u128 {
        self.unfinished + self.finished.total()
    }

    /// `count` positions that have this outcome, or none yet.
    pub(crate) fn of(outcome: Option<Outcome>, count: u128) -> Self {
        let mut tally = Self::default();
        *outcome.map_or(&mut tally.unfinished, |outcome| &mut tally.finished[outcome]) = count;
        tally
    }

    pub(crate) fn map(self, change: impl Fn(u128) -> u128) -> Self {
        Self { unfinished: change(self.unfinished), finished: self.finished.map(change) }
    }
}

impl Add for PlyCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { unfinished: self.unfinished + other.unfinished, finished: self.finished + other.finished }
    }
}

impl Sum for PlyCount {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

/// The size of a game tree, in which each order of moves has a node of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// Its nodes, the root included.
    pub nodes: BigUint,
    /// Its leaves, which are the finished games.
    pub games: ByOutcome<BigUint>,
}

/// How many positions can arise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// From the start to the last ply that has any.
    pub by_ply: Vec<PlyCount>,
    /// The tree, if it was asked for and is finite.
    pub tree: Option<Tree>,
    /// Whether the watch ended the work. Then only the first plies are here, each in full, and the tree to that
    /// depth if play cannot loop.
    pub is_stopped: bool,
}

impl Census {
    /// The positions of all plies.
    pub fn positions(&self) -> u128 {
        self.by_ply.iter().map(PlyCount::positions).sum()
    }

    /// The positions in which play has ended.
    pub fn finished(&self) -> ByOutcome<u128> {
        self.by_ply.iter().map(|ply| ply.finished).sum()
    }
}
