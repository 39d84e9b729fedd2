use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::cli::options::{Asks, Options};
use crate::cli::output::{Files, progress, remark_on};
use crate::cli::status::Status;
use crate::job::{Question, survey, survey_inputs};

#[derive(Clone, Copy, Default, ValueEnum)]
enum Written {
    /// Aligned text
    #[default]
    Table,
    /// A line of headings, and then the rows
    Csv,
    /// One JSON object for each row
    Jsonl,
}

/// Walk every combination of some pieces, keys, filters or boards, and say which are new
///
/// The column `entries` has the catalog's A-numbers for the same walk, and `same_as` names an earlier
/// row with the same walk. A survey may have up to 10000 combinations.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight survey --each 'prefer=sigma(n); phi(n); divisors(n); -divisors(n)'
  trapped-knight survey --each 'piece=knight; camel; zebra' --each 'prefer=n; x^2+y^2' -o ends.csv")]
pub(crate) struct Args {
    /// Write to this file, replacing it only when all is written
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the rows (default: by the file's extension, or else table)
    #[arg(long, value_enum)]
    format: Option<Written>,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Args {
    const QUESTION: Question = Question::Survey;
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        let request = self.options.request();
        let output = Files::reading(survey_inputs(&request)?).claim(self.output.as_deref())?;
        let by_extension =
            || Written::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        let table = survey(&request)?;
        progress::clear();
        output.write(|out| {
            Ok(match self.format.or_else(by_extension).unwrap_or_default() {
                Written::Table => writeln!(out, "{table}"),
                Written::Csv => table.write_csv(out),
                Written::Jsonl => table.write_json_lines(out),
            }?)
        })?;
        remark_on(&table);
        Ok(Status::Success)
    }
}
