//! Whole files and honest parts of them, in the layouts that people use.

use fastrand::Rng;
use serde_json::{Value, json};
use trapped_knight_job::{Diagnose, Input, Job, JobError, Request};

fn job(request: Request) -> Job {
    Job::new(request).unwrap()
}

fn classic() -> Job {
    job(Request::named("A316667"))
}

fn check(job: &Job, text: &str) -> Result<(Value, String), JobError> {
    let checked = job.check(Input::text(text))?;
    Ok((serde_json::to_value(&checked).unwrap(), checked.to_string()))
}

fn agrees(job: &Job, text: &str) -> bool {
    check(job, text).is_ok_and(|(json, _)| json["agrees"] == true)
}

fn listing(name: &str) -> String {
    std::fs::read_to_string(format!("tests/listings/{name}")).unwrap()
}

/// The text once for each number that `is_term` picks by its place on its line, with that one changed.
fn with_each_term_changed(text: &str, is_term: fn(usize) -> bool) -> Vec<String> {
    let mut changed = Vec::new();
    let mut place = 0;
    for (at, c) in text.char_indices() {
        let ends_a_number =
            c.is_ascii_digit() && !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if ends_a_number && is_term(place) {
            let other = (c.to_digit(10).unwrap() + 1) % 10;
            changed.push(format!("{}{other}{}", &text[..at], &text[at + 1..]));
        }
        place = if c == '\n' { 0 } else { place + usize::from(ends_a_number) };
    }
    changed
}

#[test]
fn each_listing_gets_its_verdict_and_no_changed_one_agrees() {
    let sweep = job(Request::default().with("start", "k").with("over", "k=1..10"));
    type Places = fn(usize) -> bool;
    let any: Places = |_| true;
    let cases: [(&str, &Job, Places, &str); 14] = [
        ("table-no-heading.txt", &classic(), |place| place == 3, "from column 4"),
        (
            "table-then-sentence.txt",
            &classic(),
            |place| place == 3,
            "Line 13 was not read as terms",
        ),
        ("log-sentences.txt", &classic(), |place| place == 3, "all 12 terms"),
        ("list-in-tex.txt", &classic(), any, "terms 1 to 6 and 2013 to 2016."),
        ("descending.txt", &classic(), any, "all 3 terms"),
        ("braces.txt", &classic(), |place| place == 0, "all 12 terms"),
        ("tail-indexed.txt", &classic(), |place| place == 1, "terms 2007 to 2016."),
        (
            "spot-values.txt",
            &classic(),
            |place| place == 1,
            "terms 1 to 3, 10, 100, 1000 and 2016.",
        ),
        ("dots-inside.txt", &classic(), any, "terms 1 to 8 and 2013 to 2016."),
        ("xy-only.csv", &classic(), any, "all 14 terms"),
        (
            "xy-array-indices.txt",
            &classic(),
            any,
            "shifted and turned: it writes (x, y) as (100 - y, 100 + x)",
        ),
        ("braces.txt", &classic(), |place| place == 3, "all 12 terms"),
        ("term-first.csv", &classic(), |place| place == 0, "all 12 terms"),
        ("sweep-table.csv", &sweep, |place| place == 1, "covering the whole range"),
    ];
    for (name, job, is_term, words) in cases {
        let text = listing(name);
        let (json, verdict) = check(job, &text).expect(name);
        assert!(json["agrees"] == true && verdict.contains(words), "{name}: {verdict}");
        let changed = with_each_term_changed(&text, is_term);
        assert!(changed.len() >= 6);
        for text in changed {
            assert!(!agrees(job, &text), "{name}: {text}");
        }
    }
}

#[test]
fn a_sweep_of_one_walk_agrees_with_its_own_table() {
    let sweep = job(Request::default().with("start", "k").with("over", "k=1..1"));
    assert!(agrees(
        &sweep,
        "index,k,value,outcome,steps,last,x,y\n1,1,2015,trapped,2015,2084,10,23"
    ));
}

