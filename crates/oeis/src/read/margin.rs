//! Keeps account of the lines that give no terms.

use std::ops::RangeInclusive;

use super::blocks::Block;
use super::error::excerpt;
use super::layout::Layout;
use super::lines::Line;
use super::remarks::{is_a_remark, wording};
use super::text::{content, has_a_number, is_padding};
use super::{Problem, ReadError};

/// The most remarks with numbers in them that a file may have.
const MAX_REMARKS: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Margin {
    /// Those lines, in runs that only padding interrupts.
    pub(super) left_out: Vec<RangeInclusive<u64>>,
    /// Those of them that have numbers which could be terms.
    pub(super) unread: Vec<RangeInclusive<u64>>,
    /// The line beside the rows, on the side that is being read.
    pub(super) neighbor: Option<Line>,
    /// The line of the nearest row, and the furthest that two rows have stood apart.
    row: u64,
    spacing: u64,
    /// The latest line that was not padding.
    previous: u64,
    /// The wording of each remark so far that has a number in it.
    remarks: Vec<String>,
}

/// What became of a line that is not padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Use {
    #[default]
    Read,
    Remark,
    Unread,
}

impl Margin {
    /// The account of all that comes before a block's first term.
    pub(super) fn before(block: &Block, lines: &[Line]) -> Result<Self, ReadError> {
        let first = &lines[block.lines.start];
        let before = lines[..block.lines.start].iter().enumerate();
        let written = before.filter(|(_, line)| !is_padding(&line.text));
        let neighbor = written.clone().next_back().map(|(_, line)| line.clone());
        let mut margin = Self { neighbor, row: first.number, spacing: 1, ..Self::default() };
        for (at, line) in written {
            let is_read = block.belongings.contains(&at);
            let used = if is_read { Use::Read } else { margin.leave_out(line, &block.layout)? };
            margin.note(line, used);
        }
        if block.layout.has_a_list_in_its_label {
            margin.note(first, Use::Unread);
        }
        Ok(Self { neighbor: None, ..margin })
    }

    pub(super) fn pass_a_row(&mut self, line: &Line) {
        self.spacing = self.spacing.max(line.number - self.row);
        self.row = line.number;
    }

    /// Leaving a line out must never hide a damaged row. So a line where the next row would be must be
    /// unlike the rows, and no line beyond it may be one of them.
    pub(super) fn leave_out(&mut self, line: &Line, layout: &Layout) -> Result<Use, ReadError> {
        let text = content(&line.text);
        let is_a_title = line.number < self.row && !has_a_number(text);
        let is_like_a_row = !is_a_title && layout.is_like_a_row(text);
        let is_damaged = is_like_a_row && line.number.abs_diff(self.row) <= self.spacing;
        let neighbor = self.neighbor.get_or_insert_with(|| line.clone());
        if is_damaged || layout.is_a_row(&line.text) {
            return Err(Problem::Misfit(excerpt(content(&neighbor.text))).at(neighbor.number));
        }
        if !has_a_number(text) {
            return Ok(Use::Remark);
        }
        // Two remarks that differ only in their numbers are rows of a table.
        let wording = wording(text);
        let is_new = self.remarks.len() < MAX_REMARKS && !self.remarks.contains(&wording);
        if is_like_a_row || !is_a_remark(text) || !is_new {
            return Ok(Use::Unread);
        }
        self.remarks.push(wording);
        Ok(Use::Remark)
    }

    pub(super) fn note(&mut self, line: &Line, used: Use) {
        let previous = std::mem::replace(&mut self.previous, line.number);
        let add_to = |runs: &mut Vec<RangeInclusive<u64>>| match runs.last_mut() {
            Some(run) if *run.end() == previous => *run = *run.start()..=line.number,
            _ => runs.push(line.number..=line.number),
        };
        if used != Use::Read {
            add_to(&mut self.left_out);
        }
        if used == Use::Unread {
            add_to(&mut self.unread);
        }
    }
}
