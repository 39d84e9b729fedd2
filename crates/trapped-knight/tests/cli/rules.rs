//! Rules typed as flags or kept in files.

use crate::Desk;

#[test]
fn known_ends() {
    let cases = [
        ("--start 76", "trapped", 262, 150),
        ("--piece giraffe", "trapped", 13_102, 10_847),
        ("--board quadrant-antidiagonal", "trapped", 2401, 1378),
        ("--first-number 0", "trapped", 2015, 2083),
        ("--max-steps 2015", "trapped", 2015, 2084),
        ("--max-steps 2_014", "step-limit", 2014, 2467),
        (
            "--board quadrant-antidiagonal --piece camel --max-steps 100000",
            "step-limit",
            100_000,
            1_249_825_007,
        ),
        ("--piece king --prefer -divisors(n)", "trapped", 1784, 1478),
        ("A335816 --piece knight", "trapped", 528, 33),
    ];
    for (options, outcome, steps, last) in cases {
        let end = Desk::new().json(&format!("walk {options}"));
        assert_eq!(
            [&end["outcome"], &end["steps"], &end["last"]],
            [&outcome.into(), &steps.into(), &serde_json::json!(last)],
            "{options}"
        );
    }
}

#[test]
fn labels_need_no_table_far_from_the_centre() {
    for key in ["divisors(n)", "digit(2)", "divisor_label"] {
        let end = Desk::new().json(&format!("walk --start 1e12 --prefer {key} --max-steps 20"));
        assert!(end["last"].as_i64().unwrap().abs_diff(1_000_000_000_000) < 400_000_000, "{end}");
    }
}

#[test]
fn bad_rules_are_refused() {
    let desk = Desk::new();
    desk.write("typo.toml", "piece = 'king'\nprefers = 'x'");
    desk.write("nested.toml", format!("prefer = '{}n{}'", "(".repeat(30_000), ")".repeat(30_000)));
    desk.write("chained.toml", format!("prefer = '{}n'", "n+".repeat(30_000)));
    let cases = [
        ("--piece (0,0)", "does not move"),
        ("--prefer 1/(x-x)", "division by zero in `1 / (x - x)` on square"),
        ("--prefer n^n^n", "overflow past 64 bits in `n^n^n` on square"),
        ("--prefer digit(1)", "at least 2"),
        ("--prefer divisor(n)", "did you mean `divisors`?\n    divisor(n)\n    ^^^^^^^"),
        ("--rule typo.toml", "line 2: unknown key `prefers`"),
        ("--rule nested.toml", "nested too deep"),
        ("--rule chained.toml", "chained too deep"),
        ("--rule missing.toml", "missing.toml"),
        ("--board hex-spiral --piece camel", "no meaning on the hex board"),
        ("--board hex-spiral --prefer knight_distance", "not on the hex board"),
        ("--start 9223372036854775807", "overflow"),
        ("--start 1e15 --prefer factor_label", "only for the first"),
    ];
    cases
        .iter()
        .for_each(|(options, message)| desk.assert_refuses(&format!("walk {options}"), message));
}
