//! From a line to its fields, and from a field to an integer.

use std::num::IntErrorKind;

use super::Problem;
use super::error::excerpt;

const SEPARATORS: [char; 2] = [',', ';'];

/// What a spreadsheet leaves in place of a value. Taking one for a comment would drop a term.
const ERROR_CELLS: [&str; 6] = ["#N/A", "#VALUE!", "#DIV/0!", "#NUM!", "#REF!", "#NAME?"];

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// The line without its comment, and without the empty cells that spreadsheets add at the ends.
pub(super) fn content(line: &str) -> &str {
    let is_comment = |&at: &usize| !ERROR_CELLS.iter().any(|cell| line[at..].starts_with(cell));
    let before_comment = &line[..line.find('#').filter(is_comment).unwrap_or(line.len())];
    // A spreadsheet quotes a comment that holds a comma.
    if before_comment.trim() == "\"" { "" } else { before_comment.trim_matches(is_padding) }
}

/// The fields of some [`content`]. Nothing between two commas is an empty field.
pub(super) fn fields(content: &str) -> impl Iterator<Item = &str> {
    content
        .split(SEPARATORS)
        .flat_map(|cell| cell.split_whitespace().chain(cell.trim().is_empty().then_some("")))
        .map(|field| {
            field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
        })
}

/// The integer that a field is, even if it is written as `10.0` or `1.000e+01`.
pub(super) fn integer(field: &str) -> Result<i64, Problem> {
    let parsed = field.parse::<i64>().or_else(|_| field.replacen('−', "-", 1).parse());
    parsed.or_else(|error| match error.kind() {
        IntErrorKind::Empty => Err(Problem::MissingValue),
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            Err(Problem::OutOfRange(excerpt(field)))
        }
        _ if field.contains(char::REPLACEMENT_CHARACTER) => Err(Problem::NotUtf8(excerpt(field))),
        _ => whole_float(field).unwrap_or_else(|| Err(Problem::NotAnInteger(excerpt(field)))),
    })
}

/// `None` unless it is a float with nothing but zeros after the units.
fn whole_float(field: &str) -> Option<Result<i64, Problem>> {
    let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = whole.replacen('−', "-", 1);
    let exponent = exponent.parse::<usize>().ok()?;
    whole.parse::<i128>().ok().filter(|_| fraction.bytes().all(|byte| byte.is_ascii_digit()))?;
    let rounded = || Problem::Rounded(excerpt(field));
    // In `2.7e+11`, most of the digits were never written down.
    let Some((moved, rest)) = fraction.split_at_checked(exponent) else {
        return Some(Err(rounded()));
    };
    let value = format!("{whole}{moved}")
        .parse::<i64>()
        .ok()
        .filter(|value| value.unsigned_abs() <= 1 << 53);
    rest.bytes().all(|byte| byte == b'0').then(|| value.ok_or_else(rounded))
}

/// Whether some [`content`] is a title or a row of column names, and not a row of data with a typo.
pub(super) fn is_heading(content: &str) -> bool {
    let is_numeric = |field: &str| {
        let digits = field.trim_start_matches(['[', '(', '{', '"', '+', '-', '−', '.', '…']);
        digits.chars().next().is_none_or(|c| c.is_ascii_digit())
    };
    let mut fields = fields(content).filter(|field| !field.is_empty()).peekable();
    !fields.next().is_some_and(is_numeric) && (fields.peek().is_none() || !fields.all(is_numeric))
}

/// Whether some text has dots that stand for terms left out.
pub(super) fn has_ellipsis(text: &str) -> bool {
    text.contains("..") || text.contains(['…', '⋮'])
}

/// Whether some [`content`] has such dots and nothing else.
pub(super) fn is_ellipsis(content: &str) -> bool {
    content.chars().all(|c| is_padding(c) || ".…⋮|\"".contains(c)) && has_ellipsis(content)
}
