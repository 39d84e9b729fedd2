//! A running sweep.

use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use trapped_knight_walker::Progress;

use crate::pool::Pool;
use crate::worker::Answer;
use crate::{Done, Record, Rows, Shard, Sweep, SweepError, in_order, thread_count};

impl Sweep {
    /// Runs the whole sweep, on one thread for each core by default. Dropping the rows stops it.
    pub fn rows(
        &self,
        threads: Option<NonZeroUsize>,
    ) -> Result<Rows<impl Iterator<Item = Result<Record, SweepError>> + use<>>, SweepError> {
        Ok(self.tabulate(self.records(threads)?))
    }

    /// Runs the whole sweep, and gives its records in order.
    pub fn records(
        &self,
        threads: Option<NonZeroUsize>,
    ) -> Result<impl Iterator<Item = Result<Record, SweepError>> + use<>, SweepError> {
        Ok(in_order(self.run(threads, Done::nothing_of(Shard::WHOLE))?, Shard::WHOLE))
    }

    /// Starts the walks of a shard that are not yet done.
    pub fn run(&self, threads: Option<NonZeroUsize>, done: Done) -> Result<Records, SweepError> {
        if self.questions.measures().len() > Record::MAX_MEASURES {
            return Err(SweepError::TooManyMeasures);
        }
        let threads = thread_count(threads);
        let is_inline = self.manner.control.stays_on_one_thread();
        let threads = if is_inline { 1 } else { threads };
        if threads > Self::MAX_THREADS {
            return Err(SweepError::Threads(format!("{threads} are too many")));
        }
        // Counting the walks may take a moment, so it is done only for a watcher.
        let walks = if self.manner.control.is_watched() { self.walk_count() } else { None };
        let total = walks.map(|walks| done.shard().share_of(walks));
        let mut records = Records {
            progress: Progress { unit: "walks", done: done.count(), total },
            pool: Arc::new(Pool::new(self, threads, done)),
            threads: Vec::new(),
            ready: VecDeque::new(),
            spare: Vec::new(),
            first_failure: None,
            has_ended: false,
        };
        for number in (0..threads).filter(|_| !is_inline) {
            let pool = Arc::clone(&records.pool);
            let thread = thread::Builder::new().spawn(move || pool.work(number));
            records.threads.push(thread.map_err(|error| SweepError::Threads(error.to_string()))?);
        }
        Ok(records)
    }
}

/// The records of a running sweep, as its walks finish. Dropping it stops the threads.
///
/// If walks fail, it ends with the error of the earliest, after the records of all walks before it.
pub struct Records {
    pool: Arc<Pool>,
    threads: Vec<JoinHandle<()>>,
    ready: VecDeque<Record>,
    spare: Vec<Answer>,
    first_failure: Option<Answer>,
    progress: Progress,
    has_ended: bool,
}

impl Records {
    /// Whether the next record comes without waiting. When not, it is a good time to flush.
    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    fn collect_answers(&mut self) {
        self.pool.collect(&mut self.spare, |answer| {
            let is_first = |other: &Answer| answer.position < other.position;
            match answer.record {
                Ok(record) => self.ready.push_back(record),
                Err(_) if self.first_failure.as_ref().is_none_or(is_first) => {
                    self.first_failure = Some(answer);
                }
                Err(_) => {}
            }
        });
        let last_needed = self.first_failure.as_ref().map_or(u64::MAX, |failure| failure.position);
        self.has_ended = self.pool.is_collected_up_to(last_needed);
        self.progress.done += self.ready.len() as u64;
        self.pool.sweep.manner.control.report(self.progress);
    }

    /// A panic in a user's function or chooser goes on in the thread that reads the records.
    fn pass_on_panics(&mut self) {
        for thread in self.threads.extract_if(.., |thread| thread.is_finished()) {
            if let Err(panic) = thread.join() {
                std::panic::resume_unwind(panic);
            }
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record, SweepError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(stopped) = self.pool.sweep.manner.control.check() {
                self.has_ended = true;
                self.first_failure = None;
                return Some(Err(stopped.into()));
            }
            self.pass_on_panics();
            if self.pool.sweep.manner.control.stays_on_one_thread() {
                self.pool.take_one_walk();
            }
            self.collect_answers();
        }
        match self.ready.pop_front() {
            Some(record) => Some(Ok(record)),
            None => self.first_failure.take().map(|failure| failure.record),
        }
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        self.pool.stop();
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("sweep", &self.pool.sweep).finish_non_exhaustive()
    }
}
