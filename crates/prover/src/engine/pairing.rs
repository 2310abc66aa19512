//! Looks for pairs of cells such that each line holds a whole pair. One pair may serve several lines.
//!
//! It makes several short attempts. Each starts with the lines that the earlier ones could not serve.

use loshu_bits::{Bits, Machine};
use loshu_proof::Pair;
use smallvec::SmallVec;

use super::node::Line;

const ATTEMPTS: u32 = 20;
/// How often one attempt may take back a pair and try another.
const RETRIES: u32 = 4;
/// A line's failures are counted up to this.
const MAX_BLAME: usize = 3;

/// A set of places in the list of lines.
type Lines = u64;

pub struct PairSearch<M: Machine> {
    machine: M,
    rests: Vec<M::Bits>,
    /// For each cell, the lines through it.
    through: Vec<Lines>,
    /// The cells that are better left out of the pairs.
    spared: M::Bits,
    pairs: Vec<Pair>,
    retries_left: u32,
    /// The lines that this attempt could not serve.
    unserved: Lines,
    /// The lines that more than 0, 1, … earlier attempts could not serve.
    blamed: [Lines; MAX_BLAME],
}

impl<B: Bits, M: Machine<Bits = B>> PairSearch<M> {
    pub fn new(machine: M, cells: usize) -> Self {
        let (rests, through, pairs) = (Vec::new(), vec![0; cells], Vec::new());
        Self {
            machine,
            rests,
            through,
            spared: B::EMPTY,
            pairs,
            retries_left: 0,
            unserved: 0,
            blamed: [0; _],
        }
    }

    /// A pairing of `lines`, if a short search finds one. It tries to do without the `spared` cells.
    #[inline(always)]
    pub fn find(&mut self, lines: &[Line<B>], spared: B) -> Option<Vec<Pair>> {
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
        (self.spared, self.blamed) = (spared, [0; _]);
        for _ in 0..ATTEMPTS {
            (self.retries_left, self.unserved) = (RETRIES, 0);
            if self.serves(Lines::of(0..lines.len()), !B::EMPTY) {
                return Some(self.pairs.clone());
            }
            // Either every way has been tried, or the next attempt would be the same.
            if self.retries_left > 0 || self.unserved & !self.blamed[MAX_BLAME - 1] == 0 {
                break;
            }
            for blamed in &mut self.blamed {
                (*blamed, self.unserved) = (*blamed | self.unserved, *blamed & self.unserved);
            }
        }
        None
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
        let [none, two, three, four] = self.with_at_most(free).map(|lines| lines & waiting);
        if none != 0 {
            self.unserved |= none;
            return false;
        }
        let [once, twice, thrice] = self.blamed.map(|lines| lines & waiting);
        let urgent = [two, thrice, twice, once & three, once, three, four];
        let tightest = urgent.into_iter().find(|&lines| lines != 0).unwrap_or(waiting).first();
        let mut options = SmallVec::<[(i32, Pair); 32]>::new();
        let mut cells = self.rests[tightest] & free;
        while !cells.is_empty() {
            let a = cells.first();
            cells = cells.rest();
            for b in cells.ones().take(8) {
                let [served, hurt] = [self.through[a] & self.through[b], self.through[a] ^ self.through[b]]
                    .map(|lines| lines & waiting);
                let harm = hurt.len() + 2 * (hurt & three).len() + 2 * (self.spared & B::of([a, b])).len();
                if hurt & two == 0 {
                    options.push((4 * served.len() as i32 - harm as i32, [a as u16, b as u16]));
                }
            }
        }
        self.unserved |= Lines::from(options.is_empty()) << tightest;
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

    /// The lines with at most 1, 2, 3 and 4 of the `free` cells.
    #[inline(always)]
    fn with_at_most(&self, free: B) -> [Lines; 4] {
        let mut short = [0; 4];
        for (place, &rest) in self.rests.iter().enumerate() {
            for (lines, count) in short.iter_mut().zip(1..) {
                *lines |= Lines::from((rest & free).len() <= count) << place;
            }
        }
        short
    }
}
