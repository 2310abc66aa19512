//! A dense numbering of shapes: the ways to split a total among some colours, when their order is ignored.
//!
//! A shape lists its parts from largest to smallest, zeros included. Shapes are ordered by their last part, then
//! by the one before, and so on.

pub(super) struct Shapes {
    /// `counts[parts - 1][total]` is the number of shapes.
    counts: Vec<Vec<usize>>,
}

impl Shapes {
    /// There must be at least one part.
    pub fn new(parts: usize, largest_total: usize) -> Self {
        let mut row = vec![1; largest_total + 1];
        let mut counts = vec![row.clone()];
        for parts in 2..=parts {
            // Either the last part is zero, or one can be taken from every part.
            (parts..=largest_total).for_each(|total| row[total] += row[total - parts]);
            counts.push(row.clone());
        }
        Self { counts }
    }

    pub fn parts(&self) -> usize {
        self.counts.len()
    }

    pub fn count(&self, total: usize) -> usize {
        self.counts[self.parts() - 1][total]
    }

    /// The place of a shape among those of the same total.
    pub fn rank(&self, shape: &[usize], total: usize) -> usize {
        self.rank_by(|place| shape[place], total)
    }

    /// The rank of the shape that is left, of this total, when one part is made smaller by `amount`.
    #[inline]
    pub fn rank_lowered(&self, shape: &[usize], lowered: usize, amount: usize, total: usize) -> usize {
        // The smaller part sinks past those that now exceed it, and each of them moves up one place.
        let part = |place: usize| match place < lowered {
            true => shape[place],
            false => {
                (shape[lowered] - amount).min(shape[place]).max(shape.get(place + 1).copied().unwrap_or(0))
            }
        };
        self.rank_by(part, total)
    }

    #[inline]
    fn rank_by(&self, part: impl Fn(usize) -> usize, mut total: usize) -> usize {
        let (mut rank, mut floor) = (0, 0);
        for (last, counts) in self.counts.iter().enumerate().skip(1).rev() {
            let above = total - (last + 1) * (part(last) - floor);
            rank += counts[total] - counts[above];
            (total, floor) = (above, part(last));
        }
        rank
    }

    /// Visits the shapes of a total in the order of their ranks.
    pub fn for_each(&self, total: usize, mut visit: impl FnMut(&[usize])) {
        let mut shape = vec![0; self.parts()];
        shape[0] = total;
        loop {
            visit(&shape);
            // Raise the earliest part that can be raised, and lower those before it as far as they go.
            let mut before = shape[0];
            let raised = (1..shape.len()).find(|&place| {
                before += shape[place];
                before >= (place + 1) * (shape[place] + 1)
            });
            let Some(place) = raised else { return };
            let part = shape[place] + 1;
            shape[1..=place].fill(part);
            shape[0] = before - place * part;
        }
    }
}
