//! The cycle index of a group: how many of its elements have each cycle type.
//!
//! A group is taken apart into wreath and direct products (`blocks`). Each piece is either a named family
//! (`recognize`) with a formula (`closed_form`), or has its elements counted (`census`).

mod blocks;
mod census;
mod closed_form;
mod recognize;
mod tally;

use std::cmp::Reverse;
use std::fmt;

use num_bigint::BigUint;

use crate::{Budget, CycleType, Declined, Group};
use tally::Tally;

/// Up to this order, looking at each element is quicker than looking for structure.
const SMALL_ORDER: usize = 256;

/// How many elements of a group have each cycle type.
///
/// ```
/// use loshu_group::{Budget, Family};
///
/// let square = Family::Dihedral(4).group().cycle_index(&Budget::default())?;
/// assert_eq!(square.to_string(), "(x1^4 + 2 x1^2 x2 + 3 x2^2 + 2 x4)/8");
/// # Ok::<(), loshu_group::Declined>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CycleIndex {
    terms: Vec<Term>,
    order: BigUint,
}

/// The elements of one cycle type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// Their cycle type.
    pub cycles: CycleType,
    /// How many there are.
    pub elements: BigUint,
}

impl CycleIndex {
    /// The most terms that a cycle index may have. That of S51 has fewer, and that of S52 more.
    pub const MAX_TERMS: usize = 250_000;

    fn new(tally: Tally) -> Self {
        let mut terms: Vec<_> =
            tally.into_iter().map(|(cycles, elements)| Term { cycles, elements }).collect();
        let key = |(length, count)| (length, Reverse(count));
        terms.sort_unstable_by(|a, b| a.cycles.iter().map(key).cmp(b.cycles.iter().map(key)));
        Self { order: terms.iter().map(|term| &term.elements).sum(), terms }
    }

    /// The terms, by falling powers of x1, then of x2, and so on. The identity's is first.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The number of elements in the group.
    pub fn order(&self) -> &BigUint {
        &self.order
    }

    /// The number of points that the group acts on.
    pub fn degree(&self) -> usize {
        self.terms[0].cycles.degree()
    }
}

impl fmt::Display for CycleIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [identity] = &self.terms[..] {
            return identity.cycles.fmt(f);
        }
        for (place, Term { cycles, elements }) in self.terms.iter().enumerate() {
            f.write_str(if place == 0 { "(" } else { " + " })?;
            if *elements != BigUint::from(1u8) {
                write!(f, "{elements} ")?;
            }
            write!(f, "{cycles}")?;
        }
        write!(f, ")/{}", self.order)
    }
}

impl Group {
    /// The cycle index. It is declined if it has more than [`CycleIndex::MAX_TERMS`] terms, or if the group is
    /// huge and of no form that is known here.
    pub fn cycle_index(&self, budget: &Budget) -> Result<CycleIndex, Declined> {
        let point = Tally::single([(1, 1)].into_iter().collect(), 1u8.into());
        let index = CycleIndex::new(tally_of(self, &vec![&point; self.degree()], budget)?);
        debug_assert_eq!(*index.order(), self.order());
        Ok(index)
    }
}

/// The cycle types of a wreath product: `group` moves blocks about, and within each block acts a group whose
/// cycle types are given. Blocks of one orbit refer to the same tally.
fn tally_of(group: &Group, blocks: &[&Tally], budget: &Budget) -> Result<Tally, Declined> {
    let mut family = group.family();
    if family.is_none() && *group.order_within(budget)? > SMALL_ORDER.into() {
        family = recognize::family(group, budget)?;
        if family.is_none()
            && let Some(wreath) = blocks::split(group, budget)?
        {
            let inner = wreath.bases.iter().map(|base| {
                let blocks: Vec<_> = base.points.iter().map(|&point| blocks[point]).collect();
                tally_of(&base.group, &blocks, budget)
            });
            let inner = inner.collect::<Result<Vec<_>, _>>()?;
            let blocks: Vec<_> = wreath.base_of_block.iter().map(|&base| &inner[base]).collect();
            return tally_of(&wreath.top, &blocks, budget);
        }
    }
    if let Some(family) = family {
        let types = closed_form::tally(family, budget)?.into_iter();
        return tally::substitute(types.map(|(cycles, elements)| ([cycles], elements)), &blocks[..1], budget);
    }
    let mut kinds: Vec<&Tally> = Vec::new();
    let kind_of_point = blocks.iter().map(|&block| {
        kinds.iter().position(|&kind| std::ptr::eq(kind, block) || kind == block).unwrap_or_else(|| {
            kinds.push(block);
            kinds.len() - 1
        })
    });
    let kind_of_point: Vec<usize> = kind_of_point.collect();
    tally::substitute(census::take(group, &kind_of_point, budget)?, &kinds, budget)
}
