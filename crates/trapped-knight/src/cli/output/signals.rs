//! Ctrl-C, SIGTERM and a hang-up leave no scratch file behind, and let a walk save itself first.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

const GLANCE: Duration = Duration::from_millis(10);
/// Half a second, for the work to write out what it has.
const PATIENT_GLANCES: u32 = 50;

static SCRATCH_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_PATIENT: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LISTENING: Once = Once::new();

fn scratch_files() -> MutexGuard<'static, Vec<PathBuf>> {
    SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is deleted when this is dropped, or when a signal ends the process.
pub(crate) struct Scratch {
    pub(super) path: PathBuf,
}

impl Scratch {
    /// No signal is acted on while `make` makes the file.
    pub(super) fn new<T>(make: impl FnOnce() -> io::Result<(PathBuf, T)>) -> io::Result<(Self, T)> {
        LISTENING.call_once(listen);
        let mut files = scratch_files();
        let (path, made) = make()?;
        files.push(path.clone());
        Ok((Self { path }, made))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut files = scratch_files();
        files.retain(|path| *path != self.path);
        let _ = fs::remove_file(&self.path);
    }
}

/// From now on a signal only sets the [`interruption`] flag.
pub(crate) fn defer() {
    IS_DEFERRED.store(true, Ordering::Relaxed);
    LISTENING.call_once(listen);
}

/// From now on a signal lets the work stop and write out what it has, before it ends the process.
pub(crate) fn allow_a_moment() {
    IS_PATIENT.store(true, Ordering::Relaxed);
    LISTENING.call_once(listen);
}

/// The flag that a signal sets.
pub(crate) fn interruption() -> Arc<AtomicBool> {
    Arc::clone(&INTERRUPTED)
}

/// If a signal has come and is about to end the process, waits for that.
pub(crate) fn yield_to_any() {
    while is_interrupted() && !IS_DEFERRED.load(Ordering::Relaxed) {
        IS_PATIENT.store(false, Ordering::Relaxed);
        thread::sleep(GLANCE);
    }
}

/// Whether a signal has come.
pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Acts on a signal. Unless signals are deferred, it clears up and then calls `end`.
fn interrupt(end: impl FnOnce()) {
    INTERRUPTED.store(true, Ordering::Relaxed);
    if IS_DEFERRED.load(Ordering::Relaxed) {
        return;
    }
    // The wait has an end, since the work may be blocked on a pipe that nobody reads.
    for _ in (0..PATIENT_GLANCES).take_while(|_| IS_PATIENT.load(Ordering::Relaxed)) {
        thread::sleep(GLANCE);
    }
    let files = scratch_files();
    files.iter().for_each(|path| drop(fs::remove_file(path)));
    end();
}

/// Windows has no signals, but its console reports Ctrl-C and Ctrl-Break.
#[cfg(windows)]
fn listen() {
    let status = crate::cli::status::Status::Interrupted as i32;
    // If this fails, Ctrl-C ends the process at once, as it would any other.
    let _ = ctrlc::set_handler(move || interrupt(|| std::process::exit(status)));
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // A signal that was ignored, as under `nohup`, must stay ignored. Only Linux tells without
    // `unsafe` code; elsewhere a hang-up is left alone.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded =
        |signal: &i32| mask.map_or(*signal != SIGHUP, |ignored| ignored >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(
        [SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_heeded),
    ) else {
        return;
    };
    thread::spawn(move || {
        for signal in &mut signals {
            interrupt(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
        }
    });
}
