//! Runs tasks on all cores. The code that they run may have been edited in any way, so a task that
//! panics, hangs or outgrows its memory fails alone, and the rest go on.

use std::cell::Cell;
use std::cmp::Reverse;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use trapped_knight_sweep::thread_count;
use trapped_knight_walker::Control;

/// A walk reports its progress every few hundred steps. One that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(10);
/// A hung thread cannot be ended, and may go on using a core. After this many, no task is begun.
const MAX_HUNG: usize = 6;
/// An edit can send a walk so far out that each step is slow. No entry's walk needs a tenth of this.
const ALLOWANCE: Duration = Duration::from_secs(15);
/// Once some tasks have run out of time, the code is plainly at fault, and the rest get less.
const OVERRUNS_BEFORE_HASTE: usize = 2;
const HASTY_ALLOWANCE: Duration = Duration::from_secs(3);
const MAX_MEGABYTES: u64 = 800;
const POLL: Duration = Duration::from_millis(200);

thread_local! {
    /// The message and the place of this thread's latest panic.
    static LATEST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Keeps panics off the terminal, since the report tells of them.
pub(super) fn silence_panics() {
    panic::set_hook(Box::new(|panic| {
        let description = panic.to_string().replace('\n', " ");
        if std::thread::current().name() == Some("main") {
            eprintln!("{description}");
        }
        LATEST_PANIC.set(Some(description));
    }));
}

/// Turns a panic into an error.
pub(super) fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(anyhow!("it {}", LATEST_PANIC.take().as_deref().unwrap_or("panicked")))
    })
}

#[derive(Clone, Copy)]
pub(super) struct Supervisor {
    is_bounded: bool,
    is_timed: bool,
}

/// A task that has begun.
struct Running {
    position: usize,
    stop: Arc<AtomicBool>,
    /// The task sets this when it reports progress, and the supervisor clears it.
    has_progressed: Arc<AtomicBool>,
    last_heard: Instant,
    began: Instant,
}

impl Running {
    fn has_hung(&mut self) -> bool {
        if self.has_progressed.swap(false, Ordering::Relaxed) {
            self.last_heard = Instant::now();
        }
        self.last_heard.elapsed() > PATIENCE
    }
}

impl Supervisor {
    pub(super) fn bounded() -> Self {
        Self { is_bounded: true, is_timed: false }
    }

    /// The same for tasks that are known to be quick. One that goes on for long fails too.
    pub(super) fn timed() -> Self {
        Self { is_bounded: true, is_timed: true }
    }

    /// For `--full`, whose walks may take any time and memory.
    pub(super) fn unbounded() -> Self {
        Self { is_bounded: false, is_timed: false }
    }

    /// The result of each task, in their order. The costliest begin first, so that no core is left
    /// to finish a long one alone.
    pub(super) fn run<T: Send + 'static, R: Send + 'static>(
        self,
        doing: &'static str,
        tasks: Vec<T>,
        cost: impl Fn(&T) -> u64,
        work: fn(T, &Control) -> Result<R>,
    ) -> Vec<Result<R>> {
        let bar = progress_bar(doing, tasks.len());
        let mut results: Vec<Option<Result<R>>> = tasks.iter().map(|_| None).collect();
        let mut waiting: Vec<(usize, T)> = tasks.into_iter().enumerate().collect();
        // Tasks are popped from the end of this list, so the costliest go last in it.
        waiting.sort_by_cached_key(|(position, task)| (cost(task), Reverse(*position)));
        let (sender, receiver) = mpsc::channel();
        let mut running: Vec<Running> = Vec::new();
        let mut hung = 0;
        let mut overruns = 0;
        let threads = thread_count(None);
        loop {
            while running.len() < threads
                && hung < MAX_HUNG
                && let Some((position, task)) = waiting.pop()
            {
                let (begun, control) = self.begin(position);
                running.push(begun);
                let sender = sender.clone();
                std::thread::spawn(move || {
                    let _ = sender.send((position, catching(|| work(task, &control))));
                });
            }
            if running.is_empty() {
                break;
            }
            if let Ok((position, result)) = receiver.recv_timeout(POLL) {
                running.retain(|task| task.position != position);
                results[position].get_or_insert(result);
                bar.inc(1);
            }
            for task in running.extract_if(.., |task| self.is_bounded && task.has_hung()) {
                task.stop.store(true, Ordering::Relaxed);
                results[task.position] = Some(Err(no_progress()));
                hung += 1;
            }
            let allowance =
                if overruns < OVERRUNS_BEFORE_HASTE { ALLOWANCE } else { HASTY_ALLOWANCE };
            for task in
                running.extract_if(.., |task| self.is_timed && task.began.elapsed() > allowance)
            {
                task.stop.store(true, Ordering::Relaxed);
                results[task.position] =
                    Some(Err(anyhow!("its steps have become too slow to take")));
                overruns += 1;
            }
        }
        bar.finish_and_clear();
        let never_begun = || Err(anyhow!("it was not begun, because {MAX_HUNG} others have hung"));
        results.into_iter().map(|result| result.unwrap_or_else(never_begun)).collect()
    }

    fn begin(self, position: usize) -> (Running, Control) {
        let stop = Arc::new(AtomicBool::new(false));
        let has_progressed = Arc::new(AtomicBool::new(false));
        let heartbeat = Arc::clone(&has_progressed);
        let mut control = Control::default()
            .stopped_by(Arc::clone(&stop))
            .watched_by(move |_| heartbeat.store(true, Ordering::Relaxed));
        if self.is_bounded {
            control = control.with_max_memory(MAX_MEGABYTES * 1_000_000);
        }
        let began = Instant::now();
        (Running { position, stop, has_progressed, last_heard: began, began }, control)
    }
}

fn no_progress() -> Error {
    anyhow!("it made no progress for {} seconds", PATIENCE.as_secs())
}

/// It shows only on a terminal.
fn progress_bar(doing: &'static str, tasks: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} [{wide_bar}] {pos} of {len}")
        .expect("the template is valid");
    let bar = ProgressBar::new(tasks as u64).with_style(style.progress_chars("=> "));
    bar.enable_steady_tick(POLL);
    bar.with_message(doing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_that_panics_or_hangs_fails_alone() {
        let work = |task: u64, control: &Control| {
            assert!(task != 1);
            while task == 2 && control.check().is_ok() {
                std::thread::sleep(POLL);
            }
            Ok(task)
        };
        let results = Supervisor::bounded().run("", vec![0, 1, 2, 3], |_| 0, work);
        let results: Vec<_> = results.into_iter().map(Result::ok).collect();
        assert_eq!(results, [Some(0), None, None, Some(3)]);
    }
}
