//! An entry's `terms`, `max-steps` and `at-limit` describe its published range. They lapse with a change
//! of rule in a rule file too, where the key `limits-of` says whose they are.

use trapped_knight_oeis::ANumber;

use super::Definition;
use crate::{DefinitionError, Entry, Group, OPTIONS};

pub(super) const LIMITS: [&str; 3] = ["terms", "max-steps", "at-limit"];
pub(super) const KEY: &str = "limits-of";

impl Definition {
    fn has_limits(&self) -> bool {
        LIMITS.iter().any(|limit| self.has(limit))
    }

    /// The lines that a rule file needs beside this definition, if it is the entry's with this A-number.
    pub fn limits_of(&self, id: ANumber) -> String {
        let comment = "# Its terms, max-steps and at-limit are this entry's, and lapse if the rule is changed.";
        if self.has_limits() { format!("{comment}\n{KEY} = \"{id}\"\n") } else { String::new() }
    }

    /// What a rule file means that has these options, and perhaps names an entry under [`KEY`].
    pub(super) fn in_a_file_with_limits_of(
        self,
        id: Option<&str>,
    ) -> Result<Self, DefinitionError> {
        if !self.has_limits() {
            return Ok(self);
        }
        let Some(id) = id else {
            // A file that is just an entry needs no key to say so.
            let is_published = Entry::all()?.iter().any(|entry| entry.definition == self);
            return Ok(Self { is_published, ..self });
        };
        let id = id
            .parse()
            .map_err(|error| DefinitionError::Malformed(format!("in `{KEY}`: {error}")))?;
        Ok(self.into_an_edit_of(&Entry::find(id)?.definition))
    }

    fn into_an_edit_of(mut self, entry: &Self) -> Self {
        let mut changes = Self::default();
        let mut removed = Vec::new();
        for row in OPTIONS.iter().filter(|row| !self.all(row.name).eq(entry.all(row.name))) {
            if !self.has(row.name) {
                removed.push(row);
            }
            for text in self.all(row.name) {
                changes.put(row.name, text);
            }
        }
        if removed.is_empty() {
            return entry.overlaid(&changes);
        }
        if removed.iter().any(|row| row.group == Group::Rule)
            || entry.has_another_rule_under(&changes)
        {
            let is_the_entrys = |limit: &&str| !changes.has(limit);
            self.remove(&LIMITS.into_iter().filter(is_the_entrys).collect::<Vec<_>>());
        }
        self
    }
}
