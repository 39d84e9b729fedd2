//! The terms of a sequence, held or written as they come.

use std::fmt;
use std::io::Write;

use serde::Serialize;
use trapped_knight_catalog::{End, Sequence, Terms};
use trapped_knight_oeis::BFileWriter;
use trapped_knight_sweep::{
    Cell, Format as RowFormat, Shard, SweepError, TableWriter, add_heading,
};

use crate::rows::{stream_records, write_some_rows};
use crate::table::Filling;
use crate::totals::{limit_cautions, proving_caution};
use crate::{Answer, Job, JobError, Message, Table};

/// The OEIS asks for about this many characters of terms in an entry.
const DATA_LINE_LEN: usize = 260;
/// What a term takes here and in a caller's copy of it, with room for the list to grow.
const BYTES_PER_TERM: u64 = 48;

/// A way to write terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TermFormat {
    /// An index and a term on each line.
    #[default]
    BFile,
    /// One line, as an entry has it. Without the option `terms`, it has the whole terms that fit in
    /// 260 characters.
    Data,
    /// A row for each square or walk.
    Csv,
    /// The same rows as JSON objects.
    JsonLines,
}

/// The terms of a b-file. They display as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct TermList(pub Vec<i64>);

impl fmt::Display for TermList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().map(i64::to_string).collect::<Vec<_>>().join(", "))
    }
}

/// Whether more terms are wanted.
#[derive(PartialEq, Eq)]
enum Wants {
    More,
    NoMore,
}

impl Job {
    /// The terms of its b-file.
    pub fn terms(&self) -> Result<Answer<TermList>, JobError> {
        let mut values = Vec::new();
        let mut lease = self.control.lease();
        let answer = self.each_term(&self.sequence, |value| {
            values.push(value);
            lease.hold(values.len() as u64 * BYTES_PER_TERM)?;
            Ok(Wants::More)
        })?;
        Ok(answer.map(|_| TermList(values)))
    }

    /// The listed squares as a table: their `index`, and a column for each expression of `print`.
    /// Without that option, the columns are `n`, `x` and `y`, unless an entry prints something else.
    pub fn path(&self) -> Result<Answer<Table>, JobError> {
        self.setup()?;
        if !self.definition.has("print") {
            let sequence = Self::new(self.request.clone().with("print", "n, x, y"))?.sequence;
            // The change must not lift an entry's limits.
            let sequence = sequence.with_term_limit(self.sequence.term_limit());
            return self.table_of(&sequence);
        }
        self.table_of(&self.sequence)
    }

    fn table_of(&self, sequence: &Sequence) -> Result<Answer<Table>, JobError> {
        let mut filling = Filling::new(&headings(sequence), &self.control);
        let answer = self.each_row(sequence, |row| Ok(filling.add(row.iter().cloned())?))?;
        Ok(answer.map(|()| filling.table))
    }

    /// Writes the terms as they are computed. Give it a buffered writer.
    pub fn write_terms(
        &self,
        format: TermFormat,
        out: &mut dyn Write,
    ) -> Result<Answer<()>, JobError> {
        let sequence = &self.sequence;
        match format {
            TermFormat::Data => self.write_data(out),
            _ if sequence.sweep().is_some() => self.write_sweep(format, out),
            TermFormat::BFile => {
                let mut writer = BFileWriter::new(out, sequence.first_index()?);
                let write = |value| Ok(writer.write(value).map(|()| Wants::More)?);
                Ok(self.each_term(sequence, write)?.map(drop))
            }
            TermFormat::Csv | TermFormat::JsonLines => {
                let mut writer = match format {
                    TermFormat::Csv => TableWriter::csv(&headings(sequence), out)?,
                    _ => TableWriter::json_lines(&headings(sequence), out),
                };
                self.each_row(sequence, |row| Ok(writer.write(row.iter().cloned())?))
            }
        }
    }

    fn write_data(&self, out: &mut dyn Write) -> Result<Answer<()>, JobError> {
        let room = if self.changes.has("terms") { usize::MAX } else { DATA_LINE_LEN };
        let mut written = 0;
        let answer = self.each_term(&self.sequence, |value| {
            let text = format!("{}{value}", if written == 0 { "" } else { ", " });
            written += text.len();
            if written > room {
                return Ok(Wants::NoMore);
            }
            out.write_all(text.as_bytes())?;
            Ok(Wants::More)
        })?;
        // A walk of a sweep that gives no term must not look like the end of the sequence.
        if let Some(mark) = answer.and_then(End::mark).filter(|_| self.sequence.sweep().is_some()) {
            write!(out, "{}{mark}", if written == 0 { "" } else { ", " })?;
        }
        writeln!(out)?;
        Ok(answer.map(drop))
    }