#[test]
fn each_of_several_lists_is_checked_against_its_own_entry() {
    let text = listing("three-lists.txt");
    for (id, label) in [("A316667", "cells"), ("A324606", "xs"), ("A324607", "ys")] {
        let (json, verdict) = check(&job(Request::named(id)), &text).unwrap();
        assert!(json["agrees"] == true && verdict.contains(label), "{verdict}");
        assert!(verdict.contains("were not read as terms"), "{verdict}");
    }
    let giraffe = job(Request::default().with("piece", "giraffe"));
    assert_eq!(check(&giraffe, &text).unwrap().0["agrees"], false);
    let (json, verdict) = check(&giraffe, &text.replace("cells", "hops")).unwrap();
    assert!(json["agrees"].is_null() && verdict.contains("`--column hops`"), "{verdict}");
    assert!(!agrees(&job(Request::named("A316667").with("column", "xs")), &text));
}

#[test]
fn odd_but_right_tables_agree_and_a_spoilt_first_row_does_not() {
    for text in [
        "y,x\n0,0\n-1,2\n1,1\n0,-1",
        "step,x,n\n0,0,1,\n1,2,10\n2,1,3",
        "HOP 0 CELL 1\nHop 1 cell 10\nHop 2 cell 3",
    ] {
        let (json, verdict) = check(&classic(), text).expect(text);
        assert!(json["agrees"] == true && json["left_out"] == json!([]), "{text}: {verdict}");
    }
    assert!(!agrees(&classic(), "n,index\nabout 1,1\n10,2\n3,3\n6,4\n9,5"));
}

#[test]
fn right_files_agree_whatever_else_they_hold() {
    for (text, terms, left_out) in [
        ("step,n\n0,1\n1,10", 2, json!([])),
        ("black,1,0\nwhite,10,2\nblack,3,1\nwhite,6,-1", 4, json!([])),
        ("<1, 1>\n<2, 10>\n<3, 3>", 3, json!([])),
        ("0 0\n2 -1", 2, json!([])),
        ("1: 1 start\n2: 10 east\n3: 3\n4: 6 west", 4, json!([])),
        ("Walk\n[{\n\"k\": 1,\n\"cell\": 1\n}, {\n\"k\": 2,\n\"cell\": 10\n}]", 2, json!([[1, 1]])),
        ("1, 10, 3 (the first few terms)", 3, json!([])),
        ("step=0 colour=black n=1\nstep=1 colour=white n=10", 2, json!([])),
        ("Good morning\nstep=0 cell=1\nstep=1 cell=10\nstep=2 cell=3", 3, json!([[1, 1]])),
        ("My first walk\n0,0,1\n2,-1,10\n1,1,3\n-1,0,6", 4, json!([[1, 1]])),
        (
            "Board 9, start 1\n(5, 5)\n(6, 7)\n(4, 6)\n(5, 4)\n(6, 6)\n(4, 5)\n(6, 4)",
            7,
            json!([[1, 1]]),
        ),
        ("cells = [1, 10, 3]\nxs = [0, 2, 1]", 3, json!([[2, 2]])),
        ("x\n0, 2, 1, -1, 1\n\nsquares:\n1, 10, 3, 6, 9", 5, json!([[1, 2]])),
        ("[1] 1 10\n[3] 3 6\n[5] 9 4\n[7] 7 2", 8, json!([])),
    ] {
        let (json, verdict) = check(&classic(), text).expect(text);
        assert!(json["agrees"] == true && json["agreed"] == terms, "{text}: {verdict}");
        assert_eq!(json["left_out"], left_out, "{text}");
    }
    // In these, the first number of each line happens to count for a while.
    let from_12 = job(Request::default().with("start", 12));
    assert!(agrees(&from_12, "12, 1, 10,\n3, 6, 9,\n4, 7, 2,\n5, 8, 11,\n14, 29, 32,\n15"));
    assert!(agrees(&job(Request::default().with("piece", "ferz")), "0 0\n1 1\n2 0\n1 -1"));
    let rising = job(Request::default().with("piece", "wazir"));
    assert!(agrees(&rising, "step,n\n0,1\n1,2\n2,3\n3,4"));
}

#[test]
fn right_terms_beside_numbers_that_nothing_accounts_for_are_open() {
    for (text, terms, left_out) in [
        ("(0, 0) (2, -1)\n(2, -1) (1, 1)\n(1, 1) (-1, 0)\n(-1, 0) (1, -1)", 4, json!([])),
        ("1 7 0 0 1\n2 7 2 -1 10\n3 7 1 1 3", 3, json!([])),
        ("[0, 2, 1, -1, 1]\n[0, -1, 1, 0, -1]\n[1, 10, 3, 6, 9]", 5, json!([[1, 2]])),
        ("[(0, 0), (2, -1),\n(1, 1), (-1, 0)]\n\n5 4 3\n6 1 2", 4, json!([[4, 5]])),
    ] {
        let (json, verdict) = check(&classic(), text).expect(text);
        assert!(json["agrees"].is_null() && json["agreed"] == terms, "{text}: {verdict}");
        assert_eq!(json["left_out"], left_out, "{text}");
    }
}

