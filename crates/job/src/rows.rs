//! A sweep's rows, held or written as they come.

use std::cell::RefCell;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use trapped_knight_sweep::{
    Columns, Done, Format as RowFormat, Record, RowWriter, Shard, Summary, Sweep, SweepError,
    in_order,
};

use crate::table::Filling;
use crate::totals::{limit_cautions, proving_caution};
use crate::{Answer, Job, JobError, Table, Totals};

impl Job {
    /// Runs the sweep, and gives its rows with the columns of its CSV.
    pub fn rows(&self) -> Result<Answer<Table>, JobError> {
        let sweep = self.sweep()?;
        let columns = Columns::of(sweep);
        let mut filling = Filling::new(columns.headings(), &self.control);
        let mut rows = sweep.rows(self.threads()?)?;
        for row in &mut rows {
            filling.add(columns.cells(&row?))?;
        }
        let answer = Answer::new(filling.table).with_cautions(limit_cautions(rows.summary()));
        Ok(answer.with_cautions(proving_caution(sweep)))
    }
}

/// Writes the rows of a sweep whose records, in order, may come from a journal or from shards.
pub fn write_rows(
    sweep: &Sweep,
    format: RowFormat,
    records: impl Iterator<Item = Result<Record, SweepError>>,
    out: &mut dyn Write,
) -> Result<Answer<Totals>, JobError> {
    Ok(Totals::of(sweep, &write_some_rows(sweep, format, records, None, out)?))
}

pub(crate) fn one_report_only() -> JobError {
    let why = "a b-file or a list has one value for each walk; several need a table, such as csv or jsonl";
    JobError::bad_value("report", why)
}

/// Fails if the format has no room for what the sweep reports.
pub fn check_format(sweep: &Sweep, format: RowFormat) -> Result<(), JobError> {
    if format == RowFormat::BFile && sweep.reports().len() > 1 {
        Err(one_report_only())
    } else {
        Ok(())
    }
}

pub(crate) fn write_some_rows(
    sweep: &Sweep,
    format: RowFormat,
    records: impl Iterator<Item = Result<Record, SweepError>>,
    limit: Option<u64>,
    out: &mut dyn Write,
) -> Result<Summary, JobError> {
    check_format(sweep, format)?;
    let mut rows = sweep.tabulate(records);
    let mut writer = RowWriter::new(sweep, format, out)?;
    for row in rows.by_ref().take(limit.map_or(usize::MAX, |limit| limit as usize)) {
        writer.write(&row?).map_err(|error| match error {
            SweepError::Io(error) => JobError::Io(error),
            error => error.into(),
        })?;
    }
    Ok(rows.summary().clone())
}

/// A writer that is also flushed from the other side of a pipeline.
struct Shared<'a, 'b>(&'a RefCell<&'b mut dyn Write>);

impl Write for Shared<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

/// Runs a shard of a sweep, and gives `write` its records in order. `out` is flushed whenever the
/// next record would have to be waited for, which is prompt without a system call for each row.
pub fn stream_records<T>(
    sweep: &Sweep,
    shard: Shard,
    threads: Option<NonZeroUsize>,
    out: &mut dyn Write,
    write: impl FnOnce(
        &mut dyn Iterator<Item = Result<Record, SweepError>>,
        &mut dyn Write,
    ) -> Result<T, JobError>,
) -> Result<T, JobError> {
    let mut records = sweep.run(threads, Done::nothing_of(shard))?;
    let out = RefCell::new(out);
    let mut flushed = Ok(());
    let prompt = std::iter::from_fn(|| {
        if !records.has_ready() && flushed.is_ok() {
            flushed = Shared(&out).flush();
        }
        flushed.as_ref().ok().and_then(|()| records.next())
    });
    let result = write(&mut in_order(prompt, shard), &mut Shared(&out));
    flushed?;
    result
}
