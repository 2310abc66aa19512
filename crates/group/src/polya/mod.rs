//! Pólya counting: how many colourings of the points differ, when the group's elements count as no change.
//!
//! By Burnside's lemma the answer is the average, over the group, of the number of colourings that an element
//! fixes. That number depends only on the element's cycle type, so the cycle index is all that is needed.

mod any_counts;
mod by_color;
mod canonical;
mod exact_counts;
mod inventory;
mod representatives;
mod shapes;

use num_bigint::BigUint;

use crate::{Budget, CycleIndex, CycleType, Declined};
pub use inventory::Inventory;
pub use representatives::Representatives;

/// Which colourings are wanted. Colour 0 is the blank, and the others are marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Colors {
    /// This many colours, the blank included, each used any number of times.
    Any(usize),
    /// Each mark on exactly so many points. The other points are blank.
    Marks(Vec<usize>),
}

/// Which colours may trade names without making a colouring a different one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Renaming {
    /// No colours.
    #[default]
    None,
    /// The marks, but not the blank.
    Marks,
    /// All colours.
    All,
}

impl Renaming {
    /// How many of so many colours keep their names. They are the first ones.
    fn kept(self, colors: usize) -> usize {
        match self {
            Self::None => colors,
            Self::Marks => colors.min(1),
            Self::All => 0,
        }
    }
}

/// The colourings to count, and which of them differ in name only.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Which colourings are wanted.
    pub colors: Colors,
    /// Which colours are interchangeable.
    pub renaming: Renaming,
}

impl Palette {
    /// All colourings with at most `colors` colours.
    pub fn colors(colors: usize) -> Self {
        Self { colors: Colors::Any(colors), renaming: Renaming::None }
    }

    /// The colourings with exactly these numbers of each mark.
    pub fn marks(marks: impl Into<Vec<usize>>) -> Self {
        Self { colors: Colors::Marks(marks.into()), renaming: Renaming::None }
    }

    /// The same colourings, with some colours interchangeable.
    pub fn renaming(self, renaming: Renaming) -> Self {
        Self { renaming, ..self }
    }

    /// How many colourings a permutation of this type leaves as they are. Where colours are interchangeable,
    /// colourings that differ in names only count as one, which is fixed if it changes in names only.
    pub fn fixed_by(&self, cycles: &CycleType, budget: &Budget) -> Result<BigUint, Declined> {
        match &self.colors {
            Colors::Any(colors) => any_counts::fixed(cycles, *colors, self.renaming, budget),
            Colors::Marks(marks) => match with_blank(marks, cycles.degree()) {
                Some(counts) => exact_counts::fixed(cycles, &counts, self.renaming, budget),
                None => Ok(BigUint::ZERO),
            },
        }
    }
}

/// How many points have each colour, or `None` if the marks do not fit.
fn with_blank(marks: &[usize], points: usize) -> Option<Vec<usize>> {
    let blank = marks.iter().try_fold(points, |left, &count| left.checked_sub(count))?;
    Some([&[blank], marks].concat())
}

/// A count with its working.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Working {
    /// For each term of the cycle index, how many colourings one of its elements fixes.
    pub fixed: Vec<BigUint>,
    /// The colourings fixed, summed over all elements.
    pub sum: BigUint,
    /// The number of classes: the sum divided by the group's order.
    pub count: BigUint,
}

impl CycleIndex {
    /// The number of classes of colourings.
    ///
    /// ```
    /// use loshu_group::{Budget, Family, Palette};
    ///
    /// let budget = Budget::default();
    /// let necklace = Family::Cyclic(6).group().cycle_index(&budget)?;
    /// assert_eq!(necklace.count(&Palette::colors(2), &budget)?, 14u8.into());
    /// assert_eq!(necklace.count(&Palette::marks([3]), &budget)?, 4u8.into());
    /// # Ok::<(), loshu_group::Declined>(())
    /// ```
    pub fn count(&self, palette: &Palette, budget: &Budget) -> Result<BigUint, Declined> {
        Ok(self.working(palette, budget)?.count)
    }

    /// [`CycleIndex::count`], with what each term contributes.
    pub fn working(&self, palette: &Palette, budget: &Budget) -> Result<Working, Declined> {
        let fixed =
            budget.each(self.terms().len(), |term| palette.fixed_by(&self.terms()[term].cycles, budget))?;
        let sum: BigUint = self.terms().iter().zip(&fixed).map(|(term, fixed)| &term.elements * fixed).sum();
        Ok(Working { fixed, count: self.average(sum.clone()), sum })
    }

    fn average(&self, sum: BigUint) -> BigUint {
        debug_assert_eq!(&sum % self.order(), BigUint::ZERO, "Burnside's sum is a multiple of the order");
        sum / self.order()
    }
}
