//! Terms as pages and programs print them. Each text holds 1, 10, -3, 6.

use trapped_knight_oeis::{ANumber, Format, Hints, Reader};

const TERMS: [i64; 4] = [1, 10, -3, 6];

type Read = (Format, Option<i64>, Vec<i64>);

fn read(text: &str, change: impl FnOnce(&mut Hints)) -> Result<Read, String> {
    let mut hints = Hints::default();
    hints.expected = vec!["n".to_owned()];
    change(&mut hints);
    let reader = Reader::with_hints(text.as_bytes(), &hints).map_err(|error| error.to_string())?;
    let format = reader.format();
    let terms = reader.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    Ok((format, terms[0].index, terms.iter().map(|term| term.value).collect()))
}

/// A b-file's name must change nothing.
fn assert_all(format: Format, offset: Option<i64>, texts: &[&str]) {
    let mut wrong = Vec::new();
    for (text, name) in texts.iter().flat_map(|text| [(text, None), (text, Some("b000001.txt"))]) {
        let found = read(text, |hints| hints.file_name = name.map(str::to_owned));
        if found != Ok((format, offset, TERMS.to_vec())) {
            wrong.push(format!("{text:?} named {name:?}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn lists_with_labels_prompts_wrappers_and_counters() {
    assert_all(
        Format::List,
        None,
        &[
            "Out[12]= {1, 10, -3, 6}",
            "In[11]:= walk[4]\nOut[11]= {1, 10,\n -3, 6}",
            "? walk(4)\n%7 = [1, 10, -3, 6]~",
            "%2 = Vecsmall([1, 10, -3, 6])",
            ">>> walk(4)\n[1, 10, -3, 6]",
            ">>> [1, 10, -3, 6]",
            "Out[2]: array([ 1, 10, -3,  6], dtype=int32)",
            "array([ 1., 10.,\n       -3.,  6.], shape=(4,))",
            "array([ 1, 10, -3,  6],\n      dtype=int32)",
            "[np.int64(1), np.int64(10), np.int64(-3), np.int64(6)]",
            "[[ 1]\n [10]\n [-3]\n [ 6]]",
            "[ 1 10 -3  6]",
            "['1', '10', '-3', '6']",
            "terms = c(1, 10, -3, 6)",
            "List(1, 10, -3, 6)",
            "let a = vec![1, 10, -3, 6];",
            "4-element Vector{Int64}:\n  1\n 10\n -3\n  6",
            "ans =\n\n     1    10    -3     6",
            " [1]  1 10 -3\n [4]  6",
            "A000001: 1, 10, -3, 6, ...",
            "A000001 ,1,10,-3,6,",
            "Sequence: 1, 10, -3, 6.",
            "1 → 10 → −3 → 6",
            "1->10->-3->6",
            "1 -> 10 -> -3\n  -> 6",
            "$1, 10, -3, 6, \\ldots$",
            "\\(\\{1,\\, 10,\\, -3,\\, 6\\}\\)",
            "1, 10, -3, 6 (the first 4 terms)",
            "Welcome to the walker\nstart = 1\n1, 10,\n-3, 6\nDone in 3 seconds.",
            "cells = [\n  1,\n  10,\n  -3,\n  6\n]",
            "1.0e+00\n1.0e+01\n-3.000\n6.",
        ],
    );
}

#[test]
fn pairs_in_any_punctuation() {
    assert_all(
        Format::BFile,
        Some(0),
        &[
            "a(0) = 1\na(1) = 10\na(2) = -3\na(3) = 6",
            "a(0)=1, a(1)=10, a(2)=-3, a(3)=6.",
            "a[0] := 1;\na[1] := 10;\na[2] := -3;\na[3] := 6;",
            "Out[5]= {{0, 1}, {1, 10}, {2,\n -3}, {3, 6}}",
            "{0: 1, 1: 10, 2: -3, 3: 6}",
            "{\"0\": 1, \"1\": 10, \"2\": -3, \"3\": 6}",
            "<|0 -> 1, 1 -> 10, 2 -> -3, 3 -> 6|>",
            "%1 = [0, 1; 1, 10; 2, -3; 3, 6]",
            "0: 1\n1: 10\n2: -3\n3: 6",
            "(0, 1)\n(1, 10)\n(2, -3)\n(3, 6)",
            "n=0, a(n)=1\nn=1, a(n)=10\nn=2, a(n)=-3\nn=3, a(n)=6",
            "Step 0: 1\nStep 1: 10\nStep 2: -3\nStep 3: 6",
            "Board 8 x 8 x 1\n0 -> 1\n1 -> 10\n2 -> -3\n3 -> 6",
            "0 = 1\n1 = 10\n2 = -3\n3 = 6",
            "| n | a(n) |\n|---|---|\n| 0 | 1 |\n| 1 | 10 |\n| 2 | -3 |\n| 3 | 6 |",
            "0.0 1.0\n1.0 10.0\n2.0 -3.0\n3.0 6.0",
        ],
    );
}

#[test]
fn the_text_of_a_page() {
    let pages = [
        "login\nSearch\nA000007\t\tA title with 2, 3 and 4 in it.\t\t5\n1, 10,\n-3, 6 (list; graph; refs)\nOFFSET\t\n0,2\nCOMMENTS\n7, 8, 9",
        "A000007\nA title.\n12\n1, 10, -3, 6\n(list; graph; refs)\nOFFSET 0,2",
    ];
    assert_all(Format::Entry, Some(0), &pages);
    for page in pages.into_iter().chain(["A000007 A title\n1, 10", "A000007 ,1,10,"]) {
        let reader = Reader::new(page.as_bytes(), Some("b000001.txt"), None).unwrap();
        assert_eq!(reader.a_number(), "A000007".parse().ok());
    }
}

#[test]
fn tables() {
    assert_all(
        Format::Table,
        Some(1),
        &[
            "n;x;a(n)\n1;0;1\n2;5;10\n3;5;-3\n4;0;6",
            "index,k,value,outcome\n1,1,1,trapped\n2,2,10,trapped\n3,3,-3,trapped\n4,4,6,trapped\n5,5,,step-limit\n6,6,9,trapped",
            "{\"index\":1,\"n\":1}\n{\"index\":2,\"n\":10}\n{\"index\":3,\"n\":-3}\n{\"index\":4,\"n\":6}",
        ],
    );
    assert_all(
        Format::Table,
        None,
        &[
            "step,n\n0,1\n1,10\n2,-3\n3,6",
            "N\tnote\tx\n1\tthe start\t0\n10\ta, b\t0\n-3\t\t0\n6\td\t0",
            "\"\",\"walk\"\n\"1\",1\n\"2\",10\n\"3\",-3\n\"4\",6",
            ",0\n0,1\n1,10\n2,-3\n3,6",
            "   x   n\n0  0   1\n1  2  10\n2  1  -3\n3  1   6",
            "0     1\n1    10\n2    -3\n3     6\ndtype: int64",
            "step=0 x=0 n=1\nstep=1 x=2 n=10\nstep=2 x=1 n=-3\nstep=3 x=1 n=6",
            "step,x,n\ncount,cells,label\n0,0,1\n1,2,10\n2,1,-3\n3,1,6\nTotal,4,14",
            "\"min(x, y)\",n\n0,1\n-2,10\n1,-3\n-1,6",
        ],
    );
    let keyed: String = TERMS.map(|term| format!("{{\"2 * n\":{term},\"x\":0}}\n")).concat();
    assert_eq!(read(&keyed, |hints| hints.expected = vec!["2 * n".into()]).unwrap().2, TERMS);
    let headless = "0,0,1\n1,2,10\n2,1,-3\n3,1,6";
    assert_eq!(read(headless, |hints| hints.column = Some("3".into())).unwrap().2, TERMS);
    assert_eq!(read(headless, |hints| hints.format = Some(Format::List)).unwrap().2.len(), 12);
    let both =
        read("index,x,y\n1,1,10\n2,-3,6", |hints| hints.expected = vec!["x".into(), "y".into()]);
    assert_eq!(both.unwrap().2, TERMS);
}

#[test]
fn doubt_and_damage_are_named() {
    for (text, message) in [
        ("step,x,y\n0,0,0\n1,2,-1", "step, x, y"),
        ("x,y\n0,0\n2,-1\n1,1", "x, y"),
        ("0 0 1\n1 2 10\n2 1 3", "1, 2, 3"),
        ("[(0, 0), (2, -1), (1, 1)]", "1, 2"),
        ("[[1, 10], [3], [6, 9, 4]]", "groups"),
        ("[1, 10, 3]\n[6, 9]", "line 2: there is a second list"),
        ("step,x,n\n0,0,1\n1,2", "line 3: \"1,2\" does not fit"),
        ("1.0\n10.5", "10.5"),
        ("1 1\n2 2.7e+11", "rounded"),
        ("1.0, 9007199254740993.0", "rounded"),
        ("a(1) = 1\na(2) = 10\na(4) = 6", "gap"),
        ("a(1) = 1\na(2) = 10\na(3) =", "line 3"),
        ("a(1) = 1\na(2) = 10\na(3) = 1/2\na(4) = 6", "line 3"),
        ("[1] 1 10\n[5] 17 4", "1, 2, 3"),
        ("[1] 1 10 3\n[7] 7 2 5", "term 4"),
        ("array([1, 10, ..., 6])", "goes on after"),
        ("[1, 10, 3", "not closed"),
        ("1, 10, NaN, 6", "NaN"),
        ("[1, 10, None]", "None"),
        ("1, 10, 2^5", "^"),
    ] {
        let error = read(text, |_| {}).unwrap_err();
        assert!(error.contains(message), "{text:?}: {error}");
    }
    let error = read("step,x\n0,1", |hints| hints.column = Some("z".into())).unwrap_err();
    assert!(error.contains("step, x"), "{error}");
}

#[test]
fn a_label_is_not_mistaken_for_the_line_that_ends_a_pandas_column() {
    assert_all(Format::List, None, &["Name: 1, 10, -3, 6\n", "dtype: [1, 10, -3, 6]"]);
}

#[test]
fn the_limit_on_padding_is_exact() {
    for (before, after) in [("", "1, 2"), ("1 1\n2 2\n", "3 3"), ("1, 2\n", "3"), ("1, 2\n", "")] {
        let padded = |lines| read(&format!("{before}{}{after}", "\n".repeat(lines)), |_| {});
        assert!(padded(100_000).is_ok() && padded(100_001).is_err(), "{before:?}");
    }
}

#[test]
fn an_entry_is_named_in_many_ways() {
    for text in [
        "a335844",
        "https://oeis.org/A335844/",
        "oeis.org/search?q=id:A335844&fmt=json",
        "oeis.org/A335844/b335844.txt",
        "terms/b335844.txt",
    ] {
        assert_eq!(ANumber::named_by(text), "A335844".parse(), "{text}");
    }
    assert!(ANumber::named_by("A335844.toml").is_err());
}
