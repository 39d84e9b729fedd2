use crate::catalog::Entry;
use anyhow::Result;
use serde_json::Value;

use super::show;
use crate::cli::output::{note, print};

/// List the catalog
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight list
  trapped-knight list queen prime")]
pub(crate) struct Args {
    /// Only the entries whose A-number, title, author or definition has all of these words
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Print an array of what `show --json` prints
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut entries = Entry::all()?;
        entries.retain(|entry| {
            let erratum = if entry.erratum.is_some() { "erratum" } else { "" };
            let text = format!(
                "{} {} {} {} {erratum} {}",
                entry.id,
                show::kind(entry),
                entry.title,
                entry.author,
                entry.definition
            )
            .to_lowercase();
            self.words.iter().all(|word| text.contains(&word.to_lowercase()))
        });
        if self.json {
            return print(entries.iter().map(show::to_json).collect::<Value>());
        }
        if entries.is_empty() {
            note("no entry has those words");
            return Ok(());
        }
        let line = |entry: &Entry| {
            let erratum = if entry.erratum.is_some() { " (erratum)" } else { "" };
            format!("{}  {:5}  {}{erratum}", entry.id, show::kind(entry), entry.title)
        };
        print(entries.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
