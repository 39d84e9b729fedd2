//! A result is established, or a limit has left it open.

use std::fmt;

/// What stopped a walk before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// The step limit.
    Steps,
    /// The bound on one search, for a rider or `anywhere`.
    Search,
}

impl Limit {
    /// The word that marks an open result: `step-limit` or `reach-limit`.
    pub const fn mark(self) -> &'static str {
        match self {
            Self::Steps => "step-limit",
            Self::Search => "reach-limit",
        }
    }
}

/// A result about a whole walk, which a limit may have left open.
///
/// An open result holds no value, so whoever writes one must decide what to write in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing<T> {
    /// No larger limit could change it, or the limit was asked for and is part of the question.
    Established(T),
    /// This limit stopped the walk first.
    Open(Limit),
}

impl<T> Standing<T> {
    /// The value, unless it is open.
    pub fn established(self) -> Option<T> {
        match self {
            Self::Established(value) => Some(value),
            Self::Open(_) => None,
        }
    }
}

/// The value, or the limit's mark.
impl<T: fmt::Display> fmt::Display for Standing<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Established(value) => value.fmt(f),
            Self::Open(limit) => f.pad(limit.mark()),
        }
    }
}

/// The value, or null.
#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Standing<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Established(value) => serializer.serialize_some(value),
            Self::Open(_) => serializer.serialize_none(),
        }
    }
}
