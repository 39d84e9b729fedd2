//! Tables as CSV or JSON Lines. Every table of the product is written here.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `index value`, with `step-limit`, `reach-limit` or `endless` in place of an unknown value.
    #[default]
    BFile,
    /// A line of headings, and then the rows.
    Csv,
    /// One JSON object to a line, with the headings as its keys.
    JsonLines,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::BFile, Self::Csv, Self::JsonLines];

    /// `bfile`, `csv` or `jsonl`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BFile => "bfile",
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
        }
    }

    /// The format with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }
}

/// One value in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    /// An integer.
    Integer(i64),
    /// Some words. An outcome is borrowed, so that a million rows can share it.
    Text(Cow<'static, str>),
    /// Several words: an array in JSON, and separated by spaces in CSV.
    List(Box<[String]>),
    /// A value that is not known: null in JSON, and empty in CSV.
    Unknown,
}

impl From<Option<i64>> for Cell {
    fn from(value: Option<i64>) -> Self {
        value.map_or(Self::Unknown, Self::Integer)
    }
}

impl From<&'static str> for Cell {
    fn from(word: &'static str) -> Self {
        Self::Text(word.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// Adds a heading, with `_` after it for as long as another column has that name.
pub fn add_heading(headings: &mut Vec<String>, name: &str, later: &[&str]) {
    let mut name = name.to_owned();
    while headings.contains(&name) || later.contains(&name.as_str()) {
        name.push('_');
    }
    headings.push(name);
}

/// Writes a table. Give it a buffered writer.
#[derive(Debug)]
pub struct TableWriter<W> {
    /// Each heading as a JSON key. `None` for CSV.
    keys: Option<Vec<String>>,
    out: W,
}

impl<W: Write> TableWriter<W> {
    /// A table in CSV. It writes the line of headings.
    pub fn csv(headings: &[String], out: W) -> io::Result<Self> {
        let mut writer = Self { keys: None, out };
        // A spreadsheet would take a heading that begins with a minus for a formula.
        let guarded =
            |name: &String| if name.starts_with('-') { format!("({name})") } else { name.clone() };
        writer.write(headings.iter().map(guarded).map(Cell::from))?;
        Ok(writer)
    }

    /// A table in JSON Lines.
    pub fn json_lines(headings: &[String], out: W) -> Self {
        let key = |name: &String| format!("{}:", serde_json::Value::from(name.as_str()));
        Self { keys: Some(headings.iter().map(key).collect()), out }
    }

    /// Writes one row, with a cell for each heading.
    pub fn write(&mut self, cells: impl IntoIterator<Item = Cell>) -> io::Result<()> {
        let out = &mut self.out;
        let Some(keys) = &self.keys else {
            for (column, cell) in cells.into_iter().enumerate() {
                out.write_all(if column == 0 { b"" } else { b"," })?;
                write_csv_cell(cell, out)?;
            }
            return out.write_all(b"\n");
        };
        for (column, (key, cell)) in keys.iter().zip(cells).enumerate() {
            out.write_all(if column == 0 { b"{" } else { b"," })?;
            out.write_all(key.as_bytes())?;
            serde_json::to_writer(&mut *out, &cell)?;
        }
        out.write_all(b"}\n")
    }
}

fn write_csv_cell(cell: Cell, out: &mut impl Write) -> io::Result<()> {
    let text = match cell {
        Cell::Integer(value) => return out.write_all(itoa::Buffer::new().format(value).as_bytes()),
        Cell::List(words) => words.join(" ").into(),
        Cell::Text(text) => text,
        Cell::Unknown => return Ok(()),
    };
    // A space in front keeps a spreadsheet from taking the text for a formula.
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { " " } else { "" };
    if text.contains([',', '"', '\n', '\r']) {
        write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        write!(out, "{guard}{text}")
    }
}
