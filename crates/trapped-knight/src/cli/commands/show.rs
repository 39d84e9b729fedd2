use crate::catalog::{Definition, Entry};
use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::options::Options;
use crate::cli::output::print;

/// Print an entry with its author and errata, or a typed rule, as a rule file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight show A330189
  trapped-knight show --piece camel --prefer 'numdiv(n)' > mine.toml && trapped-knight walk mine.toml")]
pub(crate) struct Args {
    /// Print id, kind, title, author, url, erratum and definition as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let chosen = self.options.flags.choose(self.options.walk.as_deref())?;
        let Some(mut entry) = chosen.entry.filter(|_| {
            self.options.flags.definition().is_ok_and(|flags| flags == Definition::default())
        }) else {
            let (definition, is_sweep) =
                (chosen.definition.respelled()?.to_string(), chosen.sequence.sweep().is_some());
            let kind = if is_sweep { "sweep" } else { "walk" };
            return if self.json {
                print(json!({"kind": kind, "definition": definition}))
            } else {
                print(definition.trim_end())
            };
        };
        if chosen.is_as_worded {
            entry.definition = chosen.definition;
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
