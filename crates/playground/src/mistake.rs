//! An error in the page's words, and the field of the form that it belongs under.

use std::io;

use serde::Serialize;
use trapped_knight::job::{Diagnose, JobError, Mention};
use wasm_bindgen::JsValue;

use crate::form::fields;

/// What went wrong.
#[derive(Debug, Serialize)]
pub struct Mistake {
    field: Option<&'static str>,
    message: String,
}

impl Mistake {
    /// One that belongs under no field.
    pub(crate) fn plain(message: impl ToString) -> Self {
        Self { field: None, message: message.to_string() }
    }
}

/// The page has fields, and no flags.
fn as_a_field(mention: &Mention) -> String {
    match mention {
        // The page's bound on memory cannot be changed, so only a shorter walk helps.
        Mention::Option("max-memory") => "“max-steps”".to_owned(),
        Mention::Setting(name, value) => format!("“{name}” set to {value}"),
        _ => format!("“{}”", mention.option()),
    }
}

impl<E: Into<JobError>> From<E> for Mistake {
    fn from(error: E) -> Self {
        let error: JobError = error.into();
        let mistake = error.mistake();
        let field = match error {
            JobError::Io(error) if error.kind() == io::ErrorKind::FileTooLarge => Some("terms"),
            _ => mistake.option.filter(|&option| fields().any(|row| row.name == option)),
        };
        // Under its field, a message need not name that field.
        let message =
            if field.is_some() { mistake.message.without_its_subject() } else { mistake.message };
        Self { field, message: message.spelled(as_a_field) }
    }
}

impl From<Mistake> for JsValue {
    fn from(mistake: Mistake) -> Self {
        serde_json::to_string(&mistake).unwrap_or(mistake.message).into()
    }
}
