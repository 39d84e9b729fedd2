//! `walk`, `bfile`, `explain`, `board`, `list` and `show`, by A-number.

use std::io::Read;

use serde_json::json;

use crate::{Desk, finish, words};

#[test]
fn walk_gives_the_published_end_and_the_erratum_goes_with_the_facts() {
    let desk = Desk::new();
    let published = desk.run("walk a330189");
    assert!(
        published.out.starts_with("trapped after 656 steps on 273")
            && published.err.is_empty()
            && desk.run("facts A330189").err.contains("erratum"),
        "{published:?}"
    );
    assert!(desk.out("walk A330189 --as-worded").starts_with("trapped after 1151 steps on 128"));
    assert_eq!(
        desk.json("walk"),
        json!({"outcome": "trapped", "steps": 2015, "last": 2084, "x": 10, "y": 23, "largest": 3199})
    );
}

#[test]
fn bfile_prints_terms_and_says_when_a_limit_cut_them() {
    let desk = Desk::new();
    assert_eq!(desk.out("bfile A328794 --terms 3"), "0 0\n1 0\n2 1\n");
    assert_eq!(desk.out("bfile --print -x --offset -1 --terms 2 -o b.txt"), "");
    assert_eq!(desk.read("b.txt"), "-1 0\n0 -2\n");
    let cut = desk.run("bfile --max-steps 1");
    assert!(cut.out == "1 1\n2 10\n" && cut.err.contains("not trapped after 1 step"), "{cut:?}");
    desk.assert_refuses("bfile --print 1/(x-1) -o b.txt", "division by zero");
    assert_eq!(desk.read("b.txt"), "-1 0\n0 -2\n");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_reader_that_leaves_early_ends_the_command_quietly() {
    for line in
        ["bfile --piece ferz --max-steps none", "sweep --start k --over k=1..1e12 --max-steps 9"]
    {
        let mut child = Desk::new().command(line).current_dir(".").spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ran = finish(child);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    }
}

#[test]
fn explain_shows_keys_slots_obstacles_and_the_trap() {
    let cases = [
        ("A335844 --step 13", "It goes to 86 because it has the least divisors(n)."),
        ("A330189 --step 8", "ties, but the move (-2,1) is passed over"),
        ("A330189 --step 68", "left over in slot"),
        (
            "A330189 --step 8 --as-worded",
            "It goes to 5 because it ties on visited_neighbors and has the least n.",
        ),
        ("--step 2016", "It is trapped"),
        ("A323808 --step 2016", "so it retreats"),
        ("A316588 --step 1", "off the board"),
        ("--only n%3 --step 1", "fails `n % 3`"),
        ("--walkers 2 --step 2", "Step 2, walker 2"),
    ];
    let desk = Desk::new();
    for (line, text) in cases {
        let shown = desk.out(&format!("explain {line}"));
        assert!(shown.contains(text), "{shown}");
    }
    assert_eq!(desk.json("explain --step 1")["to"], json!({"n": 10, "x": 2, "y": -1}));
}

#[test]
fn board_is_drawn_with_y_up() {
    let desk = Desk::new();
    assert_eq!(desk.out("board --radius 1"), "5 4 3\n6 1 2\n7 8 9\n");
    assert_eq!(desk.out("board --radius 1 --board hex-spiral"), " 4 3\n5 1 2\n 6 7\n");
    assert_eq!(desk.out("board A316334 --radius 1 --print n*5"), "10 20\n 0  5\n");
}

#[test]
fn show_prints_a_rule_file_that_gives_the_same_terms() {
    let desk = Desk::new();
    let entries = desk.json("list");
    assert_eq!(entries.as_array().unwrap().len(), desk.out("list").lines().count());
    for entry in entries.as_array().unwrap() {
        let id = entry["id"].as_str().unwrap();
        let shown = desk.out(&format!("show {id}"));
        assert!(
            shown.contains(entry["author"].as_str().unwrap())
                && shown.contains(entry["definition"].as_str().unwrap())
        );
        desk.write("rule.toml", shown);
        // The distinct values of a sweep come only after all of it.
        let few = if id == "A306291" { "--over k=1..30" } else { "--terms 3" };
        assert_eq!(
            desk.out(&format!("bfile --rule rule.toml {few}")),
            desk.out(&format!("bfile {id} {few}")),
            "{id}"
        );
    }
}

#[test]
fn bad_requests_are_refused() {
    let cases = [
        ("walk A000045", "A000045 is not in the catalog"),
        ("show 316667", "not an A-number"),
        ("walk A316667 --start 0", "not on the board"),
        ("bfile --start -5", "not on the board"),
        ("walk --last-number 50 --start 51", "from 1 to 50"),
        ("walk A309918", "use `bfile` for its terms, or `sweep`"),
        ("walk A316667 --as-worded", "no other reading"),
        ("explain --step 0", "steps count from 1"),
        ("explain --step 2017", "there is no step 2017"),
        ("board --radius 1e9", "at most"),
        ("bfile --offset 9223372036854775807", "overflow"),
        ("bfile -o missing/b.txt", "missing/b.txt"),
    ];
    cases.iter().for_each(|(line, message)| Desk::new().assert_refuses(line, message));
}

#[test]
fn every_command_has_help_with_examples() {
    let desk = Desk::new();
    for command in
        words("walk bfile explain board list show sweep merge draw check identify completions")
    {
        assert!(desk.out(&format!("{command} --help")).contains("Examples:"), "{command}");
    }
    assert!(desk.out("--version").contains(env!("CARGO_PKG_VERSION")));
    assert!(desk.out("completions bash").contains("--as-worded"));
    let help = |variable| {
        finish(
            desk.command("--help")
                .env("CLICOLOR_FORCE", "1")
                .env_remove("NO_COLOR")
                .env(variable, "1")
                .spawn()
                .unwrap(),
        )
        .out
    };
    assert!(help("OTHER").contains('\x1b') && !help("NO_COLOR").contains('\x1b'));
}
