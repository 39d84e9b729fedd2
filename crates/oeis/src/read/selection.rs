//! Which cells of a row are the index and the terms.

use super::Problem;
use super::fields::integer;
use super::found::Found;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    pub(super) index: Option<IndexColumn>,
    /// The columns that hold terms, in turn.
    pub(super) terms: Vec<usize>,
    /// Whether those are the two coordinates of a point.
    pub(super) holds_points: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct IndexColumn {
    pub(super) column: usize,
    /// What is added to a cell to give the index, as when the cell counts steps from 0.
    pub(super) shift: i64,
}

impl Selection {
    pub(super) fn of(terms: Vec<usize>) -> Self {
        Self { index: None, terms, holds_points: false }
    }

    pub(super) fn points(x: usize, y: usize) -> Self {
        Self { holds_points: true, ..Self::of(vec![x, y]) }
    }

    pub(super) fn bfile() -> Self {
        Self::of(vec![1]).indexed_by(0, 0)
    }

    pub(super) fn indexed_by(self, column: usize, shift: i64) -> Self {
        Self { index: Some(IndexColumn { column, shift }), ..self }
    }
}

/// Takes a [`Selection`] from one row after another.
#[derive(Debug)]
pub(super) struct Selector {
    pub(super) selection: Selection,
    previous: Option<i64>,
    descends: Option<bool>,
}

impl Selector {
    pub(super) fn new(selection: Selection) -> Self {
        Self { selection, previous: None, descends: None }
    }

    pub(super) fn take(
        &mut self,
        cells: &[impl AsRef<str>],
        found: &mut Found,
    ) -> Result<(), Problem> {
        let cell = |column: usize| cells.get(column).map_or("", AsRef::as_ref);
        let mut index = None;
        if let Some(IndexColumn { column, shift }) = self.selection.index {
            let written = integer(cell(column))?;
            self.follow(written, found.allows_gaps)?;
            let overflow = || Problem::OutOfRange("the index".to_owned());
            index = Some(written.checked_add(shift).ok_or_else(overflow)?);
        }
        self.selection.terms.iter().try_for_each(|&column| found.add(index, cell(column)))
    }

    /// Indices go up, or down as they do for a constant's digits.
    fn follow(&mut self, index: i64, allows_gaps: bool) -> Result<(), Problem> {
        let Some(previous) = self.previous.replace(index) else { return Ok(()) };
        if index == previous {
            return Err(Problem::RepeatedIndex(index));
        }
        let descends = index < previous;
        let turns_back = *self.descends.get_or_insert(descends) != descends;
        let skips = index.abs_diff(previous) > 1;
        if allows_gaps && (turns_back || skips && descends) {
            return Err(Problem::IndexOrder(previous, index));
        }
        if !allows_gaps && (turns_back || skips) {
            return Err(Problem::IndexGap(previous, index));
        }
        Ok(())
    }
}
