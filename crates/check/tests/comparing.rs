//! Given terms against a sequence, and against the whole catalog.

use trapped_knight_catalog::{Definition, End, Sequence, function_from_bfile, identify};
use trapped_knight_check::{self as check, Cause, Comparison, Verdict};
use trapped_knight_oeis::Reader;
use trapped_knight_walker::{Fit, Standing};

fn sequence(toml: &str) -> Sequence {
    Definition::from_toml(&format!("version = 1\n{toml}")).unwrap().compile().unwrap()
}

fn values(toml: &str) -> Vec<i64> {
    sequence(toml).bfile_terms().unwrap().map(|term| term.unwrap().value).collect()
}

fn compare(toml: &str, offset: i64, values: &[i64]) -> Comparison {
    let file: String =
        (offset..).zip(values).map(|(index, value)| format!("{index} {value}\n")).collect();
    check::compare(&sequence(toml), Reader::new(file.as_bytes(), None, None).unwrap()).unwrap()
}

#[test]
fn agreement_is_whole_a_prefix_or_cut_short() {
    let classic = values("");
    let cases = [
        ("", &classic[..], Verdict::Whole),
        ("", &classic[..2015], Verdict::Prefix),
        ("start = 'k'\nover = 'k=1..2'", &[2015, 879], Verdict::Whole),
        ("max-steps = 5", &classic[..6], Verdict::Prefix),
        ("max-steps = 5", &classic[..9], Verdict::Unchecked(End::StepLimit)),
        ("start = 'k'\nover = 'k=1..2'", &[2015, 879, 0], Verdict::Unchecked(End::RangeEnd)),
    ];
    for (toml, given, verdict) in cases {
        let comparison = compare(toml, 1, given);
        let agrees = (!matches!(verdict, Verdict::Unchecked(_))).then_some(true);
        assert!(
            comparison.agrees().established() == agrees && comparison.verdict == verdict,
            "{toml}: {comparison:?}"
        );
    }
}

#[test]
fn the_usual_slips_are_named() {
    let classic = values("");
    let cases = [
        ("", 1, values("first-number = 0"), vec![Cause::CountsFromZero]),
        ("first-number = 0", 1, classic.clone(), vec![Cause::CountsFromOne]),
        (
            "prefer = 'divisors(n+2)'",
            1,
            values("prefer = 'divisors(n+2)'\nfirst-number = 0"),
            vec![Cause::CountsFromZero],
        ),
        ("", 1, classic[1..].to_vec(), vec![Cause::LeftOut(1)]),
        ("", 1, classic[100..].to_vec(), vec![Cause::LeftOut(100)]),
        ("", 1, [&classic[..], &[5, 6]].concat(), vec![]),
        (
            "",
            1,
            values("first-number = 0")[1..].to_vec(),
            vec![Cause::CountsFromZero, Cause::LeftOut(1)],
        ),
        ("", 1, [&classic[1..900], &[7]].concat(), vec![Cause::LeftOut(1)]),
    ];
    for (toml, offset, given, causes) in cases {
        let comparison = compare(toml, offset, &given);
        assert!(
            comparison.agrees() == Standing::Established(false) && comparison.causes == causes,
            "{causes:?}: {comparison:?}"
        );
    }
}

#[test]
fn right_terms_at_the_wrong_offset_do_not_agree() {
    let comparison = compare("piece = 'wazir'", 0, &[1, 2]);
    assert!(comparison.agrees() == Standing::Established(false));
    assert!(matches!(comparison.causes[..], [Cause::ShiftedOffset { given: 0, expected: 1, .. }]));
}

#[test]
fn a_path_is_audited_up_to_its_first_illegal_step() {
    let audit = compare("", 1, &[1, 10, 3, 8, 5, 6, 9]).audit.unwrap();
    let illegal = audit.illegal.unwrap();
    assert_eq!((audit.steps, audit.against_rule, audit.steps_against_rule), (4, Some(1), vec![3]));
    assert_eq!((illegal.index, illegal.fit), (6, Fit::NotAMove));
    assert_eq!(compare("print = 'x'", 1, &[0, 2, 7]).audit, None);
}

#[test]
fn a_term_that_cannot_be_computed_is_an_error_and_no_mismatch() {
    let check = |text: &str| {
        check::compare(
            &sequence("print = '9 / (10 - n)'"),
            Reader::new(text.as_bytes(), None, None).unwrap(),
        )
    };
    assert!(check("1").unwrap().agrees() == Standing::Established(true));
    assert!(check("1, 5").unwrap_err().to_string().contains("division by zero"));
}

#[test]
fn identify_finds_shifts_and_partings() {
    let found = identify(&values("prefer = 'divisors(n)'")[3..12]).unwrap();
    let matches: Vec<_> =
        found.matches.iter().map(|found| (found.id.to_string(), found.first_index)).collect();
    assert_eq!(matches, [("A330008".to_owned(), 4), ("A335844".to_owned(), 4)]);
    assert_eq!(found.partings[0].term, 11);
    let branches = found.partings[0].branches.iter();
    let branches: Vec<_> = branches.map(|branch| (branch.value, branch.matches.clone())).collect();
    assert_eq!(branches, [(Some(32), vec![0]), (Some(86), vec![1])]);
    assert_eq!(identify(&[9, 9, 7, -4, 1]).unwrap().matches, []);
}

#[test]
fn a_function_fails_only_where_its_file_has_no_term() {
    let folder = tempfile::tempdir().unwrap();
    let function = |text: &str| {
        std::fs::write(folder.path().join("f"), text).unwrap();
        let function = function_from_bfile("f", &folder.path().join("f")).unwrap();
        move |index: i64| {
            function.call([index.into()]).value(&[]).map_err(|error| error.to_string())
        }
    };
    let gappy = function("1 2015\n3 2740\n5 2741\n6 99999999999999999999\n7 4\n");
    assert_eq!([1, 3, 5, 7].map(&gappy), [2015, 2740, 2741, 4].map(Ok));
    for (index, cause) in
        [(2, "a gap at index 2"), (6, "beyond 64 bits"), (8, "the indices 1 to 7")]
    {
        assert!(gappy(index).unwrap_err().contains(cause), "{:?}", gappy(index));
    }
    assert_eq!(function("5 77\n")(5), Ok(77));
    assert_eq!(function("5, 77\n")(2), Ok(77));
    assert_eq!([-1, 0, 1].map(function("1 3\n0 1\n-1 4\n")), [4, 1, 3].map(Ok));
}
