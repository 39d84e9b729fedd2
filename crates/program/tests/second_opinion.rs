//! Exported programs run in real Python and real `gp`, and must give the engine's terms.
//!
//! Without `gp`, or a `python3` that has SymPy, that language is skipped with a line on stderr. With
//! `REQUIRE_INTERPRETERS` set, as in CI, it is a failure.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use fastrand::Rng;
use trapped_knight_catalog::{Definition, Entry, List, Sequence};
use trapped_knight_program::{Lack, Language, program};
use trapped_knight_rules::{Function, Variable};
use trapped_knight_walker::Board;

fn run(language: Language, text: &str) -> Result<String, String> {
    let line: &[&str] =
        if language == Language::Python { &["python3", "-"] } else { &["gp", "-q", "-f"] };
    let mut command = Command::new(line[0]);
    command.args(&line[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| error.to_string())?;
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    if complaint.is_empty() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(complaint.into())
    }
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let mut found = Vec::new();
    for (language, probe) in [(Language::Python, "import sympy"), (Language::Pari, "1")] {
        match run(language, probe) {
            Ok(_) => found.push(language),
            Err(why) => {
                assert!(std::env::var_os("REQUIRE_INTERPRETERS").is_none(), "{language:?}: {why}");
                // The test harness would hide `eprintln!`.
                let notice =
                    format!("SKIPPED: the programs in {language:?}, which is not installed\n");
                std::io::stderr().write_all(notice.as_bytes()).unwrap();
            }
        }
    }
    found
});

struct Case {
    sequence: Sequence,
    limit: usize,
    terms: Vec<i64>,
}

impl Case {
    /// `None` if the engine fails on it, as when a random rule divides by zero.
    fn new(sequence: Sequence, limit: usize) -> Option<Self> {
        let terms = sequence.terms().ok()?.take(limit).map(|term| term.ok().map(|term| term.value));
        Some(Self { terms: terms.collect::<Option<_>>()?, sequence, limit })
    }

    fn program(&self, language: Language) -> Result<String, Lack> {
        program(
            self.sequence.setup().unwrap(),
            self.sequence.columns(),
            self.limit as u64,
            language,
        )
    }
}

/// One interpreter runs them all, since SymPy is slow to load. No program sees another's names.
fn assert_programs_agree(cases: &[Case]) {
    for &language in LANGUAGES.iter() {
        let programs: Vec<String> =
            cases.iter().map(|case| case.program(language).unwrap()).collect();
        let outputs: Vec<String> = if language == Language::Python {
            let script: String =
                programs.iter().map(|text| format!("exec({text:?}, {{}})\n")).collect();
            run(language, &script).unwrap().lines().map(str::to_owned).collect()
        } else {
            programs.iter().map(|text| run(language, text).unwrap_or_else(|why| why)).collect()
        };
        assert_eq!(outputs.len(), cases.len());
        for ((case, text), output) in cases.iter().zip(&programs).zip(outputs) {
            assert!(
                output.trim() == format!("{:?}", case.terms),
                "{text}\ngives {output:.300}\nfor {:?}",
                case.terms
            );
        }
    }
}

fn compiled(toml: &str) -> Option<Sequence> {
    Definition::from_toml(&format!("version = 2\n{toml}")).ok()?.compile().ok()
}

#[test]
fn the_three_seeds_give_all_their_terms() {
    let case = |id: &str| {
        Case::new(Entry::find(id.parse().unwrap()).unwrap().definition.compile().unwrap(), 10_000)
    };
    let cases = ["A335844", "A330189", "A328794"].map(|id| case(id).unwrap());
    assert_eq!(cases.each_ref().map(|case| case.terms.len()), [529, 657, 377]);
    assert_programs_agree(&cases);
}

#[test]
fn every_entry_that_has_a_program_agrees() {
    let sequences =
        Entry::all().unwrap().into_iter().map(|entry| entry.definition.compile().unwrap());
    let paths = sequences.filter(|sequence| sequence.list() == Some(List::Path));
    let exported = paths.filter(|sequence| {
        program(sequence.setup().unwrap(), sequence.columns(), 1, Language::Pari).is_ok()
    });
    let cases: Vec<Case> = exported.map(|sequence| Case::new(sequence, 150).unwrap()).collect();
    assert!(cases.len() > 50);
    assert_programs_agree(&cases);
}

#[test]
fn every_name_and_every_board_is_spelled_rightly() {
    let variables = Variable::ALL.iter().map(|variable| variable.word().to_owned());
    let calls = Function::ALL.iter().flat_map(|function| {
        let arguments =
            [["n", "3", "4"], ["x*y - 2", "7", "x"], ["2", "y", "5"], ["n*n", "from_n", "2"]];
        let counts = function.name().arguments().take(2);
        counts.flat_map(move |count| {
            arguments.map(|all| format!("{}({})", function.word(), all[..count].join(", ")))
        })
    });
    let mut tomls: Vec<String> = variables
        .chain(calls)
        .map(|print| format!("piece = 'knight+(2,4)'\nprefer = 'n % 5'\nprint = '{print}'"))
        .collect();
    tomls.extend(Board::ALL.iter().map(|board| {
        format!("board = '{board}'\nprefer = 'unvisited_neighbors'\nfirst-number = 3")
    }));
    tomls.push(
        "chooser = 'a330189'\nonly = 'n % 7'\nprint = 'choices, shortlist, best_key, dx'"
            .to_owned(),
    );
    let cases: Vec<Case> = tomls.iter().filter_map(|toml| Case::new(compiled(toml)?, 61)).collect();
    let words = Variable::ALL
        .iter()
        .map(|variable| variable.word())
        .chain(Function::ALL.iter().map(|function| function.word()));
    for word in words {
        assert!(
            cases.iter().any(|case| case.sequence.columns()[0].to_string().starts_with(word)),
            "{word}"
        );
    }
    assert_programs_agree(&cases);
}