#[test]
fn a_column_or_a_format_that_is_named_is_read() {
    for (text, option, value, terms) in [
        ("square\n1\n10\n3", "column", "square", 3),
        ("1 0 0 1", "column", "4", 1),
        ("xs = [0, 2, 1]\ncells = [1, 10, 3]", "column", "cells", 3),
        ("step,n\n0,1\n1,10\n\nBoard:\n5 4 3\n6 1 2\n7 8 9", "column", "n", 2),
        ("1,1,ok\n2,10,ok", "format", "bfile", 2),
        ("[0, 0]\n[2, -1]\n[1, 1]\n[-1, 0]\n[1, -1]", "format", "table", 5),
    ] {
        let job = job(Request::named("A316667").with(option, value));
        let (json, verdict) = check(&job, text).expect(text);
        assert!(json["agrees"] == true && json["agreed"] == terms, "{text}: {verdict}");
    }
}

#[test]
fn no_line_that_may_be_a_damaged_row_is_left_out() {
    for (text, line) in [
        ("1 1\n2 10\n3 3\n4 6\noops 5 8", 5),
        ("1 1\n\n2 10\n\n3 3\n\n4 6\n\n5", 9),
        ("x,y\n,0\n2,-1\n1,1\n-1,0\n1,-1", 2),
        ("x,y\nn/a,0\n2,-1\n1,1\n-1,0\n1,-1\n0,1\n-1,-1", 2),
        ("index,n\n1,about 1\n2,10\n3,3\n4,6", 2),
        ("step,x,n\n,0,1\n1,2,10\n2,1,3\n3,-1,6\n4,1,9", 2),
        ("[(0,0) (2,-1) (1,1)\n-1,0) (1,-1)\n(0,1) (-1,-1) (1,7)]", 2),
        ("[1, 10, 3],\n6, 9, 4, 7, 2, 77]", 2),
        ("a(1)=l1, a(2)=10, a(3)=3, a(4)=6, a(5)=9", 1),
        ("a(1)=, a(2)=10, a(3)=3, a(4)=6, a(5)=9", 1),
        ("a(1)=1, a(2)=10,\na(3)=, a(4)=6,\na(5)=9, a(6)=4, a(7)=7", 2),
        ("path = [a(1)=1, a(2)=l0, a(3)=3]", 1),
        ("k=1 x=0 n=\nk=2 x=2 n=10\nk=3 x=1 n=3\nk=4 x=-1 n=6\nk=5 x=1 n=9", 1),
        ("path = [1:\n3: 3, 4: 6,\n5: 9, 6: 4]", 1),
        ("a(1)=1, a(2)=10, a(3)=3, a(4)=6\noh dear\na(5)=9, a(6)=5", 2),
        (
            "(1,0,0,1), (2,2,-1,10),\n(3,1,1,3), (4,-1,0,),\n(5,1,-1,9), (6,0,1,4),\n(7,-1,-1,7), (8,1,0,2)",
            2,
        ),
    ] {
        match check(&classic(), text) {
            Err(JobError::Input(_, error)) => assert_eq!(error.line, line, "{text}: {error}"),
            other => panic!("{text}: {other:?}"),
        }
    }
}

#[test]
fn a_footer_is_not_checked_in_place_of_terms_that_cannot_be_read() {
    for footer in ["Last: 10, 23", "steps = 1", "Trapped at step 2015 at x=10, y=23"] {
        let text = format!("The walk begins 1, 11, 3, 6, 9, 4, 7, 2\n{footer}");
        assert!(
            check(&classic(), &text).ok().is_none_or(|(json, _)| json["agrees"].is_null()),
            "{text}"
        );
    }
}

#[test]
fn identify_reads_what_check_reads() {
    for name in [
        "table-no-heading.txt",
        "log-sentences.txt",
        "three-lists.txt",
        "xy-only.csv",
        "xy-array-indices.txt",
    ] {
        let found = job(Request::default()).identify_terms(Input::text(listing(name))).expect(name);
        assert!(found.to_string().contains("A316667"), "{name}: {found}");
    }
}

