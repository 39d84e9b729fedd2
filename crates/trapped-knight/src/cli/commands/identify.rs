use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use trapped_knight::catalog::{Identification, Match, Parting, identify};
use trapped_knight::oeis::{Format, ReadError, Reader};

use crate::input::{self, Reading};
use crate::output::{note, print};

/// More would only cost time; `check` confirms the rest.
const MAX_TERMS: usize = 100_000;
const PARTINGS_SHOWN: usize = 6;

/// Find the catalog entries that give some terms
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight identify 1,10,3,6,17,4,7,2,5,8,11,14,29,86
  trapped-knight identify mystery.txt")]
pub(crate) struct Args {
    /// Terms separated by commas, or a file of them, or - for standard input
    #[arg(value_name = "TERMS|FILE", allow_hyphen_values = true)]
    first: String,
    /// More terms, if they are separated by spaces
    #[arg(value_name = "TERM", allow_negative_numbers = true)]
    rest: Vec<String>,
    #[command(flatten)]
    reading: Reading,
    /// Print the matches and where they part ways as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let terms = self.read()?;
        let found = identify(&terms)?;
        if self.json {
            print(to_json(&found))?
        } else {
            print(to_text(&found, terms.len()))?
        }
        Ok(ExitCode::from(u8::from(found.matches.is_empty())))
    }

    fn read(&self) -> Result<Vec<i64>> {
        let text = [std::slice::from_ref(&self.first), &self.rest].concat().join(" ");
        let path = Path::new(&text);
        let looks_like_a_name =
            text.contains(|c: char| c.is_alphabetic() || c == '/') && !text.contains(',');
        if text != "-" && !path.exists() && !looks_like_a_name {
            let listed = Reader::new(text.as_bytes(), None, Some(Format::List));
            return listed
                .and_then(|mut reader| values(&mut reader))
                .context("cannot read the terms");
        }
        let mut reader = self.reading.open(path)?;
        let terms = values(&mut reader).map_err(|error| input::unreadable(path, error))?;
        if reader.next().is_some() {
            note(format_args!(
                "only the first {MAX_TERMS} terms are used; `check` can confirm the rest"
            ));
        }
        Ok(terms)
    }
}

fn values(reader: &mut Reader<impl Read>) -> Result<Vec<i64>, ReadError> {
    reader.take(MAX_TERMS).map(|term| term.map(|term| term.value)).collect()
}

fn name(found: &Match) -> String {
    format!("{}{}", found.id, if found.as_worded { " as worded" } else { "" })
}

fn to_text(found: &Identification, given: usize) -> String {
    if found.matches.is_empty() {
        return format!(
            "No catalog entry gives these terms within its first {} places.",
            Identification::MAX_SHIFT + 1
        );
    }
    let line = |found: &Match| {
        let shift = (found.shift > 0).then(|| format!(" (from its term {})", found.first_index));
        let partly =
            (found.checked < given).then(|| format!(" (only {} terms checked)", found.checked));
        format!(
            "{}  {}{}{}",
            name(found),
            found.title,
            shift.unwrap_or_default(),
            partly.unwrap_or_default()
        )
    };
    let parting = |parting: &Parting| {
        let branches = parting.branches.iter().map(|(value, members)| {
            let names: Vec<String> =
                members.iter().map(|&member| name(&found.matches[member])).collect();
            format!(
                "\n  {:>8}  {}",
                value.map_or("ends".to_owned(), |value| value.to_string()),
                names.join(", ")
            )
        });
        format!("\nAt term {} they part ways:{}", parting.term, branches.collect::<String>())
    };
    let mut lines: Vec<String> = found
        .matches
        .iter()
        .map(line)
        .chain(found.partings.iter().take(PARTINGS_SHOWN).map(parting))
        .collect();
    if found.partings.len() > PARTINGS_SHOWN {
        lines.push(format!(
            "\n--json lists {} later partings.",
            found.partings.len() - PARTINGS_SHOWN
        ));
    } else if found.partings.is_empty() && found.matches.len() > 1 {
        lines.push("\nThey do not part ways in the further terms that were computed.".to_owned());
    }
    lines.join("\n")
}

fn to_json(found: &Identification) -> Value {
    let matches = found.matches.iter().map(|Match { id, title, as_worded, first_index, shift, checked, .. }| {
        json!({"id": id.to_string(), "title": title, "as_worded": as_worded, "first_index": first_index, "shift": shift, "checked": checked})
    });
    let partings = found.partings.iter().map(|parting| {
        let branches = parting
            .branches
            .iter()
            .map(|(value, members)| json!({"value": value, "matches": members}));
        json!({"term": parting.term, "branches": branches.collect::<Vec<_>>()})
    });
    json!({"matches": matches.collect::<Vec<_>>(), "partings": partings.collect::<Vec<_>>()})
}
