//! Python functions in expressions, and the way back for their exceptions.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trapped_knight::rules::{Fraction, UserFunction};

/// Why a call gave no value, on its way through the engine.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The engine shows an exception by its serial number.
    Exception { serial: u64, error: PyErr },
    /// The function gave a value of another type, or one that is too large.
    BadValue { complaint: String, is_too_large: bool },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exception { serial, .. } => write!(f, "<Python exception {serial}>"),
            Self::BadValue { complaint, .. } => f.write_str(complaint),
        }
    }
}

impl std::error::Error for Failure {}

/// The failures that the engine still holds. Not each one ends the call: a sweep reports only its
/// earliest, and a kernel may try squares that no walk reaches.
#[derive(Default)]
pub(crate) struct Failures {
    count: AtomicU64,
    held: Mutex<Vec<Weak<Failure>>>,
}

impl Failures {
    pub(crate) fn lend(
        self: &Arc<Self>,
        name: String,
        function: Py<PyAny>,
        stop: &Arc<AtomicBool>,
    ) -> UserFunction {
        let failures = Arc::clone(self);
        let stop = Arc::clone(stop);
        UserFunction::exact(name.clone(), "from Python", move |arguments| {
            let call = |py: Python| {
                let value = PyTuple::new(py, arguments)
                    .and_then(|arguments| function.bind(py).call1(arguments));
                exact(&name, &value.map_err(|error| failures.exception(error))?)
            };
            let result = if stop.load(Ordering::Relaxed) { None } else { Python::try_attach(call) };
            Ok(result.ok_or("it was stopped")?.map_err(|failure| failures.hold(failure))?)
        })
    }

    fn exception(&self, error: PyErr) -> Failure {
        Failure::Exception { serial: self.count.fetch_add(1, Ordering::Relaxed), error }
    }

    fn hold(&self, failure: Failure) -> Arc<Failure> {
        let failure = Arc::new(failure);
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|failure| failure.strong_count() > 0);
        held.push(Arc::downgrade(&failure));
        failure
    }

    /// The failure that the engine's message is about, if there is one.
    pub(crate) fn behind(&self, message: &str) -> Option<Arc<Failure>> {
        let held = self.held.lock().unwrap_or_else(PoisonError::into_inner).clone();
        held.iter().filter_map(Weak::upgrade).find(|failure| message.contains(&failure.to_string()))
    }
}

/// An integer, or anything that has a whole numerator and denominator, as `Fraction` and SymPy's
/// rationals do.
fn exact(name: &str, value: &Bound<PyAny>) -> Result<Fraction, Failure> {
    let part = |part: &str| value.getattr(part)?.extract::<i64>();
    let parts = value
        .extract::<i64>()
        .map(|whole| [whole, 1])
        .or_else(|_| PyResult::Ok([part("numerator")?, part("denominator")?]));
    let is_too_large =
        parts.as_ref().is_err_and(|error| error.is_instance_of::<PyOverflowError>(value.py()));
    let fraction =
        parts.ok().and_then(|[numerator, denominator]| Fraction::new(numerator, denominator).ok());
    fraction.ok_or_else(|| {
        let shown = value.repr().map(|text| text.to_string()).unwrap_or_default();
        let fault = if is_too_large {
            "does not fit in 64 bits"
        } else {
            "is neither an integer nor an exact fraction"
        };
        Failure::BadValue {
            complaint: format!("the function `{name}` returned {shown:.60}, which {fault}"),
            is_too_large,
        }
    })
}
