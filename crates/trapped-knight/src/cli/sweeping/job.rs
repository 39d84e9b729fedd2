//! Runs a sweep to a stream, or to a file by way of a journal.
//!
//! The journal, `FILE.journal`, takes each walk as it finishes. When all have, `FILE` is written
//! from it in one go, and the journal shrinks to a receipt that says which sweep `FILE` is of.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::sweep::journal::{Header, JournalError, JournalReader, JournalWriter, Seal};
use crate::sweep::{Done, Record, Summary, Sweep, SweepError, in_order};
use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Outputs, Table, live, rebuild, watched};
use crate::cli::output::{Output, note};

/// How much a power cut may lose. A kill loses nothing that was written.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// A receipt's description ends with this comment and the checksum of the sweep's summary.
const SUMMARY_SUM: &str = "# summary ";

pub(crate) struct Job<'a> {
    pub(crate) sweep: &'a Sweep,
    pub(crate) header: Header,
    pub(crate) outputs: Outputs,
    /// Whether the output is a shard for `merge`, and not rows.
    pub(crate) writes_shard: bool,
    pub(crate) threads: Option<NonZeroUsize>,
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut sum) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let len = bytes.len();
        sum.update(bytes);
        file.consume(len);
    }
    Ok(sum.finalize())
}

impl Job<'_> {
    pub(crate) fn run_to_stream(&self) -> Result<()> {
        let summary = self.outputs.rows.write(|out| {
            live::stream(self.sweep, self.header.shard, self.threads, out, |records, out| {
                self.write(records, out)
            })
        })?;
        summary.iter().try_for_each(|summary| self.outputs.summarize(self.sweep, summary).map(drop))
    }

    pub(crate) fn run_to_file(
        &self,
        path: &Path,
        journal_file: &Output,
        resume: bool,
    ) -> Result<()> {
        let (shown, output) = (&journal_file.name, &self.outputs.rows);
        let journal_path =
            journal_file.file().with_context(|| format!("{shown} is not a plain file"))?;
        let is_unaccounted_for = resume && path.exists() && !journal_path.exists();
        ensure!(
            !is_unaccounted_for,
            "cannot resume: without {shown}, nothing says which sweep wrote {}",
            output.name
        );
        let journal = File::options().read(true).append(true).create(true).open(journal_path);
        let mut journal = journal.with_context(|| format!("cannot write {shown}"))?;
        // Some cluster file systems have no locks, and must still work.
        if let Err(std::fs::TryLockError::WouldBlock) = journal.try_lock() {
            bail!("another sweep is writing {shown}");
        }
        let Some(done) =
            self.recover(&journal, path, resume).with_context(|| format!("cannot use {shown}"))?
        else {
            note(format_args!("{} is already complete", output.name));
            return Ok(());
        };
        let survivors =
            || format!("the sweep stopped; its finished walks are in {shown}, for --resume");
        self.fill(&journal, done).with_context(survivors)?;
        journal.rewind()?;
        let records = in_order(
            JournalReader::new(BufReader::new(&journal))?.skipping_damage(),
            self.header.shard,
        );
        let mut receipt = self.header.clone();
        if let Some(summary) =
            output.write(|out| self.write(records, out)).with_context(survivors)?
        {
            let sum = self.outputs.summarize(self.sweep, &summary).with_context(survivors)?;
            receipt.description += &format!("{SUMMARY_SUM}{sum:08x}\n");
        }
        let seal = Seal::Moved(checksum(path)?);
        journal_file.write(|out| Ok(JournalWriter::new(out, &receipt)?.seal(seal)?))
    }

    /// Makes the journal ready to append to, and says what it has. `None` if nothing is left to do.
    fn recover(&self, journal: &File, output: &Path, resume: bool) -> Result<Option<Done>> {
        let unusable = |error: JournalError| anyhow!("{error}; delete it to start again");
        let mut reader = match JournalReader::new(BufReader::new(journal)) {
            Err(JournalError::CutHeader) => return self.begin(journal).map(Some),
            reader => reader.map_err(unusable)?.skipping_damage(),
        };
        if !resume {
            ensure!(
                reader.next().is_none(),
                "it has an unfinished sweep; add --resume, or delete it to start again"
            );
            return self.begin(journal).map(Some);
        }
        let old = reader.header().clone();
        ensure!(
            old.identities == self.header.identities,
            "it is from a sweep whose functions have other terms"
        );
        let is_same = old.shard == self.header.shard
            && rebuild(&old, &self.sweep.functions())? == *self.sweep;
        ensure!(
            is_same,
            "it is from another rule, range or shard:\n{}shard {}",
            old.description,
            old.shard
        );
        let mut done = Done::nothing_of(self.header.shard);
        reader.try_for_each(|record| anyhow::Ok(done.insert(&record.map_err(unusable)?)?))?;
        let receipt =
            checksum(output).ok().filter(|_| old.format == self.header.format).map(Seal::Moved);
        if reader.seal().is_none() {
            if reader.skipped() > 0 {
                note(format_args!(
                    "{} damaged line(s) of the journal are ignored, and their walks run again",
                    reader.skipped()
                ));
            }
            note(format_args!("resuming after {} finished walks", done.count()));
            journal.set_len(reader.whole_len())?;
            Ok(Some(done))
        } else if reader.seal() == receipt {
            self.check_summary(&old).map(|()| None)
        } else {
            self.begin(journal).map(Some)
        }
    }

    fn check_summary(&self, receipt: &Header) -> Result<()> {
        let Some(summary) = &self.outputs.summary else { return Ok(()) };
        let sum = summary.file().and_then(|path| checksum(path).ok());
        ensure!(
            sum.is_some_and(|sum| receipt
                .description
                .ends_with(&format!("{SUMMARY_SUM}{sum:08x}\n"))),
            "the sweep is complete and its walks are no longer kept, so there is no summary for {}; \
             run it again without --resume",
            summary.name
        );
        Ok(())
    }

    fn begin(&self, journal: &File) -> Result<Done> {
        journal.set_len(0)?;
        JournalWriter::new(BufWriter::new(journal), &self.header)?.flush()?;
        Ok(Done::nothing_of(self.header.shard))
    }

    fn fill(&self, journal: &File, done: Done) -> Result<()> {
        let (mut writer, mut synced_at) =
            (JournalWriter::appending(BufWriter::new(journal)), Instant::now());
        let mut records = watched(self.sweep, self.header.shard, self.threads, done)?;
        while let Some(record) = records.next() {
            writer.write(&record?)?;
            if !records.has_ready() {
                writer.flush()?;
                if synced_at.elapsed() > SYNC_EVERY {
                    journal.sync_data()?;
                    synced_at = Instant::now();
                }
            }
        }
        Ok(writer.flush()?)
    }

    /// A shard has no summary, since it is only part of the sweep.
    fn write(
        &self,
        mut records: impl Iterator<Item = Result<Record, SweepError>>,
        out: &mut dyn Write,
    ) -> Result<Option<Summary>> {
        if !self.writes_shard {
            return Table { sweep: self.sweep, format: self.header.format, row_limit: None }
                .write(records, out)
                .map(Some);
        }
        let mut writer = JournalWriter::new(out, &self.header)?;
        records.try_for_each(|record| anyhow::Ok(writer.write(&record?)?))?;
        writer.seal(Seal::Complete)?;
        Ok(None)
    }
}
