//! Whether a colouring is the greatest of its class, comparing point by point.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::group::chain::{Chain, Level};
use crate::{Budget, Declined};

/// Above this order, different elements give the same image often enough to be worth remembering.
const REMEMBER_ABOVE: usize = 1000;
const MAX_REMEMBERED: usize = 1 << 18;

/// For each colour, the greatest one that it may be renamed to. Interchangeable colours are consecutive.
pub(super) type Tops = [u8];

/// A search of the stabiliser chain for a greater image, which leaves a branch once it is smaller.
pub(super) struct Tester {
    /// It fixes the points in their natural order.
    chain: Chain,
    /// Room for one image at each depth.
    images: Vec<Vec<u8>>,
    seen: Option<FxHashSet<(usize, Vec<u8>)>>,
    names: Names,
}

enum Found {
    Greater,
    /// The colouring itself. Then the branch is a copy of the identity's.
    Same,
    OnlySmaller,
}

/// The best renaming of an image so far: each colour, as it first appears, takes the greatest name that is free.
struct Names {
    tops: Vec<u8>,
    name_of: Vec<Option<u8>>,
    /// For the top of each class, how many of its names are taken.
    taken: Vec<u8>,
    history: Vec<u8>,
}

impl Names {
    fn name(&mut self, color: u8) -> u8 {
        let top = self.tops[usize::from(color)];
        *self.name_of[usize::from(color)].get_or_insert_with(|| {
            self.history.push(color);
            self.taken[usize::from(top)] += 1;
            top - (self.taken[usize::from(top)] - 1)
        })
    }

    fn rewind(&mut self, named: usize) {
        for color in self.history.drain(named..).map(usize::from) {
            self.name_of[color] = None;
            self.taken[usize::from(self.tops[color])] -= 1;
        }
    }

    /// Renames `image` until it differs from `coloring`, and tells how the two compare.
    fn compare(&mut self, image: impl Iterator<Item = u8>, coloring: &[u8]) -> Ordering {
        image.map(|color| self.name(color)).cmp(coloring.iter().copied())
    }
}

impl Tester {
    pub fn new(chain: Chain, tops: &Tops) -> Self {
        let (name_of, taken) = (vec![None; tops.len()], vec![0; tops.len()]);
        Self {
            images: vec![vec![0; chain.degree()]; chain.levels().len()],
            seen: (chain.order() > REMEMBER_ABOVE.into()).then(FxHashSet::default),
            names: Names { tops: tops.to_vec(), name_of, taken, history: Vec::new() },
            chain,
        }
    }

    /// All points from `end` on must have colour 0.
    pub fn is_greatest(&mut self, coloring: &[u8], end: usize, budget: &Budget) -> Result<bool, Declined> {
        budget.spend(coloring.len())?;
        self.names.rewind(0);
        if self.names.compare(coloring.iter().copied(), coloring).is_ne() {
            return Ok(false);
        }
        self.seen.iter_mut().for_each(FxHashSet::clear);
        let levels = self.chain.levels();
        let mut search = Search { coloring, names: &mut self.names, seen: self.seen.as_mut(), budget };
        // Deepest first, so that the identity's branch is always known to hold nothing greater.
        for depth in (0..levels.partition_point(|level| level.place() < end)).rev() {
            search.names.rewind(0);
            coloring[..levels[depth].place()].iter().for_each(|&color| _ = search.names.name(color));
            for choice in 1..levels[depth].orbit().len() {
                if let Found::Greater = search.branch(&levels[depth..], choice, coloring, &mut self.images)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

struct Search<'a> {
    coloring: &'a [u8],
    names: &'a mut Names,
    seen: Option<&'a mut FxHashSet<(usize, Vec<u8>)>>,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Searches the images of `image` by one carrier of the first level and anything in the others. It agrees
    /// with the colouring on the points before that level's.
    fn branch(
        &mut self,
        levels: &[Level],
        choice: usize,
        image: &[u8],
        spare: &mut [Vec<u8>],
    ) -> Result<Found, Declined> {
        let (level, deeper) = levels.split_first().expect("there is a level");
        let settled = level.place()..deeper.first().map_or(image.len(), Level::place);
        let carrier = level.carrier(choice).images();
        let named = self.names.history.len();
        let colors = carrier[settled.clone()].iter().map(|&point| image[usize::from(point)]);
        let found = match self.names.compare(colors, &self.coloring[settled]) {
            Ordering::Greater => Found::Greater,
            Ordering::Less => Found::OnlySmaller,
            Ordering::Equal if deeper.is_empty() => Found::Same,
            Ordering::Equal => {
                let (next, spare) = spare.split_first_mut().expect("there is an image for each level");
                next.iter_mut().zip(carrier).for_each(|(color, &point)| *color = image[usize::from(point)]);
                self.all_branches(deeper, next, spare)?
            }
        };
        self.names.rewind(named);
        Ok(found)
    }

    fn all_branches(
        &mut self,
        levels: &[Level],
        image: &[u8],
        spare: &mut [Vec<u8>],
    ) -> Result<Found, Declined> {
        self.budget.spend(8 * image.len())?;
        if image == self.coloring {
            return Ok(Found::Same);
        }
        let key = || (levels.len(), image.to_vec());
        if self.seen.as_ref().is_some_and(|seen| seen.contains(&key())) {
            return Ok(Found::OnlySmaller);
        }
        for choice in 0..levels[0].orbit().len() {
            match self.branch(levels, choice, image, spare)? {
                Found::OnlySmaller => {}
                found => return Ok(found),
            }
        }
        if let Some(seen) = self.seen.as_mut().filter(|seen| seen.len() < MAX_REMEMBERED) {
            seen.insert(key());
        }
        Ok(Found::OnlySmaller)
    }
}