#[test]
fn identify_gives_the_command_that_prints_a_walk_in_that_way() {
    let printed =
        job(Request::named("A335844").with("print", "n - 1").with("terms", 40)).terms().unwrap();
    let found = job(Request::default()).identify_terms(Input::text(printed.to_string())).unwrap();
    assert!(found.to_string().contains("trapped-knight bfile A335844 --print 'n - 1'"), "{found}");
}

#[test]
fn a_stretch_before_some_dots_is_located() {
    let verdict = check(&classic(), "65,98,139,60,93,90, ..., 2084").unwrap().1;
    assert!(
        verdict.contains("terms 101 to 106 and 2016") && !verdict.contains("replaced"),
        "{verdict}"
    );
}

#[test]
fn a_later_stretch_is_located_and_no_step_is_blamed() {
    let tail = listing("tail-only.txt");
    let (json, verdict) = check(&classic(), &tail).unwrap();
    assert_eq!(
        (&json["agrees"], &json["checked"], &json["path"]),
        (&json!(false), &json!([[2007, 2016]]), &Value::Null)
    );
    assert!(verdict.contains("these are its terms 2007 to 2016"), "{verdict}");
    let found = job(Request::default()).identify_terms(Input::text(&*tail)).unwrap().to_string();
    assert!(found.contains("A316667") && found.contains("from its term 2007"), "{found}");
    for text in with_each_term_changed(&tail, |_| true) {
        let (json, verdict) = check(&classic(), &text).unwrap();
        assert!(json["causes"] == json!([]) && !verdict.contains("break"), "{verdict}");
    }
    let from_elsewhere = check(&classic(), "10, 3, 8, 5, 2, 7, 4, 9, 6").unwrap().1;
    assert!(from_elsewhere.contains("though not from this walk's start"), "{from_elsewhere}");
}

fn bfile(terms: &[i64]) -> String {
    (1..).zip(terms).map(|(index, term)| format!("{index} {term}\n")).collect()
}

#[test]
fn the_first_two_lines_say_which_slip_it_is_and_where() {
    let job = job(Request::named("A335844"));
    let whole = job.terms().unwrap().value.0;
    for at in [1, 99, 300, 526, 527] {
        let index = at + 1;
        let edited = |edit: &dyn Fn(&mut Vec<i64>)| {
            let mut terms = whole.clone();
            edit(&mut terms);
            bfile(&terms)
        };
        let cases = [
            (
                edited(&|terms| terms[at] += 100_000),
                format!("One wrong term, at index {index}; 528 terms are right"),
            ),
            (
                edited(&|terms| _ = terms.remove(at)),
                format!("Term {index} is missing; 528 terms are right"),
            ),
            (
                edited(&|terms| terms.insert(at, terms[at])),
                format!("Term {index} is repeated; 529 terms are right"),
            ),
            (
                edited(&|terms| terms.swap(at, at + 1)),
                format!("Terms {index} and {} are swapped", index + 1),
            ),
            (
                edited(&|terms| terms.swap(at, 40)),
                format!("Terms {} and {} are swapped", index.min(41), index.max(41)),
            ),
            (
                bfile(&whole).replace(&format!("\n{index} {}\n", whole[at]), "\n"),
                format!("term {index} is missing"),
            ),
        ];
        for (text, words) in cases {
            let verdict = check(&job, &text).unwrap().1;
            assert!(
                verdict.lines().take(2).any(|line| line.contains(&words)),
                "{words}: {verdict}"
            );
        }
    }
    assert!(check(&job, &bfile(&whole[..528])).unwrap().1.contains("528 of 529 terms"));
    let without_a_page = check(&job, &bfile(&[&whole[..100], &whole[300..]].concat())).unwrap().1;
    assert!(without_a_page.contains("Terms 101 to 300 are missing"), "{without_a_page}");
    let other = check(&classic(), &bfile(&whole)).unwrap().1;
    assert!(
        other.contains("another walk from term 5 on")
            && other.contains("The steps that break it: 4, "),
        "{other}"
    );
}

