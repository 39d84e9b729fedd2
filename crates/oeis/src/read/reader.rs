//! Gives a file's terms one by one, and keeps account of all else that the file holds.

use std::io::Read;
use std::ops::RangeInclusive;

use super::choice::{Judge, Reading, choose};
use super::columns::Claim;
use super::entry::{Entry, Kind};
use super::error::excerpt;
use super::layout::{Layout, Use};
use super::lines::{self, Line, Lines, MAX_LINE_LEN};
use super::opening::{MAX_PADDING, Opening, ROWS};
use super::remarks::holds_a_list;
use super::terms::{Selection, Terms};
use super::{
    Blemish, Candidate, Format, Hints, Likeness, Problem, ReadError, Row, Term, json, text,
};
use crate::ANumber;

/// So many numbers may follow a list as a wrapper's further arguments, as in `shape=(6, 1)`.
const MAX_PASSED_OVER: usize = 2;

/// Some lines, in runs that only padding interrupts.
#[derive(Debug, Default)]
struct Runs {
    runs: Vec<RangeInclusive<u64>>,
    /// Whether the latest line that was not padding is among them.
    is_open: bool,
}

impl Runs {
    fn note(&mut self, line: u64, belongs: bool) {
        if belongs {
            match self.runs.last_mut() {
                Some(lines) if self.is_open => *lines = *lines.start()..=line,
                _ => self.runs.push(line..=line),
            }
        }
        self.is_open = belongs;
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
    name: String,
    columns: Vec<String>,
    other_columns: Vec<String>,
    is_named: bool,
    /// Whether the caller decides what unread numbers are worth. Otherwise they are an error.
    is_judged: bool,
    left_out: Runs,
    unread: Runs,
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

    /// Reads enough to tell the [`Format`]. Points are read only if the hints ask for them. A second list
    /// or table is an error, unless the terms are [named](Self::is_named).
    pub fn with_hints(input: R, hints: &Hints) -> Result<Self, ReadError> {
        Self::open(input, hints, None)
    }

    /// The same, for a caller who knows what the terms should be. Unless they are named, the file is read
    /// in the way that `judge` likes best. If it likes none, a column or a list is not guessed.
    ///
    /// Some part of a wrong file may well be liked, so look at what is [`unread`](Self::unread), and at the
    /// [`other_columns`](Self::other_columns).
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
            name: String::new(),
            columns: Vec::new(),
            other_columns: Vec::new(),
            is_named: true,
            is_judged: judge.is_some(),
            left_out: Runs::default(),
            unread: Runs::default(),
            has_terms: false,
            has_ended: false,
        };
        let entry_kind = match hints.format {
            None => opening.entry_kind(),
            Some(Format::Entry) => Some(opening.entry_kind().unwrap_or(Kind::Internal)),
            Some(_) => None,
        };
        let lines = opening.0;
        if let Some(kind) = entry_kind {
            let lines = lines.into_iter().map(Ok).chain(&mut reader.rest);
            let entry = Entry::new(kind, &lines::join(lines, MAX_LINE_LEN)?)?;
            reader.a_number = entry.id.or(reader.a_number);
            reader.terms.found = entry.terms()?.into();
            return Ok(reader);
        }
        let lines = json::in_lines(lines, &mut reader.rest)?;
        let rows =
            lines.iter().enumerate().filter(|(_, line)| !text::content(&line.text).is_empty());
        let looked_at = rows.take(ROWS).last().map_or(0, |(at, _)| at + 1);
        let reading = choose(&lines[..looked_at], hints, reader.a_number, judge)?;
        reader.begin(reading, lines, hints)?;
        Ok(reader)
    }

    fn begin(
        &mut self,
        reading: Reading,
        mut lines: Vec<Line>,
        hints: &Hints,
    ) -> Result<(), ReadError> {
        let before = reading.lines_before(&lines);
        let Reading { mut layout, selection, format, labels, .. } = reading;
        self.is_named = reading.claim == Claim::Named;
        for (line, used) in before.iter().zip(layout.read_before(&before, reading.heading)?) {
            self.rest.blemishes.extend((used != Use::Padding).then_some(Blemish::Headings));
            self.note(line, used)?;
        }
        if layout.label.as_deref().is_some_and(holds_a_list) {
            self.note(&lines[reading.start], Use::Unread)?;
        }
        let labels_of = |columns: &[usize]| -> Vec<String> {
            columns.iter().map(|&at| labels[at].clone()).collect()
        };
        let others = selection.others(layout.width());
        self.name = labels[selection.terms[0]].clone();
        self.other_columns = labels_of(&others);
        let is_a_plain_bfile = format == Format::BFile && selection == Selection::bfile();
        if !layout.is_a_list() && !is_a_plain_bfile {
            self.columns = labels_of(&selection.terms);
        }
        self.terms = Terms::new(selection, hints, &before);
        if self.is_judged && !self.is_named {
            self.terms.other_columns = others;
        }
        self.opening = lines.split_off(reading.start).into_iter();
        self.format = format;
        self.label.clone_from(&layout.label);
        self.layout = Some(layout);
        Ok(())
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

    /// What [`Hints::column`] calls the list, or the first column, that the terms come from.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the hints, or a heading or a label such as `square` or `value`, say that these are the terms.
    pub fn is_named(&self) -> bool {
        self.is_named
    }

    /// The headings or numbers of a table's columns that are neither the terms nor their index.
    pub fn other_columns(&self) -> &[String] {
        &self.other_columns
    }

    /// Takes the rows that have been read since it was last asked. They are kept only if there is a judge, the
    /// table has other columns, and its terms are not named.
    pub fn take_rows(&mut self) -> impl Iterator<Item = Row> + use<'_, R> {
        self.terms.rows.drain(..)
    }

    /// Those of the lines [left out](Self::left_out) so far that have numbers and are no remark, as a second
    /// list or table is not.
    pub fn unread(&self) -> &[RangeInclusive<u64>] {
        &self.unread.runs
    }

    /// The lines so far that were not read as terms: titles, remarks, other tables and lists, and rows
    /// with a mark in place of their term. Blank lines, comments and the columns' heading do not count.
    pub fn left_out(&self) -> &[RangeInclusive<u64>] {
        &self.left_out.runs
    }

    /// How what has been read so far departs from a strict b-file.
    pub fn blemishes(&self) -> Vec<Blemish> {
        self.rest.blemishes.iter().copied().collect()
    }

    fn note(&mut self, line: &Line, used: Use) -> Result<(), ReadError> {
        if used == Use::Unread && !self.is_judged && !self.is_named {
            return Err(Problem::Misfit(excerpt(text::content(&line.text))).at(line.number));
        }
        if used != Use::Padding {
            self.left_out.note(line.number, used != Use::Read);
            self.unread.note(line.number, used == Use::Unread);
        }
        Ok(())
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
            layout
                .finish()
                .and(self.terms.finish())
                .map_err(|problem| problem.at(self.terms.line))?;
            self.terms.release();
            self.layout = None;
            return Ok(());
        };
        self.terms.line = line.number;
        let had_stopped = self.terms.has_stopped;
        let used = match layout.read(&line, &mut self.terms)? {
            Use::Read if std::mem::take(&mut self.terms.passed_over) > MAX_PASSED_OVER => {
                Use::Unread
            }
            // Nothing can place the rows after a mark, and a plain reader just ends there.
            Use::Read if had_stopped && self.is_judged => Use::Unread,
            Use::Read if self.terms.has_met_a_mark => Use::Remark,
            used => used,
        };
        self.note(&line, used)?;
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
