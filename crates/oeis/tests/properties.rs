//! Seeded properties of the reader: no panic, and what is written reads back the same.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trapped_knight_oeis::{ANumber, BFileWriter, Format, Reader};

fn read(bytes: &[u8]) -> Vec<(Option<i64>, i64)> {
    Reader::new(bytes, None, None)
        .unwrap()
        .map(|term| term.map(|term| (term.index, term.value)).unwrap())
        .collect()
}

fn listed(values: &[i64], separator: &str) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(separator)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn b_files_and_entries_read_back(offset in -99i64..99, values in vec(any::<i64>(), 2..30), id in "A[0-9]{6}") {
        let expected: Vec<_> = (offset..).map(Some).zip(values.iter().copied()).collect();
        let mut file = Vec::new();
        let mut writer = BFileWriter::new(&mut file, offset);
        values.iter().for_each(|&value| writer.write(value).unwrap());
        prop_assert_eq!(&read(&file), &expected);

        let id: ANumber = id.parse().unwrap();
        let (first, rest) = values.split_at(values.len() / 2);
        let entry = format!("%S {id} {},\n%T {id} {}\n%O {id} {offset},1\n", listed(first, ","), listed(rest, ","));
        prop_assert_eq!(&read(entry.as_bytes()), &expected);
        prop_assert_eq!(ANumber::from_bfile_name(&id.bfile_name()), Some(id));
    }

    #[test]
    fn lists_read_back(values in vec(any::<i64>(), 1..30), separator in ", |,| |\n|;\r\n|\t") {
        let expected: Vec<_> = values.iter().map(|&value| (None, value)).collect();
        prop_assert_eq!(read(listed(&values, &separator).as_bytes()), expected);
    }

    #[test]
    fn any_input_gives_terms_or_one_error(
        bytes in prop_oneof![
            vec(any::<u8>(), 0..40),
            r#"(%[SO] |A000001 |[-0-9,;# "\[\]{}\n\r]|\.\.\.|\PC){0,25}"#.prop_map(String::into_bytes),
        ],
    ) {
        for format in [None, Some(Format::BFile), Some(Format::List), Some(Format::Entry)] {
            if let Ok(reader) = Reader::new(&bytes[..], None, format) {
                let terms: Vec<_> = reader.collect();
                prop_assert!(!terms.is_empty() && terms.iter().rev().skip(1).all(Result::is_ok));
            }
        }
    }
}
