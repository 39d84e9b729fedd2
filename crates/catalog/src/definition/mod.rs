//! A sequence as a set of named options, still in text.

mod compile;
mod file;
mod functions;
mod migrate;
mod overlay;
mod published;
mod spelling;

pub(crate) use file::{parse_toml, text_of};
use trapped_knight_language::suggest;
use trapped_knight_rules::UserFunction;

use crate::{DefinitionError, OPTIONS, OptionRow};

/// An option that is set.
#[derive(Clone, Debug)]
struct Setting {
    row: &'static OptionRow,
    text: String,
}

/// The [options](OPTIONS) that define a sequence, each with its value as it would be typed. With none
/// it is the classic knight. It displays as a rule file.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// In the order of [`OPTIONS`].
    settings: Vec<Setting>,
    /// Given as code, and so not part of the text.
    functions: Vec<UserFunction>,
    /// Whether it is a catalog entry's, whose limits were chosen for its own rule and range.
    pub(crate) is_published: bool,
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.options().eq(other.options()) && self.functions == other.functions
    }
}

impl Eq for Definition {}

impl Definition {
    /// The version of the rule files that this release writes. In version 1, `/` rounded down.
    pub const VERSION: u32 = 2;

    /// Sets an option. Setting `over` adds a range inside the earlier ones, and setting
    /// `function` to `NAME=FILE` adds a function.
    pub fn set(&mut self, key: &str, value: impl Into<String>) -> Result<(), DefinitionError> {
        let Some(row) = OptionRow::named(key) else {
            let names: Vec<&str> = OPTIONS.iter().map(|row| row.name).collect();
            return Err(DefinitionError::UnknownKey(key.to_owned(), suggest(key, &names)));
        };
        if !row.kind.is_repeatable() {
            self.remove(&[key]);
        }
        self.settings.push(Setting { row, text: value.into() });
        self.settings
            .sort_by_key(|setting| OPTIONS.iter().position(|row| row.name == setting.row.name));
        Ok(())
    }

    /// An option's text, if it is set. For `over`, the outermost range.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).next()
    }

    /// Whether an option is set.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The name and the text of each option that is set.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.settings.iter().map(|setting| (setting.row.name, setting.text.as_str()))
    }

    /// This definition without an option.
    #[must_use]
    pub fn without(mut self, key: &str) -> Self {
        self.remove(&[key]);
        self
    }

    fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let name = OptionRow::named(key).map(|row| row.name);
        self.options().filter(move |(known, _)| Some(*known) == name).map(|(_, text)| text)
    }

    /// For a key that is in the table.
    fn put(&mut self, key: &'static str, value: impl Into<String>) {
        self.set(key, value).expect("the option exists");
    }

    fn remove(&mut self, keys: &[&str]) {
        self.settings.retain(|setting| !keys.contains(&setting.row.name));
    }
}
