//! A position as the search sees it: what remains of each line.

use loshu_bits::Bits;
use loshu_proof::{Kind, Pair, Pattern};
use loshu_rules::{Cell, PerPlayer, Player, Position};

use super::board::Board;

/// A line that its owner may still complete.
#[derive(Clone, Copy)]
pub struct Line<B> {
    /// Its empty cells.
    pub rest: B,
    /// Its share of the key. It tells which line this is, and which of its cells are taken.
    pub hash: u64,
    pub index: u16,
}

/// One player attacks, and succeeds only with a line. The other defends, and succeeds in every other case.
#[derive(Clone)]
pub struct Node<B> {
    pub attacker: Player,
    pub mover: Player,
    pub marks: PerPlayer<B>,
    pub open: B,
    pub lines: PerPlayer<Vec<Line<B>>>,
}

/// Two cells that a reduction took off the board. The defender will answer each with the other.
#[derive(Clone, Copy)]
pub struct Removal {
    pub cells: Pair,
    /// If they were all that remained of this line, the attacker got the second for a threat on the first.
    pub threat: Option<u16>,
}

/// For each cell, the cells that lie on all of the attacker's lines through it.
pub type Companions<B> = Vec<B>;

impl<B: Bits> Node<B> {
    /// The node for `position`. In a `relaxed` one the defender's lines do not count.
    pub fn root(
        board: &Board<B>,
        position: &Position,
        mover: Player,
        attacker: Player,
        relaxed: bool,
    ) -> Self {
        let marks = PerPlayer::from_fn(|player| B::of(position.stones(player).iter()));
        let lines = PerPlayer::from_fn(|player| {
            let side = &board.sides[player];
            let line = |(&cells, index): (&B, u16)| {
                let taken = (cells & marks[player])
                    .ones()
                    .map(|cell| board.cell_salts[cell])
                    .fold(1, u64::wrapping_add);
                Line {
                    rest: cells & !marks[player],
                    hash: side.salts[usize::from(index)].wrapping_mul(taken),
                    index,
                }
            };
            let counts = |line: &Line<B>| {
                !line.rest.meets(marks[player.opponent()]) && (player == attacker || !relaxed)
            };
            side.calculus.own_lines().iter().zip(0..).map(line).filter(counts).collect()
        });
        let open = B::of(0..board.cells) & !(marks[Player::X] | marks[Player::O]);
        Self { attacker, mover, marks, open, lines }
    }

    /// Whether the defender can only block. Reductions and dominated moves are sound only then.
    #[inline(always)]
    pub fn is_pure(&self) -> bool {
        self.lines[self.attacker.opponent()].is_empty()
    }

