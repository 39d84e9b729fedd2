//! Edited checkpoints, with the checksum put right so that the damage gets past it.
#![no_main]

use trapped_knight_walker::{Setup, Until, Walk, WhenStuck};

libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, u8)>| {
    let crowd = Setup::default().with_walkers(2, Until::AllStuck).when_stuck(WhenStuck::Backtrack);
    for setup in [Setup::default(), Setup::default().with_visits(2), crowd.reporting_walker(2)] {
        let mut walk = Walk::new(&setup).expect("it is valid");
        let mut bytes = Vec::new();
        walk.advance(20).expect("it has moves");
        walk.save(&mut bytes).expect("a vector takes anything");
        let body = bytes.len() - 8;
        edits.iter().for_each(|&(at, byte)| bytes[usize::from(at) % body] = byte);
        let sum = u64::from(crc32fast::hash(&bytes[..body]));
        bytes[body..].copy_from_slice(&sum.to_le_bytes());
        if let Ok(mut restored) = Walk::restore(&setup, &bytes[..]) {
            let _ = restored.advance(200).and_then(|_| restored.explain());
        }
    }
});
