//! Counts the positions of each ply.
//!
//! Where stones may go down in any order, a board's lines tell whether it can arise, and nothing is stored.
//! Otherwise each ply is made from the unfinished positions of the one before.

use std::ops::Range;

use loshu_rules::{Error, Outcome, Player};
use num_bigint::BigUint;
use rayon::prelude::*;

use super::arena::Arena;
use super::half::Step;
use super::index::Block;
use super::judge::{Judge, Questions, Room};
use super::kernels::Vector;
use super::lines::Lines;
use super::rules::Rules;
use super::sweep::{Layer, PerThread, Settle, Strip, Sweep};
use super::{Burnside, Plan};
use crate::work::Work;
use crate::{Census, PlyCount, Tree};

impl Plan {
    /// The tree can be had only where stones may go down in any order, and with no symmetry.
    pub fn census(self, burnside: &Burnside, with_tree: bool, work: &Work) -> Result<Census, Error> {
        let planes = usize::from(!self.rules.any_order());
        let sweep_bytes = self.forecast.sweep_bytes(|_| planes);
        work.reserve(self.forecast.index_bytes() + sweep_bytes)?;
        let lines = self.lines(work, false)?;
        let (index, rules, arena) = (&lines.index, &lines.index.rules, Arena::new(sweep_bytes as u64));
        let mut fixed = Vec::new();
        let count_fixed = |ply: usize, before: &Layer| {
            let is_live = |stones| {
                if rules.any_order() {
                    rules.is_lineless(stones)
                } else {
                    before.get(&index.place(stones), 0)
                }
            };
            fixed.push(burnside.fixed(rules, ply, &is_live, work)?);
            Ok(())
        };
        let mut plain = Vec::new();
        let is_stopped =
            work.was_stopped(count_plies(&lines, &arena, 0, work, &mut plain, count_fixed).map(drop))?;
        let tree = with_tree.then(|| tree(rules, &plain));
        let by_ply =
            plain.into_iter().zip(fixed).map(|(plain, fixed)| burnside.classes(plain + fixed)).collect();
        Ok(Census { by_ply, tree, is_stopped })
    }
}

/// For each tile of a ply, a bit for each board with no line: whether it can arise.
pub(super) type Reached = Vec<Box<[u8]>>;

/// Adds to `by_ply` up to the last ply that has positions. If lines do not tell which boards can arise, it gives
/// those for the first `kept` plies, and before each ply `look` sees the unfinished positions of the last.
pub(super) fn count_plies(
    lines: &Lines,
    arena: &Arena,
    kept: usize,
    work: &Work,
    by_ply: &mut Vec<PlyCount>,
    mut look: impl FnMut(usize, &Layer) -> Result<(), Error>,
) -> Result<Vec<Reached>, Error> {
    let (index, rules) = (&lines.index, &lines.index.rules);
    let counter = Counter { lines, kept, work, rooms: Room::for_each_thread(1) };
    let sweep = (!rules.any_order()).then(|| Sweep::new(index, arena, lines.kernels, Step::Undo));
    let (mut reached, mut layer) = (Vec::new(), Layer::default());
    while by_ply.len() <= rules.depth && by_ply.last().is_none_or(|last| last.unfinished > 0) {
        let (ply, mut count) = (by_ply.len(), PlyCount::default());
        work.report(format_args!("counting ply {ply} of {}", rules.depth))?;
        look(ply, &layer)?;
        match &sweep {
            Some(sweep) => {
                let mut tiles = vec![Box::default(); if ply < kept { index.tile_count(ply) } else { 0 }];
                layer = sweep.run(layer, (ply, 1), &counter, |block, strips| {
                    for (strip, (more, bits)) in strips.into_iter().enumerate() {
                        count = count + more;
                        (block.tile_number(strip, 0)..)
                            .zip(bits)
                            .for_each(|(number, bits)| tiles[number] = bits);
                    }
                    work.go_on()
                })?;
                reached.extend((ply < kept).then_some(tiles));
            }
            None => count = counter.by_lines(ply)?,
        }
        by_ply.push(count);
    }
    Ok(reached)
}

