//! Runs the command's own code for Python, on a thread that does not hold the GIL.

mod functions;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use functions::Raised;
use pyo3::exceptions::{PyOverflowError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use trapped_knight::cli::{self, Host};
use trapped_knight::spiral::{Index, Point, Spiral};

/// How often a waiting call looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);
/// As much as the command's main thread has, so that the same expressions fit.
const STACK_BYTES: usize = 8 << 20;

pyo3::create_exception!(trapped_knight, Error, PyValueError, "Bad input, or a walk that failed.");

/// Runs a command, and gives its output, its cautions and a sweep's columns.
#[pyfunction]
fn run<'py>(
    py: Python<'py>,
    arguments: Vec<String>,
    functions: BTreeMap<String, Py<PyAny>>,
    input: &[u8],
) -> PyResult<(String, Vec<String>, Bound<'py, PyDict>)> {
    let (stop, raised) = (Arc::new(AtomicBool::new(false)), Arc::new(Raised::default()));
    let functions =
        functions.into_iter().map(|(name, function)| raised.lend(name, function, &stop));
    let (functions, input) = (functions.collect(), input.to_vec());
    let host = Host { functions, input, stop: Arc::clone(&stop), ..Host::default() };
    let (sender, receiver) = mpsc::channel();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
    worker.spawn(move || drop(sender.send(host.run(&arguments))))?;
    let receiver = Mutex::new(receiver);
    let result = loop {
        match py.detach(|| receiver.lock().expect("only this thread locks it").recv_timeout(POLL)) {
            Ok(result) => break Ok(result),
            Err(RecvTimeoutError::Timeout) => match py.check_signals() {
                Ok(()) => {}
                Err(interrupt) => break Err(interrupt),
            },
            Err(_) => break Err(PyRuntimeError::new_err("the engine failed; this is a bug")),
        }
    };
    // Whatever still runs must not call into Python again.
    stop.store(true, Ordering::Relaxed);
    let host = result?.map_err(|error| {
        let message = format!("{error:#}");
        raised.behind(py, &message).unwrap_or_else(|| Error::new_err(message))
    })?;
    let columns = PyDict::new(py);
    for (name, column) in host.columns {
        if name == "steps" {
            let mut names = BTreeMap::new();
            let outcomes = host.outcomes.iter().map(|outcome| {
                names
                    .entry(outcome.name())
                    .or_insert_with(|| PyString::new(py, outcome.name()))
                    .clone()
            });
            columns.set_item("outcome", PyList::new(py, outcomes)?)?;
        }
        columns.set_item(name, column)?;
    }
    Ok((String::from_utf8_lossy(&host.output).into_owned(), host.cautions, columns))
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
    use super::{Error, index, main, point, run};
}
