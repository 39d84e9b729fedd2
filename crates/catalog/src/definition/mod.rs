//! A sequence as a set of named options, still in text.

mod compile;
mod file;
mod functions;
mod spelling;

pub(crate) use file::{parse_toml, text_of};
use trapped_knight_rules::{UserFunction, suggest};

use crate::DefinitionError;

/// Every option, in the order that rule files are written in.
const KEYS: [&str; 27] = [
    "function",
    "board",
    "first-number",
    "last-number",
    "piece",
    "slide",
    "reach",
    "start",
    "prefer",
    "chooser",
    "only",
    "when-stuck",
    "visits",
    "walkers",
    "walker",
    "until",
    "max-steps",
    "over",
    "where",
    "report",
    "at-limit",
    "distinct",
    "prove",
    "list",
    "print",
    "offset",
    "terms",
];

const WALK_KEYS: [&str; 2] = ["list", "print"];
const SWEEP_KEYS: [&str; 4] = ["where", "at-limit", "distinct", "prove"];
const REPEATABLE_KEYS: [&str; 2] = ["function", "over"];

/// The options that define a sequence, each spelled like its flag. With none it is the classic
/// knight. It displays as a rule file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Definition {
    /// In the order of [`KEYS`]. Only the [`REPEATABLE_KEYS`] can come more than once.
    options: Vec<(&'static str, String)>,
    /// Given as code, and so not part of the text.
    functions: Vec<UserFunction>,
}

impl Definition {
    /// The version of the rule files that this release writes.
    pub const VERSION: u32 = 1;

    /// Sets an option. Setting `over` adds a range inside the earlier ones, and setting
    /// `function` to `NAME=FILE` adds a function.
    pub fn set(&mut self, key: &str, value: impl Into<String>) -> Result<(), DefinitionError> {
        let Some(&key) = KEYS.iter().find(|&&known| known == key) else {
            return Err(DefinitionError::UnknownKey(key.to_owned(), suggest(key, &KEYS)));
        };
        if !REPEATABLE_KEYS.contains(&key) {
            self.remove(&[key]);
        }
        self.options.push((key, value.into()));
        self.sort();
        Ok(())
    }

    /// An option's text, if it is set. For `over`, the outermost range.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.options.iter().find(|(known, _)| *known == key).map(|(_, text)| text.as_str())
    }

    /// This definition without an option.
    #[must_use]
    pub fn without(mut self, key: &str) -> Self {
        self.remove(&[key]);
        self
    }

    /// This definition with the options of `other` in place of its own.
    ///
    /// `prefer` and `chooser` replace each other. Turning a walk into a sweep drops what only
    /// described the walk's terms.
    #[must_use]
    pub fn overlaid(&self, other: &Self) -> Self {
        let mut merged = self.clone();
        if other.get("prefer").or(other.get("chooser")).is_some() {
            merged.remove(&["prefer", "chooser"]);
        }
        if other.get("over").is_some() && self.get("over").is_none() {
            merged.remove(&WALK_KEYS);
            merged.remove(&["offset", "terms", "report"]);
        }
        // Of two functions with one name, the later hides the earlier.
        merged.options.retain(|(key, _)| *key == "function" || other.get(key).is_none());
        merged.functions.extend(other.functions.iter().cloned());
        merged.options.extend(other.options.iter().cloned());
        merged.sort();
        merged
    }

    fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.options.iter().filter(move |(known, _)| *known == key).map(|(_, text)| text.as_str())
    }

    fn remove(&mut self, keys: &[&str]) {
        self.options.retain(|(key, _)| !keys.contains(key));
    }

    fn sort(&mut self) {
        self.options.sort_by_key(|(key, _)| KEYS.iter().position(|known| known == key));
    }
}
