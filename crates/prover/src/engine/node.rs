//! A position as the search sees it: what remains of each line.

use loshu_bits::Bits;
use loshu_proof::{Kind, Pair, Pattern};
use loshu_rules::{Cell, PerPlayer, Player, Position};

use super::board::Board;

/// On a large board, a line of this many cells or more *sleeps* until it has a mark: it is left out of the lists.
const SLEEPER_CELLS: u32 = 4;
/// All lines wake when a player has no more sleepers than this.
const FEW_SLEEPERS: u16 = 64;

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
pub struct Node<'a, B> {
    pub board: &'a Board<B>,
    pub attacker: Player,
    pub mover: Player,
    pub marks: PerPlayer<B>,
    pub open: B,
    pub lines: PerPlayer<Vec<Line<B>>>,
    /// How many lines are asleep. Either both players have some, or neither has.
    sleepers: PerPlayer<u16>,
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

impl<'a, B: Bits> Node<'a, B> {
    /// The node for `position`. In a `relaxed` one the defender's lines do not count.
    pub fn root(
        board: &'a Board<B>,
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
        let mut node = Self { board, attacker, mover, marks, open, lines, sleepers: PerPlayer::default() };
        let whole = |player: Player, line: &Line<B>| {
            board.sides[player].calculus.own_lines()[usize::from(line.index)]
        };
        let sleeps = |player: Player, line: &Line<B>| may_sleep(whole(player, line), open);
        let sleepers = PerPlayer::from_fn(|player| {
            node.lines[player].iter().filter(|line| sleeps(player, line)).count() as u16
        });
        if Player::BOTH.iter().all(|&player| sleepers[player] > FEW_SLEEPERS) {
            node.sleepers = sleepers;
            Player::BOTH
                .into_iter()
                .for_each(|player| node.lines[player].retain(|line| !sleeps(player, line)));
        }
        node
    }

    /// Whether some lines are left out of the lists.
    #[inline(always)]
    pub fn has_sleepers(&self) -> bool {
        self.sleepers[Player::X] > 0
    }

    /// All cells but those that only sleepers pass through.
    #[inline(always)]
    pub fn busy_cells(&self) -> B {
        let lines = Player::BOTH.iter().flat_map(|&player| &self.lines[player]);
        if self.has_sleepers() { lines.fold(B::EMPTY, |cells, line| cells | line.rest) } else { self.open }
    }

    /// Whether `player` may still complete a line.
    #[inline(always)]
    pub fn has_lines(&self, player: Player) -> bool {
        !self.lines[player].is_empty() || self.has_sleepers()
    }

    /// The sum of 2^-n over the attacker's lines, where n cells of each are empty. Sleepers make it endless.
    #[inline(always)]
    pub fn potential(&self) -> f32 {
        const UNIT: u32 = 16;
        let sum: u32 =
            self.lines[self.attacker].iter().map(|line| 1 << (UNIT - line.rest.len().min(UNIT))).sum();
        if self.has_sleepers() { f32::INFINITY } else { sum as f32 / (1 << UNIT) as f32 }
    }

    /// Whether the defender can only block. Reductions and dominated moves are sound only then.
    #[inline(always)]
    pub fn is_pure(&self) -> bool {
        !self.has_lines(self.attacker.opponent())
    }

