//! How a b-file departs from the strict form that the OEIS asks for.

use std::fmt;

/// Something that the reader accepts in a b-file, and the OEIS does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Blemish {
    /// It begins with a byte-order mark.
    ByteOrderMark,
    /// A line ends in a carriage return.
    CarriageReturns,
    /// It has a character outside ASCII.
    NotAscii,
    /// It has a title or column names that are no comment.
    Headings,
    /// A comment comes after the first term.
    LateComments,
    /// A row has a tab.
    Tabs,
    /// A number is written as `10.0`, `+10` or `010`.
    Numerals,
    /// A row has something other than one space between its two numbers.
    Punctuation,
    /// The last line has no line feed.
    NoFinalLineFeed,
}

impl Blemish {
    /// What is wrong with a line that gave terms, if anything.
    pub(super) fn of_row(line: &str) -> Option<Self> {
        if line.split_once(' ').is_some_and(|(index, term)| is_strict(index) && is_strict(term)) {
            return None;
        }
        let is_numeral = |field: &str| field.parse::<f64>().is_ok();
        Some(if line.contains('#') {
            Self::LateComments
        } else if line.contains('\t') {
            Self::Tabs
        } else if line.split(' ').all(is_numeral) && line.split(' ').count() == 2 {
            Self::Numerals
        } else {
            Self::Punctuation
        })
    }
}

fn is_strict(numeral: &str) -> bool {
    let digits = numeral.strip_prefix('-').unwrap_or(numeral);
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit()) && !digits.is_empty();
    numeral == "0" || is_plain && !digits.starts_with('0')
}

impl fmt::Display for Blemish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ByteOrderMark => "a byte-order mark",
            Self::CarriageReturns => "CRLF or CR line ends",
            Self::NotAscii => "characters outside ASCII",
            Self::Headings => "a heading that is not a comment",
            Self::LateComments => "a comment after the first term",
            Self::Tabs => "tabs",
            Self::Numerals => "numbers not written as plain integers",
            Self::Punctuation => "rows that are not an index, one space and a term",
            Self::NoFinalLineFeed => "no line feed at its end",
        })
    }
}
