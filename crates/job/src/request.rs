//! What is asked, still as text.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use trapped_knight_catalog::{Control, Definition, Kind, UserFunction};
use trapped_knight_oeis::ANumber;

use crate::JobError;
use crate::question::{every_option, find};

/// A walk's name and some options, as they would be typed. The default is the classic knight.
/// [`Question::options`](crate::Question::options) lists the options.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(crate) name: Option<String>,
    pub(crate) options: Vec<Setting>,
    pub(crate) functions: Vec<UserFunction>,
    pub(crate) control: Control,
}

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// What the options are laid over.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Nothing,
    Entry(ANumber),
    File(PathBuf),
}

impl Request {
    /// The walk of an A-number, of an entry's address, or of the rule file at a path.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// The same with an option set. A switch takes `true`. An option that can be repeated is added
    /// to; any other is replaced.
    #[must_use]
    pub fn with(mut self, option: &str, value: impl Display) -> Self {
        self.options.push(Setting { name: option.to_owned(), text: value.to_string() });
        self
    }

    /// The same, with a function that its expressions may call.
    #[must_use]
    pub fn with_function(mut self, function: UserFunction) -> Self {
        self.functions.push(function);
        self
    }

    /// The same, with work that `control` may stop, watch and bound.
    #[must_use]
    pub fn under(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Whether an option is set.
    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|setting| setting.name == option)
    }

    /// The definition, with this request's functions for its expressions to call.
    pub(crate) fn lent_to(&self, definition: &Definition) -> Definition {
        self.functions.iter().cloned().fold(definition.clone(), Definition::with_function)
    }

    pub(crate) fn without(mut self, option: &str) -> Self {
        self.options.retain(|setting| setting.name != option);
        self
    }

    /// The same with more options, written as flags for a shell. Each replaces what was there.
    pub(crate) fn with_flags(mut self, flags: &str) -> Result<Self, JobError> {
        let unclosed = || JobError::unsuitable("a quotation mark is not closed");
        let mut words = shlex::split(flags).ok_or_else(unclosed)?.into_iter();
        let mut added = Self::default();
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix("--") else {
                return Err(JobError::unsuitable(format!(
                    "expected an option, not `{word:.60}`; put a value with spaces in quotation marks"
                )));
            };
            let (name, attached) =
                flag.split_once('=').map_or((flag, None), |(name, text)| (name, Some(text)));
            let row = find(name, every_option())?;
            let text = match (attached, row.kind) {
                (Some(text), _) => Some(text.to_owned()),
                (None, Kind::Switch) => Some("true".to_owned()),
                (None, _) => words.next(),
            };
            let text = text.ok_or_else(|| JobError::misused(row.name, " needs a value"))?;
            added = added.with(name, text);
        }
        for setting in &added.options {
            self = self.making_way_for(&setting.name);
        }
        self.options.extend(added.options);
        Ok(self)
    }

    /// The same without what a new value of this option replaces.
    pub(crate) fn making_way_for(self, option: &str) -> Self {
        match option {
            "prefer" | "chooser" => self.without("prefer").without("chooser"),
            "function" => self,
            _ => self.without(option),
        }
    }
}

impl Source {
    pub(crate) fn named(name: &str) -> Result<Self, JobError> {
        match ANumber::named_by(name) {
            Ok(id) => Ok(Self::Entry(id)),
            Err(_) if name.contains(['.', '/']) || Path::new(name).exists() => {
                Ok(Self::File(name.into()))
            }
            Err(error) => Err(JobError::unsuitable(format!(
                "{error}, and there is no rule file of that name"
            ))),
        }
    }
}

/// Whether a word that could be either is a rule file or an A-number, and not a file of terms.
pub fn is_name_of_a_walk(name: &str) -> bool {
    let may_be_terms = Path::new(name).exists() || name.ends_with(".txt");
    name.ends_with(".toml") || !may_be_terms && ANumber::named_by(name).is_ok()
}
