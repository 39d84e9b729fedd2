//! Python functions in expressions, and the way back for their exceptions.

use std::error::Error;
use std::sync::Arc;
use std::{fmt, iter};

use pyo3::exceptions::{PyException, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trapped_knight::rules::{Fraction, UserFunction};

use crate::running::Interruption;

/// Why a call gave no value. The engine hands it back as a source of its own error.
#[derive(Debug)]
pub(crate) enum Failure {
    Exception(PyErr),
    /// The function gave a value of another type, or one that is too large.
    BadValue {
        complaint: String,
        is_too_large: bool,
    },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exception(_) => f.write_str("a Python function raised an exception"),
            Self::BadValue { complaint, .. } => f.write_str(complaint),
        }
    }
}

impl Error for Failure {}

impl Failure {
    /// The failure that led to an error, if one did.
    pub(crate) fn behind<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a Self> {
        iter::successors(Some(error), |&error| error.source())
            .find_map(|error| error.downcast_ref())
    }
}

/// Lets expressions call a Python function.
pub(crate) fn lend(
    name: String,
    function: Py<PyAny>,
    interruption: Arc<Interruption>,
) -> UserFunction {
    UserFunction::exact(name.clone(), "from Python", move |arguments| {
        let value = Python::attach(|py| {
            let value = call(function.bind(py), arguments).and_then(|value| exact(&name, &value));
            value.unwrap_or_else(|error| {
                // A kernel passes over an error on a square that no walk reaches, but Ctrl-C must count.
                if is_an_interruption(py, &error) {
                    interruption.raise(error.clone_ref(py));
                }
                Err(Failure::Exception(error))
            })
        });
        Ok(value?)
    })
}

fn call<'py>(function: &Bound<'py, PyAny>, arguments: &[i64]) -> PyResult<Bound<'py, PyAny>> {
    // A function that is written in C would not notice Ctrl-C.
    function.py().check_signals()?;
    function.call1(PyTuple::new(function.py(), arguments)?)
}

/// Whether it is `KeyboardInterrupt` or its like, which any line of Python may raise and none may drop.
fn is_an_interruption(py: Python, error: &PyErr) -> bool {
    !error.is_instance_of::<PyException>(py)
}

/// The numerator and the denominator of an integer, of a truth value such as NumPy's, or of anything that
/// has them, as `Fraction` and SymPy's rationals do.
fn parts(value: &Bound<PyAny>) -> PyResult<[i64; 2]> {
    let whole = value.extract::<i64>().or_else(|error| {
        if is_an_interruption(value.py(), &error) {
            return Err(error);
        }
        value.extract::<bool>().map(i64::from)
    });
    let part = |part: &str| value.getattr(part)?.extract::<i64>();
    match whole {
        Ok(whole) => Ok([whole, 1]),
        Err(error) if is_an_interruption(value.py(), &error) => Err(error),
        Err(_) => Ok([part("numerator")?, part("denominator")?]),
    }
}

/// The value as a fraction, or why it is none. The outer error is an exception that must go on.
fn exact(name: &str, value: &Bound<PyAny>) -> PyResult<Result<Fraction, Failure>> {
    let is_too_large = match parts(value) {
        Ok([numerator, denominator]) => match Fraction::new(numerator, denominator) {
            Ok(fraction) => return Ok(Ok(fraction)),
            Err(_) => false,
        },
        Err(error) if is_an_interruption(value.py(), &error) => return Err(error),
        Err(error) => error.is_instance_of::<PyOverflowError>(value.py()),
    };
    let shown = match value.repr() {
        Ok(text) => text.to_string_lossy().into_owned(),
        Err(error) if is_an_interruption(value.py(), &error) => return Err(error),
        Err(_) => "a value".to_owned(),
    };
    let fault = if is_too_large {
        "does not fit in 64 bits"
    } else {
        "is neither an integer nor an exact fraction"
    };
    let complaint = format!("the function `{name}` returned {shown:.60}, which {fault}");
    Ok(Err(Failure::BadValue { complaint, is_too_large }))
}
