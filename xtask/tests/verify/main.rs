//! `verify` on small copies of the workspace that have been tampered with.

mod checkout;
mod edited_code;
mod reviews;
mod sandbox;

use std::fs;

use sandbox::Sandbox;

const ENTRY: &str = "crates/catalog/entries/A335844.toml";
const FIXTURE: &str = "fixtures/oeis/A335844.toml";
const BFILE: &str = "fixtures/bfiles/b335844.txt";

/// Damages A335844 in a fresh copy, beside two other entries and the five tables. No way of running verify may pass, or touch the evidence.
fn assert_fails(damage: impl Fn(&Sandbox), messages: &[&str]) -> Sandbox {
    let copy = Sandbox::of(&["A330008", "A335844", "A336208"]);
    assert_eq!(copy.verify(&[], &[]).0, 0);
    damage(&copy);
    let evidence = || [FIXTURE, BFILE].map(|file| fs::read(copy.path(file)).ok());
    let before = evidence();
    let ways = [
        (&[][..], &[][..]),
        (&[], &[("INSTA_UPDATE", "always")]),
        (&[], &[("INSTA_FORCE_PASS", "1")]),
        (&["--accept"], &[]),
        (&["--accept"], &[("INSTA_UPDATE", "always"), ("INSTA_FORCE_PASS", "1")]),
        (&[], &[]),
    ];
    for (args, env) in ways {
        let (status, printed) = copy.verify(args, env);
        assert_eq!(status, 1, "{args:?} {env:?}\n{printed}");
        for message in ["FAILED  A335844", "verify: 7 passed"].iter().chain(messages) {
            assert!(printed.contains(message), "no {message:?} in\n{printed}");
        }
    }
    assert_eq!(evidence(), before);
    copy
}

#[test]
fn the_core_entries_rest_on_their_official_digests() {
    let copy = Sandbox::of(&["A316667", "A328794", "A330008", "A330189", "A335844"]);
    let (status, printed) = copy.verify(&["A335844", "a330189", "A328794", "A316667"], &[]);
    assert_eq!(status, 0, "{printed}");
    let lines = printed.lines().filter(|line| line.contains("official digest "));
    let steps = [
        "528 steps, last square 33",
        "656 steps, last square 273",
        "376 steps, last square 321",
        "2015 steps, last square 2084",
    ];
    assert_eq!(
        lines.zip(steps).filter(|(line, steps)| line.contains(steps)).count(),
        4,
        "{printed}"
    );
    assert!(printed.contains("As worded: 1151 steps, last square 128; term 9"), "{printed}");
    assert_eq!(
        fs::read(copy.path("target/verify/b335844.txt")).unwrap(),
        fs::read(copy.path(BFILE)).unwrap()
    );
    assert_eq!(copy.verify(&["A000001"], &[]).0, 2);
}

#[test]
fn a_changed_tie_break_fails_with_the_step_explained() {
    let change = |copy: &Sandbox| copy.edit(ENTRY, "\"divisors(n)\"", "\"divisors(n), -n\"");
    let copy = assert_fails(
        change,
        &["term 2 is the first that differs", "-2 10", "+2 22", "Step 1, from 1", "loses on -n"],
    );
    assert!(fs::read_to_string(copy.path("target/verify/A335844.svg")).unwrap().contains("<svg"));
}

#[test]
fn a_changed_end_fact_fails() {
    assert_fails(
        |copy| copy.edit(FIXTURE, "steps = 528", "steps = 529"),
        &["fact `steps`: published 529, regenerated 528"],
    );
}

#[test]
fn every_other_fact_is_checked_too() {
    for (fact, value) in [
        ("last_term", 33),
        ("last_square", 33),
        ("max_term", 3656),
        ("max_index", 410),
        ("primes_visited", 198),
        ("composites_visited", 330),
        ("min_unvisited", 21),
        (" index", 14),
    ] {
        let copy = Sandbox::of(&["A330008", "A335844"]);
        copy.edit(FIXTURE, &format!("{fact} = {value}"), &format!("{fact} = {}", value + 1));
        assert_eq!(copy.verify(&[], &[]).0, 1, "{fact}");
    }
    for (old, new) in [
        ("step = 39", "step = 38"),
        ("533, 535", "533"),
        ("steps = 1151", "steps = 1150"),
        ("[[9, 5]]", "[[9, 25]]"),
    ] {
        let copy = Sandbox::of(&["A330189"]);
        copy.edit("fixtures/oeis/A330189.toml", old, new);
        assert_eq!(copy.verify(&[], &[]).0, 1, "{old}");
    }
}

