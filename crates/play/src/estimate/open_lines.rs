//! The hand-written valuation of a placement game, kept up to date as marks come and go.

use std::ops::Range;

use loshu_rules::{AnyPosition, Cell, Goal, Move, Outcome, Placement, Position};
use rustc_hash::FxHashMap;

use super::{Step, Walk};
use crate::Seat;

/// What a line that the opponent has not blocked is worth, by how many cells it lacks.
const WORTHS: [i64; 7] = [15_625, 3125, 625, 125, 25, 5, 1];
/// Added to a cell's gain for each line that it completes. All worths together stay below it.
const COMPLETES: i64 = 1 << 40;

pub(super) fn worth(lacking: usize) -> i64 {
    WORTHS[lacking.min(WORTHS.len() - 1)]
}

/// What a line with some marks on it is worth to X less what it is worth to O, and what each seat gains by
/// taking one more of its cells.
#[derive(Clone, Copy, Debug, Default)]
struct Rate {
    balance: i64,
    gains: [i64; 2],
}

impl Rate {
    /// For a line of `length` cells that `counts` for these seats, with `lead` marks of X's or `-lead` of O's.
    fn new(length: usize, counts: [bool; 2], lead: isize) -> Self {
        let lacking = [0, 1].map(|seat| {
            let held = usize::try_from(if seat == 0 { lead } else { -lead }).ok();
            held.filter(|_| counts[seat]).map(|held| length - held)
        });
        let worths = lacking.map(|lacking| lacking.map_or(0, worth));
        let growth = |lacking: usize| {
            worth(lacking.saturating_sub(1)) - worth(lacking) + if lacking == 1 { COMPLETES } else { 0 }
        };
        Self {
            balance: worths[0] - worths[1],
            gains: [0, 1].map(|seat| lacking[seat].map_or(0, growth) + worths[1 - seat]),
        }
    }
}

#[derive(Clone, Debug)]
struct Line {
    /// Its part of the list of all lines' cells.
    cells: Range<u32>,
    /// Where its rate is while it is empty. Each mark of X's moves that up by one, and each of O's down.
    empty_rate: u32,
    /// How many of its cells each seat holds.
    held: [u16; 2],
    /// Whether it is a line for each seat.
    counts: [bool; 2],
}

impl Line {
    /// Where its rate is. The first rate, which is nothing, is that of a line with both marks.
    fn rate(&self) -> usize {
        let [x, o] = self.held.map(u32::from);
        if x > 0 && o > 0 { 0 } else { (self.empty_rate + x - o) as usize }
    }

    fn is_open_to(&self, seat: Seat) -> bool {
        self.counts[seat as usize] && self.held[seat.opponent() as usize] == 0
    }
}

/// A board that knows what each cell would do for each seat. Marks may be put down out of turn.
#[derive(Clone, Debug)]
pub(crate) struct OpenLines {
    game: Placement,
    lines: Vec<Line>,
    line_cells: Vec<u16>,
    rates: Vec<Rate>,
    through: Vec<Vec<u32>>,
    /// The cell that each cell holds up.
    above: Vec<Option<Cell>>,
    owners: Vec<Option<Seat>>,
    /// A bit for each empty cell that has its support.
    open: Vec<u64>,
    gains: Vec<[i64; 2]>,
    /// The worth of X's open lines less that of O's.
    balance: i64,
    ply: usize,
    work: u64,
}

