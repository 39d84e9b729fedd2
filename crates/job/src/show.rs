//! An entry or a typed rule as a rule file, and the list of entries.

use std::fmt;

use serde::Serialize;
use trapped_knight_catalog::{Definition, Entry};

use crate::{Answer, Job, JobError};

/// A definition, with what the catalog says of it. It displays as a rule file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Card {
    #[serde(flatten)]
    credit: Option<Credit>,
    kind: &'static str,
    definition: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Credit {
    id: String,
    title: String,
    author: String,
    url: String,
    erratum: Option<String>,
    #[serde(skip)]
    has_another_wording: bool,
}

/// Some entries. They display one to a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Cards(pub Vec<Card>);

impl Card {
    fn new(definition: &Definition, entry: Option<&Entry>) -> Self {
        let credit = entry.map(|entry| Credit {
            id: entry.id.to_string(),
            title: entry.title.clone(),
            author: entry.author.clone(),
            url: entry.id.url(),
            erratum: entry.erratum.clone(),
            has_another_wording: entry.as_worded.is_some(),
        });
        let kind = if definition.has("over") { "sweep" } else { "walk" };
        Self { credit, kind, definition: definition.to_string() }
    }

    fn line(&self) -> String {
        let Some(Credit { id, title, erratum, .. }) = &self.credit else { return String::new() };
        format!(
            "{id}  {:5}  {title}{}",
            self.kind,
            if erratum.is_some() { " (erratum)" } else { "" }
        )
    }
}

impl Job {
    /// Its rule file: an entry's with its credit, or a typed one in this project's spelling.
    pub fn show(&self) -> Result<Answer<Card>, JobError> {
        let Some(mut entry) = self.entry.clone().filter(|_| self.changes == Definition::default())
        else {
            let definition = self.request.lent_to(&self.definition);
            return Ok(Answer::new(Card::new(&definition.respelled()?, None)));
        };
        if self.is_as_worded {
            entry.title += ", as worded";
        }
        let mut card = Card::new(&self.definition, Some(&entry));
        card.definition += &self.definition.limits_of(entry.id);
        Ok(Answer::new(card))
    }
}

/// The entries whose A-number, title, author or definition has all of these words.
pub fn list(words: &[String]) -> Result<Cards, JobError> {
    let mut cards = Vec::new();
    for entry in Entry::all()? {
        let card = Card::new(&entry.definition, Some(&entry));
        let text = format!("{} {} {}", card.line(), entry.author, card.definition).to_lowercase();
        if words.iter().all(|word| text.contains(&word.to_lowercase())) {
            cards.push(card);
        }
    }
    Ok(Cards(cards))
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Credit { id, title, author, url, erratum, has_another_wording }) = &self.credit
        {
            writeln!(f, "# {id}: {title}\n# By {author}, {url}")?;
            if let Some(erratum) = erratum {
                writeln!(f, "# Erratum: {}", erratum.replace(". ", ".\n#   "))?;
            }
            if *has_another_wording {
                writeln!(f, "#   --as-worded gives the walk that the wording describes.")?;
            }
        }
        f.write_str(self.definition.trim_end())
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Card::line).collect::<Vec<_>>().join("\n"))
    }
}