struct Counter<'a> {
    lines: &'a Lines,
    kept: usize,
    work: &'a Work<'a>,
    rooms: PerThread<Room>,
}

impl Counter<'_> {
    fn by_lines(&self, ply: usize) -> Result<PlyCount, Error> {
        let strips: Vec<(&Block, usize)> = self.lines.index.blocks[ply]
            .iter()
            .flat_map(|block| (0..block.strips).map(move |strip| (block, strip)))
            .collect();
        let count = |(block, strip): (&Block, usize)| {
            self.work.go_on()?;
            Ok(self.rooms.with(|Room { masks, tiles: [reached, spare], .. }| {
                let questions = Questions { lines: true, overruns: true, ..Questions::default() };
                let judge = Judge::new(self.lines, (block, strip), questions, masks);
                let count = |rows: Range<usize>| {
                    judge.possible(rows.start, &mut reached[..rows.len()]);
                    tally(&judge, &rows, &mut reached[..rows.len()], spare, false)
                };
                block.tiles().map(count).sum::<PlyCount>()
            }))
        };
        strips.into_par_iter().with_max_len(4).map(count).sum()
    }
}

impl Settle for Counter<'_> {
    type Report = (PlyCount, Reached);

    fn settle(&self, mut strip: Strip) -> Self::Report {
        let (block, number, is_kept) = (strip.block, strip.number, strip.block.ply < self.kept);
        self.rooms.with(|Room { masks, tiles: [spare, _], stream, .. }| {
            let judge = Judge::new(
                self.lines,
                (block, number),
                Questions { lines: is_kept, ..Questions::default() },
                masks,
            );
            let (mut count, mut kept) = (PlyCount::default(), Vec::new());
            for rows in block.tiles() {
                let (reached, spare) = (strip.gather(0, rows.clone()), &mut spare[..rows.len()]);
                if block.ply == 0 {
                    reached.fill(Vector::ONES);
                }
                self.lines.keep_first_moves(block, number, rows.start, reached);
                count = count + tally(&judge, &rows, reached, spare, true);
                if is_kept {
                    judge.lineless(rows.start, spare);
                    judge.kernels.squeeze(reached, 0, spare, stream);
                    kept.push(stream.take().into());
                }
            }
            (count, kept)
        })
    }
}

/// Counts the positions in `reached`, and if asked, clears those that a line has ended.
fn tally(
    judge: &Judge,
    rows: &Range<usize>,
    reached: &mut [Vector],
    spare: &mut [Vector],
    clear: bool,
) -> PlyCount {
    let (rules, leads) = (judge.rules, &mut spare[..rows.len()]);
    let (mut count, mut rest) = (PlyCount::default(), judge.count(rows, [reached, reached]));
    for leader in Player::BOTH.into_iter().filter(|&player| rules.may_lead(player, judge.ply)) {
        judge.leads(leader, rows.start, leads);
        let won = judge.count(rows, [reached, leads]);
        count.finished[Outcome::Won(rules.winner(leader))] += won;
        rest -= won;
        if clear {
            judge.kernels.combine(reached, leads, |reached, ended| reached & !ended);
        }
    }
    count + PlyCount::of((judge.ply == rules.max_plies).then_some(rules.tie), rest)
}

/// Where stones may go down in any order, every order of a position's stones is a game so far, unless a line
/// has ended it. So the nodes of a ply that no such position accounts for are games that a line ended.
fn tree(rules: &Rules, by_ply: &[PlyCount]) -> Tree {
    let (mut tree, mut orders, mut nodes) = (Tree::default(), BigUint::from(1u8), BigUint::from(1u8));
    for (ply, count) in by_ply.iter().enumerate() {
        let last = rules.last_mover(ply);
        orders *= rules.counts(ply)[last].max(1);
        let (live, mut games) = (&orders * count.unfinished, count.finished.map(|count| &orders * count));
        if rules.goal.is_sudden() {
            let by_line = Outcome::Won(rules.winner(last));
            games[by_line] = BigUint::ZERO;
            games[by_line] = &nodes - &live - games.total();
        }
        tree = Tree { nodes: tree.nodes + nodes, games: tree.games + games };
        nodes = live * (rules.cell_count() - ply);
    }
    tree
}
