//! A verdict covers the whole file: no part that is right makes up for one that is wrong or unread.

use fastrand::Rng;
use trapped_knight_job::{Input, Job, Request, Standing};

/// The command's status, and what it prints.
fn check(request: &Request, text: &str) -> (u8, String) {
    match Job::new(request.clone()).unwrap().check(Input::text(text)) {
        Ok(checked) => (status_of(checked.agrees), checked.to_string()),
        Err(error) => (2, error.to_string()),
    }
}

fn identify(text: &str) -> (u8, String) {
    let found = Job::new(Request::default()).unwrap().identify_terms(Input::text(text)).unwrap();
    (status_of(found.is_known()), format!("{found}\n{}", found.notes.join("\n")))
}

fn status_of(verdict: Standing<bool>) -> u8 {
    verdict.established().map_or(3, |is_right| u8::from(!is_right))
}

fn classic() -> Request {
    Request::named("A316667")
}

fn listing(name: &str) -> String {
    std::fs::read_to_string(format!("tests/listings/{name}")).unwrap()
}

#[test]
fn each_listing_gets_its_answer() {
    for (name, status, words) in [
        ("numbered-moves.txt", 0, "(read from column square): all 12 terms"),
        ("list-then-seconds.txt", 0, "all 20 terms"),
        ("x-list-y-list.txt", 0, "(read from the lists x and y): all 20 terms"),
        ("underscored-labels.txt", 0, "square_list"),
        ("board-then-list.txt", 0, "Lines 1 to 7 were not read"),
        ("progress-then-list.txt", 0, "all 20 terms"),
        ("two-line-records.txt", 2, "a table with a line for each"),
        ("wrong/square-column.csv", 1, "(read from column square) at term 3"),
        ("wrong/counts-from-0.csv", 1, "the file counts from 0"),
        ("wrong/indented.json", 1, "at term 1 (line 2)"),
        ("wrong/another-walk.json", 1, "at term 5"),
        ("wrong/expected-and-got.csv", 3, "NOT checked against A316667: column got."),
        ("wrong/from-and-to.csv", 3, "column to."),
        ("wrong/second-list.txt", 3, "line 2."),
    ] {
        let (found, verdict) = check(&classic(), &listing(name));
        assert!(found == status && verdict.contains(words), "{name}: {found}: {verdict}");
    }
    let of_x = Request::named("A324606").with("column", "x_list");
    assert_eq!(check(&of_x, &listing("underscored-labels.txt")).0, 0);
}

#[test]
fn an_open_verdict_is_two_lines_with_the_option_that_settles_it() {
    let terms = Job::new(classic()).unwrap().terms().unwrap().value.0;
    let rows: String =
        (1..=1000).zip(&terms).map(|(index, term)| format!("{index} {term}\n")).collect();
    for (text, option, value) in [
        (format!("{rows}continued:\n7, 7, 7, 7, 7, 7, 7\n"), "column", "2"),
        (listing("wrong/expected-and-got.csv"), "column", "expected"),
        (listing("wrong/second-list.txt"), "column", "First 5"),
        (
            "The numbers that the knight lands on in this run: 1, 10, 3, 6\nOthers: 5, 5"
                .to_owned(),
            "column",
            "The numbers that the knight lands on in …",
        ),
        ("1, 10, 3, 6, 9\n\nBoard:\n5 4 3\n6 1 2\n".to_owned(), "column", "line 1"),
        ("0 0 1\n2 -1 10\n1 1 99\n-1 0 99\n1 -1 99\n0 1 99".to_owned(), "format", "points"),
    ] {
        let (status, verdict) = check(&classic(), &text);
        assert!(status == 3 && verdict.lines().count() == 2, "{verdict}");
        assert!(verdict.replace('"', "").contains(&format!("`--{option} {value}`")), "{verdict}");
        assert_eq!(check(&classic().with(option, value), &text).0, 0, "{verdict}");
    }
}

