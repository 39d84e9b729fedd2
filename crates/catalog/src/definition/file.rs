//! The TOML form of a definition.

use std::fmt;
use std::io::Read;

use toml::de::{DeTable, DeValue};

use super::{Definition, published};
use crate::{DefinitionError, Kind, OptionRow};

const MAX_FILE_LEN: usize = 1 << 20;

fn on_line(text: &str, at: usize, error: DefinitionError) -> DefinitionError {
    let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    DefinitionError::OnLine(line, Box::new(error))
}

fn malformed(message: impl Into<String>) -> DefinitionError {
    DefinitionError::Malformed(message.into())
}

pub(crate) fn parse_toml(text: &str) -> Result<DeTable<'_>, DefinitionError> {
    DeTable::parse(text).map(|table| table.into_inner()).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let start = text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or("");
        let advice = match line.trim_start() {
            _ if line.contains(['“', '”', '‘', '’']) => {
                "use straight quotes, not curly ones"
            }
            line if line.starts_with('<') => "this looks like an HTML page",
            _ => "a line should look like `piece = \"camel\"`",
        };
        let shown: String =
            line.chars().take(100).map(|c| if c.is_control() { ' ' } else { c }).collect();
        on_line(
            text,
            at,
            malformed(format!("not valid TOML ({}); {advice}\n    {shown}", error.message())),
        )
    })
}

/// A single value as it would be typed after its flag.
pub(crate) fn text_of(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(integer) if integer.radix() == 10 => Some(integer.as_str().to_owned()),
        // TOML takes `1e9` for a float, but its text is still exact.
        DeValue::Float(float) => Some(float.as_str().to_owned()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

impl Definition {
    /// Reads a rule file of up to 1 MiB, in any encoding and with any line ends that people use.
    pub fn read(file: impl Read) -> Result<Self, DefinitionError> {
        Self::from_toml(&trapped_knight_oeis::read_text(file, MAX_FILE_LEN)?)
    }

    /// Reads the text of a rule file, or the definition in the file of a catalog entry.
    pub fn from_toml(text: &str) -> Result<Self, DefinitionError> {
        let mut table = parse_toml(text)?;
        if table.is_empty() {
            return Err(malformed(
                "the rule file is empty; `version = 2` alone gives the classic knight",
            ));
        }
        // Read first, because a later version may have keys that this one does not know.
        let version = Self::version_of(&table)?;
        if let Some(DeValue::Table(options)) = table.get("definition").map(|value| value.get_ref())
        {
            return Self::from_table(text, options, version)?.in_a_file_with_limits_of(None);
        }
        table.remove("version");
        let limits_of = table.remove(published::KEY).and_then(|id| text_of(id.get_ref()));
        Self::from_table(text, &table, version)?.in_a_file_with_limits_of(limits_of.as_deref())
    }

    /// The version that a file states, if it states one.
    pub(crate) fn version_of(table: &DeTable) -> Result<Option<u32>, DefinitionError> {
        let Some(stated) = table.get("version") else { return Ok(None) };
        let stated = text_of(stated.get_ref()).unwrap_or_default();
        let known = stated.parse().ok().filter(|version| (1..=Self::VERSION).contains(version));
        known.map(Some).ok_or(DefinitionError::Version(stated))
    }

    /// `text` is the file that `table` is from.
    pub(crate) fn from_table(
        text: &str,
        table: &DeTable,
        version: Option<u32>,
    ) -> Result<Self, DefinitionError> {
        let mut definition = Self::default();
        for (key, value) in table {
            let set = definition.set_from_toml(key.get_ref(), value.get_ref());
            set.map_err(|error| on_line(text, key.span().start, error))?;
        }
        match (version, definition.first_division()) {
            (Some(1), _) => Ok(definition.read_as_version_1()),
            (None, Some(key)) => Err(DefinitionError::AmbiguousDivision(key)),
            _ => Ok(definition),
        }
    }

    fn set_from_toml(&mut self, key: &str, value: &DeValue) -> Result<(), DefinitionError> {
        let Some(row) = OptionRow::named(key) else { return self.set(key, "") };
        let texts: Option<Vec<String>> = match value {
            DeValue::Array(items)
                if row.kind.is_repeatable() || matches!(row.kind, Kind::Exprs) =>
            {
                items.iter().map(|item| text_of(item.get_ref())).collect()
            }
            _ => text_of(value).map(|text| vec![text]),
        };
        let Some(texts) = texts.filter(|texts| !texts.is_empty()) else {
            return Err(malformed(format!("`{key}` needs a string or a decimal number")));
        };
        if row.kind.is_repeatable() {
            texts.into_iter().try_for_each(|text| self.set(key, text))
        } else {
            self.set(key, texts.join(", "))
        }
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {}", Self::VERSION)?;
        for same_key in self.settings.chunk_by(|a, b| a.row.name == b.row.name) {
            let row = same_key[0].row;
            let text = same_key[0].text.as_str();
            let is_bare =
                text == "true" || text.parse::<i64>().is_ok_and(|n| n.to_string() == text);
            let value = if row.kind.is_repeatable() {
                toml::Value::from(Vec::from_iter(self.all(row.name))).to_string()
            } else if is_bare {
                text.to_owned()
            } else {
                toml::Value::from(text).to_string()
            };
            writeln!(f, "{} = {value}", row.name)?;
        }
        Ok(())
    }
}
