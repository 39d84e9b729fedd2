//! Puts a JSON document into lines that the rest of the reader knows: an array of objects becomes a
//! row for each, and any other member becomes a labelled line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::lines::{Line, join};
use super::table::is_a_name;
use super::{Problem, ReadError};

/// A document is held whole.
const MAX_LEN: usize = 100_000_000;
/// Anything nested more deeply stays on one line.
const MAX_DEPTH: usize = 8;

/// The lines of the whole file if it is one document with an object in it, and otherwise its opening as it is.
pub(super) fn in_lines(
    opening: Vec<Line>,
    rest: impl Iterator<Item = Result<Line, ReadError>>,
) -> Result<Vec<Line>, ReadError> {
    let mut written = opening.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    let may_be_json = written.next().is_some_and(|first| first.starts_with(['[', '{']));
    if !may_be_json || !opening.iter().any(|line| line.text.contains("\":")) {
        return Ok(opening);
    }
    let mut text = join(opening.iter().cloned().map(Ok), MAX_LEN)?;
    if serde_json::from_str::<&RawValue>(&text).is_err_and(|error| !error.is_eof()) {
        return Ok(opening);
    }
    text += &join(rest, MAX_LEN)?;
    let mut parts = Vec::new();
    match serde_json::from_str(&text) {
        Ok(whole) => add_parts(String::new(), whole, 0, &mut parts),
        Err(error) if error.is_eof() => {
            return Err(Problem::CutJson.at(text.lines().count() as u64));
        }
        // Something else follows it, so it is read as any text is.
        Err(_) => parts.extend(text.lines().map(|text| Part { label: String::new(), text })),
    }
    // Each part is a slice of the document, so its address tells where it begins.
    parts.sort_by_key(|part| part.text.as_ptr());
    let mut lines = Vec::new();
    let mut number = 1;
    let mut passed = 0;
    for part in parts {
        let start = part.text.as_ptr() as usize - text.as_ptr() as usize;
        number += text[passed..start].matches('\n').count() as u64;
        passed = start;
        lines.push(Line { number, text: part.label + &part.text.replace('\n', " ") });
    }
    Ok(lines)
}

/// What becomes one line.
struct Part<'a> {
    label: String,
    text: &'a str,
}

fn add_parts<'a>(label: String, value: &'a RawValue, depth: usize, parts: &mut Vec<Part<'a>>) {
    let text = value.get();
    let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
    let has_parts = members.values().any(|member| member.get().starts_with(['[', '{']));
    let has_names = members.keys().all(|key| is_a_name(key));
    if items.iter().any(|item| item.get().starts_with('{')) {
        parts.extend(items.iter().map(|item| Part { label: String::new(), text: item.get() }));
    } else if has_parts && has_names && depth < MAX_DEPTH {
        for (key, member) in members {
            add_parts(format!("{key:?}: "), member, depth + 1, parts);
        }
    } else {
        parts.push(Part { label, text });
    }
}
