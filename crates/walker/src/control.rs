//! What a caller passes in to stop a walk, to watch it and to bound its memory.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::{Setup, WalkError};

/// What a process needs beside its walks.
const BASE_MEMORY: u64 = 8_000_000;
/// The kernels' own tables may take one part in this many of the memory.
const KERNELS_SHARE: u64 = 4;

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is counted, in the plural: `steps` or `walks`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
}

type Watcher = dyn Fn(Progress) + Send + Sync;

/// A stop flag, a watcher of progress and a bound on memory. Its clones share all three.
///
/// The default never stops a walk.
#[derive(Clone, Default)]
pub struct Control(Option<Arc<Parts>>);

#[derive(Clone, Default)]
struct Parts {
    stop: Option<Arc<AtomicBool>>,
    watcher: Option<Arc<Watcher>>,
    memory: Option<Arc<Pool>>,
    /// How many threads beside this one share the memory.
    other_threads: u64,
    default_max_steps: Option<u64>,
    stays_on_one_thread: bool,
}

#[derive(Debug)]
struct Pool {
    limit: u64,
    used: AtomicU64,
}

impl Control {
    fn changed(self, change: impl FnOnce(&mut Parts)) -> Self {
        let mut parts = self.0.map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut parts);
        Self(Some(Arc::new(parts)))
    }

    /// Makes work fail with [`WalkError::Stopped`] soon after `stop` is set.
    #[must_use]
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        self.changed(|parts| parts.stop = Some(stop))
    }

    /// Calls `watcher` now and then, with how far the work has come.
    #[must_use]
    pub fn watched_by(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.changed(|parts| parts.watcher = Some(Arc::new(watcher)))
    }

    /// The same without its watcher, for a part of some work that reports its own progress.
    #[must_use]
    pub fn unwatched(self) -> Self {
        self.changed(|parts| parts.watcher = None)
    }

    /// Makes work fail with [`WalkError::OutOfMemory`] once all that runs under this control holds
    /// more than this many bytes, by its own estimate.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        let pool = Pool { limit: bytes, used: BASE_MEMORY.into() };
        self.changed(|parts| parts.memory = Some(Arc::new(pool)))
    }

    /// The same, for one of this many threads that work at once.
    #[must_use]
    pub fn for_one_of(self, threads: usize) -> Self {
        self.changed(|parts| parts.other_threads = (threads as u64).saturating_sub(1))
    }

    /// Makes sweeps do all their work on the thread that reads their results, as a function that
    /// belongs to that thread needs.
    #[must_use]
    pub fn on_one_thread(self) -> Self {
        self.changed(|parts| parts.stays_on_one_thread = true)
    }

    /// Whether all work must stay on the thread that asks for it.
    pub fn stays_on_one_thread(&self) -> bool {
        self.0.as_ref().is_some_and(|parts| parts.stays_on_one_thread)
    }

    /// Stops a walk after this many steps, in place of the default, unless it has a limit of its own.
    #[must_use]
    pub fn with_default_max_steps(self, steps: u64) -> Self {
        self.changed(|parts| parts.default_max_steps = Some(steps))
    }

    /// The step limit of a walk that has none of its own.
    pub fn default_max_steps(&self) -> u64 {
        let own = self.0.as_ref().and_then(|parts| parts.default_max_steps);
        own.unwrap_or(Setup::DEFAULT_MAX_STEPS)
    }

    /// Its stop flag.
    pub fn stop_flag(&self) -> Option<&Arc<AtomicBool>> {
        self.0.as_ref()?.stop.as_ref()
    }

    /// Fails if it has been told to stop.
    #[inline]
    pub fn check(&self) -> Result<(), WalkError> {
        let is_stopped = self.stop_flag().is_some_and(|stop| stop.load(Ordering::Relaxed));
        if is_stopped { Err(WalkError::Stopped) } else { Ok(()) }
    }

    /// Whether anyone is told of progress.
    pub fn is_watched(&self) -> bool {
        self.0.as_ref().is_some_and(|parts| parts.watcher.is_some())
    }

    /// Tells the watcher, if there is one.
    pub fn report(&self, progress: Progress) {
        if let Some(watcher) = self.0.as_ref().and_then(|parts| parts.watcher.as_ref()) {
            watcher(progress);
        }
    }

    /// A claim on its memory, for no bytes as yet.
    pub fn lease(&self) -> Lease {
        Lease { pool: self.0.as_ref().and_then(|parts| parts.memory.clone()), held: 0 }
    }

    /// The bytes that one thread's kernels may take for their own tables, if memory is bounded.
    pub fn bytes_for_kernels(&self) -> Option<u64> {
        let parts = self.0.as_ref()?;
        let spare = parts.memory.as_ref()?.limit.saturating_sub(BASE_MEMORY);
        Some(spare / KERNELS_SHARE / (parts.other_threads + 1))
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").finish_non_exhaustive()
    }
}

/// Some bytes that count against a [`Control`]'s bound until this is dropped. A clone holds none.
#[derive(Debug, Default)]
pub struct Lease {
    pool: Option<Arc<Pool>>,
    held: u64,
}

impl Lease {
    /// Holds this many bytes from now on. It fails if that passes the bound.
    pub fn hold(&mut self, bytes: u64) -> Result<(), WalkError> {
        let Some(pool) = &self.pool else { return Ok(()) };
        if bytes != self.held {
            // Adding a wrapped difference also subtracts.
            pool.used.fetch_add(bytes.wrapping_sub(self.held), Ordering::Relaxed);
            self.held = bytes;
        }
        if self.room() == 0 { Err(WalkError::OutOfMemory(pool.limit)) } else { Ok(()) }
    }

    /// How many more bytes could be held.
    pub fn room(&self) -> u64 {
        match &self.pool {
            Some(pool) => pool.limit.saturating_sub(pool.used.load(Ordering::Relaxed)),
            None => u64::MAX,
        }
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        Self { pool: self.pool.clone(), held: 0 }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.used.fetch_sub(self.held, Ordering::Relaxed);
        }
    }
}
