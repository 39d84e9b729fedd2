//! A sweep's rows as text.

use std::io::{self, Write};

use trapped_knight_walker::Outcome;

use crate::table::add_heading;
use crate::{Cell, Format, Report, Row, Sweep, SweepError, TableWriter, Value};

/// The columns that end every table.
const END_COLUMNS: [&str; 5] = ["outcome", "steps", "last", "x", "y"];

/// The columns of a sweep's table: `index`, the parameters, `value`, `outcome`, `steps`, `last`, `x`
/// and `y`. With several reports, each has a column under its own name in place of `value`.
#[derive(Clone, Debug)]
pub struct Columns {
    headings: Vec<String>,
    /// The positions of the reports that have a column.
    reports: Vec<usize>,
}

impl Columns {
    /// A parameter's column has its name, with `_` for any character but a letter or a digit, and
    /// with `_` added if another column has that name.
    pub fn of(sweep: &Sweep) -> Self {
        let mut headings = vec!["index".to_owned()];
        let later = [&["value"], &END_COLUMNS[..]].concat();
        for range in sweep.ranges() {
            let name = range.name.replace(|c: char| !c.is_alphanumeric(), "_");
            add_heading(&mut headings, &name, &later);
        }
        let mut reports = Vec::new();
        for (position, Report { name, .. }) in sweep.reports().iter().enumerate() {
            let name = if sweep.reports().len() == 1 { "value" } else { name };
            // The table has such a column anyway.
            if !END_COLUMNS.contains(&name) {
                add_heading(&mut headings, name, &END_COLUMNS);
                reports.push(position);
            }
        }
        headings.extend(END_COLUMNS.map(String::from));
        Self { headings, reports }
    }

    /// Their headings.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// A row's cell in each of them.
    pub fn cells(&self, row: &Row) -> impl Iterator<Item = Cell> {
        let record = &row.record;
        let parameters = row.parameters.iter().map(|&value| Cell::Integer(value));
        let reports = self.reports.iter().map(|&position| row.report(position).into());
        let end = [record.steps as i64, record.last.0, record.point.x, record.point.y];
        std::iter::once(row.index.into())
            .chain(parameters)
            .chain(reports)
            .chain([record.outcome.name().into()])
            .chain(end.map(Cell::Integer))
    }
}

/// Writes a sweep's rows. Each format marks a walk that stopped at a limit. Give it a buffered writer.
#[derive(Debug)]
pub struct RowWriter<'a, W>(Kind<'a, W>);

#[derive(Debug)]
enum Kind<'a, W> {
    BFile { sweep: &'a Sweep, out: W },
    Table { columns: Columns, table: TableWriter<W> },
}

impl<'a, W: Write> RowWriter<'a, W> {
    /// Writes the headings, if the format has them. A b-file has room only for the first report.
    pub fn new(sweep: &'a Sweep, format: Format, out: W) -> io::Result<Self> {
        let columns = Columns::of(sweep);
        let table = match format {
            Format::BFile => return Ok(Self(Kind::BFile { sweep, out })),
            Format::Csv => TableWriter::csv(columns.headings(), out)?,
            Format::JsonLines => TableWriter::json_lines(columns.headings(), out),
        };
        Ok(Self(Kind::Table { columns, table }))
    }

    /// Writes one row. In a b-file it is an error if the row's index is not known.
    pub fn write(&mut self, row: &Row) -> Result<(), SweepError> {
        match &mut self.0 {
            Kind::BFile { sweep, .. } if row.index.is_none() && !sweep.is_distinct() => {
                Err(SweepError::OpenIndex)
            }
            Kind::BFile { sweep, out } => Ok(write_term(sweep, row, out)?),
            Kind::Table { columns, table } => Ok(table.write(columns.cells(row))?),
        }
    }
}

fn write_term(sweep: &Sweep, row: &Row, out: &mut impl Write) -> io::Result<()> {
    let limit = row.record.outcome.name();
    let fate = || match row.record.outcome {
        Outcome::Endless => "never trapped".to_owned(),
        _ => format!("not trapped after {} steps", row.record.steps),
    };
    match (row.index, row.value) {
        (Some(index), Value::Final(value) | Value::StandIn(value)) => {
            let mut digits = itoa::Buffer::new();
            out.write_all(digits.format(index).as_bytes())?;
            out.write_all(b" ")?;
            out.write_all(digits.format(value).as_bytes())?;
            out.write_all(b"\n")
        }
        (Some(index), Value::AtLimit(value)) => writeln!(out, "{index} {value} # {limit}"),
        (Some(index), Value::Open(_) | Value::Endless) => {
            writeln!(out, "{index} {limit} # {}", fate())
        }
        (None, _) => writeln!(out, "# {limit}: {} is {}", sweep.describe(&row.parameters), fate()),
    }
}
