//! Runs tasks on all cores. The code that they run may have been edited in any way, so a task that
//! panics, hangs or outgrows its memory fails alone, and the rest go on.
//!
//! A verdict must not depend on the machine. So no clock stops a task that makes progress until there
//! is a sign that something was edited, and time spent suspended never counts.

use std::cell::Cell;
use std::cmp::Reverse;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use trapped_knight_sweep::thread_count;
use trapped_knight_walker::Control;

/// A walk reports its progress every few hundred steps. One that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(20);
/// An edit can send a walk so far out that each step is slow. No entry's walk needs a tenth of this.
const ALLOWANCE: Duration = Duration::from_secs(15);
/// Once some tasks have been cut short, the code is plainly at fault. This then replaces both.
const HASTE: Duration = Duration::from_secs(4);
const CUTS_BEFORE_HASTE: usize = 2;
/// A hung thread cannot be ended, and may go on using a core. After this many cuts, no task is begun.
const MAX_CUTS: usize = 10;
const MAX_MEGABYTES: u64 = 800;
const POLL: Duration = Duration::from_millis(200);

thread_local! {
    /// The message and the place of this thread's latest panic.
    static LATEST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
    /// Whether a panic on this thread would become an error.
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Keeps panics off the terminal, since the report tells of them.
pub(super) fn silence_panics() {
    panic::set_hook(Box::new(|panic| {
        let description = panic.to_string().replace('\n', " ");
        if std::thread::current().name() == Some("main") && !IS_CATCHING.get() {
            eprintln!("{description}");
        }
        LATEST_PANIC.set(Some(description));
    }));
}

/// Turns a panic into an error.
pub(super) fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.unwrap_or_else(|_| {
        Err(anyhow!("it {}", LATEST_PANIC.take().as_deref().unwrap_or("panicked")))
    })
}

/// Why a task has no result.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
    /// The code gave this error, or panicked. It would do so on any machine.
    Error(String),
    /// A clock stopped it, so nothing is known of what it would have given.
    CutShort(Cut),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cut {
    Hung,
    TooSlow,
    NotBegun,
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(crate::in_words(&error))
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hung => f.write_str("it stopped making progress"),
            Self::TooSlow => f.write_str("its steps have become too slow to take"),
            Self::NotBegun => write!(f, "{MAX_CUTS} others had hung or were too slow"),
        }
    }
}

/// What may stop a task.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Watch {
    /// Nothing. It is for `--full`, whose walks may take any time and memory.
    Unbounded,
    /// A hang, or too much memory.
    Bounded,
    /// For tasks that are known to be quick: also taking long, once a snapshot has differed.
    Timed,
}

/// Says that a snapshot has differed. Its clones share one flag.
#[derive(Clone, Default)]
pub(super) struct Alarm(Arc<AtomicBool>);

impl Alarm {
    pub(super) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub(super) struct Supervisor {
    pub(super) alarm: Alarm,
    /// Whether every step has been found to be slow, so that every bounded task is timed.
    pub(super) is_the_code_slow: bool,
    cuts: Cell<usize>,
}

/// A task that has begun.
struct Running {
    position: usize,
    stop: Arc<AtomicBool>,
    /// The task sets this when it reports progress, and the supervisor clears it.
    has_progressed: Arc<AtomicBool>,
    silent_for: Duration,
    running_for: Duration,
}

impl Running {
    fn begin(position: usize, watch: Watch) -> (Self, Control) {
        let stop = Arc::new(AtomicBool::new(false));
        let has_progressed = Arc::new(AtomicBool::new(false));
        let heartbeat = Arc::clone(&has_progressed);
        let mut control = Control::default()
            .stopped_by(Arc::clone(&stop))
            .watched_by(move |_| heartbeat.store(true, Ordering::Relaxed));
        if watch != Watch::Unbounded {
            control = control.with_max_memory(MAX_MEGABYTES * 1_000_000);
        }
        let zero = Duration::ZERO;
        (Self { position, stop, has_progressed, silent_for: zero, running_for: zero }, control)
    }

    fn age_by(&mut self, time: Duration) {
        self.running_for += time;
        self.silent_for += time;
        if self.has_progressed.swap(false, Ordering::Relaxed) {
            self.silent_for = Duration::ZERO;
        }
    }
}

impl Supervisor {
    /// A supervisor that knows what this one does of the code, and has cut nothing short yet.
    pub(super) fn afresh(&self) -> Self {
        Self { alarm: self.alarm.clone(), cuts: Cell::new(0), ..*self }
    }

    /// The result of one task.
    pub(super) fn run_one<R: Send + 'static>(
        &self,
        doing: &'static str,
        work: fn(&Control) -> Result<R>,
    ) -> Result<R, Failure> {
        self.run(doing, Watch::Bounded, vec![work], |_| 0, |work, control| work(control)).remove(0)
    }

