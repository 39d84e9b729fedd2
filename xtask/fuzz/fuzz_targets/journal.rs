//! Journals and shards: reading, sorting and merging.
#![no_main]

use trapped_knight_sweep::in_order;
use trapped_knight_sweep::journal::{JournalReader, merge};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [Ok(reader), Ok(again)] = [bytes; 2].map(JournalReader::new) else { return };
    let shard = reader.header().shard;
    in_order(reader, shard).for_each(drop);
    merge(vec![again]).into_iter().flatten().for_each(drop);
});
