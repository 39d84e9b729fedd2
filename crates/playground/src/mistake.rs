//! An error, and the field of the form that it belongs under.

use serde::Serialize;
use wasm_bindgen::JsValue;

/// What went wrong.
#[derive(Debug, Serialize)]
pub struct Mistake {
    field: Option<String>,
    message: String,
}

impl Mistake {
    pub(crate) fn at(field: &str, message: String) -> Self {
        Self { field: Some(field.to_owned()), message }
    }

    /// Puts it under the last field without which it does not happen.
    pub(crate) fn blame(
        self,
        given: &[(&str, &str)],
        attempt: impl Fn(&[(&str, &str)]) -> Option<Self>,
    ) -> Self {
        let is_needed = |at: &usize| {
            let rest = [&given[..*at], &given[at + 1..]].concat();
            attempt(&rest).is_none_or(|other| other.message != self.message)
        };
        let found = || (0..given.len()).rev().find(is_needed).map(|at| given[at].0.to_owned());
        Self { field: self.field.clone().or_else(found), message: self.message.clone() }
    }
}

impl<E: std::error::Error> From<E> for Mistake {
    fn from(error: E) -> Self {
        let message = error.to_string();
        // An error about one option begins with its name.
        match message.strip_prefix("in `").and_then(|rest| rest.split_once("`: ")) {
            Some((field, message)) => Self::at(field, message.to_owned()),
            None => Self { field: None, message },
        }
    }
}

impl From<Mistake> for JsValue {
    fn from(mistake: Mistake) -> Self {
        serde_json::to_string(&mistake).unwrap_or(mistake.message).into()
    }
}
