//! B-files, entries, lists and tables, read in each way and compared with the classic walk.
#![no_main]

use trapped_knight_catalog::Definition;
use trapped_knight_check::{Gate, compare, compare_points};
use trapped_knight_oeis::{Candidate, Format, Hints, Likeness, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let classic = Definition::default().compile().expect("the default is valid");
    for format in Format::ALL.iter().copied().map(Some).chain([None]) {
        let mut hints = Hints::default();
        hints.format = format;
        hints.allows_gaps = true;
        hints.wants_rising_indices = true;
        // Any column may be the one that is liked.
        let judge = |candidate: &Candidate| match candidate.terms.last() {
            Some(term) if term.value % 3 == 1 => Likeness::Strong,
            _ => Likeness::None,
        };
        for reader in [Reader::new(bytes, None, format), Reader::judged_by(bytes, &hints, judge)]
            .into_iter()
            .flatten()
        {
            let holds_points = reader.format() == Format::Points;
            let mut gate = Gate::new(reader, vec![Default::default()]);
            let terms: Vec<_> = gate.by_ref().collect();
            let _ = gate.unread().map(|unread| unread.map(|unread| unread.what()));
            assert!(!terms.is_empty());
            if format.is_none() {
                let _ = if holds_points {
                    compare_points(&classic, terms)
                } else {
                    compare(&classic, terms)
                };
            }
        }
    }
});
