//! What one pass over each player's lines says about a position.

use loshu_bits::Bits;
use loshu_rules::Goal;

use crate::board::Board;
use crate::score::{Bounds, Score};

/// The weight of a completed line.
pub(super) const WHOLE: u64 = 1 << 32;

/// A line's Erdős–Selfridge weight: half for each cell that it lacks, rounded up.
///
/// A player who only blocks, always on the cell with the most weight, keeps the other's total weight from
/// ever rising above what it is on the blocker's turn; one move at most doubles it. This needs free
/// placement, since the blocker must be able to take that cell.
#[inline(always)]
pub(super) fn weight(lacking: u32) -> u64 {
    WHOLE >> lacking.min(32)
}

/// One player's *live* lines: those that hold no stone of the other.
#[derive(Clone, Copy)]
pub(super) struct Prospects<B> {
    /// Their cells.
    pub cells: B,
    /// The cells that would complete one.
    completing: B,
    /// The fewest cells that one lacks.
    nearest: u32,
    /// The total weight of those that can be completed in time.
    potential: u64,
    completed: u32,
    /// How many can be completed in time, or are.
    in_time: u32,
}

impl<B: Bits> Prospects<B> {
    /// It has no branches, so that the compiler turns it into vector code.
    #[inline(always)]
    fn of(lines: &[B], own: B, blocked: B, moves_left: u32) -> Self {
        const NEVER: u32 = 1 << 16;
        let mut all = Self {
            cells: B::EMPTY,
            completing: B::EMPTY,
            nearest: NEVER,
            potential: 0,
            completed: 0,
            in_time: 0,
        };
        for &line in lines {
            let (live, rest) = (!line.meets(blocked), line & !own);
            if B::WORDS > 2 && !live {
                continue;
            }
            let lacking = if live { rest.len() } else { NEVER };
            all.cells = all.cells | if live { line } else { B::EMPTY };
            all.completing = all.completing | if lacking == 1 { rest } else { B::EMPTY };
            all.nearest = all.nearest.min(lacking);
            all.potential += if lacking <= moves_left { weight(lacking) } else { 0 };
            all.completed += u32::from(lacking == 0);
            all.in_time += u32::from(lacking <= moves_left);
        }
        all
    }
}

/// Both players' prospects in a position where no line has ended the game.
pub(super) struct Survey<'a, B> {
    board: &'a Board<B>,
    ply: u32,
    open: B,
    pub mine: Prospects<B>,
    pub theirs: Prospects<B>,
}

/// How many moves the mover and the other player make after `ply` plies, up to ply `end`.
#[inline(always)]
pub(super) fn moves_left(ply: u32, end: u32) -> [u32; 2] {
    [end.saturating_sub(ply).div_ceil(2), end.saturating_sub(ply) / 2]
}

impl<'a, B: Bits> Survey<'a, B> {
    #[inline(always)]
    pub fn new(board: &'a Board<B>, [mine, theirs]: [B; 2], ply: u32) -> Self {
        let [my_moves, their_moves] = moves_left(ply, board.scale.last_ply);
        Self {
            board,
            ply,
            open: board.open(mine | theirs),
            mine: Prospects::of(&board.lines[ply as usize % 2], mine, theirs, my_moves),
            theirs: Prospects::of(&board.lines[1 - ply as usize % 2], theirs, mine, their_moves),
        }
    }

    /// The bounds, and the moves that do not lose at once.
    #[inline(always)]
    pub fn judge(&self, goal: Goal) -> (Bounds, B) {
        match goal {
            Goal::MakeLine => self.race(),
            Goal::AvoidLine => self.avoidance(),
            Goal::MostLines | Goal::FewestLines => (self.tally(goal), self.open),
        }
    }

    /// The first plies on which the mover and the other player could complete a line.
    #[inline(always)]
    fn earliest(&self) -> [u32; 2] {
        [self.ply + 2 * self.mine.nearest - 1, self.ply + 2 * self.theirs.nearest]
    }

    /// A line wins, and placement is free.
    #[inline(always)]
    fn race(&self) -> (Bounds, B) {
        let (Self { ply, mine, theirs, .. }, scale) = (self, self.board.scale);
        let [win, loss] = self.earliest();
        let threats = theirs.completing;
        if win == ply + 1 && win <= scale.last_ply {
            return (Bounds::exactly(scale.win(win)), self.open);
        }
        if !threats.rest().is_empty() && loss <= scale.last_ply {
            return (Bounds::exactly(-scale.win(loss)), self.open);
        }
        let win = if 2 * mine.potential < WHOLE { u32::MAX } else { win };
        let loss = if theirs.potential < WHOLE { u32::MAX } else { loss.max(ply + 4) };
        (scale.not_before(*ply, win, loss), if threats.is_empty() { self.open } else { threats })
    }

    /// A line loses.
    #[inline(always)]
    fn avoidance(&self) -> (Bounds, B) {
        let (ply, scale) = (self.ply, self.board.scale);
        let safe = self.open & !self.mine.completing;
        if safe.is_empty() && ply < scale.last_ply {
            return (Bounds::exactly(-scale.win(ply + 1)), self.open);
        }
        let [loss, win] = self.earliest();
        let mut bounds = scale.not_before(ply, win, loss.max(ply + 3));
        // Without gravity no new safe cells appear, so the mover runs out of them by this ply.
        let stuck = ply + 2 * safe.len() + 1;
        if self.board.bottoms.is_empty() && stuck < win && stuck <= scale.last_ply {
            bounds.at_most = -scale.win(stuck);
        }
        (bounds, safe)
    }

    /// Lines are counted at the end.
    #[inline(always)]
    fn tally(&self, goal: Goal) -> Bounds {
        let Self { mine, theirs, .. } = self;
        let (mut my_most, mut their_most) = (u64::from(mine.in_time), u64::from(theirs.in_time));
        if goal == Goal::MostLines && self.board.bottoms.is_empty() {
            my_most = my_most.min(2 * mine.potential / WHOLE - u64::from(mine.completed));
            their_most = their_most.min(theirs.potential / WHOLE);
        }
        let tie = self.board.scale.tie(self.ply);
        let score = |lead: i64| if lead == 0 { tie } else { lead.signum() as Score };
        let (least, most) =
            (i64::from(mine.completed) - their_most as i64, my_most as i64 - i64::from(theirs.completed));
        if goal == Goal::MostLines {
            Bounds { at_least: score(least), at_most: score(most) }
        } else {
            Bounds { at_least: score(-most), at_most: score(-least) }
        }
    }
}
