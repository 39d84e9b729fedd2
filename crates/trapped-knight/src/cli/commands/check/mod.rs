mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use trapped_knight::catalog::TermError;

use crate::input::{self, Reading};
use crate::options::Options;
use crate::output::print;

/// Check a b-file, an entry or a list of terms against a rule
///
/// With no WALK and no options, the A-number comes from the entry or from a name like b316667.txt.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight check b316667.txt
  trapped-knight check b330189.txt --prefer visited_neighbors
  my-script | trapped-knight check - --rule mine.toml")]
pub(crate) struct Args {
    /// The terms, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(mut self) -> Result<ExitCode> {
        let reader = self.reading.open(&self.file)?;
        let format = reader.format();
        self.options.default_to(reader.a_number());
        let chosen = self.options.resolve()?;
        let comparison = chosen.sequence.compare(reader).map_err(|error| match error {
            TermError::Read(error) => input::unreadable(&self.file, error),
            error => error.into(),
        })?;
        match self.json {
            true => print(report::to_json(&comparison, &chosen, format))?,
            false => print(report::to_text(&comparison, &chosen))?,
        }
        Ok(ExitCode::from(u8::from(!comparison.agrees())))
    }
}
