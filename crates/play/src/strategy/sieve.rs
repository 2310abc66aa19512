//! Where play loops, a strategy is a set of points that it never leaves, and a greedy choice drifts into using
//! nearly all of them. The sieve starts from all, and drops each that the rest can do without.

use fastrand::Rng;
use loshu_rules::Error;

use super::candidates::Candidates;

/// A game with more points than this is not sieved.
const MAX_POINTS: usize = 50_000;

/// For each point, whether a strategy should stay away from it. It is empty if there are too many points.
pub(super) fn sieve(candidates: &mut Candidates, rng: &mut Rng) -> Result<Vec<bool>, Error> {
    let mut expanded = 0;
    while expanded < candidates.points.len() {
        if candidates.points.len() > MAX_POINTS {
            return Ok(Vec::new());
        }
        candidates.expand(expanded)?;
        expanded += 1;
    }
    let Candidates { points, work, .. } = candidates;
    // The points that give the opponent most replies go first.
    let mut order: Vec<usize> = (0..points.len()).filter(|&point| !points[point].is_own_turn).collect();
    let noise = rng.f64();
    order.sort_by_cached_key(|&point| {
        (-100.0 * points[point].ways[0].next.len() as f64 * (1.0 + noise * rng.f64())) as i64
    });

    let (mut is_dropped, mut is_needed) = (vec![false; points.len()], vec![false; points.len()]);
    is_needed[0] = true;
    for first in order {
        if is_dropped[first] {
            continue;
        }
        let (mut fallen, mut next) = (vec![first], 0);
        is_dropped[first] = true;
        while let Some(&point) = fallen.get(next).filter(|&&point| !is_needed[point]) {
            for &parent in &points[point].parents {
                let is_stuck =
                    || points[parent].ways.iter().all(|way| way.next.iter().any(|&next| is_dropped[next]));
                if !is_dropped[parent] && is_stuck() {
                    is_dropped[parent] = true;
                    fallen.push(parent);
                }
            }
            *work += 10 * points[point].parents.len() as u64;
            next += 1;
        }
        if next < fallen.len() {
            fallen.into_iter().for_each(|point| is_dropped[point] = false);
            is_needed[first] = true;
        }
    }
    Ok(is_dropped)
}
