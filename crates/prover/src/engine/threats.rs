//! Looks for a win in which each move threatens to complete a line, so that each reply is forced.
//!
//! It is quick, and may miss one: the main search then finds it the long way.

use loshu_bits::{Bits, Machine};
use loshu_proof::Threat;
use loshu_rules::{Cell, Player};

use super::board::Board;
use super::node::Node;

/// How many dead ends are remembered.
const SEEN: usize = 1 << 10;
/// How many threats one search may try.
const MAX_STEPS: u32 = 400;

/// A first move, the threats that follow from it, and the line that is completed in the end.
pub struct Sequence {
    pub first: Cell,
    pub threats: Vec<Threat>,
    pub line: u16,
}

pub struct ThreatSearch<'a, M: Machine> {
    machine: M,
    board: &'a Board<M::Bits>,
    hero: Player,
    /// Whether the opponent's lines count.
    has_counterplay: bool,
    /// The last two cells of lines, oldest first. Some may have been taken since.
    chances: Vec<(M::Bits, u16)>,
    /// The win, from its last move back: each move, its line, and the cell that the line then lacks.
    found: Vec<(Cell, u16, Cell)>,
    seen: Box<[u64; SEEN]>,
    searches: u64,
    steps_left: u32,
    /// Whether the limit on jumps kept a move from being tried.
    was_cut: bool,
}

/// Where a sequence has got to.
#[derive(Clone, Copy)]
struct Stage<B> {
    own: B,
    other: B,
    /// The cell that the opponent threatens, if any.
    forced: B,
    /// Where the chances that the last move made begin.
    newest: usize,
    /// How many more moves may ignore those.
    jumps: u32,
    key: u64,
}

impl<'a, B: Bits, M: Machine<Bits = B>> ThreatSearch<'a, M> {
    pub fn new(machine: M, board: &'a Board<B>) -> Self {
        let (chances, found, seen) = (Vec::new(), Vec::new(), Box::new([0; SEEN]));
        Self {
            machine,
            board,
            hero: Player::X,
            has_counterplay: false,
            chances,
            found,
            seen,
            searches: 0,
            steps_left: 0,
            was_cut: false,
        }
    }

    /// A win for `hero`, who moves first and has no line that lacks just one cell.
    #[inline(always)]
    pub fn find(&mut self, node: &Node<B>, hero: Player) -> Option<Sequence> {
        self.chances.clear();
        self.chances.extend(
            node.lines[hero].iter().filter(|line| line.rest.len() == 2).map(|line| (line.rest, line.index)),
        );
        if self.chances.is_empty() {
            return None;
        }
        let forced = node.winning_cells(hero.opponent()).fold(B::EMPTY, |cells, line| cells | line.rest);
        (self.hero, self.has_counterplay) = (hero, node.has_lines(hero.opponent()));
        self.steps_left = MAX_STEPS;
        self.found.clear();
        // Fewer jumps come first, since a win without idle threats has the smaller zone.
        for jumps in 0.. {
            self.searches += 1;
            self.was_cut = false;
            let key = self.searches.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            if self.wins(Stage {
                own: node.marks[hero],
                other: node.marks[hero.opponent()],
                forced,
                newest: 0,
                jumps,
                key,
            }) {
                return Some(self.sequence());
            } else if !self.was_cut || self.steps_left == 0 {
                break;
            }
        }
        None
    }

    fn sequence(&self) -> Sequence {
        let threat = |[(next, ..), (_, line, gap)]: &[(Cell, u16, Cell); 2]| Threat {
            line: *line,
            gap: *gap as u16,
            next: *next as u16,
        };
        let threats = self.found.array_windows().rev().map(threat).collect();
        Sequence { first: self.found[self.found.len() - 1].0, threats, line: self.found[0].1 }
    }

    fn wins(&mut self, stage: Stage<B>) -> bool {
        self.machine.enter(
            #[inline(always)]
            || stage.forced.rest().is_empty() && (self.forks(stage) || self.goes_on(stage)),
        )
    }

    /// Whether one move makes two threats.
    #[inline(always)]
    fn forks(&mut self, stage: Stage<B>) -> bool {
        let taken = stage.own | stage.other;
        let chances = || self.chances.iter().filter(|(cells, _)| !cells.meets(taken));
        let (_, twice) = chances()
            .fold((B::EMPTY, B::EMPTY), |(once, twice), &(cells, _)| (once | cells, twice | once & cells));
        for cell in (if stage.forced.is_empty() { twice } else { twice & stage.forced }).ones() {
            let mut gaps = chances()
                .filter(|(cells, _)| cells.contains(cell))
                .map(|&(cells, line)| ((cells & !B::single(cell)).first(), line));
            if let Some((gap, line)) = gaps.next()
                && let Some((last, last_line)) = gaps.find(|&(other, _)| other != gap)
            {
                self.found.extend([(last, last_line, last), (cell, line, gap)]);
                return true;
            }
        }
        false
    }

    /// Whether a single threat leads on to a win.
    #[inline(always)]
    fn goes_on(&mut self, stage: Stage<B>) -> bool {
        let (count, taken, is_free) = (self.chances.len(), stage.own | stage.other, stage.forced.is_empty());
        for index in (0..count).rev() {
            let (cells, line) = self.chances[index];
            let is_jump = is_free && index < stage.newest;
            if cells.meets(taken) {
                continue;
            } else if is_jump && stage.jumps == 0 {
                self.was_cut = true;
                break;
            }
            for cell in (if is_free { cells } else { cells & stage.forced }).ones() {
                let gap = (cells & !B::single(cell)).first();
                let next = self.after(stage, cell, gap, is_jump);
                // A threat that makes no new chance has only used one up.
                if (self.chances.len() > count || !is_free)
                    && self.is_new(next.key)
                    && self.wins(self.countered(next, gap))
                {
                    self.found.push((cell, line, gap));
                    return true;
                }
                self.chances.truncate(count);
            }
        }
        false
    }

    /// Plays `cell` and the reply `gap`, and lists the new chances.
    #[inline(always)]
    fn after(&mut self, stage: Stage<B>, cell: Cell, gap: Cell, is_jump: bool) -> Stage<B> {
        let (own, other) = (stage.own | B::single(cell), stage.other | B::single(gap));
        // A block that makes no chance leaves every older one free to be next.
        let newest = if stage.forced.is_empty() { self.chances.len() } else { stage.newest };
        for &(line, index) in &self.board.sides[self.hero].through[cell] {
            if !line.meets(other) & ((line & !own).len() == 2) {
                self.chances.push((line & !own, index));
            }
        }
        let key = stage.key ^ self.board.cell_salts[cell] ^ self.board.cell_salts[gap].rotate_left(32);
        Stage { own, other, forced: B::EMPTY, newest, jumps: stage.jumps - u32::from(is_jump), key }
    }

    /// Notes what the reply on `gap` threatens.
    #[inline(always)]
    fn countered(&self, mut stage: Stage<B>, gap: Cell) -> Stage<B> {
        for &(line, _) in
            self.board.sides[self.hero.opponent()].through[gap].iter().filter(|_| self.has_counterplay)
        {
            let rest = line & !stage.other;
            stage.forced = stage.forced | if rest.rest().is_empty() { rest & !stage.own } else { B::EMPTY };
        }
        stage
    }

    #[inline(always)]
    fn is_new(&mut self, key: u64) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.steps_left > 0 && std::mem::replace(&mut self.seen[(key >> 20) as usize % SEEN], key) != key
    }
}
