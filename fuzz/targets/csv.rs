//! Batches with a board in each row.
#![no_main]

use loshu_answers::BatchFormat;
use loshu_rules::CellOrder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let order = if bytes.len().is_multiple_of(2) { CellOrder::Rows } else { CellOrder::Columns };
    loshu_fuzz::try_batch(bytes, BatchFormat::Csv(order));
});
