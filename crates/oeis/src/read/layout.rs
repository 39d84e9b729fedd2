//! Which lines belong to a table or a run, and which may be left out round it.
//!
//! Leaving a line out must never hide a damaged row. So the line that touches the rows must be unlike
//! them, and no line beyond it may be one of them.

use std::borrow::Cow;

use super::error::excerpt;
use super::lines::Line;
use super::run::{Run, unwrapped};
use super::table::Table;
use super::text::{self, bare, content, cuts, has_ellipsis, is_padding, labelled, tidy};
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

/// A table or a run, as it is read line by line.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    /// What stands before a run on its first line, such as `Out[3]=`.
    pub(super) label: Option<String>,
    /// The start of its first line, which shows what a row is like.
    model: String,
    has_begun: bool,
    follows_a_blank: bool,
    has_blanks_inside: bool,
    margin: Margin,
}

/// The lines on one side of the rows, from the nearest outwards.
#[derive(Clone, Debug, Default)]
struct Margin {
    nearest: Option<Line>,
    /// Whether a label has shown that any list beyond it is another one.
    is_sealed: bool,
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
            shape,
            label: (!label.is_empty()).then(|| excerpt(label)),
            model: format!("{:.400}", content(text)),
            has_begun: false,
            follows_a_blank: false,
            has_blanks_inside: false,
            margin: Margin::default(),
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

    pub(super) fn read(&mut self, line: &Line, rows: &mut dyn Rows) -> Result<Use, ReadError> {
        if content(&line.text).is_empty() {
            self.follows_a_blank = true;
            return Ok(Use::Padding);
        }
        if self.margin.nearest.is_none()
            && self.take(&line.text, rows).map_err(|problem| problem.at(line.number))?
        {
            self.has_blanks_inside |= std::mem::take(&mut self.follows_a_blank);
            return Ok(Use::Read);
        }
        if is_padding(&line.text) {
            if has_ellipsis(&line.text) {
                rows.leave_a_gap();
            }
            return Ok(Use::Padding);
        }
        let is_set_apart = self.follows_a_blank && !self.has_blanks_inside;
        let mut margin = std::mem::take(&mut self.margin);
        self.leave_out(line, is_set_apart, &mut margin)?;
        self.margin = margin;
        Ok(Use::LeftOut)
    }

    /// Gives a line's rows to `rows`, and says whether the line belongs.
    fn take(&mut self, line: &str, rows: &mut dyn Rows) -> Result<bool, Problem> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let is_a_remark =
            |layout: &Self| line.contains(char::is_alphabetic) && layout.is_a_remark(line);
        if let Shape::Run(run) = &self.shape
            && !is_first
            && (run.has_closed() || !run.is_in_brackets() && is_a_remark(self))
        {
            return Ok(false);
        }
        match &mut self.shape {
            Shape::Table(table) => {
                table.cells(line).map_or(Ok(false), |cells| rows.take(&cells).map(|()| true))
            }
            Shape::Run(run) if is_first && self.label.is_some() => {
                run.read(labelled(line.trim()).rest, rows).map(|()| true)
            }
            Shape::Run(run) => run.read(line, rows).map(|()| true),
        }
    }

    /// The same after a fault, ready for more rows.
    pub(super) fn resumed(self) -> Self {
        Self { margin: Margin::default(), ..self }
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match &self.shape {
            Shape::Table(_) => Ok(()),
            Shape::Run(run) => run.finish(),
        }
    }

    /// Checks that the lines before its first may all be left out.
    pub(super) fn leave_out_before(&self, before: &[Line]) -> Result<(), ReadError> {
        if self.label.is_some() {
            return Ok(());
        }
        let mut margin = Margin::default();
        let follows_a_blank = before.last().is_some_and(|line| line.text.trim().is_empty());
        for line in before.iter().rev().filter(|line| !is_padding(&line.text)) {
            let may_be_a_heading =
                cuts(content(&line.text)).next().is_none() || is_numbered_heading(&line.text);
            self.leave_out(line, follows_a_blank || may_be_a_heading, &mut margin)?;
        }
        Ok(())
    }

    fn leave_out(
        &self,
        line: &Line,
        is_set_apart: bool,
        margin: &mut Margin,
    ) -> Result<(), ReadError> {
        let text = content(&line.text);
        let is_another_list = cuts(text).nth(2 * self.width().max(2)).is_some();
        let touches_the_rows = margin.nearest.is_none() && !is_set_apart;
        let is_damaged = touches_the_rows && !is_another_list && !self.is_a_remark(text);
        margin.is_sealed |= text.ends_with([':', '=']) || !labelled(text).label.is_empty();
        let is_a_row = match &self.shape {
            Shape::Table(table) => {
                table.cells(&line.text).is_some() && !is_numbered_heading(&line.text)
            }
            Shape::Run(_) => {
                let is_open_ended = !self.model.contains(text::OPENERS) || !self.is_a_list();
                is_open_ended
                    && !margin.is_sealed
                    && self.is_like_a_row(text)
                    && !self.is_a_remark(text)
            }
        };
        let nearest = margin.nearest.get_or_insert_with(|| line.clone());
        if is_damaged || is_a_row {
            return Err(Problem::Misfit(excerpt(content(&nearest.text))).at(nearest.number));
        }
        Ok(())
    }

    /// Whether a line is words about the rows, and not one of them with a slip of the finger.
    pub(super) fn is_a_remark(&self, line: &str) -> bool {
        let text = content(line);
        let own = text::words(&self.model);
        let foreign = text::words(text).iter().filter(|word| !own.contains(word)).count();
        let is_named = foreign > 0 || !labelled(text).label.is_empty();
        is_a_sentence(text, foreign) || is_named && !self.is_like_a_row(text)
    }

    /// Whether a line begins as a row does, or has a row's text between its numbers.
    fn is_like_a_row(&self, text: &str) -> bool {
        let gaps = |text: &str| -> Vec<String> {
            cuts(text).take(self.width().max(2)).map(|cut| bare(cut.gap)).collect()
        };
        let own = gaps(&self.model);
        let theirs = gaps(text);
        let Some((opening, joints)) = own.split_first() else { return false };
        if matches!(self.shape, Shape::Run(_)) {
            let start = |gap: &str| unwrapped(gap).replace(['.', '…'], "");
            let is_another_list = self.is_a_list() && !labelled(text).label.is_empty();
            return !is_another_list
                && theirs.first().is_some_and(|gap| start(gap) == start(opening));
        }
        let has_words = opening.contains(char::is_alphabetic);
        let begins_alike =
            theirs.first() == Some(opening) || has_words && bare(text).starts_with(opening);
        let separators =
            |text| -> Vec<String> { cuts(text).skip(1).map(|cut| tidy(cut.gap)).collect() };
        let is_delimited_alike = text.contains(',')
            && separators(text) == separators(&self.model)
            && labelled(text).label.is_empty();
        begins_alike
            || is_delimited_alike && !joints.is_empty()
            || joints.iter().any(|joint| !joint.is_empty()) && theirs.get(1..) == Some(joints)
    }
}

/// Whether a text with so many words has too many of them to be terms.
pub(super) fn is_a_sentence(text: &str, words: usize) -> bool {
    words >= 2 && cuts(text).nth(words).is_none()
}

/// pandas and R number the columns that have no names. pandas leaves the first cell empty.
pub(super) fn is_numbered_heading(line: &str) -> bool {
    let is_indented = line.starts_with(',') || line.starts_with("\"\",");
    let counts = || cuts(line).enumerate().all(|(at, cut)| cut.cell == at.to_string());
    is_indented && counts() || line.trim_start().starts_with("[,1]")
}
