//! The pattern inventory: the number of classes for every choice of how many points have each colour.
//!
//! It is the cycle index with each x_l replaced by the sum of the colours' l-th powers. That is symmetric in the
//! colours, so only one coefficient is kept for each shape. Horner's rule shares the work between terms, and
//! leaves only additions: no two large numbers are ever multiplied.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::shapes::Shapes;
use super::{Palette, Renaming, with_blank};
use crate::numbers::{arithmetic_steps, multinomial};
use crate::{Budget, CycleIndex, Declined, Term};

/// The number of classes of colourings for every count of each mark.
pub struct Inventory {
    degree: usize,
    renaming: Renaming,
    shapes: Shapes,
    by_shape: Vec<BigUint>,
    /// The entries in which a renaming can turn a colouring into another with the same counts.
    with_equal_counts: FxHashMap<Vec<usize>, BigUint>,
}

impl Inventory {
    /// The most entries that an inventory may have. Two marks on 512 points have 131,841.
    pub const MAX_ENTRIES: usize = 1_000_000;
    /// The most kinds of mark that an inventory may have.
    pub const MAX_MARKS: usize = 31;

    /// The most that the entries times the points may be, since the digits of an entry grow with the points.
    pub const MAX_SIZE: usize = 200_000_000;

    /// Declines an inventory of so many points and kinds of mark, if it is past a limit.
    pub fn check_size(degree: usize, marks: usize) -> Result<(), Declined> {
        if marks > Self::MAX_MARKS {
            return Err(Declined::TooLarge(format!(
                "an inventory has at most {} colours",
                Self::MAX_MARKS + 1
            )));
        }
        let (entries, limit) =
            (multinomial(&[degree, marks]), Self::MAX_ENTRIES.min(Self::MAX_SIZE / degree.max(1)));
        if entries > limit.into() {
            return Err(Declined::TooLarge(format!(
                "the inventory has {entries} entries, and the limit is {limit}"
            )));
        }
        Ok(())
    }

    /// Visits each list of how many points have each mark, with its number of classes: by the total of the marks,
    /// and then with the first marks most numerous. Interchangeable colours appear once, in falling numbers.
    pub fn for_each(&self, mut visit: impl FnMut(&[usize], &BigUint)) {
        let mut counts = vec![0; self.shapes.parts()];
        counts[0] = self.degree;
        let (mut shape, kept) = (counts.clone(), self.renaming.kept(counts.len()));
        loop {
            if counts[kept..].is_sorted_by(|a, b| a >= b) {
                for (place, &count) in counts.iter().enumerate().rev() {
                    sink(&mut shape[place..], count);
                }
                let plain = &self.by_shape[self.shapes.rank(&shape, self.degree)];
                visit(&counts[1..], self.with_equal_counts.get(&counts[1..]).unwrap_or(plain));
            }
            // The last colour's points, and one more, go to the colour after the last other one that has any.
            let carried = std::mem::take(counts.last_mut().expect("there is the blank")) + 1;
            let Some(place) = counts.iter().rposition(|&count| count > 0) else { return };
            counts[place] -= 1;
            counts[place + 1] = carried;
        }
    }
}

/// Replaces the first of some parts, where the others are in falling order, and puts it in its place.
#[inline]
fn sink(parts: &mut [usize], mut part: usize) {
    for place in 1..parts.len() {
        (parts[place - 1], part) = (part.max(parts[place]), part.min(parts[place]));
    }
    parts[parts.len() - 1] = part;
}

impl CycleIndex {
    /// The whole inventory for so many kinds of mark and the blank.
    pub fn inventory(
        &self,
        marks: usize,
        renaming: Renaming,
        budget: &Budget,
    ) -> Result<Inventory, Declined> {
        let degree = self.degree();
        Inventory::check_size(degree, marks)?;
        let shapes = Shapes::new(marks + 1, degree);
        // A product and the one that it is made from. Each point adds at most the bits of a colour to a count.
        budget
            .hold(2 * shapes.count(degree), degree as u64 * u64::from(usize::BITS - marks.leading_zeros()))?;
        let sums = Expansion { shapes: &shapes, budget }.of(self.terms(), 0)?.coefficients;
        let by_shape = sums.into_iter().map(|sum| self.average(sum)).collect();
        let mut inventory =
            Inventory { degree, renaming, shapes, by_shape, with_equal_counts: FxHashMap::default() };
        if renaming != Renaming::None {
            let mut with_equal_counts = Vec::new();
            inventory.for_each(|marks, _| {
                let counts = with_blank(marks, degree).expect("the marks fit");
                if counts[renaming.kept(counts.len())..]
                    .windows(2)
                    .any(|pair| pair[0] == pair[1] && pair[0] > 0)
                {
                    with_equal_counts.push(marks.to_vec());
                }
            });
            for marks in with_equal_counts {
                let classes = self.count(&Palette::marks(marks.clone()).renaming(renaming), budget)?;
                inventory.with_equal_counts.insert(marks, classes);
            }
        }
        Ok(inventory)
    }
}

