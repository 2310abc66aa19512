//! What the search knows about a game's rules: bounds that need no search, which moves are worth
//! trying and in what order, and which positions are the same.

mod columns;
mod line_scan;
mod symmetry;

pub(crate) use columns::{AnyPatterns, Columns, FourRuns, Patterns};
pub use columns::{ORDER_WEIGHTS, OrderWeights};
pub(crate) use line_scan::LineScan;
use loshu_bits::Machine;
use loshu_rules::Position;

use crate::board::Board;
use crate::score::{Bounds, Score};
use crate::table::Key;

/// A move that is waiting to be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// Higher goes first.
    pub priority: i32,
    /// The bit of its cell.
    pub bit: u16,
    /// Where the model keeps what it has worked out about the move.
    pub slot: u16,
}

/// Knowledge of one kind of placement game. Its methods run inside [`Machine::enter`].
pub(crate) trait Model: Send + Sync + 'static {
    type Machine: Machine;
    /// A position in which no line has ended the game, with what the model has worked out about it.
    type Node: Copy + Send + Sync;
    type Key: Key;
    /// Room for one node's expansion. It is reused, so that the search does not allocate.
    type Workspace: Send;

    /// With this few plies left to its question, a position is not worth a trip to main memory.
    const CHEAP_PLIES: u32;

    fn machine(&self) -> Self::Machine;

    fn board(&self) -> &Board<<Self::Machine as Machine>::Bits>;

    /// Roughly how many lines must be looked at for each node.
    fn node_cost(&self) -> usize;

    fn workspace(&self) -> Self::Workspace;

    /// The node of a position that is not finished.
    fn node(&self, position: &Position) -> Self::Node;

    /// What is known without a search. It is exact where nothing is left to search.
    fn bounds(node: &Self::Node) -> Bounds;

    fn key(&self, node: &Self::Node) -> Self::Key;

    /// Begins the question "at least `beta`?" for a node whose bounds do not answer it.
    ///
    /// A result of `beta` or more is a lower bound on the node. Otherwise the moves worth trying are in
    /// `choices`, and the node's score is at most the greater of the result and the best of those moves.
    fn expand(
        &self,
        node: &Self::Node,
        beta: Score,
        workspace: &mut Self::Workspace,
        choices: &mut Vec<Choice>,
    ) -> Score;

    /// The key of the position that a choice leads to, if [`Model::expand`] has worked it out already.
    fn choice_key(workspace: &Self::Workspace, choice: &Choice) -> Option<Self::Key>;

    /// Gives each choice its priority. It is asked only when two or more have to be searched.
    fn rank(&self, node: &Self::Node, beta: Score, workspace: &Self::Workspace, choices: &mut [Choice]);

    /// The node after one of the choices that [`Model::expand`] has just made with this workspace.
    fn child(&self, node: &Self::Node, workspace: &Self::Workspace, choice: &Choice) -> Self::Node;
}
