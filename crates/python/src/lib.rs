//! Runs a job for Python, on a thread that does not hold the GIL.

mod functions;
mod questions;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use functions::{Failure, Failures};
use pyo3::exceptions::{PyOverflowError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use questions::Subject;
use trapped_knight::cli;
use trapped_knight::job::{Control, JobError, Kind, Mention, Progress, Question, Request, respell};
use trapped_knight::spiral::{Index, Point, Spiral};

/// How often a waiting call looks for Ctrl-C, and shows its progress.
const POLL: Duration = Duration::from_millis(50);
/// As much as the command's main thread has, so that the same expressions fit.
const STACK_BYTES: usize = 8 << 20;

pyo3::create_exception!(trapped_knight, Error, PyValueError, "Bad input, or a walk that failed.");

/// A message that speaks of keywords, and not of flags.
fn in_keywords(message: &str) -> String {
    respell(message, |name, mention| {
        let keyword = name.replace('-', "_");
        match mention {
            Mention::Flag => format!("{keyword}="),
            Mention::FlagWith("N") => format!("{keyword}=N"),
            Mention::FlagWith(value) => format!("{keyword}={value:?}"),
            Mention::Quoted => format!("`{keyword}`"),
        }
    })
}

fn question_named(name: &str) -> PyResult<Question> {
    let question = Question::ALL.iter().copied().find(|question| question.name() == name);
    question.ok_or_else(|| PyValueError::new_err(format!("there is no question {name:?}")))
}

/// How a question's option is written: as a `range`, a `pair`, `repeated` texts or plain `text`.
#[pyfunction]
fn kind(question: &str, option: &str) -> PyResult<&'static str> {
    let row = question_named(question)?.option(option);
    Ok(match row.map_err(|error| Error::new_err(in_keywords(&error.to_string())))?.kind {
        Kind::Range => "range",
        Kind::Piece | Kind::Square => "pair",
        kind if kind.is_repeatable() => "repeated",
        _ => "text",
    })
}

/// Asks a question, and gives the answer and its cautions.
#[pyfunction]
fn ask<'py>(
    question: &str,
    name: Option<String>,
    options: Vec<(String, String)>,
    functions: BTreeMap<String, Py<PyAny>>,
    subject: Subject,
    show_progress: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyAny>, Vec<String>)> {
    let py = show_progress.py();
    let question = question_named(question)?;
    let stop = Arc::new(AtomicBool::new(false));
    let failures = Arc::new(Failures::default());
    let progress = Arc::new(Mutex::new(None));
    let mut request =
        name.map_or_else(Request::default, Request::named).under(control(&stop, &progress));
    for (option, text) in options {
        request = request.with(&option, text);
    }
    for (name, function) in functions {
        request = request.with_function(failures.lend(name, function, &stop));
    }
    let (sender, receiver) = mpsc::channel();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
    worker.spawn(move || drop(sender.send(questions::answer(question, request, &subject))))?;
    let result = wait(receiver, &progress, show_progress);
    // Whatever still runs must not call into Python again.
    stop.store(true, Ordering::Relaxed);
    let answer = result?.map_err(|error| exception(py, &error, &failures))?;
    let cautions = answer.cautions.iter().map(|caution| in_keywords(caution)).collect();
    Ok((answer.value.into_python(py)?, cautions))
}

fn control(stop: &Arc<AtomicBool>, latest: &Arc<Mutex<Option<Progress>>>) -> Control {
    let latest = Arc::clone(latest);
    Control::default()
        .stopped_by(Arc::clone(stop))
        .with_max_memory(cli::default_max_memory())
        .watched_by(move |progress| *latest.lock().expect("no holder panics") = Some(progress))
}

fn wait<T: Send>(
    receiver: Receiver<T>,
    progress: &Mutex<Option<Progress>>,
    show: &Bound<PyAny>,
) -> PyResult<T> {
    let py = show.py();
    let receiver = Mutex::new(receiver);
    loop {
        match py.detach(|| receiver.lock().expect("only this thread locks it").recv_timeout(POLL)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(_) => return Err(PyRuntimeError::new_err("the engine failed; this is a bug")),
        }
        let latest = progress.lock().expect("no holder panics").take();
        if let Some(Progress { unit, done, total }) = latest {
            show.call1((unit, done, total))?;
        }
    }
}

fn exception(py: Python, error: &JobError, failures: &Failures) -> PyErr {
    let message = error.to_string();
    let class = match failures.behind(&message).as_deref() {
        None => return Error::new_err(in_keywords(&message)),
        Some(Failure::Exception { error, .. }) => return error.clone_ref(py),
        Some(Failure::BadValue { is_too_large: true, .. }) => "ValueTooLarge",
        Some(Failure::BadValue { .. }) => "NotExact",
    };
    let raised = py
        .import("trapped_knight._results")
        .and_then(|module| module.call_method1(class, (message,)));
    raised.map_or_else(|error| error, PyErr::from_value)
}

/// Whether the argument of `identify` is a rule file or an A-number, and not a file of terms.
#[pyfunction]
fn names_a_walk(name: &str) -> bool {
    trapped_knight::job::is_name_of_a_walk(name)
}

/// Runs the command as a process does, and gives its exit status.
#[pyfunction]
fn main(arguments: Vec<OsString>) -> u8 {
    cli::main(arguments)
}

/// The x and y at an index of the square spiral, from 0.
#[pyfunction]
fn point(index: u64) -> (i64, i64) {
    Spiral::SQUARE.point(Index(index)).into()
}

/// The index of a point on the square spiral, from 0.
#[pyfunction]
fn index(x: i64, y: i64) -> PyResult<u64> {
    let index = Spiral::SQUARE.index(Point::new(x, y)).map(|index| index.0);
    index.ok_or_else(|| PyOverflowError::new_err("the square's number does not fit in 64 bits"))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{Error, ask, index, kind, main, names_a_walk, point};
}
