//! A table or a run, as it is read line by line.

use std::borrow::Cow;

use super::error::excerpt;
use super::lines::Line;
use super::margin::{Margin, Model};
use super::run::Run;
use super::table::Table;
use super::text::{content, has_a_number, is_dots, is_padding, labelled};
use super::{Problem, ReadError};

/// What takes the rows of a layout.
pub(super) trait Rows {
    fn take(&mut self, cells: &[Cow<str>]) -> Result<(), Problem>;

    /// Notes dots that stand for rows left out, and says whether that is allowed.
    fn leave_a_gap(&mut self) -> bool;
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Table(Table),
    Run(Run),
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    /// What stands before a run on its first line, such as `Out[3]=`.
    pub(super) label: Option<String>,
    model: Model,
    has_begun: bool,
    follows_a_blank: bool,
    /// If so, a blank line does not set anything apart from the rows.
    has_blanks_inside: bool,
    /// The lines after the rows, once one has been met.
    margin: Option<Margin>,
}

/// What became of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    Padding,
    LeftOut,
}

impl Layout {
    /// `text` is its first line, after any label.
    pub(super) fn new(shape: Shape, label: &str, text: &str) -> Self {
        Self {
            model: Model::new(text, shape.width()),
            shape,
            label: (!label.is_empty()).then(|| excerpt(label)),
            has_begun: false,
            follows_a_blank: false,
            has_blanks_inside: false,
            margin: None,
        }
    }

    pub(super) fn width(&self) -> usize {
        self.shape.width()
    }

    pub(super) fn is_a_list(&self) -> bool {
        matches!(&self.shape, Shape::Run(run) if run.width() == 1)
    }

    pub(super) fn has_counters(&self) -> bool {
        matches!(&self.shape, Shape::Run(run) if run.has_counters())
    }

    pub(super) fn first_row(&self) -> &str {
        &self.model.text
    }

    /// Gives a line's rows to `rows`, and says whether the line belongs.
    pub(super) fn take(&mut self, line: &str, rows: &mut dyn Rows) -> Result<bool, Problem> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match &mut self.shape {
            Shape::Table(table) => match table.cells(line) {
                Some(cells) => rows.take(&cells)?,
                None => return Ok(false),
            },
            Shape::Run(run) if is_first && self.label.is_some() => {
                run.read(labelled(line.trim()).rest, rows)?;
            }
            Shape::Run(run) if is_first => run.read(line, rows)?,
            Shape::Run(run) if run.has_closed() || content(line).is_empty() => return Ok(false),
            Shape::Run(run) if !run.is_in_brackets() && self.model.is_a_remark(line) => {
                return Ok(false);
            }
            Shape::Run(run) => run.read(line, rows)?,
        }
        Ok(true)
    }

    /// The same, but a line that does not belong must be one that can be left out.
    pub(super) fn read(&mut self, line: &Line, rows: &mut dyn Rows) -> Result<Use, ReadError> {
        let at_fault = |problem: Problem| problem.at(line.number);
        if self.margin.is_none() && self.take(&line.text, rows).map_err(at_fault)? {
            self.has_blanks_inside |= std::mem::take(&mut self.follows_a_blank);
            return Ok(Use::Read);
        }
        if is_padding(&line.text) {
            self.follows_a_blank |= content(&line.text).is_empty();
            if is_dots(&line.text) {
                rows.leave_a_gap();
            }
            return Ok(Use::Padding);
        }
        let is_set_apart = self.follows_a_blank && !self.has_blanks_inside;
        let margin = self.margin.get_or_insert_with(|| Margin::new(line, is_set_apart));
        margin.leave_out(line, &self.shape, &self.model)?;
        Ok(Use::LeftOut)
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match &self.shape {
            Shape::Table(_) => Ok(()),
            Shape::Run(run) => run.finish(),
        }
    }

    /// Checks that the lines before its first may all be left out. One of them may be its heading.
    pub(super) fn leave_out_before(
        &self,
        before: &[Line],
        heading: Option<u64>,
    ) -> Result<(), ReadError> {
        // A label shows where a list begins. Among groups, what looks like one may be a damaged group.
        let has_a_label = self.label.is_some();
        if has_a_label && self.is_a_list() {
            return Ok(());
        }
        let follows_a_blank = before.last().is_some_and(|line| line.text.trim().is_empty());
        let mut margin = None;
        for line in before.iter().rev().filter(|line| !is_padding(&line.text)) {
            let is_a_heading = heading == Some(line.number);
            let is_set_apart =
                has_a_label || follows_a_blank || is_a_heading || !has_a_number(&line.text);
            let margin = margin.get_or_insert_with(|| Margin::new(line, is_set_apart));
            if !is_a_heading {
                margin.leave_out(line, &self.shape, &self.model)?;
            }
        }
        Ok(())
    }
}

impl Shape {
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Table(table) => table.width(),
            Self::Run(run) => run.width(),
        }
    }
}
