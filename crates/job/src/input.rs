//! The terms that `check` and `identify` are handed.

use std::fmt;
use std::io::{Cursor, Read};
use std::path::Path;

use trapped_knight_oeis::{Format, Hints, Reader};

use crate::{Job, JobError};

/// Some bytes to read, and what to call them.
pub struct Input {
    pub(crate) name: String,
    file_name: Option<String>,
    /// Whether they are known to be a list.
    pub(crate) is_list: bool,
    pub(crate) bytes: Box<dyn Read + Send>,
}

impl Input {
    /// A stream, which messages call by this name.
    pub fn stream(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), file_name: None, is_list: false, bytes: Box::new(bytes) }
    }

    /// Opens a file. A name like `b316667.txt` says which entry it is of.
    pub fn file(path: &Path) -> Result<Self, JobError> {
        let name = path.display().to_string();
        let file = std::fs::File::open(path)
            .map_err(|error| JobError::File(name.clone(), error.into()))?;
        let file_name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(Self { file_name, ..Self::stream(&name, file) })
    }

    /// Text in any form that a file could have.
    pub fn text(text: impl Into<String>) -> Self {
        Self::stream("the terms", Cursor::new(text.into()))
    }

    /// Text that is known to be a list.
    pub fn list(text: impl Into<String>) -> Self {
        Self { is_list: true, ..Self::text(text) }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Job {
    /// What is known of an input that should hold this job's terms.
    pub(crate) fn hints(&self, input: &Input) -> Result<Hints, JobError> {
        let word = self.settings.word("format")?;
        let reports = self.sequence.sweep().map(|sweep| &sweep.reports()[0].expr);
        let mut hints = Hints::default();
        hints.file_name = input.file_name.clone();
        hints.format = Format::ALL
            .iter()
            .copied()
            .find(|format| Some(format.name()) == word)
            .or(input.is_list.then_some(Format::List));
        hints.column = self.settings.text("column").map(str::to_owned);
        hints.expected =
            self.sequence.columns().iter().chain(reports).map(ToString::to_string).collect();
        hints.offset = Some(self.sequence.first_index()?);
        hints.allows_gaps = true;
        hints.wants_rising_indices = true;
        Ok(hints)
    }
}

/// How an input has been read.
pub(crate) fn reading_notes(reader: &Reader<impl Read>) -> Vec<String> {
    let article = if reader.format() == Format::Entry { "an" } else { "a" };
    let mut how = format!("reading the terms as {article} {}", reader.format());
    how.extend(part_read(reader).map(|part| format!(", from {part}")));
    let mut notes = vec![how];
    if reader.is_synthesized() {
        notes.push(
            "this b-file was synthesized from the entry, so it holds only the entry's listed terms"
                .to_owned(),
        );
    }
    notes
}

/// The column or the labelled list that the terms come from.
pub(crate) fn part_read(reader: &Reader<impl Read>) -> Option<String> {
    let columns = reader.columns();
    let is_all = reader.unread().is_empty();
    let part = match (reader.format(), reader.label(), columns) {
        (Format::Points, _, [both]) => format!("the lists {both}"),
        (Format::List | Format::BFile, Some(label), _) => format!("the list after {label:?}"),
        (Format::List | Format::BFile | Format::Entry, ..) if is_all => return None,
        (Format::List, ..) => format!("the list at {}", columns[0]),
        (.., [only]) => format!("column {only}"),
        _ => format!("columns {}", columns.join(" and ")),
    };
    Some(part)
}
