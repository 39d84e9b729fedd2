//! One reader for every way that terms are saved.

mod entry;
mod error;
mod fields;
mod lines;
mod opening;
mod rows;
mod scan;
mod table;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use entry::{Entry, Kind};
pub use error::{Problem, ReadError};
pub use lines::read_text;
use lines::{Line, Lines, MAX_LINE_LEN};
use opening::{Layout, Opening};
use rows::Found;

use crate::ANumber;

/// The most lines in a row that may be blank or comments.
const MAX_PADDING: u64 = 100_000;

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
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BFile => "b-file",
            Self::List => "list",
            Self::Entry => "entry",
            Self::Table => "table",
        })
    }
}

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
}

/// What is known of a file apart from its text. By default, nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// A name like `b316667.txt` gives an A-number, and makes a doubtful file a b-file.
    pub file_name: Option<String>,
    /// How to read it, whatever it looks like.
    pub format: Option<Format>,
    /// The column of a table that holds the terms, by its heading or its number from 1.
    pub column: Option<String>,
    /// The headings to look for, if no column is called `a(n)`, `value` or `term`. Several give
    /// successive terms.
    pub expected: Vec<String>,
}

/// The terms in a file, read as they are asked for. There is at least one, or an error; it ends
/// after an error.
#[derive(Debug)]
pub struct Reader<R> {
    lines: std::iter::Chain<std::vec::IntoIter<Result<Line, ReadError>>, Lines<R>>,
    /// `None` for an entry, whose terms are all `listed`.
    layout: Option<Layout>,
    listed: VecDeque<Term>,
    a_number: Option<ANumber>,
    is_synthesized: bool,
    headings: usize,
    label: Option<String>,
    /// What is left of the latest line.
    found: Found,
    line: u64,
    has_terms: bool,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader with no other [`Hints`] than these two.
    pub fn new(
        input: R,
        file_name: Option<&str>,
        format: Option<Format>,
    ) -> Result<Self, ReadError> {
        Self::with_hints(
            input,
            &Hints { file_name: file_name.map(str::to_owned), format, ..Hints::default() },
        )
    }

    /// Reads enough to tell the [`Format`]. Comments, blank lines and up to five rows of headings are
    /// skipped.
    pub fn with_hints(input: R, hints: &Hints) -> Result<Self, ReadError> {
        let mut rest = Lines::new(input);
        let mut opening = Opening::read(&mut rest)?;
        let named = hints.file_name.as_deref().and_then(ANumber::from_bfile_name);
        let (mut a_number, is_synthesized) =
            (opening.a_number().or(named), opening.is_synthesized());
        let kind = match hints.format {
            None => opening.entry_kind(),
            Some(format) => {
                (format == Format::Entry).then(|| opening.entry_kind().unwrap_or(Kind::Internal))
            }
        };
        let layout = kind.is_none().then(|| opening.layout(hints, named.is_some())).transpose()?;
        let mut lines =
            opening.lines.into_iter().map(Ok).collect::<Vec<_>>().into_iter().chain(rest);
        let mut listed = VecDeque::new();
        if let Some(kind) = kind {
            let entry = Entry::new(kind, &lines::join(lines.by_ref(), MAX_LINE_LEN)?)?;
            (a_number, listed) = (entry.id.or(a_number), entry.terms()?.into());
        }
        let (headings, label, found) = (opening.headings, opening.label, Found::new());
        Ok(Self {
            lines,
            layout,
            listed,
            a_number,
            is_synthesized,
            headings,
            label,
            found,
            line: 0,
            has_terms: false,
            has_ended: false,
        })
    }

    /// How the file is being read.
    pub fn format(&self) -> Format {
        match self.layout {
            Some(Layout::BFile(_) | Layout::Pairs(_)) => Format::BFile,
            Some(Layout::List(_)) => Format::List,
            Some(Layout::Table(_)) => Format::Table,
            None => Format::Entry,
        }
    }

    /// The A-number in the entry, at the start of a title or a label, or else in the file's name.
    pub fn a_number(&self) -> Option<ANumber> {
        self.a_number
    }

    /// Whether a b-file says that it was synthesized from the entry, and so adds no terms to it.
    pub fn is_synthesized(&self) -> bool {
        self.is_synthesized
    }

    /// How many rows before the terms were skipped as titles or column names.
    pub fn headings(&self) -> usize {
        self.headings
    }

    /// What was skipped before the first term on its own row, such as `Out[3]=`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The headings or numbers of the columns that a table's terms come from.
    pub fn columns(&self) -> &[String] {
        if let Some(Layout::Table(table)) = &self.layout { &table.labels } else { &[] }
    }

    /// The line of a sweep's table at which the terms ended, because that walk has no value.
    pub fn stopped_at(&self) -> Option<u64> {
        matches!(&self.layout, Some(Layout::Table(table)) if table.has_stopped).then_some(self.line)
    }

    fn next_term(&mut self) -> Result<Option<Term>, ReadError> {
        let mut padding = 0;
        while self.found.is_empty() && self.stopped_at().is_none() {
            let Some(layout) = &mut self.layout else { return Ok(self.listed.pop_front()) };
            if padding > MAX_PADDING {
                return Err(Problem::EndlessPadding(MAX_PADDING).at(self.line));
            }
            let Some(Line { number, text }) = self.lines.next().transpose()? else {
                layout.finish().map_err(|problem| problem.at(self.line))?;
                break;
            };
            (self.line, padding) = (number, padding + 1);
            layout.read(&text, &mut self.found).map_err(|problem| problem.at(number))?;
        }
        match self.found.pop_front() {
            None if !self.has_terms => Err(Problem::Empty.at(self.line)),
            term => Ok(term.map(|(index, value)| Term { index, value, line: self.line })),
        }
    }
}

impl Layout {
    fn read(&mut self, line: &str, found: &mut Found) -> Result<(), Problem> {
        match (self, fields::content(line)) {
            (_, "") => Ok(()),
            (Self::BFile(indices), row) => {
                let (index, value) = rows::pair(row)?;
                indices.next(index).map(|index| found.push_back((Some(index), value)))
            }
            (Self::Pairs(pairs), row) => pairs.read(row, found),
            (Self::List(list), row) => list.read(row, found),
            (Self::Table(table), _) => table.read(line, found),
        }
    }

    fn finish(&self) -> Result<(), Problem> {
        match self {
            Self::Pairs(pairs) => pairs.finish(),
            Self::List(list) => list.finish(),
            Self::BFile(_) | Self::Table(_) => Ok(()),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Term, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let term = if self.has_ended { None } else { self.next_term().transpose() };
        (self.has_terms, self.has_ended) = (true, !matches!(term, Some(Ok(_))));
        term
    }
}
