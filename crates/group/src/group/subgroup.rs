//! A large subgroup that is still small enough to list.

use num_bigint::BigUint;

use super::chain::Chain;
use super::random::seeded_rng;
use crate::Permutation;
use crate::numbers::divisors;

const RANDOM_SAMPLES: usize = 12;
const GENERATORS_TRIED: usize = 32;

/// A subgroup with at most `limit` elements, grown greedily. It need not be the largest.
pub(super) fn large_subgroup(chain: &Chain, limit: &BigUint) -> Chain {
    let mut rng = seeded_rng();
    let mut candidates: Vec<Permutation> = chain.generators().take(GENERATORS_TRIED).cloned().collect();
    for _ in 0..RANDOM_SAMPLES {
        // Two random elements usually generate everything, but their powers fit into subgroups.
        let element = chain.random_element(&mut rng);
        let longest = element.cycle_type().iter().next_back().map_or(1, |(length, _)| length);
        candidates.extend(divisors(longest).map(|exponent| element.pow(exponent)));
    }
    let grown = |start: Chain| {
        candidates.iter().fold(start, |subgroup, candidate| {
            // A larger subgroup is at least twice as large.
            let has_room = subgroup.order() * 2u8 <= *limit;
            has_room.then(|| subgroup.extended(candidate, limit)).flatten().unwrap_or(subgroup)
        })
    };
    // A point stabiliser is often maximal and yet small, as on a torus, so start afresh as well.
    let starts = [chain.stabilizer_within(limit), Chain::trivial((0..chain.degree()).collect())];
    starts.map(grown).into_iter().max_by_key(Chain::order).expect("there are two starts")
}
