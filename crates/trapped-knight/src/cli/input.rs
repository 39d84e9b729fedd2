//! Opens the terms that `check` and `identify` are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Result;
use trapped_knight::oeis::{Format, Reader};

use crate::output::note;

const FORMATS: [(&str, Format); 3] =
    [("bfile", Format::BFile), ("list", Format::List), ("entry", Format::Entry)];

pub(crate) fn name(format: Format) -> Option<&'static str> {
    FORMATS.iter().find(|&&(_, known)| known == format).map(|&(name, _)| name)
}

pub(crate) fn unreadable(path: &Path, error: impl Into<anyhow::Error>) -> anyhow::Error {
    let shown = if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    error.into().context(format!("cannot read {shown}"))
}

#[derive(clap::Args)]
pub(crate) struct Reading {
    /// How to read the terms (default: by what the file looks like)
    #[arg(long, value_parser = FORMATS.map(|(name, _)| name))]
    format: Option<String>,
}

impl Reading {
    /// Also says how the file is being read.
    pub(crate) fn open(&self, path: &Path) -> Result<Reader<Box<dyn Read>>> {
        let input: Box<dyn Read> = match path == Path::new("-") {
            true => Box::new(io::stdin().lock()),
            false => Box::new(File::open(path).map_err(|error| unreadable(path, error))?),
        };
        let format = FORMATS
            .iter()
            .find(|(name, _)| Some(*name) == self.format.as_deref())
            .map(|&(_, format)| format);
        let file_name = path.file_name().and_then(|name| name.to_str());
        let reader =
            Reader::new(input, file_name, format).map_err(|error| unreadable(path, error))?;
        let article = if reader.format() == Format::Entry { "an" } else { "a" };
        let headings = Some(reader.headings())
            .filter(|&rows| rows > 0)
            .map(|rows| format!(", after {rows} heading row(s)"));
        note(format_args!(
            "reading the terms as {article} {}{}",
            reader.format(),
            headings.unwrap_or_default()
        ));
        if reader.is_synthesized() {
            note(
                "this b-file was synthesized from the entry, so it holds only the entry's listed terms",
            );
        }
        Ok(reader)
    }
}
