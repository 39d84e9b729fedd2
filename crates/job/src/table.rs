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
    Mixed(Vec<Cell>),
}

fn by_heading<S: Serializer>(columns: &[Column], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(columns.iter().map(|column| (&column.heading, &column.cells)))
}

impl Cells {
    fn push(&mut self, value: Cell) {
        match (&mut *self, value) {
            (Self::Integers(integers), Cell::Integer(integer)) => integers.push(integer),
            (Self::Integers(integers), value) => {
                let earlier = integers.iter().copied().map(Cell::Integer);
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

    fn at(&self, row: usize) -> Cell {
        match self {
            Self::Integers(integers) => Cell::Integer(integers[row]),
            Self::Mixed(values) => values[row].clone(),
        }
    }
}

fn shown(cell: &Cell) -> String {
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

    pub(crate) fn add(&mut self, row: impl IntoIterator<Item = Cell>) -> Result<(), WalkError> {
        for (column, cell) in self.table.columns.iter_mut().zip(row) {
            column.cells.push(cell);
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

/// Rows as lines of text, in columns that are each of one width. One that has numbers stands at the right.
pub(crate) fn aligned(rows: Vec<Vec<Cell>>) -> String {
    const MAX_WIDTH: usize = 200;
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.first().map_or(0, Vec::len) {
        let texts: Vec<String> = rows.iter().map(|row| shown(&row[column])).collect();
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).min(MAX_WIDTH);
        let has_numbers = rows.iter().any(|row| matches!(row[column], Cell::Integer(_)));
        for (line, text) in lines.iter_mut().zip(texts) {
            *line +=
                &if has_numbers { format!("{text:>width$}  ") } else { format!("{text:width$}  ") };
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![self.headings().into_iter().map(Cell::from).collect()];
        for row in 0..self.rows() {
            rows.push(self.columns.iter().map(|column| column.cells.at(row)).collect());
        }
        f.write_str(&aligned(rows))
    }
}