    /// Becomes a copy of `other`, with no new memory.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        (self.attacker, self.mover, self.marks, self.open, self.sleepers) =
            (other.attacker, other.mover, other.marks, other.open, other.sleepers);
        Player::BOTH.into_iter().for_each(|player| self.lines[player].clone_from(&other.lines[player]));
    }

    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        if self.has_sleepers() {
            self.wake(cell);
        }
        self.give(self.mover, cell);
        self.mover = self.mover.opponent();
    }

    /// Lists the sleepers through `cell`, or all of them if few would be left.
    #[inline(always)]
    fn wake(&mut self, cell: Cell) {
        let sides = &self.board.sides;
        let may_run_out =
            |player| usize::from(self.sleepers[player] - FEW_SLEEPERS) <= sides[player].through[cell].len();
        let wakes_all = Player::BOTH.into_iter().any(may_run_out);
        for player in Player::BOTH {
            let (side, lines, open) = (&sides[player], &mut self.lines[player], self.open);
            let listed = lines.len();
            let awake = |(rest, index): (B, u16)| {
                may_sleep(rest, open).then(|| Line { rest, hash: side.salts[usize::from(index)], index })
            };
            match wakes_all {
                true => lines.extend(side.calculus.own_lines().iter().copied().zip(0..).filter_map(awake)),
                false => lines.extend(side.through[cell].iter().copied().filter_map(awake)),
            }
            self.sleepers[player] -= (lines.len() - listed) as u16;
        }
    }

    #[inline(always)]
    fn give(&mut self, player: Player, cell: Cell) {
        let (board, mark) = (self.board, B::single(cell));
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
            self.drop_supersets(mark, near);
        }
    }

    /// Drops each line that holds all that remains of one through `mark`, which are on the cells `near`.
    /// Whoever blocks the shorter blocks the longer.
    #[inline(always)]
    fn drop_supersets(&mut self, mark: B, near: B) {
        let whole = self.board.sides[self.attacker].calculus.own_lines();
        let lines = &mut self.lines[self.attacker];
        let mut shorter = smallvec::SmallVec::<[B; 32]>::new();
        for line in lines.iter().filter(|line| whole[usize::from(line.index)].meets(mark)) {
            shorter.push(line.rest);
        }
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
    pub fn reduce(&mut self, companions: &mut Companions<B>, removed: &mut impl Extend<Removal>) {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        loop {
            companions.clear();
            companions.resize(self.board.cells, !B::EMPTY);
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
                    [cell, twin].into_iter().for_each(|cell| self.give(defender, cell));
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
            self.give(defender, gap);
            self.give(attacker, gain);
        }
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
        self.for_each_need(
            hero,
            pattern,
            #[inline(always)]
            |rest, need| {
                let (has, need) = (rest.len(), if rest.meets(reply) { 0 } else { need });
                is_short |= has < need;
                needed = needed | if has == need { rest } else { B::EMPTY };
            },
        );
        (!is_short).then(|| self.open & !needed)
    }

    /// The cells of which each, taken by `hero`, would make the node fit `pattern`.
    #[inline(always)]
    pub fn completions(&self, hero: Player, pattern: &Pattern<B>) -> B {
        let missing = pattern.held() & !self.marks[hero];
        if !missing.rest().is_empty() || pattern.zone().meets(!self.open) || !self.allows(hero, pattern) {
            return B::EMPTY;
        }
        let mut choices = if missing.is_empty() { self.open } else { missing & self.open };
        self.for_each_need(
            hero,
            pattern,
            #[inline(always)]
            |rest, need| choices = choices & if rest.len() < need { rest } else { choices },
        );
        choices
    }

    /// Hands over the empty cells and the need of the opponent's lines. It may skip those with cells to spare.
    #[inline(always)]
    fn for_each_need(&self, hero: Player, pattern: &Pattern<B>, mut take: impl FnMut(B, u32)) {
        for line in &self.lines[hero.opponent()] {
            take(line.rest, pattern.need(line.index.into()));
        }
        if self.has_sleepers() && pattern.highest_need() >= SLEEPER_CELLS {
            for (index, &line) in self.board.sides[hero].calculus.other_lines().iter().enumerate() {
                if pattern.need(index) >= SLEEPER_CELLS && may_sleep(line, self.open) {
                    take(line, pattern.need(index));
                }
            }
        }
    }
}

#[inline(always)]
fn may_sleep<B: Bits>(line: B, open: B) -> bool {
    !line.meets(!open) && line.len() >= SLEEPER_CELLS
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

#[cfg(test)]
mod tests {
    use loshu_bits::Wide;
    use loshu_group::Permutation;
    use loshu_rules::{AnyGame, Game};

    use super::*;

    #[test]
    fn a_line_that_sleeps_still_counts() {
        let game = AnyGame::load("mnk:11,11,5").unwrap();
        let (board, rules) =
            (Board::<Wide<4>>::new(&game, vec![Permutation::identity(121)]), game.placement().unwrap());
        let idle = board.sides[Player::O].calculus.pairs(&[], None).unwrap();
        loshu_testkit::for_random_cases(20, |rng| {
            let mut node = Node::root(&board, &rules.start(), Player::X, Player::X, false);
            assert!(node.has_sleepers() && node.lines[Player::X].is_empty() && !node.is_pure());
            assert!(node.slack(Player::O, Wide::EMPTY, &idle).is_none());
            for _ in 0..50 {
                node.play(rng.choice(Vec::from_iter(node.open.ones())).unwrap());
                for player in Player::BOTH {
                    let lines = board.sides[player].calculus.own_lines();
                    let live = lines.iter().filter(|line| !line.meets(node.marks[player.opponent()]));
                    assert_eq!(live.count(), node.lines[player].len() + usize::from(node.sleepers[player]));
                    assert!(
                        node.lines[player]
                            .iter()
                            .all(|line| line.rest == lines[usize::from(line.index)] & node.open)
                    );
                }
            }
            assert!(!node.has_sleepers());
        });
    }
}
