//! Which lines may be left out round a table or a run.
//!
//! Leaving a line out must never hide a damaged row. So the line that touches the rows must be unlike
//! them, and no line beyond it may be one of them.

use super::error::excerpt;
use super::layout::Shape;
use super::lines::Line;
use super::text::{self, bare, content, cuts, depth_change, labelled, tidy, uncommented};
use super::{Problem, ReadError};

/// The lines on one side of the rows, from the nearest outwards.
#[derive(Clone, Debug)]
pub(super) struct Margin {
    nearest: Line,
    /// Whether the nearest line could be no row, as when a blank line stands between.
    is_set_apart: bool,
    /// Whether a label has shown that any run beyond it is another one.
    is_sealed: bool,
}

impl Margin {
    pub(super) fn new(nearest: &Line, is_set_apart: bool) -> Self {
        Self { nearest: nearest.clone(), is_set_apart, is_sealed: false }
    }

    /// If the line cannot be left out, it is the nearest one that does not fit.
    pub(super) fn leave_out(
        &mut self,
        line: &Line,
        shape: &Shape,
        model: &Model,
    ) -> Result<(), ReadError> {
        let text = content(&line.text);
        let touches_the_rows = line.number == self.nearest.number && !self.is_set_apart;
        // A slip adds a number or two to a row. A line with many more is another list, or a board.
        let is_far_longer = cuts(text).nth(2 * shape.width().max(2)).is_some();
        let is_unlike = (is_far_longer || model.is_a_remark(text)) && !is_unfinished(&line.text);
        let is_damaged = touches_the_rows && !is_unlike;
        let has_a_label = text.ends_with([':', '=']) || !labelled(text).label.is_empty();
        self.is_sealed |= has_a_label && !model.resembles(text);
        let is_a_row = match shape {
            Shape::Table(table) => table.cells(&line.text).is_some(),
            Shape::Run(run) if run.is_enclosed || self.is_sealed => false,
            Shape::Run(_) => model.resembles(text) && !model.is_a_remark(text),
        };
        if is_damaged || is_a_row {
            let misfit = Problem::Misfit(excerpt(content(&self.nearest.text)));
            return Err(misfit.at(self.nearest.number));
        }
        Ok(())
    }
}

/// Whether a line leaves a bracket open round its numbers, so that the next goes on from it.
fn is_unfinished(line: &str) -> bool {
    let rest = labelled(uncommented(line)).rest;
    depth_change(rest) > 0 && cuts(rest).next().is_some()
}

/// The start of a block's first line, which shows what its rows are like.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) text: String,
    /// So many numbers of a line are compared with it.
    compared: usize,
}

impl Model {
    pub(super) fn new(first_line: &str, width: usize) -> Self {
        Self { text: format!("{:.400}", content(first_line)), compared: width.max(2) }
    }

    /// Whether a line is words about the rows, and not one of them with a slip of the finger.
    pub(super) fn is_a_remark(&self, line: &str) -> bool {
        // Most lines of a long list end here, since they can have no word and no label.
        if !line.contains(|c: char| c.is_alphabetic() || "%>?".contains(c)) {
            return false;
        }
        let text = content(line);
        let own = text::words(&self.text);
        let foreign = text::words(text).iter().filter(|word| !own.contains(word)).count();
        let is_named = foreign > 0 || !labelled(text).label.is_empty();
        let is_a_sentence = foreign >= 2 && cuts(text).nth(foreign).is_none();
        is_a_sentence || is_named && !self.resembles(text)
    }

    /// Whether a line has a row's text before its first number, or between its numbers.
    fn resembles(&self, text: &str) -> bool {
        text::opening(text) == text::opening(&self.text) || self.is_joined_alike(text)
    }

    fn is_joined_alike(&self, text: &str) -> bool {
        let joints = |text| -> Vec<String> {
            cuts(text).take(self.compared).skip(1).map(|cut| tidy(cut.gap)).collect()
        };
        let own = joints(&self.text);
        // Commas and spaces are too common to outweigh a label, as in `Last: 10, 23`.
        let are_plain = own.iter().all(|joint| bare(joint).is_empty());
        let has_a_label = !labelled(text).label.is_empty();
        !own.is_empty() && joints(text) == own && !(are_plain && has_a_label)
    }
}
