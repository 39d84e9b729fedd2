//! B-files, entries, lists and tables, read and compared with the classic walk.
#![no_main]

use trapped_knight_catalog::Definition;
use trapped_knight_oeis::{Format, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let classic = Definition::default().compile().expect("the default is valid");
    for format in
        [None, Some(Format::BFile), Some(Format::List), Some(Format::Entry), Some(Format::Table)]
    {
        if let Ok(reader) = Reader::new(bytes, None, format) {
            let terms: Vec<_> = reader.collect();
            assert!(!terms.is_empty());
            let _ = classic.compare(terms);
        }
    }
});
