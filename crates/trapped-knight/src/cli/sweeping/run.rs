//! A sweep or a shard of one, and where it goes.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::destination::Outputs;
use crate::job::{Answer, JobError, Totals, stream_records, write_rows};
use crate::sweep::journal::{Header, JournalWriter, Seal};
use crate::sweep::{Record, Sweep, SweepError};

pub(crate) struct Run<'a> {
    pub(crate) sweep: &'a Sweep,
    pub(crate) header: Header,
    pub(crate) outputs: Outputs,
    /// Whether the output is a shard for `merge`, and not rows.
    pub(crate) writes_shard: bool,
    pub(crate) threads: Option<NonZeroUsize>,
}

impl Run<'_> {
    /// Writes each row as soon as those before it are there.
    pub(crate) fn stream(&self) -> Result<()> {
        let totals = self.outputs.rows.write(|out| {
            let shard = self.header.shard;
            Ok(stream_records(self.sweep, shard, self.threads, out, |records, out| {
                self.write(records, out)
            })?)
        })?;
        totals.iter().try_for_each(|totals| self.outputs.summarize(totals).map(drop))
    }

    /// A shard has no totals, since it is only part of the sweep.
    pub(super) fn write(
        &self,
        records: impl Iterator<Item = Result<Record, SweepError>>,
        out: &mut dyn Write,
    ) -> Result<Option<Answer<Totals>>, JobError> {
        if !self.writes_shard {
            return write_rows(self.sweep, self.header.format, records, out).map(Some);
        }
        let mut writer = JournalWriter::new(out, &self.header)?;
        for record in records {
            writer.write(&record?)?;
        }
        writer.seal(Seal::Complete)?;
        Ok(None)
    }
}