    /// The result of each task, in their order. The costliest begin first, so that no core is left
    /// to finish a long one alone.
    pub(super) fn run<T: Send + 'static, R: Send + 'static>(
        &self,
        doing: &'static str,
        watch: Watch,
        tasks: Vec<T>,
        cost: impl Fn(&T) -> u64,
        work: fn(T, &Control) -> Result<R>,
    ) -> Vec<Result<R, Failure>> {
        let bar = progress_bar(doing, tasks.len());
        let not_begun = |_| Err(Failure::CutShort(Cut::NotBegun));
        let mut results: Vec<Result<R, Failure>> = tasks.iter().map(not_begun).collect();
        let mut waiting: Vec<(usize, T)> = tasks.into_iter().enumerate().collect();
        // Tasks are popped from the end of this list, so the costliest go last in it.
        waiting.sort_by_cached_key(|(position, task)| (cost(task), Reverse(*position)));
        let (sender, receiver) = mpsc::channel();
        let mut running: Vec<Running> = Vec::new();
        let threads = thread_count(None);
        loop {
            while running.len() < threads
                && self.cuts.get() < MAX_CUTS
                && let Some((position, task)) = waiting.pop()
            {
                let (begun, control) = Running::begin(position, watch);
                running.push(begun);
                let sender = sender.clone();
                std::thread::spawn(move || {
                    let _ = sender.send((position, catching(|| work(task, &control))));
                });
            }
            if running.is_empty() {
                break;
            }
            let asleep = Instant::now();
            // What comes from a task that was cut short is only the error of its being stopped.
            if let Ok((position, result)) = receiver.recv_timeout(POLL)
                && let Some(place) = running.iter().position(|task| task.position == position)
            {
                running.remove(place);
                results[position] = result.map_err(Failure::from);
                bar.inc(1);
            }
            // A wait that lasts longer than was asked for means that the process was suspended.
            let waited = asleep.elapsed().min(POLL);
            running.retain_mut(|task| {
                task.age_by(waited);
                let Some(cut) = self.reason_to_cut(task, watch) else { return true };
                task.stop.store(true, Ordering::Relaxed);
                results[task.position] = Err(Failure::CutShort(cut));
                self.cuts.set(self.cuts.get() + 1);
                self.alarm.raise();
                false
            });
        }
        bar.finish_and_clear();
        results
    }

    fn reason_to_cut(&self, task: &Running, watch: Watch) -> Option<Cut> {
        let is_hasty = self.cuts.get() >= CUTS_BEFORE_HASTE;
        let (patience, allowance) = if is_hasty { (HASTE, HASTE) } else { (PATIENCE, ALLOWANCE) };
        let is_timed = self.is_the_code_slow || watch == Watch::Timed && self.alarm.is_raised();
        if watch == Watch::Unbounded {
            None
        } else if task.silent_for > patience {
            Some(Cut::Hung)
        } else if is_timed && task.running_for > allowance {
            // A task that has never been heard from again has hung, however early it is cut.
            Some(if task.silent_for > allowance / 2 { Cut::Hung } else { Cut::TooSlow })
        } else {
            None
        }
    }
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
    use trapped_knight_walker::Progress;

    use super::*;

    /// One that has cut enough tasks short to be hasty, which keeps these tests short.
    fn hasty() -> Supervisor {
        Supervisor { cuts: Cell::new(CUTS_BEFORE_HASTE), ..Supervisor::default() }
    }

    #[test]
    fn a_task_that_panics_or_hangs_fails_alone() {
        let work = |task: u64, control: &Control| {
            assert!(task != 1);
            while task == 2 && control.check().is_ok() {
                std::thread::sleep(POLL);
            }
            Ok(task)
        };
        let results = hasty().run("", Watch::Bounded, vec![0, 1, 2, 3], |_| 0, work);
        assert!(matches!(
            results[..],
            [Ok(0), Err(Failure::Error(_)), Err(Failure::CutShort(Cut::Hung)), Ok(3)]
        ));
    }

    #[test]
    fn no_clock_stops_a_task_that_makes_progress_until_a_snapshot_has_differed() {
        let slow = |polls: u32, control: &Control| {
            for _ in 0..polls {
                control.check()?;
                control.report(Progress { unit: "steps", done: 0, total: None });
                std::thread::sleep(POLL);
            }
            Ok(())
        };
        let supervisor = hasty();
        let past_the_allowance = HASTE.div_duration_f32(POLL) as u32 + 5;
        let run = |polls| supervisor.run("", Watch::Timed, vec![polls], |_| 0, slow);
        assert_eq!(run(past_the_allowance), [Ok(())]);
        supervisor.alarm.raise();
        assert_eq!(run(u32::MAX), [Err(Failure::CutShort(Cut::TooSlow))]);
    }
}
