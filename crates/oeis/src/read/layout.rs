//! How the lines of a file become terms, once it is known what the file is.

use super::fields::{content, fields, is_ellipsis};
use super::found::Found;
use super::list::List;
use super::pairs::Pairs;
use super::selection::Selector;
use super::table::{Splitter, is_rule};
use super::{Format, Problem};

#[derive(Debug)]
pub(super) enum LineReader {
    List(List),
    Rows(Rows, Selector),
}

/// How rows of cells are written.
#[derive(Debug)]
pub(super) enum Rows {
    /// Two fields to a line, as in a b-file.
    Plain,
    /// Pairs in other punctuation, any number to a line.
    Pairs(Pairs),
    /// One row to a line, with this many cells.
    Table(Splitter, usize),
}

/// Whether more terms may follow a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum After {
    More,
    /// It is a sweep's row that has no value, because the walk was not trapped.
    Stop,
}

impl LineReader {
    pub(super) fn format(&self) -> Format {
        match self {
            Self::List(_) => Format::List,
            Self::Rows(_, selector) if selector.selection.holds_points => Format::Points,
            Self::Rows(Rows::Table(..), _) => Format::Table,
            Self::Rows(..) => Format::BFile,
        }
    }

    pub(super) fn read(&mut self, line: &str, found: &mut Found) -> Result<After, Problem> {
        let row = content(line);
        match self {
            _ if row.is_empty() => {}
            Self::List(list) => list.read(row, found)?,
            Self::Rows(..) if found.allows_gaps && is_ellipsis(row) => found.add_ellipsis(),
            Self::Rows(Rows::Plain, selector) => selector.take(&two_fields(row)?, found)?,
            Self::Rows(Rows::Pairs(pairs), selector) => pairs.read(row, selector, found)?,
            Self::Rows(Rows::Table(..), _) if is_rule(line) => {}
            Self::Rows(Rows::Table(splitter, width), selector) => {
                let cells = splitter.cells(line);
                if cells.len() != *width {
                    return Err(Problem::CellCount(cells.len(), *width));
                }
                if selector.selection.terms.iter().any(|&column| has_no_value(&cells, column)) {
                    return Ok(After::Stop);
                }
                selector.take(&cells, found)?;
            }
        }
        Ok(After::More)
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match self {
            Self::List(list) => list.finish(),
            Self::Rows(Rows::Pairs(pairs), _) => pairs.finish(),
            Self::Rows(..) => Ok(()),
        }
    }
}

fn has_no_value(cells: &[String], column: usize) -> bool {
    let is_unfinished = |cell: &String| ["step-limit", "reach-limit", "endless"].contains(&&**cell);
    cells[column].is_empty() && cells.iter().any(is_unfinished)
}

pub(super) fn two_fields(content: &str) -> Result<[&str; 2], Problem> {
    let mut row = fields(content);
    match [row.next(), row.next(), row.next()] {
        [Some(first), Some(second), None] => Ok([first, second]),
        _ => Err(Problem::FieldCount(fields(content).count())),
    }
}
