//! One reader for every way that terms are saved.
//!
//! A line is its numbers and the `text` between them. Lines with the same text there are a `table`, and
//! numbers that flow on from line to line are a `run`. Reading takes four stages.
//!
//! 1. The tables and runs in a file's `opening` are found. These are its `blocks`.
//! 2. Each block's `columns` give some `readings`.
//! 3. A `choice` is made among the readings.
//! 4. The chosen `layout` turns line after line into `terms`. Its `margin` says which lines may be left out.
//!
//! A whole OEIS `entry` has a small reader of its own.

mod blemish;
mod blocks;
mod choice;
mod columns;
mod entry;
mod error;
mod heading;
mod hints;
mod integer;
mod layout;
mod lines;
mod margin;
mod opening;
mod readings;
mod run;
mod sample;
mod table;
mod terms;
mod text;

use std::io::Read;
use std::ops::RangeInclusive;

pub use blemish::Blemish;
use choice::{Judge, choose};
use entry::{Entry, Kind};
pub use error::{Problem, ReadError};
pub use hints::{Candidate, Format, Hints, Likeness};
use layout::{Layout, Use};
pub use lines::read_text;
use lines::{Line, Lines, MAX_LINE_LEN};
use opening::Opening;
use terms::Terms;

use crate::ANumber;

/// The most lines in a row that may give no term.
const MAX_PADDING: u64 = 100_000;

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
    /// Whether `...` stands before it. That needs [`Hints::allows_gaps`].
    pub follows_ellipsis: bool,
    /// Whether it is beyond 64 bits, so that `value` is 0. That needs [`Hints::allows_oversized`].
    pub is_oversized: bool,
}

impl Term {
    /// A term that fits, with no `...` before it.
    pub const fn new(index: Option<i64>, value: i64, line: u64) -> Self {
        Self { index, value, line, follows_ellipsis: false, is_oversized: false }
    }
}

