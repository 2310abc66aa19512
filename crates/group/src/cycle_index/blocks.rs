//! Takes a group apart into blocks of points that can be rearranged independently.
//!
//! Direct products (no block moves), classes of twins (anything goes inside a block) and wreath products are all
//! the same case. Candidates for the blocks are guessed, and each guess is then verified.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::classes::Classes;
use crate::{Budget, Declined, Group, Permutation};

/// A group that holds every rearrangement of each block by that block's own group, and moves blocks by `top`.
pub(super) struct Wreath {
    /// One for each orbit of blocks.
    pub bases: Vec<Base>,
    pub base_of_block: Vec<usize>,
    pub top: Group,
}

/// A block, and what the elements that keep it in place do to it.
pub(super) struct Base {
    pub points: Vec<usize>,
    pub group: Group,
}

/// A way to see `group` as made of groups on fewer points.
pub(super) fn split(group: &Group, budget: &Budget) -> Result<Option<Wreath>, Declined> {
    let mut wreath = by_supports(group, budget)?;
    if wreath.is_none() {
        wreath = by_parallel_orbits(group, budget)?;
    }
    wreath.map(|wreath| with_orders(wreath, group, budget)).transpose()
}

/// An element that moves few points lies within one block, as those deep in the chain do. This joins the points
/// of each such element in turn, for as long as the blocks stay independent.
fn by_supports(group: &Group, budget: &Budget) -> Result<Option<Wreath>, Declined> {
    let levels = group.chain(budget)?.levels();
    let strong = levels.iter().filter_map(|level| level.generators().last());
    let mut supports: Vec<Vec<usize>> =
        group.generators().iter().chain(strong).map(|element| element.moved_points().collect()).collect();
    supports.sort_by_key(Vec::len);
    supports.extend(group.orbits());

    let mut best = None;
    let mut accepted = Classes::singletons(group.degree());
    // Several supports may be needed to cover a block, with none of the steps a success.
    let mut accumulated = accepted.clone();
    let mut tried = FxHashSet::default();
    for support in supports {
        let mut extended = accepted.clone();
        join(&mut extended, &support, group, budget)?;
        join(&mut accumulated, &support, group, budget)?;
        for candidate in [extended, accumulated.clone()] {
            let blocks = candidate.clone().into_lists();
            if tried.insert(blocks.clone())
                && let Some(wreath) = verify(group, &blocks, budget)?
            {
                (best, accepted) = (Some(wreath), candidate);
            }
        }
    }
    Ok(best)
}

/// Orbits that always move in step, such as some boards and their centres, make blocks in which nothing moves.
fn by_parallel_orbits(group: &Group, budget: &Budget) -> Result<Option<Wreath>, Declined> {
    let orbits = group.orbits();
    for (place, orbit) in orbits.iter().enumerate().filter(|(_, orbit)| orbit.len() > 1) {
        let mut others = orbits[place + 1..].iter().filter(|other| other.len() == orbit.len()).peekable();
        if others.peek().is_none() {
            continue;
        }
        let (_, stabilizer) = group.chain(budget)?.clone().split_off(orbit[0], budget)?;
        let stays = |&point: &usize| stabilizer.generators().all(|element| element.image(point) == point);
        let partners = others.filter_map(|other| other.iter().copied().find(stays));
        let mut blocks = Classes::singletons(group.degree());
        join(&mut blocks, &Vec::from_iter(partners.chain([orbit[0]])), group, budget)?;
        if let Some(wreath) = verify(group, &blocks.into_lists(), budget)? {
            return Ok(Some(wreath));
        }
    }
    Ok(None)
}

/// Puts `points` in one block, and merges whatever else it takes for the group to map blocks to blocks.
fn join(blocks: &mut Classes, points: &[usize], group: &Group, budget: &Budget) -> Result<(), Declined> {
    let mut pending: Vec<_> = points.windows(2).map(|pair| (pair[0], pair[1])).collect();
    while let Some((first, second)) = pending.pop() {
        if blocks.merge(first, second) {
            budget.spend(4 * group.generators().len())?;
            pending.extend(group.generators().iter().map(|map| (map.image(first), map.image(second))));
        }
    }
    Ok(())
}

/// The wreath product on these blocks, if the group is one and its parts are smaller.
fn verify(group: &Group, blocks: &[Vec<usize>], budget: &Budget) -> Result<Option<Wreath>, Declined> {
    let degree = group.degree();
    if blocks.len() == 1 || blocks.len() == degree {
        return Ok(None);
    }
    budget.spend(8 * degree * group.generators().len())?;
    let mut block_of = vec![0; degree];
    for (index, block) in blocks.iter().enumerate() {
        block.iter().for_each(|&point| block_of[point] = index);
    }
    let on_blocks =
        |map: &Permutation| Permutation::from_fn(blocks.len(), |block| block_of[map.image(blocks[block][0])]);
    let top = Group::new(blocks.len(), group.generators().iter().map(on_blocks));

    let (mut bases, mut base_of_block) = (Vec::new(), vec![0; blocks.len()]);
    for orbit in top.orbits() {
        let base = base_on(&blocks[orbit[0]], group);
        for inner in base.group.generators() {
            let mut images = Vec::from_iter(0..degree);
            for (place, &point) in base.points.iter().enumerate() {
                images[point] = base.points[inner.image(place)];
            }
            if !group.chain(budget)?.contains(&Permutation::from_fn(degree, |point| images[point]), budget)? {
                return Ok(None);
            }
        }
        orbit.iter().for_each(|&block| base_of_block[block] = bases.len());
        bases.push(base);
    }
    Ok(Some(Wreath { bases, base_of_block, top }))
}

/// Carries the block's numbering to each of its images. Where an image is reached again, the two numberings
/// differ by a generator of the block's own group (Schreier's lemma).
fn base_on(block: &[usize], group: &Group) -> Base {
    let mut number_of: Vec<Option<usize>> = vec![None; group.degree()];
    let mut generators = Vec::new();
    let mut pending = vec![block.to_vec()];
    while let Some(points) = pending.pop() {
        match points.iter().map(|&point| number_of[point]).collect::<Option<Vec<_>>>() {
            Some(numbers) if numbers.is_sorted() => {}
            Some(numbers) => generators.push(Permutation::from_fn(block.len(), |place| numbers[place])),
            None => {
                points.iter().enumerate().for_each(|(number, &point)| number_of[point] = Some(number));
                let image = |map: &Permutation| points.iter().map(|&point| map.image(point)).collect();
                pending.extend(group.generators().iter().map(image));
            }
        }
    }
    Base { points: block.to_vec(), group: Group::new(block.len(), generators) }
}

/// Gives the part with the most points its order by division, which spares it the slowest chain.
fn with_orders(mut wreath: Wreath, group: &Group, budget: &Budget) -> Result<Wreath, Declined> {
    let mut copies = vec![0; wreath.bases.len()];
    wreath.base_of_block.iter().for_each(|&base| copies[base] += 1);
    let bases = wreath.bases.iter_mut().map(|base| &mut base.group);
    let mut parts: Vec<(&mut Group, u32)> = bases.zip(copies).chain([(&mut wreath.top, 1)]).collect();
    parts.sort_by_key(|(part, _)| if part.is_trivial() { 0 } else { part.degree() });
    let (largest, largest_copies) = parts.pop().expect("the top is a part");
    let mut others = BigUint::from(1u8);
    for (part, copies) in parts {
        others *= part.order_within(budget)?.pow(copies);
    }
    let order = (group.order_within(budget)? / others).nth_root(largest_copies);
    *largest = largest.clone().with_order(order);
    Ok(wreath)
}