#[test]
fn a_bfile_that_is_not_in_the_strict_form_is_told_so() {
    let clean = "1 1\n2 10\n3 3\n";
    assert_eq!(check(&classic(), clean).unwrap().0["blemishes"], json!([]));
    for (text, fault) in [
        (format!("\u{feff}{clean}"), "byte-order mark"),
        (clean.replace('\n', "\r\n"), "CRLF"),
        (clean.replace(' ', "\t"), "tabs"),
        (clean.replace("10", "10.0"), "plain integers"),
        (clean.replace("1 1\n", ""), "not the offset"),
        ("0 1\n1 10\n2 3\n".to_owned(), "not the offset"),
        (clean.trim_end().to_owned(), "no line feed"),
    ] {
        let verdict = check(&classic(), &text).unwrap().1;
        let line = verdict
            .lines()
            .find(|line| line.starts_with("It is not in the strict form"))
            .expect(&verdict);
        assert!(
            line.contains(fault) && line.contains("`trapped-knight bfile A316667 -o FILE`"),
            "{line}"
        );
    }
}

#[test]
fn a_guessed_column_gives_no_verdict_of_differs() {
    for text in ["0 5 9\n1 7 8\n2 4 4\n", "7 7\n3 9\n8 1\n2 2\n"] {
        let error = check(&classic(), text).unwrap_err().mistake().message;
        assert!(error.contains("`column`"), "{error}");
    }
    assert!(!agrees(&classic(), "1 1\n2 3\n") && !agrees(&classic(), "1 1\n3 2\n"));
}

#[test]
fn an_index_far_out_is_not_waited_for() {
    let (json, verdict) = check(
        &job(Request::default().with("piece", "wazir")),
        "9000000000000 5\n9000000000001 6\n",
    )
    .unwrap();
    assert!(json["agrees"].is_null() && verdict.starts_with("NOT checked"), "{verdict}");
    let endless = job(Request::named("A323763"));
    assert!(check(&endless, &format!("1 1\n{} 5\n", i64::MAX)).unwrap().0["agrees"].is_null());
}

struct Row {
    index: usize,
    n: i64,
    x: i64,
    y: i64,
}

struct Layout {
    head: &'static str,
    row: fn(&Row) -> String,
    /// What stands for rows that are left out; `None` if it can only hold the beginning.
    gap: Option<&'static str>,
}

const LAYOUTS: [Layout; 13] = [
    Layout { head: "", row: |row| format!("{} {}\n", row.index, row.n), gap: Some("") },
    Layout { head: "", row: |row| format!("{}\t{}\r\n", row.index, row.n), gap: Some("...\r\n") },
    Layout { head: "", row: |row| format!("a({}) = {}\n", row.index, row.n), gap: Some("") },
    Layout { head: "", row: |row| format!("{} -> {}, ", row.index, row.n), gap: Some("..., ") },
    Layout { head: "", row: |row| format!("{}, ", row.n), gap: Some("…, ") },
    Layout { head: "", row: |row| format!("{}\n", row.n), gap: Some("...\n") },
    Layout {
        head: "square,index\n",
        row: |row| format!("{},{}\n", row.n, row.index),
        gap: Some(""),
    },
    Layout {
        head: "step;x;y;n\n",
        row: |row| format!("{};{};{};{}\n", row.index - 1, row.x, row.y, row.n),
        gap: Some(""),
    },
    Layout {
        head: "",
        row: |row| format!("{}: ({}, {}) [{}]\n", row.index - 1, row.x, row.y, row.n),
        gap: Some(""),
    },
    Layout { head: "", row: |row| format!("{} {} {}\n", row.x, row.y, row.n), gap: None },
    Layout { head: "x,y\n", row: |row| format!("{},{}\n", row.x, -row.y), gap: None },
    Layout { head: "", row: |row| format!("[{}, {}], ", 500 - row.y, 500 + row.x), gap: None },
    Layout {
        head: "index,x,y\n",
        row: |row| format!("{},{},{}\n", row.index, row.y + 9, row.x),
        gap: Some(""),
    },
];

fn random_walk(random: &mut Rng) -> (Job, Vec<Row>) {
    let request = Request::default()
        .with("piece", random.choice(["knight", "camel", "zebra", "knight+ferz"]).unwrap())
        .with("prefer", random.choice(["n", "divisors(n)", "x^2+y^2", "digit_sum(n)"]).unwrap())
        .with("start", random.u8(1..50))
        .with("max-steps", 400);
    let values = job(request.clone().with("print", "n, x, y")).terms().unwrap().value.0;
    let rows = (1..).zip(values.chunks(3)).map(|(index, row)| Row {
        index,
        n: row[0],
        x: row[1],
        y: row[2],
    });
    (job(request), rows.collect())
}

