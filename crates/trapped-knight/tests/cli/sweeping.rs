//! `sweep` and `merge`.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, wait_until};

const STARTS: &str = "sweep --start k --over k=1..300";

#[test]
fn rows_carry_the_parameter_or_a_running_index() {
    let cases = [
        ("--start k --over k=2..3", "2 879\n3 2740\n"),
        (
            "--piece (m,j) --over m=2..3 --over j=1..m-1 --offset 2 --report last",
            "2 2084\n3 7081\n4 4698\n",
        ),
        ("--start k --over k=1..5 --where steps>2500 --report k", "3 3\n5 5\n"),
        ("--piece (k,k-k%2) --over k=0..1 --where k --max-steps 3 --at-limit largest", "1 4\n"),
        ("--start k --over k=1..7 --distinct", "1 856\n2 879\n3 2015\n4 2740\n"),
    ];
    for (options, rows) in cases {
        assert_eq!(Desk::new().out(&format!("sweep {options}")), rows, "{options}");
    }
    assert_eq!(
        Desk::new().out("bfile --start k --over k=1..5 --where steps>2500 --report k"),
        "1 3\n2 5\n"
    );
}

#[test]
fn a_walk_at_its_limit_is_marked_in_every_format() {
    let desk = Desk::new();
    let sweep = "sweep --start k --over k=1..2 --max-steps 1000";
    assert_eq!(desk.out(sweep), "1 step-limit # not trapped after 1000 steps\n2 879\n");
    desk.assert_refuses(
        &format!("{sweep} --distinct"),
        "could change the place of any distinct value",
    );
    assert_eq!(desk.out(&format!("{sweep} --report trapped")), "1 0 # step-limit\n2 1\n");
    assert!(
        desk.out(&format!("{sweep} --format csv"))
            .starts_with("index,k,value,outcome,steps,last,x,y\n1,1,,step-limit,1000,")
    );
    desk.out(&format!("{sweep} -o rows.jsonl --at-limit -1 --summary summary.json"));
    let first: Value =
        serde_json::from_str(desk.read("rows.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!((&first["value"], &first["outcome"]), (&json!(-1), &json!("step-limit")));
    let summary: Value = serde_json::from_str(&desk.read("summary.json")).unwrap();
    assert_eq!(
        (&summary["at_limit"], &summary["longest"]["parameters"]),
        (&json!(1), &json!({"k": 2}))
    );
    let entry = desk.run("bfile A307422 --terms 6");
    assert!(
        entry.out.ends_with("6 -1\n") && entry.err.contains("stopped at the step limit"),
        "{entry:?}"
    );
}

#[test]
fn a_killed_sweep_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    let sweep = "sweep --start k --over k=1..60000 --format csv";
    desk.write("out", "precious");
    let journal_len =
        || fs::metadata(desk.path("out.journal")).map_or(0, |metadata| metadata.len());
    for flags in ["--threads 1", "--threads 3 --resume"] {
        let before = journal_len();
        let mut child = desk.spawn(&format!("{sweep} -o out {flags}"));
        wait_until(|| journal_len() > before + 2000);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(desk.read("out"), "precious");
    desk.write("out.journal", desk.read("out.journal") + "59999 trap");
    let journal = desk.read("out.journal");
    desk.assert_refuses(&format!("{sweep} -o out"), "add --resume");
    desk.assert_refuses(&format!("{sweep} -o out --resume --piece king"), "another rule");
    desk.assert_refuses("sweep --start k --over k=1..60001 -o out --resume", "another rule, range");
    assert_eq!(desk.read("out.journal"), journal);
    let resumed = desk.run(&format!("{sweep} -o out --resume"));
    let plain = desk.run(sweep);
    assert!(
        resumed.err.contains("resuming after") && resumed.err.ends_with(&plain.err),
        "{resumed:?}"
    );
    assert!(desk.read("out") == plain.out);
    assert!(desk.run(&format!("{sweep} -o out --resume")).err.contains("already complete"));
    desk.assert_refuses(&format!("{STARTS} -o out --resume"), "another rule");
}

#[test]
fn seven_shards_merge_to_the_same_bytes() {
    let desk = Desk::new();
    for options in ["", "--format csv --where steps%2", "--report last --distinct"] {
        for number in 1..=7 {
            desk.out(&format!("{STARTS} {options} --shard {number}/7 -o part{number}"));
        }
        let merged = desk.out("merge part7 part1 part1.journal part2 part3 part4 part5 part6");
        assert_eq!(merged, desk.out(&format!("{STARTS} {options}")));
    }
    desk.write("other", desk.out(&format!("{STARTS} --piece zebra --shard 7/7")));
    desk.write("cut", &desk.read("part7")[..300]);
    desk.write("rows", "1 2015\n");
    let cases = [
        ("", "7/7 is missing"),
        ("part7 part7", "given twice"),
        ("other", "different sweeps"),
        ("cut", "unfinished"),
        ("rows", "not a shard"),
    ];
    for (last, message) in cases {
        desk.assert_refuses(&format!("merge part1 part2 part3 part4 part5 part6 {last}"), message);
    }
}

#[test]
fn version_1_shards_and_journals_open_whole() {
    let desk = Desk::new();
    let sweep = "sweep --start k --over k=1..9 --report largest --max-steps 2500 --format csv";
    desk.write("1", include_str!("../data/version-1-first.shard"));
    desk.write("2", include_str!("../data/version-1-second.shard"));
    desk.write("out.journal", include_str!("../data/version-1.journal"));
    assert!(desk.run(&format!("{sweep} -o out --resume")).err.contains("after 3 finished walks"));
    assert_eq!([desk.out("merge 1 2"), desk.read("out")], [desk.out(sweep), desk.out(sweep)]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs /dev/full")]
fn a_full_disk_is_an_error_and_finished_walks_survive() {
    let desk = Desk::new();
    desk.assert_refuses(&format!("{STARTS} -o /dev/full"), "No space left");
    // A limit on the size of files fails a write part-way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {STARTS} -o out");
    let mut shell = std::process::Command::new("sh");
    let stopped =
        shell.args(["-c", &script, &crate::program()]).current_dir(desk.path("")).output().unwrap();
    assert_eq!(stopped.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&stopped.stderr).contains("finished walks are in out.journal"));
    let resumed = desk.run(&format!("{STARTS} -o out --resume"));
    assert!(
        resumed.err.contains("resuming after") && !resumed.err.contains("after 0 "),
        "{resumed:?}"
    );
    assert_eq!(desk.read("out"), desk.out(STARTS));
}

#[test]
fn bad_sweeps_are_refused() {
    let cases = [
        ("--start k --over k=5..1", "empty or backward"),
        ("--start j --over k=1..3 --over j=k..0", "empty or backward"),
        ("--over k=1..5", "`k` is unused"),
        ("--start j --over k=1..5", "unknown name `j`"),
        ("--start n --over n=1..5", "another name"),
        ("--start k --over k=0..5", "at k=0: the start, 0, is not on the board"),
        ("--start k --over k=1..5 --report 1/(k-2)", "at k=2: division by zero"),
        ("--start k --over k=1..5 --shard 0/3", "I from 1 to N"),
        ("--start k --over k=1..5 --threads 1e6", "threads"),
        ("A316667", "needs a range"),
    ];
    cases.iter().for_each(|(options, message)| {
        Desk::new().assert_refuses(&format!("sweep {options}"), message)
    });
}
