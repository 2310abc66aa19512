//! Solves every ply, from the last to the first, into memory or into a file.

use loshu_rules::{Error, Outcome, Player};

use super::arena::Arena;
use super::census::count_plies;
use super::claims::Claims;
use super::half::Step;
use super::index::Index;
use super::judge::Room;
use super::kernels::Kernels;
use super::lines::Lines;
use super::sweep::{Layer, Sweep};
use super::tiles::{is_whole, omits_threats, section_of};
use super::values::{Solver, Task};
use super::{Lookup, Plan};
use crate::ByOutcome;
use crate::file::{Draft, Sections};
use crate::work::Work;

impl Plan {
    /// The memory that [`Plan::build`] needs.
    pub fn build_bytes(&self, exact: bool) -> f64 {
        let (claims, rules) = (Claims::new(&self.rules, exact), &self.rules);
        let reached =
            self.forecast.bytes_where(rules, |stones, _| !rules.any_order() && rules.is_lineless(stones));
        self.forecast.index_bytes() + self.forecast.sweep_bytes(|ply| claims.at(ply).len()) + reached
    }

    /// The memory that [`Plan::solve`] needs.
    pub fn solve_bytes(&self, exact: bool) -> f64 {
        let claims = Claims::new(&self.rules, exact);
        let planes =
            (0..=self.rules.depth).map(|ply| claims.at(ply).len() as f64 * self.forecast.plane_bytes(ply));
        self.forecast.index_bytes() + planes.sum::<f64>()
    }

    /// The size of the file if it would not compress at all.
    pub fn file_bytes(&self, exact: bool) -> f64 {
        let (rules, bits) = (&self.rules, if exact { 4.0 } else { 2.0 });
        bits * self.forecast.bytes_where(rules, |stones, ply| {
            let is_omitted =
                |player| omits_threats(rules, player, ply) && rules.winning_cells(player, stones) != 0;
            rules.is_lineless(stones) && !Player::BOTH.into_iter().any(is_omitted)
        })
    }

    pub(super) fn lines(self, work: &Work, with_threats: bool) -> Result<Lines, Error> {
        work.report("indexing the boards")?;
        let index = Index::new(self.rules, self.split, work.watch)?;
        Lines::new(index, Kernels::new(work.resources.cpu), with_threats).prepared(work)
    }

    /// Solves every position, and keeps the planes.
    pub fn solve(self, exact: bool, work: &Work) -> Result<Lookup, Error> {
        let arena = Arena::new((self.solve_bytes(exact) - self.forecast.index_bytes()) as u64);
        let (claims, lines) = (Claims::new(&self.rules, exact), self.lines(work, false)?);
        let (sweep, rooms) =
            (Sweep::new(&lines.index, &arena, lines.kernels, Step::Play), Room::for_each_thread(0));
        let solver = Solver { lines: &lines, claims: &claims, rooms: &rooms, task: Task::Solve };
        let mut layers = Vec::new();
        for ply in (0..=lines.index.rules.max_plies).rev() {
            work.report(format_args!("solving ply {ply}"))?;
            let after = layers.last().cloned().unwrap_or_default();
            layers.push(sweep.run(after, (ply, claims.at(ply).len()), &solver, |_, _| work.go_on())?);
        }
        layers.reverse();
        drop(sweep);
        Ok(Lookup::in_memory(lines, claims, layers))
    }

    /// Gives the number of positions with each value. If there is a `file`, which is a draft and its sections
    /// so far, it gets a section for each ply, whose note has those numbers for the unfinished positions.
    pub fn build(
        self,
        exact: bool,
        file: Option<(&mut Draft, Sections)>,
        work: &Work,
    ) -> Result<ByOutcome<u128>, Error> {
        let (mut draft, mut resumed, mut outcomes) = (None, None, ByOutcome::default());
        if let Some((file, earlier)) = file {
            file.reserve(self.file_bytes(exact))?;
            let section = |ply| section_of(&self.rules, ply);
            let ply = (0..self.rules.max_plies).find(|&ply| is_whole(ply) && section(ply) < earlier.len());
            let earlier = file.keep(earlier, ply.map_or(0, section) + 1)?;
            outcomes = (1..earlier.len()).map(|section| earlier.note(section)).sum::<Result<_, _>>()?;
            (draft, resumed) = (Some(file), ply.map(|ply| (ply, earlier)));
        }
        let claims = Claims::new(&self.rules, exact);
        let arena = Arena::new(self.forecast.sweep_bytes(|ply| claims.at(ply).len()) as u64);
        let (lines, rooms) = (self.lines(work, draft.is_some())?, Room::for_each_thread(claims.at(0).len()));
        let last = lines.index.rules.max_plies;
        let first = resumed.as_ref().map_or(last, |&(ply, _)| ply);
        let mut by_ply = Vec::new();
        let mut reached = count_plies(&lines, &arena, first, work, &mut by_ply, |_, _| Ok(()))?;

        let (sweep, mut layer) =
            (Sweep::new(&lines.index, &arena, lines.kernels, Step::Play), Layer::default());
        for ply in (0..=first).rev() {
            work.report(format_args!("solving ply {ply}, on the way from {last} to 0"))?;
            reached.truncate(ply + 1);
            let task = match &resumed {
                Some((_, earlier)) if ply == first => Task::Restore(earlier),
                _ => Task::Count { reached: reached.get(ply), packs: draft.is_some() },
            };
            let (solver, mut ones) = (Solver { lines: &lines, claims: &claims, rooms: &rooms, task }, [0; 2]);
            layer = sweep.run(layer, (ply, claims.at(ply).len()), &solver, |block, records| {
                for (strip, record) in records.into_iter().enumerate() {
                    let record = record?;
                    ones = [0, 1].map(|plane| ones[plane] + record.ones[plane]);
                    for (number, tile) in (block.tile_number(strip, 0)..).zip(&record.tiles) {
                        draft.iter_mut().try_for_each(|draft| draft.add(number, tile))?;
                    }
                }
                work.go_on()
            })?;
            if let Task::Count { .. } = task {
                let values =
                    split(&lines, &claims, ply, by_ply.get(ply).map_or(0, |count| count.unfinished), ones);
                draft.iter_mut().try_for_each(|draft| draft.seal(&values))?;
                outcomes = outcomes + values;
            }
        }
        Ok(outcomes + by_ply.iter().map(|count| count.finished).sum())
    }
}

/// The values of the `unfinished` positions of `ply`, so many of which have `ones` in the first two planes.
fn split(lines: &Lines, claims: &Claims, ply: usize, unfinished: u128, ones: [u128; 2]) -> ByOutcome<u128> {
    let mut values = ByOutcome { draw: unfinished, ..ByOutcome::default() };
    for (claim, ones) in claims.at(ply).iter().zip(ones).filter(|_| unfinished > 0) {
        let wins = if claim.is_inverted(&lines.index.rules, ply) { unfinished - ones } else { ones };
        values[Outcome::Won(claim.winner)] = wins;
        values.draw -= wins;
    }
    values
}
