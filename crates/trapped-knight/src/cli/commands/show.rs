use anyhow::Result;
use serde_json::{Value, json};
use trapped_knight::catalog::Entry;
use trapped_knight::oeis::ANumber;

use crate::options::{as_worded, find_entry};
use crate::output::print;

/// Print one entry, with its author and errata, as a rule file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight show A330189
  trapped-knight show A335844 > mine.toml && trapped-knight walk --rule mine.toml")]
pub(crate) struct Args {
    /// The entry, such as A316667
    #[arg(value_name = "A-NUMBER")]
    id: ANumber,
    /// Give the definition that follows the entry's wording
    #[arg(long)]
    as_worded: bool,
    /// Print id, kind, title, author, url, erratum and definition as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut entry = find_entry(self.id)?;
        if self.as_worded {
            entry.definition = as_worded(Some(&entry))?;
            entry.title += ", as worded";
        }
        if self.json {
            return print(to_json(&entry));
        }
        let Entry { id, title, author, erratum, definition, .. } = entry;
        let erratum = erratum
            .map(|text| format!("# Erratum: {}\n", text.replace(". ", ".\n#   ")))
            .unwrap_or_default();
        print(
            format!("# {id}: {title}\n# By {author}, {}\n{erratum}{definition}", id.url())
                .trim_end(),
        )
    }
}

pub(super) fn kind(entry: &Entry) -> &'static str {
    if entry.definition.get("over").is_some() { "sweep" } else { "walk" }
}

pub(super) fn to_json(entry: &Entry) -> Value {
    json!({
        "id": entry.id.to_string(),
        "kind": kind(entry),
        "title": entry.title,
        "author": entry.author,
        "url": entry.id.url(),
        "erratum": entry.erratum,
        "definition": entry.definition.to_string(),
    })
}
