//! From rows of cells to terms.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::integer::integer;
use super::lines::Line;
use super::rows::Rows;
use super::text::{MARKS, content, is_dots};
use super::{Cell, Hints, Problem, Row, Term};

/// The most terms that are held in order to turn them round.
const MAX_HELD: usize = 10_000_000;

/// Which cells of a row are the index and the terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Selection {
    pub(super) index: Option<IndexColumn>,
    /// The columns that hold terms, in turn.
    pub(super) terms: Vec<usize>,
    /// Whether those are the two coordinates of a point.
    pub(super) holds_points: bool,
    /// The x of each point in turn, if another list has those and the one column here is y.
    xs: Option<VecDeque<i64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct IndexColumn {
    pub(super) column: usize,
    /// What is added to a cell to give the index, as when the cell counts steps from 0.
    pub(super) shift: i64,
}

impl Selection {
    pub(super) fn of(terms: Vec<usize>) -> Self {
        Self { terms, ..Self::default() }
    }

    pub(super) fn points(x: usize, y: usize) -> Self {
        Self { holds_points: true, ..Self::of(vec![x, y]) }
    }

    pub(super) fn points_with(xs: VecDeque<i64>) -> Self {
        Self { holds_points: true, xs: Some(xs), ..Self::of(vec![0]) }
    }

    /// The columns of so many that are neither the index nor the terms.
    pub(super) fn others(&self, width: usize) -> Vec<usize> {
        let is_the_index = |at: &usize| self.index.is_some_and(|index| index.column == *at);
        (0..width).filter(|at| !self.terms.contains(at) && !is_the_index(at)).collect()
    }

    pub(super) fn bfile() -> Self {
        Self::of(vec![1]).indexed_by(0, 0)
    }

    pub(super) fn indexed_by(self, column: usize, shift: i64) -> Self {
        Self { index: Some(IndexColumn { column, shift }), ..self }
    }
}

/// Takes a [`Selection`] from one row after another, and keeps the terms until they are asked for.
#[derive(Debug, Default)]
pub(super) struct Terms {
    pub(super) found: VecDeque<Term>,
    /// The line that is being read.
    pub(super) line: u64,
    /// Whether that line has a mark in place of a term.
    pub(super) has_met_a_mark: bool,
    /// Whether the terms end at a mark, since nothing could place those after it.
    pub(super) has_stopped: bool,
    /// For a trial: the faulty cells so far, each of which is read as 0. A column with a slip in it
    /// must still be recognised, or another would be checked in its place.
    pub(super) faults_passed: Option<u64>,
    /// How many numbers of that line stand after its terms.
    pub(super) passed_over: usize,
    /// The columns whose cells are kept too, and the rows that have them.
    pub(super) other_columns: Vec<usize>,
    pub(super) rows: Vec<Row>,
    selection: Selection,
    hints: Hints,
    follows_ellipsis: bool,
    previous_index: Option<i64>,
    descends: Option<bool>,
}

impl Terms {
    /// `before` are the lines above the first row, which may end in dots.
    pub(super) fn new(selection: Selection, hints: &Hints, before: &[Line]) -> Self {
        let mut terms = Self { selection, hints: hints.clone(), ..Self::default() };
        let above = before.iter().rfind(|line| !content(&line.text).is_empty());
        if above.is_some_and(|line| is_dots(&line.text)) {
            terms.leave_a_gap();
        }
        terms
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
    pub(super) fn finish(&self) -> Result<(), Problem> {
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
        index
            .checked_add(shift)
            .map(Some)
            .ok_or_else(|| Problem::OutOfRange("the index".to_owned()))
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
            self.has_met_a_mark = true;
            return Ok(());
        }
        let index = self.index_in(cells)?;
        if self.is_marked(cells) {
            self.has_met_a_mark = true;
            self.has_stopped = index.is_none() || !self.hints.allows_gaps;
            return Ok(());
        }
        if self.found.len() > MAX_HELD {
            return Err(Problem::TooManyToTurn(MAX_HELD));
        }
        let first = self.found.len();
        if let Some(xs) = &mut self.selection.xs {
            let x = Term::new(index, xs.pop_front().ok_or(Problem::UnevenLists)?, self.line);
            self.found.push_back(Term {
                follows_ellipsis: std::mem::take(&mut self.follows_ellipsis),
                ..x
            });
        }
        for &column in &self.selection.terms {
            let value = match integer(&cells[column]) {
                Err(Problem::OutOfRange(_)) if self.hints.allows_oversized => None,
                Err(problem) => {
                    *self.faults_passed.as_mut().ok_or(problem)? += 1;
                    Some(0)
                }
                Ok(value) => Some(value),
            };
            self.found.push_back(Term {
                follows_ellipsis: std::mem::take(&mut self.follows_ellipsis),
                is_oversized: value.is_none(),
                ..Term::new(index, value.unwrap_or(0), self.line)
            });
        }
        if !self.other_columns.is_empty() {
            let others = self.other_columns.iter().map(|&column| cell(&cells[column])).collect();
            self.rows.push(Row { index, term: self.found[first].value, others });
        }
        Ok(())
    }

    fn pass_over(&mut self) {
        self.passed_over += 1;
    }

    fn leave_a_gap(&mut self) -> bool {
        self.follows_ellipsis = self.hints.allows_gaps;
        self.hints.allows_gaps
    }
}

fn cell(text: &str) -> Cell {
    match integer(text) {
        Ok(value) => Cell::Integer(value),
        Err(_) if text.contains(|c: char| c.is_ascii_digit()) => Cell::Numbers,
        Err(_) => Cell::Words,
    }
}
