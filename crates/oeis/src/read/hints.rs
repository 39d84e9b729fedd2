//! What a caller tells the reader, and what the reader asks back.

use std::fmt;

use super::Term;
use crate::ANumber;

/// A way that terms are saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Pairs of an index and a term, as rows or in any usual punctuation.
    BFile,
    /// Integers with separators, and perhaps a label, brackets or row counters.
    List,
    /// An entry: in the internal format, as JSON, or as the text of its page.
    Entry,
    /// Several columns, as CSV, aligned text or JSON Lines.
    Table,
    /// Coordinates. Each point gives two terms in turn, which have the same index.
    Points,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::BFile, Self::List, Self::Entry, Self::Table, Self::Points];

    /// One word for it, as a flag would take.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BFile => "bfile",
            Self::List => "list",
            Self::Entry => "entry",
            Self::Table => "table",
            Self::Points => "points",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BFile => "b-file",
            Self::Points => "list of points",
            other => other.name(),
        })
    }
}

/// What is known of a file apart from its text, and what it may hold. By default, nothing is known,
/// and it must hold a run of terms that fit in 64 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// A name like `b316667.txt` gives an A-number, and makes a doubtful file a b-file.
    pub file_name: Option<String>,
    /// How to read it, whatever it looks like.
    pub format: Option<Format>,
    /// The column of a table that holds the terms, by its heading or its number from 1, or the
    /// label of the list that does.
    pub column: Option<String>,
    /// The headings to look for, before `a(n)`, `value` and `term`. Several give successive terms.
    pub expected: Vec<String>,
    /// The index of the sequence's first term, which turns a column that counts steps into indices.
    pub offset: Option<i64>,
    /// Whether indices may skip, and `...` may stand for terms left out.
    pub allows_gaps: bool,
    /// Whether terms whose indices go down are held, and given in the order of their indices.
    pub wants_rising_indices: bool,
    /// Whether a term beyond 64 bits is [marked](Term::is_oversized), and not an error.
    pub allows_oversized: bool,
}

impl Hints {
    /// The entry whose b-file the file is named as.
    pub(super) fn a_number(&self) -> Option<ANumber> {
        self.file_name.as_deref().and_then(ANumber::from_bfile_name)
    }

    /// Whether the user has given a format or a column.
    pub(super) fn say_how_to_read(&self) -> bool {
        self.format.is_some() || self.column.is_some()
    }
}

/// How a file's first rows read in one of the ways that they might.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The format that it would be.
    pub format: Format,
    /// The entry that the file names, as in [`Reader::a_number`](super::Reader::a_number).
    pub a_number: Option<ANumber>,
    /// The terms that those rows would give.
    pub terms: Vec<Term>,
}

/// How much a [`Candidate`] is like the terms that a caller is looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Not at all.
    None,
    /// Enough, unless another is more so.
    Some,
    /// So much that no other need be tried.
    Strong,
}
