//! Every way to fill one half of the board, up to symmetry.
//!
//! A filling has a *code*: each stack is one digit, the sum over its stones of 2^level for an O and twice
//! that for an X. The filling with the lowest code among its images is a *member*, and stands for them all.
//! Members with the same numbers of X and O form a *class*, in order of their codes.

use loshu_bits::Bits;
use loshu_limits::Watch;
use loshu_rules::{Error, PerPlayer, Player};
use rayon::prelude::*;

use super::kernels::{Link, Lists};
use super::rules::{Counts, Rules, Stack, Stones};
use super::split::{MAX_ORDER, stacks_in};
use crate::sums::Sums;

/// The watch is looked at no more than once for this many fillings.
const FILLINGS_PER_LOOK: u32 = 4096;

/// Whether stones are put down or taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Play,
    Undo,
}

/// The members with given numbers of X and O.
#[derive(Clone, Debug, Default)]
pub(super) struct Class {
    pub stones: Vec<Stones>,
    codes: Vec<u32>,
    /// For each member, a bit for each symmetry that gives an image which no earlier one gives.
    pub distinct: Vec<u8>,
}

impl Class {
    pub fn len(&self) -> usize {
        self.codes.len()
    }
}

pub(super) struct Half {
    pub cells: u64,
    /// What an O on each bit adds to the codes of a filling's images.
    weights: [Images; 64],
    /// For a player's stones, what they would add to the code as O, below bit 32, and above it how many are here.
    sums: Sums<u64>,
    most: Counts,
    pub classes: Vec<Class>,
    /// For each code, its member and the symmetry that takes the member to it.
    places: Vec<Link>,
    order: usize,
}

/// The codes of a filling under each symmetry.
type Images = [u32; MAX_ORDER];

fn digit(player: Player) -> u32 {
    if player == Player::X { 2 } else { 1 }
}

impl Half {
    pub fn new(rules: &Rules, cells: u64, symmetries: &[Vec<u16>], watch: &Watch) -> Result<Self, Error> {
        let stacks: Vec<Stack> = stacks_in(rules, cells).collect();
        let (mut plain, mut fillings) = ([0; 64], 1);
        for stack in &stacks {
            (0..stack.height).for_each(|level| plain[stack.bottom + level] = fillings << level);
            fillings *= stack.fillings() as u32;
        }
        let mut weights = [[0; MAX_ORDER]; 64];
        for bit in cells.ones() {
            let image = |slot: usize| usize::from(symmetries[slot % symmetries.len()][bit]);
            weights[bit] = std::array::from_fn(|slot| plain[image(slot)]);
        }
        let weight = |bit| u64::from(cells.contains(bit)) << 32 | u64::from(weights[bit][0]);
        let sums = Sums::new(&Vec::from_iter((0..rules.cell_count()).map(weight)));
        let most = rules.counts(rules.depth);
        let classes = vec![Class::default(); (most[Player::X] + 1) * (most[Player::O] + 1)];
        let places = bytemuck::zeroed_vec(fillings as usize);
        let mut half = Self { cells, weights, sums, most, classes, places, order: symmetries.len() };
        half.enumerate(&stacks, Stones::default(), Counts::default(), [0; MAX_ORDER], watch);
        Error::if_over(watch).map(|()| half)
    }

    /// Adds each filling of `stacks` to the stones so far, in order of the codes, until `watch` is over.
    fn enumerate(&mut self, stacks: &[Stack], stones: Stones, counts: Counts, images: Images, watch: &Watch) {
        let Some((stack, lower)) = stacks.split_last() else {
            if images.iter().all(|&image| images[0] <= image) {
                self.enrol(stones, counts, images);
            }
            return;
        };
        if self.weights[stack.bottom][0] >= FILLINGS_PER_LOOK && watch.is_over() {
            return;
        }
        // Below its leading one, the number has a bit for each stone, set for an X.
        for number in 1..2u64 << stack.height {
            let (mut stones, mut counts, mut images) = (stones, counts, images);
            for level in 0..number.ilog2() as usize {
                let player = if number.contains(level) { Player::X } else { Player::O };
                stones[player] |= 1 << (stack.bottom + level);
                counts[player] += 1;
                let weights = &self.weights[stack.bottom + level];
                images = std::array::from_fn(|slot| images[slot] + weights[slot] * digit(player));
            }
            if Player::BOTH.iter().all(|&player| counts[player] <= self.most[player]) {
                self.enumerate(lower, stones, counts, images, watch);
            }
        }
    }

    fn enrol(&mut self, stones: Stones, counts: Counts, images: Images) {
        let id = self.class_id(counts);
        let (class, mut distinct) = (&mut self.classes[id], 0);
        for slot in (0..self.order).filter(|&slot| !images[..slot].contains(&images[slot])) {
            self.places[images[slot] as usize] = Link::new(class.len(), slot);
            distinct |= 1 << slot;
        }
        class.stones.push(stones);
        class.codes.push(images[0]);
        class.distinct.push(distinct);
    }

    pub fn class_id(&self, counts: Counts) -> usize {
        counts[Player::X] * (self.most[Player::O] + 1) + counts[Player::O]
    }

    /// The class of this half's part of `stones`, its member there, and the symmetry from that to it.
    pub fn place(&self, stones: Stones) -> (usize, Link) {
        let sums = PerPlayer::from_fn(|player| self.sums.of(stones[player]));
        let code = |player| sums[player] as u32 * digit(player);
        let class = self.class_id(PerPlayer::from_fn(|player| (sums[player] >> 32) as usize));
        (class, self.places[(code(Player::X) + code(Player::O)) as usize])
    }

    /// Calls `make` for each class and player, on all threads.
    pub fn for_each_class<T: Send>(&self, make: impl Fn(&Class, Player) -> T + Sync) -> Vec<PerPlayer<T>> {
        let classes = self.classes.par_iter().with_max_len(1);
        classes.map(|class| PerPlayer::from_fn(|player| make(class, player))).collect()
    }

    /// For each class and player, the fillings that one `step` of that player leads to from each member.
    pub fn neighbours(&self, rules: &Rules, step: Step) -> Vec<PerPlayer<Lists>> {
        self.for_each_class(|class, player| {
            let cells = |member: usize| {
                let stones = class.stones[member];
                match step {
                    Step::Play if stones[player].len() as usize == self.most[player] => 0,
                    Step::Play => rules.open_cells(stones) & self.cells,
                    Step::Undo => rules.top_stones(stones) & stones[player],
                }
            };
            Lists::new(class.len(), cells, |member, bit| {
                let (code, change) = (class.codes[member], self.weights[bit][0] * digit(player));
                self.places[if step == Step::Play { code + change } else { code - change } as usize]
            })
        })
    }
}
