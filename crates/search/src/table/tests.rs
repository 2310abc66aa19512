//! Whatever is forgotten, no table may give one key the bounds of another.

use std::collections::HashMap;

use loshu_testkit::Rng;

use super::*;

/// The score that the tests give a key, which depends on all of its bits.
fn score_of(bits: u128) -> Bounds {
    let folded = (bits ^ bits >> 64) as u64;
    Bounds::exactly((folded.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 58) as i32 - 32)
}

/// Few enough to come again, and differing in the lowest and highest of `width` bits alone.
fn random_bits(rng: &mut Rng, width: u32) -> u128 {
    rng.u128(..1 << 8) | rng.u128(..1 << 9) << (width - 9)
}

/// Whether `found` is the key's own score. Otherwise it must allow every score.
fn is_hit(found: Bounds, bits: u128) -> bool {
    assert!(
        found == score_of(bits) || found.at_least <= -64 && found.at_most >= 64,
        "{bits:x} got {found:?}"
    );
    found.is_exact()
}

fn hammer<K: Key>(width: u32, implied_bits: u32, memory: u64, key_of: impl Fn(u128) -> K + Sync) {
    let table = Table::<K>::new(implied_bits, Resources { memory: Some(memory), ..Resources::default() });
    let work = |seed| {
        let (mut rng, mut view, mut hits) = (Rng::with_seed(seed), table.view(), 0);
        for step in 0..100_000 {
            let bits = random_bits(&mut rng, width);
            hits += usize::from(is_hit(view.probe(&key_of(bits)), bits));
            view.record(&key_of(bits), score_of(bits), rng.u64(..1000));
            if step % 100 == 0 {
                view.refresh();
            }
        }
        hits
    };
    std::thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || work(seed)))));
    // How far the table has grown by now depends on how the threads were scheduled. After this it does not.
    assert!(work(4) > 1000);
    let bytes: usize = table.segments.iter().filter_map(OnceLock::get).map(|words| 8 * words.len()).sum();
    assert!(bytes as u64 <= memory && bytes as u64 > memory / 2, "{bytes} of {memory}");
}

#[test]
fn threads_share_a_table_while_it_grows() {
    for (width, memory) in [(45, 100_000), (49, 1 << 18), (56, 300_000)] {
        hammer(width, Packed::implied_bits(width as usize), memory, |bits| Packed::from(bits as u64));
    }
    hammer(128, 0, 500_000, Whole::<u128, 1>::from);
}

#[test]
fn a_cache_keeps_its_entries_as_it_grows() {
    let (mut rng, mut cache, mut latest) = (Rng::with_seed(1), Cache::<Packed>::new(1 << 16), HashMap::new());
    for _ in 0..20_000 {
        let bits = random_bits(&mut rng, 64);
        let key = Packed::from(bits as u64);
        is_hit(cache.probe(&key), bits);
        cache.record(&key, score_of(bits));
        cache.refresh();
        latest.insert(bits, key);
        assert!(is_hit(cache.probe(&key), bits));
    }
    let kept = latest.iter().filter(|&(&bits, key)| is_hit(cache.probe(key), bits)).count();
    assert!((3000..=4096).contains(&kept), "{kept}");
}
