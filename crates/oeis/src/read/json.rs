//! Puts a JSON document into lines that the rest of the reader knows: an array of objects becomes a
//! row for each, and any other member becomes a labelled line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::lines::{Line, join};
use super::text::number;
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
    let mut document = Document { text: &text, lines: Vec::new(), passed: 0, line: 1 };
    match serde_json::from_str(&text) {
        Ok(whole) => document.add("", whole, 0),
        Err(error) if error.is_eof() => {
            return Err(Problem::CutJson.at(text.lines().count() as u64));
        }
        // Something else follows it, so it is only a part of the text.
        Err(_) => {
            let as_written = |(number, text): (u64, &str)| Line { number, text: text.to_owned() };
            return Ok((1..).zip(text.lines()).map(as_written).collect());
        }
    }
    Ok(document.lines)
}

struct Document<'a> {
    text: &'a str,
    lines: Vec<Line>,
    /// How many of its bytes have been passed, and the line that they end on.
    passed: usize,
    line: u64,
}

impl Document<'_> {
    fn add(&mut self, label: &str, value: &RawValue, depth: usize) {
        let text = value.get();
        let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        let has_parts = members.values().any(|member| member.get().starts_with(['[', '{']));
        if items.iter().any(|item| item.get().starts_with('{')) {
            items.iter().for_each(|item| self.add_as_one_line("", item.get()));
        } else if has_parts && depth < MAX_DEPTH && members.keys().all(|key| number(key).is_none())
        {
            let mut members = Vec::from_iter(members);
            members.sort_by_key(|(_, member)| self.start_of(member.get()));
            for (key, member) in members {
                self.add(&format!("{key:?}: "), member, depth + 1);
            }
        } else {
            self.add_as_one_line(label, text);
        }
    }

    /// Parts must be added in their order. Each has the number of the line on which it begins.
    fn add_as_one_line(&mut self, label: &str, part: &str) {
        let start = self.start_of(part);
        self.line += self.text[self.passed..start].matches('\n').count() as u64;
        self.passed = start;
        let joined: Vec<&str> = part.lines().map(str::trim).collect();
        self.lines.push(Line { number: self.line, text: format!("{label}{}", joined.join(" ")) });
    }

    /// A raw value is a slice of the document, so its address tells where it begins.
    fn start_of(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }
}
