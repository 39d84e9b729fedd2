//! From a line of a table to its cells: CSV and its kin, aligned text, and JSON Lines.

use std::collections::VecDeque;

use serde_json::Value;

use super::fields::content;
use super::scan::{CLOSERS, OPENERS, Scanner};

#[derive(Debug)]
pub(super) enum Splitter {
    Delimited(Box<csv::Reader<VecDeque<u8>>>),
    Aligned,
    /// With the keys of the first row.
    Json(Vec<String>),
    /// The cells are the numbers, and all else is punctuation, as in `3: {-1 0 6}`.
    Numbers,
}

impl Splitter {
    pub(super) fn for_row(row: &str) -> Self {
        if let Ok(Value::Object(first)) = serde_json::from_str(row) {
            return Self::Json(first.keys().cloned().collect());
        }
        let is_in_row = |&byte: &u8| row.trim().contains(char::from(byte));
        let Some(delimiter) = [b'\t', b';', b'|', b','].into_iter().find(is_in_row) else {
            return Self::Aligned;
        };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        Self::Delimited(Box::new(builder.from_reader(VecDeque::new())))
    }

    /// The cells of a line, without the empty ones that spreadsheets add at its end.
    pub(super) fn cells(&mut self, line: &str) -> Vec<String> {
        let line = line.split(" #").next().unwrap_or(line).trim_matches([' ', '|']);
        // An unclosed quote would run on into the next row.
        let is_whole = line.matches('"').count().is_multiple_of(2) && !line.is_empty();
        let mut cells: Vec<String> = match self {
            Self::Delimited(reader) if is_whole => {
                reader.get_mut().extend(line.bytes().chain([b'\n']));
                let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
                record.iter().map(unquoted).collect()
            }
            Self::Json(keys) => {
                let row: Value = serde_json::from_str(line).unwrap_or_default();
                keys.iter().map_while(|key| row.get(key)).map(json_cell).collect()
            }
            Self::Numbers => {
                Scanner::default().items(line).map(|item| item.number.to_owned()).collect()
            }
            _ => line.split_whitespace().map(unquoted).collect(),
        };
        while cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        cells
    }

    /// The names in the line above the rows.
    pub(super) fn headings(&mut self, line: &str) -> Vec<String> {
        if !matches!(self, Self::Numbers) {
            return self.cells(line);
        }
        let line = line.replace("a(n)", "term");
        let names = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }
}

fn unquoted(cell: &str) -> String {
    cell.trim_matches('"').to_owned()
}

fn json_cell(cell: &Value) -> String {
    if cell.is_null() { String::new() } else { cell.to_string().replace('"', "") }
}

/// Whether a row has more than plain separators between its numbers.
pub(super) fn is_punctuated(row: &str) -> bool {
    row.contains(OPENERS) || row.contains(CLOSERS) || row.contains([':', '=', '>', '→'])
}

/// Whether a line only underlines a heading, as `|---|---|` does.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains("--") && content(line).chars().all(|c| "-|+: ".contains(c))
}