#[test]
fn an_unknown_fact_fails() {
    assert_fails(
        |copy| copy.edit(FIXTURE, "[facts]\n", "[facts]\ncolour = 1\n"),
        &["fact `colour`: unknown fact"],
    );
}

#[test]
fn a_changed_term_in_a_stored_b_file_fails() {
    assert_fails(
        |copy| copy.edit(BFILE, "\n529 33\n", "\n529 34\n"),
        &["does not match its official digest"],
    );
}

#[test]
fn a_missing_fixture_b_file_or_definition_fails() {
    for (file, message) in [
        (FIXTURE, "A335844.toml is missing"),
        (BFILE, "b335844.txt is missing"),
        (ENTRY, "cannot read crates"),
    ] {
        let copy = assert_fails(|copy| fs::remove_file(copy.path(file)).unwrap(), &[message]);
        assert!(copy.path("xtask/snapshots/A335844.snap").exists(), "accepting deleted it");
    }
}

#[test]
fn short_output_fails() {
    for option in ["terms = 528", "max-steps = 300", "terms = 0"] {
        assert_fails(
            |copy| copy.edit(ENTRY, "[definition]\n", &format!("[definition]\n{option}\n")),
            &["the output is short"],
        );
    }
}

#[test]
fn without_a_stored_b_file_the_digest_still_catches_a_late_change() {
    let change = |copy: &Sandbox| {
        fs::remove_file(copy.path(BFILE)).unwrap();
        copy.edit(FIXTURE, "stored = true\n", "");
        copy.edit(ENTRY, "[definition]\n", "[definition]\nprint = \"n + (step == 300)\"\n");
    };
    assert_fails(change, &["the b-file is not the official one"]);
}

#[test]
fn a_pending_snapshot_is_written_even_when_the_evidence_fails() {
    let copy = Sandbox::of(&["A330008", "A335844"]);
    let pending = copy.path("xtask/snapshots/A335844.snap.new");
    copy.edit(ENTRY, "\"divisors(n)\"", "\"divisors(n), -n\"");
    assert_eq!(copy.verify(&[], &[("CI", "true")]).0, 1);
    assert!(fs::read_to_string(&pending).unwrap().contains("divisors(n), -n"));
    copy.edit(ENTRY, ", -n", "");
    assert_eq!((copy.verify(&[], &[]).0, pending.exists()), (0, false));
}

#[test]
fn the_walk_as_worded_has_a_snapshot_of_its_own() {
    let copy = Sandbox::of(&["A330189"]);
    copy.edit("xtask/snapshots/A330189-as-worded.snap", "1151", "1152");
    let (status, printed) = copy.verify(&[], &[("INSTA_FORCE_PASS", "1")]);
    assert!(status == 1 && printed.contains("CHANGED A330189"), "{printed}");
}

#[test]
fn a_variant_is_added_edited_and_removed_by_accepting() {
    let copy = Sandbox::of(&["A336208"]);
    let variant = "fixtures/variants/mine/king.toml";
    let changes: [(&dyn Fn(), &str); 3] = [
        (&|| copy.write(variant, "piece = 'king'\nmax-steps = 20"), "+a(1..): 1 2 3 4"),
        (&|| copy.edit(variant, "king", "ferz"), "-a(1..): 1 2 3 4"),
        (&|| fs::remove_file(copy.path(variant)).unwrap(), "belongs to no entry or variant"),
    ];
    for (change, message) in changes {
        change();
        let (status, printed) = copy.verify(&[], &[("INSTA_UPDATE", "always")]);
        assert!(status == 1 && printed.contains(message), "{printed}");
        assert_eq!((copy.verify(&["--accept"], &[]).0, copy.verify(&[], &[]).0), (0, 0));
    }
    copy.write(variant, "prefer = '1/0'");
    assert_eq!(copy.verify(&["--accept"], &[]).0, 1);
}

const VARIANT: &str = "fixtures/variants/mine.toml";

fn with_an_accepted_knight() -> Sandbox {
    let copy = Sandbox::of(&["A336208"]);
    copy.write(VARIANT, "piece = 'knight'\n");
    assert_eq!(copy.verify(&["--accept"], &[]).0, 0);
    copy
}

