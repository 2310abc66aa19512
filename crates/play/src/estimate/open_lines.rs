//! The hand-written valuation of a placement game, kept up to date as marks come and go.

use loshu_rules::{AnyPosition, Cell, Goal, Move, Outcome, Placement, Position};

use super::{Step, Walk};
use crate::Seat;

/// What a line that the opponent has not blocked is worth, by how many cells it lacks.
const WORTHS: [i64; 7] = [15_625, 3125, 625, 125, 25, 5, 1];
/// Added to a cell's gain for each line that it completes. All worths together stay below it.
const COMPLETES: i64 = 1 << 40;

pub(super) fn worth(lacking: usize) -> i64 {
    WORTHS[lacking.min(WORTHS.len() - 1)]
}

#[derive(Clone, Debug)]
struct Line {
    cells: Vec<u16>,
    /// How many of its cells each seat holds.
    held: [u16; 2],
    /// For each seat, whether the line counts only for the other.
    is_foreign: [bool; 2],
}

impl Line {
    /// What the line is worth to each seat, and what each gains by taking one more of its cells.
    fn rate(&self) -> ([i64; 2], [i64; 2]) {
        let lacking = |seat: usize| {
            (self.held[1 - seat] == 0 && !self.is_foreign[seat])
                .then(|| self.cells.len() - usize::from(self.held[seat]))
        };
        let worths = [0, 1].map(|seat| lacking(seat).map_or(0, worth));
        let growth = |lacking: usize| {
            worth(lacking.saturating_sub(1)) - worth(lacking) + if lacking == 1 { COMPLETES } else { 0 }
        };
        (worths, [0, 1].map(|seat| lacking(seat).map_or(0, growth) + worths[1 - seat]))
    }
}

/// A board that knows what each cell would do for each seat. Marks may be put down out of turn.
#[derive(Clone, Debug)]
pub(crate) struct OpenLines {
    game: Placement,
    lines: Vec<Line>,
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
        let lines_of = |seat: Seat| {
            let is_foreign = Seat::BOTH.map(|other| other != seat && !is_shared);
            game.lines(seat).iter().map(move |line| Line {
                cells: line.iter().map(|cell| cell as u16).collect(),
                held: [0; 2],
                is_foreign,
            })
        };
        let lines: Vec<Line> = lines_of(Seat::X).chain(lines_of(Seat::O).filter(|_| !is_shared)).collect();
        let (mut through, mut gains, mut balance) = (vec![Vec::new(); cells], vec![[0; 2]; cells], 0);
        for (index, line) in lines.iter().enumerate() {
            let (worths, gain) = line.rate();
            balance += worths[0] - worths[1];
            for cell in line.cells.iter().map(|&cell| usize::from(cell)) {
                through[cell].push(index as u32);
                gains[cell] = [0, 1].map(|seat| gains[cell][seat] + gain[seat]);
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
            let (old_worths, old_gains) = line.rate();
            line.held[seat as usize] =
                if is_held { line.held[seat as usize] + 1 } else { line.held[seat as usize] - 1 };
            let (worths, gains) = line.rate();
            self.balance += worths[0] - worths[1] - old_worths[0] + old_worths[1];
            if gains != old_gains {
                for &other in &line.cells {
                    let gain = &mut self.gains[usize::from(other)];
                    *gain = [0, 1].map(|seat| gain[seat] + gains[seat] - old_gains[seat]);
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
        self.through[cell]
            .iter()
            .filter(|&&index| self.lines[index as usize].rate().0[seat as usize] > 0)
            .count()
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
                !line.is_foreign[seat as usize] && usize::from(line.held[seat as usize]) == line.cells.len()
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
