//! One reader for every way that terms are saved.

mod entry;
mod error;
mod fields;
mod lines;
mod opening;
mod rows;

use std::fmt;
use std::io::Read;

use entry::Entry;
pub use error::{Problem, ReadError};
pub use lines::read_text;
use lines::{Line, Lines, MAX_LINE_LEN};
use opening::Opening;
use rows::{BFileRows, ListRows};

use crate::ANumber;

/// The most lines in a row that may be blank or comments.
const MAX_PADDING: u64 = 100_000;

/// A way that terms are saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of an index and a term.
    BFile,
    /// Integers separated by commas, spaces or line ends.
    List,
    /// An entry, in the internal format or as JSON.
    Entry,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BFile => "b-file",
            Self::List => "list",
            Self::Entry => "entry",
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

/// The terms in a file, read as they are asked for. There is at least one, or an error; it ends
/// after an error.
#[derive(Debug)]
pub struct Reader<R> {
    lines: std::iter::Chain<std::vec::IntoIter<Result<Line, ReadError>>, Lines<R>>,
    format: Format,
    a_number: Option<ANumber>,
    is_synthesized: bool,
    headings: usize,
    bfile: BFileRows,
    list: ListRows,
    /// The terms of an entry.
    listed: std::vec::IntoIter<Term>,
    /// What is left of the latest line of a list.
    row: std::vec::IntoIter<i64>,
    line: u64,
    has_terms: bool,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads enough to tell the format, unless `format` decides it.
    ///
    /// Lines that begin `%S`, `%N` and so on make an entry. A `file_name` like `b316667.txt`, a
    /// heading such as `n,a(n)`, or two first rows of two fields whose first fields are one apart,
    /// make a b-file. Anything else is a list. Comments, blank lines and up to five rows of
    /// headings are skipped.
    pub fn new(
        input: R,
        file_name: Option<&str>,
        format: Option<Format>,
    ) -> Result<Self, ReadError> {
        let mut rest = Lines::new(input)?;
        let opening = Opening::read(&mut rest)?;
        let named = file_name.and_then(ANumber::from_bfile_name);
        let format = format.unwrap_or_else(|| opening.format(named.is_some()));
        let (is_json, is_synthesized) = (opening.is_json(), opening.is_synthesized());
        let (headings, first_lines) = opening.into_body(format)?;
        let mut lines = first_lines.into_iter().map(Ok).collect::<Vec<_>>().into_iter().chain(rest);
        let (mut a_number, mut listed) = (named, Vec::new());
        if format == Format::Entry {
            let text = lines::join(lines.by_ref(), MAX_LINE_LEN)?;
            let entry =
                if is_json { Entry::from_json(&text)? } else { Entry::from_internal(&text)? };
            (a_number, listed) = (entry.id.or(named), entry.terms()?);
        }
        Ok(Self {
            lines,
            format,
            a_number,
            is_synthesized,
            headings,
            bfile: BFileRows::default(),
            list: ListRows::default(),
            listed: listed.into_iter(),
            row: Vec::new().into_iter(),
            line: 0,
            has_terms: false,
            has_ended: false,
        })
    }

    /// How the file is being read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The A-number in the entry, or in the file's name.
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

    fn next_term(&mut self) -> Result<Option<Term>, ReadError> {
        if self.format == Format::Entry {
            return Ok(self.listed.next());
        }
        for _ in 0..=MAX_PADDING {
            if let Some(value) = self.row.next() {
                return Ok(Some(Term { index: None, value, line: self.line }));
            }
            let Some(Line { number: line, text }) = self.lines.next().transpose()? else {
                return match (self.list.is_open(), self.has_terms) {
                    (true, _) => Err(Problem::Brackets.at(self.line)),
                    (_, false) => Err(Problem::Empty.at(self.line)),
                    _ => Ok(None),
                };
            };
            self.line = line;
            match (fields::content(&text), self.format) {
                ("", _) => {}
                (row, Format::BFile) => {
                    let (index, value) =
                        self.bfile.read(row).map_err(|problem| problem.at(line))?;
                    return Ok(Some(Term { index: Some(index), value, line }));
                }
                (row, _) => {
                    self.row = self.list.read(row).map_err(|problem| problem.at(line))?.into_iter()
                }
            }
        }
        Err(Problem::EndlessPadding(MAX_PADDING).at(self.line))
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
