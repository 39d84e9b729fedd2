//! Runs a sweep's walks on a pool of threads.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use trapped_knight_walker::WalkError;

use crate::questions::Questions;
use crate::worker::{Job, Worker};
use crate::{Done, Record, Sweep, SweepError};

/// How far the threads may run ahead of the oldest unfinished walk. This bounds the memory.
const MAX_LEAD: usize = 1 << 16;
/// Results are collected on a timer, because waking a thread costs as much as a short walk.
const POLL: Duration = Duration::from_millis(10);
/// A thread takes one more job at a time for every so many results that wait to be collected, up
/// to a limit. So quick walks seldom touch the shared queue, and slow ones are dealt out singly.
const RESULTS_PER_EXTRA_JOB: usize = 8;
const MAX_JOBS_AT_ONCE: usize = 32;
/// A panic on a pool's thread aborts the process.
const NOT_POISONED: &str = "no thread survives a panic";

type Results = Mutex<Vec<(u64, Result<Record, SweepError>)>>;

struct Queue {
    jobs: Box<dyn Iterator<Item = Job> + Send>,
    is_closed: bool,
    /// Positions from the oldest walk that is not collected, and whether each is.
    issued: VecDeque<(u64, bool)>,
}

/// Keeps a value on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

struct Shared {
    sweep: Sweep,
    queue: Mutex<Queue>,
    /// One for each thread.
    results: Vec<Apart<Results>>,
    has_results: Condvar,
    has_room: Condvar,
    stop: AtomicBool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect(NOT_POISONED)
    }

    /// Never waits, because the caller's batch may hold the very walk that the others wait for.
    fn take_jobs(&self, results: &Results) -> Vec<Job> {
        let wanted = 1 + results.lock().expect(NOT_POISONED).len() / RESULTS_PER_EXTRA_JOB;
        let (mut queue, mut jobs) = (self.lock(), Vec::new());
        while jobs.len() < wanted.min(MAX_JOBS_AT_ONCE)
            && !queue.is_closed
            && queue.issued.len() < MAX_LEAD
        {
            let job = queue.jobs.next();
            match job {
                Some((position, _)) => queue.issued.push_back((position, false)),
                None => queue.is_closed = true,
            }
            jobs.extend(job);
        }
        jobs
    }

    fn work(&self, results: &Results) {
        let finish = |position, result: Result<Record, SweepError>| {
            if result.is_err() {
                self.lock().is_closed = true;
            }
            results.lock().expect(NOT_POISONED).push((position, result));
        };
        let mut worker = Worker::new(&self.sweep, &self.stop);
        loop {
            let jobs = std::iter::repeat_with(|| self.take_jobs(results))
                .take_while(|jobs| !jobs.is_empty());
            worker.run(jobs.flatten(), finish);
            self.has_results.notify_one();
            let is_full = |queue: &mut Queue| !queue.is_closed && queue.issued.len() >= MAX_LEAD;
            if self.has_room.wait_while(self.lock(), is_full).expect(NOT_POISONED).is_closed {
                return;
            }
        }
    }
}

/// The records of a running sweep, as its walks finish. Dropping it stops the threads.
///
/// If walks fail, it ends with the error of the earliest, after the records of all walks before it.
pub struct Records {
    shared: Arc<Shared>,
    ready: VecDeque<Record>,
    /// An empty list to hand to a thread in place of its full one, so that neither must grow again.
    spare: Vec<(u64, Result<Record, SweepError>)>,
    errors: BTreeMap<u64, SweepError>,
    has_ended: bool,
}

impl Records {
    pub(crate) fn start(
        sweep: &Sweep,
        threads: Option<NonZeroUsize>,
        done: Done,
    ) -> Result<Self, SweepError> {
        Questions::of(sweep).check()?;
        let threads =
            threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        if threads > Sweep::MAX_THREADS {
            return Err(SweepError::Threads(format!("{threads} are too many")));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| SweepError::Threads(error.to_string()))?;
        let jobs = (0..)
            .zip(sweep.walks())
            .filter(move |(position, walk)| walk.is_err() || done.is_wanted(*position));
        let queue = Queue { jobs: Box::new(jobs), is_closed: false, issued: VecDeque::new() };
        let shared = Arc::new(Shared {
            sweep: sweep.clone(),
            queue: Mutex::new(queue),
            results: (0..threads).map(|_| Apart::default()).collect(),
            has_results: Condvar::new(),
            has_room: Condvar::new(),
            stop: AtomicBool::new(false),
        });
        let for_workers = Arc::clone(&shared);
        pool.spawn_broadcast(move |thread| {
            for_workers.work(&for_workers.results[thread.index()].0)
        });
        Ok(Self {
            shared,
            ready: VecDeque::new(),
            spare: Vec::new(),
            errors: BTreeMap::new(),
            has_ended: false,
        })
    }

    /// Whether the next record comes without waiting. When not, it is a good time to flush.
    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    fn collect_results(&mut self) {
        let (mut queue, _) =
            self.shared.has_results.wait_timeout(self.shared.lock(), POLL).expect(NOT_POISONED);
        for results in &self.shared.results {
            std::mem::swap(&mut self.spare, &mut *results.0.lock().expect(NOT_POISONED));
            for (position, result) in self.spare.drain(..) {
                // Unless walks are skipped, a position's place follows from the oldest.
                let guess = (position - queue.issued[0].0) as usize;
                let at = match queue.issued.get(guess) {
                    Some(&(issued, _)) if issued == position => guess,
                    _ => queue.issued.partition_point(|&(issued, _)| issued < position),
                };
                queue.issued[at].1 = true;
                match result {
                    Ok(record) => self.ready.push_back(record),
                    Err(error) => drop(self.errors.insert(position, error)),
                }
            }
        }
        while queue.issued.front().is_some_and(|&(_, is_collected)| is_collected) {
            queue.issued.pop_front();
        }
        let first_error = self.errors.keys().next().copied().unwrap_or(u64::MAX);
        self.has_ended =
            queue.is_closed && queue.issued.front().is_none_or(|&(oldest, _)| oldest > first_error);
        self.shared.has_room.notify_all();
    }
}

impl Iterator for Records {
    type Item = Result<Record, SweepError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            if self
                .shared
                .sweep
                .template
                .stop
                .as_ref()
                .is_some_and(|stop| stop.load(Ordering::Relaxed))
            {
                (self.has_ended, self.errors) = (true, BTreeMap::new());
                return Some(Err(WalkError::Stopped.into()));
            }
            self.collect_results();
        }
        self.ready
            .pop_front()
            .map(Ok)
            .or_else(|| std::mem::take(&mut self.errors).into_values().next().map(Err))
    }
}

impl Drop for Records {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
        self.shared.lock().is_closed = true;
        self.shared.has_room.notify_all();
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("sweep", &self.shared.sweep).finish_non_exhaustive()
    }
}
