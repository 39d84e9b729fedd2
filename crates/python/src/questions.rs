//! Asks a job one question, and turns the answer into Python's values.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};
use serde::Serialize;
use trapped_knight::job::{
    Answer, Cell, Cells, Input, Job, JobError, PictureFormat, Proof, Question, Request, Table,
    TermFormat, check_certificate, survey,
};

/// What a question is about beside its options: some terms, a format, or a claim.
#[derive(FromPyObject)]
pub(crate) struct Subject {
    kind: String,
    text: PathBuf,
}

impl Subject {
    fn input(&self) -> Result<Input, JobError> {
        let text = self.text.to_string_lossy();
        match self.kind.as_str() {
            "file" => Input::file(&self.text),
            "list" => Ok(Input::list(text)),
            _ => Ok(Input::text(text)),
        }
    }
}

pub(crate) enum Reply {
    Json(String),
    Text(String),
    Terms(Vec<i64>),
    Table(Table),
    Bytes(Vec<u8>),
}

/// A proof, with the certificate that the command would write to a file.
#[derive(Serialize)]
struct WithCertificate {
    certificate: Option<String>,
    #[serde(flatten)]
    proof: Proof,
}

fn json(answer: Answer<impl Serialize>) -> Answer<Reply> {
    answer.map(|value| {
        Reply::Json(serde_json::to_string(&value).expect("an answer has only plain keys"))
    })
}

fn written(job: &Job, format: TermFormat) -> Result<Answer<Reply>, JobError> {
    let mut bytes = Vec::new();
    let answer = job.write_terms(format, &mut bytes)?;
    Ok(answer.map(|()| Reply::Text(String::from_utf8_lossy(&bytes).into_owned())))
}

pub(crate) fn answer(
    question: Question,
    request: Request,
    subject: &Subject,
) -> Result<Answer<Reply>, JobError> {
    if question == Question::Survey {
        return Ok(survey(&request)?.map(Reply::Table));
    }
    let job =
        if question == Question::Check { Job::for_checking(request) } else { Job::new(request) }?;
    Ok(match question {
        Question::Walk => json(job.walk()?),
        Question::Terms => match subject.kind.as_str() {
            "" => job.terms()?.map(|terms| Reply::Terms(terms.0)),
            "bfile" => written(&job, TermFormat::BFile)?,
            "data" => written(&job, TermFormat::Data)?,
            other => {
                let why = format!("unknown format {other:?}: use 'bfile' or 'data'");
                return Err(JobError::Unsuitable(why));
            }
        },
        Question::Path => job.path()?.map(Reply::Table),
        Question::Sweep => job.rows()?.map(Reply::Table),
        Question::Facts => json(job.facts()?),
        Question::Explain => json(job.explain()?),
        Question::Diff => json(job.diff()?),
        Question::Board => json(job.board()?),
        Question::Program => job.program()?.map(Reply::Text),
        Question::Check => json(job.check(subject.input()?)?),
        Question::Identify if subject.kind.is_empty() => json(job.identify_rule()?),
        Question::Identify => json(job.identify_terms(subject.input()?)?),
        Question::Draw => {
            let unknown = || {
                JobError::Unsuitable(format!(
                    "unknown format {:?}: use 'png', 'svg', 'gif' or 'html'",
                    subject.kind
                ))
            };
            job.picture(PictureFormat::from_extension(&subject.kind).ok_or_else(unknown)?)?
                .map(Reply::Bytes)
        }
        Question::Prove => {
            let proof = match subject.kind.as_str() {
                "ends" => job.prove_ends()?,
                "endless" => job.prove_endless()?,
                _ => check_certificate(subject.input()?)?,
            };
            json(
                proof
                    .map(|proof| WithCertificate { certificate: proof.certificate.clone(), proof }),
            )
        }
        _ => job.show()?.map(|card| Reply::Text(card.to_string())),
    })
}

impl Reply {
    pub(crate) fn into_python(self, py: Python) -> PyResult<Bound<PyAny>> {
        match self {
            Self::Json(text) => py.import("json")?.call_method1("loads", (text,)),
            Self::Text(text) => text.into_bound_py_any(py),
            Self::Terms(terms) => terms.into_bound_py_any(py),
            Self::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
            Self::Table(table) => columns(py, table),
        }
    }
}

fn columns(py: Python, table: Table) -> PyResult<Bound<PyAny>> {
    // A million rows share their few outcomes.
    let mut words = HashMap::new();
    let mut cell = |cell: Cell| match cell {
        Cell::Integer(value) => value.into_bound_py_any(py),
        Cell::Text(Cow::Borrowed(word)) => {
            Ok(words.entry(word).or_insert_with(|| PyString::new(py, word)).clone().into_any())
        }
        Cell::Text(text) => text.into_bound_py_any(py),
        Cell::List(words) => words.into_vec().into_bound_py_any(py),
        Cell::Unknown => Ok(py.None().into_bound(py)),
    };
    let columns = PyDict::new(py);
    for column in table.columns {
        let cells = match column.cells {
            Cells::Integers(integers) => PyList::new(py, integers)?,
            Cells::Mixed(values) => {
                let values: PyResult<Vec<_>> = values.into_iter().map(&mut cell).collect();
                PyList::new(py, values?)?
            }
        };
        columns.set_item(column.heading, cells)?;
    }
    Ok(columns.into_any())
}
