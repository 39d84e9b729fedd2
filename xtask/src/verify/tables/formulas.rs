//! Each operator and function of the language, on fixed arguments.

use anyhow::Result;
use trapped_knight_language::Infix;
use trapped_knight_rules::{Function, Numbering, Offset, Scope, Turn};

use super::{Sheet, value_or_error};

/// Negative, zero, small, prime powers, large and fractional. `least` is the least 64-bit integer.
#[rustfmt::skip]
const SINGLES: [&str; 27] = [
    "12", "0", "1", "2", "3", "7", "9", "10", "30", "64", "81", "97", "360", "1024", "10201", "510510",
    "1234567890", "2147483647", "600851475143", "4611686018427387904", "9223372036854775807", "-1",
    "-120", "least", "3.5", "-3.5", "0.25",
];

#[rustfmt::skip]
const PAIRS: [[&str; 2]; 24] = [
    ["17", "5"], ["5", "17"], ["12", "18"], ["6", "6"], ["6", "2"], ["0", "0"], ["0", "3"], ["3", "0"],
    ["1", "1"], ["-17", "5"], ["17", "-5"], ["-6", "-4"], ["-1", "63"], ["2", "62"], ["1234567", "100"],
    ["9223372036854775807", "2"], ["least", "-1"], ["least", "1"], ["3.5", "2"], ["3", "0.25"],
    ["3.5", "3.5"], ["-3.5", "1.2"], ["0.5", "-3"], ["0.5", "0"],
];

#[rustfmt::skip]
const TRIPLES: [[&str; 3]; 9] = [
    ["12", "18", "8"], ["0", "5", "7"], ["5", "3", "2"], ["-19", "91", "10"], ["0", "0", "0"],
    ["1", "65", "100"], ["165", "65", "100"], ["0.5", "3.5", "2"], ["0", "2", "3.5"],
];

pub(super) fn operators(sheet: &mut Sheet) -> Result<()> {
    // Other cases have a minus before a fraction, so that comes first.
    write(sheet, "-a", ["0", "7", "least", "3.5"].map(|a| format!("-({a})")))?;
    for symbol in Infix::ALL.map(Infix::symbol) {
        let operand = |a: &str| if a.starts_with('-') { format!("({a})") } else { a.to_owned() };
        write(
            sheet,
            symbol,
            PAIRS.map(|[a, b]| format!("{} {symbol} {}", operand(a), operand(b))),
        )?;
    }
    write(sheet, "not", ["0", "1", "-7", "0.5"].map(|a| format!("not {a}")))?;
    let memberships =
        ["5 in (5, 7)", "7 in (5, 7)", "6 in (5, 7)", "5 in (5, 5)", "0.5 in (0, 0.5)"];
    write(sheet, "in", memberships.map(str::to_owned))?;
    write(sheet, "not in", ["5 not in (5, 7)", "6 not in (5, 7)"].map(str::to_owned))
}

pub(super) fn functions(sheet: &mut Sheet) -> Result<()> {
    for &function in Function::ALL.iter().filter(|&&function| !reads_the_walk(function)) {
        let counts = function.name().arguments();
        let mut arguments: Vec<String> = Vec::new();
        arguments.extend(SINGLES.iter().filter(|_| counts.contains(&1)).map(|&a| a.to_owned()));
        arguments.extend(PAIRS.iter().filter(|_| counts.contains(&2)).map(|pair| pair.join(", ")));
        arguments.extend(TRIPLES.iter().filter(|_| counts.contains(&3)).map(|all| all.join(", ")));
        let word = function.word();
        write(sheet, word, arguments.iter().map(|arguments| format!("{word}({arguments})")))?;
    }
    Ok(())
}

/// Whether a function needs a square or a walk. It is then in the table of variables.
pub(super) fn reads_the_walk(function: Function) -> bool {
    let arguments = vec!["2"; *function.name().arguments().start()].join(", ");
    let call = Scope::default().with_square().expr(&format!("{}({arguments})", function.word()));
    call.is_ok_and(|call| !call.reads().is_empty())
}

fn write(sheet: &mut Sheet, word: &str, formulas: impl IntoIterator<Item = String>) -> Result<()> {
    sheet.word(word, |sheet| {
        for formula in formulas {
            sheet.case(&formula, value_of(&formula));
        }
        Ok(())
    })
}

fn value_of(formula: &str) -> String {
    let expr = match Scope::default().with_parameter("least").expr(formula) {
        Ok(expr) => expr.bind(&[i64::MIN]),
        Err(mistake) => return format!("[{}]", mistake.message()),
    };
    // Only an evaluation on a square may give a fraction. No formula here looks at the square.
    let square = Numbering::default().squares().next().expect("the board has a square");
    let turn = Turn::new(square, Offset::ZERO, 0, &|_| 0);
    value_or_error(expr.eval_exact(&turn, &square).map_err(|error| error.fault()))
}
