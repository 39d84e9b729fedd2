//! A running sweep, with its progress bar.

use std::cell::RefCell;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use crate::sweep::{Done, Record, Records, Shard, Sweep, SweepError, in_order};
use anyhow::Result;
use indicatif::ProgressBar;

use crate::cli::progress;

/// Records as they finish.
pub(crate) struct Watched {
    records: Records,
    bar: ProgressBar,
}

pub(crate) fn watched(
    sweep: &Sweep,
    shard: Shard,
    threads: Option<NonZeroUsize>,
    done: Done,
) -> Result<Watched> {
    let bar = progress::bar("walks", done.count(), || {
        sweep.walk_count().map(|walks| shard.share_of(walks))
    });
    Ok(Watched { records: sweep.run(threads, done)?, bar })
}

impl Watched {
    pub(super) fn has_ready(&self) -> bool {
        self.records.has_ready()
    }
}

impl Iterator for Watched {
    type Item = Result<Record, SweepError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.records.next().inspect(|_| self.bar.inc(1))
    }
}

/// Collects text for a writer that shares the terminal with the bar.
struct Pending<'a> {
    text: Vec<u8>,
    out: &'a mut dyn Write,
    bar: ProgressBar,
    failure: Option<io::Error>,
}

impl Pending<'_> {
    fn pass_on(&mut self) {
        if !self.text.is_empty() && self.failure.is_none() {
            self.failure = self
                .bar
                .suspend(|| self.out.write_all(&self.text).and_then(|()| self.out.flush()))
                .err();
            self.text.clear();
        }
    }
}

struct Handle<'a, 'b>(&'a RefCell<Pending<'b>>);

impl Write for Handle<'_, '_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().text.write(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives `write` a shard's records in order. What it has written reaches `out` whenever the next
/// record would have to be waited for, which is prompt without a system call for each row.
pub(super) fn stream<T>(
    sweep: &Sweep,
    shard: Shard,
    threads: Option<NonZeroUsize>,
    out: &mut dyn Write,
    write: impl FnOnce(
        &mut dyn Iterator<Item = Result<Record, SweepError>>,
        &mut dyn Write,
    ) -> Result<T>,
) -> Result<T> {
    let mut records = watched(sweep, shard, threads, Done::nothing_of(shard))?;
    let pending =
        RefCell::new(Pending { text: Vec::new(), out, bar: records.bar.clone(), failure: None });
    let prompt = std::iter::from_fn(|| {
        if !records.has_ready() {
            pending.borrow_mut().pass_on();
        }
        pending.borrow().failure.is_none().then(|| records.next()).flatten()
    });
    let result = write(&mut in_order(prompt, shard), &mut Handle(&pending));
    let mut pending = pending.into_inner();
    pending.pass_on();
    pending.failure.map_or(result, |failure| Err(failure.into()))
}
