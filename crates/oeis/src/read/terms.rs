//! From rows of cells to terms.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::integer::integer;
use super::margin::Use;
use super::rows::Rows;
use super::text::MARKS;
use super::{Cell, Hints, Problem, Row, Term};

/// The most terms that are held in order to turn them round.
const MAX_HELD: usize = 10_000_000;

/// Which cells of a row are the index and the terms.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    pub(super) index: Option<IndexColumn>,
    /// The columns that hold terms, in turn.
    pub(super) terms: Vec<usize>,
    /// The x of each point in turn, if another list has those and the one column here is y.
    pub(super) xs: Option<VecDeque<i64>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct IndexColumn {
    pub(super) column: usize,
    /// What is added to a cell to give the index, as when the cell counts steps from 0.
    pub(super) shift: i64,
}

impl Selection {
    /// The columns of so many that are neither the index nor the terms.
    pub(super) fn others(&self, width: usize) -> Vec<usize> {
        let index = self.index.map(|index| index.column);
        (0..width).filter(|at| !self.terms.contains(at) && Some(*at) != index).collect()
    }
}

/// Takes a [`Selection`] from one row after another, and keeps the terms until they are asked for.
#[derive(Debug, Default)]
pub(super) struct Terms {
    selection: Selection,
    hints: Hints,
    pub(super) found: VecDeque<Term>,
    /// The line that is being read.
    pub(super) line: u64,
    /// What has become of it. A row with a mark in place of its term is a remark.
    pub(super) used: Use,
    /// Whether the terms end at a mark, since nothing could place those after it.
    pub(super) has_stopped: bool,
    /// The columns whose cells are kept too, and the rows that have them.
    pub(super) other_columns: Vec<usize>,
    pub(super) rows: Vec<Row>,
    follows_ellipsis: bool,
    previous_index: Option<i64>,
    descends: Option<bool>,
}

impl Terms {
    pub(super) fn new(selection: &Selection, hints: &Hints) -> Self {
        Self { selection: selection.clone(), hints: hints.clone(), ..Self::default() }
    }

    /// Whether the terms found must wait, since their indices go down or may yet do so.
    pub(super) fn are_held_back(&self) -> bool {
        self.hints.wants_rising_indices
            && self.selection.index.is_some()
            && self.descends != Some(false)
    }

    /// Puts what was held back in order, once all has been read.
    pub(super) fn release(&mut self) {
        if self.are_held_back() {
            // The sort is stable, so a point keeps its x before its y.
            self.found.make_contiguous().sort_by_key(|term| term.index);
            self.descends = Some(false);
        }
    }

    /// Checks that nothing is left over at the end of the file.
    pub(super) fn finish(&mut self) -> Result<(), Problem> {
        self.release();
        let has_more_xs = self.selection.xs.as_ref().is_some_and(|xs| !xs.is_empty());
        if has_more_xs { Err(Problem::UnevenLists) } else { Ok(()) }
    }

    fn index_in(&mut self, cells: &[Cow<str>]) -> Result<Option<i64>, Problem> {
        let Some(IndexColumn { column, shift }) = self.selection.index else { return Ok(None) };
        let index = integer(&cells[column])?;
        if let Some(previous) = self.previous_index.replace(index) {
            let descends = index < previous;
            let turns_back = *self.descends.get_or_insert(descends) != descends;
            if index == previous {
                return Err(Problem::RepeatedIndex(index));
            } else if !self.hints.allows_gaps && (turns_back || index.abs_diff(previous) > 1) {
                return Err(Problem::IndexGap(previous, index));
            } else if turns_back {
                return Err(Problem::IndexOrder(previous, index));
            }
        }
        let overflow = || Problem::OutOfRange("the index".to_owned());
        index.checked_add(shift).map(Some).ok_or_else(overflow)
    }

    fn is_marked(&self, cells: &[Cow<str>]) -> bool {
        let is_a_mark = |cell: &Cow<str>| MARKS.contains(&&**cell);
        let has_no_value = |&column: &usize| {
            is_a_mark(&cells[column]) || cells[column].is_empty() && cells.iter().any(is_a_mark)
        };
        self.selection.terms.iter().any(has_no_value)
    }
}

impl Rows for Terms {
    fn take(&mut self, cells: &[Cow<str>]) -> Result<(), Problem> {
        if self.has_stopped {
            self.used = Use::Unread;
            return Ok(());
        }
        let index = self.index_in(cells)?;
        if self.is_marked(cells) {
            self.used = Use::Remark;
            self.has_stopped = index.is_none() || !self.hints.allows_gaps;
            return Ok(());
        }
        if self.found.len() > MAX_HELD {
            return Err(Problem::TooManyToTurn(MAX_HELD));
        }
        if self.follows_ellipsis && index.is_none() && !self.hints.allows_gaps {
            return Err(Problem::Brackets);
        }
        let first = self.found.len();
        if let Some(xs) = &mut self.selection.xs {
            let x = xs.pop_front().ok_or(Problem::UnevenLists)?;
            self.found.push_back(Term::new(index, x, self.line));
        }
        for &column in &self.selection.terms {
            self.found.push_back(match integer(&cells[column]) {
                Err(Problem::OutOfRange(_)) if self.hints.allows_oversized => {
                    Term { is_oversized: true, ..Term::new(index, 0, self.line) }
                }
                value => Term::new(index, value?, self.line),
            });
        }
        self.found[first].follows_ellipsis =
            std::mem::take(&mut self.follows_ellipsis) && self.hints.allows_gaps;
        if !self.other_columns.is_empty() {
            let others = self.other_columns.iter().map(|&column| cell(&cells[column])).collect();
            self.rows.push(Row { index, term: self.found[first].value, others });
        }
        Ok(())
    }

    fn leave_a_gap(&mut self) {
        self.follows_ellipsis = true;
    }
}

fn cell(text: &str) -> Cell {
    match integer(text) {
        Ok(value) => Cell::Integer(value),
        Err(_) if text.contains(|c: char| c.is_ascii_digit()) => Cell::Numbers,
        Err(_) => Cell::Words,
    }
}
