//! Looks for pairs of cells such that each line holds a whole pair. One pair may serve several lines.

use loshu_bits::{Bits, Machine};
use loshu_proof::Pair;
use smallvec::SmallVec;

use super::node::Line;

/// How often the search may take back a pair and try another. More seldom help.
const RETRIES: u32 = 1;

/// A set of places in the list of lines.
type Lines = u64;

pub struct PairSearch<M: Machine> {
    machine: M,
    rests: Vec<M::Bits>,
    /// For each cell, the lines through it.
    through: Vec<Lines>,
    pairs: Vec<Pair>,
    retries_left: u32,
}

impl<B: Bits, M: Machine<Bits = B>> PairSearch<M> {
    pub fn new(machine: M, cells: usize) -> Self {
        Self { machine, rests: Vec::new(), through: vec![0; cells], pairs: Vec::new(), retries_left: 0 }
    }

    /// A pairing of `lines`, if a short search finds one.
    #[inline(always)]
    pub fn find(&mut self, lines: &[Line<B>]) -> Option<Vec<Pair>> {
        if lines.len() > Lines::CAPACITY {
            return None;
        }
        self.through.fill(0);
        self.rests.clear();
        self.pairs.clear();
        for (place, line) in lines.iter().enumerate() {
            self.rests.push(line.rest);
            line.rest.ones().for_each(|cell| self.through[cell] |= Lines::single(place));
        }
        self.retries_left = RETRIES;
        self.serves(Lines::of(0..lines.len()), !B::EMPTY).then(|| self.pairs.clone())
    }

    fn serves(&mut self, waiting: Lines, free: B) -> bool {
        waiting == 0
            || self.machine.enter(
                #[inline(always)]
                || self.serves_tightest(waiting, free),
            )
    }

    #[inline(always)]
    fn serves_tightest(&mut self, waiting: Lines, free: B) -> bool {
        let with_at_most = |count: u32| {
            waiting
                & self.rests.iter().enumerate().fold(0, |lines, (place, &rest)| {
                    lines | Lines::from((rest & free).len() <= count) << place
                })
        };
        let [none, two, three] = [1, 2, 3].map(with_at_most);
        if none != 0 {
            return false;
        }
        let tightest =
            [two, three, with_at_most(4)].into_iter().find(|&lines| lines != 0).unwrap_or(waiting).first();
        let mut options = SmallVec::<[(i32, Pair); 32]>::new();
        let mut cells = self.rests[tightest] & free;
        while !cells.is_empty() {
            let a = cells.first();
            cells = cells.rest();
            for b in cells.ones().take(8) {
                let [served, hurt] = [self.through[a] & self.through[b], self.through[a] ^ self.through[b]]
                    .map(|lines| lines & waiting);
                let merit = 4 * served.len() as i32 - hurt.len() as i32 - 2 * (hurt & three).len() as i32;
                options.extend((hurt & two == 0).then_some((merit, [a as u16, b as u16])));
            }
        }
        while let Some(best) = (0..options.len()).max_by_key(|&option| options[option].0) {
            let pair = options.swap_remove(best).1;
            let [a, b] = pair.map(usize::from);
            if self.serves(waiting & !(self.through[a] & self.through[b]), free & !B::of([a, b])) {
                self.pairs.push(pair);
                return true;
            } else if self.retries_left == 0 {
                break;
            }
            self.retries_left -= 1;
        }
        false
    }
}
