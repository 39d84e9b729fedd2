//! Rule files, and the catalog's own definitions.

use trapped_knight_catalog::{Definition, End, Entry};

fn terms(toml: &str) -> (Vec<i64>, Option<End>) {
    let mut terms = Definition::from_toml(toml).unwrap().compile().unwrap().bfile_terms().unwrap();
    (terms.by_ref().map(|term| term.unwrap().value).collect(), terms.end())
}

#[test]
fn every_entry_compiles_and_reads_back_from_its_rule_file() {
    for entry in Entry::all().unwrap() {
        for definition in [&entry.definition].into_iter().chain(&entry.as_worded) {
            definition.compile().unwrap();
            assert_eq!(
                &Definition::from_toml(&definition.to_string()).unwrap(),
                definition,
                "{}",
                entry.id
            );
        }
    }
}

#[test]
fn version_1_files_open_whole() {
    let walk = Definition::read(&include_bytes!("data/version-1-walk.toml")[..]).unwrap();
    let sweep = Definition::read(&include_bytes!("data/version-1-sweep.toml")[..]).unwrap();
    let as_version_2 = |text: &str| text.replace("version = 1", "version = 2");
    assert_eq!(walk.to_string(), as_version_2(include_str!("data/version-1-walk.toml")));
    assert_eq!(sweep.to_string(), as_version_2(include_str!("data/version-1-sweep.toml")));
    assert!(
        walk.compile().unwrap().setup().is_some() && sweep.compile().unwrap().sweep().is_some()
    );
}

#[test]
fn rule_files_saved_in_many_ways() {
    let expected = Definition::from_toml("prefer = 'x, y'\nstart = '1e3'").unwrap();
    let utf16: Vec<u8> = "\u{feff}prefer = \"x, y\"\r\nstart = 1e3"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [&[u8]; 5] = [
        "```toml\nstart =\u{a0}1e3\nprefer = 'x, y'\n```".as_bytes(),
        b"\xef\xbb\xbfversion = 1\r\nstart = 1e3\r\nprefer = ['x', 'y']\r\n",
        b"start = 1e3\rprefer = \"x, y\"",
        b"# Dani\xebl\n\n\tprefer\t=\t'x, y'  # why\n  start=1e3\n",
        &utf16,
    ];
    for file in files {
        assert_eq!(Definition::read(file).unwrap(), expected);
    }
}

#[test]
fn mistakes_name_their_cause() {
    let deep = format!("over = {}", "[".repeat(30_000));
    let cases = [
        ("", "is empty"),
        ("\n\nprefre = 'x'", "line 3: unknown key `prefre`; did you mean `prefer`?"),
        ("first_number = 0", "did you mean `first-number`?"),
        ("[rule]\npiece = 'king'", "unknown key `rule`"),
        ("version = 3\nsliders = 1", "up to version 2, not 3"),
        ("piece = king", "line 1: not valid TOML"),
        ("piece = “king”", "straight quotes"),
        ("<html>", "HTML page"),
        ("start = 1\nstart = 2", "line 2: not valid TOML"),
        ("piece = [1, 2]", "needs a string"),
        (&deep, "not valid TOML"),
        ("start = 1.5", "3/2 is not whole"),
        ("start = 'n'", "describes a move"),
        ("board = 'hex'", "did you mean `hex-spiral`?"),
        ("first-number = -1", "0 or more"),
        ("max-steps = -1", "0 or more"),
        ("terms = -1", "0 or more"),
        ("prefer = 'x'\nchooser = 'a330189'", "only one of them"),
        ("list = 'dead-ends'", "backtrack"),
        ("list = 'unvisited'\nprint = 'dx'", "no move leads"),
        ("where = 'last'", "needs `over`"),
        ("over = 'k=1..2'\nstart = 'k'\nlist = 'records'", "single walk"),
        ("over = 'k=1..2'\nstart = 'j'", "unknown name `j`"),
        ("over = 'last=1..2'\nstart = 'last'", "another name"),
    ];
    for (toml, message) in cases {
        let error = Definition::from_toml(toml)
            .and_then(|definition| definition.compile())
            .unwrap_err()
            .to_string();
        assert!(error.contains(message) && error.len() < 500, "{toml:.40}: {error}");
    }
    assert!(Definition::read(std::io::repeat(b'\n')).unwrap_err().to_string().contains("too long"));
}

#[test]
fn lists_say_why_they_end() {
    assert_eq!(terms("terms = 3"), (vec![1, 10, 3], Some(End::Cut)));
    assert_eq!(
        terms("max-steps = 2\nprint = 'step * 100 + dx'"),
        (vec![0, 102, 199], Some(End::StepLimit))
    );
    assert_eq!(
        terms("last-number = 9\nstart = 2\nlist = 'unvisited'"),
        (vec![1], Some(End::Complete))
    );
    assert_eq!(
        terms("max-steps = 2\nlist = 'unvisited'"),
        (vec![2, 4, 5, 6, 7, 8, 9], Some(End::Cut))
    );
    let (dead_ends, end) =
        terms("last-number = 4\npiece = 'wazir'\nwhen-stuck = 'backtrack'\nlist = 'dead-ends'");
    assert_eq!((dead_ends, end), (vec![4, 3, 2], Some(End::Complete)));
}

#[test]
fn overlays_replace_what_they_conflict_with() {
    let overlay = |id: &str, toml| {
        Entry::find(id.parse().unwrap())
            .unwrap()
            .definition
            .overlaid(&Definition::from_toml(toml).unwrap())
    };
    assert_eq!(overlay("A330189", "prefer = 'x'").get("chooser"), None);
    let swept = overlay("A328794", "over = 'k=1..3'\nstart = 'k'");
    assert_eq!(
        ["print", "offset", "walk-offset"].map(|key| swept.get(key)),
        [Some("digit(2)"), None, Some("0")]
    );
    assert_eq!(
        overlay("A323749", "over = ['m=2..3', 'j=1..1']")
            .compile()
            .unwrap()
            .sweep()
            .unwrap()
            .walk_count(),
        Some(2)
    );
}
