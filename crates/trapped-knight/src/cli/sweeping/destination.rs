use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use trapped_knight::sweep::{Format, Summary, Sweep};

use super::summary;
use crate::output::{check_writable, tell, write_to};

/// Where a sweep's rows and its summary go.
#[derive(clap::Args)]
pub(crate) struct Destination {
    /// Write to this file, replacing it only when all is written
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// How to write the rows (default: by the file's extension, or else bfile)
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Also write the summary to this file as JSON, with every last square
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Do not print the summary
    #[arg(short, long)]
    quiet: bool,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .map(|name| Format::from_name(&name).unwrap_or_default())
}

impl Destination {
    pub(crate) fn format(&self, otherwise: Format) -> Format {
        let by_extension =
            || Format::from_name(&self.output.as_ref()?.extension()?.to_str()?.to_lowercase());
        self.format.or_else(by_extension).unwrap_or(otherwise)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.output.iter().chain(&self.summary).try_for_each(|path| check_writable(path))
    }

    pub(crate) fn summarize(&self, sweep: &Sweep, totals: &Summary) -> Result<()> {
        if !self.quiet {
            tell(summary::to_text(sweep, totals));
        }
        summary::note_limits(totals);
        let Some(path) = &self.summary else { return Ok(()) };
        write_to(Some(path), |out| Ok(writeln!(out, "{}", summary::to_json(sweep, totals))?))
    }
}
