//! Batches of lines, and Pons's test sets.
#![no_main]

use loshu_answers::BatchFormat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    loshu_fuzz::try_batch(bytes, BatchFormat::Lines);
    loshu_fuzz::try_batch(bytes, BatchFormat::Pons);
});
