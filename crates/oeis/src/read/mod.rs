//! One reader for every way that terms are saved.
//!
//! It reads a file's `opening`, lists the `readings` that this allows, chooses one, and then turns
//! line after line into terms by that reading's `layout`.

mod blemish;
mod entry;
mod error;
mod fields;
mod found;
mod hints;
mod layout;
mod lines;
mod list;
mod opening;
mod pairs;
mod reading;
mod readings;
mod sample;
mod scan;
mod selection;
mod table;

use std::io::Read;

pub use blemish::Blemish;
use entry::{Entry, Kind};
pub use error::{Problem, ReadError};
use found::Found;
pub use hints::{Candidate, Format, Hints};
use layout::{After, LineReader};
pub use lines::read_text;
use lines::{Line, Lines, MAX_LINE_LEN};
use opening::Opening;
use reading::Reading;
use readings::Readings;

use crate::ANumber;

/// The most lines in a row that may be blank or comments.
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
    /// `None` for an entry, whose terms are all found at once.
    layout: Option<LineReader>,
    found: Found,
    a_number: Option<ANumber>,
    is_synthesized: bool,
    headings: usize,
    label: Option<String>,
    columns: Vec<String>,
    stopped_at: Option<u64>,
    has_terms: bool,
    has_ended: bool,
}

type Judge<'a> = &'a mut dyn FnMut(&Candidate) -> bool;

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

    /// Reads enough to tell the [`Format`]. Comments, blank lines and up to five rows of headings are
    /// skipped. Points are read only if the hints ask for them.
    pub fn with_hints(input: R, hints: &Hints) -> Result<Self, ReadError> {
        Self::open(input, hints, None)
    }

    /// The same, for a caller who knows what the terms should be. Where the file can be read in
    /// several ways, it is read in the first that `is_right` accepts. If it accepts none, a column is
    /// not guessed: the file is read as its headings say, or refused.
    pub fn judged_by(
        input: R,
        hints: &Hints,
        mut is_right: impl FnMut(&Candidate) -> bool,
    ) -> Result<Self, ReadError> {
        Self::open(input, hints, Some(&mut is_right))
    }

    fn open(input: R, hints: &Hints, judge: Option<Judge>) -> Result<Self, ReadError> {
        let mut rest = Lines::new(input)?;
        let mut opening = Opening::read(&mut rest)?;
        let named = hints.file_name.as_deref().and_then(ANumber::from_bfile_name);
        let mut reader = Self {
            opening: Vec::new().into_iter(),
            rest,
            layout: None,
            found: Found::new(hints),
            a_number: opening.a_number().or(named),
            is_synthesized: opening.is_synthesized(),
            headings: 0,
            label: None,
            columns: Vec::new(),
            stopped_at: None,
            has_terms: false,
            has_ended: false,
        };
        let entry_kind = match hints.format {
            None => opening.entry_kind(),
            Some(Format::Entry) => Some(opening.entry_kind().unwrap_or(Kind::Internal)),
            Some(_) => None,
        };
        if let Some(kind) = entry_kind {
            let lines = opening.lines.into_iter().map(Ok).chain(&mut reader.rest);
            let entry = Entry::new(kind, &lines::join(lines, MAX_LINE_LEN)?)?;
            reader.a_number = entry.id.or(reader.a_number);
            reader.found.terms = entry.terms()?.into();
            return Ok(reader);
        }
        opening.drop_headings()?;
        let mut hints = hints.clone();
        // pandas begins each row of a column with a count from 0.
        if opening.drop_trailer() {
            hints.column.get_or_insert_with(|| "2".to_owned());
        }
        let reading = Readings::of(&opening, &hints, named.is_some())
            .and_then(|readings| choose(readings, &opening, &hints, reader.a_number, judge))
            .map_err(|problem| problem.at(opening.lines[0].number))?;
        reader.opening = reading.lines(&opening).into_iter();
        reader.layout = Some(reading.layout(&opening));
        reader.headings = opening.headings;
        reader.label = reading.label(&opening);
        reader.columns = reading.columns;
        Ok(reader)
    }

    /// How the file is being read.
    pub fn format(&self) -> Format {
        self.layout.as_ref().map_or(Format::Entry, LineReader::format)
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
        &self.columns
    }

    /// The line of a sweep's table at which the terms ended, because that walk has no value.
    pub fn stopped_at(&self) -> Option<u64> {
        self.stopped_at
    }

    /// How what has been read so far departs from a strict b-file.
    pub fn blemishes(&self) -> Vec<Blemish> {
        let mut all = self.rest.blemishes.clone();
        all.extend((self.headings > 0).then_some(Blemish::Headings));
        all.into_iter().collect()
    }

    fn next_term(&mut self) -> Result<Option<Term>, ReadError> {
        let mut padding = 0;
        while self.found.terms.is_empty()
            && self.stopped_at.is_none()
            && let Some(layout) = &mut self.layout
        {
            if padding > MAX_PADDING {
                return Err(Problem::EndlessPadding(MAX_PADDING).at(self.found.line));
            }
            padding += 1;
            let line = self.opening.next().map(Ok).or_else(|| self.rest.next());
            let Some(Line { number, text }) = line.transpose()? else {
                layout.finish().map_err(|problem| problem.at(self.found.line))?;
                break;
            };
            self.found.line = number;
            let after =
                layout.read(&text, &mut self.found).map_err(|problem| problem.at(number))?;
            if after == After::Stop {
                self.stopped_at = Some(number);
            }
            if !self.found.terms.is_empty() || self.has_terms && !text.is_empty() {
                self.rest.blemishes.extend(Blemish::of_row(&text));
            }
        }
        match self.found.terms.pop_front() {
            None if !self.has_terms => Err(Problem::Empty.at(self.found.line)),
            term => Ok(term),
        }
    }
}

/// The reading that the judge accepts, or else the likeliest that is no guess.
fn choose(
    readings: Readings,
    opening: &Opening,
    hints: &Hints,
    a_number: Option<ANumber>,
    mut judge: Option<Judge>,
) -> Result<Reading, Problem> {
    let Readings { mut all, columns } = readings;
    if judge.is_none() && hints.format != Some(Format::Points) {
        all.retain(|reading| !reading.selection.holds_points);
    }
    let mut sound = Vec::new();
    for (at, reading) in all.iter().enumerate() {
        if all.len() == 1 && !reading.is_guess {
            break;
        }
        let trial = reading.try_on(opening, hints);
        let candidate = Candidate { format: trial.format, a_number, terms: trial.terms };
        if trial.is_sound && judge.as_mut().is_some_and(|is_right| is_right(&candidate)) {
            return Ok(all.swap_remove(at));
        }
        sound.extend(trial.is_sound.then_some(at));
    }
    // With nothing to judge by, numbers that can be a list are one.
    let will_do = |&at: &usize| !all[at].is_guess || judge.is_none() && all[at].is_list();
    let chosen = sound.into_iter().chain(0..all.len()).find(will_do);
    chosen.map(|at| all.swap_remove(at)).ok_or(Problem::WhichColumn(columns))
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
