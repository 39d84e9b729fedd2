//! The options that a survey varies, and their combinations.

use trapped_knight_catalog::{Group, OPTIONS};

use crate::question::find;
use crate::settings::Settings;
use crate::{JobError, Message, Request};

/// A sweep is the tool for more walks than this.
const MAX_COMBINATIONS: usize = 10_000;

/// The last option changes fastest from row to row.
pub(super) struct Choices(Vec<Varied>);

struct Varied {
    name: &'static str,
    /// An empty one leaves the option as it is.
    values: Vec<String>,
}

fn bad(why: impl Into<String>) -> JobError {
    JobError::bad_value("each", why.into())
}

impl Varied {
    fn read(text: &str) -> Result<Self, JobError> {
        let example = "expected OPTION=VALUES, as in `piece=knight; camel; zebra`";
        let (name, values) = text.split_once('=').ok_or_else(|| bad(example))?;
        let name = name.trim().trim_start_matches("--").replace('_', "-");
        let row = find(&name, OPTIONS.iter())
            .map_err(|error| JobError::Within("each", Box::new(error)))?;
        if row.group != Group::Rule && row.name != "max-steps" {
            return Err(bad(format!("`{name}` is no part of a walk's rule, so it cannot vary")));
        }
        let values = values.trim().trim_end_matches(';');
        if values.is_empty() {
            return Err(bad(example));
        }
        Ok(Self {
            name: row.name,
            values: values.split(';').map(|value| value.trim().to_owned()).collect(),
        })
    }
}

impl Choices {
    pub(super) fn read(settings: &Settings) -> Result<Self, JobError> {
        let mut choices = Self(Vec::new());
        for text in settings.all("each") {
            let varied = Varied::read(text)?;
            if choices.names().any(|name| name == varied.name) {
                return Err(bad(format!(
                    "`{}` is varied twice; list all its values at once",
                    varied.name
                )));
            }
            choices.0.push(varied);
            if choices.count() > MAX_COMBINATIONS {
                return Err(bad(format!(
                    "a survey may have at most {MAX_COMBINATIONS} combinations"
                )));
            }
        }
        if choices.0.is_empty() {
            let why = Message::from("a survey needs ").option("each");
            return Err(JobError::Misused(
                "each",
                why.then(", with a value such as `piece=knight; camel`"),
            ));
        }
        Ok(choices)
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|varied| varied.values.len()).product()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|varied| varied.name)
    }

    /// Each option's value in a row.
    pub(super) fn values(&self, row: usize) -> impl Iterator<Item = &str> {
        let mut rows_per_value = self.count();
        self.0.iter().map(move |varied| {
            rows_per_value /= varied.values.len();
            varied.values[row / rows_per_value % varied.values.len()].as_str()
        })
    }

    pub(super) fn request(&self, base: &Request, row: usize) -> Request {
        let given = || self.names().zip(self.values(row)).filter(|(_, value)| !value.is_empty());
        let cleared = given().fold(base.clone(), |request, (name, _)| request.making_way_for(name));
        given().fold(cleared, |request, (name, value)| request.with(name, value))
    }
}
