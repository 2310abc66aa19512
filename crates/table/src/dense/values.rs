//! Solves a ply from the one after it, or reads it back from a file.

use std::ops::Range;

use loshu_rules::{Error, Outcome, Player};

use super::census::Reached;
use super::claims::{Claim, Claims};
use super::judge::{Judge, Questions, Room};
use super::kernels::Vector;
use super::lines::Lines;
use super::sweep::{PerThread, Settle, Strip};
use super::tiles::questions;
use crate::file::{Block, Sections};

/// What is done with a ply.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    /// It is only solved.
    Solve,
    /// It is solved and counted, and perhaps packed for a file.
    Count { reached: Option<&'a Reached>, packs: bool },
    /// It is read from a file, in which it must be [whole](super::tiles::is_whole).
    Restore(&'a Sections),
}

/// What a strip gives a file.
#[derive(Default)]
pub(super) struct Record {
    pub tiles: Vec<Block>,
    /// How many unfinished positions have a one in each of the first two planes.
    pub ones: [u128; 2],
}

pub(super) struct Solver<'a> {
    pub lines: &'a Lines,
    pub claims: &'a Claims,
    pub rooms: &'a PerThread<Room>,
    pub task: Task<'a>,
}

impl Settle for Solver<'_> {
    type Report = Result<Record, Error>;

    fn settle(&self, mut strip: Strip) -> Self::Report {
        let (block, rules) = (strip.block, &self.lines.index.rules);
        let (open, is_last) = (self.claims.open_at(block.ply), block.ply == rules.max_plies);
        let questions = match self.task {
            _ if is_last => Questions::default(),
            Task::Solve => Questions::default(),
            Task::Count { packs: false, .. } => Questions { lines: true, ..Questions::default() },
            _ => questions(rules, block.ply),
        };
        self.rooms.with(|Room { masks, tiles: [tile, spare], stream, packer }| {
            let (judge, mut record) =
                (Judge::new(self.lines, (block, strip.number), questions, masks), Record::default());
            for rows in block.tiles() {
                let (tile, spare) = (&mut tile[..rows.len()], &mut spare[..rows.len()]);
                if is_last {
                    self.judge_last_ply(&judge, &mut strip, &rows, spare);
                    continue;
                }
                match self.task {
                    Task::Restore(file) => self.restore(&judge, file, &mut strip, &rows, spare)?,
                    _ => (0..open.len()).for_each(|plane| _ = strip.gather(plane, rows.clone())),
                }
                self.turn_round(&judge, &mut strip, &rows, spare);
                let Task::Count { reached, packs } = self.task else { continue };
                judge.lineless(rows.start, tile);
                let unfinished = reached.map_or(&*tile, |reached| {
                    spare.copy_from_slice(tile);
                    stream.load(&reached[block.tile_number(strip.number, rows.start)]);
                    judge.kernels.spread(spare, stream);
                    stream.take();
                    spare
                });
                for (ones, plane) in record.ones.iter_mut().zip(&strip.planes) {
                    *ones += judge.count(&rows, [unfinished, &plane[rows.clone()]]);
                }
                if packs {
                    judge.keep_stored(rows.start, tile, spare);
                    judge.encode(open, (&strip.planes, &rows), [tile, spare], stream);
                    record.tiles.push(packer.pack(stream.take()));
                }
            }
            for plane in &mut strip.planes {
                self.lines.keep_first_moves(block, strip.number, 0, plane);
            }
            Ok(record)
        })
    }
}

impl Solver<'_> {
    fn judge_last_ply(&self, judge: &Judge, strip: &mut Strip, rows: &Range<usize>, leads: &mut [Vector]) {
        let (rules, claims) = (judge.rules, self.claims.at(judge.ply));
        let is_one = |claim: &Claim, outcome| {
            (outcome == Outcome::Won(claim.winner)) != claim.is_inverted(rules, judge.ply)
        };
        for (claim, plane) in claims.iter().zip(&mut strip.planes) {
            plane[rows.clone()].fill(if is_one(claim, rules.tie) { Vector::ONES } else { Vector::ZERO });
        }
        for leader in Player::BOTH.into_iter().filter(|&player| rules.may_lead(player, judge.ply)) {
            judge.leads(leader, rows.start, leads);
            for (claim, plane) in claims.iter().zip(&mut strip.planes) {
                let led = if is_one(claim, Outcome::Won(rules.winner(leader))) { !0 } else { 0 };
                judge
                    .kernels
                    .combine(&mut plane[rows.clone()], leads, |tied, leads| tied & !leads | led & leads);
            }
        }
    }

    /// From what suits the mover to what suits the player who moved last, who may have ended the game.
    fn turn_round(&self, judge: &Judge, strip: &mut Strip, rows: &Range<usize>, ended: &mut [Vector]) {
        let (rules, last) = (judge.rules, judge.rules.last_mover(judge.ply));
        if rules.may_lead(last, judge.ply) {
            judge.leads(last, rows.start, ended);
        } else {
            ended.fill(Vector::ZERO);
        }
        let line_suits = if rules.goal.lines_help() { !0 } else { 0 };
        for (claim, plane) in self.claims.at(judge.ply).iter().zip(&mut strip.planes) {
            let plane = &mut plane[rows.clone()];
            if claim.deadline > judge.ply {
                judge.kernels.combine(plane, ended, |mover, ended| !mover & !ended | line_suits & ended);
            } else {
                judge.kernels.combine(plane, ended, |_, ended| !(ended ^ line_suits));
            }
        }
    }

    /// Fills the planes of the open claims with what suits the mover, as gathering would.
    fn restore(
        &self,
        judge: &Judge,
        file: &Sections,
        strip: &mut Strip,
        rows: &Range<usize>,
        threats: &mut [Vector],
    ) -> Result<(), Error> {
        let (claims, mover) = (self.claims.open_at(judge.ply), judge.rules.to_move(judge.ply));
        let stored =
            judge.decode(claims, file, strip.block.tile_number(strip.number, rows.start), rows.clone())?;
        threats.fill(Vector::ZERO);
        if judge.rules.threat_forces(mover, judge.ply) {
            judge.threats(mover, rows.start, threats);
        }
        for ((claim, holds), plane) in claims.iter().zip(stored.chunks(rows.len())).zip(&mut strip.planes) {
            let (plane, flip) = (&mut plane[rows.clone()], if claim.winner == mover { 0 } else { !0 });
            plane.copy_from_slice(holds);
            judge.kernels.combine(plane, threats, |holds, threats| holds ^ flip | threats);
        }
        Ok(())
    }
}
