//! A verdict on a file must cover the file.
//!
//! A reader takes whichever column or list is most like the walk, so some part of a wrong file will often
//! agree. Unless the terms are named, every other number must therefore be accounted for: as a counter of
//! the rows, as a coordinate of the row's square, as a copy of its term, or as a part of a remark.

use std::io::Read;
use std::ops::RangeInclusive;

use serde::Serialize;
use trapped_knight_catalog::words::listed;
use trapped_knight_numbering::{Number, Numbering, Offset};
use trapped_knight_oeis::{Cell, Format, ReadError, Reader, Row, Term};

use crate::compare::TELLING_POINTS;
use crate::spans::{SHOWN, span};

/// Once a comparison has stopped at a wrong term, so many more are read to see what else the file holds.
const MAX_TERMS_AFTER: usize = 1_000_000;
/// The directions in which a column may measure a square, on squares or on hexagons.
const AXES: [Offset; 6] = [
    Offset::new(1, 0),
    Offset::new(-1, 0),
    Offset::new(0, 1),
    Offset::new(0, -1),
    Offset::new(1, 1),
    Offset::new(-1, -1),
];

/// The numbers of a file that nothing accounts for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unread {
    /// The headings or numbers of columns beside the terms.
    pub columns: Vec<String>,
    /// The first and the last of each run of lines.
    pub lines: Vec<[u64; 2]>,
    /// The option, and its value, that would name the terms that were read.
    pub settled_by: [String; 2],
}

/// A reader's terms, with an account of the other numbers that it passes.
#[derive(Debug)]
pub struct Gate<R> {
    reader: Reader<R>,
    /// For each other column, what it may still be. `None` until it has shown a number.
    roles: Vec<Option<Vec<Role>>>,
    boards: Vec<Numbering>,
    rows_seen: i64,
}

/// A value that each row has, and by how much a column exceeds it in every row so far.
#[derive(Clone, Copy, Debug)]
struct Role {
    value: Value,
    excess: i128,
}

#[derive(Clone, Copy, Debug)]
enum Value {
    /// The row's index, or else its place from 0.
    Count,
    Term,
    Coordinate {
        board: Numbering,
        axis: Offset,
    },
}

impl Value {
    fn of(self, row: &Row, place: i64) -> Option<i128> {
        match self {
            Self::Count => Some(row.index.unwrap_or(place).into()),
            Self::Term => Some(row.term.into()),
            Self::Coordinate { board, axis } => {
                let point = board.square(Number(row.term))?.point;
                Some((point.x * axis.dx + point.y * axis.dy).into())
            }
        }
    }

    /// A count may begin at 0 or at 1, and coordinates may be shifted by any amount.
    fn allows(self, excess: i128) -> bool {
        match self {
            Self::Count => excess.abs() <= 1,
            Self::Term => excess == 0,
            Self::Coordinate { .. } => true,
        }
    }
}

impl<R: Read> Gate<R> {
    /// `boards` are those whose squares the terms may be. There are none if the terms are no squares.
    pub fn new(reader: Reader<R>, boards: Vec<Numbering>) -> Self {
        let boards = if reader.format() == Format::Points { Vec::new() } else { boards };
        Self { roles: vec![None; reader.other_columns().len()], reader, boards, rows_seen: 0 }
    }

    /// The reader, as far as it has come.
    pub fn reader(&self) -> &Reader<R> {
        &self.reader
    }

    /// Reads what is left, and says what keeps a verdict from covering the file, if anything does.
    pub fn unread(&mut self) -> Result<Option<Unread>, ReadError> {
        if self.reader.is_named() {
            return Ok(None);
        }
        self.by_ref().take(MAX_TERMS_AFTER).try_for_each(|term| term.map(drop))?;
        let columns = self.reader.other_columns().iter().zip(&self.roles);
        // In a few rows, any column is some coordinate with a shift.
        let is_shown = |role: &Role| {
            let is_shifted = matches!(role.value, Value::Coordinate { .. }) && role.excess != 0;
            !is_shifted || self.rows_seen >= TELLING_POINTS as i64
        };
        let unexplained = columns
            .filter(|(_, roles)| roles.as_ref().is_some_and(|roles| !roles.iter().any(is_shown)));
        let columns: Vec<String> = unexplained.map(|(name, _)| name.clone()).collect();
        let lines: Vec<[u64; 2]> =
            self.reader.unread().iter().map(|run| [*run.start(), *run.end()]).collect();
        let settled_by = match self.reader.format() {
            Format::Points => ["format", Format::Points.name()],
            _ => ["column", &self.reader.columns()[0]],
        };
        let is_covered = columns.is_empty() && lines.is_empty();
        Ok((!is_covered).then(|| Unread {
            columns,
            lines,
            settled_by: settled_by.map(str::to_owned),
        }))
    }

    fn account_for(&mut self, row: &Row) {
        let place = self.rows_seen;
        self.rows_seen += 1;
        for (roles, &cell) in self.roles.iter_mut().zip(&row.others) {
            let excess = |value: Value| match cell {
                Cell::Integer(cell) => Some(i128::from(cell) - value.of(row, place)?),
                Cell::Words | Cell::Numbers => None,
            };
            match roles {
                Some(roles) => roles.retain(|role| excess(role.value) == Some(role.excess)),
                None if cell == Cell::Words => {}
                None => {
                    let role = |value: Value| {
                        Some(Role { value, excess: excess(value).filter(|&by| value.allows(by))? })
                    };
                    *roles = Some(values_on(&self.boards).filter_map(role).collect());
                }
            }
        }
    }
}

fn values_on(boards: &[Numbering]) -> impl Iterator<Item = Value> {
    let coordinates =
        boards.iter().flat_map(|&board| AXES.map(|axis| Value::Coordinate { board, axis }));
    [Value::Count, Value::Term].into_iter().chain(coordinates)
}

impl<R: Read> Iterator for Gate<R> {
    type Item = Result<Term, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let term = self.reader.next();
        if !self.roles.is_empty() {
            for row in Vec::from_iter(self.reader.take_rows()) {
                self.account_for(&row);
            }
        }
        term
    }
}

impl Unread {
    /// What was not checked, such as `column got, and lines 7 to 9`.
    pub fn what(&self) -> String {
        let noun =
            |word: &str, is_one: bool| if is_one { word.to_owned() } else { format!("{word}s") };
        let runs: Vec<RangeInclusive<u64>> =
            self.lines.iter().map(|&[first, last]| first..=last).collect();
        let mut parts = Vec::new();
        if !self.columns.is_empty() {
            let names = listed(self.columns.iter().cloned(), SHOWN, self.columns.len() as u64);
            parts.push(format!("{} {names}", noun("column", self.columns.len() == 1)));
        }
        if !runs.is_empty() {
            let is_one = matches!(self.lines[..], [[first, last]] if first == last);
            parts.push(format!(
                "{} {}",
                noun("line", is_one),
                listed(runs.iter().map(span), SHOWN, runs.len() as u64)
            ));
        }
        parts.join(", and ")
    }

    /// The sentence that gives the option which settles it.
    pub fn advice(&self) -> String {
        let [option, value] = &self.settled_by;
        let is_one_word = value.chars().all(|c| c.is_alphanumeric() || c == '_');
        let quote = if is_one_word { "" } else { "\"" };
        format!("If those are the terms, `--{option} {quote}{value}{quote}` settles it.")
    }
}