#[test]
fn json_is_read_as_json_however_it_is_laid_out() {
    for text in [
        "{\n \"piece\": \"knight\",\n \"steps\": 3,\n \"path\": [\n  1,\n  10,\n  3,\n  6\n ]\n}",
        "{\"walk\": {\"moves\": [{\"move\": 0, \"cell\": 1}, {\"cell\": 10, \"move\": 1},\n{\"move\": 2, \"cell\": 3}, {\"move\": 3, \"cell\": 6}]}}",
        "{\"data\": [1, 10, 3, 6]}",
        "{\"x\": [0, 2, 1, -1], \"y\": [0, -1, 1, 0]}",
        "[{\"at\": [0, 0], \"square\": 1}, {\"at\": [2, -1], \"square\": 10}, {\"at\": [1, 1], \"square\": 3}, {\"at\": [-1, 0], \"square\": 6}]",
    ] {
        let (status, verdict) = check(&classic(), text);
        assert!(status == 0 && verdict.contains("all 4 terms"), "{text}: {verdict}");
    }
    assert!(
        check(&classic(), "[{\"square\": 1},\n{\"square\": 10},\n{\"square\": 3")
            .1
            .contains("JSON")
    );
}

#[test]
fn numbers_that_hide_on_the_line_of_a_list_are_not_overlooked() {
    for text in [
        "a=[1, 10, 3, 6], b=[9, 9, 9, 9]",
        "1, 10, 3, 6 (and then 5, 5, 5)",
        "1, 10, 3, 6, step-limit, 5, 5",
        "got 5 5 5 wanted: 1, 10, 3, 6",
        "What the program printed on its second run was 5 5 5 and not: 1, 10, 3, 6",
        "got 5 5 5 x: [0, 2, 1, -1, 1]\ny: [0, -1, 1, 0, -1]",
        "x = [0, 2, 1, -1, 1, step-limit, 7, 7]\ny = [0, -1, 1, 0, -1]",
        "1, 10, 3, 6\n\nthen to 5\nthen to 7\n",
    ] {
        assert_ne!(check(&classic(), text).0, 0, "{text}");
    }
}

#[test]
fn a_closing_sentence_is_never_taken_for_the_terms() {
    let closing = "\nTrapped after 2015 steps at square 2084.\n";
    for (text, status) in [
        ("[np.int64(1), np.int64(10), np.int64(3)]", 0),
        ("[np.int64(1), np.int64(10), np.int64(7)]", 1),
        ("Start: (0, 0)\n[(0, 0), (2, -1), (1, 1), (-1, 0), (1, -1)]", 0),
        ("Start: (0, 0)\n[(0, 0), (2, -1), (1, 1), (-1, 0), (9, 9)]", 1),
        ("Step 1\nSquare: 1\n\nStep 2\nSquare: 7", 2),
        ("1 1", 0),
    ] {
        let (found, verdict) = check(&classic(), &format!("{text}{closing}"));
        assert!(found == status && !verdict.contains("term 2016"), "{text}: {verdict}");
    }
}

#[test]
fn a_few_numbers_do_not_pass_for_shifted_coordinates() {
    for text in
        ["1 77 1\n2 79 10", "x=0 y=1", "[Point(x=0, y=0), Point(x=5, y=-8), Point(x=6, y=1)]"]
    {
        assert_ne!(check(&classic(), text).0, 0, "{text}");
    }
    assert_eq!(check(&classic(), "1 77 1\n2 79 10\n3 78 3\n4 76 6").0, 0);
}

#[test]
fn a_path_of_points_may_be_called_a_path() {
    let (status, verdict) = check(&classic(), "path = [(0, 0), (2, -1), (1, 1), (-1, 0)]");
    assert!(status == 0 && verdict.contains("all 4 terms"), "{verdict}");
}

#[test]
fn named_terms_are_found_after_other_long_members_of_a_json_document() {
    let values = Job::new(classic().with("print", "n, x")).unwrap().terms().unwrap().value.0;
    let column = |place| Vec::from_iter(values.iter().copied().skip(place).step_by(2));
    let printed = |squares: &[i64]| format!("{{\"x\": {:#?},\n\"path\": {squares:#?}}}", column(1));
    let status = |squares: &[i64]| check(&classic(), &printed(squares).replace(",\n]", "\n]")).0;
    let mut squares = column(0);
    assert_eq!(status(&squares), 0);
    squares[1500] += 1;
    assert_eq!(status(&squares), 1);
}

#[test]
fn two_lists_are_points_to_the_end() {
    let lists = listing("x-list-y-list.txt");
    assert_eq!(check(&classic(), &lists.replace("-3, -1]", "-3, 7]")).0, 1);
    assert_eq!(check(&classic(), &lists.replace("-3, -1]", "-3]")).0, 2);
    assert_eq!(check(&classic(), &format!("{lists}z = [7, 7, 7]")).0, 3);
}

