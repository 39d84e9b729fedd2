//! An error in the page's words, and the field of the form that it belongs under.

use serde::Serialize;
use trapped_knight::job::{Mention, respell};
use wasm_bindgen::JsValue;

use crate::form::fields;

/// What went wrong.
#[derive(Debug, Serialize)]
pub struct Mistake {
    field: Option<String>,
    pub(crate) message: String,
}

impl Mistake {
    pub(crate) fn at(field: &str, message: String) -> Self {
        Self { field: Some(field.to_owned()), message }
    }

    /// Puts it under the field that `find` names, unless it has one.
    pub(crate) fn placed(mut self, find: impl FnOnce(&str) -> Option<&'static str>) -> Self {
        if self.field.is_none() {
            self.field = find(&self.message).map(str::to_owned);
        }
        self
    }

    /// The first field that the message speaks of.
    pub(crate) fn field_named_in(message: &str) -> Option<&'static str> {
        fields()
            .map(|row| row.name)
            .filter(|name| message.contains(&format!("“{name}”")))
            .min_by_key(|name| message.find(name))
    }
}

/// The page has fields, and no flags. Its bound on memory cannot be changed.
fn in_page_words(message: &str) -> String {
    respell(
        &message.replace(" (see --max-memory)", "; try a lower --max-steps"),
        |name, mention| match mention {
            Mention::FlagWith(value) => format!("“{name}” set to {value}"),
            _ => format!("“{name}”"),
        },
    )
}

impl<E: std::error::Error> From<E> for Mistake {
    fn from(error: E) -> Self {
        let message = error.to_string();
        // An error about one option begins with its name.
        match message.strip_prefix("in `").and_then(|rest| rest.split_once("`: ")) {
            Some((field, message)) => Self::at(field, in_page_words(message)),
            None => Self { field: None, message: in_page_words(&message) },
        }
    }
}

impl From<Mistake> for JsValue {
    fn from(mistake: Mistake) -> Self {
        serde_json::to_string(&mistake).unwrap_or(mistake.message).into()
    }
}
