//! What the rules alone say about the boards of one strip.

use std::ops::Range;

use loshu_rules::{PerPlayer, Player};

use super::index::{Block, TILE_ROWS};
use super::kernels::{Kernels, Vector, Write};
use super::lines::{Columns, Lines, Masks, View};
use super::packing::Stream;
use super::rules::Rules;
use super::sweep::PerThread;
use crate::file::Packer;

/// What a [`Judge`] will be asked, besides who leads.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Questions {
    /// [`Judge::lineless`].
    pub lines: bool,
    /// [`Judge::possible`].
    pub overruns: bool,
    /// [`Judge::threats`].
    pub threats: PerPlayer<bool>,
}

/// What a thread needs to finish a strip.
pub(super) struct Room {
    pub masks: PerPlayer<Masks>,
    pub tiles: [Vec<Vector>; 2],
    pub stream: Stream,
    pub packer: Packer,
}

impl Room {
    /// A room for each thread, whose stream can hold so many `planes` of a tile.
    pub fn for_each_thread(planes: usize) -> PerThread<Self> {
        PerThread::new(|| Self {
            masks: PerPlayer::default(),
            tiles: std::array::from_fn(|_| vec![Vector::ZERO; TILE_ROWS]),
            stream: Stream::new(planes * TILE_ROWS),
            packer: Packer::new(1),
        })
    }
}

/// Each method fills a tile, given the number of its first row.
pub(super) struct Judge<'a> {
    pub rules: &'a Rules,
    pub kernels: Kernels,
    pub ply: usize,
    pub columns: &'a Columns,
    weights: &'a [u8],
    views: PerPlayer<View<'a>>,
    masks: &'a PerPlayer<Masks>,
}

impl<'a> Judge<'a> {
    /// `masks` is only room to work in.
    pub fn new(
        lines: &'a Lines,
        (block, strip): (&Block, usize),
        questions: Questions,
        masks: &'a mut PerPlayer<Masks>,
    ) -> Self {
        let (rules, ply) = (&lines.index.rules, block.ply);
        let views = PerPlayer::from_fn(|player| lines.view(block, strip, player));
        for player in Player::BOTH {
            let (view, masks, may_lead) = (views[player], &mut masks[player], rules.may_lead(player, ply));
            match rules.goal.is_sudden() {
                false if may_lead => view.count_lines(masks),
                true if questions.threats[player] => view.find_threats(masks),
                true if may_lead || questions.lines => view.find_lines(masks),
                _ => {}
            }
            if questions.overruns && may_lead && rules.goal.is_sudden() {
                view.find_overruns(masks);
            }
        }
        let weights = &lines.index.rows.classes[block.row_class].distinct;
        Self {
            rules,
            kernels: lines.kernels,
            ply,
            columns: lines.columns(block, strip),
            weights,
            views,
            masks,
        }
    }

    /// The boards on which the game ends with `player` ahead on lines. The player must be one who may lead.
    pub fn leads(&self, player: Player, first_row: usize, tile: &mut [Vector]) {
        if self.rules.goal.is_sudden() {
            self.views[player].complete(&self.masks[player], first_row, (tile, Write::Over));
        } else {
            self.views[player].more_lines(&self.views[player.opponent()], self.masks, first_row, tile);
        }
    }

    /// The boards with no line that ends the game. Padding is none of them.
    pub fn lineless(&self, first_row: usize, tile: &mut [Vector]) {
        if !self.rules.goal.is_sudden() {
            return tile.fill(self.columns.present);
        }
        for (player, write) in [(Player::X, Write::Over), (Player::O, Write::Into)] {
            self.views[player].complete(&self.masks[player], first_row, (tile, write));
        }
        self.kernels.invert(tile, &self.columns.present);
    }

    /// The boards that can arise, if stones may go down in any order.
    pub fn possible(&self, first_row: usize, tile: &mut [Vector]) {
        let (last, next) = (self.rules.last_mover(self.ply), self.rules.to_move(self.ply));
        if !self.rules.goal.is_sudden() || self.ply == 0 {
            return tile.fill(Vector::ONES);
        }
        self.views[next].complete(&self.masks[next], first_row, (tile, Write::Over));
        self.views[last].overrun(&self.masks[last], first_row, (tile, Write::Into));
        self.kernels.invert(tile, &self.columns.present);
    }

    /// Adds the boards on which one move would give `player` a line. It may add some that have one.
    pub fn threats(&self, player: Player, first_row: usize, tile: &mut [Vector]) {
        self.views[player].threats(&self.masks[player], first_row, tile);
    }

    /// How many boards are set in both tiles, with every image of each.
    pub fn count(&self, rows: &Range<usize>, tiles: [&[Vector]; 2]) -> u128 {
        self.kernels.count(tiles, &self.columns.distinct, &self.weights[rows.clone()]).into()
    }
}
