//! The first rows of a block, and how their columns behave.

use std::borrow::Cow;

use super::Problem;
use super::error::excerpt;
use super::heading::stem;
use super::integer::integer;
use super::rows::Rows;

/// So many rows show what the columns are.
pub(super) const SAMPLED_ROWS: usize = 70;

#[derive(Clone, Default)]
pub(super) struct Sample {
    /// Empty if nothing names the columns.
    pub(super) names: Vec<String>,
    /// The block's rows in the opening, of which only the first are kept.
    pub(super) row_count: usize,
    /// `None` for a cell that is no integer.
    rows: Vec<Vec<Option<i64>>>,
}

impl Rows for Sample {
    fn take(&mut self, cells: &[Cow<str>]) -> Result<(), Problem> {
        self.row_count += 1;
        if self.rows.len() < SAMPLED_ROWS {
            self.rows.push(cells.iter().map(|cell| integer(cell).ok()).collect());
        }
        Ok(())
    }
}

impl Sample {
    pub(super) fn new(mut names: Vec<String>) -> Self {
        if names.iter().all(String::is_empty) {
            names.clear();
        }
        Self { names, ..Self::default() }
    }

    /// The column with this name, or failing that, with one that is spelled nearly so. A long name may be
    /// cut short, as its [`label`](Self::label) is.
    pub(super) fn named(&self, wanted: &str) -> Option<usize> {
        let exact = self.names.iter().position(|name| name == wanted || excerpt(name) == wanted);
        exact.or_else(|| self.names.iter().position(|name| stem(name) == stem(wanted)))
    }

    /// A column's name, or else its number from 1.
    pub(super) fn label(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => excerpt(name),
            _ => (column + 1).to_string(),
        }
    }

    pub(super) fn first(&self, column: usize) -> Option<i64> {
        *self.rows.first()?.get(column)?
    }

    /// How much a column changes from each row to the next.
    pub(super) fn changes(&self, column: usize) -> impl Iterator<Item = Option<i64>> {
        self.rows.windows(2).map(move |two| two[1][column]?.checked_sub(two[0][column]?))
    }

    /// Whether a column always goes up by one.
    pub(super) fn counts(&self, column: usize) -> bool {
        self.changes(column).all(|change| change == Some(1))
    }

    pub(super) fn rises(&self, column: usize) -> bool {
        self.changes(column).all(|change| change > Some(0))
    }

    /// Whether a column counts up or down, though a row may have been lost or doubled.
    pub(super) fn mostly_counts(&self, column: usize) -> bool {
        let mostly_changes_by = |step| {
            let times = self.changes(column).filter(|&change| change == Some(step)).count();
            2 * times >= self.rows.len()
        };
        let rises = self.changes(column).filter(|&change| change > Some(0)).count();
        self.counts(column) || mostly_changes_by(1) || (mostly_changes_by(-1) && rises <= 1)
    }
}