#[test]
fn a_label_that_comes_on_every_line_names_no_column() {
    assert_eq!(check(&classic(), "path: 1, 10, 3\npath: 6, 9, 4\n").0, 3);
}

#[test]
fn identify_covers_the_file_too() {
    assert_ne!(identify(&listing("wrong/indented.json")).0, 0);
    assert_eq!(identify(&listing("wrong/second-list.txt")).0, 3);
    for name in ["board-then-list.txt", "x-list-y-list.txt"] {
        let (status, found) = identify(&listing(name));
        assert!(status == 0 && found.contains("A316667"), "{found}");
    }

    let long = Job::new(Request::named("A323763").with("terms", 150_000)).unwrap();
    let mut terms = long.terms().unwrap().value.0;
    let printed = |terms: &[i64]| terms.iter().map(|term| format!("{term}\n")).collect::<String>();
    let (status, found) = identify(&printed(&terms));
    assert!(status == 0 && found.starts_with("A323763") && !found.contains("only"), "{found}");
    terms[119_999] += 1;
    let (status, found) = identify(&printed(&terms));
    assert!(status == 1 && found.contains("A323763 begins so, and differs"), "{found}");
}

/// One column or list of a print-out.
#[derive(Clone)]
struct Field {
    name: &'static str,
    values: Vec<i64>,
}