    /// Becomes a copy of `other`, with no new memory.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        (self.attacker, self.mover, self.marks, self.open) =
            (other.attacker, other.mover, other.marks, other.open);
        Player::BOTH.into_iter().for_each(|player| self.lines[player].clone_from(&other.lines[player]));
    }

    #[inline(always)]
    pub fn play(&mut self, board: &Board<B>, cell: Cell) {
        self.give(board, self.mover, cell);
        self.mover = self.mover.opponent();
    }

    #[inline(always)]
    fn give(&mut self, board: &Board<B>, player: Player, cell: Cell) {
        let mark = B::single(cell);
        self.marks[player] = self.marks[player] | mark;
        self.open = self.open & !mark;
        keep(&mut self.lines[player.opponent()], |line| !line.rest.meets(mark));
        let (salts, is_pure) = (&board.sides[player].salts, self.is_pure());
        let (lines, mut near) = (&mut self.lines[player], B::EMPTY);
        for line in lines.iter_mut() {
            let (is_hit, salt) = (line.rest.meets(mark), salts[usize::from(line.index)]);
            line.rest = line.rest & !mark;
            line.hash =
                line.hash.wrapping_add(if is_hit { salt.wrapping_mul(board.cell_salts[cell]) } else { 0 });
            near = near | if is_hit { line.rest } else { B::EMPTY };
        }
        if is_pure && !near.is_empty() {
            self.drop_supersets(board, mark, near);
        }
    }

    /// Drops each line that holds all that remains of one through `mark`, which are on the cells `near`.
    /// Whoever blocks the shorter blocks the longer.
    #[inline(always)]
    fn drop_supersets(&mut self, board: &Board<B>, mark: B, near: B) {
        let whole = board.sides[self.attacker].calculus.own_lines();
        let lines = &mut self.lines[self.attacker];
        let mut shorter = smallvec::SmallVec::<[B; 32]>::new();
        shorter.extend(
            lines.iter().filter(|line| whole[usize::from(line.index)].meets(mark)).map(|line| line.rest),
        );
        keep(lines, |line| {
            let is_apart = !line.rest.meets(near) | whole[usize::from(line.index)].meets(mark);
            is_apart || shorter.iter().fold(true, |all, rest| all & rest.meets(!line.rest))
        });
    }

    /// The cells that would complete a line of `player`, each with that line.
    #[inline(always)]
    pub fn winning_cells(&self, player: Player) -> impl Iterator<Item = &Line<B>> {
        self.lines[player].iter().filter(|line| line.rest.rest().is_empty())
    }

    /// Takes pairs of cells off a pure node for as long as that costs the defender nothing: two cells that lie
    /// on the same lines, or the two that remain of a line if one of them lies on no other.
    #[inline(always)]
    pub fn reduce(
        &mut self,
        board: &Board<B>,
        companions: &mut Companions<B>,
        removed: &mut impl Extend<Removal>,
    ) {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        loop {
            companions.clear();
            companions.resize(board.cells, !B::EMPTY);
            let mut live = B::EMPTY;
            for line in &self.lines[attacker] {
                live = live | line.rest;
                line.rest.ones().for_each(|cell| companions[cell] = companions[cell] & line.rest);
            }
            let open = self.open;
            for cell in live.ones() {
                let others = companions[cell] & !B::single(cell) & self.open;
                let twin = others.ones().find(|&other| companions[other].contains(cell));
                if let Some(twin) = twin.filter(|_| self.open.contains(cell)) {
                    removed.extend([Removal { cells: [cell as u16, twin as u16], threat: None }]);
                    [cell, twin].into_iter().for_each(|cell| self.give(board, defender, cell));
                }
            }
            if self.open != open {
                continue;
            }
            if self.mover != attacker || self.winning_cells(attacker).next().is_some() {
                return;
            }
            let loose_end =
                |line: &Line<B>| Some((line.rest.ones().find(|&cell| companions[cell] == line.rest)?, *line));
            let Some((gap, line)) =
                self.lines[attacker].iter().filter(|line| line.rest.len() == 2).find_map(loose_end)
            else {
                return;
            };
            let gain = (line.rest & !B::single(gap)).first();
            removed.extend([Removal { cells: [gap as u16, gain as u16], threat: Some(line.index) }]);
            self.give(board, defender, gap);
            self.give(board, attacker, gain);
        }
    }

    /// The part of a key that tells who attacks and who moves.
    #[inline(always)]
    pub fn role_key(&self, mover: Player) -> u64 {
        (1 + 2 * self.attacker as u64 + mover as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The sum of the lines' hashes. Cells that no longer matter are not in it.
    #[inline(always)]
    pub fn line_key(&self) -> u64 {
        let sum = |player| self.lines[player].iter().map(|line| line.hash).fold(0, u64::wrapping_add);
        sum(Player::X).wrapping_add(sum(Player::O))
    }

    /// The attacker must win. The defender of a pure node must only block, since reductions hand out marks that
    /// no threat may count on.
    #[inline(always)]
    fn allows(&self, hero: Player, pattern: &Pattern<B>) -> bool {
        match pattern.kind() {
            kind if hero == self.attacker => kind == Kind::Wins,
            kind => kind == Kind::Blocks || !self.is_pure(),
        }
    }

    /// If `pattern` holds for `hero` after `reply`, the cells that the opponent could take first without
    /// spoiling that.
    #[inline(always)]
    pub fn slack(&self, hero: Player, reply: B, pattern: &Pattern<B>) -> Option<B> {
        let mut needed = pattern.zone() | reply;
        if pattern.held().meets(!(self.marks[hero] | reply))
            || needed.meets(!self.open)
            || !self.allows(hero, pattern)
        {
            return None;
        }
        let mut is_short = false;
        for line in &self.lines[hero.opponent()] {
            let (has, need) =
                (line.rest.len(), if line.rest.meets(reply) { 0 } else { pattern.need(line.index.into()) });
            is_short |= has < need;
            needed = needed | if has == need { line.rest } else { B::EMPTY };
        }
        (!is_short).then(|| self.open & !needed)
    }

    /// The cells of which each, taken by `hero`, would make the node fit `pattern`.
    #[inline(always)]
    pub fn completions(&self, hero: Player, pattern: &Pattern<B>) -> B {
        let missing = pattern.held() & !self.marks[hero];
        if !missing.rest().is_empty() || pattern.zone().meets(!self.open) || !self.allows(hero, pattern) {
            return B::EMPTY;
        }
        let choices = if missing.is_empty() { self.open } else { missing & self.open };
        self.lines[hero.opponent()].iter().fold(choices, |choices, line| {
            choices & if line.rest.len() < pattern.need(line.index.into()) { line.rest } else { choices }
        })
    }
}

/// `Vec::retain` without a branch that the processor would have to guess.
#[inline(always)]
fn keep<T: Copy>(items: &mut Vec<T>, stays: impl Fn(&T) -> bool) {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(stays(&item));
    }
    items.truncate(kept);
}
