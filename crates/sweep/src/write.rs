//! Rows as text.

use std::io::{self, Write};

use trapped_knight_walker::Outcome;

use crate::{Row, Sweep, Value};

/// The columns that follow the parameters in CSV and JSON Lines.
const COLUMNS: [&str; 6] = ["value", "outcome", "steps", "last", "x", "y"];

/// How rows are written. Each marks a walk that stopped at its step limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `index value`, with `step-limit` or `endless` in place of an unknown value.
    #[default]
    BFile,
    /// A header, then `index`, the parameters, `value`, `outcome`, `steps`, `last`, `x` and `y`.
    Csv,
    /// One JSON object to a line, with the same keys as the columns of [`Self::Csv`].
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

/// Writes a sweep's rows. Give it a buffered writer.
#[derive(Debug)]
pub struct RowWriter<'a, W> {
    sweep: &'a Sweep,
    format: Format,
    columns: Vec<String>,
    out: W,
}

impl<'a, W: Write> RowWriter<'a, W> {
    /// Writes the header, if the format has one.
    ///
    /// A parameter's column has its name, with `_` for any character but a letter or a digit, and
    /// with `_` added if another column has that name.
    pub fn new(sweep: &'a Sweep, format: Format, mut out: W) -> io::Result<Self> {
        let mut columns = vec!["index".to_owned()];
        for range in sweep.ranges() {
            let mut name = range.name.replace(|c: char| !c.is_alphanumeric(), "_");
            while columns.contains(&name) || COLUMNS.contains(&name.as_str()) {
                name.push('_');
            }
            columns.push(name);
        }
        columns.extend(COLUMNS.map(String::from));
        if format == Format::Csv {
            writeln!(out, "{}", columns.join(","))?;
        }
        Ok(Self { sweep, format, columns, out })
    }

    /// Writes one row.
    pub fn write(&mut self, row: &Row) -> io::Result<()> {
        match self.format {
            Format::BFile => self.write_term(row),
            Format::Csv => writeln!(self.out, "{}", cells(row, "", "").join(",")),
            Format::JsonLines => {
                let pairs = self.columns.iter().zip(cells(row, "null", "\""));
                let pairs: Vec<String> =
                    pairs.map(|(key, cell)| format!("\"{key}\":{cell}")).collect();
                writeln!(self.out, "{{{}}}", pairs.join(","))
            }
        }
    }

    fn write_term(&mut self, row: &Row) -> io::Result<()> {
        let (limit, steps) = (row.record.outcome.name(), row.record.steps);
        let fate = || match row.record.outcome {
            Outcome::Endless => "never trapped".to_owned(),
            _ => format!("not trapped after {steps} steps"),
        };
        match (row.index, row.value) {
            (Some(index), Value::Final(value) | Value::StandIn(value)) => {
                let mut digits = itoa::Buffer::new();
                [(index, b" "), (value, b"\n")].into_iter().try_for_each(|(number, end)| {
                    self.out.write_all(digits.format(number).as_bytes())?;
                    self.out.write_all(end)
                })
            }
            (Some(index), Value::AtLimit(value)) => writeln!(self.out, "{index} {value} # {limit}"),
            (Some(index), Value::Unknown) => {
                writeln!(self.out, "{index} {limit} # {}", fate())
            }
            (None, _) => {
                let walk = self.sweep.describe(&row.parameters);
                writeln!(self.out, "# {limit}: {walk} is {}", fate())
            }
        }
    }
}

fn cells(row: &Row, missing: &str, quote: &str) -> Vec<String> {
    let optional =
        |value: Option<i64>| value.map_or_else(|| missing.to_owned(), |value| value.to_string());
    let record = &row.record;
    let mut cells = vec![optional(row.index)];
    cells.extend(row.parameters.iter().map(i64::to_string));
    cells.extend([optional(row.value.get()), format!("{quote}{}{quote}", record.outcome.name())]);
    cells.push(record.steps.to_string());
    cells.extend([record.last.0, record.point.x, record.point.y].map(|value| value.to_string()));
    cells
}
