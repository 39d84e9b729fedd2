mod report;

use std::io::Read;
use std::path::Path;

use crate::catalog::{Entry, Identification, Relative, Sequence, identify, nearest, relatives};
use crate::oeis::{ANumber, Format, ReadError, Reader};
use anyhow::{Context, Result, ensure};

use crate::cli::chosen::Chosen;
use crate::cli::input::{self, Reading};
use crate::cli::options::Flags;
use crate::cli::output::{note, print};

/// More would only cost time; `check` confirms the rest.
pub(crate) const MAX_TERMS: usize = 100_000;
/// How many terms of a typed rule are computed, for a sweep to be known by and for the search.
const RULE_TERMS: usize = 30;

/// Find the catalog entries that give some terms or a rule's walk, or else the nearest ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight identify 1,10,3,6,17,4,7,2,5,8,11,14,29,86
  trapped-knight identify mystery.txt
  trapped-knight identify --prefer 'divisors(n)'")]
pub(crate) struct Args {
    /// Terms separated by commas, a file of them, - for standard input, or a rule file or A-number
    #[arg(value_name = "TERMS|FILE|WALK", allow_hyphen_values = true)]
    first: Option<String>,
    /// More terms, if they are separated by spaces
    #[arg(value_name = "TERM", allow_negative_numbers = true)]
    rest: Vec<String>,
    #[command(flatten)]
    reading: Reading,
    /// Print the matches, where they part ways, and the nearest entries as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
}

pub(crate) struct Found {
    terms: Vec<i64>,
    is_rule: bool,
    /// The entries that give the very terms, if any does.
    exact: Option<Identification>,
    relatives: Vec<Relative>,
    entries: usize,
}

impl Found {
    pub(crate) fn of_terms(terms: Vec<i64>) -> Result<Self> {
        let exact = Some(identify(&terms)?).filter(|found| !found.matches.is_empty());
        let relatives = if exact.is_none() { nearest(&terms)? } else { Vec::new() };
        Ok(Self { terms, is_rule: false, exact, relatives, entries: Entry::all()?.len() })
    }

    pub(crate) fn of_rule(sequence: &Sequence) -> Result<Self> {
        let terms = sequence
            .terms()?
            .take(RULE_TERMS)
            .map(|term| Ok(term?.value))
            .collect::<Result<_>>()?;
        if sequence.sweep().is_some() {
            return Self::of_terms(terms);
        }
        Ok(Self {
            terms,
            is_rule: true,
            exact: None,
            relatives: relatives(sequence)?,
            entries: Entry::all()?.len(),
        })
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<u8> {
        let is_walk = |name: &&str| {
            name.ends_with(".toml")
                || !Path::new(name).exists()
                    && !name.ends_with(".txt")
                    && ANumber::named_by(name).is_ok()
        };
        let walk = self.first.as_deref().filter(is_walk).filter(|_| self.rest.is_empty());
        let found = match &self.first {
            Some(first) if walk.is_none() => {
                ensure!(
                    !self.flags.name_a_walk(),
                    "give terms or a rule, not both; `check` compares the two"
                );
                Found::of_terms(self.read(first)?)?
            }
            _ => {
                ensure!(
                    walk.is_some() || self.flags.name_a_walk(),
                    "give some terms, a file of them, or a rule"
                );
                Found::of_rule(&self.flags.choose(walk).inspect(Chosen::advise)?.sequence)?
            }
        };
        if self.json {
            print(found.to_json())?
        } else {
            print(found.to_text())?;
            if found.is_plain_match() {
                note(found.further());
            }
        }
        Ok(u8::from(!found.is_known()))
    }

    fn read(&self, first: &str) -> Result<Vec<i64>> {
        let text = [&[first.to_owned()], &self.rest[..]].concat().join(" ");
        let path = Path::new(&text);
        let looks_like_a_name =
            text.contains(|c: char| c.is_alphabetic() || c == '/') && !text.contains(',');
        if text != "-" && !path.exists() && !looks_like_a_name {
            let format = (!text.contains(['=', '(', '{'])).then_some(Format::List);
            return Reader::new(text.as_bytes(), None, format)
                .and_then(|mut reader| values(&mut reader))
                .context("cannot read the terms");
        }
        let mut reader = self.reading.open(path, vec!["n".to_owned()])?;
        let terms = values(&mut reader).map_err(|error| input::unreadable(path, error))?;
        if reader.next().is_some() {
            note(format_args!(
                "only the first {MAX_TERMS} terms are used; `check` can confirm the rest"
            ));
        }
        input::note_stop(&reader);
        Ok(terms)
    }
}

fn values(reader: &mut Reader<impl Read>) -> Result<Vec<i64>, ReadError> {
    reader.take(MAX_TERMS).map(|term| term.map(|term| term.value)).collect()
}
