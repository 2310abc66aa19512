//! Solves every ply, from the last to the first, into memory or into a file.

use fastrand::Rng;
use loshu_bits::Bits;
use loshu_rules::{Error, Outcome, Player};

use super::arena::Arena;
use super::census::count_plies;
use super::claims::Claims;
use super::half::Step;
use super::index::Index;
use super::kernels::Kernels;
use super::lines::Lines;
use super::rules::{Stones, toggled};
use super::sweep::{Layer, PerThread, Sweep};
use super::tiles::{is_whole, omits_threats, section_of};
use super::values::{Desk, Solver, Task};
use super::{Lookup, Plan};
use crate::ByOutcome;
use crate::file::{Draft, Sections};
use crate::work::Work;

impl Plan {
    /// The memory for the planes of [`Plan::build`].
    fn planes_bytes(&self, exact: bool) -> f64 {
        let (claims, kept) = (Claims::new(&self.rules, exact), usize::from(!self.rules.any_order()));
        self.forecast.sweep_bytes(|ply| claims.at(ply).len(), |_| kept)
    }

    /// The memory that [`Plan::build`] needs.
    pub fn build_bytes(&self, exact: bool) -> f64 {
        self.forecast.index_bytes() + self.planes_bytes(exact)
    }

    /// The memory that [`Plan::solve`] needs.
    pub fn solve_bytes(&self, exact: bool) -> f64 {
        let claims = Claims::new(&self.rules, exact);
        self.forecast.index_bytes() + self.forecast.sweep_bytes(|_| 0, |ply| claims.at(ply).len())
    }

    /// The size of the file if it would not compress at all, judged from random boards.
    pub fn file_bytes(&self, exact: bool) -> f64 {
        const BOARDS: usize = 128;
        let (rules, mut rng, mut bytes) = (&self.rules, Rng::with_seed(1), 0.0);
        for _ in 0..BOARDS {
            let mut stones = Stones::default();
            for ply in 0..rules.max_plies {
                let is_omitted =
                    |player| omits_threats(rules, player, ply) && rules.winning_cells(player, stones) != 0;
                if rules.is_lineless(stones) && !Player::BOTH.into_iter().any(is_omitted) {
                    bytes += self.forecast.plane_bytes(ply) * if exact { 4.0 } else { 2.0 };
                }
                let open = rules.open_cells(stones);
                let cell = open.ones().nth(rng.usize(..open.len() as usize)).expect("the board is not full");
                stones = toggled(stones, rules.to_move(ply), cell);
            }
        }
        bytes / BOARDS as f64
    }

    pub(super) fn lines(self, work: &Work, with_threats: bool) -> Lines {
        Lines::new(Index::new(self.rules, self.split), Kernels::new(work.resources.cpu), with_threats)
            .prepared()
    }

    /// Solves every position, and keeps the planes.
    pub fn solve(self, exact: bool, work: &Work) -> Result<Lookup, Error> {
        work.reserve(self.solve_bytes(exact))?;
        let arena = Arena::new((self.solve_bytes(exact) - self.forecast.index_bytes()) as u64);
        let (claims, lines) = (Claims::new(&self.rules, exact), self.lines(work, false));
        let (sweep, desks) = (
            Sweep::new(&lines.index, &arena, lines.kernels, Step::Play),
            PerThread::new(|| Desk::new(&claims)),
        );
        let solver = Solver { lines: &lines, claims: &claims, desks: &desks, task: Task::Solve };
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

    /// Adds a section for each ply to a draft that has the `earlier` ones, and gives the number of positions
    /// with each value. A section's note has that of its unfinished positions.
    pub fn build(
        self,
        exact: bool,
        draft: &mut Draft,
        earlier: Sections,
        work: &Work,
    ) -> Result<ByOutcome<u128>, Error> {
        draft.reserve(self.file_bytes(exact))?;
        let arena = Arena::new(self.planes_bytes(exact) as u64);
        let (claims, lines) = (Claims::new(&self.rules, exact), self.lines(work, true));
        let (index, rules) = (&lines.index, &lines.index.rules);
        let resumed =
            (0..rules.max_plies).find(|&ply| is_whole(ply) && section_of(rules, ply) < earlier.len());
        let earlier = draft.keep(earlier, resumed.map_or(1, |ply| section_of(rules, ply) + 1))?;
        let mut outcomes: ByOutcome<u128> =
            (1..earlier.len()).map(|section| earlier.note(section)).sum::<Result<_, _>>()?;

        // For each ply that has unfinished positions, those, unless lines tell them.
        let mut unfinished = Vec::new();
        let by_ply = count_plies(&lines, &arena, work, |ply, before| {
            unfinished.extend(
                (!rules.any_order() && ply > 0 && resumed.is_none_or(|first| ply <= first))
                    .then(|| before.clone()),
            );
            Ok(())
        })?;

        let (sweep, desks) =
            (Sweep::new(index, &arena, lines.kernels, Step::Play), PerThread::new(|| Desk::new(&claims)));
        let mut layer = Layer::default();
        for ply in (0..=resumed.unwrap_or(rules.max_plies)).rev() {
            work.report(format_args!("solving ply {ply}, on the way from {} to 0", rules.max_plies))?;
            let known = if ply < unfinished.len() { unfinished.pop() } else { None };
            let task =
                if resumed == Some(ply) { Task::Restore(&earlier) } else { Task::Record(known.as_ref()) };
            let (solver, mut ones) = (Solver { lines: &lines, claims: &claims, desks: &desks, task }, [0; 2]);
            layer = sweep.run(layer, (ply, claims.at(ply).len()), &solver, |block, records| {
                for (strip, record) in records.into_iter().enumerate() {
                    let record = record?;
                    ones = [0, 1].map(|plane| ones[plane] + record.ones[plane]);
                    (block.tile_number(strip, 0)..)
                        .zip(&record.tiles)
                        .try_for_each(|(number, tile)| draft.add(number, tile))?;
                }
                work.go_on()
            })?;
            if resumed != Some(ply) {
                let values =
                    split(&lines, &claims, ply, by_ply.get(ply).map_or(0, |count| count.unfinished), ones);
                draft.seal(&values)?;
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