impl OpenLines {
    pub fn new(game: &Placement) -> Self {
        let (cells, is_shared) = (game.cell_count(), game.lines(Seat::X) == game.lines(Seat::O));
        let (mut lines, mut line_cells, mut rates) = (Vec::new(), Vec::new(), vec![Rate::default()]);
        let (mut through, mut gains, mut balance) = (vec![Vec::new(); cells], vec![[0; 2]; cells], 0);
        for seat in Seat::BOTH.into_iter().take(if is_shared { 1 } else { 2 }) {
            let (counts, mut empty_rates) =
                (Seat::BOTH.map(|other| is_shared || other == seat), FxHashMap::default());
            for line in game.lines(seat) {
                let (length, first) = (line.len(), line_cells.len() as u32);
                let empty_rate = *empty_rates.entry(length).or_insert_with(|| {
                    rates.extend(
                        (-(length as isize)..=length as isize).map(|lead| Rate::new(length, counts, lead)),
                    );
                    rates.len() - 1 - length
                });
                balance += rates[empty_rate].balance;
                for cell in line.iter() {
                    line_cells.push(cell as u16);
                    through[cell].push(lines.len() as u32);
                    gains[cell] = [0, 1].map(|seat| gains[cell][seat] + rates[empty_rate].gains[seat]);
                }
                lines.push(Line {
                    cells: first..line_cells.len() as u32,
                    empty_rate: empty_rate as u32,
                    held: [0; 2],
                    counts,
                });
            }
        }
        let (mut above, mut open) = (vec![None; cells], vec![0; cells.div_ceil(64)]);
        for cell in 0..cells {
            match game.support(cell) {
                Some(below) => above[below] = Some(cell),
                None => open[cell / 64] |= 1 << (cell % 64),
            }
        }
        Self {
            game: game.clone(),
            lines,
            line_cells,
            rates,
            through,
            above,
            owners: vec![None; cells],
            open,
            gains,
            balance,
            ply: 0,
            work: 0,
        }
    }

    /// Changes the board to `position`.
    pub fn show(&mut self, position: &Position) {
        for cell in 0..self.owners.len() {
            let (old, new) = (self.owners[cell], position.owner(cell));
            if old != new {
                old.into_iter().for_each(|seat| self.take(seat, cell));
                new.into_iter().for_each(|seat| self.put(seat, cell));
            }
        }
        (self.ply, self.work) = (position.ply(), 0);
    }

    fn put(&mut self, seat: Seat, cell: Cell) {
        self.set(cell, seat, true);
    }

    fn take(&mut self, seat: Seat, cell: Cell) {
        self.set(cell, seat, false);
    }

    fn set(&mut self, cell: Cell, seat: Seat, is_held: bool) {
        self.owners[cell] = is_held.then_some(seat);
        // Flipping commutes, so the marks of a stack may change in any order.
        [Some(cell), self.above[cell]]
            .into_iter()
            .flatten()
            .for_each(|cell| self.open[cell / 64] ^= 1 << (cell % 64));
        for &index in &self.through[cell] {
            let line = &mut self.lines[index as usize];
            let old = line.rate();
            line.held[seat as usize] =
                line.held[seat as usize].wrapping_add_signed(if is_held { 1 } else { -1 });
            if line.rate() != old {
                let (old, new) = (self.rates[old], self.rates[line.rate()]);
                let change = [0, 1].map(|seat| new.gains[seat] - old.gains[seat]);
                self.balance += new.balance - old.balance;
                for &other in &self.line_cells[line.cells.start as usize..line.cells.end as usize] {
                    let gain = &mut self.gains[usize::from(other)];
                    *gain = [0, 1].map(|seat| gain[seat].wrapping_add(change[seat]));
                }
            }
        }
        self.work += 4 * self.through[cell].len() as u64;
    }