/// A symmetric polynomial whose monomials have one degree, with a coefficient for each shape of that total.
struct Symmetric {
    degree: usize,
    coefficients: Vec<BigUint>,
}

struct Expansion<'a> {
    shapes: &'a Shapes,
    budget: &'a Budget<'a>,
}

impl Expansion<'_> {
    /// Expands a run of terms that agree in their cycles up to the length `done`, leaving those cycles out.
    fn of(&self, terms: &[Term], done: usize) -> Result<Symmetric, Declined> {
        let Some((length, _)) = terms[0].cycles.iter().find(|&(length, _)| length > done) else {
            return Ok(Symmetric { degree: 0, coefficients: vec![terms[0].elements.clone()] });
        };
        let power = |term: &Term| term.cycles.count_of(length);
        let mut runs = terms.chunk_by(|a, b| power(a) == power(b));
        let highest = runs.next().expect("there is a term");
        let (mut sum, mut pending) = (self.of(highest, length)?, power(&highest[0]));
        for run in runs {
            sum = self.times_power_sum(sum, length, pending - power(&run[0]))?;
            pending = power(&run[0]);
            for (total, more) in sum.coefficients.iter_mut().zip(self.of(run, length)?.coefficients) {
                *total += more;
            }
        }
        self.times_power_sum(sum, length, pending)
    }

    /// Multiplies `times` times by the sum of the colours to the power `length`.
    fn times_power_sum(
        &self,
        mut product: Symmetric,
        length: usize,
        times: usize,
    ) -> Result<Symmetric, Declined> {
        if product.degree == 0 {
            return self.power(&product.coefficients[0], length, times);
        }
        let mut spare: Vec<BigUint> = Vec::new();
        for _ in 0..times {
            let degree = product.degree + length;
            self.spend(degree, self.shapes.parts(), &product.coefficients)?;
            spare.resize(self.shapes.count(degree), BigUint::ZERO);
            let mut targets = spare.iter_mut();
            self.shapes.for_each(degree, |shape| {
                let target = targets.next().expect("there is a coefficient for each shape");
                target.clone_from(&BigUint::ZERO);
                for color in (0..shape.len()).take_while(|&color| shape[color] >= length) {
                    *target +=
                        &product.coefficients[self.shapes.rank_lowered(shape, color, length, product.degree)];
                }
            });
            std::mem::swap(&mut product.coefficients, &mut spare);
            product.degree = degree;
        }
        Ok(product)
    }

    /// A multiple of one power of a power sum. Its coefficients are multinomials, each a step from an earlier one.
    fn power(&self, factor: &BigUint, length: usize, exponent: usize) -> Result<Symmetric, Declined> {
        let degree = length * exponent;
        let mut coefficients = vec![BigUint::ZERO; self.shapes.count(degree)];
        let mut scaled = vec![0; self.shapes.parts()];
        self.shapes.for_each(exponent, |shape| {
            scaled.iter_mut().zip(shape).for_each(|(scaled, part)| *scaled = part * length);
            let rank = self.shapes.rank(&scaled, degree);
            coefficients[rank] = match shape.iter().rposition(|&part| part > 0) {
                None | Some(0) => factor.clone(),
                Some(last) => {
                    scaled[0] += length;
                    scaled[last] -= length;
                    &coefficients[self.shapes.rank(&scaled, degree)] * (shape[0] + 1) / shape[last]
                }
            };
        });
        self.spend(exponent, 4, &coefficients)?;
        Ok(Symmetric { degree, coefficients })
    }

    /// Accounts for some operations for each shape of a total, on numbers like these.
    fn spend(&self, total: usize, operations: usize, numbers: &[BigUint]) -> Result<(), Declined> {
        let steps = numbers.iter().rev().take(4).map(arithmetic_steps).max().unwrap_or(0);
        self.budget.spend(self.shapes.count(total) * operations * steps)
    }
}
