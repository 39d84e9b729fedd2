//! Gives a file's terms one by one, and keeps account of all else that the file holds.

use std::io::Read;
use std::ops::RangeInclusive;

use super::choice::{Judge, choose};
use super::columns::{Claim, Way};
use super::entry::{Entry, Kind};
use super::layout::Layout;
use super::lines::{self, Line, Lines, MAX_LINE_LEN};
use super::margin::{Margin, Use};
use super::opening::{MAX_LINES, MAX_PADDING, Opening};
use super::rows::Rows;
use super::terms::Terms;
use super::text::{is_dots, is_padding};
use super::{Blemish, Candidate, Format, Hints, Likeness, Problem, ReadError, Row, Term, json};
use crate::ANumber;

/// The terms in a file, read as they are asked for. There is at least one, or an error; it ends
/// after an error.
#[derive(Debug)]
pub struct Reader<R> {
    /// The lines that were read to tell the format.
    opening: std::vec::IntoIter<Line>,
    rest: Lines<R>,
    layout: Layout,
    terms: Terms,
    margin: Margin,
    format: Format,
    a_number: Option<ANumber>,
    is_synthesized: bool,
    columns: Vec<String>,
    other_columns: Vec<String>,
    is_named: bool,
    /// Whether the caller decides what unread numbers are worth.
    is_judged: bool,
    has_more_lines: bool,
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
        let mut a_number = opening.a_number().or(hints.a_number());
        let is_synthesized = opening.is_synthesized();
        let entry_kind = match hints.format {
            None => opening.entry_kind(),
            Some(Format::Entry) => Some(opening.entry_kind().unwrap_or(Kind::Internal)),
            Some(_) => None,
        };
        let mut hints = hints.clone();
        let mut lines = match entry_kind {
            None => json::in_lines(opening.0, &mut rest)?,
            Some(kind) => {
                let lines = opening.0.into_iter().map(Ok).chain(&mut rest);
                let entry = Entry::new(kind, &lines::join(lines, MAX_LINE_LEN)?)?;
                a_number = entry.id.or(a_number);
                hints.format = Some(entry.offset.map_or(Format::List, |_| Format::BFile));
                hints.column = None;
                entry.in_lines()?
            }
        };
        let is_judged = judge.is_some();
        let looked_at = &lines[..lines.len().min(MAX_LINES)];
        let Way { block, selection, format, claim } = choose(looked_at, &hints, a_number, judge)?;
        let margin = Margin::before(&block, &lines)?;
        let opening = lines.split_off(block.lines.start).into_iter();
        if lines.iter().any(|line| !is_padding(&line.text)) {
            rest.blemishes.insert(Blemish::Headings);
        }
        let mut terms = Terms::new(&selection, &hints);
        let mut padding_above = lines.iter().rev().take_while(|line| is_padding(&line.text));
        if padding_above.any(|line| is_dots(&line.text)) {
            terms.leave_a_gap();
        }
        let others = selection.others(block.layout.width());
        let labels = |columns: &[usize]| columns.iter().map(|&at| block.sample.label(at)).collect();
        if is_judged && claim != Claim::Named {
            terms.other_columns.clone_from(&others);
        }
        Ok(Self {
            opening,
            rest,
            terms,
            margin,
            format: entry_kind.map_or(format, |_| Format::Entry),
            a_number,
            is_synthesized,
            columns: labels(&selection.terms),
            other_columns: labels(&others),
            layout: block.layout.clone(),
            is_named: claim == Claim::Named,
            is_judged,
            has_more_lines: true,
            has_terms: false,
            has_ended: false,
        })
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
        self.layout.label.as_deref()
    }

    /// What [`Hints::column`] calls the list or each column that the terms come from.
    pub fn columns(&self) -> &[String] {
        &self.columns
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
        &self.margin.unread
    }

    /// The lines so far that were not read as terms: titles, remarks, other tables and lists, and rows
    /// with a mark in place of their term. Blank lines, comments and the columns' heading do not count.
    pub fn left_out(&self) -> &[RangeInclusive<u64>] {
        &self.margin.left_out
    }

    /// How what has been read so far departs from a strict b-file.
    pub fn blemishes(&self) -> Vec<Blemish> {
        self.rest.blemishes.iter().copied().collect()
    }

    fn next_term(&mut self) -> Result<Option<Term>, ReadError> {
        let mut without_a_term = 0;
        while self.has_more_lines && (self.terms.found.is_empty() || self.terms.are_held_back()) {
            if without_a_term > MAX_PADDING {
                return Err(Problem::EndlessPadding(MAX_PADDING).at(self.terms.line));
            }
            let before = self.terms.found.len();
            match self.opening.next().map(Ok).or_else(|| self.rest.next()) {
                Some(line) => self.read(&line?)?,
                None => self.finish().map_err(|problem| problem.at(self.terms.line))?,
            }
            let has_moved_on = self.terms.found.len() > before || self.terms.used != Use::Read;
            without_a_term = if has_moved_on { 0 } else { without_a_term + 1 };
        }
        Ok(self.terms.found.pop_front())
    }

    fn read(&mut self, line: &Line) -> Result<(), ReadError> {
        let Self { layout, terms, margin, .. } = self;
        terms.line = line.number;
        terms.used = Use::Read;
        let at_fault = |problem: Problem| problem.at(line.number);
        if margin.neighbor.is_none() && layout.take(&line.text, terms).map_err(at_fault)? {
            margin.pass_a_row(line);
            margin.note(line, terms.used);
        } else if !is_padding(&line.text) {
            let used = margin.leave_out(line, layout)?;
            margin.note(line, used);
        }
        if self.format == Format::BFile && !line.text.is_empty() {
            self.rest.blemishes.extend(Blemish::of_row(&line.text));
        }
        let may_leave_numbers = self.is_judged || self.is_named || self.terms.has_stopped;
        match self.margin.unread.first() {
            Some(lines) if !may_leave_numbers => Err(Problem::SecondList.at(*lines.start())),
            _ => Ok(()),
        }
    }

    fn finish(&mut self) -> Result<(), Problem> {
        self.has_more_lines = false;
        self.layout.finish()?;
        self.terms.finish()?;
        if self.has_terms || !self.terms.found.is_empty() { Ok(()) } else { Err(Problem::Empty) }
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
