//! `prove`, and sweeps that prove.

use serde_json::json;

use crate::Desk;

#[test]
fn a_certificate_is_written_checked_and_refused_once_altered() {
    let desk = Desk::new();
    let found = desk.json("prove endless A330189 --start 22 -o c.toml");
    assert_eq!(
        ["proved", "period", "dx", "dy"].map(|key| found[key].clone()),
        [json!(true), json!(2), json!(1), json!(-1)]
    );
    desk.write("saved.toml", format!("\u{feff}{}", desk.read("c.toml").replace('\n', "\r\n")));
    assert_eq!(desk.json("prove check saved.toml"), found);
    desk.write("c.toml", desk.read("c.toml").replace("dy = -1", "dy = 1"));
    let refused = desk.run("prove check c.toml");
    assert!(refused.status == 1 && refused.out.contains("the shift is not (1,1)"), "{refused:?}");
    desk.write("c.toml", "piece = 'knight'");
    desk.assert_refuses("prove check c.toml", "no certificate");
}

#[test]
fn the_ends_of_every_start_are_those_of_a_wider_sweep() {
    let desk = Desk::new();
    let swept = desk.out("bfile --board quadrant-spiral --start k --over k=1..20000 --report last --distinct --format data");
    let swept: serde_json::Value = format!("[{swept}]").parse().unwrap();
    assert_eq!(desk.json("prove ends --board quadrant-spiral")["ends"], swept);
}

#[test]
fn no_proof_is_status_1_with_the_reason_and_no_file() {
    let desk = Desk::new();
    for (line, reason) in [
        ("endless", "trapped after 2015"),
        ("endless A335844", "divisors(n)"),
        ("ends --piece wazir", "need not fall"),
    ] {
        let ran = desk.run(&format!("prove {line} -o c.toml"));
        assert!(
            ran.status == 1 && ran.out.contains(reason) && !desk.path("c.toml").exists(),
            "{ran:?}"
        );
    }
}

#[test]
fn a_proving_sweep_changes_only_the_walks_that_last() {
    let desk = Desk::new();
    let sweep = "sweep A330189 --start k --over k=1..60 --max-steps 20000";
    for report in ["steps", "largest", "count(is_prime(n))"] {
        let sweep = format!("{sweep} --report {report}");
        let plain = desk
            .out(&sweep)
            .replace("step-limit # not trapped after 20000 steps", "endless # never trapped");
        assert!(plain.contains("\n22 endless"));
        assert_eq!(desk.out(&format!("{sweep} --prove")), plain);
        (1..=2).for_each(|part| {
            drop(desk.out(&format!("{sweep} --prove --shard {part}/2 -o s{part}")))
        });
        assert_eq!(desk.out("merge s1 s2"), plain);
    }
}
