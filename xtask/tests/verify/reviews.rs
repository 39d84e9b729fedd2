//! What a review says: the first change of path, the word that changed, and each thing once.

use crate::sandbox::Sandbox;

fn assert_says(printed: &str, parts: &[&str]) {
    for part in parts {
        assert!(printed.contains(part), "no {part:?} in\n{printed}");
    }
}

#[test]
fn where_the_terms_are_not_the_squares_the_first_change_of_path_is_explained() {
    let copy = Sandbox::of(&["A328794"]);
    copy.edit("crates/catalog/entries/A328794.toml", "x^2+y^2", "abs(x)+abs(y)");
    let (_, printed) = copy.verify(&["A328794"], &[]);
    let fork = "at step 36: it was on 57, and is now on 139";
    assert_says(&printed, &["term 47 is the first", fork, "Step 36, from 94", "A328794.svg"]);
    assert!(!printed.contains("Step 47"), "{printed}");

    // With the accepted rule gone, as after an edit to the code, the snapshot's squares must do.
    copy.edit("xtask/snapshots/A328794.snap", "x^2+y^2", "abs(x)+abs(y)");
    assert_says(&copy.verify(&["A328794"], &[]).1, &[fork, "Step 36, from 94", "A328794.svg"]);
}

#[test]
fn a_change_of_path_after_the_last_term_is_placed() {
    let copy = Sandbox::of(&[]);
    let (variant, snapshot) = ("fixtures/variants/mine.toml", "xtask/snapshots/variant-mine.snap");
    copy.write(variant, "terms = 100\nonly = 'n != 2084'");
    assert_eq!(copy.verify(&["mine", "--accept"], &[]).0, 0);
    copy.write(variant, "terms = 100");
    copy.edit(snapshot, "rule: only = \"n != 2084\"\n", "");
    let (_, printed) = copy.verify(&["mine"], &[]);
    assert_says(&printed, &["last_term 2720 → 2084", "between step 1875 and step 2342"]);
}

#[test]
fn a_word_that_has_changed_is_named_before_any_walk() {
    let copy = Sandbox::of(&["A336208"]);
    copy.edit("xtask/snapshots/A336208.snap", "\nsteps: ", "\nsteps: 1");
    copy.edit("xtask/snapshots/table-functions.snap", "phi(12): 4", "phi(12): 5");
    copy.edit("xtask/snapshots/table-pieces.snap", "\nflamingo\n", "\nstork\n");
    let (status, printed) = copy.verify(&[], &[]);
    let first = "\nCHANGED functions";
    assert!(status == 1 && printed.starts_with(first), "{printed}");
    let phi = "`phi` has changed: `phi(12)` was 5 and is 4.";
    assert_says(&printed, &[phi, "`flamingo` is new.", "`stork` is gone.", "CHANGED A336208"]);
    assert_eq!((copy.verify(&["--accept"], &[]).0, copy.verify(&[], &[]).0), (0, 0));
}

#[test]
fn every_name_is_in_a_table() {
    use trapped_knight_language::{Infix, Name};
    use trapped_knight_numbering::Board;
    use trapped_knight_rules::Piece;

    let copy = Sandbox::of(&[]);
    let read =
        |table| std::fs::read_to_string(copy.path(&format!("xtask/snapshots/table-{table}.snap")));
    let tables = ["operators", "functions", "boards", "pieces", "variables"];
    let tables = tables.map(|table| read(table).unwrap()).concat();
    let words = Name::all().map(Name::word).chain(Infix::ALL.map(Infix::symbol));
    for word in words.chain(Piece::names()).chain(Board::ALL.iter().map(|board| board.name())) {
        assert!(tables.contains(&format!("\n\n{word}\n  ")), "{word} has no case");
    }
}

#[test]
fn a_mistake_in_an_entry_is_said_once() {
    for (old, new, message) in
        [("prefer", "prefr", "unknown key `prefr`"), ("(n)", "(n", "expected `)`, found the end")]
    {
        let copy = Sandbox::of(&["A335844"]);
        copy.edit("crates/catalog/entries/A335844.toml", old, new);
        let (status, printed) = copy.verify(&["A335844"], &[]);
        assert!(status == 1 && printed.matches(message).count() == 1, "{printed}");
    }
}

#[test]
fn a_review_has_one_count_of_terms_and_leaves_no_picture_to_the_next() {
    let copy = Sandbox::of(&["A330008", "A335844"]);
    let entry = "crates/catalog/entries/A335844.toml";
    copy.edit(entry, "divisors(n)", "divisors(n), -n");
    let (_, printed) = copy.verify(&["A335844"], &[]);
    let (review, advice) = printed.split_once("published terms").unwrap();
    assert_eq!(review.matches("terms").count(), 1, "{printed}");
    assert_says(advice, &["cargo insta review --workspace", "cargo install cargo-insta"]);
    assert!(copy.path("target/verify/A335844.svg").exists());

    copy.edit(entry, ", -n", "");
    assert_eq!(copy.verify(&["A335844"], &[]).0, 0);
    assert!(!copy.path("target/verify/A335844.svg").exists());
}