/// The terms in a file, read as they are asked for. There is at least one, or an error; it ends
/// after an error.
#[derive(Debug)]
pub struct Reader<R> {
    /// The lines that were read to tell the format.
    opening: std::vec::IntoIter<Line>,
    rest: Lines<R>,
    /// `None` once there are no more lines to read.
    layout: Option<Layout>,
    terms: Terms,
    format: Format,
    a_number: Option<ANumber>,
    is_synthesized: bool,
    label: Option<String>,
    columns: Vec<String>,
    left_out: Vec<RangeInclusive<u64>>,
    /// Whether the latest line that was not padding was left out.
    is_leaving_out: bool,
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
        let file_name = file_name.map(str::to_owned);
        Self::with_hints(input, &Hints { file_name, format, ..Hints::default() })
    }

    /// Reads enough to tell the [`Format`]. Points are read only if the hints ask for them.
    pub fn with_hints(input: R, hints: &Hints) -> Result<Self, ReadError> {
        Self::open(input, hints, None)
    }

    /// The same, for a caller who knows what the terms should be. Where the file can be read in
    /// several ways, it is read in the one that `judge` likes best. If it likes none, a column or a
    /// list is not guessed: the file is read as its headings say, or refused.
    pub fn judged_by(
        input: R,
        hints: &Hints,
        mut judge: impl FnMut(&Candidate) -> Likeness,
    ) -> Result<Self, ReadError> {
        Self::open(input, hints, Some(&mut judge))
    }

    fn open(input: R, hints: &Hints, judge: Option<Judge>) -> Result<Self, ReadError> {
        let mut rest = Lines::new(input)?;
        let opening = Opening::read(&mut rest)?;
        let named = hints.file_name.as_deref().and_then(ANumber::from_bfile_name);
        let mut reader = Self {
            opening: Vec::new().into_iter(),
            rest,
            layout: None,
            terms: Terms::default(),
            format: Format::Entry,
            a_number: opening.a_number().or(named),
            is_synthesized: opening.is_synthesized(),
            label: None,
            columns: Vec::new(),
            left_out: Vec::new(),
            is_leaving_out: false,
            has_terms: false,
            has_ended: false,
        };
        let entry_kind = match hints.format {
            None => opening.entry_kind(),
            Some(Format::Entry) => Some(opening.entry_kind().unwrap_or(Kind::Internal)),
            Some(_) => None,
        };
        let mut lines = opening.0;
        if let Some(kind) = entry_kind {
            let lines = lines.into_iter().map(Ok).chain(&mut reader.rest);
            let entry = Entry::new(kind, &lines::join(lines, MAX_LINE_LEN)?)?;
            reader.a_number = entry.id.or(reader.a_number);
            reader.terms.found = entry.terms()?.into();
            return Ok(reader);
        }
        let reading = choose(&lines, hints, reader.a_number, judge)?;
        reader.opening = lines.split_off(reading.start).into_iter();
        reading.layout.leave_out_before(&lines, reading.heading)?;
        for line in lines.iter().filter(|line| !text::is_padding(&line.text)) {
            reader.rest.blemishes.insert(Blemish::Headings);
            reader.note(line.number, reading.heading != Some(line.number));
        }
        reader.terms = Terms::new(reading.selection, hints, &lines);
        reader.format = reading.format;
        reader.columns = reading.columns;
        reader.label.clone_from(&reading.layout.label);
        reader.layout = Some(reading.layout);
        Ok(reader)
    }

    /// How the file is being read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The A-number in the entry, at the start of a title or a label, or else in the file's name.
    pub fn a_number(&self) -> Option<ANumber> {
        self.a_number
    }

    /// Whether a b-file says that it was synthesized from the entry, and so adds no terms to it.
    pub fn is_synthesized(&self) -> bool {
        self.is_synthesized
    }

    /// What was skipped before the first term on its own row, such as `Out[3]=`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The headings or numbers of the columns that a table's terms come from.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The lines so far that were not read as terms: titles, remarks, other tables and lists, and rows
    /// with a mark in place of their term. Blank lines, comments and the columns' heading do not count.
    pub fn left_out(&self) -> &[RangeInclusive<u64>] {
        &self.left_out
    }

    /// How what has been read so far departs from a strict b-file.
    pub fn blemishes(&self) -> Vec<Blemish> {
        self.rest.blemishes.iter().copied().collect()
    }

    /// Keeps track of a line that is not padding.
    fn note(&mut self, line: u64, is_left_out: bool) {
        if is_left_out {
            match self.left_out.last_mut() {
                Some(lines) if self.is_leaving_out => *lines = *lines.start()..=line,
                _ => self.left_out.push(line..=line),
            }
        }
        self.is_leaving_out = is_left_out;
    }

    fn next_term(&mut self) -> Result<Option<Term>, ReadError> {
        let mut without_a_term = 0;
        while self.layout.is_some() && (self.terms.found.is_empty() || self.terms.are_held_back()) {
            if without_a_term > MAX_PADDING {
                return Err(Problem::EndlessPadding(MAX_PADDING).at(self.terms.line));
            }
            let before = self.terms.found.len();
            self.read_line()?;
            let has_moved_on = self.terms.found.len() > before || self.terms.has_met_a_mark;
            without_a_term = if has_moved_on { 0 } else { without_a_term + 1 };
        }
        match self.terms.found.pop_front() {
            None if !self.has_terms => Err(Problem::Empty.at(self.terms.line)),
            term => Ok(term),
        }
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let Some(layout) = &mut self.layout else { return Ok(()) };
        self.terms.has_met_a_mark = false;
        let line = self.opening.next().map(Ok).or_else(|| self.rest.next());
        let Some(line) = line.transpose()? else {
            layout.finish().map_err(|problem| problem.at(self.terms.line))?;
            self.terms.release();
            self.layout = None;
            return Ok(());
        };
        self.terms.line = line.number;
        let used = layout.read(&line, &mut self.terms)?;
        if used != Use::Padding {
            self.note(line.number, used == Use::LeftOut || self.terms.has_met_a_mark);
        }
        if self.format == Format::BFile && !line.text.is_empty() {
            self.rest.blemishes.extend(Blemish::of_row(&line.text));
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Term, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let term = self.next_term().transpose();
        self.has_terms = true;
        self.has_ended = !matches!(term, Some(Ok(_)));
        term
    }
}
