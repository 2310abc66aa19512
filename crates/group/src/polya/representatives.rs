//! One colouring from each class, by orderly generation (Read, Faradžev).
//!
//! A class is represented by its greatest colouring. Blanking the last mark of a greatest colouring gives another
//! one. So they form a tree, which is walked by adding marks further and further on, and a colouring that is not
//! greatest is dropped with all that would follow it. Nothing that was listed is remembered.

use std::cmp::Reverse;

use super::canonical::Tester;
use super::{Colors, Palette, with_blank};
use crate::group::chain::Chain;
use crate::{Budget, Declined, Group, Permutation};

/// Up to this order the points are compared in their natural order, which gives the tidiest list.
const NATURAL_UP_TO: usize = 2000;

/// A stream of colourings, one from each class. A colouring has each point's colour, with 0 for the blank.
///
/// It ends after the first error.
pub struct Representatives<'a> {
    /// Where each point comes in the comparison. All that follows is by place.
    place_of_point: Permutation,
    /// The colours from least to greatest. All that follows is by rank, and rank 0 is the background.
    color_of_rank: Vec<u8>,
    ranks: Vec<u8>,
    /// The places that are not background, in increasing order.
    marked: Vec<usize>,
    /// With exact counts, how many more places each rank needs.
    needed: Option<Vec<usize>>,
    /// Renames the colours other than the background, so that what it rejects stays rejected as marks are added.
    pruner: Tester,
    /// Renames the background too, where that is interchangeable.
    confirmer: Option<Tester>,
    state: State,
    budget: &'a Budget<'a>,
}

#[derive(PartialEq, Eq)]
enum State {
    Fresh,
    Walking,
    Finished,
}

impl Representatives<'_> {
    /// The most colours, with the blank, that can be listed.
    pub const MAX_COLORS: usize = u8::MAX as usize;
    /// The most points whose colourings can be listed.
    pub const MAX_POINTS: usize = 2048;
}

impl Group {
    /// One colouring from each class, made as they are asked for.
    ///
    /// ```
    /// use loshu_group::{Budget, Family, Palette};
    ///
    /// let budget = Budget::default();
    /// let necklaces = Family::Cyclic(4).group().representatives(&Palette::marks([2]), &budget)?;
    /// assert_eq!(necklaces.collect::<Result<Vec<_>, _>>()?, [[1, 1, 0, 0], [1, 0, 1, 0]]);
    /// # Ok::<(), loshu_group::Declined>(())
    /// ```
    pub fn representatives<'a>(
        &self,
        palette: &Palette,
        budget: &'a Budget,
    ) -> Result<Representatives<'a>, Declined> {
        let (colors, counts) = match &palette.colors {
            Colors::Any(colors) => (*colors, None),
            Colors::Marks(marks) => (marks.len() + 1, with_blank(marks, self.degree())),
        };
        let (max_colors, max_points) = (Representatives::MAX_COLORS, Representatives::MAX_POINTS);
        if colors > max_colors || self.degree() > max_points {
            return Err(Declined::TooLarge(format!(
                "a list has at most {max_colors} colours and {max_points} points"
            )));
        }
        let has_none = match palette.colors {
            Colors::Any(_) => colors == 0 && self.degree() > 0,
            Colors::Marks(_) => counts.is_none(),
        };

        // Colours of one class may trade names. The most numerous is the background, which keeps the tree shallow.
        let class = |color: u8| {
            let count = counts.as_ref().map_or(0, |counts| counts[usize::from(color)]);
            (count, usize::from(color).min(palette.renaming.kept(colors)))
        };
        let mut color_of_rank = Vec::from_iter((0..colors.max(1) as u8).rev());
        let background = color_of_rank.iter().copied().max_by_key(|&color| (class(color).0, Reverse(color)));
        let background = background.expect("there is a colour");
        color_of_rank.sort_by_key(|&color| (class(color) != class(background), color != background));
        let leader = |color: u8| (0..=color).find(|&other| class(other) == class(color));
        let equals = color_of_rank.iter().filter(|&&color| class(color) == class(background)).count();
        color_of_rank[equals..].sort_by_key(|&color| Reverse(leader(color)));
        let top = |&color: &u8| color_of_rank.iter().rposition(|&other| class(other) == class(color));
        let tops: Vec<u8> = color_of_rank.iter().filter_map(top).map(|rank| rank as u8).collect();

        let place_of_point = comparison_order(self, budget)?;
        let generators: Vec<_> = self.generators().iter().map(|map| map.renamed(&place_of_point)).collect();
        let chain =
            Chain::new((0..self.degree()).collect(), &generators, Some(self.order_within(budget)?), budget)?;
        Ok(Representatives {
            place_of_point,
            ranks: vec![0; self.degree()],
            marked: Vec::new(),
            needed: counts
                .as_ref()
                .map(|counts| color_of_rank.iter().map(|&color| counts[usize::from(color)]).collect()),
            color_of_rank,
            confirmer: (equals > 1).then(|| Tester::new(chain.clone(), &tops)),
            pruner: Tester::new(chain, &[&[0], &tops[1..]].concat()),
            state: if has_none { State::Finished } else { State::Fresh },
            budget,
        })
    }
}

