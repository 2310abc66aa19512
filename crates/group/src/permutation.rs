//! A rearrangement of numbered points.

use crate::CycleType;

/// The most points that a permutation, a group or a hypergraph can have.
pub const MAX_DEGREE: usize = u16::MAX as usize;

/// Why a list of images is no permutation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAPermutation {
    /// The list is longer than [`MAX_DEGREE`].
    #[error("a permutation has at most {MAX_DEGREE} points")]
    TooManyPoints,
    /// An image is not below the length of the list.
    #[error("the image {0} is not one of the points")]
    OutOfRange(usize),
    /// Two points have this image.
    #[error("two points have the image {0}")]
    Repeated(usize),
}

/// A one-to-one map of the points `0..degree` onto themselves.
///
/// It prints in cycle notation, which [`Permutation::parse`] reads back.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Permutation {
    images: Box<[u16]>,
}

impl Permutation {
    /// The permutation that moves nothing.
    ///
    /// # Panics
    /// If `degree` is above [`MAX_DEGREE`].
    pub fn identity(degree: usize) -> Self {
        Self { images: (0..u16::try_from(degree).expect("the degree is at most MAX_DEGREE")).collect() }
    }

    /// The permutation that sends each point to the number in that place of the list.
    ///
    /// ```
    /// let turn = loshu_group::Permutation::from_images([1usize, 2, 0])?;
    /// assert_eq!(turn.to_string(), "(1,2,3)");
    /// # Ok::<(), loshu_group::NotAPermutation>(())
    /// ```
    pub fn from_images(images: impl IntoIterator<Item = impl Into<usize>>) -> Result<Self, NotAPermutation> {
        let images: Vec<usize> = images.into_iter().map(Into::into).take(MAX_DEGREE + 1).collect();
        if images.len() > MAX_DEGREE {
            return Err(NotAPermutation::TooManyPoints);
        }
        let mut taken = vec![false; images.len()];
        for &image in &images {
            let taken = taken.get_mut(image).ok_or(NotAPermutation::OutOfRange(image))?;
            if std::mem::replace(taken, true) {
                return Err(NotAPermutation::Repeated(image));
            }
        }
        Ok(Self { images: images.into_iter().map(|image| image as u16).collect() })
    }

    /// The permutation of a function that is one-to-one by construction.
    pub(crate) fn from_fn(degree: usize, image: impl FnMut(usize) -> usize) -> Self {
        Self::from_images((0..degree).map(image)).expect("the function permutes the points")
    }

    /// The permutation that sends each listed point to the next, and the last to the first.
    pub(crate) fn cycle(degree: usize, points: &[usize]) -> Self {
        let mut cycle = Self::identity(degree);
        for pair in points.windows(2) {
            cycle.images.swap(pair[0], pair[1]);
        }
        cycle
    }

    /// The number of points.
    pub fn degree(&self) -> usize {
        self.images.len()
    }

    /// Where `point` goes.
    #[inline]
    pub fn image(&self, point: usize) -> usize {
        self.images[point].into()
    }

    /// Where each point goes.
    pub fn images(&self) -> &[u16] {
        &self.images
    }

    /// Whether every point stays where it is.
    pub fn is_identity(&self) -> bool {
        self.moved_points().next().is_none()
    }

    /// The points that go elsewhere, in increasing order.
    pub fn moved_points(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.degree()).filter(|&point| self.image(point) != point)
    }

    /// The composition that applies `self` first and `next` second.
    ///
    /// # Panics
    /// If the degrees differ.
    pub fn then(&self, next: &Self) -> Self {
        assert_eq!(self.degree(), next.degree(), "only permutations of the same points compose");
        let mut product = self.clone();
        product.follow_with(next);
        product
    }

    /// [`Permutation::then`], in place.
    pub(crate) fn follow_with(&mut self, next: &Self) {
        for image in &mut self.images {
            *image = next.images[usize::from(*image)];
        }
    }

    /// The permutation that undoes this one.
    pub fn inverse(&self) -> Self {
        let mut images = self.images.clone();
        for (point, &image) in self.images.iter().enumerate() {
            images[usize::from(image)] = point as u16;
        }
        Self { images }
    }

    /// The same permutation after each point is renamed to its image under `names`.
    pub fn renamed(&self, names: &Self) -> Self {
        names.inverse().then(self).then(names)
    }

    /// What it does to some points, which are numbered by their places in the list.
    ///
    /// # Panics
    /// Unless the points are in increasing order, and it maps them onto themselves.
    pub fn restricted(&self, points: &[usize]) -> Self {
        let place = |point| points.binary_search(&point).expect("the points are mapped onto themselves");
        Self::from_fn(points.len(), |from| place(self.image(points[from])))
    }

    /// This permutation applied `exponent` times.
    pub fn pow(&self, exponent: usize) -> Self {
        let mut images = self.images.clone();
        for cycle in self.cycles() {
            for (place, &point) in cycle.iter().enumerate() {
                images[point] = cycle[(place + exponent % cycle.len()) % cycle.len()] as u16;
            }
        }
        Self { images }
    }

    /// The cycles of two or more points, each from its smallest point and in the order of those points.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let walk = |start| std::iter::successors(Some(start), |&point| Some(self.image(point)));
        let moving = self.cycle_starts().filter(|&(_, length)| length > 1);
        moving.map(|(start, length)| walk(start).take(length).collect()).collect()
    }

    /// How many cycles of each length there are, fixed points included.
    pub fn cycle_type(&self) -> CycleType {
        self.cycle_starts().map(|(_, length)| (length, 1)).collect()
    }

    /// The smallest point and the length of every cycle.
    pub(crate) fn cycle_starts(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let mut seen = vec![false; self.degree()];
        (0..self.degree()).filter_map(move |start| {
            let (mut point, mut length) = (start, 0);
            while !std::mem::replace(&mut seen[point], true) {
                point = self.image(point);
                length += 1;
            }
            (length > 0).then_some((start, length))
        })
    }

    /// Whether it is a product of an even number of swaps.
    pub fn is_even(&self) -> bool {
        (self.degree() - self.cycle_starts().count()).is_multiple_of(2)
    }
}
