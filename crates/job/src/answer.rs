//! A value, with what a user should know about it.

use std::fmt;
use std::ops::Deref;

use serde::Serialize;
use trapped_knight_catalog::{Message, option_of};
use trapped_knight_walker::{Ending, Limit};

/// What a [`Job`](crate::Job) answers. It dereferences, displays and serializes as its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The answer itself.
    pub value: T,
    /// What bears on how far it can be trusted, such as a limit that stopped the walk.
    #[serde(skip)]
    pub cautions: Vec<Message>,
    /// What else may be of use, such as how a file was read.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl<T> Answer<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value, cautions: Vec::new(), notes: Vec::new() }
    }

    pub(crate) fn with_cautions(mut self, cautions: impl IntoIterator<Item = Message>) -> Self {
        self.cautions.extend(cautions);
        self
    }

    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The same cautions and notes with another value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { value: change(self.value), cautions: self.cautions, notes: self.notes }
    }
}

impl<T> Deref for Answer<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Display> fmt::Display for Answer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// The caution for a walk that a limit has stopped.
pub(crate) fn limit_caution(Ending { outcome, steps, .. }: Ending) -> Option<Message> {
    let limit = outcome.limit()?;
    let stop = match limit {
        Limit::Steps => format!("not trapped after {steps} steps"),
        Limit::Search => format!("the search could not be certain of the move after {steps} steps"),
    };
    Some(Message::from(format!("{stop}, so this covers only those steps")).see(option_of(limit)))
}
