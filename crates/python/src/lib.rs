//! What the Python package can ask of the engine.

mod functions;
mod questions;
mod running;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use functions::Failure;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use questions::Subject;
use running::Interruption;
use trapped_knight::cli;
use trapped_knight::job::{Diagnose, JobError, Kind, Mention, Message, Question, Request};
use trapped_knight::spiral::{Index, Point, Spiral};

pyo3::create_exception!(trapped_knight, Error, PyValueError, "Bad input, or a walk that failed.");

/// A message that speaks of keywords, and not of flags.
fn in_keywords(message: &Message) -> String {
    message.spelled(|mention| {
        let keyword = mention.option().replace('-', "_");
        match mention {
            Mention::Option(_) => format!("{keyword}="),
            Mention::Setting(_, "N") => format!("{keyword}=N"),
            Mention::Setting(_, value) => format!("{keyword}={value:?}"),
            Mention::Subject(_) => format!("`{keyword}`"),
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
    Ok(match row.map_err(|error| Error::new_err(in_keywords(&error.mistake().message)))?.kind {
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
    let interruption = Arc::new(Interruption::default());
    let mut request = name.map_or_else(Request::default, Request::named);
    for (option, text) in options {
        request = request.with(&option, text);
    }
    let calls_python = !functions.is_empty();
    for (name, function) in functions {
        request = request.with_function(functions::lend(name, function, Arc::clone(&interruption)));
    }
    let work = move |control| questions::answer(question, request.under(control), &subject);
    let result = if calls_python {
        running::on_this_thread(show_progress, &interruption, work)
    } else {
        running::on_other_threads(show_progress, &interruption, work)
    };
    let answer = result?.map_err(|error| exception(py, &error))?;
    let cautions = answer.cautions.iter().map(in_keywords).collect();
    Ok((answer.value.into_python(py)?, cautions))
}

fn exception(py: Python, error: &JobError) -> PyErr {
    let message = in_keywords(&error.mistake().message);
    let class = match Failure::behind(error) {
        None => return Error::new_err(message),
        Some(Failure::Exception(exception)) => return exception.clone_ref(py),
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
