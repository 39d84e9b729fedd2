//! From records to the rows that a sweep reports.

use std::fmt;

use trapped_knight_rules::Expr;
use trapped_knight_walker::Outcome;

use crate::distinct::Distinct;
use crate::questions::Questions;
use crate::sweep::Walks;
use crate::{Parameters, Record, Summary, Sweep, SweepError};

/// What a row reports, and how far it can be trusted. A walk that was proved endless counts here as
/// one at its step limit; its record tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// The walk was trapped.
    Final(i64),
    /// It stopped at its step limit, and this is the sweep's stand-in for that.
    StandIn(i64),
    /// It stopped at its step limit, and the report or the filter asks about `trapped` itself.
    AtLimit(i64),
    /// It stopped at its step limit, so there is nothing to report.
    Unknown,
}

impl Value {
    /// The integer, unless it is unknown.
    pub fn get(self) -> Option<i64> {
        match self {
            Self::Final(value) | Self::StandIn(value) | Self::AtLimit(value) => Some(value),
            Self::Unknown => None,
        }
    }
}

/// One line of a sweep's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The parameter or the running index. Among distinct values, an unknown one has none.
    pub index: Option<i64>,
    /// What it reports.
    pub value: Value,
    /// The walk behind it; for a distinct value, the first that gave it.
    pub record: Record,
    /// That walk's parameters.
    pub parameters: Parameters,
}

/// A sweep's rows, in order. It ends after an error.
pub struct Rows<I> {
    sweep: Sweep,
    walks: Walks,
    /// `None` once they have all been read, or after an error.
    records: Option<I>,
    asks_about_traps: bool,
    questions: Questions,
    /// The values that the questions can use, for the latest walk.
    slots: Vec<i64>,
    distinct: Distinct,
    rows_given: u64,
    summary: Summary,
}

impl<I: Iterator<Item = Result<Record, SweepError>>> Rows<I> {
    pub(crate) fn new(sweep: &Sweep, records: I) -> Self {
        Self {
            sweep: sweep.clone(),
            walks: sweep.walks(),
            records: Some(records),
            asks_about_traps: sweep
                .filter
                .iter()
                .chain([&sweep.report])
                .any(|expr| sweep.uses_result(expr, "trapped")),
            questions: Questions::of(sweep),
            slots: Vec::new(),
            distinct: Distinct::default(),
            rows_given: 0,
            summary: Summary::default(),
        }
    }

    /// The walks read so far, kept or not.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    fn next_walk(&mut self) -> Result<Option<(Parameters, Record)>, SweepError> {
        let Some(records) = &mut self.records else { return Ok(None) };
        let expected = self.summary.walks;
        match (records.next().transpose()?, self.walks.next().transpose()?) {
            (Some(record), Some(parameters)) if record.position == expected => {
                Ok(Some((parameters, record)))
            }
            (Some(record), walk) if walk.is_none() || record.position < expected => {
                Err(SweepError::Overlap(record.position))
            }
            (None, None) => {
                self.records = None;
                Ok(None)
            }
            _ => Err(SweepError::Gap(expected)),
        }
    }

    /// `None` if the filter drops the walk.
    fn value(&mut self, parameters: &[i64], record: &Record) -> Result<Option<Value>, SweepError> {
        let Questions { measures, filter, report, stand_in } = &self.questions;
        if record.measures().len() != measures.len() {
            return Err(SweepError::OtherMeasures(record.position));
        }
        self.slots.clear();
        [parameters, &record.results(), record.measures()]
            .into_iter()
            .for_each(|values| self.slots.extend(values));
        let value = |expr: &Expr| {
            expr.value(&self.slots).map_err(|error| self.sweep.error_at(parameters, error))
        };
        if filter.as_ref().map(value).transpose()? == Some(0) {
            return Ok(None);
        }
        Ok(Some(match (record.outcome, stand_in) {
            (Outcome::Trapped, _) => Value::Final(value(report)?),
            (_, Some(stand_in)) => Value::StandIn(value(stand_in)?),
            _ if self.asks_about_traps => Value::AtLimit(value(report)?),
            _ => Value::Unknown,
        }))
    }

    fn numbered(&mut self, row: Row) -> Result<Option<Row>, SweepError> {
        let index = match (self.sweep.offset, &row.parameters[..]) {
            (None, &[only]) if !self.sweep.is_distinct => Some(only),
            (offset, _) => offset.unwrap_or(1).checked_add_unsigned(self.rows_given),
        };
        self.rows_given += 1;
        Ok(Some(Row { index: Some(index.ok_or(SweepError::IndexOverflow)?), ..row }))
    }

    fn next_row(&mut self) -> Result<Option<Row>, SweepError> {
        while let Some((parameters, record)) = self.next_walk()? {
            self.summary.add(&parameters, &record);
            let Some(value) = self.value(&parameters, &record)? else { continue };
            let row = Row { index: None, value, record, parameters };
            match (self.sweep.is_distinct, value.get()) {
                (false, _) => return self.numbered(row),
                (true, None) => return Ok(Some(row)),
                (true, Some(value)) => self.distinct.insert(value, &parameters, &record)?,
            }
        }
        let Some((parameters, record)) = self.distinct.pop(self.sweep.ranges.len()) else {
            return Ok(None);
        };
        let value = self.value(&parameters, &record)?.unwrap_or(Value::Unknown);
        self.numbered(Row { index: None, value, record, parameters })
    }
}

impl<I: Iterator<Item = Result<Record, SweepError>>> Iterator for Rows<I> {
    type Item = Result<Row, SweepError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row()
            .inspect_err(|_| (self.records, self.distinct) = (None, Distinct::default()))
            .transpose()
    }
}

impl<I> fmt::Debug for Rows<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows")
            .field("sweep", &self.sweep)
            .field("summary", &self.summary)
            .finish_non_exhaustive()
    }
}
