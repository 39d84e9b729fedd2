//! Runs a sweep to a file by way of a journal.
//!
//! The journal, `FILE.journal`, takes each walk as it finishes. When all have, `FILE` is written
//! from it in one go, and the journal shrinks to a receipt that says which sweep `FILE` is of.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::description::rebuild;
use super::destination::with_stored_reach;
use super::run::Run;
use crate::cli::output::{Output, note};
use crate::sweep::journal::{Header, Journal, JournalWriter, Recovered, Seal};

/// A receipt's description ends with this comment and the checksum of the sweep's summary.
const SUMMARY_SUM: &str = "# summary ";

pub(crate) struct Journaled<'a> {
    pub(crate) run: &'a Run<'a>,
    /// The output, with its links followed.
    pub(crate) path: &'a Path,
    pub(crate) journal: &'a Output,
    pub(crate) resume: bool,
}

/// What is left to do, given what the journal holds.
enum Plan {
    Afresh,
    Resume(Box<Recovered>),
    Nothing,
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

impl Journaled<'_> {
    pub(crate) fn finish(&self) -> Result<()> {
        let Run { sweep, header, outputs, threads, .. } = self.run;
        let shown = &self.journal.name;
        let _lock = self.journal.lock()?;
        let journal = Journal::new(self.open()?);
        let survivors =
            || format!("the sweep stopped; its finished walks are in {shown}, for --resume");
        let mut on_former_reach = 0;
        let walked = match self.plan(&journal).with_context(|| format!("cannot use {shown}"))? {
            Plan::Afresh => journal.run_afresh(sweep, header, *threads),
            Plan::Resume(recovered) => {
                on_former_reach = recovered.on_former_reach;
                journal.resume(sweep, *recovered, *threads)
            }
            Plan::Nothing => {
                note(format_args!("{} is already complete", outputs.rows.name));
                return Ok(());
            }
        };
        walked.with_context(survivors)?;

        let records = journal.records()?;
        let totals =
            outputs.rows.write(|out| Ok(self.run.write(records, out)?)).with_context(survivors)?;
        // Windows may refuse to replace a file that is open.
        drop(journal);
        let mut receipt = header.clone();
        if let Some(totals) = totals {
            let totals = with_stored_reach(totals, on_former_reach);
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
        let journal =
            File::options().read(true).write(true).create(true).truncate(false).open(path);
        journal.with_context(|| format!("cannot write {shown}"))
    }

    fn plan(&self, journal: &Journal) -> Result<Plan> {
        let recovered =
            journal.recover().map_err(|error| anyhow!("{error}; delete it to start again"))?;
        let Some(recovered) = recovered else { return Ok(Plan::Afresh) };
        if !self.resume {
            let unfinished =
                "it has an unfinished sweep; add --resume, or delete it to start again";
            ensure!(recovered.done.count() == 0, unfinished);
            return Ok(Plan::Afresh);
        }
        self.check_is_the_same(&recovered.header)?;
        if let Some(seal) = recovered.seal {
            return self.after_a_finished_sweep(&recovered.header, seal);
        }
        if let lines @ 1.. = recovered.damaged_lines {
            note(format_args!(
                "{lines} damaged line(s) of the journal are ignored, and their walks run again"
            ));
        }
        note(format_args!("resuming after {} finished walks", recovered.done.count()));
        if recovered.on_former_reach > 0 && self.run.sweep.template().reach.is_none() {
            note(
                "the stored walks rested on a default reach, so the sweep goes on as if --reach had been set to it",
            );
        }
        Ok(Plan::Resume(Box::new(recovered)))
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

    /// The sweep runs again only if its output is gone.
    fn after_a_finished_sweep(&self, receipt: &Header, seal: Seal) -> Result<Plan> {
        if !self.path.exists() {
            return Ok(Plan::Afresh);
        }
        ensure!(
            seal == Seal::Moved(checksum(self.path)?),
            "the sweep has finished, and {} has been changed since; leave out --resume to overwrite it",
            self.run.outputs.rows.name
        );
        ensure!(
            receipt.format == self.run.header.format,
            "the sweep has finished, and wrote {} with `--format {}`; leave out --resume to overwrite it",
            self.run.outputs.rows.name,
            receipt.format.name()
        );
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
        Ok(Plan::Nothing)
    }
}
