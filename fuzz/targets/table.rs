//! Table files: opening, describing and probing them.
#![no_main]

use std::io::Write;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use loshu_answers::{Answer, Precision, Values, table_info};
use loshu_fuzz::{accepted, container, playout, resources};
use loshu_limits::Watch;
use loshu_rules::Game;

fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let Some(info) = accepted(table_info(file.path(), &resources(), &Watch::default())) else { return };
    info.page();
    let Some(values) = accepted(Values::open(file.path(), &resources())) else { return };
    for position in playout(values.game(), values.game().start(), bytes.len()) {
        accepted(values.solution(&position, Precision::Result));
        accepted(values.analysis(&position, Precision::Exact));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    let mutate = |part: &mut Vec<u8>| {
        let size = part.len();
        part.resize(size + 16, 0);
        let size = fuzzer_mutate(part, size, size + 16);
        part.truncate(size);
    };
    let file = container::mutated(&data[..size], &mut fastrand::Rng::with_seed(seed.into()), mutate);
    let size = file.len().min(room);
    data[..size].copy_from_slice(&file[..size]);
    size
});
