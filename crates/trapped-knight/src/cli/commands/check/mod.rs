mod report;

use std::path::PathBuf;

use crate::catalog::TermError;
use anyhow::Result;

use crate::cli::chosen::Chosen;
use crate::cli::input::{self, Reading};
use crate::cli::options::Options;
use crate::cli::output::{note, print};

/// Check a b-file, an entry, a list of terms or a table against a rule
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
    pub(crate) fn run(self) -> Result<u8> {
        let Options { walk, flags } = &self.options;
        let is_named = walk.is_some() || flags.name_a_walk();
        let named = is_named.then(|| self.options.resolve()).transpose()?;
        let mut reader =
            self.reading.open(&self.file, named.as_ref().map_or(vec!["n".to_owned()], headings))?;
        let (format, id) = (reader.format(), reader.a_number().map(|id| id.to_string()));
        let chosen =
            named.map_or_else(|| flags.choose(id.as_deref()).inspect(Chosen::advise), Ok)?;
        match &id {
            Some(id) if !is_named => {
                note(format_args!("checking against {id}, which the file names"))
            }
            None if !is_named => note("no walk is named, so checking against the classic knight"),
            _ => {}
        }
        let comparison = chosen.sequence.compare(&mut reader).map_err(|error| match error {
            TermError::Read(error) => input::unreadable(&self.file, error),
            error => error.into(),
        })?;
        input::note_stop(&reader);
        match self.json {
            true => print(report::to_json(&comparison, &chosen, format))?,
            false => print(report::to_text(&comparison, &chosen))?,
        }
        Ok(u8::from(!comparison.agrees()))
    }
}

/// What a table would call the terms of this sequence.
pub(crate) fn headings(chosen: &Chosen) -> Vec<String> {
    let report = chosen.sequence.sweep().map(|sweep| &sweep.reports()[0].expr);
    chosen.sequence.columns().iter().chain(report).map(ToString::to_string).collect()
}
