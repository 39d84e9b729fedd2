//! `check` and `identify`.

use std::fs::File;

use serde_json::json;

use crate::{Desk, finish};

#[test]
fn a330189_departs_from_its_wording() {
    let desk = Desk::new();
    desk.out("bfile A330189 -o b330189.txt");
    assert!(desk.out("check b330189.txt").contains("all 657 terms, covering the whole walk"));
    let checked = desk.run("check b330189.txt --prefer visited_neighbors");
    assert_eq!(checked.status, 1);
    for text in [
        "at term 9 (line 9): the file has 25 for 5",
        "a legal knight's path, and 74 of 656 steps break the rule",
        "Step 8",
    ] {
        assert!(checked.out.contains(text), "{checked:?}");
    }
    let path = &desk.json("check b330189.txt --as-worded")["path"];
    let values = ["legal", "steps", "against_rule", "illegal_index"].map(|key| path[key].clone());
    assert_eq!(values, [json!(true), json!(656), json!(74), json!(null)]);
    assert_eq!(path["steps_against_rule"][0], 8);
}

#[test]
fn slips_are_named_and_exit_with_1() {
    let desk = Desk::new();
    let cases = [
        ("0,9,2,5", "counts from 0"),
        ("10,3,6,9", "the start (the first term) is left out"),
        ("0 1\n1 10\n2 3", "the offset is shifted"),
        (&(desk.out("bfile") + "2017 5\n"), "past the trap"),
        ("1,10,4", "not a legal knight's path: term 3"),
    ];
    for (terms, text) in cases {
        desk.write("terms", terms);
        let checked = finish(
            desk.command("check - A316667")
                .stdin(File::open(desk.path("terms")).unwrap())
                .spawn()
                .unwrap(),
        );
        assert!(checked.status == 1 && checked.out.contains(text), "{checked:?}");
    }
}

#[test]
fn an_entry_names_its_own_walk_and_a_sweep_can_be_checked() {
    let desk = Desk::new();
    desk.write("entry", "%I A309918\n%S A309918 2016,880,2741\n%O A309918 1,1\n");
    let checked = desk.run("check entry");
    assert!(
        checked.out.contains("Agrees with A309918: all 3 terms, covering a prefix")
            && checked.err.contains("as an entry"),
        "{checked:?}"
    );
}

#[test]
fn unreadable_files_are_refused() {
    let desk = Desk::new();
    desk.write("b316667.txt", "1 1\n2 10\n4 6\n3 3\n");
    desk.assert_refuses(
        "check b316667.txt",
        "cannot read b316667.txt: line 4: the indices are out of order",
    );
    desk.assert_refuses("check -", "standard input: the file is empty");
    desk.assert_refuses("identify missing.txt", "missing.txt");
    desk.assert_refuses("identify 1,2.5", "not an integer");
    if cfg!(unix) {
        desk.assert_refuses("check /dev/zero", "binary");
    }
}

#[test]
fn identify_names_one_entry_several_or_none() {
    let desk = Desk::new();
    assert_eq!(
        desk.out("identify 1,10,3,6,17,4,7,2,5,8,11,14,29,86"),
        "A335844  Knight to the fewest divisors\n"
    );
    let several = desk.json("identify 1 10 3 6 9 4 7 2");
    assert!(
        several["matches"].as_array().unwrap().len() > 3 && several["partings"][0]["term"] == 9,
        "{several}"
    );
    assert_eq!(desk.run("identify -5,77,77,3").status, 1);
}

#[test]
fn identify_knows_a_walk_however_it_is_printed_and_names_the_nearest() {
    let desk = Desk::new();
    for (rule, entry) in [("'digit(2), x^2+y^2'", "A328794"), ("x^2+y^2", "A326924")] {
        desk.out(&format!("bfile --prefer {rule} -o terms"));
        assert!(desk.out("identify terms").contains(entry));
        assert!(desk.out(&format!("identify --prefer {rule}")).contains(entry));
    }
    desk.write("terms", desk.out("bfile A335844").replace("410 3656", "410 3657"));
    let altered = desk.run("identify terms");
    let shares = |text: &str, id: &str, terms: u32| {
        let after = text.lines().skip_while(|line| !line.contains(id)).nth(1);
        after.is_some_and(|line| line.contains(&format!("shares {terms} terms")))
    };
    assert!(altered.status == 1 && shares(&altered.out, "A335844", 409), "{altered:?}");
    assert!(shares(&desk.out("identify --prefer divisors(n)"), "A330008", 13));
}

#[test]
fn other_spellings_print_as_our_own() {
    let desk = Desk::new();
    desk.write(
        "rule.toml",
        desk.out("show --piece 1,2 --prefer 'numdiv(n), x**2 + y²' --only 'n mod 7 && 1'"),
    );
    assert!(
        desk.read("rule.toml").contains("divisors(n)") && !desk.read("rule.toml").contains("mod")
    );
    assert_eq!(
        desk.out("walk rule.toml"),
        desk.out("walk --piece Knight --prefer 'divisors(n), x^2+y^2' --only n%7")
    );
    assert_eq!(desk.out("walk https://oeis.org/A335844"), desk.out("walk b335844.txt"));
    assert!(desk.out("list queen").lines().all(|line| !line.contains("A335844")));
    assert!(desk.out("list queen").contains("A316669"));
}