#[test]
fn a_late_change_to_a_variant_is_found_explained_and_drawn_in_one_screen() {
    let copy = with_an_accepted_knight();
    copy.write(VARIANT, "piece = 'knight'\nonly = 'n != 2084'\n");
    let (status, printed) = copy.verify(&["mine"], &[]);
    assert!(status == 1 && printed.lines().count() <= 70, "{printed}");
    for part in ["step 2015", "n != 2084", "It goes to", "variant-mine.svg", "1 changed, 0 failed"]
    {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    assert!(
        fs::read_to_string(copy.path("target/verify/index.html"))
            .unwrap()
            .contains("variant-mine.svg")
    );
}

#[test]
fn accepting_shows_an_edit_made_after_the_review() {
    let copy = with_an_accepted_knight();
    for (reviewed, accepted, shows_a_diff) in
        [("camel", "camel", false), ("zebra", "giraffe", true)]
    {
        copy.write(VARIANT, &format!("piece = '{reviewed}'"));
        assert_eq!(copy.verify(&["mine"], &[]).0, 1);
        copy.write(VARIANT, &format!("piece = '{accepted}'"));
        let (status, printed) = copy.verify(&["mine", "--accept"], &[]);
        assert!(status == 0 && printed.to_lowercase().contains("accepted"), "{printed}");
        assert_eq!(
            printed.contains(&format!("+ piece = \"{accepted}\"")),
            shows_a_diff,
            "{printed}"
        );
    }
}

#[test]
fn nothing_is_accepted_from_an_entry_whose_fixture_does_not_parse() {
    let copy = Sandbox::of(&["A335844"]);
    let snapshot = "xtask/snapshots/A335844.snap";
    let before = fs::read(copy.path(snapshot)).unwrap();
    copy.edit(FIXTURE, "offset =", "offset");
    copy.edit(ENTRY, "divisors(n)", "sigma(n)");
    assert_eq!(copy.verify(&["--accept"], &[]).0, 1);
    assert_eq!(fs::read(copy.path(snapshot)).unwrap(), before);
}

#[test]
fn a_fixture_states_a_fact_as_any_measure() {
    let copy = Sandbox::of(&["A330008", "A335844"]);
    copy.edit(FIXTURE, "[facts]\n", "[facts]\n'count(n < 10)' = 9\n");
    assert_eq!(copy.verify(&[], &[]).0, 0);
    copy.edit(FIXTURE, "n < 10", "n < 11");
    assert_eq!(copy.verify(&[], &[]).0, 1);
}

#[test]
fn a_wide_change_gives_one_review_and_what_the_rest_share() {
    let copy = Sandbox::of(&["A336208"]);
    let write_all = |keys: &str| {
        for start in 1..=12 {
            let rule = format!("start = {start}\nlast-number = 81\nprefer = '{keys}'\n");
            copy.write(&VARIANT.replace("mine", &format!("from-{start}")), &rule);
        }
    };
    write_all("n");
    assert_eq!(copy.verify(&["--accept"], &[]).0, 0);
    write_all("-n");
    let (status, printed) = copy.verify(&[], &[]);
    assert!(status == 1 && printed.lines().count() < 60, "{printed}");
    let shared = "12 of the 12 that changed have prefer = -n. No other has that.";
    for part in [shared, "It goes to", "11  Walks with other terms", "12 changed, 0 failed"] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    let page = fs::read_to_string(copy.path("target/verify/index.html")).unwrap();
    assert_eq!(page.matches("<td>CHANGED").count(), 12);
}

#[test]
fn a_passing_run_is_short_and_begins_with_the_seeds() {
    let copy = Sandbox::of(&["A316667", "A328794", "A330008", "A330189", "A335844", "A336208"]);
    let (status, printed) = copy.verify(&[], &[]);
    let first_lines = printed.lines().take(4).collect::<String>();
    assert!(status == 0 && !printed.contains("A316667"), "{printed}");
    assert!(printed.contains("gives 320") && printed.contains("counts from 0"), "{printed}");
    for steps in ["528 steps", "656 steps", "376 steps"] {
        assert!(first_lines.contains(steps), "{printed}");
    }
    assert!(copy.verify(&["--verbose"], &[]).1.contains("ok      A316667"));
}

#[test]
fn an_entry_whose_sweep_runs_away_fails_instead_of_running_for_hours() {
    let copy = Sandbox::of(&["A306421"]);
    // From the middle, this piece fills the plane for ever.
    let entry = "crates/catalog/entries/A306421.toml";
    copy.edit(entry, "visits = \"k\"", "piece = \"wazir\"\nstart = \"k\"");
    copy.edit(entry, "k=1..9", "k=1..1");
    let (status, printed) = copy.verify(&[], &[]);
    assert!(status == 1 && printed.contains("k=1, not trapped after"), "{printed}");
}
