//! Messages as the command words them, with options as flags.

use std::error::Error;

use crate::catalog::DefinitionError;
use crate::job::{Diagnose, JobError, Mention, Message};
use crate::measure::MeasureError;
use crate::sweep::SweepError;
use crate::walker::WalkError;

pub(crate) fn with_flags(message: &Message) -> String {
    message.spelled(|mention| match mention {
        Mention::Subject(name) => format!("`{name}`"),
        Mention::Option(name) => format!("--{name}"),
        Mention::Setting(name, value) => format!("`--{name} {value}`"),
    })
}

/// An error and its causes. The message of one from the libraries holds its own causes already.
pub(crate) fn describe(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for link in error.chain() {
        if let Some(ours) = from_the_libraries(link) {
            parts.push(with_flags(&ours.mistake().message));
            break;
        }
        parts.push(link.to_string());
    }
    parts.join(": ")
}

fn from_the_libraries<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a dyn Diagnose> {
    fn of<'a, E: Diagnose + Error + 'static>(
        error: &'a (dyn Error + 'static),
    ) -> Option<&'a dyn Diagnose> {
        Some(error.downcast_ref::<E>()?)
    }
    of::<JobError>(error)
        .or(of::<DefinitionError>(error))
        .or(of::<SweepError>(error))
        .or(of::<MeasureError>(error))
        .or(of::<WalkError>(error))
}
