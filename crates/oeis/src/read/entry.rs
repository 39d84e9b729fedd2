//! Whole entries: in the internal format, as JSON, or as the text of their page.

use serde_json::Value;

use super::integer::integer;
use super::lines::Line;
use super::text::content;
use super::{Problem, ReadError};
use crate::ANumber;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Internal,
    Json,
    Page,
}

#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) id: Option<ANumber>,
    pub(super) offset: Option<i64>,
    /// Each value, with its line.
    data: Vec<(i64, u64)>,
}

fn bad(message: &str) -> Problem {
    Problem::BadEntry(message.to_owned())
}

/// The letter and the rest of a line such as `%S A316667 1,10,3`.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut chars = line.trim_start().strip_prefix('%')?.chars();
    let letter = chars.next().filter(char::is_ascii_alphabetic)?;
    chars.next().is_none_or(char::is_whitespace).then(|| (letter, chars.as_str().trim()))
}

/// The rest of a line that begins with the word `offset`.
pub(super) fn after_offset_heading(line: &str) -> Option<&str> {
    let (word, rest) = line.trim().split_at_checked("offset".len())?;
    let rest = rest.trim_start_matches([':', ' ', '\t']);
    (word.eq_ignore_ascii_case("offset")
        && !rest.starts_with(|c: char| c.is_alphabetic() || c == '='))
    .then_some(rest)
}

fn values(list: &str, line: u64) -> Result<Vec<(i64, u64)>, Problem> {
    let list = Some(content(list)).filter(|list| !list.is_empty());
    let cells = list.into_iter().flat_map(|list| list.split(',')).map(str::trim);
    let cells = cells.flat_map(|cell| cell.split(' '));
    cells.map(|cell| Ok((integer(cell)?, line))).collect()
}

impl Entry {
    /// `text` begins at line 1.
    pub(super) fn new(kind: Kind, text: &str) -> Result<Self, ReadError> {
        match kind {
            Kind::Internal => Self::from_internal(text),
            Kind::Json => Self::from_json(text),
            Kind::Page => Self::from_page(text),
        }
    }

    /// The terms are the first run of lines that begin as a list does. Links follow the last one.
    fn from_page(text: &str) -> Result<Self, ReadError> {
        let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let is_terms = |line: &str| {
            line.split([',', '(']).next().is_some_and(|first| integer(first.trim()).is_ok())
        };
        let mut entry = Self::default();
        for (at, line) in lines()
            .skip_while(|(_, line)| !is_terms(line) || !line.contains(','))
            .take_while(|(_, line)| is_terms(line))
        {
            let terms = line.split('(').next().unwrap_or(line).trim_end_matches(['.', '…', ' ']);
            entry.data.extend(values(terms, at).map_err(|problem| problem.at(at))?);
        }
        let mut rest = lines().skip_while(|(_, line)| after_offset_heading(line).is_none());
        let on_its_line =
            rest.next().and_then(|(at, line)| Some((at, after_offset_heading(line)?)));
        if let Some((at, offset)) =
            on_its_line.filter(|(_, offset)| !offset.is_empty()).or_else(|| rest.next())
        {
            entry.offset = values(offset, at)
                .map_err(|problem| problem.at(at))?
                .first()
                .map(|&(offset, _)| offset);
            entry.data.retain(|&(_, line)| line != at);
        }
        Ok(entry)
    }

    fn from_internal(text: &str) -> Result<Self, ReadError> {
        let mut entry = Self::default();
        let mut signed = Vec::new();
        for (line, (letter, rest)) in
            (1..).zip(text.lines()).filter_map(|(at, line)| Some((at, tagged(line)?)))
        {
            let (first, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            // The entry's own page leaves the A-number out of its lines.
            let rest = match first.parse() {
                Ok(id) if *entry.id.get_or_insert(id) == id => after,
                Ok(_) if "ISTUO".contains(letter) => {
                    return Err(bad("there is more than one entry").at(line));
                }
                _ => rest,
            };
            let parsed = || values(rest, line).map_err(|problem| problem.at(line));
            match letter {
                'S' | 'T' | 'U' => entry.data.extend(parsed()?),
                'V' | 'W' | 'X' => signed.extend(parsed()?),
                'O' => entry.offset = parsed()?.first().map(|&(offset, _)| offset),
                _ => {}
            }
        }
        // Old entries list absolute values first, and the signed terms after them.
        Ok(if signed.is_empty() { entry } else { Self { data: signed, ..entry } })
    }

    fn from_json(text: &str) -> Result<Self, ReadError> {
        let json: Value = serde_json::from_str(text)
            .map_err(|error| bad(&format!("not valid JSON: {error}")).at(error.line() as u64))?;
        let entry = match json.get("results").unwrap_or(&json) {
            Value::Array(results) if results.len() == 1 => &results[0],
            entry @ Value::Object(_) => entry,
            _ => return Err(bad("expected exactly one entry").at(1)),
        };
        let list =
            |key| values(entry[key].as_str().unwrap_or(""), 1).map_err(|problem| problem.at(1));
        Ok(Self {
            id: entry["number"].as_u64().and_then(|number| format!("A{number:06}").parse().ok()),
            offset: list("offset")?.first().map(|&(offset, _)| offset),
            data: list("data")?,
        })
    }

    /// Its terms as a b-file, or as a list if it has no offset.
    pub(super) fn in_lines(&self) -> Result<Vec<Line>, ReadError> {
        if self.data.is_empty() {
            return Err(bad("the entry has no terms (no %S line or data)").at(1));
        }
        let line = |(before, &(value, number)): (i128, &(i64, u64))| {
            let index = self.offset.map(|offset| format!("{} ", i128::from(offset) + before));
            Line { number, text: format!("{}{value}", index.unwrap_or_default()) }
        };
        Ok((0..).zip(&self.data).map(line).collect())
    }
}
