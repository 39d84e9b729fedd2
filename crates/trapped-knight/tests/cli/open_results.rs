//! What a limit leaves open is never a term or a verdict.

use serde_json::json;

use crate::Desk;

#[test]
fn check_goes_on_past_a_row_that_it_cannot_check() {
    let desk = Desk::new();
    let sweep = "--piece (2,k) --over k=1..4";
    desk.write("wrong", "1 2015\n2 -1\n3 999\n4 999\n");
    let wrong = desk.run(&format!("check wrong {sweep}"));
    assert!(wrong.status == 1 && wrong.out.contains("4633"), "{wrong:?}");
    desk.write("right", "1 2015\n2 -1\n3 4633\n");
    assert_eq!(desk.run(&format!("check right {sweep}")).status, 3);
    let open = desk.json(&format!("check right {sweep}"));
    assert_eq!([&open["agrees"], &open["unchecked"]], [&json!(null), &json!([[2, 2]])]);
    desk.write("marked", "1 2015\n2 step-limit\n3 999\n");
    let marked = desk.run(&format!("check marked {sweep}"));
    assert!(marked.status == 1 && marked.out.contains("Line 2 was not read"), "{marked:?}");
}

#[test]
fn a_row_past_an_entrys_range_does_not_agree() {
    let desk = Desk::new();
    let last_rows = desk.out("sweep A394364 --over k=999..1000");
    desk.write("longer", format!("{last_rows}1001 999999\n"));
    assert!([1, 3].contains(&desk.run("check longer A394364").status));
}

#[test]
fn walks_that_part_late_are_not_the_same() {
    let desk = Desk::new();
    let rows =
        desk.out("survey --piece gnu --each only=1;step<300000 --max-steps 4e5 --format jsonl");
    let second: serde_json::Value = serde_json::from_str(rows.lines().nth(1).unwrap()).unwrap();
    assert_eq!([&second["entries"], &second["same_as"]], [&json!([]), &json!(null)]);
    let found = desk.run("identify A323763 --last-number 3000000");
    assert!(found.status == 1 && !found.out.contains("It is the same walk"), "{found:?}");
}

#[test]
fn a_sweep_marks_what_the_default_limit_leaves_open() {
    let desk = Desk::new();
    let long = "--piece (k,k+1) --over k=800,900";
    assert!(desk.out(&format!("bfile {long} --report trapped")).contains("\n2 step-limit"));
    desk.assert_refuses(&format!("bfile {long} --distinct --report x"), "distinct");
    assert!(desk.out(&format!("bfile {long} --report trapped --max-steps 1e7")).contains("\n2 0"));
}

#[test]
fn an_entrys_limits_lapse_in_a_rule_file_too() {
    let desk = Desk::new();
    desk.write("r.toml", desk.out("show A324274"));
    assert!(desk.out("bfile r.toml --piece knight --only 1 --over k=1..3").starts_with("1 2402\n"));
    desk.write("q.toml", desk.out("show A323763"));
    assert_eq!(desk.out("bfile q.toml --piece knight").lines().count(), 2016);
    assert_eq!(desk.out("bfile q.toml"), desk.out("bfile A323763"));
}

#[test]
fn the_walker_that_is_stuck_is_named() {
    let desk = Desk::new();
    assert!(desk.out("walk A338290").contains("walker 2 stuck on 4242"));
    assert_eq!(desk.json("walk A338290")["last"], 2981);
    assert!(desk.out("walk --walkers 4 --until first-stuck").contains(" stuck on "));
    desk.out("draw A338290 -o walk.svg");
    assert!(desk.read("walk.svg").contains("4242 at"));
}

#[test]
fn a_finished_or_read_only_file_is_not_replaced() {
    let desk = Desk::new();
    let sweep = "sweep --start k --over k=1..3 -o f.out";
    desk.out(&format!("{sweep} --format csv"));
    let finished = desk.read("f.out");
    assert_eq!(desk.run(&format!("{sweep} --resume")).status, 2);
    let mut permissions = desk.path("f.out").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("f.out"), permissions).unwrap();
    desk.assert_refuses("bfile -o f.out", "read-only");
    assert_eq!(desk.read("f.out"), finished);
}
