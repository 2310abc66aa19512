//! Which positions of a strip have lines, or threaten to.
//!
//! A line has a *part* in the row half, and the rest in the column half. All that matters about a row is
//! which parts a player holds there, and many rows hold the same. So each strip gets one mask of columns for
//! each such *holding*, and a row looks its own up.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};
use loshu_bits::Bits;
use loshu_rules::{Error, PerPlayer, Player};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::half::Class;
use super::index::{Block, Index};
use super::kernels::{Kernels, Link, Lists, Vector, Write};
use super::rules::Stones;
use crate::work::Work;

/// The lines of one player that have the same cells in the row half.
struct Part {
    cells: u64,
    lines: Vec<u64>,
}

/// What one player holds in the rows of one class.
#[derive(Default)]
struct Holdings {
    /// Lists of parts. The first is empty.
    parts: Vec<Vec<u32>>,
    /// How many of them occur in `now`.
    held_now: usize,
    /// For each row, its holding.
    now: Lists,
    /// For each row, its holding after each move in the row half.
    after_a_move: Lists,
}

/// What the columns of one strip have on each cell of their half.
pub(super) struct Columns {
    owned: PerPlayer<Vec<Vector>>,
    open: Vec<Vector>,
    /// One bit for each different column. The others are padding, or repeat one that a symmetry fixes.
    pub distinct: Vector,
    /// The columns that are not padding.
    pub present: Vector,
}

/// An index, and what its rows and columns hold of the lines. That is worked out when it is first needed.
pub(super) struct Lines {
    pub index: Index,
    pub kernels: Kernels,
    with_threats: bool,
    /// For each bit of the column half, how many come before it.
    ranks: [usize; 64],
    parts: PerPlayer<Vec<Part>>,
    /// By row class.
    holdings: Vec<PerPlayer<OnceLock<Holdings>>>,
    /// By column class and strip.
    columns: Vec<Vec<OnceLock<Columns>>>,
}

/// One player's masks for one strip, by holding.
#[derive(Default)]
pub(super) struct Masks {
    by_part: Vec<Vector>,
    /// The player has a line.
    complete: Vec<Vector>,
    /// One move in the column half would complete a line.
    one_short: Vec<Vector>,
    /// The player has lines that no one move can have made together.
    overrun: Vec<Vector>,
    /// How many lines the player has, as a run of binary digits for each holding.
    digits: Vec<Vec<Vector>>,
}

/// One player's view of one strip.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    lines: &'a Lines,
    player: Player,
    holdings: &'a Holdings,
    columns: &'a Columns,
}

impl Lines {
    pub fn new(index: Index, kernels: Kernels, with_threats: bool) -> Self {
        let parts = PerPlayer::from_fn(|player| {
            let part = |line: &u64| line & index.rows.cells;
            let mut lines = index.rules.lines[player].clone();
            lines.sort_by_key(part);
            let alike = lines.chunk_by(|a, b| part(a) == part(b));
            alike.map(|lines| Part { cells: part(&lines[0]), lines: lines.to_vec() }).collect::<Vec<_>>()
        });
        let ranks = std::array::from_fn(|bit| (index.columns.cells & ((1 << bit) - 1)).len() as usize);
        let holdings = index.rows.classes.iter().map(|_| PerPlayer::default()).collect();
        let strips = |class: &Class| class.stones.chunks(index.side()).map(|_| OnceLock::new()).collect();
        let columns = index.columns.classes.iter().map(strips).collect();
        Self { index, kernels, with_threats, ranks, parts, holdings, columns }
    }

    /// Works out all holdings now, on all threads, so that none waits for another later.
    pub fn prepared(self, work: &Work) -> Result<Self, Error> {
        let prepare = |class| {
            Player::BOTH
                .into_iter()
                .try_for_each(|player| work.go_on().map(|()| _ = self.holdings(class, player)))
        };
        (0..self.holdings.len()).into_par_iter().with_max_len(1).try_for_each(prepare).map(|()| self)
    }

    fn holdings(&self, class: usize, player: Player) -> &Holdings {
        let (index, parts) = (&self.index, &self.parts[player]);
        self.holdings[class][player].get_or_init(|| {
            Holdings::new(index, &index.rows.classes[class], player, parts, self.with_threats)
        })
    }

    pub fn columns(&self, block: &Block, strip: usize) -> &Columns {
        self.columns[block.column_class][strip].get_or_init(|| {
            let (class, side) = (&self.index.columns.classes[block.column_class], self.index.side());
            let members = strip * side..class.len().min((strip + 1) * side);
            Columns::new(&self.index, &self.ranks, &class.stones[members.clone()], &class.distinct[members])
        })
    }

