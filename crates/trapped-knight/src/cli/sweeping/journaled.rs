//! Runs a sweep to a file by way of a journal.
//!
//! The journal, `FILE.journal`, takes each walk as it finishes. When all have, `FILE` is written
//! from it in one go, and the journal shrinks to a receipt that says which sweep `FILE` is of.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Seek};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::description::rebuild;
use super::run::Run;
use crate::cli::output::{Output, note};
use crate::sweep::journal::{Header, JournalError, JournalReader, JournalWriter, Seal};
use crate::sweep::{Done, Sweep, in_order};

/// How much a power cut may lose. A kill loses nothing that was written.
const SYNC_EVERY: Duration = Duration::from_secs(5);
/// A receipt's description ends with this comment and the checksum of the sweep's summary.
const SUMMARY_SUM: &str = "# summary ";

pub(crate) struct Journaled<'a> {
    pub(crate) run: &'a Run<'a>,
    /// The output, with its links followed.
    pub(crate) path: &'a Path,
    pub(crate) journal: &'a Output,
    pub(crate) resume: bool,
}

/// The walks that are still to be run: those of this sweep that are not done.
struct Remaining {
    sweep: Sweep,
    done: Done,
}

fn checksum(path: &Path) -> io::Result<u32> {
    let mut file = BufReader::new(File::open(path)?);
    let mut sum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        let len = bytes.len();
        sum.update(bytes);
        file.consume(len);
    }
    Ok(sum.finalize())
}

fn unusable(error: JournalError) -> anyhow::Error {
    anyhow!("{error}; delete it to start again")
}

impl Journaled<'_> {
    pub(crate) fn finish(&self) -> Result<()> {
        let Run { header, outputs, .. } = self.run;
        let shown = &self.journal.name;
        let mut journal = self.open()?;
        let Some(remaining) =
            self.recover(&journal).with_context(|| format!("cannot use {shown}"))?
        else {
            note(format_args!("{} is already complete", outputs.rows.name));
            return Ok(());
        };
        let survivors =
            || format!("the sweep stopped; its finished walks are in {shown}, for --resume");
        self.fill(&journal, remaining).with_context(survivors)?;
        journal.rewind()?;
        let records =
            in_order(JournalReader::new(BufReader::new(&journal))?.skipping_damage(), header.shard);
        let totals =
            outputs.rows.write(|out| Ok(self.run.write(records, out)?)).with_context(survivors)?;
        let mut receipt = header.clone();
        if let Some(totals) = totals {
            let sum = outputs.summarize(&totals).with_context(survivors)?;
            receipt.description += &format!("{SUMMARY_SUM}{sum:08x}\n");
        }
        let seal = Seal::Moved(checksum(self.path)?);
        self.journal.write(|out| Ok(JournalWriter::new(out, &receipt)?.seal(seal)?))
    }

    fn open(&self) -> Result<File> {
        let shown = &self.journal.name;
        let path = self.journal.file().with_context(|| format!("{shown} is not a plain file"))?;
        if self.resume && self.path.exists() && !path.exists() {
            bail!(
                "cannot resume: without {shown}, nothing says which sweep wrote {}",
                self.run.outputs.rows.name
            );
        }
        let journal = File::options().read(true).append(true).create(true).open(path);
        let journal = journal.with_context(|| format!("cannot write {shown}"))?;
        // Some cluster file systems have no locks, and must still work.
        if let Err(TryLockError::WouldBlock) = journal.try_lock() {
            bail!("another sweep is writing {shown}");
        }
        Ok(journal)
    }

    /// Makes the journal ready to append to. `None` if nothing is left to do.
    fn recover(&self, journal: &File) -> Result<Option<Remaining>> {
        let mut reader = match JournalReader::new(BufReader::new(journal)) {
            Err(JournalError::CutHeader) => return self.begin(journal).map(Some),
            reader => reader.map_err(unusable)?.skipping_damage(),
        };
        if !self.resume {
            ensure!(
                reader.next().is_none(),
                "it has an unfinished sweep; add --resume, or delete it to start again"
            );
            return self.begin(journal).map(Some);
        }
        let old = reader.header().clone();
        self.check_is_the_same(&old)?;
        let mut done = Done::nothing_of(old.shard);
        let mut rests_on_reach = false;
        for record in &mut reader {
            let record = record.map_err(unusable)?;
            rests_on_reach |= record.rests_on_reach;
            done.insert(&record)?;
        }
        if let Some(seal) = reader.seal() {
            return self.after_a_finished_sweep(journal, &old, seal);
        }
        if reader.skipped() > 0 {
            note(format_args!(
                "{} damaged line(s) of the journal are ignored, and their walks run again",
                reader.skipped()
            ));
        }
        note(format_args!("resuming after {} finished walks", done.count()));
        journal.set_len(reader.whole_len())?;
        let sweep = self.run.sweep.clone();
        if rests_on_reach && sweep.template().reach.is_none() {
            note(
                "the stored walks rested on a default reach, so the sweep goes on as if --reach had been set to it",
            );
            return Ok(Some(Remaining { sweep: sweep.with_former_reach()?, done }));
        }
        Ok(Some(Remaining { sweep, done }))
    }

    fn check_is_the_same(&self, old: &Header) -> Result<()> {
        let Run { header, sweep, .. } = self.run;
        ensure!(
            old.identities == header.identities,
            "it is from a sweep whose functions have other terms"
        );
        let is_same = old.shard == header.shard && rebuild(old, &sweep.functions())? == **sweep;
        ensure!(
            is_same,
            "it is from another rule, range or shard:\n{}shard {}",
            old.description,
            old.shard
        );
        Ok(())
    }

    /// The sweep runs again only if that loses nothing that it cannot write again.
    fn after_a_finished_sweep(
        &self,
        journal: &File,
        receipt: &Header,
        seal: Seal,
    ) -> Result<Option<Remaining>> {
        if !self.path.exists() {
            return self.begin(journal).map(Some);
        }
        ensure!(
            seal == Seal::Moved(checksum(self.path)?),
            "the sweep has finished, and {} has been changed since; leave out --resume to overwrite it",
            self.run.outputs.rows.name
        );
        if receipt.format != self.run.header.format {
            return self.begin(journal).map(Some);
        }
        if let Some(summary) = &self.run.outputs.summary {
            let sum = summary.file().and_then(|path| checksum(path).ok());
            ensure!(
                sum.is_some_and(|sum| receipt
                    .description
                    .ends_with(&format!("{SUMMARY_SUM}{sum:08x}\n"))),
                "the sweep is complete and its walks are no longer kept, so there is no summary for {}; \
                 run it again without --resume",
                summary.name
            );
        }
        Ok(None)
    }

    fn begin(&self, journal: &File) -> Result<Remaining> {
        journal.set_len(0)?;
        JournalWriter::new(BufWriter::new(journal), &self.run.header)?.flush()?;
        Ok(Remaining {
            sweep: self.run.sweep.clone(),
            done: Done::nothing_of(self.run.header.shard),
        })
    }

    fn fill(&self, journal: &File, Remaining { sweep, done }: Remaining) -> Result<()> {
        let mut writer = JournalWriter::appending(BufWriter::new(journal));
        let mut synced_at = Instant::now();
        let mut records = sweep.run(self.run.threads, done)?;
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
}
