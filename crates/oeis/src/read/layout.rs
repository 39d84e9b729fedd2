//! A table or a run, and which lines belong to it.

use super::Problem;
use super::error::excerpt;
use super::remarks::{holds_a_list, is_unlike};
use super::rows::Rows;
use super::run::Run;
use super::table::Table;
use super::text::{self, content, is_dots, labelled};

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
    /// This is asked of the whole label, of which only the start is kept.
    pub(super) has_a_list_in_its_label: bool,
    /// The start of its first line, which shows what its rows are like.
    model: String,
}

impl Layout {
    /// `text` is its first line, after any label.
    pub(super) fn new(shape: Shape, label: &str, text: &str) -> Self {
        Self {
            shape,
            label: (!label.is_empty()).then(|| excerpt(label)),
            has_a_list_in_its_label: holds_a_list(label),
            model: format!("{:.400}", content(text)),
        }
    }

    pub(super) fn width(&self) -> usize {
        match &self.shape {
            Shape::Table(table) => table.width(),
            Shape::Run(run) => run.width(),
        }
    }

    pub(super) fn is_a_list(&self) -> bool {
        matches!(&self.shape, Shape::Run(run) if run.width() == 1)
    }

    /// Gives a line's rows to `rows`, and says whether the line belongs.
    pub(super) fn take(&mut self, line: &str, rows: &mut dyn Rows) -> Result<bool, Problem> {
        match &mut self.shape {
            Shape::Table(table) => match table.cells(line) {
                Some(cells) => rows.take(&cells)?,
                None if is_dots(line) => rows.leave_a_gap(),
                None => return Ok(false),
            },
            Shape::Run(run) if !run.has_begun && self.label.is_some() => {
                run.read(labelled(line.trim()).rest, rows)?;
            }
            Shape::Run(run) if !run.has_begun => run.read(line, rows)?,
            Shape::Run(run) if run.has_closed() || content(line).is_empty() => return Ok(false),
            Shape::Run(run) if run.is_open() => run.read(line, rows)?,
            Shape::Run(run) if is_unlike(line, &self.model, run.width()) => return Ok(false),
            Shape::Run(run) => run.read(line, rows)?,
        }
        Ok(true)
    }

    /// Checks that the file does not end in the middle of something.
    pub(super) fn finish(&self) -> Result<(), Problem> {
        if let Shape::Run(run) = &self.shape { run.finish() } else { Ok(()) }
    }

    /// Whether a line that stands apart from the rows is one of them all the same.
    pub(super) fn is_a_row(&self, line: &str) -> bool {
        match &self.shape {
            Shape::Table(table) => table.cells(line).is_some(),
            Shape::Run(run) => {
                let own = text::opening(&self.model).filter(|own| !own.is_empty());
                run.width() > 1 && own.is_some() && text::opening(content(line)) == own
            }
        }
    }

    /// Whether a label or brackets show where it is, so that no line beside it can be a part of it.
    pub(super) fn is_marked_off(&self) -> bool {
        self.label.is_some() || matches!(&self.shape, Shape::Run(run) if run.is_enclosed)
    }

    /// Whether a line could be one of the rows with a slip of the finger.
    pub(super) fn is_like_a_row(&self, line: &str) -> bool {
        !self.is_marked_off() && !is_unlike(line, &self.model, self.width())
    }
}
