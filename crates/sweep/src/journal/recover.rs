//! A journal on disk, which a sweep can go on from after it was cut off.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, SeekFrom};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::migrate::with_the_former_reach;
use super::{Header, JournalError, JournalReader, JournalWriter, Seal};
use crate::{Done, Record, Sweep, SweepError, in_order};

/// How much a power cut may lose. A kill loses nothing that was written.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// A journal's file. It must be open for reading and writing. Windows cannot shorten a file that is
/// open only for appending.
#[derive(Debug)]
pub struct Journal(File);

/// What a journal holds from an earlier run.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recovered {
    /// What it is of. Check that this is the sweep at hand before going on.
    pub header: Header,
    /// The walks that need not run again.
    pub done: Done,
    /// Its last line, if it was finished.
    pub seal: Option<Seal>,
    /// How many of its lines are damaged. Their walks run again.
    pub damaged_lines: u64,
    /// How many of its walks rest on the reach that searches once had by default. If any do, a sweep
    /// with no reach goes on under that one.
    pub on_former_reach: u64,
    whole_len: u64,
}

impl Journal {
    /// It reads nothing as yet.
    pub fn new(file: File) -> Self {
        Self(file)
    }

    /// Reads it through. `None` if it is empty, or was cut off before its first record.
    pub fn recover(&self) -> Result<Option<Recovered>, SweepError> {
        let mut reader = match self.reader() {
            Err(JournalError::CutHeader) => return Ok(None),
            reader => reader?,
        };
        let header = reader.header().clone();
        let mut done = Done::nothing_of(header.shard);
        for record in &mut reader {
            done.insert(&record?)?;
        }
        Ok(Some(Recovered {
            header,
            done,
            seal: reader.seal(),
            damaged_lines: reader.skipped(),
            on_former_reach: reader.on_former_reach(),
            whole_len: reader.whole_len(),
        }))
    }

    /// Empties it, and takes every walk of the header's shard.
    pub fn run_afresh(
        &self,
        sweep: &Sweep,
        header: &Header,
        threads: Option<NonZeroUsize>,
    ) -> Result<(), SweepError> {
        self.go_on_from(0)?;
        JournalWriter::new(BufWriter::new(&self.0), header)?.flush()?;
        self.fill(sweep, Done::nothing_of(header.shard), threads)
    }

    /// Takes the walks that it lacks.
    pub fn resume(
        &self,
        sweep: &Sweep,
        recovered: Recovered,
        threads: Option<NonZeroUsize>,
    ) -> Result<(), SweepError> {
        let sweep = match recovered.on_former_reach {
            0 => sweep.clone(),
            _ => with_the_former_reach(sweep)?,
        };
        // A line that was cut off must not run into the next.
        self.go_on_from(recovered.whole_len)?;
        self.fill(&sweep, recovered.done, threads)
    }

    /// Its records, in order.
    pub fn records(&self) -> Result<impl Iterator<Item = Result<Record, SweepError>>, SweepError> {
        let reader = self.reader()?;
        let shard = reader.header().shard;
        Ok(in_order(reader, shard))
    }

    /// Drops all that follows this many bytes, and writes there next.
    fn go_on_from(&self, len: u64) -> Result<(), SweepError> {
        self.0.set_len(len)?;
        (&self.0).seek(SeekFrom::Start(len))?;
        Ok(())
    }

    fn reader(&self) -> Result<JournalReader<BufReader<&File>>, JournalError> {
        (&self.0).rewind()?;
        Ok(JournalReader::new(BufReader::new(&self.0))?.skipping_damage())
    }

    fn fill(
        &self,
        sweep: &Sweep,
        done: Done,
        threads: Option<NonZeroUsize>,
    ) -> Result<(), SweepError> {
        let mut writer = JournalWriter::appending(BufWriter::new(&self.0));
        let mut synced_at = Instant::now();
        let mut records = sweep.run(threads, done)?;
        while let Some(record) = records.next() {
            writer.write(&record?)?;
            if records.has_ready() {
                continue;
            }
            writer.flush()?;
            if synced_at.elapsed() > SYNC_EVERY {
                self.0.sync_data()?;
                synced_at = Instant::now();
            }
        }
        Ok(writer.flush()?)
    }
}
