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

pub(super) fn integer(field: &str) -> Result<i64, Problem> {
    let parsed = match field.strip_prefix('−') {
        Some(digits) => format!("-{digits}").parse(),
        None => field.parse::<i64>(),
    };
    parsed.map_err(|error| match error.kind() {
        IntErrorKind::Empty => Problem::MissingValue,
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            Problem::OutOfRange(excerpt(field))
        }
        _ => Problem::NotAnInteger(excerpt(field)),
    })
}

/// Whether a heading names two columns, as `n,a(n)` does.
pub(super) fn names_two_columns(heading: &str) -> bool {
    heading.split(SEPARATORS).count() == 2 && fields(heading).count() == 2
}

/// Whether some [`content`] is a title or a row of column names, and not a row of data with a typo.
pub(super) fn is_heading(content: &str) -> bool {
    let is_numeric = |field: &str| {
        let digits = field.trim_start_matches(['[', '(', '{', '"', '+', '-', '−', '.']);
        digits.chars().next().is_none_or(|c| c.is_ascii_digit())
    };
    let mut fields = fields(content).filter(|field| !field.is_empty()).peekable();
    !fields.next().is_some_and(is_numeric) && (fields.peek().is_none() || !fields.all(is_numeric))
}