#[test]
fn random_parts_in_random_layouts_agree_until_a_term_is_changed() {
    let mut random = Rng::with_seed(27);
    for _ in 0..600 {
        let (job, mut rows) = random_walk(&mut random);
        if rows.len() < 60 {
            continue;
        }
        let layout = random.choice(&LAYOUTS).unwrap();
        let mut kept = Vec::new();
        let mut next = if layout.gap.is_some() && random.bool() { random.usize(1..40) } else { 0 };
        while next + 5 < rows.len() && (kept.is_empty() || layout.gap.is_some() && random.bool()) {
            let end = rows.len().min(next + random.usize(5..90));
            kept.extend(next..end);
            next = end + random.usize(1..50);
        }
        let printed = |rows: &[Row]| {
            let mut text = layout.head.to_owned();
            for (position, &at) in kept.iter().enumerate() {
                let follows_a_gap = at > 0 && (position == 0 || kept[position - 1] != at - 1);
                text += layout.gap.filter(|_| follows_a_gap).unwrap_or("");
                text += &(layout.row)(&rows[at]);
            }
            text
        };
        let right = printed(&rows);
        let (json, verdict) =
            check(&job, &right).unwrap_or_else(|error| panic!("{error}\n{right}"));
        assert!(
            json["agrees"] == true && json["agreed"] == kept.len(),
            "{}\n{verdict}\n{right}",
            job.definition()
        );
        let changed = &mut rows[*random.choice(&kept).unwrap()];
        changed.n += 1;
        changed.y += 1;
        assert!(!agrees(&job, &printed(&rows)), "{}", printed(&rows));
    }
}

type Printer = Box<dyn Fn(&Row) -> String>;

/// How one line is printed, and whether it has an index.
fn random_line(random: &mut Rng) -> (Printer, bool) {
    let has_index = random.bool();
    let has_point = random.bool();
    let gaps: [&str; 5] = random
        .choice([
            ["", " ", " ", " ", ""],
            ["", ",", ",", ",", ""],
            ["", "\t", "\t", "\t", ""],
            ["| ", " | ", " | ", " | ", " |"],
            ["Hop ", ": landed on (", ", ", "), cell ", "."],
            ["step=", " x=", " y=", " square=", ""],
            ["{\"move\": ", ", \"x\": ", ", \"y\": ", ", \"cell\": ", "}"],
            ["(", "; ", "; ", "; ", ")"],
        ])
        .unwrap();
    let from = random.usize(0..2);
    let has_words = gaps[0].len() > 2;
    let line = move |row: &Row| {
        let index = if (has_words || has_point) && from == 0 { row.index - 1 } else { row.index };
        match (has_index || has_words, has_point || has_words) {
            (true, true) => format!(
                "{}{index}{}{}{}{}{}{}{}",
                gaps[0], gaps[1], row.x, gaps[2], row.y, gaps[3], row.n, gaps[4]
            ),
            (true, false) => format!("{}{index}{}{}{}", gaps[0], gaps[1], row.n, gaps[4]),
            (false, true) => {
                format!("{}{}{}{}{}{}{}", gaps[0], row.x, gaps[2], row.y, gaps[3], row.n, gaps[4])
            }
            (false, false) => format!("{}{}{}", gaps[0], row.n, gaps[4]),
        }
    };
    (Box::new(line), has_index || has_words)
}

