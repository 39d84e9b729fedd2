use anyhow::Result;
use serde_json::Value;
use trapped_knight::catalog::Entry;

use super::show;
use crate::output::print;

/// List the catalog
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight list
  trapped-knight list | grep -i king")]
pub(crate) struct Args {
    /// Print an array of what `show --json` prints
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let entries = Entry::all()?;
        if self.json {
            return print(entries.iter().map(show::to_json).collect::<Value>());
        }
        let line = |entry: &Entry| {
            let erratum = if entry.erratum.is_some() { " (erratum)" } else { "" };
            format!("{}  {:5}  {}{erratum}", entry.id, show::kind(entry), entry.title)
        };
        print(entries.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