/// A place for each point. In a large group, the points with the fewest possible images come first, so that a
/// comparison is decided before the search has branched much: a graph is read one vertex at a time.
fn comparison_order(group: &Group, budget: &Budget) -> Result<Permutation, Declined> {
    if *group.order_within(budget)? <= NATURAL_UP_TO.into() {
        return Ok(Permutation::identity(group.degree()));
    }
    let mut places: Vec<Option<usize>> = vec![None; group.degree()];
    let mut placed = 0..;
    let mut chain = group.chain(budget)?.clone();
    loop {
        let (fixed, moving): (Vec<_>, Vec<_>) =
            chain.orbits().into_iter().partition(|orbit| orbit.len() == 1);
        let next = moving.iter().min_by_key(|orbit| orbit.len()).map(|orbit| orbit[0]);
        for point in fixed.iter().map(|orbit| orbit[0]).chain(next) {
            places[point] = places[point].or_else(|| placed.next());
        }
        match next {
            Some(point) => chain = chain.split_off(point, budget)?.1,
            None => {
                return Ok(Permutation::from_images(places.into_iter().flatten()).expect("all are placed"));
            }
        }
    }
}

impl Representatives<'_> {
    fn marks_needed(&self) -> Option<usize> {
        self.needed.as_ref().map(|needed| needed[1..].iter().sum())
    }

    fn end(&self) -> usize {
        self.marked.last().map_or(0, |last| last + 1)
    }

    /// Makes the first mark that is possible from `place` on, where at `place` itself it must be below `below`.
    fn mark_from(&mut self, place: usize, below: usize) -> bool {
        let room = self.marks_needed().unwrap_or(1);
        let is_needed = |&rank: &usize| self.needed.as_ref().is_none_or(|needed| needed[rank] > 0);
        let options = [(place, below), (place + 1, self.color_of_rank.len())];
        let mut options = options.into_iter().filter(|(place, _)| place + room <= self.ranks.len());
        let Some((place, rank)) =
            options.find_map(|(place, below)| Some((place, (1..below).rfind(is_needed)?)))
        else {
            return false;
        };
        self.ranks[place] = rank as u8;
        self.marked.push(place);
        self.needed.iter_mut().for_each(|needed| needed[rank] -= 1);
        true
    }

    /// Moves to the next node of the tree, skipping what lies below this one unless told to descend.
    fn step(&mut self, descend: bool) -> bool {
        if descend && self.mark_from(self.end(), self.color_of_rank.len()) {
            return true;
        }
        while let Some(place) = self.marked.pop() {
            let rank = usize::from(std::mem::take(&mut self.ranks[place]));
            self.needed.iter_mut().for_each(|needed| needed[rank] += 1);
            if self.mark_from(place, rank) {
                return true;
            }
        }
        false
    }

    fn advance(&mut self) -> Result<Option<Vec<u8>>, Declined> {
        let mut descend = true;
        while std::mem::replace(&mut self.state, State::Walking) == State::Fresh || self.step(descend) {
            let end = self.end();
            descend = self.pruner.is_greatest(&self.ranks, end, self.budget)?;
            if !descend || self.marks_needed().is_some_and(|marks| marks > 0) {
                continue;
            }
            let confirmer = self.confirmer.as_mut();
            if confirmer.map_or(Ok(true), |confirmer| confirmer.is_greatest(&self.ranks, end, self.budget))? {
                let color = |&place: &u16| self.color_of_rank[usize::from(self.ranks[usize::from(place)])];
                return Ok(Some(self.place_of_point.images().iter().map(color).collect()));
            }
        }
        Ok(None)
    }
}

impl Iterator for Representatives<'_> {
    type Item = Result<Vec<u8>, Declined>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Finished {
            return None;
        }
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.state = State::Finished;
        }
        next
    }
}
