use std::fmt;

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// It has no terms.
    #[error("the file is empty: it has no terms")]
    Empty,
    /// It has text, which begins like this, but no terms.
    #[error("expected terms, found {0:?}; they must be a list, or a table with a line for each")]
    NoTerms(String),
    /// It is a web page.
    #[error("this is an HTML page, not a list of terms; the download may have failed")]
    Html,
    /// It has a NUL character.
    #[error(
        "this is binary data, not text (or UTF-16 without its byte-order mark; save it as UTF-8)"
    )]
    Binary,
    /// A line, or a text that must be held whole, has more than this many characters.
    #[error("too long: the limit is {0} characters")]
    TooLong(usize),
    /// More than this many lines in a row have no term.
    #[error("more than {0} lines in a row have no term")]
    EndlessPadding(u64),
    /// This field is not an integer.
    #[error("{0:?} is not an integer")]
    NotAnInteger(String),
    /// This integer does not fit in an `i64`.
    #[error("{0} does not fit in 64 bits")]
    OutOfRange(String),
    /// Two separators have nothing between them.
    #[error("a value is missing between two separators")]
    MissingValue,
    /// A row of a b-file has this many fields.
    #[error("expected two fields, an index and a term, but found {0}")]
    FieldCount(usize),
    /// This index comes twice.
    #[error("the index {0} is repeated")]
    RepeatedIndex(i64),
    /// The first index is followed by the second.
    #[error("there is a gap in the indices: {0} is followed by {1}")]
    IndexGap(i64, i64),
    /// The first index is followed by the second, which goes back.
    #[error("the indices are out of order: {0} is followed by {1}, so rows may be swapped")]
    IndexOrder(i64, i64),
    /// A list's brackets do not enclose it, or it goes on after `...`.
    #[error("the list is not closed, or goes on after its end")]
    Brackets,
    /// An entry is malformed, in the way described.
    #[error("{0}")]
    BadEntry(String),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// This number is written with too few digits, or is too large a float, to be known exactly.
    #[error("{0:?} is not an integer written in full, and may have been rounded")]
    Rounded(String),
    /// This field has a byte that is not UTF-8.
    #[error(
        "{0:?} is not an integer: it has a character that is not UTF-8, so save the file as UTF-8"
    )]
    NotUtf8(String),
    /// It has these columns or lists, and nothing says which one holds the terms.
    #[error("any of these columns or lists might hold the terms: {}", .0.join(", "))]
    WhichColumn(Vec<String>),
    /// The table has no such column, but has these.
    #[error("there is no column {:?}; the columns are {}", .0, .1.join(", "))]
    NoSuchColumn(String, Vec<String>),
    /// This line stands among or beside the rows, and is neither one of them nor a remark.
    #[error("{0:?} does not fit the rows round it")]
    Misfit(String),
    /// It has numbers beside its terms that are no remark, and nothing names the terms.
    #[error("there is a second list or table, and nothing says which holds the terms")]
    SecondList,
    /// The text begins as JSON does, and ends too soon.
    #[error("the JSON is cut short")]
    CutJson,
    /// The list of x and the list of y have different lengths.
    #[error("the two lists of coordinates have different lengths")]
    UnevenLists,
    /// The indices go down for more than this many terms.
    #[error("the indices go down, so the terms must be held, and the limit is {0} of them")]
    TooManyToTurn(usize),
    /// The numbers come in groups that are not pairs of an index and a term.
    #[error("the numbers come in groups, which may be one list or the rows of a table")]
    Groups,
    /// The last group of numbers begins with this one, and is cut short.
    #[error("the last group of numbers, which begins with {0}, is cut short")]
    BrokenGroup(String),
    /// A row of a list begins with the first count, and should begin with the second.
    #[error("this row is counted as starting at term {0}, but it starts at term {1}")]
    RowCounter(i64, i64),
}

/// A [`Problem`], and where it is.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: u64,
    /// What is wrong there.
    pub problem: Problem,
}

impl Problem {
    pub(super) fn at(self, line: u64) -> ReadError {
        ReadError { line, problem: self }
    }
}

/// The start of a text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{text:.40}{}", if text.chars().nth(40).is_some() { "…" } else { "" })
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            Problem::Empty | Problem::Io(_) | Problem::NoSuchColumn(..) => self.problem.fmt(f),
            _ => write!(f, "line {}: {}", self.line, self.problem),
        }
    }
}

impl std::error::Error for ReadError {}
