//! Runs a sweep to a stream, or to a file by way of a journal.
//!
//! The journal, `FILE.journal`, takes each walk as it finishes. When all have, `FILE` is written
//! from it in one go, and the journal shrinks to a receipt that says which sweep `FILE` is of.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use trapped_knight::sweep::journal::{Header, JournalReader, JournalWriter, Seal};
use trapped_knight::sweep::{Done, Record, Summary, Sweep, SweepError, in_order};

use super::{Table, live, rebuild, watched};
use crate::output::{note, write_to};

/// How much a power cut may lose. A kill loses nothing that was written.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Job<'a> {
    pub(crate) sweep: &'a Sweep,
    pub(crate) header: Header,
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
    pub(crate) fn run_to_stream(&self, out: &mut dyn Write) -> Result<Option<Summary>> {
        live::stream(self.sweep, self.header.shard, self.threads, out, |records, out| {
            self.write(records, out)
        })
    }

    pub(crate) fn run_to_file(&self, path: &Path, resume: bool) -> Result<Option<Summary>> {
        let mut name = path.as_os_str().to_owned();
        name.push(".journal");
        let (journal_path, shown) = (Path::new(&name), name.display());
        let is_unaccounted_for = resume && path.exists() && !journal_path.exists();
        ensure!(
            !is_unaccounted_for,
            "cannot resume: without {shown}, nothing says which sweep wrote {}",
            path.display()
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
            note(format_args!("{} is already complete", path.display()));
            return Ok(None);
        };
        let survivors =
            || format!("the sweep stopped; its finished walks are in {shown}, for --resume");
        self.fill(&journal, done).with_context(survivors)?;
        journal.rewind()?;
        let records = in_order(JournalReader::new(BufReader::new(&journal))?, self.header.shard);
        let summary =
            write_to(Some(path), |out| self.write(records, out)).with_context(survivors)?;
        let seal = Seal::Moved(checksum(path)?);
        write_to(Some(journal_path), |out| Ok(JournalWriter::new(out, &self.header)?.seal(seal)?))?;
        Ok(summary)
    }

    /// Makes the journal ready to append to, and says what it has. `None` if nothing is left to do.
    fn recover(&self, journal: &File, output: &Path, resume: bool) -> Result<Option<Done>> {
        let mut done = Done::nothing_of(self.header.shard);
        if journal.metadata()?.len() > 0 {
            let mut reader = JournalReader::new(BufReader::new(journal))?;
            if !resume {
                ensure!(
                    reader.next().is_none(),
                    "it has an unfinished sweep; add --resume, or delete it to start again"
                );
            } else {
                let old = reader.header().clone();
                let is_same = old.shard == self.header.shard && rebuild(&old)? == *self.sweep;
                ensure!(
                    is_same,
                    "it is from another rule, range or shard:\n{}shard {}",
                    old.description,
                    old.shard
                );
                reader.try_for_each(|record| done.insert(&record?))?;
                let receipt = checksum(output)
                    .ok()
                    .filter(|_| old.format == self.header.format)
                    .map(Seal::Moved);
                if reader.seal().is_none() {
                    note(format_args!("resuming after {} finished walks", done.count()));
                    journal.set_len(reader.whole_len())?;
                    return Ok(Some(done));
                } else if reader.seal() == receipt {
                    return Ok(None);
                }
            }
        }
        journal.set_len(0)?;
        let begun = JournalWriter::new(BufWriter::new(journal), &self.header)
            .and_then(|mut writer| writer.flush());
        // Half a header would block the next attempt.
        begun.inspect_err(|_| drop(journal.set_len(0)))?;
        Ok(Some(Done::nothing_of(self.header.shard)))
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
