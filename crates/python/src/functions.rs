//! Python functions in expressions, and the way back for their exceptions.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trapped_knight::rules::UserFunction;

/// An exception on its way through the engine, which shows it by this text.
#[derive(Debug)]
struct Exception(u64, PyErr);

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<Python exception {}>", self.0)
    }
}

impl std::error::Error for Exception {}

/// The exceptions that the engine still holds. Not each one ends the call: a sweep reports only its
/// earliest, and a kernel may try squares that no walk reaches.
#[derive(Default)]
pub(crate) struct Raised {
    count: AtomicU64,
    held: Mutex<Vec<Weak<Exception>>>,
}

impl Raised {
    pub(crate) fn lend(
        self: &Arc<Self>,
        name: String,
        function: Py<PyAny>,
        stop: &Arc<AtomicBool>,
    ) -> UserFunction {
        let (raised, stop) = (Arc::clone(self), Arc::clone(stop));
        UserFunction::new(name, "from Python", move |arguments| {
            let call =
                |py: Python| function.call1(py, PyTuple::new(py, arguments)?)?.extract::<i64>(py);
            let result = if stop.load(Ordering::Relaxed) { None } else { Python::try_attach(call) };
            Ok(result.ok_or("it was stopped")?.map_err(|error| raised.hold(error))?)
        })
    }

    fn hold(&self, error: PyErr) -> Arc<Exception> {
        let exception = Arc::new(Exception(self.count.fetch_add(1, Ordering::Relaxed), error));
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|exception| exception.strong_count() > 0);
        held.push(Arc::downgrade(&exception));
        exception
    }

    /// The exception that the engine's message is about, if there is one.
    pub(crate) fn behind(&self, py: Python, message: &str) -> Option<PyErr> {
        let held = self.held.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut exceptions = held.iter().filter_map(Weak::upgrade);
        Some(exceptions.find(|exception| message.contains(&exception.to_string()))?.1.clone_ref(py))
    }
}
