//! The options that say how to answer, read as their types.

use std::num::NonZeroUsize;

use bytesize::ByteSize;
use trapped_knight_catalog::{Definition, Group, OptionRow};
use trapped_knight_rules::Scope;

use crate::question::{every_option, find};
use crate::{JobError, Request};

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    given: Vec<Setting>,
}

#[derive(Clone, Debug)]
struct Setting {
    name: &'static str,
    text: String,
}

pub(crate) fn parse_integer(text: &str) -> Result<i64, String> {
    let expr = Scope::default().expr(text).map_err(|error| error.to_string())?;
    expr.value(&[]).map_err(|error| error.to_string())
}

/// A count as people type it, such as `12`, `1e9` or `1_000`, or else why it is none.
pub fn parse_count(text: &str) -> Result<u64, String> {
    u64::try_from(parse_integer(text)?).map_err(|_| "it must be 0 or more".to_owned())
}

fn row(name: &'static str) -> &'static OptionRow {
    find(name, every_option()).expect("the option is in the table")
}

impl Settings {
    /// Parts a request's options into these, and those that change the definition.
    pub(crate) fn split(request: &Request) -> Result<(Self, Definition), JobError> {
        let mut settings = Self::default();
        let mut changes = Definition::default();
        for setting in &request.options {
            let row = find(&setting.name, every_option())?;
            if row.group == Group::Answer {
                settings.given.push(Setting { name: row.name, text: setting.text.clone() });
            } else {
                changes.set(row.name, &setting.text)?;
            }
        }
        Ok((settings, changes))
    }

    pub(crate) fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.given
            .iter()
            .filter(move |setting| setting.name == name)
            .map(|setting| setting.text.as_str())
    }

    /// Its text, or else its default if it has one.
    pub(crate) fn text(&self, name: &'static str) -> Option<&str> {
        self.all(name).last().or(Some(row(name).default).filter(|default| !default.is_empty()))
    }

    pub(crate) fn parsed<T>(
        &self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, JobError> {
        self.text(name).map(parse).transpose().map_err(|why| JobError::bad_value(name, why))
    }

    pub(crate) fn word(&self, name: &'static str) -> Result<Option<&'static str>, JobError> {
        self.parsed(name, |text| row(name).word(text))
    }

    pub(crate) fn is_on(&self, name: &'static str) -> Result<bool, JobError> {
        Ok(self.word(name)? == Some("true"))
    }

    pub(crate) fn count(&self, name: &'static str) -> Result<Option<u64>, JobError> {
        self.parsed(name, parse_count)
    }

    pub(crate) fn threads(&self) -> Result<Option<NonZeroUsize>, JobError> {
        self.parsed("threads", |text| {
            let threads = usize::try_from(parse_integer(text)?).ok().and_then(NonZeroUsize::new);
            threads.ok_or_else(|| "it must be 1 or more".to_owned())
        })
    }

    pub(crate) fn max_memory(&self) -> Result<Option<u64>, JobError> {
        self.parsed("max-memory", |text| {
            let bytes = text.trim().parse::<ByteSize>().ok().map(|size| size.as_u64());
            bytes
                .filter(|&bytes| bytes > 0)
                .ok_or_else(|| "expected a size such as 512M or 2.5G".to_owned())
        })
    }
}
