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
            let value = call(function.bind(py), arguments).map_err(|error| {
                // A kernel passes over an error on a square that no walk reaches, but Ctrl-C must count.
                if !error.is_instance_of::<PyException>(py) {
                    interruption.raise(error.clone_ref(py));
                }
                Failure::Exception(error)
            })?;
            exact(&name, &value)
        });
        Ok(value?)
    })
}

fn call<'py>(function: &Bound<'py, PyAny>, arguments: &[i64]) -> PyResult<Bound<'py, PyAny>> {
    // A function that is written in C would not notice Ctrl-C.
    function.py().check_signals()?;
    function.call1(PyTuple::new(function.py(), arguments)?)
}

/// An integer, a truth value such as NumPy's, or anything that has a whole numerator and denominator, as `Fraction` and SymPy's
/// rationals do.
fn exact(name: &str, value: &Bound<PyAny>) -> Result<Fraction, Failure> {
    let part = |part: &str| value.getattr(part)?.extract::<i64>();
    let parts = value
        .extract::<i64>()
        .map(|whole| [whole, 1])
        .or_else(|_| value.extract::<bool>().map(|truth| [truth.into(), 1]))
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
