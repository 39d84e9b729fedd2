use std::path::PathBuf;

use crate::catalog::Message;
use crate::job::{Answer, Totals};
use crate::sweep::Format as RowFormat;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::output::{Files, Output, progress, remark_on, tell};

/// Where a sweep's rows and its summary go.
#[derive(clap::Args)]
pub(crate) struct Destination {
    /// Write to this file, replacing it only when all is written
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the rows (default: by the file's extension, or else bfile)
    #[arg(long, value_parser = formats())]
    format: Option<RowFormat>,
    /// Also write the summary to this file as JSON, with every last square
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Do not print the summary
    #[arg(short, long)]
    quiet: bool,
}

fn formats() -> impl TypedValueParser<Value = RowFormat> {
    PossibleValuesParser::new(RowFormat::ALL.iter().map(|format| format.name()))
        .map(|name| RowFormat::from_name(&name).unwrap_or_default())
}

impl Destination {
    pub(crate) fn format(&self, otherwise: RowFormat) -> RowFormat {
        let by_extension =
            || RowFormat::from_name(&self.output.as_ref()?.extension()?.to_str()?.to_lowercase());
        self.format.or_else(by_extension).unwrap_or(otherwise)
    }

    pub(crate) fn claim(&self, files: &mut Files) -> Result<Outputs> {
        let rows = files.claim(self.output.as_deref())?;
        let summary = self.summary.as_deref().map(|path| files.claim(Some(path))).transpose()?;
        Ok(Outputs { rows, summary, is_quiet: self.quiet })
    }

    /// The journal is named after the output as it was typed.
    pub(crate) fn journal(&self) -> Option<PathBuf> {
        let mut name = self.output.clone()?.into_os_string();
        name.push(".journal");
        Some(name.into())
    }
}

pub(crate) struct Outputs {
    pub(crate) rows: Output,
    pub(super) summary: Option<Output>,
    is_quiet: bool,
}

impl Outputs {
    /// Gives the CRC-32 of the summary's file, whether or not it was asked for.
    pub(crate) fn summarize(&self, totals: &Answer<Totals>) -> Result<u32> {
        progress::clear();
        if !self.is_quiet {
            tell(totals);
        }
        remark_on(totals);
        let json = serde_json::to_string(totals)? + "\n";
        if let Some(file) = &self.summary {
            file.write(|out| Ok(out.write_all(json.as_bytes())?))?;
        }
        Ok(crc32fast::hash(json.as_bytes()))
    }
}

/// Adds to a sweep's totals that so many of the walks in its journals rest on the reach of an early release.
pub(crate) fn with_stored_reach(mut totals: Answer<Totals>, walks: u64) -> Answer<Totals> {
    totals.value.resting_on_reach += walks;
    let what = "were stored under the reach that searches once had by default, and keep it";
    let caution = Message::from(format!("{walks} of the walks {what}")).see("reach");
    totals.cautions.extend((walks > 0).then_some(caution));
    totals
}