    pub fn view(&self, block: &Block, strip: usize, player: Player) -> View<'_> {
        let holdings = self.holdings(block.row_class, player);
        View { lines: self, player, holdings, columns: self.columns(block, strip) }
    }

    /// Clears the positions of ply 1 whose stone is not an allowed first move.
    pub fn keep_first_moves(&self, block: &Block, strip: usize, first_row: usize, rows: &mut [Vector]) {
        let (index, starter) = (&self.index, self.index.rules.starter);
        let Some(allowed) = index.rules.first_moves.filter(|_| block.ply == 1) else { return };
        for (row, stones) in rows.chunks_mut(1).zip(&index.rows.classes[block.row_class].stones[first_row..])
        {
            if stones[starter] & !allowed != 0 {
                row.fill(Vector::ZERO);
            }
            for bit in (index.columns.cells & !allowed).ones() {
                let forbidden = self.columns(block, strip).owned[starter][self.ranks[bit]];
                self.kernels.combine(row, &[forbidden], |row, forbidden| row & !forbidden);
            }
        }
    }
}

impl Holdings {
    fn new(index: &Index, class: &Class, player: Player, parts: &[Part], with_threats: bool) -> Self {
        let mut numbers = FxHashMap::from_iter([(Vec::new(), 0)]);
        let (mut known, mut held) = (FxHashMap::default(), Vec::new());
        let mut holding = |numbers: &mut FxHashMap<Vec<u32>, usize>, stones: u64| {
            *known.entry(stones).or_insert_with(|| {
                held.clear();
                held.extend(
                    (0..parts.len() as u32).filter(|&part| parts[part as usize].cells & !stones == 0),
                );
                let next = numbers.len();
                let number = numbers.get(&held).copied();
                Link::new(number.unwrap_or_else(|| *numbers.entry(held.clone()).or_insert(next)), 0)
            })
        };
        let own = |row: usize| class.stones[row][player];
        let now = Lists::new(class.len(), |_| 1, |row, _| holding(&mut numbers, own(row)));
        let mut holdings = Self { now, held_now: numbers.len(), ..Self::default() };
        if with_threats {
            let open = |row: usize| index.rules.open_cells(class.stones[row]) & index.rows.cells;
            holdings.after_a_move =
                Lists::new(class.len(), open, |row, bit| holding(&mut numbers, own(row) | 1 << bit));
        }
        holdings.parts = vec![Vec::new(); numbers.len()];
        numbers.into_iter().for_each(|(parts, number)| holdings.parts[number] = parts);
        holdings
    }
}

impl Columns {
    fn new(index: &Index, ranks: &[usize; 64], members: &[Stones], distinct: &[u8]) -> Self {
        let blank = || vec![Vector::ZERO; index.columns.cells.len() as usize];
        let mut columns = Self {
            owned: PerPlayer::from_fn(|_| blank()),
            open: blank(),
            distinct: Vector::ZERO,
            present: Vector::ZERO,
        };
        for (member, (&stones, distinct)) in members.iter().zip(distinct).enumerate() {
            let open = index.rules.open_cells(stones) & index.columns.cells;
            for (slot, images) in index.split.symmetries.iter().enumerate() {
                let column = member * index.order() + slot;
                let mark = |planes: &mut [Vector], cells: u64| {
                    cells.ones().for_each(|bit| planes[ranks[usize::from(images[bit])]].set(column));
                };
                Player::BOTH.into_iter().for_each(|player| mark(&mut columns.owned[player], stones[player]));
                mark(&mut columns.open, open);
                columns.present.set(column);
                if distinct >> slot & 1 == 1 {
                    columns.distinct.set(column);
                }
            }
        }
        columns
    }
}