    /// A sweep's rows have room to mark a walk that stopped at a limit, so they go on past it.
    fn write_sweep(&self, format: TermFormat, out: &mut dyn Write) -> Result<Answer<()>, JobError> {
        let sweep = self.sequence.sweep().expect("it is a sweep").clone().without_gaps();
        let format = match format {
            TermFormat::Csv => RowFormat::Csv,
            TermFormat::JsonLines => RowFormat::JsonLines,
            _ => RowFormat::BFile,
        };
        let limit = self.sequence.term_limit();
        let summary =
            stream_records(&sweep, Shard::WHOLE, self.threads()?, out, |records, out| {
                write_some_rows(&sweep, format, records, limit, out)
            })?;
        Ok(Answer::new(())
            .with_cautions(limit_cautions(&summary))
            .with_cautions(proving_caution(&sweep)))
    }

    pub(crate) fn each_row(
        &self,
        sequence: &Sequence,
        mut take: impl FnMut(&[Cell]) -> Result<(), JobError>,
    ) -> Result<Answer<()>, JobError> {
        let columns = sequence.columns().len();
        let limit = sequence.term_limit().map(|rows| rows.saturating_mul(columns as u64));
        let mut index = Some(sequence.first_index()?);
        let mut row = Vec::new();
        let answer = self.each_term(&sequence.clone().with_term_limit(limit), |value| {
            if row.is_empty() {
                row.push(Cell::Integer(index.ok_or(SweepError::IndexOverflow)?));
                index = index.and_then(|index| index.checked_add(1));
            }
            row.push(Cell::Integer(value));
            if row.len() > columns {
                take(&row)?;
                row.clear();
            }
            Ok(Wants::More)
        })?;
        Ok(answer.map(drop))
    }

    /// Gives why the terms ended, unless no more were wanted.
    fn each_term(
        &self,
        sequence: &Sequence,
        mut take: impl FnMut(i64) -> Result<Wants, JobError>,
    ) -> Result<Answer<Option<End>>, JobError> {
        if self.changes.has("report") && sequence.sweep().is_none() {
            return Err(JobError::Misused(
                "report",
                Message::default()
                    .option("report")
                    .then(" is for `walk`, or for a sweep with ")
                    .option("over"),
            ));
        }
        let mut terms = match sequence.sweep() {
            Some(sweep) if sweep.reports().len() > 1 => return Err(crate::rows::one_report_only()),
            Some(sweep) => Terms::of_records(sweep, sweep.records(self.threads()?)?)
                .cut_at(sequence.term_limit()),
            None => sequence.bfile_terms()?,
        };
        let mut rests_on_limit = false;
        for term in &mut terms {
            let term = term?;
            if take(term.value)? == Wants::NoMore {
                break;
            }
            rests_on_limit |= term.rests_on_limit;
        }
        let answer =
            Answer::new(terms.end()).with_cautions(rests_on_limit.then(|| resting_caution(&terms)));
        Ok(answer
            .with_cautions(ending_caution(&terms, sequence))
            .with_cautions(sequence.sweep().and_then(proving_caution)))
    }
}

fn headings(sequence: &Sequence) -> Vec<String> {
    let mut headings = vec!["index".to_owned()];
    for column in sequence.columns() {
        add_heading(&mut headings, &column.to_string(), &[]);
    }
    headings
}

fn resting_caution(terms: &Terms) -> Message {
    let caution = match terms.summary() {
        Some(_) => "some terms stand for walks that stopped at their step limit".to_owned(),
        None => {
            format!("not trapped after {} steps, and the terms are for that many", terms.steps())
        }
    };
    Message::from(caution).see("max-steps")
}

/// Why the terms end, if the sequence does not.
fn ending_caution(terms: &Terms, sequence: &Sequence) -> Option<Message> {
    let caution = |why: &str, option| Some(Message::from(why).see(option));
    match terms.end()? {
        End::StepLimit if sequence.sweep().is_some() => caution(
            "the next walk is not trapped at its step limit, so the terms end here",
            "max-steps",
        ),
        End::StepLimit => {
            let steps = terms.steps();
            caution(&format!("not trapped after {steps} steps, so the terms end here"), "max-steps")
        }
        End::ReachLimit => {
            caution("the search cannot be certain of the next move, so the terms end here", "reach")
        }
        End::Endless => caution("the next walk is endless, so it gives no term", "at-limit"),
        End::Cut if sequence.term_limit().is_none() => {
            caution("the list is endless; it stops here at the largest square visited", "terms")
        }
        _ => None,
    }
}
