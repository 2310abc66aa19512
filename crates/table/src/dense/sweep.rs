//! From the planes of one ply to those of the next, or the one before.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use loshu_rules::{Error, PerPlayer, Player};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::arena::{Arena, Slab};
use super::half::Step;
use super::index::{Block, Index, Place};
use super::kernels::{Kernels, Lists, Twists, Vector, Write};
use super::rules::Counts;
use crate::work::locked;

/// Blocks are made side by side until they have this many vectors, so that threads seldom wait for each other.
pub(super) const BATCH_VECTORS: usize = 1 << 17;

/// Some planes of one ply, by row class. Each plane of a block holds its strips one after another.
#[derive(Clone, Default)]
pub(super) struct Layer(pub FxHashMap<usize, Arc<Planes>>);

pub(super) struct Planes {
    pub block: Block,
    pub planes: Vec<Slab>,
}

impl Planes {
    pub fn new(arena: &Arena, block: &Block, count: usize) -> Result<Self, Error> {
        let planes = (0..count).map(|_| arena.take(block.vectors())).collect::<Result<_, _>>()?;
        Ok(Self { block: *block, planes })
    }

    fn strip(&self, plane: usize, strip: usize) -> Option<&[Vector]> {
        self.planes.get(plane)?.chunks(self.block.rows).nth(strip)
    }
}

impl Layer {
    pub fn get(&self, place: &Place, plane: usize) -> bool {
        self.0[&place.block.row_class].planes[plane][place.strip * place.block.rows + place.row]
            .get(place.bit)
    }
}

/// A value for each thread of the current pool, kept between tasks.
pub(super) struct PerThread<T>(Vec<Mutex<T>>);

impl<T> PerThread<T> {
    pub fn new(make: impl Fn() -> T) -> Self {
        Self((0..rayon::current_num_threads()).map(|_| Mutex::new(make())).collect())
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut locked(&self.0[rayon::current_thread_index().unwrap_or(0)]))
    }
}

/// One strip of each plane of a block. It has heard from the moves in the column half only.
pub(super) struct Strip<'a> {
    pub block: &'a Block,
    pub number: usize,
    pub planes: Vec<&'a mut [Vector]>,
    sweep: &'a Sweep<'a>,
    sources: &'a Sources,
}

impl Strip<'_> {
    /// Finishes `rows` of a plane: each bit becomes the OR of its neighbours' in the source layer.
    pub fn gather(&mut self, plane: usize, rows: Range<usize>) -> &mut [Vector] {
        let (sweep, sources, first) = (self.sweep, self.sources, rows.start);
        let has_columns = sources.by_column.as_ref().is_some_and(|source| plane < source.planes.len());
        let targets = &mut self.planes[plane][rows];
        match sources.by_row.as_ref().and_then(|source| source.strip(plane, self.number)) {
            Some(strip) => {
                let lists = &sweep.row_lists[self.block.row_class][sources.mover];
                let write = if has_columns { Write::Into } else { Write::Over };
                sweep.kernels.gather((targets, write), (lists, first), strip, &sweep.row_twists);
            }
            None if has_columns => {}
            None => targets.fill(Vector::ZERO),
        }
        targets
    }
}

/// The two blocks that hold a block's neighbours, and whose stone they differ by.
struct Sources {
    by_row: Option<Arc<Planes>>,
    by_column: Option<Arc<Planes>>,
    mover: Player,
}

/// What a sweep does with each strip.
pub(super) trait Settle: Sync {
    type Report: Send;

    /// Must [gather](Strip::gather) or fill every row of every plane, and may then change them.
    fn settle(&self, strip: Strip) -> Self::Report;
}

/// Makes each ply from its neighbours one `step` away: [`Step::Undo`] runs forwards through the game.
pub(super) struct Sweep<'a> {
    index: &'a Index,
    arena: &'a Arena,
    kernels: Kernels,
    step: Step,
    row_lists: Vec<PerPlayer<Lists>>,
    column_lists: Vec<PerPlayer<Lists>>,
    row_twists: Twists,
    column_twists: Twists,
    buffers: PerThread<Vec<Vector>>,
}

impl<'a> Sweep<'a> {
    pub fn new(index: &'a Index, arena: &'a Arena, kernels: Kernels, step: Step) -> Self {
        Self {
            index,
            arena,
            kernels,
            step,
            row_lists: index.rows.neighbours(&index.rules, step),
            column_lists: index.columns.neighbours(&index.rules, step),
            row_twists: index.row_twists(),
            column_twists: index.column_twists(),
            buffers: PerThread::new(Vec::new),
        }
    }