#[test]
fn print_outs_with_words_round_them_agree_until_they_are_damaged() {
    const BEFORE: [&str; 4] =
        ["", "Welcome to my walker!\n", "Knight's tour, version 2\nstart = 1\n\n", "$ ./walk 40\n"];
    const AFTER: [&str; 4] =
        ["", "Stopped after 39 hops.\n", "\nDone\n", "Board:\n5 4 3 7 7\n6 1 2 7 7\n"];
    let mut random = Rng::with_seed(37);
    for _ in 0..400 {
        let (job, mut rows) = random_walk(&mut random);
        if rows.len() < 40 {
            continue;
        }
        rows.truncate(random.usize(12..120));
        let (line, has_index) = random_line(&mut random);
        let before = random.choice(BEFORE).unwrap();
        let after = random.choice(AFTER).unwrap();
        let lines: Vec<String> = rows.iter().map(&line).collect();
        let printed = |lines: &[String]| format!("{before}{}\n{after}", lines.join("\n"));
        let right = printed(&lines);
        let (json, verdict) =
            check(&job, &right).unwrap_or_else(|error| panic!("{error}\n{right}"));
        // A board is no remark, so beside one the terms must be named.
        let has_names = ["cell", "square"].iter().any(|name| lines[0].contains(name));
        let expected =
            if has_names || !after.contains("Board") { json!(true) } else { Value::Null };
        assert!(json["agrees"] == expected && json["agreed"] == rows.len(), "{verdict}\n{right}");
        let left_out: Vec<[usize; 2]> = serde_json::from_value(json["left_out"].clone()).unwrap();
        for (number, text) in (1..).zip(right.lines()).filter(|(_, text)| !text.is_empty()) {
            let is_named = left_out.iter().any(|&[first, last]| (first..=last).contains(&number));
            let is_a_row = lines.iter().any(|line| line == text);
            let may_be_a_heading = number == before.trim_end().lines().count();
            assert!(
                is_named != is_a_row || may_be_a_heading && !is_a_row,
                "line {number}: {verdict}\n{right}"
            );
        }

        let somewhere = random.usize(..rows.len());
        let at = random.choice([0, rows.len() - 1, somewhere]).unwrap();
        let term_at = lines[at].rfind(&rows[at].n.to_string()).unwrap();
        let (head, tail) = lines[at].split_at(term_at);
        let changed = line(&Row { n: rows[at].n + 1, ..rows[at] });
        let mut damages = vec![
            changed,
            format!("{head}{}", tail.replacen(|_| true, "1O", 1)),
            format!("{head}7 {tail}"),
        ];
        damages.extend((!head.trim_matches(['|', '(', ' ']).is_empty()).then(|| head.to_owned()));
        for damage in damages {
            let mut damaged = lines.clone();
            damaged[at] = damage;
            assert!(!agrees(&job, &printed(&damaged)), "line {at} of\n{}", printed(&damaged));
        }
        if !has_index && at + 1 < rows.len() {
            let mut shorter = lines.clone();
            shorter.remove(at);
            assert!(!agrees(&job, &printed(&shorter)), "line {at} of\n{}", printed(&shorter));
        }
    }
}

#[test]
fn wrapped_runs_agree_until_a_term_is_damaged() {
    let forms: [fn(&Row, &str) -> String; 5] = [
        |_, term| term.to_owned(),
        |row, term| format!("a({})={term}", row.index),
        |row, term| format!("{{{}, {term}}}", row.index),
        |row, term| format!("{}: {term}", row.index),
        |row, term| format!("({},{},{},{term})", row.index, row.x, row.y),
    ];
    let mut random = Rng::with_seed(38);
    for _ in 0..150 {
        let (job, mut rows) = random_walk(&mut random);
        if rows.len() < 40 {
            continue;
        }
        rows.truncate(random.usize(20..40));
        let form = random.choice(forms).unwrap();
        let per_line = random.usize(2..8);
        let [before, after] =
            random.choice([["", ""], ["path = [", "]"], ["Hello\n", "\nDone"]]).unwrap();
        let printed = |items: &[String]| {
            let lines: Vec<String> = items.chunks(per_line).map(|line| line.join(", ")).collect();
            format!("{before}{}{after}\n", lines.join(",\n"))
        };
        let items: Vec<String> = rows.iter().map(|row| form(row, &row.n.to_string())).collect();
        let right = printed(&items);
        let (json, verdict) = check(&job, &right).expect(&right);
        assert!(json["agrees"] == true && json["agreed"] == rows.len(), "{verdict}\n{right}");

        let somewhere = random.usize(..rows.len() - 1);
        let at = random.choice([0, 1, 2, somewhere]).unwrap();
        let term = rows[at].n;
        for damage in
            [(term + 1).to_string(), format!("l{term}"), format!("7 {term}"), String::new()]
        {
            let mut damaged = items.clone();
            damaged[at] = form(&rows[at], &damage);
            assert!(!agrees(&job, &printed(&damaged)), "{}", printed(&damaged));
        }
    }
}
