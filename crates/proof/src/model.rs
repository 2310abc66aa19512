//! What a proof is made of. A cell is its place in the claim's list of cells.

use loshu_group::Permutation;
use loshu_rules::{Game, Move, Player};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Claim;

/// Some cells.
pub type Cells = SmallVec<[u16; 8]>;

/// Two cells.
pub type Pair = [u16; 2];

/// A claim and the argument for it, which is worth nothing until [`check`](crate::check) accepts it.
#[derive(Clone, Debug)]
pub struct Proof {
    /// What is to be proved.
    pub claim: Claim,
    /// The symmetries that steps and lemmas use.
    pub symmetries: Vec<Permutation>,
    /// The winner's half, or for a draw X's and then O's.
    pub halves: Vec<Half>,
}

impl Proof {
    /// How many steps and lemmas there are.
    pub fn size(&self) -> usize {
        self.halves.iter().map(|half| half.steps.len() + half.lemmas.len()).sum()
    }

    /// The move that the proof makes from the claim's position, if it names one.
    pub fn first_move(&self) -> Option<Move> {
        let mover = self.claim.game.to_move(&self.claim.situation.position);
        match self.halves.iter().find(|half| half.hero == mover)?.steps.first()? {
            Step::Go(link) => link.play,
            _ => None,
        }
    }
}

/// Shows that one player, the hero, wins or cannot lose.
#[derive(Clone, Debug, PartialEq)]
pub struct Half {
    /// Whose half it is.
    pub hero: Player,
    /// Each rests on earlier ones.
    pub lemmas: Vec<Lemma>,
    /// The first is about the claim's position, and each other about the one that a link brings to it.
    pub steps: Vec<Step>,
}

/// Why the hero gets what is claimed from one position.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The link leads on from here.
    Go(Link),
    /// The opponent is to move, and each move has a branch.
    Answer(Vec<Branch>),
    /// The hero is to move, and once these cells trade places has each line that the opponent has.
    Steal(Vec<Pair>),
    /// The hero answers each cell with its partner.
    Mirror(Vec<Pair>),
}

/// What follows some moves of the opponent.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The moves. None at all stands for each move that no other branch names.
    pub moves: Vec<Move>,
    /// What follows.
    pub link: Link,
}

/// The way from a position to the reason why it is good for the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// First the hero may move.
    pub play: Option<Move>,
    /// Then one of the proof's symmetries may turn the board.
    pub symmetry: Option<usize>,
    /// Then this applies.
    pub target: Target,
}

/// Where a [`Link`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The game is over.
    End,
    /// This step is about the position.
    Step(usize),
    /// The opponent is to move, and the position fits this lemma's pattern.
    Lemma(usize),
}

/// A fact about all positions that fit a [`Pattern`](crate::Pattern), with the opponent to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lemma {
    /// The hero makes threat after threat, and then holds a whole line.
    Threats {
        /// The threats, of which the first is already on the board.
        threats: Vec<Threat>,
        /// The place of that line among the hero's.
        line: u16,
    },
    /// The hero answers each cell with its partner, and follows `rest` on the other cells.
    Pairs {
        /// The partners.
        pairs: Vec<Pair>,
        /// A lemma that only blocks.
        rest: Option<usize>,
    },
    /// These sets are so few and so large that the hero gets a cell of each.
    Potential(Vec<Cells>),
    /// Each move of the opponent has a case.
    Answer(Vec<Case>),
    /// A lemma, carried over by a symmetry.
    Image {
        /// The symmetry.
        symmetry: usize,
        /// The lemma.
        lemma: usize,
    },
    /// A lemma that only blocks, with two cells in each other's roles.
    Swap {
        /// The cells.
        cells: Pair,
        /// The lemma.
        lemma: usize,
    },
}

impl Lemma {
    /// The numbers of the lemmas that it rests on.
    pub fn premises_mut(&mut self) -> SmallVec<[&mut usize; 8]> {
        match self {
            Self::Threats { .. } | Self::Potential(_) => SmallVec::new(),
            Self::Pairs { rest, .. } => rest.iter_mut().collect(),
            Self::Answer(cases) => cases.iter_mut().map(|case| &mut case.lemma).collect(),
            Self::Image { lemma, .. } | Self::Swap { lemma, .. } => SmallVec::from_iter([lemma]),
        }
    }
}

/// The hero holds all of a line but one cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    /// The line's place among the hero's.
    pub line: u16,
    /// The cell that the opponent must take.
    pub gap: u16,
    /// The hero's move after that.
    pub next: u16,
}

/// What follows some moves of the opponent in a lemma.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The moves. None at all stands for each move that no other case names.
    pub moves: Cells,
    /// The hero's move, unless any will do.
    pub reply: Option<u16>,
    /// The lemma that then applies.
    pub lemma: usize,
}
