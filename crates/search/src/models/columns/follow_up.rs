//! A bound from the follow-up strategy: whoever has just moved answers each move on top of it.
//!
//! Call the player to move the *attacker*, and the other the *follower*. Give each stack a ceiling: its
//! top, or a cell that would complete a line for the follower. From the ceiling down, pair the empty cells.
//! A stack may have its lowest empty cell left over, a *spare*.
//!
//! If the spares are even in number, the follower always has an answer: the upper cell of the pair that
//! the attacker began, or another spare. So the follower gets the upper cell of every pair, the game ends
//! at the first ceiling that is a threat, and the attacker gets at most the lower cells and the spares. If
//! those hold no line for the attacker, the attacker cannot complete one.
//!
//! The spares are even exactly when the cells up to the ceilings are. With an odd number of empty cells
//! the follower therefore needs a threat with an odd number of cells above it, to cut those off.

use loshu_bits::{Bits, Bitwise, Lanes, Machine};

use crate::board::Board;

pub(super) struct FollowUp<B> {
    /// The cells with an even number of cells above them: the upper cells of pairs under a stack's top.
    pub even: B,
    /// Entry `i` has the cells with at least `2^i` cells above them.
    deep: Vec<B>,
}

/// What following up achieves, in each lane.
#[derive(Clone, Copy)]
pub(super) struct Plan<V> {
    /// Every empty cell that the attacker might get. It is all of them where following up is not possible.
    pub conceded: V,
    /// The empty cells that the follower gets if the game lasts.
    pub claimed: V,
    /// The empty cells below the ceilings.
    pub below: V,
    /// The ceilings that are threats.
    pub ceilings: V,
}

impl<B: Bits> FollowUp<B> {
    pub fn new(board: &Board<B>) -> Self {
        let with_above = |test: &dyn Fn(usize) -> bool| {
            let cells = |stack: &B| stack.ones().zip((0..stack.len() as usize).rev());
            B::of(board.stacks.iter().flat_map(cells).filter(|&(_, above)| test(above)).map(|(bit, _)| bit))
        };
        let deep = (0..)
            .map(|i| with_above(&|above| above >> i > 0))
            .take_while(|cells| !cells.is_empty())
            .collect();
        Self { even: with_above(&|above| above % 2 == 0), deep }
    }

    /// `threats` are the follower's, and `odd` says whether the number of `empty` cells is.
    #[inline(always)]
    pub fn plan<M: Machine<Bits = B>>(
        &self,
        machine: M,
        empty: M::Lanes,
        open: M::Lanes,
        threats: M::Lanes,
        odd: bool,
    ) -> Plan<M::Lanes> {
        let nothing = machine.splat(B::EMPTY);
        let mut upper = machine.splat(self.even);
        if odd {
            let cutting = threats & !open & !upper;
            // Below the first such threat, the pairs are shifted by one.
            let mut shifted = cutting & nothing.minus(cutting);
            for (i, &deep) in self.deep.iter().enumerate() {
                shifted = shifted | shifted >> (1 << i) & machine.splat(deep);
            }
            upper = cutting.if_empty(nothing, upper ^ shifted);
        }
        let claimed = empty & upper & !open;
        let free = empty & !(threats & claimed);
        // In each stack a carry runs from the open cell up to the first ceiling.
        let carried = free.plus(open);
        let below = free & !carried;
        Plan { conceded: below & !claimed, claimed, below, ceilings: carried & threats & claimed }
    }
}