impl View<'_> {
    fn parts(&self) -> &[Part] {
        &self.lines.parts[self.player]
    }

    /// The columns that hold their share of `line`, and those that one move would make so.
    #[inline(always)]
    fn columns_with<S: Simd>(&self, simd: S, line: u64) -> [u64x8<S>; 2] {
        let (mut all, mut one_short) = (u64x8::splat(simd, !0), u64x8::splat(simd, 0));
        for bit in (line & self.lines.index.columns.cells).ones() {
            let rank = self.lines.ranks[bit];
            let owned = self.columns.owned[self.player][rank].load(simd);
            one_short = one_short & owned | all & self.columns.open[rank].load(simd);
            all &= owned;
        }
        [all, one_short]
    }

    /// For each of the first `count` holdings, the OR over its lines of `columns_with(line)[kind]`.
    fn unite(&self, kind: usize, count: usize, by_part: &mut Vec<Vector>, masks: &mut Vec<Vector>) {
        by_part.resize(self.parts().len(), Vector::ZERO);
        masks.resize(count.max(masks.len()), Vector::ZERO);
        dispatch!(self.lines.kernels.0, simd => {
            for (mask, part) in by_part.iter_mut().zip(self.parts()) {
                let mut any = u64x8::splat(simd, 0);
                for &line in &part.lines {
                    any |= self.columns_with(simd, line)[kind];
                }
                mask.store(any);
            }
            for (mask, parts) in masks.iter_mut().zip(&self.holdings.parts[..count]) {
                let mut any = u64x8::splat(simd, 0);
                for &part in parts {
                    any |= by_part[part as usize].load(simd);
                }
                mask.store(any);
            }
        });
    }

    /// Readies `masks` for [`View::complete`].
    pub fn find_lines(&self, masks: &mut Masks) {
        self.unite(0, self.holdings.held_now, &mut masks.by_part, &mut masks.complete);
    }

    /// Readies `masks` for [`View::complete`] and [`View::threats`].
    pub fn find_threats(&self, masks: &mut Masks) {
        self.unite(0, self.holdings.parts.len(), &mut masks.by_part, &mut masks.complete);
        self.unite(1, self.holdings.held_now, &mut masks.by_part, &mut masks.one_short);
    }

    /// The columns that complete each line, by part. Lines that none completes are left out.
    fn columns_by_line(&self) -> Vec<Vec<(u64, Vector)>> {
        let with_columns = |&line: &u64| {
            let mut columns = Vector::ZERO;
            dispatch!(self.lines.kernels.0, simd => columns.store(self.columns_with(simd, line)[0]));
            (columns != Vector::ZERO).then_some((line, columns))
        };
        self.parts().iter().map(|part| part.lines.iter().filter_map(with_columns).collect()).collect()
    }

    /// Readies `masks` for [`View::overrun`].
    pub fn find_overruns(&self, masks: &mut Masks) {
        let (by_line, mut held) = (self.columns_by_line(), Vec::new());
        masks.overrun.resize(self.holdings.held_now, Vector::ZERO);
        dispatch!(self.lines.kernels.0, simd => for (mask, parts) in masks.overrun.iter_mut().zip(&self.holdings.parts) {
            held.clear();
            held.extend(parts.iter().flat_map(|&part| &by_line[part as usize]));
            // A cell in only one of the lines is no better than any other cell of that line, or none.
            let (mut seen, mut shared, mut one, mut two) = (0, 0, u64x8::splat(simd, 0), u64x8::splat(simd, 0));
            for (line, columns) in &held {
                (shared, seen) = (shared | seen & line, seen | line);
                (two, one) = (two | one & columns.load(simd), one | columns.load(simd));
            }
            for cell in shared.ones() {
                let mut elsewhere = u64x8::splat(simd, 0);
                for (line, columns) in &held {
                    elsewhere |= columns.load(simd) & u64x8::splat(simd, (line >> cell & 1).wrapping_sub(1));
                }
                two &= elsewhere;
            }
            mask.store(two);
        });
    }

    /// Readies `masks` for [`View::more_lines`].
    pub fn count_lines(&self, masks: &mut Masks) {
        let (by_line, lines) = (self.columns_by_line(), &self.lines.index.rules.lines);
        let width = (lines[Player::X].len() | lines[Player::O].len() | 1).ilog2() as usize + 1;
        masks.digits = vec![vec![Vector::ZERO; self.holdings.held_now]; width];
        dispatch!(self.lines.kernels.0, simd => for holding in 0..self.holdings.held_now {
            for (_, columns) in self.holdings.parts[holding].iter().flat_map(|&part| &by_line[part as usize]) {
                let mut carry = columns.load(simd);
                for digits in &mut masks.digits {
                    let digit = digits[holding].load(simd);
                    digits[holding].store(digit ^ carry);
                    carry &= digit;
                }
            }
        });
    }

    fn pick(&self, masks: &[Vector], first_row: usize, target: (&mut [Vector], Write)) {
        self.lines.kernels.pick(target, (&self.holdings.now, first_row), masks);
    }

    /// The positions in which the player has a line.
    pub fn complete(&self, masks: &Masks, first_row: usize, target: (&mut [Vector], Write)) {
        self.pick(&masks.complete, first_row, target);
    }

    /// The positions in which the player's lines have no cell in common, so the game would have ended sooner.
    pub fn overrun(&self, masks: &Masks, first_row: usize, target: (&mut [Vector], Write)) {
        self.pick(&masks.overrun, first_row, target);
    }

    /// Adds the positions in which one move would give the player a line. It may add some that have one.
    pub fn threats(&self, masks: &Masks, first_row: usize, target: &mut [Vector]) {
        self.pick(&masks.one_short, first_row, (target, Write::Into));
        self.lines.kernels.pick(
            (target, Write::Into),
            (&self.holdings.after_a_move, first_row),
            &masks.complete,
        );
    }

    /// The positions in which the player has more lines than `other`.
    pub fn more_lines(
        &self,
        other: &View,
        masks: &PerPlayer<Masks>,
        first_row: usize,
        target: &mut [Vector],
    ) {
        let (mut own, mut theirs) = (target.to_vec(), target.to_vec());
        target.fill(Vector::ZERO);
        for (own_digits, their_digits) in masks[self.player].digits.iter().zip(&masks[other.player].digits) {
            self.pick(own_digits, first_row, (&mut own, Write::Over));
            other.pick(their_digits, first_row, (&mut theirs, Write::Over));
            dispatch!(self.lines.kernels.0, simd => for ((ahead, own), theirs) in target.iter_mut().zip(&own).zip(&theirs) {
                let (own, theirs) = (own.load(simd), theirs.load(simd));
                ahead.store(own & !theirs | ahead.load(simd) & !(own ^ theirs));
            });
        }
    }
}