#[derive(Clone, Copy, Debug)]
enum Layout {
    Bare(&'static str),
    Headed(&'static str),
    Markdown,
    Sentences,
    Pairs,
    JsonLines,
    IndentedJson,
    LabelledLists,
    BareLists,
    Records,
    Yaml,
    BareRecords,
}

const LAYOUTS: [Layout; 15] = [
    Layout::Bare(" "),
    Layout::Bare(","),
    Layout::Headed(","),
    Layout::Headed("\t"),
    Layout::Headed(" "),
    Layout::Markdown,
    Layout::Sentences,
    Layout::Pairs,
    Layout::JsonLines,
    Layout::IndentedJson,
    Layout::LabelledLists,
    Layout::BareLists,
    Layout::Records,
    Layout::Yaml,
    Layout::BareRecords,
];

impl Layout {
    fn shows_names(self) -> bool {
        !matches!(self, Self::Bare(_) | Self::BareLists | Self::BareRecords)
    }

    fn is_a_table(self) -> bool {
        !matches!(
            self,
            Self::LabelledLists | Self::BareLists | Self::Records | Self::Yaml | Self::BareRecords
        )
    }

    fn print(self, fields: &[Field]) -> String {
        let rows =
            |cell: fn(&str, i64) -> String, between: &str, around: [&str; 2]| -> Vec<String> {
                let row = |at: usize| {
                    let cells: Vec<String> =
                        fields.iter().map(|field| cell(field.name, field.values[at])).collect();
                    format!("{}{}{}", around[0], cells.join(between), around[1])
                };
                (0..fields[0].values.len()).map(row).collect()
            };
        let bare = |_: &str, value: i64| value.to_string();
        let quoted = |name: &str, value| format!("\"{name}\": {value}");
        let with_colon = |name: &str, value| format!("{name}: {value}");
        let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
        let lists = |line: fn(&Field) -> String| fields.iter().map(line).collect();
        let lines = match self {
            Self::Bare(between) => rows(bare, between, ["", ""]),
            Self::Headed(between) => {
                [vec![names.join(between)], rows(bare, between, ["", ""])].concat()
            }
            Self::Markdown => {
                let heading = format!("| {} |\n|{}", names.join(" | "), "---|".repeat(names.len()));
                [vec![heading], rows(bare, " | ", ["| ", " |"])].concat()
            }
            Self::Sentences => {
                rows(|name, value| format!("{name} {value}"), ", with ", ["Now at ", "."])
            }
            Self::Pairs => rows(|name, value| format!("{name}={value}"), " ", ["", ""]),
            Self::JsonLines => rows(quoted, ", ", ["{", "}"]),
            Self::IndentedJson => vec![format!(
                "[\n{}\n]",
                rows(quoted, ",\n    ", ["  {\n    ", "\n  }"]).join(",\n")
            )],
            Self::LabelledLists => lists(|field| format!("{} = {:?}", field.name, field.values)),
            Self::BareLists => lists(|field| format!("{:?}", field.values)),
            Self::Records => rows(with_colon, "\n", ["", "\n"]),
            Self::Yaml => rows(with_colon, "\n  ", ["- ", ""]),
            Self::BareRecords => rows(bare, "\n", ["", "\n"]),
        };
        lines.join("\n") + "\n"
    }
}

/// A walk's squares, and perhaps a counter, its coordinates and a second copy of the squares.
fn random_fields(random: &mut Rng, request: &Request) -> Vec<Field> {
    let values =
        Job::new(request.clone().with("print", "n, x, y")).unwrap().terms().unwrap().value.0;
    let len = random.usize(8..60).min(values.len() / 3);
    let field = |name, place: usize| Field {
        name,
        values: values.iter().copied().skip(place).step_by(3).take(len).collect(),
    };
    let mut groups =
        vec![vec![field(random.choice(["square", "cell", "value", "got", "where"]).unwrap(), 0)]];
    groups.extend(random.bool().then(|| vec![field("x", 1), field("y", 2)]));
    groups.extend((random.u8(..4) == 0).then(|| vec![field("again", 0)]));
    random.shuffle(&mut groups);
    if random.bool() {
        // Two bare columns are a b-file, whose index begins at the offset.
        let first = if groups.concat().len() == 1 { 1 } else { random.i64(0..2) };
        let counter = Field { name: "step", values: (first..).take(len).collect() };
        groups.insert(0, vec![counter]);
    }
    groups.concat()
}

#[test]
fn a_right_file_never_differs_and_a_spoilt_one_never_agrees() {
    let mut random = Rng::with_seed(45);
    let mut agreeing = 0;
    for round in 0..900 {
        let request = Request::default()
            .with("piece", random.choice(["knight", "camel", "zebra"]).unwrap())
            .with("prefer", random.choice(["n", "divisors(n)", "x^2+y^2"]).unwrap())
            .with("start", random.u8(1..50))
            .with("max-steps", 100);
        let fields = random_fields(&mut random, &request);
        let len = fields[0].values.len();
        if len < 8 {
            continue;
        }
        let layout = LAYOUTS[round % LAYOUTS.len()];
        let is_json = matches!(layout, Layout::IndentedJson);
        let around = [["", ""], ["My walk\n", ""], ["", "\nTrapped after 99 steps at (3, 4).\n"]];
        let [before, after] = around[if is_json { 0 } else { random.usize(..3) }];
        let printed = |fields: &[Field]| format!("{before}{}{after}", layout.print(fields));
        let (status, verdict) = check(&request, &printed(&fields));
        assert_ne!(status, 1, "{verdict}\n{}", printed(&fields));
        let is_a_bare_pair = !layout.shows_names() && fields.len() == 2 && fields[0].name != "step";
        assert!(
            status == 0 || is_a_bare_pair || !layout.is_a_table(),
            "{verdict}\n{}",
            printed(&fields)
        );
        agreeing += usize::from(status == 0);

        let is_named = |field: &Field| {
            layout.shows_names() && ["square", "cell", "value"].contains(&field.name)
        };
        let has_named_terms = fields.iter().any(is_named);
        let assert_is_caught = |spoilt: &[Field]| {
            let (status, verdict) = check(&request, &printed(spoilt));
            assert_ne!(status, 0, "{verdict}\n{}", printed(spoilt));
        };
        for place in (0..fields.len()).filter(|&place| !has_named_terms || is_named(&fields[place]))
        {
            let somewhere = random.usize(..len);
            let row = random.choice([0, len - 1, somewhere]).unwrap();
            for rows in [row..row + 1, row.max(1)..len] {
                let mut spoilt = fields.clone();
                let by = random.choice([1, -1, 7, 1000]).unwrap();
                spoilt[place].values[rows].iter_mut().for_each(|value| *value += by);
                assert_is_caught(&spoilt);
            }
        }
        let mut all_by_one = fields.clone();
        all_by_one.iter_mut().flat_map(|field| &mut field.values).for_each(|value| *value += 1);
        assert_is_caught(&all_by_one);
    }
    assert!(agreeing > 600, "{agreeing}");
}
