//! A player's lines, grouped so that shifts test many at once.
//!
//! Lines whose bits are the same distances apart form a *pattern*. Four in a row on a rectangle has four
//! patterns, one for each direction. Any list of lines can be grouped so; an irregular one just has more.

use std::collections::BTreeMap;

use loshu_bits::{Bits, Lanes, Machine};

#[derive(Clone, Debug)]
pub(crate) struct Pattern<B, Offsets> {
    /// The lowest bit of each line.
    anchors: B,
    /// The distances from there to the line's other bits.
    offsets: Offsets,
}

/// Any lines at all.
pub(crate) type AnyPatterns<B> = Vec<Pattern<B, Vec<u32>>>;

/// At most four patterns of four cells. The same code runs on it, but the compiler unrolls every loop.
pub(crate) type FourRuns<B> = [Pattern<B, [u32; 3]>; 4];

/// What one player's lines promise, in each lane.
pub(crate) struct Prospects<B, V: Lanes<B>> {
    /// How many have a stone.
    pub begun: V::Counts,
    /// How many lack exactly two.
    pub lacking_two: V::Counts,
    /// The cells of those, where a move makes a threat.
    pub building: V,
}

pub(crate) trait Patterns<B: Bits>: Sized + Send + Sync + 'static {
    type Offsets: AsRef<[u32]>;

    /// The lines in this form, if they fit it. None may be empty.
    fn group(lines: &[B]) -> Option<Self>;

    fn all(&self) -> &[Pattern<B, Self::Offsets>];

    /// Every cell of every line that lacks at most one cell of `stones`. So the empty ones are threats.
    #[inline(always)]
    fn nearly_complete<M: Machine<Bits = B>>(&self, machine: M, stones: M::Lanes) -> M::Lanes {
        let mut cells = machine.splat(B::EMPTY);
        for pattern in self.all() {
            let mut lacks_one = machine.splat(pattern.anchors);
            let mut lacks_none = lacks_one & stones;
            for &offset in pattern.offsets.as_ref() {
                let present = stones >> offset;
                lacks_one = lacks_one & present | lacks_none;
                lacks_none = lacks_none & present;
            }
            cells = cells | pattern.spread::<M>(lacks_one);
        }
        cells
    }

    /// What `stones` have made of the lines that lie within `room`.
    #[inline(always)]
    fn prospects<M: Machine<Bits = B>>(
        &self,
        machine: M,
        stones: M::Lanes,
        room: M::Lanes,
    ) -> Prospects<B, M::Lanes> {
        let nothing = machine.splat(B::EMPTY);
        let mut all = Prospects { begun: nothing.counts(), lacking_two: nothing.counts(), building: nothing };
        for pattern in self.all() {
            let live = pattern.within(machine, room);
            // At most so many cells are missing.
            let (mut two, mut one, mut none, mut begun) = (live, live, live & stones, stones);
            for &offset in pattern.offsets.as_ref() {
                let present = stones >> offset;
                (two, one, none) = (two & present | one, one & present | none, none & present);
                begun = begun | present;
            }
            all.begun = all.begun + (live & begun).counts();
            all.lacking_two = all.lacking_two + (two & !one).counts();
            all.building = all.building | pattern.spread::<M>(two & !one);
        }
        all
    }

    /// Every cell of every line that lies within `cells`.
    #[inline(always)]
    fn covered<M: Machine<Bits = B>>(&self, machine: M, cells: M::Lanes) -> M::Lanes {
        let mut covered = machine.splat(B::EMPTY);
        for pattern in self.all() {
            covered = covered | pattern.spread::<M>(pattern.within(machine, cells));
        }
        covered
    }

    /// Every cell of every line that lies within `cells` but not wholly within `filled`.
    #[inline(always)]
    fn covered_unfilled<M: Machine<Bits = B>>(
        &self,
        machine: M,
        cells: M::Lanes,
        filled: M::Lanes,
    ) -> M::Lanes {
        let mut covered = machine.splat(B::EMPTY);
        for pattern in self.all() {
            covered = covered
                | pattern.spread::<M>(pattern.within(machine, cells) & !pattern.within(machine, filled));
        }
        covered
    }

    /// A set that is empty exactly when no line lies within `cells`.
    #[inline(always)]
    fn any_within<M: Machine<Bits = B>>(&self, machine: M, cells: M::Lanes) -> M::Lanes {
        let mut anchors = machine.splat(B::EMPTY);
        for pattern in self.all() {
            anchors = anchors | pattern.within(machine, cells);
        }
        anchors
    }
}

impl<B: Bits, Offsets: AsRef<[u32]>> Pattern<B, Offsets> {
    /// The anchors of the lines that lie within `cells`.
    #[inline(always)]
    fn within<M: Machine<Bits = B>>(&self, machine: M, cells: M::Lanes) -> M::Lanes {
        let mut anchors = machine.splat(self.anchors) & cells;
        for &offset in self.offsets.as_ref() {
            anchors = anchors & cells >> offset;
        }
        anchors
    }

    /// The cells of the lines at `anchors`.
    #[inline(always)]
    fn spread<M: Machine<Bits = B>>(&self, anchors: M::Lanes) -> M::Lanes {
        let mut cells = anchors;
        for &offset in self.offsets.as_ref() {
            cells = cells | anchors << offset;
        }
        cells
    }
}

impl<B: Bits> Patterns<B> for AnyPatterns<B> {
    type Offsets = Vec<u32>;

    fn group(lines: &[B]) -> Option<Self> {
        let mut by_shape = BTreeMap::new();
        // A line that starting stones complete has ended the game, which is then never searched.
        for &line in lines.iter().filter(|line| !line.is_empty()) {
            let anchors = by_shape.entry(line >> line.first() as u32).or_insert(B::EMPTY);
            *anchors = *anchors | B::single(line.first());
        }
        let pattern = |(shape, anchors): (B, B)| Pattern {
            anchors,
            offsets: shape.rest().ones().map(|bit| bit as u32).collect(),
        };
        Some(by_shape.into_iter().map(pattern).collect())
    }

    #[inline(always)]
    fn all(&self) -> &[Pattern<B, Vec<u32>>] {
        self
    }
}

impl<B: Bits> Patterns<B> for FourRuns<B> {
    type Offsets = [u32; 3];

    fn group(lines: &[B]) -> Option<Self> {
        let mut runs = [const { Pattern { anchors: B::EMPTY, offsets: [0; 3] } }; 4];
        for (index, Pattern { anchors, offsets }) in AnyPatterns::group(lines)?.into_iter().enumerate() {
            *runs.get_mut(index)? = Pattern { anchors, offsets: offsets.try_into().ok()? };
        }
        Some(runs)
    }

    #[inline(always)]
    fn all(&self) -> &[Pattern<B, [u32; 3]>] {
        self
    }
}
