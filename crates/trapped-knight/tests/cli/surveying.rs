//! `survey`, inference in `identify`, relatives, and the manual's page that uses them all.

use serde_json::{Value, json};

use crate::{Desk, words};

fn rows(desk: &Desk, line: &str) -> Vec<Value> {
    let text = desk.out(&format!("survey {line} --format jsonl"));
    text.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

#[test]
fn a_survey_says_how_each_walk_ends_and_which_are_known() {
    let desk = Desk::new();
    let rows = rows(
        &desk,
        "--each 'piece=knight; king' --each 'prefer=divisors(n); 2*divisors(n); sigma(n); divisor(n)' --max-steps 1e4 --report count(is_prime(n))",
    );
    assert_eq!(rows.len(), 8);
    let first = json!({
        "piece": "knight", "prefer": "divisors(n)", "outcome": "trapped", "steps": 528, "last": 33,
        "largest": desk.json("walk A335844")["largest"], "count(is_prime(n))": 198, "entries": ["A335844"], "same_as": null, "error": null,
    });
    assert_eq!(rows[0], first);
    assert_eq!(rows[1]["same_as"], "knight; divisors(n)");
    assert_eq!(rows[2]["entries"], json!([]));
    assert!(
        rows[3]["outcome"] == "error"
            && rows[3]["error"].as_str().unwrap().contains("did you mean `divisors`")
    );
    assert_eq!(rows[4]["piece"], "king");
    desk.out("survey --each 'prefer=-n; n' --max-steps 9 -o rows.csv");
    assert!(
        desk.read("rows.csv").starts_with(
            "prefer,outcome,steps,last,largest,entries,same_as,error\n -n,step-limit,9,"
        )
    );
}

#[test]
fn a_survey_refuses_what_it_cannot_do() {
    let desk = Desk::new();
    let many = format!("--each 'start={}'", ["1"; 101].join(";"));
    desk.assert_refuses(
        &format!("survey {many} {}", many.replace("start", "visits")),
        "at most 10000",
    );
    desk.assert_refuses("survey", "--each");
    desk.assert_refuses("survey --each peice=king", "did you mean `piece`");
    desk.assert_refuses("survey --each 'piece=king; camel' --only prim(n)", "in `only`");
    desk.write("mine.toml", "version = 2");
    desk.assert_refuses("survey mine.toml --each piece=king -o mine.toml", "same file");
}

#[test]
fn an_inferred_rule_is_a_command_that_gives_the_terms() {
    let desk = Desk::new();
    for rule in
        ["--prefer sigma(n)", "--start 5", "--piece camel --prefer -divisors(n+1) --first-number 0"]
    {
        let terms = desk.out(&format!("bfile {rule} --terms 70"));
        desk.write("terms", &terms);
        let found = desk.json("identify terms");
        let options = found["inferred"][0]["options"].as_str().expect(rule);
        assert_eq!(desk.out(&format!("bfile {options} --terms 70")), terms);
        assert!(desk.run("identify terms").out.contains("fits these 70 terms"));
    }
}

#[test]
fn relatives_are_ranked_by_how_alike_their_rules_are() {
    let desk = Desk::new();
    let alike = |rule: &str| -> Vec<Value> {
        let found = desk.json(&format!("identify --prefer {rule}"));
        found["alike"].as_array().unwrap().iter().map(|relative| relative["id"].clone()).collect()
    };
    assert_eq!(alike("largest_prime_factor(n)")[0], "A400593");
    assert!(alike("sigma(n)")[..3].contains(&json!("A335844")));
    let nearest = desk.json("identify --only 'n != 46'")["nearest"].clone();
    for relative in nearest.as_array().unwrap() {
        let shown = desk.out(&format!("show {}", relative["id"].as_str().unwrap()));
        assert!(!shown.contains("unvisited"), "{relative}");
    }
}

#[test]
fn a_second_walk_can_be_options() {
    let desk = Desk::new();
    let mut command = desk.command("diff --prefer sigma(n) --piece zebra --json --versus");
    let one_argument = "--piece 'knight + camel'";
    let printed = command.arg(one_argument).output().unwrap().stdout;
    let diff: Value = serde_json::from_slice(&printed).unwrap();
    assert_eq!(
        diff["walks"][1]["facts"],
        desk.json("facts --prefer sigma(n) --piece knight+camel")
    );
    desk.assert_refuses("diff --versus '--peice camel'", "did you mean `piece`");
}

#[test]
fn the_commands_of_the_page_on_new_walks_run_as_written() {
    let desk = Desk::new();
    let page = include_str!("../../../../docs/new-walks.md");
    let lines: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("$ trapped-knight ")).collect();
    assert!(lines.len() >= 7);
    for line in lines {
        let ran = desk.run(line);
        assert!(
            ran.status == 0 || words(line)[0] == "identify" && ran.status == 1,
            "{line}: {ran:?}"
        );
        // What the page shows under a command is part of its output.
        let shown = page.split(line).nth(1).unwrap().lines().skip(1);
        for shown in shown.take_while(|shown| !shown.starts_with(['$', '`'])) {
            assert!(ran.out.contains(shown.trim_end_matches('…')), "{line}: {shown}\n{}", ran.out);
        }
    }
}
