//! Finds a position's value among the planes, in memory or in a file.

use loshu_bits::Bits;
use loshu_limits::Resources;
use loshu_rules::{Cell, Error, PerPlayer, Position};
use loshu_search::{Value, Verdict};

use super::Plan;
use super::claims::Claims;
use super::index::{Index, TILE_ROWS};
use super::judge::Judge;
use super::kernels::{Kernels, Vector};
use super::lines::Lines;
use super::rules::{AllCells, Stones, toggled};
use super::sweep::Layer;
use super::tiles::{omits_threats, questions, section_of};
use crate::file::{Cache, Sections};
use crate::sums::Sums;

pub(crate) struct Lookup {
    lines: Lines,
    claims: Claims,
    planes: Planes,
    cells_to_bits: Sums<u64>,
}

enum Planes {
    /// By ply.
    InMemory(Vec<Layer>),
    /// The cache has decoded tiles, by ply and number.
    InFile(Sections, Cache<(usize, usize), Vector>),
}

impl Lookup {
    fn new(lines: Lines, claims: Claims, planes: Planes) -> Self {
        Self { cells_to_bits: lines.index.rules.cells_to_bits(), lines, claims, planes }
    }

    pub(super) fn in_memory(lines: Lines, claims: Claims, layers: Vec<Layer>) -> Self {
        Self::new(lines, claims, Planes::InMemory(layers))
    }

    pub fn in_file(plan: Plan, exact: bool, file: Sections, resources: &Resources) -> Result<Self, Error> {
        let (claims, index) =
            (Claims::new(&plan.rules, exact), Index::new(plan.rules, plan.split, &Default::default())?);
        let has_tiles = |ply| file.block_count(section_of(&index.rules, ply)) == index.tile_count(ply);
        if file.len() != section_of(&index.rules, 0) + 2 || !(0..index.rules.max_plies).all(has_tiles) {
            return Err(file.damaged());
        }
        let lines = Lines::new(index, Kernels::new(resources.cpu), true);
        Ok(Self::new(lines, claims, Planes::InFile(file, Cache::new(resources.memory))))
    }

    /// The position must not be finished.
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        self.value_of(self.stones(position), position.ply())
    }

    /// Shows `visit` each move, in the game's order, and its worth. The position must not be finished.
    pub fn for_each_worth(
        &self,
        position: &Position,
        mut visit: impl FnMut(Cell, Value),
    ) -> Result<(), Error> {
        let (rules, stones, ply) = (&self.lines.index.rules, self.stones(position), position.ply());
        for bit in rules.moves(stones).ones() {
            let child = toggled(stones, rules.to_move(ply), bit);
            let value = match rules.outcome(child) {
                Some(outcome) => Value::exact(Verdict::of(outcome, rules.to_move(ply + 1)), 0),
                None => self.value_of(child, ply + 1)?,
            };
            visit(rules.cells[bit], value.before_move());
        }
        Ok(())
    }

    fn stones(&self, position: &Position) -> Stones {
        PerPlayer::from_fn(|player| self.cells_to_bits.of(position.stones(player).bits::<AllCells>()))
    }

    fn value_of(&self, stones: Stones, ply: usize) -> Result<Value, Error> {
        let rules = &self.lines.index.rules;
        match &self.planes {
            Planes::InFile(file, cache) => self.read(file, cache, stones, ply),
            Planes::InMemory(layers) => {
                let (place, claims) = (self.lines.index.place(stones), self.claims.at(ply));
                let holds =
                    |plane: usize| layers[ply].get(&place, plane) != claims[plane].is_inverted(rules, ply);
                Ok(self.claims.value(rules, ply, holds))
            }
        }
    }

    fn read(
        &self,
        file: &Sections,
        cache: &Cache<(usize, usize), Vector>,
        stones: Stones,
        ply: usize,
    ) -> Result<Value, Error> {
        let (rules, mover) = (&self.lines.index.rules, self.lines.index.rules.to_move(ply));
        let threat = |player| {
            omits_threats(rules, player, ply).then(|| rules.winning_cells(player, stones))?.ones().next()
        };
        if threat(mover).is_some() {
            return Ok(Value::exact(Verdict::Win, 1));
        }
        if let Some(cell) = threat(mover.opponent()) {
            return Ok(self.read(file, cache, toggled(stones, mover, cell), ply + 1)?.before_move());
        }
        let place = self.lines.index.place(stones);
        let rows = place.block.tiles().nth(place.row / TILE_ROWS).expect("each row is in a tile");
        let number = place.block.tile_number(place.strip, place.row);
        let planes = cache.get((ply, number), || {
            let masks = &mut Default::default();
            let judge = Judge::new(&self.lines, (place.block, place.strip), questions(rules, ply), masks);
            judge.decode(self.claims.open_at(ply), file, number, rows.clone())
        })?;
        Ok(self
            .claims
            .value(rules, ply, |plane| planes[plane * rows.len() + place.row - rows.start].get(place.bit)))
    }
}
