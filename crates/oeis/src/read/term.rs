//! What a reader gives.

/// A term that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its index, unless the file gives none.
    pub index: Option<i64>,
    /// The term itself.
    pub value: i64,
    /// Its line, from 1.
    pub line: u64,
    /// Whether `...` stands before it. That needs
    /// [`Hints::allows_gaps`](super::Hints::allows_gaps).
    pub follows_ellipsis: bool,
    /// Whether it is beyond 64 bits, so that `value` is 0. That needs
    /// [`Hints::allows_oversized`](super::Hints::allows_oversized).
    pub is_oversized: bool,
}

impl Term {
    /// A term that fits, with no `...` before it.
    pub const fn new(index: Option<i64>, value: i64, line: u64) -> Self {
        Self { index, value, line, follows_ellipsis: false, is_oversized: false }
    }
}

/// A row of a table, for a caller who wants to account for the cells that are not its terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Its index, unless the file gives none.
    pub index: Option<i64>,
    /// Its first term.
    pub term: i64,
    /// One for each of the [other columns](crate::Reader::other_columns).
    pub others: Vec<Cell>,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An integer.
    Integer(i64),
    /// Words, or nothing.
    Words,
    /// Some other numbers, such as a fraction or a list.
    Numbers,
}
