//! Runs the engine without the GIL, so that Ctrl-C stops it and its progress shows.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use trapped_knight::cli;
use trapped_knight::job::{Control, Progress};

/// How often a waiting call looks for Ctrl-C, and shows its progress.
const POLL: Duration = Duration::from_millis(50);
/// As much as the command's main thread has, so that the same expressions fit.
const STACK_BYTES: usize = 8 << 20;

/// The exception, usually `KeyboardInterrupt`, that ends a call before the engine has answered.
#[derive(Default)]
pub(crate) struct Interruption {
    stop: Arc<AtomicBool>,
    exception: OnceLock<PyErr>,
}

impl Interruption {
    /// Stops the engine. The first exception is the one that the caller gets.
    pub(crate) fn raise(&self, exception: PyErr) {
        self.exception.get_or_init(|| exception);
        self.stop.store(true, Ordering::Relaxed);
    }

    fn check(&self, py: Python) -> PyResult<()> {
        self.exception.get().map_or(Ok(()), |exception| Err(exception.clone_ref(py)))
    }

    fn control(&self) -> Control {
        let control = Control::default().stopped_by(Arc::clone(&self.stop));
        control.with_max_memory(cli::default_max_memory())
    }

    /// Looks for Ctrl-C, and shows the progress if there is any.
    fn attend(&self, show: &Bound<PyAny>, progress: Option<Progress>) {
        let attended = show.py().check_signals().and_then(|()| match progress {
            Some(Progress { unit, done, total }) => show.call1((unit, done, total)).map(drop),
            None => Ok(()),
        });
        if let Err(exception) = attended {
            self.raise(exception);
        }
    }
}

/// Does work that calls Python. It stays on the caller's thread, which has the caller's `decimal`
/// context and is the only one that some libraries may be used from.
pub(crate) fn on_this_thread<T: Send>(
    show: &Bound<PyAny>,
    interruption: &Arc<Interruption>,
    work: impl FnOnce(Control) -> T + Send,
) -> PyResult<T> {
    let py = show.py();
    let show = show.clone().unbind();
    let watcher = Arc::clone(interruption);
    let watch = move |progress| Python::attach(|py| watcher.attend(show.bind(py), Some(progress)));
    let control = interruption.control().on_one_thread().watched_by(watch);
    let result = py.detach(|| work(control));
    interruption.check(py)?;
    Ok(result)
}

/// Does work on other threads, while this one attends to the user.
pub(crate) fn on_other_threads<T: Send + 'static>(
    show: &Bound<PyAny>,
    interruption: &Interruption,
    work: impl FnOnce(Control) -> T + Send + 'static,
) -> PyResult<T> {
    let py = show.py();
    let latest = Arc::new(Mutex::new(None));
    let written = Arc::clone(&latest);
    let watch = move |progress| *written.lock().expect("no holder panics") = Some(progress);
    let control = interruption.control().watched_by(watch);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(work(control))))?;
    let receiver = Mutex::new(receiver);
    loop {
        match py.detach(|| receiver.lock().expect("only this thread locks it").recv_timeout(POLL)) {
            Ok(result) => return interruption.check(py).map(|()| result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(_) => return Err(PyRuntimeError::new_err("the engine failed; this is a bug")),
        }
        let progress = latest.lock().expect("no holder panics").take();
        interruption.attend(show, progress);
        interruption.check(py)?;
    }
}