/// An operand of any kind: whole, fractional, negative or a truth.
fn random_leaf(random: &mut Rng) -> String {
    const CONSTANTS: [&str; 8] = ["2", "3", "-2", "0.5", "-7/2", "4/2", "n > 5", "x < y"];
    match random.bool() {
        true => format!("({})", random.choice(CONSTANTS).unwrap()),
        // Those at the end are known only once the move is made.
        false => {
            random.choice(&Variable::ALL[..Variable::ALL.len() - 3]).unwrap().word().to_owned()
        }
    }
}

fn random_expr(random: &mut Rng, depth: u32) -> String {
    const FORMS: [&str; 21] = [
        "A + B",
        "A - B",
        "A * B",
        "A / B",
        "A // B",
        "A % B",
        "A ^ 2",
        "A < B",
        "A >= B",
        "A == B",
        "A != B",
        "A and B",
        "A or B",
        "not A",
        "-A",
        "A in (1, B)",
        "min(A, B)",
        "abs(A)",
        "floor(A)",
        "if(A, B, 1)",
        "gcd(floor(A), 6)",
    ];
    if depth == 0 {
        return random_leaf(random);
    }
    let form = random.choice(FORMS).unwrap();
    let mut operand = || {
        let depth = random.u32(..depth);
        random_expr(random, depth)
    };
    format!("({})", form.replace('A', &operand()).replace('B', &operand()))
}

#[test]
fn every_name_takes_every_kind_of_operand() {
    const OPERANDS: [&str; 6] = ["(n + 1)", "(n/2)", "(2*n/2 + 1)", "(-n)", "(n > 5)", "best_key"];
    let mut forms: Vec<String> =
        ["A ^ 2", "max(A, 1/2) ^ (-1)", "2 ^ (A > 3)", "A / 3", "A // 2", "A % 3", "-A", "A"]
            .map(str::to_owned)
            .to_vec();
    for function in Function::ALL {
        let count = *function.name().arguments().start();
        forms.push(format!("{}({})", function.word(), ["A", "3", "A"][..count].join(", ")));
    }
    let mut cases = Vec::new();
    for form in &forms {
        let before = cases.len();
        for (operand, key) in
            OPERANDS.iter().zip(["n"; 5]).chain([(&"best_key", "n/2"), (&"best_key", "n > 5")])
        {
            let print = form.replace('A', operand);
            let toml = format!("prefer = '{key}'\nprint = 'floor(6 * ({print}))'");
            cases.extend(compiled(&toml).and_then(|sequence| Case::new(sequence, 12)));
        }
        assert!(cases.len() > before, "{form}");
    }
    for toml in [
        "prefer = 'max(n,1/2)^(-1)*n'".to_owned(),
        "prefer = 'n>5'\nprint = 'best_key'".to_owned(),
        "prefer = 'n/2'\nprint = '2*best_key'".to_owned(),
        format!("prefer = 'n{}'", "/1".repeat(300)),
    ] {
        cases.push(Case::new(compiled(&toml).unwrap(), 12).unwrap());
    }
    assert_programs_agree(&cases);
}

#[test]
fn seeded_random_rules_agree() {
    let mut random = Rng::with_seed(28);
    let mut cases = Vec::new();
    while cases.len() < 120 {
        let toml = format!(
            "board = '{}'\npiece = '{}'\nfirst-number = {}\nstart = {}\nlast-number = {}\n\
             prefer = '{}, {}'\nonly = '{} or n % 3'\nprint = 'n, floor({}), {}'",
            random.choice(Board::ALL).unwrap(),
            random
                .choice(["knight", "(0,1)+(1,1)", "(1,3)+(0,2)", "move(1,0)+move(-2,1)+move(0,-1)"])
                .unwrap(),
            random.u8(0..3),
            random.u8(3..40),
            random.choice([90, 1_000_000]).unwrap(),
            random_expr(&mut random, 3),
            random_expr(&mut random, 2),
            random_expr(&mut random, 2),
            random_expr(&mut random, 4),
            random
                .choice(["choices", "shortlist", "crosses", "unvisited_between", "x < y"])
                .unwrap(),
        );
        cases.extend(compiled(&toml).and_then(|sequence| Case::new(sequence, 100)));
    }
    assert_programs_agree(&cases);
}

#[test]
fn what_a_program_lacks_is_named() {
    for (toml, feature) in [
        ("piece = 'queen'", "a rider"),
        ("piece = 'anywhere'", "`anywhere`"),
        ("walkers = 2", "several walkers"),
        ("visits = 2", "more than one visit"),
        ("when-stuck = 'backtrack'", "backtracking"),
    ] {
        let lack =
            Case::new(compiled(toml).unwrap(), 1).unwrap().program(Language::Python).unwrap_err();
        assert!(lack.to_string().contains(feature), "{lack}");
    }
}
