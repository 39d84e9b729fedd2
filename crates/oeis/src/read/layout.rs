//! A table or a run, as it is read line by line.

use super::error::excerpt;
use super::lines::Line;
use super::remarks::{Model, is_a_measurement, is_a_remark, wording};
use super::rows::Rows;
use super::run::Run;
use super::table::Table;
use super::text::{
    self, content, cuts, depth_change, has_a_number, is_dots, is_padding, labelled, uncommented,
};
use super::{Problem, ReadError};

/// The most remarks with numbers in them that a file may have.
const MAX_REMARKS: usize = 100;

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
    /// The nearest of the lines round the rows, on the side that is being read.
    nearest_outside: Option<Line>,
    /// The wording of each remark so far that has a number in it.
    remarks: Vec<String>,
}

/// What became of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    Padding,
    /// It is left out, and has no number that could be a term.
    Remark,
    /// It is left out, and has some that could.
    Unread,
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
            nearest_outside: None,
            remarks: Vec::new(),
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
            Shape::Run(run) if !run.is_in_brackets() && self.model.is_unlike(line) => {
                return Ok(false);
            }
            Shape::Run(run) => run.read(line, rows)?,
        }
        Ok(true)
    }

    /// The same, but a line that does not belong must be one that can be left out.
    pub(super) fn read(&mut self, line: &Line, rows: &mut dyn Rows) -> Result<Use, ReadError> {
        let at_fault = |problem: Problem| problem.at(line.number);
        if self.nearest_outside.is_none() && self.take(&line.text, rows).map_err(at_fault)? {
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
        self.leave_out(line, is_set_apart)
    }

    /// Leaving a line out must never hide a damaged row. So the line that touches the rows must be
    /// unlike them, and no line beyond it may be one of them.
    fn leave_out(&mut self, line: &Line, is_set_apart: bool) -> Result<Use, ReadError> {
        let text = content(&line.text);
        let touches_the_rows = self.nearest_outside.is_none() && !is_set_apart;
        // A slip adds a number or two to a row. A line with many more is another list, or a board.
        let is_far_longer = cuts(text).nth(2 * self.width().max(2)).is_some();
        let is_unlike = self.model.is_unlike(text);
        let is_damaged = !(is_far_longer || is_unlike) || is_unfinished(&line.text);
        let is_a_row = match &self.shape {
            Shape::Table(table) => table.cells(&line.text).is_some(),
            Shape::Run(run) => {
                run.width() > 1 && text::opening(text) == text::opening(&self.model.text)
            }
        };
        let nearest = self.nearest_outside.get_or_insert_with(|| line.clone());
        if touches_the_rows && is_damaged || is_a_row {
            return Err(Problem::Misfit(excerpt(content(&nearest.text))).at(nearest.number));
        }
        let label = excerpt(labelled(uncommented(&line.text)).label);
        if has_a_number(text) && self.label.as_ref() == Some(&label) {
            return Err(Problem::RepeatedLabel(label).at(line.number));
        }
        if !has_a_number(text) || is_a_measurement(text) {
            return Ok(Use::Remark);
        }
        let wording = wording(text);
        let is_new = self.remarks.len() < MAX_REMARKS && !self.remarks.contains(&wording);
        if !(is_unlike && is_a_remark(text) && is_new) {
            return Ok(Use::Unread);
        }
        self.remarks.push(wording);
        Ok(Use::Remark)
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match &self.shape {
            Shape::Table(_) => Ok(()),
            Shape::Run(run) => run.finish(),
        }
    }

    /// What becomes of each line before its first. One of them may be its heading.
    pub(super) fn read_before(
        &mut self,
        before: &[Line],
        heading: Option<u64>,
    ) -> Result<Vec<Use>, ReadError> {
        // A label shows where the rows begin.
        let is_marked_off =
            self.label.is_some() || before.last().is_some_and(|line| line.text.trim().is_empty());
        let mut uses = Vec::new();
        for line in before.iter().rev() {
            uses.push(if is_padding(&line.text) {
                Use::Padding
            } else if heading == Some(line.number) {
                self.nearest_outside.get_or_insert_with(|| line.clone());
                Use::Read
            } else {
                self.leave_out(line, is_marked_off || !has_a_number(&line.text))?
            });
        }
        self.nearest_outside = None;
        uses.reverse();
        Ok(uses)
    }
}

/// Whether a line leaves a bracket open round its numbers, so that the next goes on from it.
fn is_unfinished(line: &str) -> bool {
    let rest = labelled(uncommented(line)).rest;
    depth_change(rest) > 0 && cuts(rest).next().is_some()
}

impl Shape {
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Table(table) => table.width(),
            Self::Run(run) => run.width(),
        }
    }
}
