use toml::de::DeValue;
use trapped_knight_language::suggest;
use trapped_knight_oeis::ANumber;

use crate::definition::{parse_toml, text_of};
use crate::{Definition, DefinitionError};

/// The name and the text of each file in `entries/`, in order.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/entries.rs"));

const KEYS: [&str; 7] =
    ["version", "title", "author", "erratum", "dots", "definition", "as-worded"];

/// An OEIS entry that the catalog can compute.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its A-number.
    pub id: ANumber,
    /// What it is, in this project's words.
    pub title: String,
    /// Who the OEIS credits.
    pub author: String,
    /// What the entry gets wrong, if anything.
    pub erratum: Option<String>,
    /// The definition that gives its published terms.
    pub definition: Definition,
    /// The definition that its wording gives, if that is another.
    pub as_worded: Option<Definition>,
    /// The dots in its pictures, each as `COLOR=EXPRESSION`.
    pub dots: Vec<String>,
}

impl Entry {
    /// Every entry, in order of A-number.
    pub fn all() -> Result<Vec<Self>, DefinitionError> {
        let misnamed = |error: trapped_knight_oeis::NotAnANumber| {
            DefinitionError::Malformed(error.to_string())
        };
        FILES
            .iter()
            .map(|(name, text)| Self::from_toml(name.parse().map_err(misnamed)?, text))
            .collect()
    }

    /// The entry with this A-number.
    pub fn find(id: ANumber) -> Result<Self, DefinitionError> {
        let name = id.to_string();
        let file = FILES.iter().find(|(known, _)| *known == name);
        Self::from_toml(id, file.ok_or(DefinitionError::UnknownEntry(id))?.1)
    }

    /// Reads an entry's file: a `title`, an `author`, perhaps an `erratum` and `dots`, a `[definition]` table
    /// of options, and perhaps an `[as-worded]` table that overrides some of them.
    pub fn from_toml(id: ANumber, text: &str) -> Result<Self, DefinitionError> {
        let table = parse_toml(text)?;
        if let Some(key) =
            table.keys().map(|key| key.get_ref()).find(|key| !KEYS.contains(&key.as_ref()))
        {
            return Err(DefinitionError::UnknownKey(key.to_string(), suggest(key, &KEYS)));
        }
        let lacks = |key: &str| DefinitionError::Malformed(format!("{id} lacks a valid `{key}`"));
        let words = |key| table.get(key).and_then(|value| text_of(value.get_ref()));
        let version = Definition::version_of(&table)?;
        let options = |key| match table.get(key).map(|value| value.get_ref()) {
            Some(DeValue::Table(options)) => {
                Definition::from_table(text, options, version).map(Some)
            }
            Some(_) => Err(lacks(key)),
            None => Ok(None),
        };
        let definition = options("definition")?.ok_or_else(|| lacks("definition"))?;
        let as_worded = options("as-worded")?.map(|changes| definition.overlaid(&changes));
        let published = |mut definition: Definition| {
            definition.is_published = true;
            definition
        };
        let dots = match table.get("dots").map(|value| value.get_ref()) {
            Some(DeValue::Array(dots)) => dots.iter().map(|dot| text_of(dot.get_ref())).collect(),
            other => other.is_none().then(Vec::new),
        };
        Ok(Self {
            id,
            dots: dots.ok_or_else(|| lacks("dots"))?,
            title: words("title").ok_or_else(|| lacks("title"))?,
            author: words("author").ok_or_else(|| lacks("author"))?,
            erratum: words("erratum"),
            as_worded: as_worded.map(published),
            definition: published(definition),
        })
    }
}