    /// The cells on which a mark could go now.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.open.iter().enumerate().flat_map(|(index, &word)| {
            let words = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            words.take_while(|&word| word != 0).map(move |word| 64 * index + word.trailing_zeros() as usize)
        })
    }

    /// Whether a mark of `seat` on `cell`, which must be empty, would complete a line.
    pub fn completes(&self, seat: Seat, cell: Cell) -> bool {
        self.gains[cell][seat as usize] >= COMPLETES
    }

    /// The cells on which `seat` could complete a line now.
    pub fn threats(&self, seat: Seat) -> impl Iterator<Item = Cell> + '_ {
        self.open_cells().filter(move |&cell| self.completes(seat, cell))
    }

    /// Whether no one move stops `seat`: it has two threats, or one whose block would hold up another.
    pub fn has_fork(&self, seat: Seat) -> bool {
        let holds_up_another = |cell: Cell| self.above[cell].is_some_and(|above| self.completes(seat, above));
        self.threats(seat).map(|cell| 1 + usize::from(holds_up_another(cell))).sum::<usize>() > 1
    }

    /// How many lines through `cell` are still open to `seat`.
    pub fn open_through(&self, seat: Seat, cell: Cell) -> usize {
        self.through[cell].iter().filter(|&&index| self.lines[index as usize].is_open_to(seat)).count()
    }

    /// What `test` says while `seat` has a mark on `cell`.
    pub fn with<R>(&mut self, seat: Seat, cell: Cell, test: impl FnOnce(&mut Self) -> R) -> R {
        self.put(seat, cell);
        let result = test(self);
        self.take(seat, cell);
        result
    }

    fn mover(&self) -> Seat {
        self.game.starter().after(self.ply)
    }

    /// How the game ends when `seat` plays `cell`, if it does.
    fn ending(&self, seat: Seat, cell: Cell) -> Option<Outcome> {
        let (goal, is_last) = (self.game.goal(), self.ply + 1 == self.game.max_plies());
        let lead = if goal.is_sudden() {
            i64::from(self.completes(seat, cell))
        } else if is_last {
            let is_whole = |line: &&Line, seat: Seat| {
                line.counts[seat as usize] && usize::from(line.held[seat as usize]) == line.cells.len()
            };
            let count = |seat| self.lines.iter().filter(|line| is_whole(line, seat)).count() as i64;
            count(seat) + self.gains[cell][seat as usize] / COMPLETES - count(seat.opponent())
        } else {
            0
        };
        match lead {
            0 => is_last.then(|| self.game.tie()),
            _ => Some(Outcome::Won(if (lead > 0) == goal.lines_help() { seat } else { seat.opponent() })),
        }
    }

    /// The valuation for `seat` once it has gained `gain`.
    fn valuation_after(&self, seat: Seat, gain: i64) -> i64 {
        let lead = gain + if seat == Seat::X { self.balance } else { -self.balance };
        if self.game.goal().lines_help() { lead } else { -lead }
    }
}

impl Walk for OpenLines {
    fn load(&mut self, position: &AnyPosition) {
        self.show(position.as_placement());
    }

    fn valuation(&self) -> i64 {
        self.valuation_after(self.mover(), 0)
    }

    fn steps(&mut self, sees_threats: bool, steps: &mut Vec<Step>) {
        let (seat, first) = (self.mover(), steps.len());
        let allowed = self.game.first_moves().filter(|_| self.ply == 0);
        let must_block = sees_threats
            && self.game.goal() == Goal::MakeLine
            && self.ply + 2 <= self.game.max_plies()
            && allowed.is_none()
            && self.threats(seat.opponent()).next().is_some();
        for cell in
            self.open_cells().filter(|&cell| allowed.as_ref().is_none_or(|allowed| allowed.contains(cell)))
        {
            let ending = self.ending(seat, cell);
            if !must_block || ending.is_some() || self.completes(seat.opponent(), cell) {
                let valuation = || self.valuation_after(seat, self.gains[cell][seat as usize] % COMPLETES);
                steps.push(Step::new(Move::Place(cell), seat, ending, valuation));
            }
        }
        self.work += 16 + 3 * (steps.len() - first) as u64;
    }

    fn play(&mut self, choice: Move) {
        choice.cell().into_iter().for_each(|cell| self.put(self.mover(), cell));
        self.ply += 1;
    }

    fn undo(&mut self, choice: Move) {
        self.ply -= 1;
        choice.cell().into_iter().for_each(|cell| self.take(self.mover(), cell));
    }

    fn work(&self) -> u64 {
        self.work
    }
}
