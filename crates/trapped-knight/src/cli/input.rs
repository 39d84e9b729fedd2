//! Opens the terms that `check` and `identify` are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::oeis::{Format, Hints, Problem, ReadError, Reader};
use anyhow::{Result, anyhow};

use crate::cli::host;
use crate::cli::output::note;

const FORMATS: [(&str, Format); 4] = [
    ("bfile", Format::BFile),
    ("list", Format::List),
    ("entry", Format::Entry),
    ("table", Format::Table),
];

pub(crate) fn name(format: Format) -> Option<&'static str> {
    FORMATS.iter().find(|&&(_, known)| known == format).map(|&(name, _)| name)
}

fn shown(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Names the flag that decides, where two readings remain.
pub(crate) fn unreadable(path: &Path, error: ReadError) -> anyhow::Error {
    let advice = match error.problem {
        Problem::WhichColumn(_) => {
            "; pick one with --column, or read every number with --format list"
        }
        Problem::Groups => {
            "; --format list reads every number, and --column picks one from each row"
        }
        Problem::FieldCount(3..) => {
            "; --column picks a column of a table, and --format list reads every number"
        }
        _ => "",
    };
    anyhow!("cannot read {}: {error}{advice}", shown(path))
}

#[derive(clap::Args, Default)]
pub(crate) struct Reading {
    /// How to read the terms (default: by what the file looks like)
    #[arg(long, value_parser = FORMATS.map(|(name, _)| name))]
    pub(crate) format: Option<String>,
    /// The column of a table that holds the terms, by its heading or its number from 1
    #[arg(long, value_name = "NAME|N", allow_hyphen_values = true)]
    pub(crate) column: Option<String>,
}

impl Reading {
    /// Also says how the file is being read. `expected` are the headings that the terms would have.
    pub(crate) fn open(&self, path: &Path, expected: Vec<String>) -> Result<Reader<Box<dyn Read>>> {
        let input: Box<dyn Read> = match path == Path::new("-") {
            true => match host::with(|host| std::mem::take(&mut host.input)) {
                Some(input) => Box::new(io::Cursor::new(input)),
                None => Box::new(io::stdin().lock()),
            },
            false => Box::new(
                File::open(path)
                    .map_err(|error| anyhow!("cannot read {}: {error}", shown(path)))?,
            ),
        };
        let mut hints = Hints::default();
        hints.format = FORMATS
            .iter()
            .find(|(name, _)| Some(*name) == self.format.as_deref())
            .map(|&(_, format)| format);
        hints.file_name = path.file_name().and_then(|name| name.to_str()).map(str::to_owned);
        (hints.column, hints.expected) = (self.column.clone(), expected);
        let reader = Reader::with_hints(input, &hints).map_err(|error| unreadable(path, error))?;
        let article = if reader.format() == Format::Entry { "an" } else { "a" };
        let details = [
            (!reader.columns().is_empty())
                .then(|| format!(", from column {}", reader.columns().join(" and "))),
            (reader.headings() > 0)
                .then(|| format!(", after {} heading row(s)", reader.headings())),
            reader.label().map(|label| format!(", after the label {label:?}")),
        ];
        note(format_args!(
            "reading the terms as {article} {}{}",
            reader.format(),
            details.into_iter().flatten().collect::<String>()
        ));
        if reader.is_synthesized() {
            note(
                "this b-file was synthesized from the entry, so it holds only the entry's listed terms",
            );
        }
        Ok(reader)
    }
}

pub(crate) fn note_stop(reader: &Reader<impl Read>) {
    if let Some(line) = reader.stopped_at() {
        note(format_args!(
            "the walk on line {line} was not trapped and has no value, so the terms end there"
        ));
    }
}