    /// Makes `planes` planes of `ply`, each from the plane of `source` with the same number. `collect`
    /// gets each block's reports, in order of their strips. Each source block is let go after its last use.
    pub fn run<S: Settle>(
        &self,
        mut source: Layer,
        (ply, planes): (usize, usize),
        settler: &S,
        mut collect: impl FnMut(&Block, Vec<S::Report>) -> Result<(), Error> + Send,
    ) -> Result<Layer, Error> {
        let rules = &self.index.rules;
        let mover = if self.step == Step::Play { rules.to_move(ply) } else { rules.last_mover(ply) };
        let rank = |counts: Counts| (counts[mover.opponent()], counts[mover]);
        let mut blocks: Vec<&Block> = self.index.blocks[ply].iter().collect();
        blocks.sort_by_key(|block| rank(block.row_counts));
        let (mut layer, mut uncollected) = (Layer::default(), Vec::new());
        let mut collect_all =
            |made: &mut Vec<_>| made.drain(..).try_for_each(|(block, reports)| collect(block, reports));
        let mut blocks = blocks.into_iter().peekable();
        while blocks.peek().is_some() {
            let (mut batch, mut vectors) = (Vec::new(), 0);
            while let Some(block) = blocks.next_if(|_| vectors < BATCH_VECTORS) {
                let (others, own) = rank(block.row_counts);
                let neighbour = (others, if self.step == Step::Play { own + 1 } else { own.wrapping_sub(1) });
                let find =
                    |wanted| source.0.values().find(|held| rank(held.block.row_counts) == wanted).cloned();
                let sources = Sources { by_row: find(neighbour), by_column: find((others, own)), mover };
                let next_needed = (others, own + usize::from(self.step == Step::Play));
                source.0.retain(|_, held| rank(held.block.row_counts) >= next_needed);
                batch.push((block, Planes::new(self.arena, block, planes)?, sources));
                vectors += block.vectors() * planes;
            }
            // One thread collects the last batch's reports, which may mean writing, while the rest go on.
            let make =
                |(block, target, sources): &mut (_, _, _)| (*block, self.make(target, sources, settler));
            let (collected, made) = rayon::join(
                || collect_all(&mut uncollected),
                || batch.par_iter_mut().with_max_len(1).map(make).collect(),
            );
            uncollected = collected.and(Ok(made))?;
            layer.0.extend(batch.into_iter().map(|(block, target, _)| (block.row_class, Arc::new(target))));
        }
        collect_all(&mut uncollected).map(|()| layer)
    }

    fn make<S: Settle>(&self, target: &mut Planes, sources: &Sources, settler: &S) -> Vec<S::Report> {
        if let Some(source) = &sources.by_column {
            self.column_moves(source, target, sources.mover);
        }
        let block = &target.block;
        let mut strips: Vec<Strip> = (0..block.strips)
            .map(|number| Strip { block, number, planes: Vec::new(), sweep: self, sources })
            .collect();
        for plane in &mut target.planes {
            strips
                .iter_mut()
                .zip(plane.chunks_mut(block.rows))
                .for_each(|(strip, rows)| strip.planes.push(rows));
        }
        strips.into_par_iter().with_max_len(1).map(|strip| settler.settle(strip)).collect()
    }

    /// Moves in the column half. A band of rows is transposed, so that they too OR whole vectors.
    fn column_moves(&self, source: &Planes, target: &mut Planes, mover: Player) {
        let (block, side) = (target.block, self.index.side());
        let mut bands = Vec::new();
        for (from, to) in source.planes.iter().zip(&mut target.planes) {
            let first = bands.len();
            let band = |row| (&from[..], row, Vec::with_capacity(block.strips));
            bands.extend((0..block.rows).step_by(side).map(band));
            for strip in to.chunks_mut(block.rows) {
                bands[first..]
                    .iter_mut()
                    .zip(strip.chunks_mut(side))
                    .for_each(|(band, rows)| band.2.push(rows));
            }
        }
        let lists = &self.column_lists[block.column_class][mover];
        bands.into_par_iter().with_max_len(1).for_each(|(from, first_row, to)| {
            self.buffers.with(|buffer| self.move_band(&block, (from, first_row), to, lists, buffer));
        });
    }

    fn move_band(
        &self,
        block: &Block,
        (from, first_row): (&[Vector], usize),
        mut to: Vec<&mut [Vector]>,
        lists: &Lists,
        buffer: &mut Vec<Vector>,
    ) {
        let (kernels, side, order) = (self.kernels, self.index.side(), self.index.order());
        let height = side.min(block.rows - first_row);
        let needed = (from.len() / block.rows + 2) * side;
        buffer.resize(needed.max(buffer.len()), Vector::ZERO);
        let (square, rest) = buffer[..needed].split_at_mut(side);
        let (spare, columns) = rest.split_at_mut(side);
        for (strip, transposed) in columns.chunks_mut(side).enumerate() {
            let start = strip * block.rows + first_row;
            let ahead = from.get(start + block.rows..start + block.rows + height).unwrap_or_default();
            // Rows past a short band are read too, where there are any. They reach only rows that are dropped.
            let band = from.get(start..start + side).unwrap_or_else(|| {
                spare[..height].copy_from_slice(&from[start..start + height]);
                spare
            });
            kernels.transpose(band, transposed, order, ahead);
        }
        for strip in 0..to.len() {
            let (members, padding) = square.split_at_mut(side.min(block.columns - strip * side));
            kernels.gather((members, Write::Over), (lists, strip * side), columns, &self.column_twists);
            padding.fill(Vector::ZERO);
            let (done, later) = to.split_at_mut(strip + 1);
            let ahead = later.first().map_or(&[][..], |rows| rows);
            if height == side {
                kernels.transpose(square, done[strip], order, ahead);
            } else {
                kernels.transpose(square, spare, order, ahead);
                done[strip].copy_from_slice(&spare[..height]);
            }
        }
    }
}
