//! A table that is held as columns.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use trapped_knight_sweep::{Cell, TableWriter};
use trapped_knight_walker::{Control, Lease, WalkError};

/// What a cell takes here and in a caller's copy of it, with room for the columns to grow.
const BYTES_PER_CELL: u64 = 64;

/// Named columns of one length. It serializes as an object of arrays, and displays as aligned text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Table {
    /// The columns, from left to right.
    #[serde(serialize_with = "by_heading")]
    pub columns: Vec<Column>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// Its heading.
    pub heading: String,
    /// Its cells, from the top.
    pub cells: Cells,
}

/// The cells of a [`Column`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Cells {
    /// Each is an integer. Most columns are like this, and take a third of the memory.
    Integers(Vec<i64>),
    /// Some are not.
    Mixed(Vec<Value>),
}

/// One cell of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// An integer.
    Integer(i64),
    /// One of a few words, such as an outcome.
    Word(&'static str),
    /// Any text.
    Text(Box<str>),
    /// Several words.
    List(Box<[String]>),
    /// A value that is not known.
    Unknown,
}

fn by_heading<S: Serializer>(columns: &[Column], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(columns.iter().map(|column| (&column.heading, &column.cells)))
}

impl From<Cell<'static>> for Value {
    fn from(cell: Cell<'static>) -> Self {
        match cell {
            Cell::Integer(value) => Self::Integer(value),
            Cell::Text(word) => Self::Word(word),
            Cell::List(words) => Self::List(words.into()),
            Cell::Unknown => Self::Unknown,
        }
    }
}

impl Value {
    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Integer(value) => Cell::Integer(*value),
            Self::Word(word) => Cell::Text(word),
            Self::Text(text) => Cell::Text(text),
            Self::List(words) => Cell::List(words),
            Self::Unknown => Cell::Unknown,
        }
    }
}

impl Cells {
    fn push(&mut self, value: Value) {
        match (&mut *self, value) {
            (Self::Integers(integers), Value::Integer(integer)) => integers.push(integer),
            (Self::Integers(integers), value) => {
                let earlier = integers.iter().copied().map(Value::Integer);
                *self = Self::Mixed(earlier.chain([value]).collect());
            }
            (Self::Mixed(values), value) => values.push(value),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Integers(integers) => integers.len(),
            Self::Mixed(values) => values.len(),
        }
    }

    fn at(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Integers(integers) => Cell::Integer(integers[row]),
            Self::Mixed(values) => values[row].cell(),
        }
    }
}

fn shown(cell: Cell) -> String {
    match cell {
        Cell::Integer(value) => value.to_string(),
        Cell::Text(text) => text.replace(char::is_control, " "),
        Cell::List(words) => words.join(" "),
        Cell::Unknown => String::new(),
    }
}

/// A table that is being filled, within a bound on memory.
pub(crate) struct Filling {
    pub(crate) table: Table,
    lease: Lease,
}

impl Filling {
    pub(crate) fn new(headings: &[String], control: &Control) -> Self {
        let column = |heading: &String| Column {
            heading: heading.clone(),
            cells: Cells::Integers(Vec::new()),
        };
        Self {
            table: Table { columns: headings.iter().map(column).collect() },
            lease: control.lease(),
        }
    }

    pub(crate) fn add(
        &mut self,
        row: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Result<(), WalkError> {
        for (column, cell) in self.table.columns.iter_mut().zip(row) {
            column.cells.push(cell.into());
        }
        self.lease.hold((self.table.rows() * self.table.columns.len()) as u64 * BYTES_PER_CELL)
    }
}

impl Table {
    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// Writes it as CSV.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        self.write(TableWriter::csv(&self.headings(), out)?)
    }

    /// Writes it as JSON Lines.
    pub fn write_json_lines(&self, out: impl Write) -> io::Result<()> {
        self.write(TableWriter::json_lines(&self.headings(), out))
    }

    fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.heading.clone()).collect()
    }

    fn write(&self, mut writer: TableWriter<impl Write>) -> io::Result<()> {
        (0..self.rows()).try_for_each(|row| {
            writer.write(self.columns.iter().map(|column| column.cells.at(row)))
        })
    }
}

impl Column {
    /// Its heading and its cells, all of one width. Numbers stand at the right.
    fn aligned(&self) -> Vec<String> {
        let mut texts = vec![self.heading.clone()];
        let cells = || (0..self.cells.len()).map(|row| self.cells.at(row));
        texts.extend(cells().map(shown));
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(200);
        let has_numbers = cells().any(|cell| matches!(cell, Cell::Integer(_)));
        let pad = |text: &String| {
            if has_numbers { format!("{text:>width$}") } else { format!("{text:width$}") }
        };
        texts.iter().map(pad).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<Vec<String>> = self.columns.iter().map(Column::aligned).collect();
        let line = |row: usize| {
            let cells: Vec<&str> = columns.iter().map(|column| column[row].as_str()).collect();
            cells.join("  ").trim_end().to_owned()
        };
        write!(f, "{}", (0..=self.rows()).map(line).collect::<Vec<_>>().join("\n"))
    }
}
