//! From records to the rows that a sweep reports.

use std::fmt;

use crate::distinct::Distinct;
use crate::judge::{Judge, Judgment};
use crate::sweep::Walks;
use crate::{Parameters, Record, Summary, Sweep, SweepError, Value, Walked};

/// One line of a sweep's output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The parameter or the running index. An endless walk has none among distinct values. Nor has any
    /// row after one that the filter could not decide on, since that row may or may not count.
    pub index: Option<i64>,
    /// What it reports, or the first of several reports.
    pub value: Value,
    /// The walk behind it; for a distinct value, the first that gave it.
    pub record: Record,
    /// That walk's parameters.
    pub parameters: Parameters,
    other_values: Vec<i64>,
    is_undecided: bool,
}

impl Row {
    /// The value of the report at this position, unless it is unknown.
    pub fn report(&self, position: usize) -> Option<i64> {
        match position.checked_sub(1) {
            None => self.value.integer_or_mark().ok(),
            Some(other) => self.other_values.get(other).copied(),
        }
    }
}

/// A sweep's rows, in order. It ends after an error.
pub struct Rows<I> {
    sweep: Sweep,
    walks: Walks,
    /// `None` once they have all been read, or after an error.
    records: Option<I>,
    measure_count: usize,
    judge: Judge,
    distinct: Distinct,
    /// `None` once a row has been given that may not count.
    rows_given: Option<u64>,
    summary: Summary,
}

impl Sweep {
    /// Turns the records of all the walks, in order, into rows.
    pub fn tabulate<I>(&self, records: I) -> Rows<I>
    where
        I: Iterator<Item = Result<Record, SweepError>>,
    {
        Rows {
            sweep: self.clone(),
            walks: self.walks(),
            records: Some(records),
            measure_count: self.questions.measures().len(),
            judge: Judge::new(self),
            distinct: Distinct::new(self.manner.control.lease()),
            rows_given: Some(0),
            summary: Summary::default(),
        }
    }
}

impl<I: Iterator<Item = Result<Record, SweepError>>> Rows<I> {
    /// The walks read so far, kept or not.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    fn next_walk(&mut self) -> Result<Option<Walked>, SweepError> {
        let Some(records) = &mut self.records else { return Ok(None) };
        let expected = self.summary.walks;
        match (records.next().transpose()?, self.walks.next().transpose()?) {
            (Some(record), Some(parameters)) if record.position == expected => {
                Ok(Some(Walked { parameters, record }))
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

    /// A row with no index as yet. `None` if the filter drops the walk.
    fn row_of(&mut self, Walked { parameters, record }: Walked) -> Result<Option<Row>, SweepError> {
        if record.measures().len() != self.measure_count {
            return Err(SweepError::OtherMeasures(record.position));
        }
        let failed = |error| self.sweep.error_at(&parameters, error);
        let (value, is_undecided) = match self.judge.judge(&parameters, &record).map_err(failed)? {
            Judgment::Dropped => return Ok(None),
            Judgment::Kept(value) => (value, false),
            Judgment::Undecided(value) => (value, true),
        };
        let other_values = self.judge.other_values(value).map_err(failed)?;
        Ok(Some(Row { index: None, value, record, parameters, other_values, is_undecided }))
    }

    fn numbered(&mut self, row: Row) -> Result<Row, SweepError> {
        if let (None, &[only]) = (self.sweep.offset, &row.parameters[..])
            && !self.sweep.is_distinct
        {
            return Ok(Row { index: Some(only), ..row });
        }
        let Some(before) = self.rows_given else { return Ok(row) };
        let index = self.sweep.offset.unwrap_or(1).checked_add_unsigned(before);
        self.rows_given = (!row.is_undecided).then_some(before + 1);
        Ok(Row { index: Some(index.ok_or(SweepError::IndexOverflow)?), ..row })
    }

    fn next_row(&mut self) -> Result<Option<Row>, SweepError> {
        while let Some(walk) = self.next_walk()? {
            self.summary.add(&walk);
            let Some(row) = self.row_of(walk)? else { continue };
            if !self.sweep.is_distinct {
                return self.numbered(row).map(Some);
            }
            match row.value {
                Value::Final(value) | Value::StandIn(value) | Value::AtLimit(value) => {
                    self.distinct.insert(value, &walk)?;
                }
                Value::Endless => return Ok(Some(row)),
                Value::Open(limit) => {
                    return Err(self.sweep.error_at(&row.parameters, SweepError::OpenRanks(limit)));
                }
            }
        }
        let Some(walk) = self.distinct.pop(self.sweep.ranges.len()) else { return Ok(None) };
        self.row_of(walk)?.map(|row| self.numbered(row)).transpose()
    }
}

impl<I: Iterator<Item = Result<Record, SweepError>>> Iterator for Rows<I> {
    type Item = Result<Row, SweepError>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.next_row();
        if row.is_err() {
            self.records = None;
            self.distinct = Distinct::default();
        }
        row.transpose()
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
